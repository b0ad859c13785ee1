"""Where a robot belongs while it has no plan for the ball."""

import math

from agents.soccer.reach import CONTACT, JUMP_TOP
from agents.soccer.steering import NOBODY, goal_centre, ground_distance
from game.kernels import inlined, routine
from game.soccer.constants import (
    FLOOR_BEND,
    GOAL_HALF_WIDTH,
    GOAL_LINE,
    HALF_LENGTH,
    HALF_WIDTH,
    TICK,
)
from game.soccer.forecast import FORECAST_TICKS, Forecast
from game.soccer.world import NEVER, Body, World
from game.vector import Vec, flat, scaled_to

KEEPER_WIDTH = 10.0
KEEPER_SWAY = 0.7  # it keeps this much of the way from the middle to the bisector
UNSTOPPED_TICKS = 20  # a rival with less time than this before a goal hardly changes its course
LANDING_HEIGHT = JUMP_TOP + 1.5  # a ball that has come down to here can be struck well
LONGEST_RUN_UP = 9.0
TURNING_SECONDS = 0.15
DETOUR = 4.0


@routine
def tick_of_goal(forecast: Forecast, direction: float) -> int:
    """When the ball enters the goal at that end, or NEVER."""
    for tick in range(FORECAST_TICKS + 1):
        along = forecast.moments[tick].position.z * direction
        if abs(along) > GOAL_LINE:
            return tick if along > 0 else NEVER
    return NEVER


@routine
def keeper_post(forecast: Forecast, shot_tick: int, forward: float, line: float) -> Vec:
    """In front of the goal: where the ball will enter, or else facing the rivals' next shot."""
    goal_tick = tick_of_goal(forecast, -forward)
    if goal_tick != NEVER and goal_tick < shot_tick + UNSTOPPED_TICKS:
        tick = goal_tick
        while tick > 0 and forecast.moments[tick].position.z * -forward > line:
            tick -= 1
        across = forecast.moments[tick].position.x
    else:
        # The bisector of the angle that the posts make divides the line as its sides do.
        shot, end = forecast.moments[shot_tick].position, -HALF_LENGTH * forward
        left = ground_distance(shot, Vec(-GOAL_HALF_WIDTH, 0.0, end))
        right = ground_distance(shot, Vec(GOAL_HALF_WIDTH, 0.0, end))
        across = GOAL_HALF_WIDTH * (left - right) / (left + right) * KEEPER_SWAY
    return Vec(min(max(across, -KEEPER_WIDTH), KEEPER_WIDTH), 0.0, -line * forward)


@inlined
def _on_floor(place: Vec) -> Vec:
    across, along = HALF_WIDTH - FLOOR_BEND, HALF_LENGTH - FLOOR_BEND
    return Vec(min(max(place.x, -across), across), 0.0, min(max(place.z, -along), along))


@routine
def landing_post(robot: Body, speed: float, forecast: Forecast, forward: float) -> Vec:
    """Behind the first landing that it can reach, by as long a run-up as the time allows."""
    for tick in range(FORECAST_TICKS + 1):
        ball = forecast.moments[tick].position
        facing = scaled_to(flat(goal_centre(forward) - ball), 1.0)
        place = _on_floor(ball - facing * CONTACT)
        start = robot.position + robot.velocity * TURNING_SECONDS
        spare = speed * (tick * TICK - TURNING_SECONDS) - ground_distance(start, place)
        if (ball.y < LANDING_HEIGHT and spare > 0) or abs(ball.z) > GOAL_LINE:
            break
    place -= facing * min(max(spare / 2, 0.0), LONGEST_RUN_UP)
    if (robot.position.z - ball.z) * forward > 0 and ball.y < LANDING_HEIGHT:
        place += Vec(math.copysign(DETOUR, robot.position.x - ball.x), 0.0, 0.0)
    return _on_floor(place)


@inlined
def support_post(ball: Vec, forward: float, is_second: bool) -> Vec:
    """Halfway from the ball to the rivals' goal. A second attacker keeps nearer the centre line."""
    place = flat(ball + goal_centre(forward)) / 2
    return Vec(place.x, 0.0, place.z / 3) if is_second else place


@routine
def nearest_pack(world: World, position: Vec) -> int:
    """Of those that can be taken now, or NOBODY."""
    nearest, least = NOBODY, math.inf
    for index in range(world.pack_count):
        distance = ground_distance(world.packs[index].position, position)
        if world.packs[index].respawn_ticks == 0 and distance < least:
            nearest, least = index, distance
    return nearest
