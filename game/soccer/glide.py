"""Closed forms for the microticks in which a body meets nothing.

A glide is a stretch of constant acceleration: flight, a run on the flat floor, or a roll. Its
path is a parabola, which stays inside the triangle of its two ends and the point where their
tangents cross. If those three points fit in one convex room, so does every microtick between.
"""

import math
from typing import NamedTuple

from game.kernels import inlined
from game.soccer.arena import fits_pitch, fits_tunnel, over_pitch_floor, over_tunnel_floor
from game.soccer.constants import (
    BALL_BOUNCE,
    BALL_RADIUS,
    FLOOR_BEND,
    GOAL_LINE,
    GRAVITY,
    MAX_SPEED,
    MICROTICK,
    MICROTICKS,
    NITRO_ACCELERATION,
    ROBOT_RADIUS,
    RUN_ACCELERATION,
    SPEED_PER_NITRO,
)
from game.soccer.microtick import is_burning, swollen_radius, wanted_change
from game.soccer.world import BALL, Body, World
from game.vector import ZERO, Vec, dot, flat, length

ROUNDING = 1e-12  # differences below this are the arithmetic's, not the game's
FALL = Vec(0.0, -GRAVITY, 0.0)
NITRO_PER_MICROTICK = NITRO_ACCELERATION * MICROTICK / SPEED_PER_NITRO
GLIDE_SPEED_LIMIT = MAX_SPEED - 3  # no glide gains 3 in a tick, so none meets the speed cap

# Nitro pushes along target minus velocity. With a target this large that direction is constant
# to within rounding, so bots that give one get their burns in closed form.
FIXED_THRUST_SPEED = 1e13


class Glide(NamedTuple):
    span: int  # for how many microticks it holds; 0 if the next one must be played literally
    velocity: Vec  # of the parabola at its start
    acceleration: Vec
    push: Vec  # the part of the acceleration that the rules apply before a microtick's move
    radius: float
    on_floor: bool


@inlined
def _steady(body: Body, span: int, push: Vec, radius: float, on_floor: bool) -> Glide:
    if dot(body.velocity, body.velocity) > GLIDE_SPEED_LIMIT * GLIDE_SPEED_LIMIT:
        span = 0
    # Being pushed before each move is the same as starting half a push faster.
    velocity = body.velocity + push * (MICROTICK / 2)
    if on_floor:
        return Glide(span, flat(velocity), push, push, radius, on_floor)
    return Glide(span, velocity, push + FALL, push, radius, on_floor)


@inlined
def _microticks_above_floor(body: Body, radius: float) -> int:
    """Of free fall. It only saves searching for the bounce: `is_clear` has the last word."""
    height, rise = max(body.position.y - radius, 0.0), body.velocity.y
    if height > MAX_SPEED * MICROTICK * MICROTICKS:
        return MICROTICKS
    return int((rise + math.sqrt(rise * rise + 2 * GRAVITY * height)) / (GRAVITY * MICROTICK))


@inlined
def robot_glide(robot: Body) -> Glide:
    radius, span, push = swollen_radius(robot), 0, ZERO
    if robot.touching:
        stands = robot.touch_normal.y == 1 and abs(robot.position.y - ROBOT_RADIUS) < ROUNDING
        stays = robot.velocity.y == 0 and robot.command.jump_speed == 0 and not is_burning(robot)
        if stands and stays:
            change = wanted_change(robot)
            size = length(change)
            if size < ROUNDING:
                span = MICROTICKS
            elif size < RUN_ACCELERATION * MICROTICK:
                span, push = 1, change * (1 / MICROTICK)
            else:
                span = max(int(size * (1 / (RUN_ACCELERATION * MICROTICK))), 1)
                push = change * (RUN_ACCELERATION / size)
    elif not is_burning(robot):
        span = _microticks_above_floor(robot, radius)
    else:
        change = robot.command.target_velocity - robot.velocity
        if dot(change, change) > FIXED_THRUST_SPEED * FIXED_THRUST_SPEED / 4:
            span = int(robot.nitro / NITRO_PER_MICROTICK)
            push = change * (NITRO_ACCELERATION / length(change))
    return _steady(robot, span, push, radius, robot.touching)


@inlined
def _rolling_period(ball: Body) -> int:
    """A ball never rests: it settles into equal hops of 1 to 5 microticks. 0 until it has."""
    if abs(ball.position.y - BALL_RADIUS) > ROUNDING:
        return 0
    rise = ball.velocity.y / (GRAVITY * MICROTICK)
    period = int(2 * rise) + 1
    repeats = abs(BALL_BOUNCE * (period - rise) - rise) < ROUNDING
    return period if repeats else 0


@inlined
def ball_glide(world: World, most: int) -> Glide:
    """A rolling ball's glide is whole hops: take exactly its span, or none of it."""
    ball = world.bodies[BALL]
    period = _rolling_period(ball)
    rolls = 0 < period <= most
    span = most - most % period if rolls else min(most, _microticks_above_floor(ball, BALL_RADIUS))
    in_goal = world.reset_ticks > 0 or abs(ball.position.z) > GOAL_LINE
    if in_goal and ball.position.z * ball.velocity.z < 0:
        span = 0  # the rule that keeps a scored ball in is about to act
    return _steady(ball, span, ZERO, BALL_RADIUS, rolls)


@inlined
def is_clear(body: Body, glide: Glide, span: int) -> bool:
    """Whether the arena leaves this glide undisturbed for `span` microticks."""
    time = span * MICROTICK
    velocity, acceleration, radius = glide.velocity, glide.acceleration, glide.radius
    start = body.position + (velocity + acceleration * (MICROTICK / 2)) * MICROTICK
    corner = start + (velocity + acceleration * MICROTICK) * ((time - MICROTICK) / 2)
    end = body.position + (velocity + acceleration * (time / 2)) * time
    if glide.on_floor:
        return (
            over_pitch_floor(end, FLOOR_BEND)
            and over_pitch_floor(corner, FLOOR_BEND)
            and over_pitch_floor(start, FLOOR_BEND)
        ) or (over_tunnel_floor(end) and over_tunnel_floor(corner) and over_tunnel_floor(start))
    return (
        fits_pitch(end, radius) and fits_pitch(corner, radius) and fits_pitch(start, radius)
    ) or (fits_tunnel(end, radius) and fits_tunnel(corner, radius) and fits_tunnel(start, radius))


@inlined
def take_glide(body: Body, glide: Glide, span: int) -> None:
    time = span * MICROTICK
    body.position += (glide.velocity + glide.acceleration * (time / 2)) * time
    body.velocity += glide.acceleration * time
    body.radius = glide.radius
    body.thrust = ZERO
    if is_burning(body):
        body.thrust = glide.push
        body.nitro = max(body.nitro - span * NITRO_PER_MICROTICK, 0.0)
