"""How a plan is scored: named terms, each from the planning team's point of view.

A term is summed over the ticks of a rollout, 2% less each tick, and then weighted for the role.
"""

import math
from enum import IntEnum
from typing import Annotated

import numpy as np

from agents.soccer.plan import PLAN_TICKS
from agents.soccer.steering import goal_centre
from game.kernels import inlined
from game.records import Record
from game.soccer.constants import (
    GOAL_HEIGHT,
    GOAL_LINE,
    HALF_LENGTH,
    HEIGHT,
    MAX_TEAM_SIZE,
    RUN_SPEED,
    TICK,
)
from game.vector import Vec, dot, flat

ROLLOUT_TICKS = 2 * PLAN_TICKS  # the second half follows the ball alone
DISCOUNTS = 0.98 ** np.arange(ROLLOUT_TICKS + 1)


class Term(IntEnum):
    GOAL = 0  # scored or conceded, by how hard the shot is to save
    ADVANCE = 1  # how far up the pitch the ball is
    AIM = 2  # the cosine between the ball's course and the way to the goal
    HEIGHT = 3  # a high ball is harder to cut off
    DANGER = 4  # the ball in front of the own goal
    INTERCEPTION = 5  # the ball where an opponent could be by then
    TOUCH = 6
    DISTANCE = 7  # from the robot to where it should be, until it touches the ball
    JUMP = 8


class Role(IntEnum):
    ATTACKER = 0
    KEEPER = 1
    SUPPORT = 2


WEIGHTS = {  # for the attacker, the keeper and the support
    Term.GOAL: (300.0, 300.0, 300.0),
    Term.ADVANCE: (2.0, 2.0, 2.0),
    Term.AIM: (0.6, 0.3, 0.6),
    Term.HEIGHT: (0.5, 0.8, 0.5),
    Term.DANGER: (-3.0, -5.0, -3.0),
    Term.INTERCEPTION: (-0.6, -1.0, -0.6),
    Term.TOUCH: (15.0, 10.0, 5.0),
    Term.DISTANCE: (-0.05, -0.1, -0.05),
    Term.JUMP: (-4.0, -4.0, -4.0),
}
TERM_COUNT = len(Term)
ROLE_WEIGHTS = np.array([WEIGHTS[term] for term in Term]).T.copy()

DANGER_RADIUS = 25.0
JUMP_REACH = 7.5  # the highest ball that a robot's jump touches
TOUCH_DISTANCE = 3.0
START_UP_SECONDS = 0.15  # what a robot loses to reacting and speeding up
BASE_GOAL_VALUE = 0.5  # the rest of a goal's value is earned by its quality
FAST_SHOT = 60.0
KEEPER_BEATEN_DISTANCE = 15.0


class Opponents(Record):
    count: int
    places: Annotated[list[float], 2 * MAX_TEAM_SIZE]  # x and z of each


@inlined
def _nearest_opponent(opponents: Opponents, position: Vec) -> float:
    least = math.inf
    for index in range(opponents.count):
        x, z = (
            position.x - opponents.places[2 * index],
            position.z - opponents.places[2 * index + 1],
        )
        least = min(least, x * x + z * z)
    return math.sqrt(least)


@inlined
def add_ball_terms(
    terms: list[float], position: Vec, velocity: Vec, tick: int, forward: float, rivals: Opponents
) -> bool:
    """Add one tick of the ball's path. True if it ends there, in a goal."""
    discount = DISCOUNTS[tick]
    opponent_distance = _nearest_opponent(rivals, position)
    if abs(position.z) > GOAL_LINE:
        value = -2.0
        if position.z * forward > 0:
            speed = min(abs(velocity.z) / FAST_SHOT, 1.0)
            space = min(opponent_distance / KEEPER_BEATEN_DISTANCE, 1.0)
            quality = (speed + space + position.y / GOAL_HEIGHT) / 3
            value = BASE_GOAL_VALUE + (1 - BASE_GOAL_VALUE) * quality
        terms[Term.GOAL.value] += discount * value
        return True

    terms[Term.ADVANCE.value] += discount * position.z * forward * (1 / HALF_LENGTH)
    terms[Term.HEIGHT.value] += discount * position.y * (1 / HEIGHT)
    to_goal, course = flat(goal_centre(forward) - position), flat(velocity)
    lengths = math.sqrt(dot(to_goal, to_goal) * dot(course, course) + 1.0)
    terms[Term.AIM.value] += discount * dot(to_goal, course) / lengths
    from_home = flat(position - goal_centre(-forward))
    danger = max(1 - dot(from_home, from_home) * (1 / DANGER_RADIUS**2), 0.0)
    terms[Term.DANGER.value] += discount * danger
    opponent_range = TOUCH_DISTANCE + RUN_SPEED * max(tick * TICK - START_UP_SECONDS, 0.0)
    if position.y < JUMP_REACH and opponent_distance < opponent_range:
        terms[Term.INTERCEPTION.value] += discount
    return False
