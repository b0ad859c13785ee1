"""Training the interception tree on what the planner's own search finds."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import accuracy_score, balanced_accuracy_score
from sklearn.tree import DecisionTreeClassifier

from agents.learning.model import write_model
from agents.soccer.evolution import Budget, Ranking, evolve, pool_size
from agents.soccer.judges.interceptor import (
    DEPTH,
    INPUT_COUNT,
    LEAVES,
    Tree,
    blank_interceptor,
    touch_chance,
    tree_inputs,
)
from agents.soccer.judges.panel import FORMULA, NONE, Judges, load_judges
from agents.soccer.outlook import play_outlook
from agents.soccer.plan import PLAN_TICKS, Plan, go_straight
from agents.soccer.reach import Reach, first_claim, map_reach
from agents.soccer.rollout import NO_PATHS, Candidate, Situation, prepare
from agents.soccer.terms import Term
from agents.soccer.training.games import Reader, hold_out
from game.chance import Dice
from game.errors import BadInputError
from game.kernels import kernel
from game.records import Array, Record, joined
from game.soccer.constants import RUN_SPEED
from game.soccer.forecast import Forecast, Moment, new_sandbox, update_forecast
from game.soccer.world import BALL, NEVER, Body, copy_motion
from game.vector import ZERO

STRIDE = 20  # ticks between samples
MIDDLE = np.array([20.0, 20.0, 28.0])  # how far from the centre spot both robot and ball may be
MAX_SAMPLES = 200_000
FEWEST_SAMPLES = 50
SEARCH = Budget(random_plans=10, strikes=50, clones=3, generations=3)
STRANGER_STRIDE = 3
BATCH = 2000


class Case(Record):
    robot: Body
    ball: Moment
    group: int  # its rally, numbered through all the games
    touches: bool


class Workbench(Record):
    situation: Situation
    forecast: Forecast
    reach: Reach
    ranking: Ranking
    plan: Plan
    dice: Dice


@dataclass(frozen=True)
class Report:
    games: int
    skipped: int
    samples: int
    held_out_samples: int
    accuracy: float
    balanced_accuracy: float
    majority_baseline: float

    def __str__(self) -> str:
        return (
            f"{self.samples:,} samples from {self.games:,} games. On {self.held_out_samples:,} "
            f"held out, the tree is right {self.accuracy:.1%} of the time "
            f"(balanced: {self.balanced_accuracy:.1%}); "
            f"always giving the commoner answer is right {self.majority_baseline:.1%}."
        )


def middle_cases(reels: Iterator[Array]) -> Array:
    parts = []
    for reel in reels:
        states = reel[(reel["tick"] % STRIDE == 0) & (reel["reset_ticks"] == 0)]
        bodies = states["bodies"][:, : 1 + reel["robot_count"][0]]
        inside = (np.abs(bodies["position"]) < MIDDLE).all(axis=2)
        inside[:, 1:] &= inside[:, :1]
        inside[:, BALL] = False
        moments, robots = np.nonzero(inside)
        cases = Case.zeros(len(moments))
        cases["robot"], cases["group"] = bodies[moments, robots], states["scores"][moments].sum(1)
        cases["ball"] = bodies[moments, BALL][["position", "velocity"]]
        cases["robot"]["nitro"] = 0  # the tree does not see the tank
        parts.append(cases)
    return np.concatenate(parts)


@kernel
def _label(
    cases: Array, benches: Array, judges: Judges, pool: Array, sandbox: Array, no_paths: Array
) -> None:
    bench: Workbench = benches[0]
    situation = bench.situation
    situation.speed, situation.sides.forward = RUN_SPEED, 1.0
    situation.weights[Term.TOUCH.value], situation.weights[Term.DISTANCE.value] = 1000.0, -0.1
    for index in range(len(cases)):
        case: Case = cases[index]
        copy_motion(case.robot, situation.robot)
        bench.forecast.known = 0
        update_forecast(bench.forecast, 0, case.ball, sandbox[0])
        play_outlook(situation.outlook, bench.forecast, 1.0, RUN_SPEED, sandbox[0])
        map_reach(bench.reach, case.robot, RUN_SPEED)
        meeting = min(first_claim(bench.reach, bench.forecast, 0.0), PLAN_TICKS)
        situation.post = bench.forecast.moments[meeting].position
        prepare(situation, judges)
        go_straight(bench.plan, ZERO, PLAN_TICKS)
        best = evolve(
            pool, bench.ranking, bench.plan, situation, meeting, judges, sandbox[0], SEARCH,
            bench.dice, no_paths,
        )  # fmt: skip
        case.touches = best.touch_tick != NEVER


@kernel
def describe(cases: Array, tree: Tree, inputs: Array, chances: Array) -> None:
    """Each case's inputs, and what the tree says of it."""
    for index in range(len(cases)):
        robot, ball = cases[index].robot, cases[index].ball
        row = tree_inputs(robot.position, robot.velocity, ball.position, ball.velocity)
        for column in range(INPUT_COUNT):
            inputs[index, column] = row[column]
        chances[index] = touch_chance(
            tree, robot.position, robot.velocity, ball.position, ball.velocity
        )


