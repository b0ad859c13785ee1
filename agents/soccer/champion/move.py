"""What a robot does for the next second or two: two runs, a jump and a burn."""

from agents.soccer.plan import kick_speed
from game.kernels import inlined
from game.records import Record
from game.soccer.constants import MAX_JUMP_SPEED
from game.soccer.glide import FIXED_THRUST_SPEED
from game.soccer.world import NEVER, Body, Command
from game.vector import ZERO, Vec


class Move(Record):
    """Ticks count from the decision that made it."""

    first: Vec  # the velocity that it asks for until `turn_tick`
    turn_tick: int
    then: Vec
    jump_tick: int  # negative if it stays down, or has jumped
    jump_speed: float
    thrust: Vec  # a direction
    burn_until: int  # from the jump on
    power: float  # of the kick, 0 to 1
    last_tick: int  # by when it has met the ball, or missed it


@inlined
def just_run(move: Move, velocity: Vec, ticks: int) -> None:
    move.first, move.turn_tick, move.then = velocity, 0, velocity
    move.jump_tick, move.jump_speed = NEVER, MAX_JUMP_SPEED
    move.thrust, move.burn_until, move.power, move.last_tick = ZERO, 0, 1.0, ticks


@inlined
def age(move: Move, ticks: int) -> None:
    """What is left of it that much later."""
    move.turn_tick -= ticks
    move.jump_tick -= ticks
    move.burn_until -= ticks
    move.last_tick -= ticks


@inlined
def obey(move: Move, tick: int, robot: Body, ball: Vec, has_kicked: bool, command: Command) -> None:
    """The command for one tick, in a rollout and in the match alike."""
    command.target_velocity = move.first if tick < move.turn_tick else move.then
    takes_off = robot.touching and tick == move.jump_tick
    if robot.touching:
        command.jump_speed = move.jump_speed if takes_off else 0.0
    else:
        command.jump_speed = kick_speed(robot, ball, move.power)
    is_aloft = takes_off or not robot.touching
    command.use_nitro = is_aloft and not has_kicked and move.jump_tick <= tick < move.burn_until
    if command.use_nitro:
        command.target_velocity = move.thrust * FIXED_THRUST_SPEED
