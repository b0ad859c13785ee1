"""The value of a position: along the ball's path, who touches it next, and what that is worth."""

from typing import NamedTuple

import numpy as np

from agents.soccer.champion.critic import Critic, goal_urgency, judge
from agents.soccer.champion.runners import Field, free_ball, measure, place_runners
from agents.soccer.steering import NOBODY
from game.kernels import inlined, kernel, routine
from game.records import Array
from game.soccer.arena import pushed_inside
from game.soccer.constants import BALL_RADIUS, GOAL_LINE, MICROTICKS, TICK
from game.soccer.forecast import FORECAST_TICKS, new_sandbox
from game.soccer.glide import ball_glide, is_clear, take_glide
from game.soccer.skipping import advance_ball_alone
from game.soccer.world import BALL, World, attack_direction
from game.vector import Vec, row_vector

DISCOUNT = 0.998  # for each tick
DISCOUNTS = DISCOUNT ** np.arange(3 * FORECAST_TICKS)
SETTLED = 0.06  # a path is left once the ball is this unlikely to get farther


class Worth(NamedTuple):
    """In goals, for one team. The four add up to the position's value."""

    goal: float  # the ball goes in untouched
    concede: float
    ours: float  # we touch it next
    theirs: float
    ticks: int  # how far the path was followed


@inlined
def stride(elapsed: int) -> int:
    """Ticks until the next moment of a path that is judged."""
    return 3 if elapsed < 36 else 4 if elapsed < 60 else 6


@routine
def fly(sandbox: World, ticks: int) -> int:
    """Move the ball alone, but no farther than into a goal. Returns the ticks that passed."""
    ball, span = sandbox.bodies[BALL], ticks * MICROTICKS
    glide = ball_glide(sandbox, MICROTICKS)
    stays_out = abs(ball.position.z + ball.velocity.z * ticks * TICK) < GOAL_LINE
    is_free = glide.span == MICROTICKS and ball.position.y > BALL_RADIUS
    if stays_out and is_free and is_clear(ball, glide, span):
        take_glide(ball, glide, span)
        return ticks
    for passed in range(1, ticks + 1):
        advance_ball_alone(sandbox)
        if sandbox.reset_ticks > 0:
            return passed
    return ticks


@routine
def path_worth(critic: Critic, field: Field, team: int, sandbox: World, start: int) -> Worth:
    """For the sandbox's ball, which is where it will be at tick `start`."""
    ball, forward = sandbox.bodies[BALL], attack_direction(team)
    free, ours, theirs, our_weight, their_weight = 1.0, 0.0, 0.0, 0.0, 0.0
    elapsed = 0
    while abs(ball.position.z) <= GOAL_LINE:
        may_score = goal_urgency(ball.position, ball.velocity) != 0
        if elapsed >= FORECAST_TICKS or free < (SETTLED / 10 if may_score else SETTLED):
            rest = 1 / max(our_weight + their_weight, 1e-6)  # it is shared as the touches so far
            return Worth(0.0, 0.0, ours * rest, theirs * rest, elapsed)
        elapsed += fly(sandbox, stride(elapsed))
        position, velocity, seconds = ball.position, ball.velocity, (start + elapsed) * TICK
        measure(field, position, seconds, 0)
        our_odds, our_worth = judge(critic, field, team, position, velocity, seconds)
        their_odds, their_worth = judge(critic, field, 1 - team, position, velocity, seconds)
        free /= 1 + our_odds + their_odds
        our_weight, their_weight = our_weight + free * our_odds, their_weight + free * their_odds
        ours += free * our_odds * our_worth * DISCOUNTS[start + elapsed]
        theirs -= free * their_odds * their_worth * DISCOUNTS[start + elapsed]
    goal = free * DISCOUNTS[start + elapsed]
    if ball.position.z * forward > 0:
        return Worth(goal, 0.0, ours, theirs, elapsed)
    return Worth(0.0, -goal, ours, theirs, elapsed)


@inlined
def position_value(critic: Critic, field: Field, sandbox: World) -> float:
    """For team 0, of the sandbox's ball among the field's runners."""
    free_ball(field, 0, NOBODY)
    worth = path_worth(critic, field, 0, sandbox, 0)
    return worth.goal + worth.concede + worth.ours + worth.theirs


def values_with_ball_at(critic: Array, state: Array, places: Array, velocity: Vec) -> Array:
    values = np.zeros(len(places))
    _values_with_ball_at(critic, state, places, velocity, Field.zeros(), new_sandbox(), values)
    return values


@kernel
def _values_with_ball_at(
    critic: Array,
    state: Array,
    places: Array,
    velocity: Vec,
    field: Array,
    sandbox: Array,
    values: Array,
) -> None:
    place_runners(field[0], state[0])
    ball = sandbox[0].bodies[BALL]
    for index in range(len(values)):
        ball.position = pushed_inside(row_vector(places, index), BALL_RADIUS)
        ball.velocity, sandbox[0].reset_ticks = velocity, 0
        values[index] = position_value(critic[0], field[0], sandbox[0])
