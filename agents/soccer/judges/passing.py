"""The passing matrices: a value for a pass from each cell of a 10x10 grid to each other."""

import numpy as np

from agents.learning.model import DamagedModelError, Model
from game.kernels import inlined, kernel
from game.records import Array, Record
from game.soccer.constants import HALF_LENGTH, HALF_WIDTH, TICKS_PER_SECOND
from game.soccer.touches import Touch
from game.soccer.world import attack_direction
from game.vector import Vec

KIND = "soccer passing"
GRID = 10
CELLS = GRID * GRID
PASS_TICKS = 3 * TICKS_PER_SECOND
START = 0.01  # every entry of the paper's matrix, before any pass is counted
PRIOR_ATTEMPTS = 4.0  # a rare pass leans on the rate of all passes to the same cell
SHIPPED = {"paper": "soccer-passing", "success": "soccer-passing"}
PAPER_PREFIX = "paper:"


def blank_passing() -> Model:
    counts = {name: np.zeros((CELLS, CELLS), np.int64) for name in ("completed", "attempted")}
    return Model(KIND, tables=counts)


def paper_matrix(model: Model) -> Array:
    """Where completed passes went. Each row adds up to one."""
    counts = START + model.tables["completed"]
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


def success_matrix(model: Model) -> Array:
    """How likely a pass is to be completed."""
    completed, attempted = model.tables["completed"], model.tables["attempted"]
    overall = completed.sum() / max(attempted.sum(), 1)
    by_target = (completed.sum(axis=0) + PRIOR_ATTEMPTS * overall) / (
        attempted.sum(axis=0) + PRIOR_ATTEMPTS
    )
    return np.asarray((completed + PRIOR_ATTEMPTS * by_target) / (attempted + PRIOR_ATTEMPTS))


def load_matrix(source: str) -> Array:
    """From 0 to 1. The paper's rows are scaled so that their likeliest target is 1."""
    model = blank_passing().load(source.removeprefix(PAPER_PREFIX), SHIPPED)
    completed, attempted = model.tables["completed"], model.tables["attempted"]
    if ((completed < 0) | (completed > attempted)).any():
        raise DamagedModelError(f"{source} is not a whole model of {KIND}: its counts disagree")
    if source == "paper" or source.startswith(PAPER_PREFIX):
        matrix = paper_matrix(model)
        return np.asarray(matrix / matrix.max(axis=1, keepdims=True))
    return success_matrix(model)


@inlined
def _band(coordinate: float, half_size: float) -> int:
    return int(min(max((coordinate + half_size) * (GRID / 2 / half_size), 0.0), GRID - 1.0))


@inlined
def cell_of(position: Vec, forward: float) -> int:
    """With the pitch turned so that the team attacks +z. Rows start at its own goal."""
    row = _band(position.z * forward, HALF_LENGTH)
    return row * GRID + _band(position.x * forward, HALF_WIDTH)


class Pass(Record):
    team: int
    start: int  # cells
    end: int
    completed: bool


def passes_among(touches: Array) -> Array:
    """An attempt is a touch that another robot's follows soon, in another cell, in open play."""
    passes = Pass.zeros(len(touches))
    return passes[: _find_passes(touches, passes)]


@kernel
def _find_passes(touches: Array, passes: Array) -> int:
    count = 0
    for index in range(1, len(touches)):
        first: Touch = touches[index - 1]
        second: Touch = touches[index]
        forward = attack_direction(first.team)
        start, end = cell_of(first.position, forward), cell_of(second.position, forward)
        in_time = second.rally == first.rally and 0 < second.tick - first.tick <= PASS_TICKS
        if in_time and second.robot != first.robot and start != end:
            found: Pass = passes[count]
            found.team, found.start, found.end = first.team, start, end
            found.completed = second.team == first.team
            count += 1
    return count
