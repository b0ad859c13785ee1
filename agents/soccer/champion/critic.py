"""The network that judges one moment of a ball's path, for one team.

It gives the odds that the team touches the ball just then, what that touch is worth to it, and
which way it would push the ball.
It sees the pitch turned so that the team attacks +z, and mirrored so that the ball is at +x.
"""

import math
from typing import Annotated

import numpy as np

from agents.learning.lanes import linear_layer, rectified_layer
from agents.learning.model import Model
from agents.learning.network import Network, Unit, layers, new_network
from agents.soccer.champion.runners import (
    Field,
    Runner,
    coasting_place,
    forewarned_margin,
    free_ball,
    headroom,
    measure,
)
from agents.soccer.steering import NOBODY, goal_centre, ground_distance
from game.kernels import inlined, routine
from game.records import Array, Record, Single
from game.soccer.constants import GOAL_HALF_WIDTH, GOAL_LINE, HALF_WIDTH, RUN_SPEED
from game.soccer.world import attack_direction
from game.vector import Vec, dot, flat, length

KIND = "soccer value"
SHIPPED = {"champion": "soccer-value"}
INPUTS, LOWER, UPPER, OUTPUTS = 52, 48, 32, 5  # units in each layer
LOG_ODDS, WORTH, PUSH = 0, 1, 2  # the outputs; the last is a vector

HOPELESS_MARGIN = -2.5  # a team that is farther than this from the ball is not asked about
ANTICIPATION = 10.0  # the margin that a robot may gain in each second before the kick
SUREST = Single(8)  # log odds
PER_UNIT, PER_SPEED = 1 / HALF_WIDTH, 1 / RUN_SPEED
GOAL_RANGE = 35.0


class Critic(Record):
    first: Annotated[list[Single], (INPUTS + 1) * LOWER]
    second: Annotated[list[Single], (LOWER + 1) * UPPER]
    third: Annotated[list[Single], (UPPER + 1) * OUTPUTS]
    inputs: Annotated[list[Single], INPUTS]
    lower: Annotated[list[Single], LOWER]
    upper: Annotated[list[Single], UPPER]
    outputs: Annotated[list[Single], OUTPUTS]


def blank_value(seed: int = 0) -> Model:
    sizes, random = (INPUTS, LOWER, UPPER, OUTPUTS), np.random.default_rng(seed)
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


@inlined
def turned(vector: Vec, team: int, ball: Vec) -> Vec:
    """From the pitch to the network's view, or back."""
    return Vec(vector.x * math.copysign(1.0, ball.x), vector.y, vector.z * attack_direction(team))


@inlined
def _put_flat(seen: list[Single], at: int, vector: Vec, scale: float) -> None:
    seen[at], seen[at + 1] = vector.x * scale, vector.z * scale


@inlined
def _nearness(place: Vec, direction: float) -> float:
    return 2 * max(1 - ground_distance(place, goal_centre(direction)) * (1 / GOAL_RANGE), 0.0)


@inlined
def _waited(runner: Runner, seconds: float) -> float:
    return _clipped(seconds - runner.ready, 0.0, 0.7) * 3


@inlined
def _describe_ball(
    seen: list[Single], field: Field, ball: Vec, velocity: Vec, seconds: float
) -> None:
    """These two vectors are already turned."""
    _put_flat(seen, 0, ball, PER_UNIT)
    _put_flat(seen, 2, velocity, PER_SPEED)
    seen[4], seen[5] = ball.y * 0.2 - 1, velocity.y * 2 * PER_SPEED
    seen[6], seen[7] = _nearness(ball, 1.0), _nearness(ball, -1.0)
    seen[8], seen[9], seen[10] = goal_urgency(ball, velocity), seconds - field.kick, 2 * field.kick
    seen[11], seen[12], seen[13] = field.kicker != NOBODY, field.size - 2.5, field.has_nitro