def export(fitted: Any, tree: Tree) -> None:
    """A leaf above the last level is repeated on both sides, down to it."""
    source, nodes = fitted.tree_, [0]
    for node in range(LEAVES - 1):
        at = nodes[node]
        if source.children_left[at] < 0:
            nodes += [at, at]
        else:
            tree.inputs[node], tree.thresholds[node] = source.feature[at], source.threshold[at]
            nodes += [source.children_left[at], source.children_right[at]]
    tree.chances[:] = source.value[nodes[LEAVES - 1 :], 0] @ fitted.classes_


def _gather(games: list[Array], random: np.random.Generator) -> Array:
    share, rallies = MAX_SAMPLES / max(sum(map(len, games)), 1), 0
    for cases in games:
        _, numbers = np.unique(cases["group"], return_inverse=True)
        cases["group"], rallies = rallies + numbers, rallies + int(numbers.max(initial=-1)) + 1
    return np.concatenate([cases[random.random(len(cases)) < share] for cases in games])


def train(reader: Reader, out: Path | None) -> Report:
    games, random = reader.digests(middle_cases), np.random.default_rng(reader.source.seed)
    cases = _gather(games, random)
    if len(cases) < FEWEST_SAMPLES or len(np.unique(cases["group"])) < 2:
        raise BadInputError("the games hold too little play in the middle; give more of them")
    is_test = hold_out(cases["group"], random)
    # Robots in play stay near the ball. Strangers teach the tree that far away is hopeless.
    strangers = cases[~is_test][::STRANGER_STRIDE].copy()
    strangers["robot"] = strangers["robot"][random.permutation(len(strangers))]
    cases, is_test = joined([cases, strangers]), np.pad(is_test, (0, len(strangers)))
    tools = Workbench.zeros(), load_judges(FORMULA, NONE, NONE), Candidate.zeros(pool_size(SEARCH))
    with reader.progress("Searching") as report:
        for start in range(0, len(cases), BATCH):
            report(start / len(cases))
            _label(cases[start : start + BATCH], *tools, new_sandbox(), NO_PATHS)

    model, labels = blank_interceptor(), cases["touches"]
    tree = Tree(**model.tables)
    inputs, chances = np.zeros((len(cases), INPUT_COUNT)), np.zeros(len(cases))
    describe(cases, tree, inputs, chances)
    fitted = DecisionTreeClassifier(max_depth=DEPTH, min_samples_leaf=5, random_state=0)
    export(fitted.fit(inputs[~is_test], labels[~is_test]), tree)
    describe(cases, tree, inputs, chances)
    model.lessons = int((~is_test).sum())
    if out:
        write_model(out, model.arrays())
    truth, answers = labels[is_test], chances[is_test] > 0.5
    return Report(
        len(games),
        reader.skipped,
        len(cases),
        len(truth),
        accuracy=float(accuracy_score(truth, answers)),
        balanced_accuracy=float(balanced_accuracy_score(truth, answers)),
        majority_baseline=float(max(truth.mean(), 1 - truth.mean())),
    )
