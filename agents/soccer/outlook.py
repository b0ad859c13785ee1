"""What happens if the planning robot stays out of it: the ball, and the robots that matter to it.

Robots in the air or near the ball are played forward once. Every rollout then reads their tracks.
"""

from typing import Annotated

from agents.soccer.plan import KICK_RANGE, PLAN_TICKS, Plan, follow, segment_at, segment_velocity
from agents.soccer.reach import Strike, find_strike
from agents.soccer.steering import goal_centre, run
from game.kernels import inlined, routine
from game.records import Record
from game.soccer.constants import MAX_JUMP_SPEED, RUN_SPEED
from game.soccer.forecast import Forecast, extend_forecast, note_ball, place_ball
from game.soccer.glide import FIXED_THRUST_SPEED
from game.soccer.physics import play_tick
from game.soccer.skipping import within
from game.soccer.world import BALL, MAX_ROBOTS, NEVER, Body, World, copy_command, copy_motion
from game.vector import ZERO, Vec, dot, flat, scaled_to

RIVAL_REACTION_TICKS = 5
RIVAL_LIFT = 0.35


class Extra(Record):
    """Another robot. Teammates follow their plans, and rivals a simple strategy."""

    identity: int
    is_rival: bool
    thrust: Vec  # of a rival in the air
    plan: Plan  # of a teammate
    velocity: Vec  # what a rival asks for
    jump_tick: int
    kick_tick: int  # when it first touches the ball, or NEVER
    track: Annotated[list[Body], PLAN_TICKS + 1]  # before each tick, with its command for it


class Outlook(Record):
    ball: Forecast
    count: int
    extras: Annotated[list[Extra], MAX_ROBOTS - 1]


@inlined
def add_extra(outlook: Outlook, world: World, identity: int, is_rival: bool) -> Extra:
    extra, robot = outlook.extras[outlook.count], world.bodies[identity]
    extra.identity = identity
    outlook.count += 1
    copy_motion(robot, extra.track[0])
    extra.is_rival, extra.thrust, extra.velocity = is_rival, ZERO, flat(robot.velocity)
    extra.jump_tick = extra.kick_tick = NEVER
    return extra


@inlined
def load_robot(source: Body, target: Body) -> None:
    copy_motion(source, target)
    copy_command(source.command, target.command)
    target.ball_hit_tick = NEVER


@inlined
def _rival_strike(robot: Body, forecast: Forecast, tick: int, target: Vec) -> Strike:
    facing = scaled_to(flat(target - forecast.moments[tick].position), 1.0)
    return find_strike(
        robot.position, robot.velocity, RUN_SPEED, tick, forecast, (tick, PLAN_TICKS), facing,
        RIVAL_LIFT,
    )  # fmt: skip


@routine
def _steer_rival(
    extra: Extra, robot: Body, ball: Vec, forecast: Forecast, tick: int, target: Vec, kicked: bool
) -> None:
    """It goes for the first shot that it can make, and thinks again every few ticks."""
    if robot.touching and tick % RIVAL_REACTION_TICKS == 0:
        extra.jump_tick = NEVER
        if not kicked:
            strike = _rival_strike(robot, forecast, tick, target)
            if strike.tick != NEVER:
                extra.velocity, extra.jump_tick = strike.velocity, strike.jump_tick
    run(robot.command, extra.velocity)
    if robot.touching:
        extra.thrust = ZERO
    elif extra.kick_tick == NEVER and dot(extra.thrust, extra.thrust) > 0:
        robot.command.target_velocity = scaled_to(extra.thrust, FIXED_THRUST_SPEED)
        robot.command.use_nitro = True
    kicks = not robot.touching and extra.kick_tick == NEVER
    if tick == extra.jump_tick or (kicks and within(robot.position, ball, KICK_RANGE)):
        robot.command.jump_speed = MAX_JUMP_SPEED


@routine
def play_outlook(
    outlook: Outlook, forecast: Forecast, forward: float, speed: float, sandbox: World
) -> None:
    """`forecast` is the ball alone. `forward` and `speed` are the planning team's."""
    ball, moments, kicked = sandbox.bodies[BALL], outlook.ball.moments, False
    place_ball(sandbox, forecast.moments[0])
    note_ball(moments[0], ball)
    sandbox.robot_count, sandbox.tick = outlook.count, 0
    for index in range(outlook.count):
        load_robot(outlook.extras[index].track[0], sandbox.bodies[1 + index])
    for tick in range(PLAN_TICKS):
        for index in range(outlook.count):
            extra, robot = outlook.extras[index], sandbox.bodies[1 + index]
            if extra.is_rival:
                target = goal_centre(-forward)
                _steer_rival(extra, robot, ball.position, forecast, tick, target, kicked)
            else:
                segment, may_burn = segment_at(extra.plan, tick), extra.kick_tick == NEVER
                velocity = segment_velocity(segment, speed)
                follow(extra.plan, segment, velocity, robot, ball.position, may_burn, robot.command)
            load_robot(robot, extra.track[tick])
        play_tick(sandbox)
        note_ball(moments[tick + 1], ball)
        for index in range(outlook.count):
            extra, robot = outlook.extras[index], sandbox.bodies[1 + index]
            load_robot(robot, extra.track[tick + 1])
            if extra.kick_tick == NEVER and robot.ball_hit_tick != NEVER:
                extra.kick_tick, kicked = tick, True
    extend_forecast(outlook.ball, PLAN_TICKS + 1, sandbox)
