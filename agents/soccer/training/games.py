"""The games that a trainer learns from: a folder of logs, or self-play."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from agents.league.films import soccer_reels
from agents.league.fixtures import Fixture
from agents.league.match import check, round_seed
from agents.league.workers import Report, Workforce
from agents.roster import Player
from agents.soccer.roster import ROSTER
from game.errors import BadInputError
from game.files import reading
from game.records import Array
from game.soccer.constants import MATCH_TICKS
from game.soccer.rules import Soccer

SELF_PLAYER = "genetic:reaction=2,effort=0.5"
FORMATS = ((2, False), (3, True), (2, False), (2, True))  # team size and nitro, in turn
HELD_OUT_SHARE = 0.2

type Progress = Callable[[str], AbstractContextManager[Report]]


@dataclass(frozen=True)
class Source:
    logs: Path | None = None  # without it, each of the players plays itself
    player: Sequence[str] | None = None
    games: int = 100
    ticks: int = MATCH_TICKS
    seed: int = 1
    record: Path | None = None  # where self-play is kept
    workers: int | None = None


@dataclass
class Reader:
    source: Source
    progress: Progress
    tell: Callable[[str], None]
    skipped: int = 0

    def digests[Digest](
        self, digest: Callable[[Iterator[Array]], Digest], usual: Player | None = None
    ) -> list[Digest]:
        """What `digest` makes of each game's states. A bad file is named and skipped.

        `usual` plays itself in place of SELF_PLAYER, if the source names no one.
        """
        if self.source.logs:
            return self._read(_files_in(self.source.logs), digest)
        with TemporaryDirectory(prefix="foresight-") as scratch:
            folder = self.source.record or Path(scratch)
            earlier = set(folder.glob("*"))
            self._play(folder, usual or ROSTER.player(SELF_PLAYER))
            return self._read(sorted(set(folder.glob("*")) - earlier), digest)

    def _play(self, folder: Path, usual: Player) -> None:
        source = self.source
        pairs = [ROSTER.line_up([text] * 2) for text in source.player or ()] or [[usual] * 2]
        formats = [Soccer(source.ticks, size, nitro) for size, nitro in FORMATS]
        for pair in pairs:
            if pair[0].is_human:
                raise BadInputError("a human needs a window; name a bot")
            check(formats[0], pair)
        fixtures = [
            Fixture(formats[n % len(formats)], pair, round_seed(source.seed, n), n, folder)
            for pair in pairs
            for n in range(source.games)
        ]
        with (
            self.progress("Playing") as report,
            closing(Workforce(source.workers).play(fixtures, report)) as finished,
        ):
            for _ in finished:
                pass

    def _read[Digest](
        self, paths: list[Path], digest: Callable[[Iterator[Array]], Digest]
    ) -> list[Digest]:
        digests = []
        with self.progress("Reading") as report:
            for done, path in enumerate(paths):
                report(done / len(paths))
                try:
                    digests.append(digest(soccer_reels(path)))
                except BadInputError as error:
                    self.skipped += 1
                    self.tell(f"skipped: {error}")
        if not digests:
            raise BadInputError("none of the files is a game of soccer")
        return digests


def _files_in(logs: Path) -> list[Path]:
    with reading(logs):
        logs.stat()
        found = logs.rglob("*") if logs.is_dir() else [logs]
        paths = sorted(path for path in found if path.is_file() and not path.name.startswith("."))
    if not paths:
        raise BadInputError(f"there are no files in {logs}")
    return paths


def hold_out(groups: Array, random: np.random.Generator) -> Array:
    """Which rows to keep from training. Rows of one group are alike, so they stay together."""
    names = random.permutation(np.unique(groups))
    return np.isin(groups, names[: max(round(len(names) * HELD_OUT_SHARE), 1)])
