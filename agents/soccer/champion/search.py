"""One robot's search: its last best strike, fresh ones, and then changes to the best of each."""

import math
from typing import Annotated

from agents.soccer.champion.aim import LATE_TICKS, Aim, solve
from agents.soccer.champion.critic import Critic, usual_push
from agents.soccer.champion.move import Move, just_run
from agents.soccer.champion.prospect import HORIZON, Prospect
from agents.soccer.champion.runners import Field, forewarned_margin
from agents.soccer.champion.trial import MISS, TERM_COUNT, Task, Trial, try_move
from agents.soccer.reach import CONTACT
from agents.soccer.steering import goal_centre
from game.chance import Dice, roll
from game.kernels import inlined, routine
from game.records import Array, Record, copy_record
from game.soccer.constants import (
    GOAL_HALF_WIDTH,
    GRAVITY,
    MAX_HIT_BOUNCE,
    MAX_JUMP_SPEED,
    MAX_NITRO,
    MIN_HIT_BOUNCE,
    ROBOT_MAX_RADIUS,
    TICK,
)
from game.soccer.forecast import Moment
from game.soccer.skipping import within
from game.soccer.world import World, attack_direction
from game.vector import UP, Vec, capped, flat, length, scaled_to

FRESH_SHARE = 0.45
SOLVING_ATTEMPTS = 4
NEAR_MISS = 0.8  # a ball that is this far out of reach by the estimate is still tried
LOST_CAUSE = (
    0.02  # meetings are dropped once the rivals leave this little of the first one's chance
)
HIGH_BALL = 6.0  # nitro and ramps help less with a lower one
SLOW_START = 2 * CONTACT
FEWEST_MEETINGS = 14
FEWEST_TRIALS = 3
LEISURE_TICKS = 40  # a ball that is farther off gets half the trials
ROUNDS = 8  # into which the changed trials are grouped, for showing
SHOT_SPEED = 42.0
# The middles of the three thirds of the range of restitution, the mean first.
BOUNCES = tuple(MIN_HIT_BOUNCE + (MAX_HIT_BOUNCE - MIN_HIT_BOUNCE) * n / 6 for n in (3, 1, 5))


class Search(Record):
    task: Task
    meeting_count: int
    meetings: Annotated[list[int], HORIZON]  # the ticks at which it may reach the ball
    tried: int  # how much of the pool is filled
    best: int  # its index there
    spare: Trial


@routine
def find_meetings(search: Search, prospect: Prospect, field: Field) -> None:
    runner, count = field.runners[search.task.identity - 1], 0
    fastest = TICK * max(search.task.speed, length(runner.velocity))  # margins assume full pace
    allowance = NEAR_MISS + 4 * min(runner.fuel, 0.5)
    for tick in range(prospect.first_tick + 1, min(prospect.end_tick, HORIZON) + 1):
        if (
            count >= FEWEST_MEETINGS
            and prospect.free[tick] < LOST_CAUSE * prospect.free[search.meetings[0]]
        ):
            break
        ball = prospect.ball.moments[tick].position
        is_near = within(flat(ball), flat(runner.position), SLOW_START + tick * fastest)
        margin = forewarned_margin(runner, ball, tick * TICK)
        if is_near and margin > -allowance * min(ball.y / HIGH_BALL, 1.0):
            search.meetings[count] = tick
            count += 1
    search.meeting_count = count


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
    """A shot at the goal, a kick to anywhere ahead, or a touch from the robot's own side."""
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
def _propose(
    trial: Trial,
    search: Search,
    prospect: Prospect,
    parent: Trial,
    is_fresh: bool,
    critic: Critic,
    field: Field,
    dice: Dice,
) -> None:
    task, moments, aim = search.task, prospect.ball.moments, trial.aim
    varies_move = not is_fresh and _chance(dice, 0.25 if task.robot.touching else 0.6)
    for _ in range(0 if varies_move else SOLVING_ATTEMPTS):
        if is_fresh:
            aim.tick = search.meetings[int(search.meeting_count * roll(dice, 0.0, 1.0) ** 2)]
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


@inlined
def _blend(trial: Trial, other: Trial, share: float) -> None:
    if other.score > MISS:
        trial.score += (other.score - trial.score) * share
        for term in range(TERM_COUNT):
            trial.terms[term] += (other.terms[term] - trial.terms[term]) * share


@routine
def search_strike(
    search: Search,
    pool: Array,
    kept: Trial,
    budget: int,
    prospect: Prospect,
    critic: Critic,
    field: Field,
    sandbox: World,
    dice: Dice,
    no_paths: Array,
) -> None:
    """Replace `kept` by the best trial, whose score is MISS if none touches the ball.

    Two lines are bred, from `kept` and from the best fresh trial, so that a new idea is refined
    before it has to beat one that has been refined for many ticks.
    """
    task, spare = search.task, search.spare
    find_meetings(search, prospect, field)
    copy_record(kept, pool[0])
    if search.meeting_count == 0:
        budget = 1
    elif search.meetings[0] > LEISURE_TICKS:
        budget //= 2
    budget = max(budget, FEWEST_TRIALS * (search.meeting_count > 0))
    fresh, old, new, best = 1 + max(int(FRESH_SHARE * budget), 1), 0, 1, 0
    for index in range(budget):
        trial: Trial = pool[index]
        has_old = index > 0 and pool[old].score > MISS
        has_new = index > 1 and pool[new].score > MISS
        is_fresh = index < fresh or not (has_old or has_new)
        is_old = index == 0 or (not is_fresh and has_old and (index % 2 == 0 or not has_new))
        leader: Trial = pool[old if is_old else new]
        if index > 0:
            _propose(trial, search, prospect, leader, is_fresh, critic, field, dice)
        trial.round = 0 if is_fresh else 1 + ROUNDS * (index - fresh) // (budget - fresh)
        for luck in range(len(BOUNCES)):  # the best must also stand a soft hit and a hard one
            sandbox.fixed_bounce = BOUNCES[luck]
            try_move(spare if luck else trial, task, prospect, critic, field, sandbox, no_paths)
            if luck:
                _blend(trial, spare, 1 / (1 + luck))
            elif trial.score > MISS and (index == 0 or trial.score > pool[best].score):
                copy_record(trial, spare)
            else:
                break
        sandbox.fixed_bounce = BOUNCES[0]
        if trial.score > leader.score:
            old, new = (index, new) if is_old else (old, index)
        if trial.score > pool[best].score:
            best = index
    search.tried, search.best = budget, best
    copy_record(pool[best], kept)
