"""What a bot has learnt, and its file: plain arrays in an .npz, never a pickle."""

import io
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
from game.files import atomic_write, check_format, read_bytes, typed_path
from game.records import Array

FORMAT_VERSION = 1
MAX_FILE_BYTES = 128 << 20  # packed or not; the fullest memory of a bat takes 80 MiB
MAX_VALUE = 1e15
PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others unpack without a bound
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
        content = io.BytesIO(read_bytes(path, MAX_FILE_BYTES))
        try:
            with zipfile.ZipFile(content) as archive:
                if sum(entry.file_size for entry in archive.infolist()) > MAX_FILE_BYTES:
                    raise ValueError(f"it unpacks to over {MAX_FILE_BYTES >> 20} MiB")
                if any(entry.compress_type not in PACKINGS for entry in archive.infolist()):
                    raise ValueError("it is not packed as numpy packs")
                arrays = {
                    name.removesuffix(".npy"): np.lib.format.read_array(
                        archive.open(name), allow_pickle=False
                    )
                    for name in archive.namelist()
                }
            check_format(path, int(arrays["format"].item()), FORMAT_VERSION)
            self._check(arrays)
        except UNREADABLE as error:
            raise DamagedModelError(
                f"{path} is not a whole model of {self.kind}: {error}"
            ) from error
        return arrays

    def _check(self, arrays: Mapping[str, Array]) -> None:
        if str(arrays["kind"]) != self.kind:
            raise ValueError(f"it is one of {str(arrays['kind'])[:40]!r}")
        for name, array in (self._fixed() | {"lessons": np.array(0)}).items():
            check_numbers(name, arrays[name], array.shape)
            if name.endswith(("lessons", ".steps")) and (arrays[name] < 0).any():
                raise ValueError(f"{name} is negative")
        for name, samples in self.samples.items():
            rows = arrays[f"samples.{name}"]
            if len(rows) > samples.limit:
                raise ValueError(f"it has over {samples.limit:,} {name}")
            check_numbers(f"samples.{name}", rows, (len(rows), samples.rows.shape[1]))
            if samples.find_fault and (fault := samples.find_fault(rows)):
                raise ValueError(f"in row {fault[0]} of its {name}, {fault[1]}")

    def _fixed(self) -> dict[str, Array]:
        parts = {f"table.{name}": table for name, table in self.tables.items()}
        for name, network in self.networks.items():
            parts |= {
                f"network.{name}.{part}": getattr(network, part)
                for part in ("weights", "moments", "steps")
            }
        return parts


def check_numbers(name: str, array: Array, shape: tuple[int, ...]) -> None:
    if array.shape != shape:
        raise ValueError(f"{name} has shape {array.shape}, not {shape}")
    is_real = array.dtype.kind in "fiu"
    ends = (array.min(initial=0), array.max(initial=0)) if is_real else ()
    if not (is_real and all(abs(float(end)) <= MAX_VALUE for end in ends)):
        raise ValueError(
            f"{name} holds NaN or something else that is no number up to {MAX_VALUE:g}"
        )


def write_model(path: Path, arrays: Mapping[str, Array]) -> None:
    with atomic_write(path) as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)
