"""Counting passes into the matrices, and measuring what each matrix does in play."""

import math
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from agents.league.films import soccer_reels
from agents.league.fixtures import schedule
from agents.league.workers import Workforce
from agents.learning.model import write_model
from agents.soccer.judges.passing import PAPER_PREFIX, blank_passing, passes_among
from agents.soccer.roster import ROSTER
from agents.soccer.training.games import SELF_PLAYER, Reader
from game.errors import BadInputError
from game.soccer.rules import Soccer
from game.soccer.touches import all_touches

TRIAL_SEED_OFFSET = 1 << 40


@dataclass(frozen=True)
class Trial:
    """Of the bot with this matrix against the bot without one."""

    attempted: int
    completed: int
    completion: float
    scored: int
    conceded: int


@dataclass(frozen=True)
class Report:
    games: int
    skipped: int
    attempted: int
    completed: int
    trials: dict[str, Trial]

    def __str__(self) -> str:
        lines = [
            f"{self.completed:,} of {self.attempted:,} passes completed in {self.games:,} games."
        ]
        for name, trial in self.trials.items():
            margin = 1.96 * math.sqrt(
                trial.completion * (1 - trial.completion) / max(trial.attempted, 1)
            )
            lines.append(
                f"passing={name}: {trial.completion:.1%} ± {margin:.1%} of {trial.attempted:,} "
                f"completed; goals {trial.scored}:{trial.conceded} against no matrix."
            )
        return "\n".join(lines)


def _trial(reader: Reader, name: str, matrix: str, games: int, folder: Path) -> Trial:
    """In 3v3 with nitro, where there is someone to pass to."""
    source, plain = reader.source, ROSTER.player(SELF_PLAYER)
    players = [plain.with_settings({"passing": matrix}), plain]
    game, seed = Soccer(source.ticks, team_size=3, nitro=True), source.seed ^ TRIAL_SEED_OFFSET
    with reader.progress(f"Trying {name}") as report:
        fixtures = schedule(game, players, games, seed, folder / name)
        scores = [outcome.scores for _, outcome in Workforce(source.workers).play(fixtures, report)]
    completed: list[bool] = []
    for number, path in enumerate(sorted((folder / name).iterdir())):
        passes = passes_among(all_touches(soccer_reels(path)))
        completed += passes["completed"][passes["team"] == number % 2].tolist()
    count, done = len(completed), sum(completed)
    return Trial(count, done, done / max(count, 1), *np.sum(scores, axis=0).tolist())


def train(reader: Reader, out: Path | None, trial_games: int) -> Report:
    games = reader.digests(lambda reels: passes_among(all_touches(reels)))
    passes, model = np.concatenate(games), blank_passing()
    if not len(passes):
        raise BadInputError("the games hold no pass; give more of them")
    np.add.at(model.tables["attempted"], (passes["start"], passes["end"]), 1)
    np.add.at(model.tables["completed"], (passes["start"], passes["end"]), passes["completed"])
    model.lessons = len(passes)
    if out:
        write_model(out, model.arrays())
    with TemporaryDirectory(prefix="foresight-") as scratch:
        write_model(path := Path(scratch, "passing.npz"), model.arrays())
        matrices = {"none": "none", "paper": f"{PAPER_PREFIX}{path}", "success": str(path)}
        trials = {
            name: _trial(reader, name, matrix, trial_games, Path(scratch))
            for name, matrix in matrices.items()
            if trial_games
        }
    return Report(len(games), reader.skipped, len(passes), int(passes["completed"].sum()), trials)
