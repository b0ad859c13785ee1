"""The literal rules: one hundredth of a tick, for one body alone or for a group.

A group is a set of bodies, held as the bits of an int. Its members must be out of reach of all
other bodies, which the whole world trivially is.
"""

import itertools
import math

import numpy as np

from game.chance import draw
from game.kernels import inlined, routine
from game.soccer.arena import nearest_surface
from game.soccer.constants import (
    GOAL_LINE,
    GRAVITY,
    MAX_HIT_BOUNCE,
    MAX_JUMP_SPEED,
    MAX_NITRO,
    MAX_SPEED,
    MICROTICK,
    MICROTICKS,
    MIN_HIT_BOUNCE,
    NITRO_ACCELERATION,
    PACK_RADIUS,
    PACK_RESPAWN_TICKS,
    RESET_TICKS,
    ROBOT_MAX_RADIUS,
    ROBOT_RADIUS,
    RUN_ACCELERATION,
    RUN_SPEED,
    SPEED_PER_NITRO,
)
from game.soccer.world import BALL, MAX_ROBOTS, Body, World
from game.vector import ZERO, Vec, capped, dot, length

# Every order of the six robots, three bits an id, first one lowest. Entry 0 is id order.
ORDERS = np.array(
    [
        sum(robot << 3 * place for place, robot in enumerate(order))
        for order in itertools.permutations(range(1, MAX_ROBOTS + 1))
    ]
)
DRAWS_PER_MICROTICK = 64  # one for each pair of bodies; the ball with itself picks the order


@inlined
def is_member(group: int, index: int) -> bool:
    return group >> index & 1 != 0


@inlined
def swollen_radius(robot: Body) -> float:
    swell = (ROBOT_MAX_RADIUS - ROBOT_RADIUS) * robot.command.jump_speed / MAX_JUMP_SPEED
    return ROBOT_RADIUS + swell


@inlined
def wanted_change(robot: Body) -> Vec:
    """From its velocity to the one it asks for, as far as the surface it touches allows."""
    wanted = capped(robot.command.target_velocity, RUN_SPEED)
    return wanted - robot.touch_normal * dot(robot.touch_normal, wanted) - robot.velocity


@inlined
def is_burning(robot: Body) -> bool:
    return robot.command.use_nitro and robot.nitro > 0


@inlined
def _burn_nitro(robot: Body) -> None:
    change = robot.command.target_velocity - robot.velocity
    size = length(change)
    if size > 0:
        direction = change * (1 / size)
        in_tank = robot.nitro * SPEED_PER_NITRO
        gain = min(NITRO_ACCELERATION * MICROTICK, size, in_tank)
        robot.velocity += direction * gain
        robot.nitro = 0.0 if gain == in_tank else max(robot.nitro - gain / SPEED_PER_NITRO, 0.0)
        robot.thrust = direction * NITRO_ACCELERATION


@inlined
def _fall(body: Body) -> None:
    velocity = capped(body.velocity, MAX_SPEED)
    drop = Vec(0.0, GRAVITY * MICROTICK * MICROTICK / 2, 0.0)
    body.position = body.position + velocity * MICROTICK - drop
    body.velocity = Vec(velocity.x, velocity.y - GRAVITY * MICROTICK, velocity.z)


@inlined
def _move_robot(robot: Body) -> None:
    robot.thrust = ZERO
    if robot.touching:
        grip = RUN_ACCELERATION * max(robot.touch_normal.y, 0.0)
        robot.velocity += capped(wanted_change(robot), grip * MICROTICK)
    if is_burning(robot):
        _burn_nitro(robot)
    _fall(robot)
    robot.radius = swollen_radius(robot)


@inlined
def _meet_arena(body: Body) -> bool:
    """Push the body out of the arena's surface. True if that also changed its velocity."""
    distance, normal = nearest_surface(body.position)
    if distance >= body.radius:
        return False
    body.position += normal * (body.radius - distance)
    approach = dot(body.velocity, normal) - body.command.jump_speed
    if approach >= 0:
        return False
    body.velocity -= normal * ((1 + body.bounce) * approach)
    body.touch_normal = normal
    return True


@inlined
def _overlap(a: Body, b: Body) -> bool:
    offset = b.position - a.position
    return dot(offset, offset) < (a.radius + b.radius) * (a.radius + b.radius)


