"""The network that judges one moment of a ball's path, for one team.

It gives the odds that the team touches the ball just then, and what that touch is worth to it.
It sees the pitch turned so that the team attacks +z, and mirrored so that the ball is at +x.
"""

import math
from typing import Annotated

import numpy as np

from agents.learning.lanes import linear_layer, rectified_layer
from agents.learning.model import Model
from agents.learning.network import Network, Unit, layers, new_network
from agents.soccer.champion.runners import Field, coasting_place, forewarned_margin, headroom
from agents.soccer.steering import NOBODY, goal_centre, ground_distance
from game.kernels import inlined, routine
from game.records import Array, Record, Single
from game.soccer.constants import GOAL_HALF_WIDTH, GOAL_LINE, HALF_LENGTH, HALF_WIDTH, RUN_SPEED
from game.soccer.world import attack_direction
from game.vector import Vec, dot, flat, length

KIND = "soccer value"
SHIPPED = {"champion": "soccer-value"}
INPUTS, HIDDEN, OUTPUTS = 44, 32, 2
LOG_ODDS, WORTH = 0, 1  # the outputs

HOPELESS_MARGIN = -2.5  # a team that is farther than this from the ball is not asked about
ANTICIPATION = 10.0  # the margin that a robot may gain in each second before the kick
SUREST = Single(8)  # log odds
GOAL_RANGE = 35.0


class Critic(Record):
    first: Annotated[list[Single], (INPUTS + 1) * HIDDEN]
    second: Annotated[list[Single], (HIDDEN + 1) * HIDDEN]
    third: Annotated[list[Single], (HIDDEN + 1) * OUTPUTS]
    inputs: Annotated[list[Single], INPUTS]
    lower: Annotated[list[Single], HIDDEN]
    upper: Annotated[list[Single], HIDDEN]
    outputs: Annotated[list[Single], OUTPUTS]


def blank_value(seed: int = 0) -> Model:
    sizes, random = (INPUTS, HIDDEN, HIDDEN, OUTPUTS), np.random.default_rng(seed)
    network = new_network(sizes, Unit.RELU, Unit.LINEAR, random)
    layers(network)[-1][:] = 0
    return Model(KIND, networks={"value": network})


def critic_of(network: Network) -> Array:
    critic = Critic.zeros()
    for name, matrix in zip(("first", "second", "third"), layers(network), strict=True):
        critic[name] = matrix.ravel()
    return critic


def load_critic(source: str) -> Array:
    return critic_of(blank_value().load(source, SHIPPED).networks["value"])


