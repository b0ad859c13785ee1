"""What a bot has learnt, and its file: plain arrays in an .npz, never a pickle."""

import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path
from tokenize import TokenError
from typing import Self

import numpy as np

from agents.learning.network import Network
from agents.learning.samples import Samples
from game.errors import BadInputError
from game.files import atomic_write, typed_path
from game.records import Array

FORMAT_VERSION = 1
MAX_FILE_BYTES = 512 << 20  # unpacked
# All that zipfile and numpy raise on bytes that are not what they should be.
UNREADABLE = (
    ValueError,
    TypeError,
    OverflowError,
    EOFError,
    KeyError,
    SyntaxError,
    TokenError,
    MemoryError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
)


class DamagedModelError(BadInputError):
    """The file could be read, and is not a model of this bot in a format that we know."""


@dataclass
class Model:
    """A bot makes a blank one, which fixes the names and shapes that its files must have."""

    kind: str  # such as "pong learner"
    networks: Mapping[str, Network] = field(default_factory=dict)
    samples: Mapping[str, Samples] = field(default_factory=dict)
    tables: Mapping[str, Array] = field(default_factory=dict)
    lessons: int = 0  # how much experience went into it

    def arrays(self) -> dict[str, Array]:
        """A copy of everything, under the names that its file uses."""
        fixed = {name: array.copy() for name, array in self._fixed().items()}
        rows = {f"samples.{name}": samples.rows.copy() for name, samples in self.samples.items()}
        header = {"format": FORMAT_VERSION, "kind": self.kind, "lessons": self.lessons}
        return {name: np.array(value) for name, value in header.items()} | fixed | rows

    def absorb(self, arrays: Mapping[str, Array]) -> None:
        """Add their samples, and take their weights if they are the more experienced."""
        for name, samples in self.samples.items():
            samples.add(arrays[f"samples.{name}"])
        if arrays["lessons"] >= self.lessons:
            self.lessons = int(arrays["lessons"])
            for name, array in self._fixed().items():
                array[...] = arrays[name]

    def load(self, source: str, shipped: Mapping[str, str]) -> Self:
        """Take in a file, or the model among our assets that `shipped` gives for this word."""
        if source in shipped:
            self.absorb(self.read_shipped(shipped[source]))
        elif (path := typed_path(source)).exists():
            self.absorb(self.read(path))
        else:
            raise BadInputError(f"there is no file {source}; name one, or {' or '.join(shipped)}")
        return self

    def read_shipped(self, name: str) -> dict[str, Array]:
        with resources.as_file(resources.files("assets") / "models" / f"{name}.npz") as path:
            return self.read(path)

    def read(self, path: Path) -> dict[str, Array]:
        """The file's arrays, checked to suit this model."""
        try:
            with zipfile.ZipFile(path) as archive:
                if sum(entry.file_size for entry in archive.infolist()) > MAX_FILE_BYTES:
                    raise ValueError(f"it unpacks to over {MAX_FILE_BYTES >> 20} MiB")
            with np.load(path, allow_pickle=False) as file:
                arrays = {name: np.asarray(file[name]) for name in file}
            if int(arrays["format"].item()) > FORMAT_VERSION:
                raise BadInputError(f"{path} was saved by a newer Foresight; upgrade to use it")
            self._check(arrays)
        except OSError as error:
            raise BadInputError(f"cannot read {path}: {error.strerror or error}") from error
        except UNREADABLE as error:
            raise DamagedModelError(
                f"{path} is not a whole model of {self.kind}: {error}"
            ) from error
        return arrays

    def _check(self, arrays: Mapping[str, Array]) -> None:
        if str(arrays["kind"]) != self.kind:
            raise ValueError(f"it is one of {str(arrays['kind'])[:40]!r}")
        shapes = {name: array.shape for name, array in self._fixed().items()} | {"lessons": ()}
        for name, samples in self.samples.items():
            shapes[f"samples.{name}"] = (
                *arrays[f"samples.{name}"].shape[:1],
                samples.rows.shape[1],
            )
        for name, shape in shapes.items():
            if arrays[name].shape != shape:
                raise ValueError(f"{name} has shape {arrays[name].shape}, not {shape}")
            if arrays[name].dtype.kind not in "fi" or not np.isfinite(arrays[name]).all():
                raise ValueError(f"{name} holds something other than finite numbers")

    def _fixed(self) -> dict[str, Array]:
        parts = {f"table.{name}": table for name, table in self.tables.items()}
        for name, network in self.networks.items():
            parts |= {
                f"network.{name}.{part}": getattr(network, part)
                for part in ("weights", "moments", "steps")
            }
        return parts


def write_model(path: Path, arrays: Mapping[str, Array]) -> None:
    with atomic_write(path) as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)