@routine
def _collide(world: World, first: int, second: int, first_draw: int) -> None:
    a, b = world.bodies[first], world.bodies[second]
    distance = length(b.position - a.position)
    normal = (b.position - a.position) / distance if distance > 0 else Vec(1.0, 0.0, 0.0)
    share_a, share_b = b.mass / (a.mass + b.mass), a.mass / (a.mass + b.mass)
    overlap = normal * (a.radius + b.radius - distance)
    a.position -= overlap * share_a
    b.position += overlap * share_b
    approach = dot(b.velocity - a.velocity, normal) - b.command.jump_speed - a.command.jump_speed
    if approach >= 0:
        return
    bounce = world.fixed_bounce
    if world.random_hits:
        luck = draw(world.seed, first_draw + 8 * first + second)
        bounce = MIN_HIT_BOUNCE + (MAX_HIT_BOUNCE - MIN_HIT_BOUNCE) * luck
    impulse = normal * ((1 + bounce) * approach)
    a.velocity += impulse * share_a
    b.velocity -= impulse * share_b
    if second == BALL:
        a.ball_hit_tick = world.tick


@inlined
def judge_goal(world: World) -> None:
    ball = world.bodies[BALL]
    if world.reset_ticks > 0:
        if ball.velocity.z * ball.position.z < 0:  # the official server keeps a scored ball in
            ball.velocity = Vec(ball.velocity.x, ball.velocity.y, 0.0)
    elif abs(ball.position.z) > GOAL_LINE:
        world.scores[0 if ball.position.z > 0 else 1] += 1
        world.reset_ticks = RESET_TICKS


@inlined
def _collect_packs(world: World, robot: Body) -> None:
    if robot.nitro == MAX_NITRO:
        return
    reach = robot.radius + PACK_RADIUS
    for index in range(world.pack_count):
        pack = world.packs[index]
        offset = robot.position - pack.position
        if pack.respawn_ticks == 0 and dot(offset, offset) <= reach * reach:
            robot.nitro = MAX_NITRO
            pack.respawn_ticks = PACK_RESPAWN_TICKS


@inlined
def robot_microtick(robot: Body) -> None:
    """For a robot that is out of reach of other bodies and of the packs."""
    _move_robot(robot)
    robot.touching = _meet_arena(robot)


@inlined
def ball_microtick(world: World) -> bool:
    """For a ball that is out of the robots' reach. True if it bounced."""
    _fall(world.bodies[BALL])
    bounced = _meet_arena(world.bodies[BALL])
    judge_goal(world)
    return bounced


@inlined
def _robots_in_order(world: World, group: int, first_draw: int) -> int:
    """The group's robots as a queue of three-bit ids, ordered as in the whole world's shuffle."""
    pick = math.floor(draw(world.seed, first_draw) * len(ORDERS)) if world.random_hits else 0
    order, queue = ORDERS[pick], 0
    for place in range(MAX_ROBOTS - 1, -1, -1):
        robot = order >> 3 * place & 7
        if is_member(group, robot):
            queue = queue << 3 | robot
    return queue


@routine
def group_microtick(world: World, group: int, microtick: int) -> None:
    bodies, has_ball = world.bodies, is_member(group, BALL)
    first_draw = (world.tick * MICROTICKS + microtick) * DRAWS_PER_MICROTICK
    robots = _robots_in_order(world, group, first_draw)

    if has_ball:
        _fall(bodies[BALL])
    queue = robots
    while queue:  # a robot meets only those before it, which have already moved
        robot, earlier = queue & 7, robots
        _move_robot(bodies[robot])
        while earlier != queue:
            if _overlap(bodies[robot], bodies[earlier & 7]):
                _collide(world, robot, earlier & 7, first_draw)
            earlier >>= 3
        queue >>= 3

    queue = robots
    while queue:
        robot = queue & 7
        if has_ball and _overlap(bodies[robot], bodies[BALL]):
            _collide(world, robot, BALL, first_draw)
        bodies[robot].touching = _meet_arena(bodies[robot])
        _collect_packs(world, bodies[robot])
        queue >>= 3
    if has_ball:
        _meet_arena(bodies[BALL])
        judge_goal(world)
