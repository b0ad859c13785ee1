"""Pong's learning curves and the aimer's strength."""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from agents.pong.training import examine, new_pupil, practise
from tests.bench.measure import FIRST_SEED, Figure, headless, share

PUBLISHED = {50: "17 / 62", 200: "73 / 15", 1000: "96.6 / 5.4", 5000: "98.1 / 4.2"}


def one_curve(player, marks, seed):
    match, pupil = new_pupil(player, seed)
    results = []
    for returns in marks:
        practise(match, pupil, returns - pupil.model.lessons, lambda share: None)
        results.append(examine(pupil, seed + 10_000))
    return results


def curve(player, targets, seeds):
    with ProcessPoolExecutor() as pool:
        runs = pool.map(
            partial(one_curve, player, list(targets)), range(FIRST_SEED, FIRST_SEED + seeds)
        )
        results = np.array(list(runs))
    for (returns, target), (rates, errors) in zip(
        targets.items(), results.transpose(1, 2, 0), strict=True
    ):
        note = (
            f"error {np.median(errors):.1f}; {seeds} seeds, {rates.min():.1%} to {rates.max():.1%}"
        )
        if player == "classic":
            note += f"; the original gives {PUBLISHED[returns]}"
        yield Figure(
            f"{player} after {returns:,} returns",
            100 * np.median(rates),
            "% returned",
            target,
            note=note,
        )


def figures():
    yield from curve("learner", {20: None, 100: 96.6, 1000: 99.7}, seeds=16)
    yield from curve("seer", {1000: 95}, seeds=4)
    started = time.perf_counter()
    report = headless(f"train pong --player learner --returns 300 --seed {FIRST_SEED}")
    yield Figure(
        "`train pong --returns 300`, whole command", time.perf_counter() - started, "s", at_most=5
    )
    yield Figure("The same run's result", 100 * report["return_rate"], "% returned", 99)
    for rival, target in (("trainer", 90), ("learner", None)):
        series = headless(f"match pong aimer {rival} --games 200 --seed {FIRST_SEED}")
        scores = [player["score"] for player in series["players"]]
        yield share(f"aimer against {rival}", *scores, unit="points", at_least=target)


def classic():
    yield from curve("classic", {50: None, 200: None}, seeds=32)
    yield from curve("classic", {1000: None, 5000: None}, seeds=8)
