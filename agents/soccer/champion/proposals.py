"""Drawing strikes to try, and changing them.

The bare numbers here only shape the draws: every proposal is played out before it counts.
"""

import math
from typing import Annotated

from agents.soccer.champion.aim import LATE_TICKS, Aim, solve
from agents.soccer.champion.critic import Critic, usual_push
from agents.soccer.champion.move import Move, just_run
from agents.soccer.champion.prospect import HORIZON, Prospect
from agents.soccer.champion.runners import Field, forewarned_margin
from agents.soccer.champion.trial import Task, Trial
from agents.soccer.reach import CONTACT
from agents.soccer.steering import goal_centre
from game.chance import Dice, roll
from game.kernels import inlined, routine
from game.records import Record, copy_record
from game.soccer.constants import (
    GOAL_HALF_WIDTH,
    GRAVITY,
    MAX_JUMP_SPEED,
    MAX_NITRO,
    ROBOT_MAX_RADIUS,
    TICK,
)
from game.soccer.forecast import Moment
from game.soccer.skipping import within
from game.soccer.world import attack_direction
from game.vector import UP, Vec, capped, flat, length, scaled_to

SOLVING_ATTEMPTS = 4
NEAR_MISS = 0.8  # a ball that is this far out of reach by the estimate is still tried
NITRO_REACH, MOST_NITRO_REACH = 4.0, 2.0  # and this much farther, for each second of fuel
HIGH_BALL = 6.0  # nitro and ramps help less with a lower one
SLOW_START = 2 * CONTACT
LOST_CAUSE = 0.02  # meetings end once rivals leave this little of the first one's chance
FEWEST_MEETINGS = 14
SHOT_SPEED = 42.0


class Meetings(Record):
    """The ticks at which a robot may reach the ball."""

    count: int
    ticks: Annotated[list[int], HORIZON]


@routine
def find_meetings(meetings: Meetings, task: Task, prospect: Prospect, field: Field) -> None:
    runner, free, count = field.runners[task.identity - 1], prospect.free, 0
    fastest = TICK * max(task.speed, length(runner.velocity))  # margins assume full pace
    allowance = NEAR_MISS + min(NITRO_REACH * runner.fuel, MOST_NITRO_REACH)
    for tick in range(prospect.first_tick + 1, min(prospect.end_tick, HORIZON) + 1):
        if count >= FEWEST_MEETINGS and free[tick] < LOST_CAUSE * free[meetings.ticks[0]]:
            break
        ball = prospect.ball.moments[tick].position
        is_near = within(flat(ball), flat(runner.position), SLOW_START + tick * fastest)
        margin = forewarned_margin(runner, ball, tick * TICK)
        if is_near and margin > -allowance * min(ball.y / HIGH_BALL, 1.0):
            meetings.ticks[count] = tick
            count += 1
    meetings.count = count


@inlined
def _wobble(dice: Dice, size: float) -> Vec:
    return Vec(roll(dice, -size, size), roll(dice, -size, size), roll(dice, -size, size))


@inlined
def _chance(dice: Dice, share: float) -> bool:
    return roll(dice, 0.0, 1.0) < share


@inlined
def _above_floor(normal: Vec, ball: Vec) -> Vec:
    """The nearest unit normal from which a robot that stands on the floor could touch the ball."""
    rise = min(normal.y / (length(normal) + 1e-9), (ball.y - ROBOT_MAX_RADIUS) / CONTACT)
    return scaled_to(flat(normal), math.sqrt(max(1 - rise * rise, 0.0))) + UP * rise


@routine
def _draw_aim(aim: Aim, task: Task, ball: Moment, critic: Critic, field: Field, dice: Dice) -> None:
    """What the network proposes, a shot, a kick to anywhere ahead, or a touch from its side."""
    from_robot, kind = ball.position - task.robot.position, roll(dice, 0.0, 1.0)
    forward = attack_direction(task.team)
    if _chance(dice, task.proposal):
        usual = usual_push(
            critic, field, task.identity - 1, ball.position, ball.velocity, aim.tick * TICK
        )
        normal = usual + _wobble(dice, 0.1 + 0.8 * max(1 - length(usual), 0.0))
    elif kind < 0.4:
        spot = Vec(roll(dice, -GOAL_HALF_WIDTH, GOAL_HALF_WIDTH), roll(dice, 2.0, 12.0), 0.0)
        way = goal_centre(forward) + spot - ball.position
        seconds = length(way) / SHOT_SPEED
        normal = way / seconds + UP * (GRAVITY / 2 * seconds) - ball.velocity
    elif kind < 0.6:
        normal = Vec(0.0, 0.4, 0.6 * forward) + _wobble(dice, 1.0)
    else:
        normal = scaled_to(flat(from_robot), 1.0) + UP * 0.5 + _wobble(dice, 0.8)
    aim.normal = _above_floor(normal, ball.position)
    aim.extra_leap = int(roll(dice, 0.0, 1.0) ** 3 * 14)
    aim.sprint = int(roll(dice, 6.0, 26.0)) if _chance(dice, 0.6) else 0
    bias = scaled_to(flat(from_robot), roll(dice, 0.0, 1.2))
    aim.approach = scaled_to(scaled_to(flat(aim.normal), 1.0) + bias, 1.0)
    aim.boost = min(max(roll(dice, -1.5, 1.5), 0.0), 1.0)
    aim.power = min(roll(dice, 0.0, 6.0), 1.0)
    spare = aim.tick * TICK * task.speed - length(flat(ball.position - task.pack))
    is_on_the_way = task.has_pack and within(task.robot.position, task.pack, spare) and spare > 0
    aim.refuels = is_on_the_way and _chance(dice, 0.5 - task.robot.nitro * (0.5 / MAX_NITRO))


