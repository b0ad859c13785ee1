"""What results say about strength: Elo with its interval, significance, and the sequential test."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from game.records import Array

ELO_PER_LOGIT = 400 / math.log(10)
Z_95 = 1.96
PRIOR_DRAWS = 1.0  # between each two who met, so that a clean sweep has a finite rating
ERROR_RATE = 0.05
STAKES = np.array([0.25, 0.5, 1.0, 1.5, 1.9])


class Rating(NamedTuple):
    elo: float  # the mean of all is zero
    margin: float  # half the width of its 95% interval


def share(score: int, other: int) -> float:
    """A game's worth against one other player: 1, a half, or 0."""
    return 0.5 + 0.5 * ((score > other) - (score < other))


def rate(points: Array) -> list[Rating]:
    """The Bradley-Terry model. `points[a, b]` is what a took from all its games against b."""
    met = points + points.T > 0
    points = points + met * PRIOR_DRAWS / 2
    games, strengths = points + points.T, np.zeros(len(points))
    for _ in range(100):  # Newton's method
        expected = 1 / (1 + np.exp(strengths - strengths[:, None]))
        weights = games * expected * (1 - expected)
        covariance = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, 1e-12, hermitian=True)
        step = covariance @ (points - games * expected).sum(axis=1)
        strengths += step / max(np.abs(step).max(), 1)
        if np.abs(step).max() < 1e-9:
            break
    margins = Z_95 * np.sqrt(np.diag(covariance))
    return [
        Rating(*pair) for pair in (ELO_PER_LOGIT * np.column_stack([strengths, margins])).tolist()
    ]


def sign_test(rounds: Sequence[float]) -> float:
    """The chance that equal players would split their rounds this unevenly, either way."""
    won, lost = sum(each > 0.5 for each in rounds), sum(each < 0.5 for each in rounds)
    count = won + lost
    whole = math.lgamma(count + 1) - count * math.log(2)
    tail = sum(
        math.exp(whole - math.lgamma(k + 1) - math.lgamma(count - k + 1))
        for k in range(min(won, lost) + 1)
    )
    return min(2 * tail, 1.0)


def verdict(first: str, second: str, rounds: Sequence[float]) -> str:
    """`rounds` holds the first player's mean share of each whole round."""
    won, lost = sum(each > 0.5 for each in rounds), sum(each < 0.5 for each in rounds)
    if lost > won:
        first, second, won, lost = second, first, lost, won
    chance = sign_test(rounds)
    evidence = f"rounds won {won} to {lost}, " + (
        "p < 0.001" if chance < 0.001 else f"p = {chance:.3f}"
    )
    if chance < ERROR_RATE:
        return f"{first} is stronger than {second}, and the difference is significant ({evidence})."
    return (
        f"The difference between {first} and {second} is not significant ({evidence}); "
        "more games would tell more."
    )


class SequentialTest:
    """Is the first player better? A mixture probability ratio test on each round's share.

    Each hypothesis is bet against, and is rejected once the stake has grown twentyfold. By Ville's
    inequality a true one is rejected at most 5% of the time, whatever the share of draws.
    """

    def __init__(self, elo: float) -> None:
        """`elo` is the smallest gain that should not be missed."""
        self._better_share = 1 / (1 + 10 ** (-elo / 400))
        self._against_equal, self._against_better = np.ones((2, len(STAKES)))

    def add(self, round_share: float) -> Literal["better", "not better"] | None:
        self._against_equal *= 1 + STAKES * (round_share - 0.5)
        self._against_better *= 1 + STAKES * (self._better_share - round_share)
        if self._against_equal.mean() >= 1 / ERROR_RATE:
            return "better"
        return "not better" if self._against_better.mean() >= 1 / ERROR_RATE else None
