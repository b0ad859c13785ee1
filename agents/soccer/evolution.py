"""The search: a first generation of plans, then mutated clones of the best. No crossover."""

import math
from typing import Annotated, NamedTuple

from agents.soccer.judges.panel import Judges
from agents.soccer.plan import (
    PLAN_TICKS,
    Plan,
    clone,
    go_straight,
    mutate,
    randomise,
    run_up_and_go,
)
from agents.soccer.reach import after_running, find_strike
from agents.soccer.rollout import Candidate, Situation, roll_out
from agents.soccer.steering import goal_centre, velocity_to_stop_at
from agents.soccer.terms import Term
from game.chance import Dice, roll
from game.kernels import inlined, routine
from game.records import Array, Record
from game.soccer.constants import TICK
from game.soccer.world import NEVER, World
from game.vector import ZERO, Vec, flat, scaled_to

HEADINGS = 10
LAST_BEST, TO_POST, STANDING, AT_BALL = range(4)  # the first plans in the pool
FIXED_PLANS = AT_BALL + 1 + HEADINGS
SURVIVORS = 4
EARLIEST_STOP = 5  # generations
ACCEPTABLE_GOAL = 0.45  # a discounted goal this good ends the search early
LONGEST_LEAP = 25  # ticks from a jump to its touch
LONGEST_RUN_UP = 22


class Budget(NamedTuple):
    random_plans: int
    strikes: int  # runs that are solved to meet the ball
    clones: int  # of each survivor, in each generation
    generations: int  # after the first


class Ranking(Record):
    survivors: Annotated[list[int], SURVIVORS]  # indices into the pool, best first
    evaluated: int  # how much of the pool is filled


@inlined
def pool_size(budget: Budget) -> int:
    first = FIXED_PLANS + budget.random_plans + budget.strikes
    return first + budget.generations * SURVIVORS * budget.clones


@inlined
def _bearing(angle: float) -> Vec:
    return Vec(math.sin(angle), 0.0, math.cos(angle))


@inlined
def _way_to_ball(situation: Situation, tick: int) -> Vec:
    ball = situation.outlook.ball.moments[tick].position
    return scaled_to(flat(ball - situation.robot.position), 1.0)


@routine
def _draw_strike(plan: Plan, situation: Situation, meeting: int, dice: Dice) -> None:
    """A random run-up, and then the run and jump that meet the ball from a random side."""
    robot, speed, forecast = situation.robot, situation.speed, situation.outlook.ball
    first, turn_tick = _bearing(roll(dice, -math.pi, math.pi)), 0
    position, velocity = robot.position, robot.velocity
    if roll(dice, 0.0, 1.0) < 0.5:
        turn_tick = 1 + int(LONGEST_RUN_UP * roll(dice, 0.0, 1.0) ** 2)
        position, velocity = after_running(position, velocity, first * speed, turn_tick * TICK)
    later = int(meeting + (PLAN_TICKS + 1 - meeting) * roll(dice, 0.0, 1.0) ** 3)
    ball = forecast.moments[later].position
    way = goal_centre(situation.sides.forward) - ball
    if roll(dice, 0.0, 1.0) < 0.4:
        way = ball - position
    facing = _bearing(math.atan2(way.x, way.z) + roll(dice, -0.6, 0.6) + roll(dice, -0.4, 0.4))
    strike = find_strike(
        position, velocity, speed, turn_tick, forecast, (later, PLAN_TICKS), facing,
        roll(dice, 0.0, 0.8),
    )  # fmt: skip
    if strike.tick != NEVER:
        run_up_and_go(plan, first, turn_tick, strike.velocity / speed, strike.jump_tick)
        plan.burns = roll(dice, 0.0, 1.0) < 0.2
    else:  # nitro, a ramp or a graze may still get there
        tick = int(roll(dice, float(meeting), PLAN_TICKS + 1.0))
        jump_tick = max(tick - int(roll(dice, 1.0, float(LONGEST_LEAP))), 0)
        go_straight(plan, _way_to_ball(situation, tick), jump_tick)
        plan.burns = roll(dice, 0.0, 1.0) < 0.7


@routine
def _first_generation(
    pool: Array, last_best: Plan, situation: Situation, meeting: int, budget: Budget, dice: Dice
) -> int:
    to_post = velocity_to_stop_at(situation.robot, situation.post, situation.speed)
    clone(last_best, pool[LAST_BEST].plan)
    go_straight(pool[TO_POST].plan, to_post / situation.speed, PLAN_TICKS)
    go_straight(pool[STANDING].plan, ZERO, PLAN_TICKS)
    go_straight(pool[AT_BALL].plan, _way_to_ball(situation, meeting), PLAN_TICKS)
    pool[AT_BALL].plan.burns = True
    for turn in range(HEADINGS):
        heading = _bearing(turn * math.tau / HEADINGS)
        go_straight(pool[AT_BALL + 1 + turn].plan, heading, PLAN_TICKS)
    count = FIXED_PLANS
    for _ in range(budget.strikes):
        _draw_strike(pool[count].plan, situation, meeting, dice)
        count += 1
    for _ in range(budget.random_plans):
        randomise(pool[count].plan, dice)
        count += 1
    return count


@inlined
def _admit(ranking: Ranking, pool: Array, newcomer: int) -> None:
    """Insert it among the survivors, behind its equals, so that the last best wins a tie."""
    survivors, place = ranking.survivors, min(newcomer, SURVIVORS)
    while place > 0 and pool[survivors[place - 1]].score < pool[newcomer].score:
        if place < SURVIVORS:
            survivors[place] = survivors[place - 1]
        place -= 1
    if place < SURVIVORS:
        survivors[place] = newcomer


@routine
def evolve(
    pool: Array,
    ranking: Ranking,
    last_best: Plan,
    situation: Situation,
    meeting: int,
    judges: Judges,
    sandbox: World,
    budget: Budget,
    dice: Dice,
    no_paths: Array,
) -> Candidate:
    """Return the best candidate. The pool keeps every one that was tried, in order.

    `meeting` is roughly the first tick at which the robot can be at the ball.
    """
    bred = _first_generation(pool, last_best, situation, min(meeting, PLAN_TICKS), budget, dice)
    ranking.evaluated = 0
    for generation in range(budget.generations + 1):
        if generation > 0:
            for place in range(SURVIVORS):
                parent = pool[ranking.survivors[place]]
                for _ in range(budget.clones):
                    clone(parent.plan, pool[bred].plan)
                    mutate(pool[bred].plan, dice, parent.live_ticks)
                    bred += 1
        for index in range(ranking.evaluated, bred):
            pool[index].generation = generation
            roll_out(pool[index], situation, judges, sandbox, no_paths)
            _admit(ranking, pool, index)
        ranking.evaluated = bred
        best: Candidate = pool[ranking.survivors[0]]
        scores = best.tally.terms[Term.GOAL.value] > ACCEPTABLE_GOAL
        if generation + 1 >= EARLIEST_STOP and (scores or best.touch_tick == NEVER):
            break
    return best