@routine
def _vary_aim(aim: Aim, prospect: Prospect, dice: Dice) -> None:
    size = 0.5 * roll(dice, 0.15, 1.0) ** 2
    if _chance(dice, 0.5):
        aim.tick += math.floor(roll(dice, -1.0, 1.0) * (1 + 10 * size) + 0.5)
    aim.tick = min(max(aim.tick, prospect.first_tick + 1), HORIZON)
    ball = prospect.ball.moments[aim.tick].position
    aim.normal = _above_floor(aim.normal + _wobble(dice, size), ball)
    if _chance(dice, 0.3):
        aim.extra_leap += int(roll(dice, -4.0, 4.0))
    if _chance(dice, 0.3):
        aim.sprint = max(aim.sprint + int(roll(dice, -9.0, 9.0)), 0)
    if _chance(dice, 0.3):
        aim.approach = scaled_to(aim.approach + flat(_wobble(dice, 1.5 * size)), 1.0)
    if _chance(dice, 0.2):
        aim.boost = min(max(aim.boost + roll(dice, -0.7, 0.7), 0.0), 1.0)
    if _chance(dice, 0.15):
        aim.power = min(max(aim.power + roll(dice, -0.5, 0.7), 0.0), 1.0)


@routine
def _vary_move(move: Move, task: Task, dice: Dice) -> None:
    """This finds what the solver does not know of: ramps, grazes and a last change of thrust."""
    size = roll(dice, 0.1, 1.0) ** 2
    if move.jump_tick >= 0 or task.robot.touching:
        move.then = capped(move.then + flat(_wobble(dice, 6 * size)), task.speed)
        if _chance(dice, 0.4):
            move.jump_tick = max(move.jump_tick + int(roll(dice, -2.5, 2.5)), 0)
        if _chance(dice, 0.2):
            move.jump_speed = min(move.jump_speed + roll(dice, -2.0, 3.0), MAX_JUMP_SPEED)
            move.jump_speed = max(move.jump_speed, 0.0)
    if task.robot.nitro > 0 and (not task.robot.touching or move.burn_until > move.jump_tick):
        move.thrust = scaled_to(move.thrust + _wobble(dice, size), 1.0)
        start = max(move.jump_tick, 0)
        move.burn_until = max(move.burn_until, start) + int(roll(dice, -1.0, 1.0) * (2 + 10 * size))
    if _chance(dice, 0.2 if task.robot.touching or task.robot.nitro > 0 else 1.0):
        move.power = min(max(move.power + roll(dice, -0.6, 0.8), 0.0), 1.0)


@routine
def _charge(trial: Trial, task: Task, ball: Vec, dice: Dice) -> None:
    """Straight at the ball, where no solution says how to reach it."""
    move, tick, way = trial.move, trial.aim.tick, ball - task.robot.position
    just_run(move, scaled_to(flat(way + _wobble(dice, 2.0)), task.speed), tick + 2 * LATE_TICKS)
    if task.robot.touching:
        move.jump_tick = max(tick - int(roll(dice, 0.0, 4.0 * ball.y)), 0)
    if _chance(dice, 0.5):
        move.thrust, move.burn_until = scaled_to(scaled_to(way, 1.0) + UP * 0.3, 1.0), tick


@routine
def propose(
    trial: Trial,
    task: Task,
    meetings: Meetings,
    prospect: Prospect,
    parent: Trial,
    is_fresh: bool,
    critic: Critic,
    field: Field,
    dice: Dice,
) -> None:
    """Fill in the trial's aim and move: fresh ones, or the parent's with a change."""
    moments, aim = prospect.ball.moments, trial.aim
    varies_move = not is_fresh and _chance(dice, 0.25 if task.robot.touching else 0.6)
    for _ in range(0 if varies_move else SOLVING_ATTEMPTS):
        if is_fresh:
            aim.tick = meetings.ticks[int(meetings.count * roll(dice, 0.0, 1.0) ** 2)]
            _draw_aim(aim, task, moments[aim.tick], critic, field, dice)
        else:
            copy_record(parent.aim, aim)
            _vary_aim(aim, prospect, dice)
            aim.refuels &= parent.move.turn_tick > 0
        if solve(trial.move, aim, task.robot, moments[aim.tick].position, task.pack, task.speed):
            return
    if is_fresh:
        _charge(trial, task, moments[aim.tick].position, dice)
    else:
        copy_record(parent, trial)
        _vary_move(trial.move, task, dice)
