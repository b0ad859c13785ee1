"""The state of a soccer match, as a record that can be copied."""

from typing import Annotated

from game.kernels import inlined
from game.records import Record
from game.soccer.constants import MAX_TEAM_SIZE, PACK_COUNT
from game.vector import Vec

BALL = 0  # its index among the bodies; robots follow under their ids, team 0 first
MAX_ROBOTS = 2 * MAX_TEAM_SIZE
NEVER = -1


class Command(Record):
    """What one robot is told to do, in world coordinates."""

    target_velocity: Vec
    jump_speed: float
    use_nitro: bool


class Body(Record):
    """The ball or a robot. The ball has no use for a command, nitro or `touching`."""

    position: Vec
    velocity: Vec
    radius: float
    mass: float
    bounce: float  # restitution against the arena
    command: Command
    nitro: float
    thrust: Vec  # the nitro's acceleration in the latest microtick
    touching: bool  # whether the arena pushed back in the latest microtick
    touch_normal: Vec
    ball_hit_tick: int  # when it last struck the ball, or NEVER


class Pack(Record):
    position: Vec
    respawn_ticks: int  # 0 while it can be taken


class World(Record):
    tick: int
    scores: Annotated[list[int], 2]
    reset_ticks: int  # counts down from a goal to the kick-off; 0 in open play
    robot_count: int
    pack_count: int
    bodies: Annotated[list[Body], 1 + MAX_ROBOTS]
    packs: Annotated[list[Pack], PACK_COUNT]
    seed: int
    random_hits: bool  # off: every hit has `fixed_bounce`, and robots go in id order
    fixed_bounce: float
    skipping: bool  # off: every microtick is played literally


@inlined
def team_size(world: World) -> int:
    return world.robot_count // 2


@inlined
def robot_id(world: World, team: int, member: int) -> int:
    return 1 + team * team_size(world) + member


@inlined
def attack_direction(team: int) -> float:
    """The sign of z at the goal that this team shoots at."""
    return 1.0 if team == 0 else -1.0


@inlined
def copy_command(source: Command, target: Command) -> None:
    """Field by field: numba compiles the assignment of a whole record byte by byte."""
    target.target_velocity = source.target_velocity
    target.jump_speed = source.jump_speed
    target.use_nitro = source.use_nitro


@inlined
def copy_motion(source: Body, target: Body) -> None:
    """All that decides where a robot goes next, bar its command."""
    target.position, target.velocity = source.position, source.velocity
    target.touching, target.touch_normal = source.touching, source.touch_normal
    target.radius, target.nitro = source.radius, source.nitro
