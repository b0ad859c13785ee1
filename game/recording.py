"""The one recording format of all games: each tick's state, with actions and drawings.

A file is a magic line and then length-prefixed MessagePack blocks: a header, chunks of frames, and
an empty block at the end. Chunks unpack on their own, so seeking is quick. The header
lists the state's fields, and a reader takes them by name.
"""

import bisect
import itertools
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Annotated, Protocol

import msgspec
import numpy as np

from game.contract import MAX_SEED, Game
from game.drawing import Drawing
from game.errors import BadInputError
from game.files import check_format
from game.records import Array, leaves, repeated, snapshot

MAGIC = b"Foresight recording\n"
SUFFIX = ".foresight"
FORMAT_VERSION = 1
CHUNK_FRAMES = 64
CHUNK_DRAWING_BYTES = 1 << 20  # a chunk also ends when its drawings pass this
MAX_HEADER_BYTES = 1 << 20
MAX_CHUNK_DRAWINGS = 16 * CHUNK_FRAMES
MAX_BLOCK_BYTES = 128 << 20  # packed or unpacked

Size = Annotated[int, msgspec.Meta(ge=0, le=1 << 20)]


class Field(msgspec.Struct):
    name: str
    type: str
    offset: Size
    shape: list[Size]
    strides: list[Size]


class Stamp(msgspec.Struct):
    """What the header of any version has."""

    format: int


class Header(Stamp):
    game: str
    settings: dict[str, bool | int | str]
    players: list[str]
    seed: Annotated[int, msgspec.Meta(ge=0, le=MAX_SEED)]
    state_bytes: Size
    action_bytes: Size
    state_fields: list[Field]
    action_fields: list[Field]


class Chunk(msgspec.Struct):
    frames: Annotated[int, msgspec.Meta(ge=1, le=CHUNK_FRAMES)]
    packed: bytes  # a Contents, deflated


class Contents(msgspec.Struct):
    """A frame is a row of 64-bit words, stored as its XOR with the row before."""

    changed: bytes  # a bit for each word
    words: bytes
    # Each with its frame's place in the chunk.
    drawings: Annotated[list[tuple[int, Drawing]], msgspec.Meta(max_length=MAX_CHUNK_DRAWINGS)]


@dataclass(frozen=True)
class Still:
    """A state, with the actions and drawings of the tick that led to it."""

    state: Array
    actions: Array
    drawings: Sequence[Drawing] = ()


class Film(Protocol):
    """A game that can be looked at anywhere: a recording, or an official log."""

    game: Game
    players: list[str]
    seed: int
    is_cut_off: bool

    def __len__(self) -> int: ...

    def still(self, index: int) -> Still: ...

    def reels(self) -> Iterator[Array]:
        """All its states in order, many at a time. This is far quicker than `still`."""


def _describe(records: Array) -> list[Field]:
    start = records.ctypes.data
    return [
        Field(name, leaf.dtype.str, leaf.ctypes.data - start, list(leaf.shape), list(leaf.strides))
        for name, leaf in leaves(records)
    ]


class RecordingWriter:
    def __init__(self, file: IO[bytes], game: Game, players: Sequence[str], seed: int) -> None:
        self._file = file
        self._rows: list[bytes] = []
        self._drawings: list[tuple[int, Drawing]] = []
        self._drawn_bytes = 0
        state, actions = game.start(len(players), seed), game.blank_actions(len(players))
        settings = msgspec.structs.asdict(game)
        sizes, fields = (state.nbytes, actions.nbytes), (_describe(state), _describe(actions))
        file.write(MAGIC)
        self._write(
            msgspec.msgpack.encode(
                Header(FORMAT_VERSION, game.name, settings, list(players), seed, *sizes, *fields)
            )
        )

    def add(self, still: Still) -> None:
        for drawing in still.drawings:
            self._drawings.append((len(self._rows), drawing))
            self._drawn_bytes += len(drawing.source)
        self._rows.append(still.state.tobytes() + still.actions.tobytes())
        if len(self._rows) == CHUNK_FRAMES or self._drawn_bytes > CHUNK_DRAWING_BYTES:
            self._write_chunk()

    def finish(self) -> None:
        if self._rows:
            self._write_chunk()
        self._write(b"")

    def _write_chunk(self) -> None:
        rows = np.frombuffer(b"".join(self._rows), "<u8").reshape(len(self._rows), -1)
        changes = np.vstack([rows[:1], rows[1:] ^ rows[:-1]])
        changed = changes != 0
        contents = Contents(
            np.packbits(changed).tobytes(), changes[changed].tobytes(), self._drawings
        )
        self._write(
            msgspec.msgpack.encode(
                Chunk(len(rows), zlib.compress(msgspec.msgpack.encode(contents), 1))
            )
        )
        self._rows, self._drawings, self._drawn_bytes = [], [], 0

    def _write(self, block: bytes) -> None:
        self._file.write(len(block).to_bytes(4, "little") + block)
        self._file.flush()


