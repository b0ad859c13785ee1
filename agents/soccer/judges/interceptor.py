"""The interception tree: can this robot touch that ball within a plan's length?"""

from typing import NamedTuple

import numpy as np

from agents.learning.model import DamagedModelError, Model
from game.kernels import inlined, routine
from game.records import Array
from game.vector import Vec, dot, flat, scaled_to

KIND = "soccer interceptor"
DEPTH = 7
LEAVES = 2**DEPTH
INPUT_COUNT = 9
LEAD_SECONDS = 0.6
SHIPPED = {"tree": "soccer-interceptor"}


class Tree(NamedTuple):
    """Complete, in heap order: node n leads to 2n + 1 at or below its threshold, else 2n + 2."""

    inputs: Array
    thresholds: Array
    chances: Array  # of a touch, in each leaf


def blank_interceptor() -> Model:
    tree = Tree(np.zeros(LEAVES - 1, np.int64), np.zeros(LEAVES - 1), np.zeros(LEAVES))
    return Model(KIND, tables=tree._asdict())


def load_tree(source: str) -> Tree:
    tree = Tree(**blank_interceptor().load(source, SHIPPED).tables)
    if not np.isin(tree.inputs, range(INPUT_COUNT)).all():
        raise DamagedModelError(f"{source} is not a whole model of {KIND}: it has unknown inputs")
    return tree


@inlined
def _turned(vector: Vec, across: Vec, along: Vec) -> tuple[float, float, float]:
    return dot(vector, across), vector.y, dot(vector, along)


@inlined
def tree_inputs(
    position: Vec, velocity: Vec, ball: Vec, ball_velocity: Vec
) -> tuple[float, float, float, float, float, float, float, float, float]:
    """The robot's velocity, the ball's place as seen from it, and the ball's velocity.

    A tree cuts along axes, so +z is turned to where the ball will soon be, and +x to its drift.
    """
    offset = ball - position
    along = scaled_to(flat(offset + ball_velocity * LEAD_SECONDS), 1.0)
    across = Vec(along.z, 0.0, -along.x)
    if dot(ball_velocity, across) < 0:
        across = across * -1.0
    return (
        _turned(velocity, across, along)
        + _turned(offset, across, along)
        + _turned(ball_velocity, across, along)
    )


@routine
def touch_chance(tree: Tree, position: Vec, velocity: Vec, ball: Vec, ball_velocity: Vec) -> float:
    inputs, node = tree_inputs(position, velocity, ball, ball_velocity), 0
    for _ in range(DEPTH):
        node = 2 * node + (1 if inputs[tree.inputs[node]] <= tree.thresholds[node] else 2)
    return float(tree.chances[node - (LEAVES - 1)])
