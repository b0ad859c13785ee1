"""One tick with the empty microticks skipped, body by body.

Bodies that might touch during the tick form the crowd and advance together. Every other body
advances alone. Either way a glide is tried first, then shorter ones, then a literal microtick.
"""

import math

from game.kernels import inlined, routine
from game.soccer.arena import nearest_surface
from game.soccer.constants import (
    GRAVITY,
    MAX_NITRO,
    MAX_SPEED,
    MICROTICK,
    MICROTICKS,
    NITRO_ACCELERATION,
    PACK_RADIUS,
    ROBOT_MAX_RADIUS,
    ROBOT_RADIUS,
    RUN_ACCELERATION,
    TICK,
)
from game.soccer.glide import Glide, ball_glide, is_clear, robot_glide, take_glide
from game.soccer.microtick import (
    ball_microtick,
    group_microtick,
    is_member,
    judge_goal,
    robot_microtick,
)
from game.soccer.world import BALL, Body, World
from game.vector import Vec, dot, length

SWELL = ROBOT_MAX_RADIUS - ROBOT_RADIUS
SPEED_GAIN = (RUN_ACCELERATION + NITRO_ACCELERATION + GRAVITY) * TICK  # the most, in one tick
# How far a body that is hit can get in a tick: top speed, and half again for being squeezed out.
STRUCK_REACH = 1.5 * MAX_SPEED * TICK
DEEP_OVERLAP = 0.1  # deeper than play produces: resolving it may throw a body anywhere
SHORTEST_GLIDE = 4  # microticks; near an obstacle, finding a shorter one costs more than it saves
MAX_PATIENCE = 32
HOP_HEIGHT = 1e-5  # a body on the floor strays less than this from its glide within a microtick


@inlined
def advance_robot_alone(robot: Body) -> None:
    left = stride = MICROTICKS
    while left > 0:
        glide = robot_glide(robot)
        span = min(glide.span, stride, left)
        if span == 0:
            left -= _robot_microticks(robot, left)
            stride = max(stride, SHORTEST_GLIDE)
        elif is_clear(robot, glide, span):
            take_glide(robot, glide, span)
            left -= span
            stride = min(2 * stride, MICROTICKS)
        else:
            stride = span // 2


@routine
def _robot_microticks(robot: Body, most: int) -> int:
    """One literal microtick, and more for as long as the robot rides a ramp. Returns how many."""
    for played in range(1, most + 1):
        robot_microtick(robot)
        if not (robot.touching and robot.touch_normal.y < 1):
            return played
    return most


@inlined
def advance_ball_alone(world: World) -> None:
    ball = world.bodies[BALL]
    left = stride = MICROTICKS
    while left > 0:
        glide = ball_glide(world, min(stride, left))
        if glide.span == 0 or stride < SHORTEST_GLIDE:
            left -= _ball_microticks(world, left)
            stride = max(stride, 4 * SHORTEST_GLIDE)
        elif is_clear(ball, glide, glide.span):
            take_glide(ball, glide, glide.span)
            judge_goal(world)
            left -= glide.span
            stride = min(2 * stride, MICROTICKS)
        else:
            stride = glide.span // 2


@routine
def _ball_microticks(world: World, most: int) -> int:
    """Literal microticks until a bounce off the flat floor, or a few in a row without a bounce."""
    calm = 0
    for played in range(1, most + 1):
        bounced = ball_microtick(world)
        calm = 0 if bounced else calm + 1
        if calm == 2 * SHORTEST_GLIDE or (bounced and world.bodies[BALL].touch_normal.y == 1):
            return played
    return most


@inlined
def reach(body: Body) -> float:
    """How far from its present centre a body that hits no other can be felt during one tick."""
    speed = length(body.velocity) + body.command.jump_speed + SPEED_GAIN
    return body.radius + 2 * SWELL + speed * TICK


@inlined
def within(a: Vec, b: Vec, distance: float) -> bool:
    return dot(a - b, a - b) <= distance * distance


@inlined
def _wants_pack(robot: Body) -> bool:
    return robot.nitro < MAX_NITRO or robot.command.use_nitro


@inlined
def everyone(world: World) -> int:
    return (2 << world.robot_count) - 1


