"""Streams of JSON lines, from files, pipes and servers alike."""

import codecs
from collections.abc import Iterator
from io import BufferedIOBase
from typing import IO

from game.errors import BadInputError

MAX_LINE_BYTES = 1 << 20
UNDECODABLE = (ValueError, RecursionError)  # all that msgspec raises on bad JSON

type Stream = IO[bytes] | BufferedIOBase


def numbered_lines(stream: Stream, source: object) -> Iterator[tuple[int, bytes]]:
    """With their endings, and without a byte-order mark. `source` names the stream in an error."""
    for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_BYTES + 1), b""), 1):
        if len(line) > MAX_LINE_BYTES:
            raise BadInputError(f"{source}, line {number}: longer than {MAX_LINE_BYTES >> 20} MiB")
        yield number, line.removeprefix(codecs.BOM_UTF8)
