"""Adding outcomes up into a table of players, for a series and a tournament alike."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from agents.league.fixtures import Outcome
from agents.league.ratings import rate, share
from game.records import Array

Entry = tuple[Sequence[int], Outcome]  # who played, as indices into the names, and how it went


@dataclass(frozen=True)
class Standing:
    name: str
    games: int
    score: int
    wins: int
    crashes: int
    ms_per_tick: float
    elo: float
    elo_margin: float


def points_table(count: int, entries: Iterable[Entry]) -> Array:
    points = np.zeros((count, count))
    for who, outcome in entries:
        for (first, score), (second, other) in itertools.permutations(
            zip(who, outcome.scores, strict=True), 2
        ):
            points[first, second] += share(score, other)
    return points


def standings(names: Sequence[str], entries: Sequence[Entry]) -> list[Standing]:
    by_player: list[list[tuple[int, Outcome]]] = [[] for _ in names]
    for who, outcome in entries:
        for place, player in enumerate(who):
            by_player[player].append((place, outcome))
    table, ratings = [], rate(points_table(len(names), entries))
    for name, own, rating in zip(names, by_player, ratings, strict=True):
        seconds = sum(outcome.thinking_seconds[place] for place, outcome in own)
        table.append(
            Standing(
                name=name,
                games=len(own),
                score=sum(outcome.scores[place] for place, outcome in own),
                wins=sum(outcome.winner == place for place, outcome in own),
                crashes=sum(outcome.crashes[place] is not None for place, outcome in own),
                ms_per_tick=1000 * seconds / sum(outcome.ticks for _, outcome in own),
                elo=round(rating.elo, 1) + 0.0,
                elo_margin=round(rating.margin, 1),
            )
        )
    return table


def round_shares(outcomes: Sequence[Outcome], first: int, second: int) -> list[float]:
    """Of one player against another, in each whole round of a series."""
    size = len(outcomes[0].scores)
    shares = [share(outcome.scores[first], outcome.scores[second]) for outcome in outcomes]
    return [
        sum(shares[start : start + size]) / size for start in range(0, len(shares) - size + 1, size)
    ]
