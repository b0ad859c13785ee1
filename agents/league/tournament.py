"""Round robins and gauntlets, saved game by game so that they can be resumed."""

import csv
import hashlib
import io
import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import Any

import filelock
import msgspec

from agents.league.fixtures import Outcome, schedule
from agents.league.ratings import verdict
from agents.league.series import tell_crashes
from agents.league.standings import Standing, points_table, round_shares, standings
from agents.league.workers import Report, Workforce
from agents.learning.memory import data_folder
from agents.roster import Player
from game.contract import Game
from game.errors import BadInputError
from game.files import atomic_write, read_json, write_json
from game.text import spreadsheet_cell

FORMAT_VERSION = 1
MAX_PLAYERS, MAX_GAMES = 200, 1_000_000


@dataclass(frozen=True)
class TournamentResult:
    game: str
    seed: int
    games: int
    players: list[Standing]  # in the order given
    cross_table: list[list[float | None]]  # what the row's player took from the column's
    verdict: str
    folder: str


@dataclass(frozen=True)
class Tournament:
    game: Game
    players: Sequence[Player]
    games: int  # for each pair
    seed: int
    gauntlet: bool = False  # the first player meets each of the others, and they no one else

    def __post_init__(self) -> None:
        names = [player.text for player in self.players]
        if not 2 <= len(names) <= MAX_PLAYERS or len(set(names)) < len(names):
            raise BadInputError(f"a tournament takes 2 to {MAX_PLAYERS} players, each named once")
        if len(self.pairs) * self.games > MAX_GAMES:
            raise BadInputError(f"that is over {MAX_GAMES:,} games; ask for fewer --games")

    @property
    def pairs(self) -> list[tuple[int, int]]:
        pairs = itertools.combinations(range(len(self.players)), 2)
        return [pair for pair in pairs if pair[0] == 0 or not self.gauntlet]

    def play(
        self,
        out: Path | None,
        recordings: Path | None,
        workforce: Workforce,
        report: Report,
        tell: Callable[[str], None],
    ) -> TournamentResult:
        folder = out or _default_folder(self._plan())
        played = self.outcomes(folder, workforce, report, tell, recordings)
        result = self._result([(pair, each) for pair in played for each in played[pair]], folder)
        _write_csv(folder / "standings.csv", result)
        write_json(folder / "results.json", result)
        return result

    def outcomes(
        self,
        folder: Path,
        workforce: Workforce,
        report: Report,
        tell: Callable[[str], None],
        recordings: Path | None = None,
    ) -> dict[tuple[int, int], list[Outcome]]:
        """Of each pair's games. Those that the folder lacks are played."""
        jobs = [
            (pair, fixture, folder / "games" / f"{pair[0]}-{pair[1]}-{fixture.number}.json")
            for pair in self.pairs
            for fixture in schedule(
                self.game, [self.players[each] for each in pair], self.games, self.seed, recordings
            )
        ]
        with _claim(folder, self._plan()):
            outcomes = {path: _read_outcome(path) for _, _, path in jobs if path.exists()}
            if outcomes:
                tell(f"{len(outcomes):,} of {len(jobs):,} games are already in {folder}")
            left = [job for job in jobs if job[2] not in outcomes]
            with closing(workforce.play([fixture for _, fixture, _ in left], report)) as finished:
                for index, outcome in finished:
                    _, fixture, path = left[index]
                    write_json(path, outcome)
                    outcomes[path] = outcome
                    tell_crashes(fixture, outcome, tell)
        by_pair = itertools.groupby(jobs, lambda job: job[0])
        return {pair: [outcomes[path] for _, _, path in games] for pair, games in by_pair}

    def _plan(self) -> dict[str, Any]:
        """All that a saved game depends on. More games, or a full round robin, can be added."""
        return {
            "format": FORMAT_VERSION,
            "game": self.game.name,
            "settings": msgspec.structs.asdict(self.game),
            "seed": self.seed,
            "players": [player.text for player in self.players],
            "files": [player.fingerprint() for player in self.players],
        }

    def _result(
        self, entries: list[tuple[tuple[int, int], Outcome]], folder: Path
    ) -> TournamentResult:
        names = [player.text for player in self.players]
        table, points = standings(names, entries), points_table(len(names), entries)
        ranked = sorted(range(len(names)), key=lambda player: -table[player].elo)
        # In a gauntlet the first player is set against the best of the rest.
        first, second = (
            (0, next(each for each in ranked if each)) if self.gauntlet else sorted(ranked[:2])
        )
        meetings = [outcome for pair, outcome in entries if pair == (first, second)]
        cross = [
            [taken if taken + given else None for taken, given in zip(row, column, strict=True)]
            for row, column in zip(points.tolist(), points.T.tolist(), strict=True)
        ]
        sentence = verdict(names[first], names[second], round_shares(meetings, 0, 1))
        return TournamentResult(
            self.game.name, self.seed, len(entries), table, cross, sentence, str(folder)
        )


def _default_folder(plan: dict[str, Any]) -> Path:
    """The same command finds an unfinished one again, and starts anew after a finished one."""
    name = f"{plan['game']}-{hashlib.sha256(msgspec.json.encode(plan)).hexdigest()[:8]}"
    folders = (data_folder() / "tournaments" / f"{name}-{run}" for run in itertools.count(1))
    return next(folder for folder in folders if not (folder / "results.json").exists())


@contextmanager
def _claim(folder: Path, plan: dict[str, Any]) -> Iterator[None]:
    path = folder / "plan.json"
    try:
        if not path.exists() and any(
            (folder / name).exists() for name in ("results.json", "standings.csv")
        ):
            raise BadInputError(
                f"{folder} holds results that are not a tournament's; choose another --out"
            )
        (folder / "games").mkdir(parents=True, exist_ok=True)
        held = filelock.FileLock(folder / "plan.lock").acquire(timeout=0)
    except filelock.Timeout as error:
        raise BadInputError(f"a tournament is already running in {folder}") from error
    except OSError as error:
        raise BadInputError(f"cannot use the folder {folder}: {error.strerror}") from error
    with held:
        if not path.exists():
            write_json(path, plan)
        stored = _read_json(path, dict[str, Any])
        if changed := [key for key in plan if stored.get(key) != plan[key]]:
            raise BadInputError(
                f"{folder} holds a tournament with other {changed[0]}; choose another --out"
            )
        yield


def _read_json(path: Path, kind: Any) -> Any:
    try:
        return read_json(path, kind)
    except BadInputError as error:
        raise BadInputError(f"{error}; delete it to have it made again") from error


def _read_outcome(path: Path) -> Outcome:
    outcome: Outcome = _read_json(path, Outcome)
    if not (
        outcome.ticks > 0
        and len(outcome.scores) == len(outcome.crashes) == len(outcome.thinking_seconds) == 2
    ):
        raise BadInputError(f"{path} is not a game of two players; delete it to have it made again")
    return outcome


def _write_csv(path: Path, result: TournamentResult) -> None:
    text = io.StringIO()
    writer, names = csv.writer(text), [spreadsheet_cell(player.name) for player in result.players]
    writer.writerow([*(field.name for field in fields(Standing)), *names])
    for name, player, row in zip(names, result.players, result.cross_table, strict=True):
        writer.writerow([name, *astuple(player)[1:], *row])
    with atomic_write(path) as file:
        file.write(text.getvalue().encode("utf-8-sig"))
