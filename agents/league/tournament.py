"""Round robins and gauntlets, saved game by game so that they can be resumed."""

import csv
import hashlib
import io
import itertools
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import Any

import msgspec

from agents.league.fixtures import Outcome, schedule
from agents.league.ledger import FORMAT_VERSION, RESULTS, STANDINGS, Ledger
from agents.league.ratings import verdict
from agents.league.series import tell_crashes
from agents.league.standings import Standing, points_table, round_shares, standings
from agents.league.workers import Report, Workforce
from agents.learning.memory import data_folder
from agents.roster import Player
from game.contract import Game
from game.errors import BadInputError
from game.files import atomic_write, write_json
from game.text import spreadsheet_cell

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
        _write_csv(folder / STANDINGS, result)
        write_json(folder / RESULTS, result)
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
        ledger = Ledger(folder)
        fixtures = {
            (*pair, fixture.number): fixture
            for pair in self.pairs
            for fixture in schedule(
                self.game, [self.players[each] for each in pair], self.games, self.seed, recordings
            )
        }
        with ledger.claim(self._plan()):
            outcomes = {key: outcome for key in fixtures if (outcome := ledger.get(key))}
            if left := [key for key in fixtures if key not in outcomes]:
                ledger.begin_adding()
            if outcomes:
                tell(f"{len(outcomes):,} of {len(fixtures):,} games are already in {folder}")
            with closing(workforce.play([fixtures[key] for key in left], report)) as finished:
                for index, outcome in finished:
                    ledger.put(key := left[index], outcome)
                    outcomes[key] = outcome
                    tell_crashes(fixtures[key], outcome, tell)
        numbers = range(self.games)
        return {pair: [outcomes[*pair, number] for number in numbers] for pair in self.pairs}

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
        place = str(folder).encode(errors="replace").decode()  # JSON holds only whole characters
        return TournamentResult(
            self.game.name, self.seed, len(entries), table, cross, sentence, place
        )


def _default_folder(plan: dict[str, Any]) -> Path:
    """The same command finds an unfinished one again, and starts anew after a finished one."""
    name = f"{plan['game']}-{hashlib.sha256(msgspec.json.encode(plan)).hexdigest()[:8]}"
    folders = (data_folder() / "tournaments" / f"{name}-{run}" for run in itertools.count(1))
    return next(folder for folder in folders if not (folder / RESULTS).exists())


def _write_csv(path: Path, result: TournamentResult) -> None:
    text = io.StringIO()
    writer, names = csv.writer(text), [spreadsheet_cell(player.name) for player in result.players]
    writer.writerow([*(field.name for field in fields(Standing)), *names])
    for name, player, row in zip(names, result.players, result.cross_table, strict=True):
        writer.writerow([name, *astuple(player)[1:], *row])
    with atomic_write(path) as file:
        file.write(text.getvalue().encode("utf-8-sig"))