@routine
def find_crowd(world: World) -> int:
    """The bodies that might touch another, or a pack, during this tick."""
    crowd = 0
    for index in range(world.robot_count + 1):
        body = world.bodies[index]
        if nearest_surface(body.position)[0] < body.radius - DEEP_OVERLAP:
            return everyone(world)
        own_reach = reach(body)
        for other_index in range(index):
            other = world.bodies[other_index]
            might = within(body.position, other.position, own_reach + other.radius + STRUCK_REACH)
            if might and within(body.position, other.position, own_reach + reach(other)):
                if within(body.position, other.position, body.radius + other.radius - DEEP_OVERLAP):
                    return everyone(world)
                crowd |= 1 << index | 1 << other_index
        if index != BALL and _wants_pack(body):
            for pack_index in range(world.pack_count):
                pack = world.packs[pack_index]
                near = within(body.position, pack.position, own_reach + PACK_RADIUS)
                if near and pack.respawn_ticks == 0:
                    crowd |= 1 << index
    return _with_bystanders(world, crowd)


@inlined
def _with_bystanders(world: World, crowd: int) -> int:
    """Add whoever a struck member could be thrown at, and so on."""
    unchecked = crowd
    while unchecked:
        index = 0
        while not is_member(unchecked, index):
            index += 1
        unchecked ^= 1 << index
        member = world.bodies[index]
        for other_index in range(world.robot_count + 1):
            other = world.bodies[other_index]
            distance = member.radius + STRUCK_REACH + reach(other)
            if not is_member(crowd, other_index) and within(
                member.position, other.position, distance
            ):
                crowd |= 1 << other_index
                unchecked |= 1 << other_index
    return crowd


@inlined
def _microticks_apart(offset: Vec, velocity: Vec, acceleration: Vec, contact: float) -> int:
    """For how long two gliding spheres surely stay more than `contact` apart.

    Their distance is at least its part along the present line of centres, which is a quadratic.
    """
    distance = length(offset)
    gap = distance - contact
    if gap <= 0:
        return 0
    closing = -dot(velocity, offset) / distance
    gaining = max(-dot(acceleration, offset) / distance, 0.0)
    rate = closing + math.sqrt(closing * closing + 2 * gaining * gap)
    if rate * TICK < 2 * gap:
        return MICROTICKS
    return int(2 * gap / (rate * MICROTICK) * (1 - 1e-9))


@routine
def _glide_of(world: World, index: int, most: int) -> Glide:
    return ball_glide(world, most) if index == BALL else robot_glide(world.bodies[index])


@routine
def _free_span(world: World, crowd: int, span: int) -> int:
    """For how many microticks, up to `span`, all members glide and touch no one."""
    for index in range(world.robot_count + 1):
        if not is_member(crowd, index):
            continue
        body, glide = world.bodies[index], _glide_of(world, index, span)
        span = min(span, glide.span)
        for other_index in range(index):
            if span > 0 and is_member(crowd, other_index):
                other = _glide_of(world, other_index, span)
                apart = _microticks_apart(
                    world.bodies[other_index].position - body.position,
                    other.velocity - glide.velocity,
                    other.acceleration - glide.acceleration,
                    other.radius + glide.radius + HOP_HEIGHT,
                )
                span = min(span, apart)
        if index != BALL and _wants_pack(body):
            for pack_index in range(world.pack_count):
                pack = world.packs[pack_index]
                if pack.respawn_ticks == 0:
                    offset, contact = body.position - pack.position, glide.radius + PACK_RADIUS
                    apart = _microticks_apart(
                        offset, glide.velocity, glide.acceleration, contact + HOP_HEIGHT
                    )
                    span = min(span, apart)
        if span == 0:
            return 0
    # A rolling ball rounds the span down to whole hops.
    return min(span, _glide_of(world, BALL, span).span) if is_member(crowd, BALL) else span


@routine
def _glide_together(world: World, crowd: int, span: int) -> bool:
    """Advance all members by `span`, unless the arena is in the way of one."""
    for index in range(world.robot_count + 1):
        if is_member(crowd, index) and not is_clear(
            world.bodies[index], _glide_of(world, index, span), span
        ):
            return False
    for index in range(world.robot_count + 1):
        if is_member(crowd, index):
            take_glide(world.bodies[index], _glide_of(world, index, span), span)
    if is_member(crowd, BALL):
        judge_goal(world)
    return True


@routine
def advance_crowd(world: World, crowd: int) -> None:
    done, stride, patience = 0, MICROTICKS, 1
    while done < MICROTICKS:
        span = _free_span(world, crowd, min(stride, MICROTICKS - done)) if world.skipping else 0
        if span >= SHORTEST_GLIDE:
            if _glide_together(world, crowd, span):
                done, stride, patience = done + span, min(2 * stride, MICROTICKS), 1
            else:
                stride = span // 2
            continue
        # In a scrum looking for a glide costs more than it saves, so look less and less often.
        literal = min(span + patience, MICROTICKS - done)
        for microtick in range(done, done + literal):
            group_microtick(world, crowd, microtick)
        done, stride = done + literal, max(stride, 4 * SHORTEST_GLIDE)
        patience = min(2 * patience, MAX_PATIENCE)