@inlined
def _describe_nearest(
    seen: list[Single], field: Field, team: int, ball: Vec, seconds: float
) -> None:
    ours = field.teams[team]
    runner = field.runners[ours.nearest]
    is_flying = seconds < runner.landing
    way = flat(ball - (runner.position if is_flying else runner.base))
    distance, to_goal = length(way) + 1e-9, flat(goal_centre(attack_direction(team)) - ball)
    above = headroom(runner.fuel, max(seconds - runner.start, 0.0), ball.y)
    seen[14] = _clipped(runner.margin, -3.0, 3.0) * 0.5
    seen[15] = _clipped(runner.margin, -10.0, 25.0) * 0.1
    seen[16] = _clipped(forewarned_margin(runner, ball, seconds), -5.0, 25.0) * 0.1
    seen[17] = 0.0 if is_flying else _clipped(above, -2.0, 4.0) * 0.4
    seen[18], seen[19] = is_flying, _clipped(runner.landing - seconds, -0.5, 1.0) * 2
    _put_flat(seen, 20, turned(way, team, ball), 1 / distance)
    _put_flat(seen, 22, turned(runner.course, team, ball), PER_SPEED)
    seen[24], seen[25] = distance * 0.05, dot(way, to_goal) / (distance * length(to_goal) + 1e-9)
    seen[26] = min(length(ball - coasting_place(runner, seconds)), 12.0) * 0.25 - 2
    seen[27], seen[28] = min(runner.fuel, 1.0), _waited(runner, seconds)
    seen[29], seen[30] = ours.nearest == ours.by_depth[0], ours.nearest == field.kicker


@inlined
def _describe_rivals(
    seen: list[Single], field: Field, team: int, ball: Vec, seconds: float
) -> None:
    theirs, runners = field.teams[1 - team], field.runners
    nearest, keeper = runners[theirs.nearest], runners[theirs.by_depth[0]]
    seen[31], seen[32] = _clipped(nearest.margin, -15.0, 10.0) * 0.15, _waited(nearest, seconds)
    seen[33], seen[34] = seconds < nearest.landing, theirs.fuel * 0.4
    post = turned(keeper.base, team, ball)
    seen[35], seen[36] = post.x * 2 * PER_UNIT, max(post.z, 0.0) * 0.1 - 3.5
    seen[37], seen[38] = (
        _clipped(keeper.landing - seconds + 0.3, 0.0, 1.0) * 2,
        min(keeper.fuel, 1.0),
    )
    _put_flat(seen, 39, turned(runners[theirs.by_depth[1]].base - ball, team, ball), 1.5 * PER_UNIT)
    _put_flat(seen, 41, turned(runners[theirs.by_depth[2]].base - ball, team, ball), 1.5 * PER_UNIT)
    seen[43] = _clipped(runners[theirs.by_depth[1]].landing - seconds + 0.3, 0.0, 1.0) * 2
    seen[44] = _clipped(theirs.second_margin, -25.0, 10.0) * 0.1


@inlined
def _describe_mates(seen: list[Single], field: Field, team: int, ball: Vec, seconds: float) -> None:
    ours, runners = field.teams[team], field.runners
    order = ours.by_depth
    rear = runners[order[1 if ours.nearest == order[0] else 0]]
    front = runners[order[max(field.size - 2, 0) if ours.nearest == order[2] else 2]]
    seen[45] = min(rear.base.z * attack_direction(team), 0.0) * 0.05 + 1.5
    _put_flat(seen, 46, turned(front.base, team, ball), PER_UNIT)
    seen[48], seen[49] = _clipped(front.landing - seconds + 0.3, 0.0, 1.0) * 2, min(front.fuel, 1.0)
    seen[50], seen[51] = _clipped(ours.second_margin, -25.0, 10.0) * 0.1, ours.fuel * 0.4


@routine
def describe(
    critic: Critic, field: Field, team: int, ball: Vec, velocity: Vec, seconds: float
) -> None:
    """Fill in the inputs, for the ball that the field last measured. Each spreads by about 1."""
    seen = critic.inputs
    _describe_ball(seen, field, turned(ball, team, ball), turned(velocity, team, ball), seconds)
    _describe_nearest(seen, field, team, ball, seconds)
    _describe_rivals(seen, field, team, ball, seconds)
    _describe_mates(seen, field, team, ball, seconds)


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


@routine
def usual_push(
    critic: Critic, field: Field, index: int, ball: Vec, velocity: Vec, seconds: float
) -> Vec:
    """The mean direction in which this runner would push that ball. Short where it is in doubt."""
    team = index // field.size
    free_ball(field, 0, NOBODY)
    measure(field, ball, seconds, 0)
    field.teams[team].nearest = index
    describe(critic, field, team, ball, velocity, seconds)
    infer(critic)
    x, y, z = critic.outputs[PUSH], critic.outputs[PUSH + 1], critic.outputs[PUSH + 2]
    return turned(Vec(np.float64(x), np.float64(y), np.float64(z)), team, ball)
