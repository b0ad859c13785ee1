"""Training the ball evaluator on the seconds before each goal."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from agents.learning.model import Model, write_model
from agents.learning.network import fit, layers
from agents.soccer.judges.evaluator import blank_evaluator
from agents.soccer.training.games import Reader, hold_out
from agents.soccer.values import load_evaluator, network_values
from game.errors import BadInputError
from game.records import Array
from game.soccer.world import BALL

LOOK_BACK, STRIDE = 300, 5  # ticks
FADING = 60  # ticks in which a label falls by a factor of e
FEWEST_GOALS = 4
INPUT_SCALES = np.array([20.0, 15.0, 20.0, 15.0, 5.0, 20.0])
BATCH = 64
FIRST_RATE, LAST_RATE = 3e-3, 5e-5
MIN_PASSES, MAX_PASSES, ROWS_SEEN = 20, 300, 15_000_000

POSITION, VELOCITY, LABEL = slice(0, 3), slice(3, 6), 6  # the columns of a sample


@dataclass(frozen=True)
class Report:
    games: int
    skipped: int
    goals: int
    samples: int
    held_out_samples: int
    held_out_error: dict[str, float]  # mean squared, by network

    def __str__(self) -> str:
        errors = ", ".join(f"{name} {error:.4f}" for name, error in self.held_out_error.items())
        return (
            f"{self.samples:,} samples from {self.goals:,} goals in {self.games:,} games.\n"
            f"Mean squared error on {self.held_out_samples:,} held-out samples: {errors}."
        )


def goal_samples(reels: Iterator[Array]) -> list[Array]:
    """The samples before each goal of one game."""
    parts = [
        np.column_stack(
            [
                reel["bodies"]["position"][:, BALL],
                reel["bodies"]["velocity"][:, BALL],
                reel["tick"],
                reel["reset_ticks"],
                reel["scores"],
            ]
        )
        for reel in reels
    ]
    track = np.concatenate(parts)
    ticks, pauses, scores = track[:, 6], track[:, 7], track[:, 8:]
    goals, start = [], 0
    for end in (np.flatnonzero(np.diff(scores.sum(axis=1)) > 0) + 1).tolist():
        rally = np.arange(start, end)
        before = ticks[end] - ticks[rally]
        wanted = (
            (before > 0) & (before <= LOOK_BACK) & (before % STRIDE == 0) & (pauses[rally] == 0)
        )
        sign = 1 if scores[end, 0] > scores[end - 1, 0] else -1
        labels = sign * np.exp(-before[wanted] / FADING)
        goals.append(np.column_stack([track[rally[wanted], :6], labels]).astype(np.float32))
        start = end
    return [samples for samples in goals if len(samples)]


def folded(samples: Array) -> tuple[Array, Array]:
    """The network's inputs and targets: each ball mirrored so that it moves towards +x and +z."""
    mirrors = np.copysign(np.float32(1), samples[:, VELOCITY])
    mirrors[:, 1] = 1
    inputs = np.hstack([samples[:, VELOCITY] * mirrors, samples[:, POSITION] * mirrors])
    return inputs, samples[:, LABEL:] * mirrors[:, 2:]


def squared_error(values: Array, samples: Array) -> float:
    return float(np.mean((values - samples[:, LABEL]) ** 2))


def _learn(samples: Array, checks: Array, reader: Reader) -> Model:
    """Keeps the weights that did best on `checks`."""
    seed = reader.source.seed
    student, best, least = blank_evaluator(seed), blank_evaluator(seed), np.inf
    network, unscaled = student.networks["value"], blank_evaluator().networks["value"]
    inputs, targets = folded(samples)
    inputs /= INPUT_SCALES
    random = np.random.default_rng(seed)
    passes = min(max(ROWS_SEEN // len(inputs), MIN_PASSES), MAX_PASSES)
    with reader.progress("Training") as report:
        for done, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, passes)):
            report(done / passes)
            order = random.permutation(len(inputs))
            fit(network, inputs[order], targets[order], rate, BATCH)
            unscaled.weights[:] = network.weights
            layers(unscaled)[0][:-1] /= INPUT_SCALES[:, None]
            values = network_values(unscaled, checks[:, POSITION], checks[:, VELOCITY])
            if (error := squared_error(values, checks)) < least:
                least, best.networks["value"].weights[:] = error, unscaled.weights
    best.lessons = len(samples)
    return best


def train(reader: Reader, out: Path | None, prior: float = 0.0) -> Report:
    """`prior` is the share of each target that is the published network's value, not the label."""
    games = reader.digests(goal_samples)
    goals = [goal for game in games for goal in game]
    if len(goals) < FEWEST_GOALS:
        raise BadInputError(f"training needs {FEWEST_GOALS} goals, and the games hold {len(goals)}")
    samples, seed = np.concatenate(goals), reader.source.seed
    goal_of = np.repeat(np.arange(len(goals)), [len(goal) for goal in goals])
    # The goals that choose the weights are not those that report on them.
    random = np.random.default_rng(seed)
    is_test = hold_out(goal_of, random)
    rest, tests = samples[~is_test], samples[is_test]
    is_check = hold_out(goal_of[~is_test], random)
    published = load_evaluator("published")
    rest[:, LABEL] += prior * (published(rest[:, POSITION], rest[:, VELOCITY]) - rest[:, LABEL])
    model = _learn(rest[~is_check], rest[is_check], reader)
    if out:
        write_model(out, model.arrays())
    balls = tests[:, POSITION], tests[:, VELOCITY]
    values = {
        "new": network_values(model.networks["value"], *balls),
        "shipped": load_evaluator("network")(*balls),
        "published": published(*balls),
    }
    errors = {name: squared_error(each, tests) for name, each in values.items()}
    return Report(len(games), reader.skipped, len(goals), len(samples), len(tests), errors)
