"""Files: errors that name them, and writes that are whole or not there."""

import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import msgspec

from game.errors import BadInputError

MAX_JSON_BYTES = 16 << 20


def typed_path(text: str) -> Path:
    """With `~` expanded. pathlib's own way raises on a name such as `~mine.json`."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInputError(f"cannot read {path}: {error.strerror}") from error


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInputError(f"cannot write {path}: {error.strerror}") from error


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` once it is whole."""
    draft = path.parent / f".{path.name}.{secrets.token_hex(4)}.part"
    with writing(path):
        draft.touch(exist_ok=False)
        try:
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
    with atomic_path(path) as draft, draft.open("wb") as file:
        yield file


def read_json[Kind](path: Path, kind: type[Kind]) -> Kind:
    with reading(path), path.open("rb") as file:
        text = file.read(MAX_JSON_BYTES + 1)
    if len(text) > MAX_JSON_BYTES:
        raise BadInputError(f"cannot read {path}: it is over {MAX_JSON_BYTES >> 20} MiB")
    try:
        return msgspec.convert(json.loads(text), kind)
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"cannot read {path}: {error}") from error


def write_json(path: Path, value: object) -> None:
    with atomic_write(path) as file:
        file.write(msgspec.json.format(msgspec.json.encode(value)) + b"\n")


def check_writable(path: Path, *, may_replace: bool = True) -> None:
    """Before long work whose result goes there."""
    if path.is_file() and not may_replace:
        raise BadInputError(f"{path} exists; choose another name, or add --force")
    if path.is_dir():
        raise BadInputError(f"cannot write {path}: it is a folder; name a file")
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise BadInputError(f"cannot write {path}: its folder is missing or read-only")
