"""Searching a bot's weights by CMA-ES. Each generation is a gauntlet against the untuned bot.

Gauntlets are saved game by game, and the search draws from its seed alone. So it resumes by
running again from the start, and finding the games already played.
"""

import hashlib
import math
import warnings
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import numpy as np

from agents.league.fixtures import Outcome
from agents.league.ledger import code_version
from agents.league.match import round_seed
from agents.league.ratings import verdict
from agents.league.standings import round_shares
from agents.league.tournament import Tournament
from agents.league.workers import Report, Workforce
from agents.learning.memory import data_folder
from agents.roster import Player
from agents.settings_file import write_settings
from game.contract import Game
from game.errors import BadInputError
from game.options import Option, suggest
from game.records import Array
from game.text import printable

with warnings.catch_warnings(action="ignore"):  # it asks for matplotlib, which only its plots need
    import cma

FIRST_STEP = 0.5  # in natural logarithms of a weight
SEED_GAP = 1_000_000  # rounds between the seeds of two generations


@dataclass(frozen=True)
class TuningResult:
    player: str
    generations: int
    games: int
    settings: dict[str, float]  # those that were searched
    scored: int  # by the winner against the untuned bot, on fresh seeds
    conceded: int
    verdict: str
    file: str

    def __str__(self) -> str:
        values = ", ".join(f"{name}={value:g}" for name, value in self.settings.items())
        lines = [
            f"Generations: {self.generations}, games: {self.games:,}. Found: {values}",
            f"On fresh seeds the tuned bot scored {self.scored} and conceded {self.conceded}.",
            self.verdict,
            f"Play it as {self.player}",
        ]
        return "\n".join(map(printable, lines))


@dataclass(frozen=True)
class Tuning:
    game: Game
    player: Player
    names: Sequence[str]  # empty for all its weights
    generations: int
    population: int
    games: int  # for each candidate
    confirming_games: int
    seed: int

    def run(
        self,
        out: Path,
        workforce: Workforce,
        progress: Callable[[str], AbstractContextManager[Report]],
        tell: Callable[[str], None],
    ) -> TuningResult:
        options, random = self._options(), np.random.default_rng(self.seed)
        folder = self._folder(options)
        settings = {"popsize": self.population, "verbose": -9, "seed": math.nan}
        settings |= {"randn": lambda *shape: random.standard_normal(shape)}  # type: ignore[dict-item]
        # A spare dimension, since the library does not search a single one.
        search = cma.CMAEvolutionStrategy(np.zeros(max(len(options), 2)), FIRST_STEP, settings)

        def gauntlet(
            title: str, points: Sequence[Array], games: int, stage: int
        ) -> list[list[Outcome]]:
            rivals = [
                replace(self._candidate(options, point), text=f"candidate {number}")
                for number, point in enumerate(points, 1)
            ]
            seed = round_seed(self.seed, stage * SEED_GAP)
            event = Tournament(self.game, [self.player, *rivals], games, seed, gauntlet=True)
            with progress(title) as report:
                played = event.outcomes(folder / title.lower(), workforce, report, tell)
            return [played[0, number] for number in range(1, len(rivals) + 1)]

        for generation in range(1, self.generations + 1):
            points = search.ask()
            played = gauntlet(f"Generation {generation}", points, self.games, generation)
            losses = [sum(each.scores[0] - each.scores[1] for each in games) for games in played]
            search.tell(points, losses)

        best = search.result.xfavorite  # the mean: the best single candidate was mostly lucky
        title = f"Confirming generation {self.generations}"
        (final,) = gauntlet(title, [best], self.confirming_games, 0)
        winner = self._candidate(options, best).settings
        write_settings(out, self.player.kind.name, winner)
        conceded, scored = np.sum([outcome.scores for outcome in final], axis=0).tolist()
        return TuningResult(
            player=f"{self.player.kind.name}:settings={out}",
            generations=self.generations,
            games=self.generations * self.population * self.games,
            settings={option.name: getattr(winner, option.name) for option in options},
            scored=scored,
            conceded=conceded,
            verdict=verdict("the untuned bot", "the tuned bot", round_shares(final, 0, 1)),
            file=str(out),
        )

    def _options(self) -> list[Option]:
        name, known = self.player.kind.name, self.player.settings.describe()
        numbers = {key: each for key, each in known.items() if isinstance(each.default, float)}
        unused = self.player.settings.unused()
        for key in self.names:
            if key in unused:
                raise BadInputError(f"{key} has no effect with these settings; switch its part on")
            if key not in numbers:
                raise BadInputError(f"{name} has no weight {key!r}; {suggest(key, numbers)}")
            if not getattr(self.player.settings, key):
                raise BadInputError(f"{key} is 0, and the search only scales; give it a value")
        wanted = self.names or [
            key
            for key in numbers
            if known[key].is_weight and key not in unused and getattr(self.player.settings, key)
        ]
        if not wanted:
            raise BadInputError(f"{name} has no weights to tune")
        return [numbers[key] for key in dict.fromkeys(wanted)]

    def _candidate(self, options: Sequence[Option], point: Array) -> Player:
        values = {}
        for option, step in zip(options, point.tolist(), strict=False):
            value = getattr(self.player.settings, option.name) * math.exp(min(step, 20))
            values[option.name] = float(np.clip(float(f"{value:.4g}"), option.low, option.high))
        return self.player.with_settings(values)

    def _folder(self, options: Sequence[Option]) -> Path:
        """Named by all that the games depend on, the code included."""
        plan = (
            self.game, self.player.text, self.player.fingerprint(), self.population, self.games,
            self.seed, [option.name for option in options], code_version(), cma.__version__,
        )  # fmt: skip
        return data_folder() / "tuning" / hashlib.sha256(msgspec.json.encode(plan)).hexdigest()[:12]