type Opened = tuple[Array, Array, list[tuple[int, Drawing]]]  # states, actions and drawings


class Recording:
    def __init__(self, path: Path, game_named: Callable[[str], type[Game]]) -> None:
        self._path = path
        self._chunks: list[Chunk] = []
        self._opened: tuple[int, Opened] | None = None
        self.is_cut_off = True
        with path.open("rb") as file:
            blocks = self._blocks(file)
            try:
                first = next(blocks, b"")
                if len(first) > MAX_HEADER_BYTES:
                    raise ValueError(f"its header is over {MAX_HEADER_BYTES >> 20} MiB")
                check_format(path, msgspec.msgpack.decode(first, type=Stamp).format, FORMAT_VERSION)
                self._header = header = msgspec.msgpack.decode(first, type=Header)
                self._chunks = [msgspec.msgpack.decode(block, type=Chunk) for block in blocks]
            except (ValueError, RecursionError) as error:
                raise BadInputError(f"{path} is a damaged recording: {error}") from error
        self.game: Game = game_named(header.game).parse(header.settings, str(path))
        self.players, self.seed = header.players, header.seed
        if not self._chunks or len(self.players) not in self.game.player_counts:
            raise BadInputError(f"{path} holds no whole frame")
        self._starts = [0, *itertools.accumulate(chunk.frames for chunk in self._chunks)]
        self._blank = (
            self.game.start(len(self.players), 0),
            self.game.blank_actions(len(self.players)),
        )

    def _blocks(self, file: IO[bytes]) -> Iterator[bytes]:
        file.seek(len(MAGIC))
        while len(prefix := file.read(4)) == 4:
            size = int.from_bytes(prefix, "little")
            self.is_cut_off = size > 0
            if not 0 < size <= MAX_BLOCK_BYTES or len(block := file.read(size)) < size:
                return
            yield block

    def __len__(self) -> int:
        return self._starts[-1]

    def still(self, index: int) -> Still:
        number = bisect.bisect_right(self._starts, index) - 1
        place = index - self._starts[number]
        opened = self._opened  # another thread may replace it
        if not opened or opened[0] != number:
            opened = self._opened = number, self._open(number)
        states, actions, drawings = opened[1]
        shown = [drawing for at, drawing in drawings if at == place]
        return Still(snapshot(states[place]), snapshot(actions[place]), shown)

    def reels(self) -> Iterator[Array]:
        return (self._open(number)[0].ravel() for number in range(len(self._chunks)))

    def _open(self, number: int) -> Opened:
        header = self._header
        try:
            rows, contents = self._unpack(self._chunks[number])
            stored = rows.view(np.uint8)
            states = _restore(self._blank[0], stored[:, : header.state_bytes], header.state_fields)
            actions = _restore(
                self._blank[1], stored[:, header.state_bytes :], header.action_fields
            )
            if not self.game.can_show(states.ravel(), len(self.players)):
                raise ValueError("it holds a state that the game cannot reach")
        except (zlib.error, ValueError, TypeError, RecursionError) as error:
            frame = self._starts[number]
            raise BadInputError(f"{self._path} is damaged near frame {frame}: {error}") from error
        return states, actions, contents.drawings

    def _unpack(self, chunk: Chunk) -> tuple[Array, Contents]:
        inflater = zlib.decompressobj()
        contents = msgspec.msgpack.decode(
            inflater.decompress(chunk.packed, MAX_BLOCK_BYTES), type=Contents
        )
        if not inflater.eof:
            raise ValueError("its checksum is missing")
        rows = np.zeros(
            (chunk.frames, (self._header.state_bytes + self._header.action_bytes) // 8), "<u8"
        )
        changed = np.unpackbits(np.frombuffer(contents.changed, np.uint8), count=rows.size)
        rows.ravel()[changed.view(bool)] = np.frombuffer(contents.words, "<u8")
        return np.bitwise_xor.accumulate(rows), contents


@np.errstate(invalid="ignore")  # `can_show` judges the result
def _restore(blank: Array, stored: Array, fields: Sequence[Field]) -> Array:
    """One for each row of bytes. Fields that the file lacks keep the values of a new game."""
    count, width = stored.shape
    records, source = repeated(blank.ravel(), count).reshape(count, *blank.shape), stored.tobytes()
    targets = dict(leaves(records))
    for field in fields:
        if field.type not in ("<f8", "<i8", "|b1", "|u1"):
            raise ValueError(f"{field.name} has the unknown type {field.type!r}")
        if field.name in targets:
            targets[field.name][...] = np.ndarray(
                (count, *field.shape), field.type, source, field.offset, (width, *field.strides)
            )
    return records
