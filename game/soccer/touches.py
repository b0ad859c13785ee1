"""Who touched the ball, worked out from the states alone, since logs do not say."""

import math
from collections.abc import Iterable

import numpy as np

from game.kernels import kernel, routine
from game.records import Array, Record, joined
from game.soccer.constants import BALL_RADIUS
from game.soccer.forecast import FORECAST_TICKS, new_sandbox, place_ball
from game.soccer.skipping import advance_ball_alone, within
from game.soccer.world import BALL, Body, World, team_size
from game.vector import Vec, length, scaled_to

NEITHER = -1
DEFLECTION = 0.05  # a smaller change of the ball's velocity is not counted as a touch
TOUCH_RANGE = 5.5  # at the end of the tick


class Touch(Record):
    tick: int  # of the first state after it
    rally: int  # goals so far
    robot: int
    team: int
    position: Vec  # of the ball
    scorer_before: int  # the team that would soon score with the ball left alone, or NEITHER
    scorer: int  # likewise, after the touch


def touches_in(states: Array) -> Array:
    """Between each state and the next, in open play."""
    touches = Touch.zeros(len(states))
    return touches[: _find(states, new_sandbox(), touches)].copy()


def all_touches(reels: Iterable[Array]) -> Array:
    found: list[Array] = []
    last: list[Array] = []
    for reel in reels:
        found.append(touches_in(joined([*last, reel])))
        last = [reel[-1:]]
    return np.concatenate(found)


@routine
def _scorer(ball: Body, sandbox: World) -> int:
    place_ball(sandbox, ball)
    for _ in range(FORECAST_TICKS):
        advance_ball_alone(sandbox)
        if sandbox.reset_ticks > 0:
            return 0 if sandbox.bodies[BALL].position.z > 0 else 1
    return NEITHER


@routine
def _pusher(world: World, push: Vec) -> int:
    """The robot nearest to where that push must have come from, or BALL if none is near."""
    ball = world.bodies[BALL].position
    source, nearest, least = ball - scaled_to(push, BALL_RADIUS), BALL, math.inf
    for robot in range(1, world.robot_count + 1):
        place = world.bodies[robot].position
        if within(place, ball, TOUCH_RANGE) and length(place - source) < least:
            nearest, least = robot, length(place - source)
    return nearest


@kernel
def _find(states: Array, sandbox: Array, touches: Array) -> int:
    count = 0
    for index in range(1, len(states)):
        before: World = states[index - 1]
        after: World = states[index]
        ball = after.bodies[BALL]
        if before.reset_ticks > 0 or after.tick != before.tick + 1:
            continue
        place_ball(sandbox[0], before.bodies[BALL])
        advance_ball_alone(sandbox[0])
        push = ball.velocity - sandbox[0].bodies[BALL].velocity
        robot = _pusher(after, push) if length(push) > DEFLECTION else BALL
        if robot != BALL:
            touch: Touch = touches[count]
            touch.tick, touch.rally = after.tick, before.scores[0] + before.scores[1]
            touch.robot, touch.team = robot, (robot - 1) // team_size(after)
            touch.position, touch.scorer = ball.position, _scorer(ball, sandbox[0])
            touch.scorer_before = _scorer(before.bodies[BALL], sandbox[0])
            count += 1
    return count