@inlined
def _clipped(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@inlined
def goal_urgency(ball: Vec, velocity: Vec) -> float:
    """Up to 1 as a ball is about to enter the goal at +z, down to -1 for the other, else 0."""
    if abs(velocity.z) < 1:
        return 0.0
    seconds = (math.copysign(GOAL_LINE, velocity.z) - ball.z) / velocity.z
    if abs(ball.x + velocity.x * seconds) > GOAL_HALF_WIDTH:
        return 0.0
    return math.copysign(_clipped(1 - seconds, 0.0, 1.0), velocity.z)


@inlined
def has_a_chance(field: Field, team: int) -> bool:
    margin = field.runners[field.teams[team].nearest].margin
    return margin + ANTICIPATION * field.kick > HOPELESS_MARGIN


@routine
def describe(
    critic: Critic, field: Field, team: int, ball: Vec, velocity: Vec, seconds: float
) -> None:
    """Fill in the inputs, for the ball that the field last measured."""
    seen, runners = critic.inputs, field.runners
    forward, side = attack_direction(team), math.copysign(1.0, ball.x)
    across, along = side / HALF_WIDTH, forward / HALF_LENGTH
    ours, theirs = field.teams[team], field.teams[1 - team]

    seen[0], seen[1], seen[2] = ball.x * across, ball.y * 0.2 - 1, ball.z * along
    pace = velocity * (1 / RUN_SPEED)
    seen[3], seen[4], seen[5] = pace.x * side, pace.y * 2, pace.z * forward
    to_goal = flat(goal_centre(forward) - ball)
    goal_distance = length(to_goal) + 1e-9
    seen[6] = 2 * max(1 - goal_distance * (1 / GOAL_RANGE), 0.0)
    seen[7] = 2 * max(1 - ground_distance(ball, goal_centre(-forward)) * (1 / GOAL_RANGE), 0.0)
    seen[8] = goal_urgency(ball, velocity) * forward
    seen[9], seen[10] = seconds - field.kick, 2 * field.kick
    seen[11], seen[12], seen[13] = field.kicker != NOBODY, field.size - 2.5, field.has_nitro

    runner = runners[ours.nearest]
    is_flying, way = seconds < runner.landing, flat(ball - runner.base)
    if is_flying:
        way = flat(ball - runner.position)
    distance = length(way) + 1e-9
    seen[14] = _clipped(runner.margin, -3.0, 3.0) * 0.5
    seen[15] = _clipped(runner.margin, -10.0, 25.0) * 0.1
    seen[16] = _clipped(forewarned_margin(runner, ball, seconds), -5.0, 25.0) * 0.1
    above = headroom(runner.fuel, max(seconds - runner.start, 0.0), ball.y)
    seen[17] = 0.0 if is_flying else _clipped(above, -2.0, 4.0) * 0.4
    seen[18] = is_flying
    seen[19] = _clipped(runner.landing - seconds, -0.5, 1.0) * 2
    seen[20], seen[21] = way.x * side / distance, way.z * forward / distance
    seen[22], seen[23] = distance * 0.05, dot(way, to_goal) / (distance * goal_distance)
    seen[24] = min(length(ball - coasting_place(runner, seconds)), 12.0) * 0.25 - 2
    seen[25], seen[26] = min(runner.fuel, 1.0), _clipped(seconds - runner.ready, 0.0, 0.7) * 3
    seen[27], seen[28] = ours.nearest == ours.by_depth[0], ours.nearest == field.kicker

    rival, keeper = runners[theirs.nearest], runners[theirs.by_depth[0]]
    seen[29] = _clipped(rival.margin, -15.0, 10.0) * 0.15
    seen[30], seen[31] = _clipped(seconds - rival.ready, 0.0, 0.7) * 3, seconds < rival.landing
    seen[32], seen[33] = keeper.base.x * across * 2, max(keeper.base.z * along, 0.0) * 4 - 3.5
    seen[34], seen[35] = (
        _clipped(keeper.landing - seconds + 0.3, 0.0, 1.0) * 2,
        min(keeper.fuel, 1.0),
    )
    second = runners[theirs.by_depth[1]]
    seen[36], seen[37] = second.base.x * across, second.base.z * along

    rear = runners[ours.by_depth[1 if ours.nearest == ours.by_depth[0] else 0]]
    front = runners[
        ours.by_depth[max(field.size - 2, 0) if ours.nearest == ours.by_depth[2] else 2]
    ]
    seen[38], seen[39] = min(rear.base.z * along, 0.0) * 2 + 1.5, front.base.z * along
    seen[40], seen[41] = front.base.x * across, _clipped(ours.second_margin, -20.0, 10.0) * 0.1
    seen[42], seen[43] = ours.fuel * 0.4, theirs.fuel * 0.4


@inlined
def infer(critic: Critic) -> None:
    rectified_layer(critic.first, critic.inputs, critic.lower)
    rectified_layer(critic.second, critic.lower, critic.upper)
    linear_layer(critic.third, critic.upper, critic.outputs)


@routine
def judge(
    critic: Critic, field: Field, team: int, ball: Vec, velocity: Vec, seconds: float
) -> tuple[float, float]:
    """The odds of a touch by this team, and its worth to that team in goals."""
    if not has_a_chance(field, team):
        return 0.0, 0.0
    describe(critic, field, team, ball, velocity, seconds)
    infer(critic)
    odds = np.exp(min(critic.outputs[LOG_ODDS], SUREST))
    return float(odds), _clipped(float(critic.outputs[WORTH]), -1.0, 1.0)
