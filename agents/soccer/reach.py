"""Closed forms for what a robot can get to: the run to a strike, and the ground that it covers."""

import math
from typing import Annotated, NamedTuple

from game.kernels import inlined, routine
from game.records import Record
from game.soccer.constants import (
    BALL_RADIUS,
    GRAVITY,
    MAX_JUMP_SPEED,
    NITRO_ACCELERATION,
    ROBOT_MAX_RADIUS,
    RUN_ACCELERATION,
    SPEED_PER_NITRO,
    TICK,
)
from game.soccer.forecast import FORECAST_TICKS, Forecast
from game.soccer.world import NEVER, Body
from game.vector import ZERO, Vec, dot, flat, length, scaled_to

CONTACT = BALL_RADIUS + ROBOT_MAX_RADIUS  # between centres
JUMP_TOP = ROBOT_MAX_RADIUS + MAX_JUMP_SPEED**2 / (2 * GRAVITY)  # of the robot's centre
STEEPEST_STRIKE = 0.9  # the sine of its angle from below
SURE_MARGIN = 2.0  # a ball this far inside a robot's reach is surely its own
SURE_HEIGHT = 1.5


class Strike(NamedTuple):
    tick: int  # NEVER if there is none
    jump_tick: int
    velocity: Vec  # to ask for until the jump


class Cover(Record):
    """Where a robot can be after some time on the ground: a disc, and how high it can jump."""

    centre: Vec  # y is the highest that it gets
    radius: float


class Reach(Record):
    position: Vec  # now
    velocity: Vec
    free_tick: int  # when it is next on the ground
    patience: float  # the share of the time before a kick that it spends waiting for it
    covers: Annotated[list[Cover], FORECAST_TICKS + 1]  # by ticks since `free_tick`


@inlined
def after_running(position: Vec, velocity: Vec, wanted: Vec, seconds: float) -> tuple[Vec, Vec]:
    """Position and velocity on an endless floor."""
    change = flat(wanted - velocity)
    speeding = min(length(change) / RUN_ACCELERATION, seconds)
    gained = scaled_to(change, RUN_ACCELERATION * speeding)
    moved = flat(velocity) * seconds + gained * (seconds - speeding / 2)
    return position + moved, flat(velocity) + gained


@inlined
def widest_change(velocity: Vec, along: float, top_speed: float) -> float:
    """The most that a flat velocity can change in a direction in which its own part is `along`."""
    spare = along * along + top_speed * top_speed - dot(velocity, velocity)
    return max(math.sqrt(max(spare, 0.0)) - along, 0.0)


@inlined
def seconds_to_land(robot: Body) -> float:
    if robot.touching:
        return 0.0
    height, rise = max(robot.position.y - ROBOT_MAX_RADIUS, 0.0), robot.velocity.y
    return (rise + math.sqrt(rise * rise + 2 * GRAVITY * height)) / GRAVITY


@inlined
def _ticks_to_rise(height: float) -> int:
    spare = math.sqrt(max(2 * GRAVITY * (JUMP_TOP - height), 0.0))
    return max(int((MAX_JUMP_SPEED - spare) / (GRAVITY * TICK) + 0.5), 1)


@routine
def find_strike(
    position: Vec,
    velocity: Vec,
    speed: float,
    now: int,
    forecast: Forecast,
    ticks: tuple[int, int],
    facing: Vec,
    lift: float,
) -> Strike:
    """The first run and jump, from tick `now`, that meets the ball within the range of `ticks`.

    It strikes along the flat unit vector `facing`, from below by an angle whose sine is `lift`.
    """
    for tick in range(max(ticks[0], now + 1), ticks[1] + 1):
        ball, seconds = forecast.moments[tick].position, (tick - now) * TICK
        height = min(max(ball.y - CONTACT * lift, ROBOT_MAX_RADIUS), JUMP_TOP)
        if ball.y - height > CONTACT * STEEPEST_STRIKE:
            continue
        place = ball - facing * math.sqrt(CONTACT * CONTACT - (ball.y - height) ** 2)
        # A change of velocity w, made at full acceleration a, moves the robot by w (t - w / 2a).
        shift = flat(place - position - velocity * seconds)
        spare = seconds * seconds - 2 * length(shift) / RUN_ACCELERATION
        if spare < 0:
            continue
        speeding, jump_tick = seconds - math.sqrt(spare), tick - _ticks_to_rise(height)
        wanted = flat(velocity) + scaled_to(shift, RUN_ACCELERATION * speeding)
        in_time = jump_tick >= now and speeding <= (jump_tick - now + 1) * TICK
        if in_time and dot(wanted, wanted) <= speed * speed * 1.01:
            return Strike(tick, jump_tick, wanted)
    return Strike(NEVER, NEVER, ZERO)


@inlined
def _farthest(start: float, top: float, seconds: float) -> float:
    """Along a line, from the speed `start`."""
    speeding = min(max(top - start, 0.0) / RUN_ACCELERATION, seconds)
    return start * seconds + RUN_ACCELERATION * speeding * (seconds - speeding / 2)


@routine
def map_reach(reach: Reach, robot: Body, top_speed: float) -> None:
    """The disc spans the farthest that it gets ahead and behind. Walls are left out."""
    reach.position, reach.velocity = robot.position, robot.velocity
    falling = seconds_to_land(robot)
    reach.free_tick = int(falling / TICK)
    landing, speed = robot.position + robot.velocity * falling, length(flat(robot.velocity))
    course, burn = scaled_to(flat(robot.velocity), 1.0), robot.nitro * SPEED_PER_NITRO
    for tick in range(FORECAST_TICKS + 1):
        seconds, cover = tick * TICK, reach.covers[tick]
        ahead, behind = _farthest(speed, top_speed, seconds), _farthest(-speed, top_speed, seconds)
        centre = landing + course * ((ahead - behind) / 2)
        lifted = min(seconds, burn / NITRO_ACCELERATION)  # nitro just cancels gravity
        slowing = min(seconds - lifted, MAX_JUMP_SPEED / GRAVITY)
        rise = MAX_JUMP_SPEED * (lifted + slowing) - GRAVITY * slowing * slowing / 2
        cover.centre = Vec(centre.x, ROBOT_MAX_RADIUS + rise, centre.z)
        cover.radius = (ahead + behind) / 2


@inlined
def claim(reach: Reach, ball: Vec, tick: int, kick_tick: int) -> float:
    """How surely, from 0 to 1, it can touch the ball there and then, after a kick at `kick_tick`.

    A robot in the air claims nothing: its flight is simulated instead.
    """
    elapsed = tick - max(reach.free_tick, int(kick_tick * reach.patience))
    if elapsed < 0:
        return 0.0
    cover = reach.covers[elapsed]
    headroom, offset = cover.centre.y + CONTACT - ball.y, flat(ball - cover.centre)
    outer = cover.radius + CONTACT
    if headroom <= 0 or dot(offset, offset) >= outer * outer:
        return 0.0
    depth = min((outer - length(offset)) * (0.5 / SURE_MARGIN), 1.0)
    return depth * min(headroom * (1 / SURE_HEIGHT), 1.0)


@routine
def first_claim(reach: Reach, forecast: Forecast, sureness: float) -> int:
    """The first tick at which it can touch the ball, or the forecast's last."""
    for tick in range(FORECAST_TICKS):
        if claim(reach, forecast.moments[tick].position, tick, 0) > sureness:
            return tick
    return FORECAST_TICKS
