"""A whole tick of the world, and the kick-off. The game and every planner run this code."""

import math

from game.chance import draw
from game.kernels import inlined, kernel, routine
from game.records import Array
from game.soccer.constants import (
    BALL_BOUNCE,
    BALL_MASS,
    BALL_RADIUS,
    KICK_OFF_ARC,
    KICK_OFF_DISTANCE,
    KICK_OFF_MAX_HEIGHT,
    KICK_OFF_TURN,
    MAX_HIT_BOUNCE,
    MAX_JUMP_SPEED,
    PACK_COUNT,
    PACK_X,
    PACK_Y,
    PACK_Z,
    ROBOT_BOUNCE,
    ROBOT_MASS,
    ROBOT_RADIUS,
    START_NITRO,
)
from game.soccer.microtick import is_member
from game.soccer.skipping import (
    advance_ball_alone,
    advance_crowd,
    advance_robot_alone,
    everyone,
    find_crowd,
)
from game.soccer.world import (
    BALL,
    NEVER,
    Command,
    World,
    attack_direction,
    copy_command,
    robot_id,
    team_size,
)
from game.vector import UP, ZERO, Vec


def empty_world(robot_count: int, *, nitro: bool) -> Array:
    """Bodies with their fixed properties, not yet placed. Randomness is off and skipping on."""
    state = World.zeros()
    world = state[0]
    world["robot_count"], world["skipping"] = robot_count, True
    world["fixed_bounce"] = MAX_HIT_BOUNCE
    world["pack_count"] = PACK_COUNT if nitro else 0
    world["packs"]["position"] = [
        (x, PACK_Y, z) for x in (-PACK_X, PACK_X) for z in (-PACK_Z, PACK_Z)
    ]
    properties = world["bodies"][["radius", "mass", "bounce", "ball_hit_tick"]]
    properties[:] = ROBOT_RADIUS, ROBOT_MASS, ROBOT_BOUNCE, NEVER
    properties[BALL] = BALL_RADIUS, BALL_MASS, BALL_BOUNCE, NEVER
    return state


@routine
def _kick_off(world: World) -> None:
    # Negative counters keep these draws apart from those of the hits.
    height, turn = draw(world.seed, -2 * world.tick - 1), draw(world.seed, -2 * world.tick - 2)
    ball = world.bodies[BALL]
    ball.position = Vec(0.0, BALL_RADIUS + (KICK_OFF_MAX_HEIGHT - BALL_RADIUS) * height, 0.0)
    ball.velocity = ZERO
    size = team_size(world)
    for team in range(2):
        for member in range(size):
            along_arc = member / (size - 1) if size > 1 else 0.5
            angle = KICK_OFF_TURN * (2 * turn - 1) + KICK_OFF_ARC * (0.5 - along_arc)
            out = KICK_OFF_DISTANCE * attack_direction(team)
            robot = world.bodies[robot_id(world, team, member)]
            robot.position = Vec(out * math.sin(angle), ROBOT_RADIUS, -out * math.cos(angle))
            robot.velocity = robot.thrust = ZERO
            robot.radius = ROBOT_RADIUS
            robot.nitro = START_NITRO if world.pack_count else 0.0
            robot.touching, robot.touch_normal = True, UP
            robot.ball_hit_tick = NEVER
    for index in range(world.pack_count):
        world.packs[index].respawn_ticks = 0


@routine
def play_tick(world: World) -> None:
    """Each robot follows the command that it holds."""
    crowd = find_crowd(world) if world.skipping else everyone(world)
    if crowd:
        advance_crowd(world, crowd)
    if not is_member(crowd, BALL):
        advance_ball_alone(world)
    for index in range(1, world.robot_count + 1):
        if not is_member(crowd, index):
            advance_robot_alone(world.bodies[index])

    world.tick += 1
    for index in range(world.pack_count):
        pack = world.packs[index]
        pack.respawn_ticks = max(pack.respawn_ticks - 1, 0)
    if world.reset_ticks > 0:
        world.reset_ticks -= 1
        if world.reset_ticks == 0:
            _kick_off(world)


@inlined
def _obey(command: Command, held: Command) -> None:
    copy_command(command, held)
    held.jump_speed = min(max(command.jump_speed, 0.0), MAX_JUMP_SPEED)


@kernel
def kick_off(state: Array) -> None:
    _kick_off(state[0])


@kernel
def advance(state: Array, commands: Array, ticks: int) -> None:
    """Play some ticks in place. `commands` has a row for each team, robots in id order."""
    world: World = state[0]
    teams, size = commands.shape
    for team in range(teams):
        for member in range(size):
            _obey(commands[team, member], world.bodies[1 + team * size + member].command)
    for _ in range(ticks):
        play_tick(world)
