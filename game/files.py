"""Files: errors that name them, and writes that are whole or not there."""

import io
import json
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import msgspec

from game.errors import BadInputError
from game.lines import UNDECODABLE

MAX_JSON_BYTES = 16 << 20


def typed_path(text: str) -> Path:
    """With `~` expanded. pathlib's own way raises on a name such as `~mine.json`."""
    if "\0" in text:
        raise BadInputError(f"{text!r} cannot be the name of a file")
    return Path(os.path.expanduser(text))  # noqa: PTH111


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInputError(f"cannot read {path}: {error.strerror or error}") from error


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInputError(f"cannot write {path}: {error.strerror or error}") from error


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` once it is whole."""
    if path.exists() and not path.is_file():  # a device such as /dev/null must not be replaced
        raise BadInputError(f"cannot write {path}: it is not a plain file")
    with writing(path):
        target = path.resolve()  # a link stays one
        draft = target.parent / f".{target.name[:40]}.{secrets.token_hex(4)}.part"
        draft.touch(exist_ok=False)
        try:
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            with suppress(OSError):  # there is no earlier file, or the disk has no permissions
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
    with atomic_path(path) as draft, draft.open("wb") as file:
        yield file


def read_bytes(path: Path, limit: int) -> bytes:
    with reading(path), path.open("rb") as file:
        content = io.BytesIO()  # grows as needed, where one read would reserve the whole limit
        while block := file.read(1 << 20):
            content.write(block)
            if content.tell() > limit:
                raise BadInputError(f"cannot read {path}: it is over {limit >> 20} MiB")
    return content.getvalue()


def read_json[Kind](path: Path, kind: type[Kind]) -> Kind:
    text = read_bytes(path, MAX_JSON_BYTES)
    try:
        return msgspec.convert(json.loads(text), kind)
    except UNDECODABLE as error:
        raise BadInputError(f"cannot read {path}: {error}") from error


def write_json(path: Path, value: object) -> None:
    with atomic_write(path) as file:
        file.write(msgspec.json.format(msgspec.json.encode(value)) + b"\n")


def check_format(path: Path, found: int, known: int) -> None:
    if found > known:
        raise BadInputError(f"{path} was saved by a newer Foresight; upgrade to use it")


def check_writable(path: Path, *, may_replace: bool = True) -> None:
    """Before long work whose result goes there."""
    if path.is_file() and not may_replace:
        raise BadInputError(f"{path} exists; choose another name, or add --force")
    if path.is_dir():
        raise BadInputError(f"cannot write {path}: it is a folder; name a file")
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise BadInputError(f"cannot write {path}: its folder is missing or read-only")
