"""The official log and player dump: a rules line, then a JSON line for each tick."""

import codecs
import gzip
import itertools
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

import msgspec

from game.contract import MAX_TICKS, Game
from game.errors import BadInputError
from game.recording import Still
from game.records import Array
from game.soccer.frames import Frame, frame_from_world, world_from_frame, worlds_from_frames
from game.soccer.rules import Soccer
from game.soccer.wire import GameView, RulesLine

MAX_LINE_BYTES = 1 << 20
MAX_LINES = 1_000_000
MAX_BYTES = 1 << 30  # unpacked
REEL_FRAMES = 512
GZIP_MAGIC = b"\x1f\x8b"


def frame_line(state: Array, names: Sequence[str] | None = None) -> bytes:
    count = state["robot_count"].item()
    frame = frame_from_world(state, [(index + 1, 2 * index // count) for index in range(count)])
    frame.names = list(names) if names else None
    return msgspec.json.encode(frame) + b"\n"


class LogLines:
    """One pass over a log or a dump, which keeps nothing. Every line is checked."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.rules: RulesLine | None = None
        self.is_cut_off = False
        self._decoder: msgspec.json.Decoder[Frame | GameView] | None = None

    def __iter__(self) -> Iterator[tuple[bytes, Frame]]:
        with self._path.open("rb") as file:
            gzipped = file.peek(2).startswith(GZIP_MAGIC)
            yield from self._read(gzip.GzipFile(fileobj=file) if gzipped else file)

    def decode(self, line: bytes) -> Frame:
        if not self._decoder:
            self._decoder = msgspec.json.Decoder(GameView if b'"is_teammate"' in line else Frame)
        decoded = self._decoder.decode(line)
        return decoded if isinstance(decoded, Frame) else decoded.frame(decoded.own_team)

    def _read(self, file: IO[bytes] | gzip.GzipFile) -> Iterator[tuple[bytes, Frame]]:
        frame = None
        for number, line in self._numbered_lines(file):
            try:
                if not self.rules:
                    self.rules = msgspec.json.decode(line, type=RulesLine)
                    continue
                frame = self.decode(line)
                if len(frame.robots) != 2 * self.rules.team_size:
                    raise ValueError(f"there should be {2 * self.rules.team_size} robots")
            except (ValueError, RecursionError) as error:
                if frame and not line.endswith(b"\n"):
                    self.is_cut_off = True
                    break
                raise BadInputError(
                    f"{self._path}, line {number}: not a recording or a CodeBall log ({error})"
                ) from error
            yield line, frame
        if not frame:
            raise BadInputError(
                f"{self._path}, line {2 if self.rules else 1}: there is no frame to show"
            )

    def _numbered_lines(self, file: IO[bytes] | gzip.GzipFile) -> Iterator[tuple[int, bytes]]:
        total = number = 0
        try:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES), b""), 1):
                total += len(line)
                if len(line) == MAX_LINE_BYTES or total > MAX_BYTES or number > MAX_LINES:
                    raise BadInputError(
                        f"{self._path}, line {number}: past a log's limits "
                        f"({MAX_LINES:,} lines, 1 MiB a line, 1 GiB unpacked)"
                    )
                if not line.isspace():
                    yield number, line.removeprefix(codecs.BOM_UTF8)
        except EOFError:
            self.is_cut_off = True
        except (zlib.error, gzip.BadGzipFile) as error:
            raise BadInputError(
                f"{self._path}, line {number + 1}: the gzip data is damaged"
            ) from error

    def reels(self) -> Iterator[Array]:
        for batch in itertools.batched(self, REEL_FRAMES, strict=False):
            yield worlds_from_frames([frame for _, frame in batch])


class OfficialLog:
    """Every line is checked on opening, and becomes a state only when it is looked at."""

    def __init__(self, path: Path) -> None:
        reader = LogLines(path)
        self._lines, self._frame = [line for line, _ in reader], reader.decode
        if not (self._lines and (rules := reader.rules)):
            raise BadInputError(f"{path}, line 2: there is no frame to show")
        first, last = self._frame(self._lines[0]), self._frame(self._lines[-1])
        # A dump ends a tick early, since nobody is asked about the last state.
        ends_early = last.current_tick < rules.max_tick_count - 1 and not last.reset_ticks
        self.is_cut_off = reader.is_cut_off or ends_early
        ticks = min(max(rules.max_tick_count, last.current_tick), MAX_TICKS)
        self.game: Game = Soccer(
            ticks=ticks, team_size=rules.team_size, nitro=bool(first.nitro_packs)
        )
        self.players = (
            first.names if first.names and len(first.names) == 2 else ["Player 1", "Player 2"]
        )
        self.seed = rules.seed % 2**63

    def __len__(self) -> int:
        return len(self._lines)

    def still(self, index: int) -> Still:
        return Still(world_from_frame(self._frame(self._lines[index])), self.game.blank_actions(2))

    def reels(self) -> Iterator[Array]:
        for lines in itertools.batched(self._lines, REEL_FRAMES, strict=False):
            yield worlds_from_frames([self._frame(line) for line in lines])
