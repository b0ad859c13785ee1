"""The official log and player dump: a rules line, then a JSON line for each tick."""

import gzip
import itertools
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BufferedReader
from pathlib import Path

import msgspec

from game.contract import MAX_TICKS, Game
from game.errors import BadInputError
from game.lines import UNDECODABLE, Stream, numbered_lines
from game.recording import Still
from game.records import Array
from game.soccer.constants import PACK_COUNT
from game.soccer.frames import Frame, frame_from_world, world_from_frame, worlds_from_frames
from game.soccer.rules import Soccer
from game.soccer.wire import GameView, RulesLine

MAX_LINES = 1_000_000
MAX_BYTES = 1 << 30  # unpacked
USUAL_PACKING = 16  # games shrink less than this, unless hardly anything moves
REEL_FRAMES = 512
GZIP_MAGIC = b"\x1f\x8b"


def frame_line(state: Array, names: Sequence[str] | None = None) -> bytes:
    frame = frame_from_world(state)
    frame.names = list(names) if names else None
    return msgspec.json.encode(frame) + b"\n"


def _unpacked(file: BufferedReader) -> Stream:
    return gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP_MAGIC) else file


def _check_size(path: Path) -> None:
    """A pass that keeps and parses nothing, and so is quick."""
    size = lines = 0
    with path.open("rb") as stored, _unpacked(stored) as file, suppress(EOFError):
        while block := file.read(1 << 20):
            size, lines = size + len(block), lines + block.count(b"\n")
            if size > MAX_BYTES or lines > MAX_LINES:
                raise BadInputError(
                    f"{path} is past a log's limits: "
                    f"{MAX_LINES:,} lines and {MAX_BYTES >> 30} GiB unpacked"
                )


class LogLines:
    """One pass over a log or a dump, which keeps nothing. Every line is checked."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.rules: RulesLine | None = None
        self.is_cut_off = False
        self._decoder: msgspec.json.Decoder[Frame | GameView] | None = None

    def decode(self, line: bytes) -> Frame:
        if not self._decoder:
            self._decoder = msgspec.json.Decoder(GameView if b'"is_teammate"' in line else Frame)
        decoded = self._decoder.decode(line)
        return decoded if isinstance(decoded, Frame) else decoded.frame(decoded.own_team)

    def __iter__(self) -> Iterator[tuple[bytes, Frame]]:
        frame, pack_counts = None, {0, PACK_COUNT}
        for number, line in self._numbered_lines():
            try:
                if not self.rules:
                    self.rules = msgspec.json.decode(line, type=RulesLine)
                    continue
                frame = self.decode(line)
                if len(frame.robots) != 2 * self.rules.team_size:
                    raise ValueError(f"there should be {2 * self.rules.team_size} robots")
                if len(frame.nitro_packs) not in pack_counts:
                    raise ValueError(f"all frames should have {PACK_COUNT} nitro packs, or none")
                pack_counts = {len(frame.nitro_packs)}
            except UNDECODABLE as error:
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

    def _numbered_lines(self) -> Iterator[tuple[int, bytes]]:
        """Those that are not blank. A file is measured once it may be past the limits."""
        size, total, number, is_measured = self._path.stat().st_size, 0, 0, False
        try:
            with self._path.open("rb") as stored:
                for number, line in numbered_lines(_unpacked(stored), self._path):
                    total += len(line)
                    is_large = max(size, total) > MAX_BYTES or number > MAX_LINES
                    if not is_measured and (is_large or total > USUAL_PACKING * stored.tell()):
                        _check_size(self._path)
                        is_measured = True
                    if line.strip():
                        yield number, line
        except EOFError:
            self.is_cut_off = True
        except (zlib.error, gzip.BadGzipFile) as error:
            raise BadInputError(
                f"{self._path}: the gzip data is damaged after line {number}"
            ) from error

    def reels(self) -> Iterator[Array]:
        for batch in itertools.batched(self, REEL_FRAMES, strict=False):
            yield worlds_from_frames([frame for _, frame in batch])


class OfficialLog:
    """Every line is checked on opening, and becomes a state only when it is looked at."""

    def __init__(self, path: Path) -> None:
        reader = LogLines(path)
        self._lines, self._frame = [line for line, _ in reader], reader.decode
        rules = reader.rules
        assert rules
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
