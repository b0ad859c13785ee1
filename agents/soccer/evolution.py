"""The search: a first generation of plans, then mutated clones of the best. No crossover."""

import math
from typing import Annotated, NamedTuple

from agents.soccer.plan import (
    PLAN_TICKS,
    Plan,
    clone,
    go_straight,
    mutate,
    randomise,
    stand_still,
)
from agents.soccer.rollout import Candidate, Situation, roll_out
from agents.soccer.steering import ground_distance
from agents.soccer.terms import TOUCH_DISTANCE, Term
from game.chance import Dice, roll
from game.kernels import inlined, routine
from game.records import Array, Record
from game.soccer.constants import TICK
from game.soccer.forecast import Forecast
from game.soccer.world import World

HEADINGS = 10
FIXED_PLANS = HEADINGS + 3  # with the last best, standing still, and straight at the ball
SURVIVORS = 4
EARLIEST_STOP = 5  # generations
ACCEPTABLE_GOAL = 0.3  # a discounted goal this good ends the search early
LONGEST_LEAP = 25  # ticks from a jump to its touch


class Budget(NamedTuple):
    random_plans: int
    leaps: int  # runs at the ball with a random jump
    clones: int  # of each survivor, in each generation
    generations: int  # after the first


class Ranking(Record):
    survivors: Annotated[list[int], SURVIVORS]  # indices into the pool, best first
    evaluated: int  # how much of the pool is filled


@inlined
def pool_size(budget: Budget) -> int:
    first = FIXED_PLANS + budget.random_plans + budget.leaps
    return first + budget.generations * SURVIVORS * budget.clones


@routine
def meeting_tick(situation: Situation, forecast: Forecast, last: int) -> int:
    """Roughly the first tick at which the robot could be under the ball, or else `last`."""
    for tick in range(last):
        distance = ground_distance(forecast.moments[tick].position, situation.robot.position)
        if distance - TOUCH_DISTANCE < situation.speed * tick * TICK:
            return tick
    return last


@inlined
def _heading_to_ball(situation: Situation, forecast: Forecast, tick: int) -> float:
    way = forecast.moments[tick].position - situation.robot.position
    return math.atan2(way.x, way.z)


@routine
def _first_generation(
    pool: Array,
    last_best: Plan,
    situation: Situation,
    forecast: Forecast,
    budget: Budget,
    dice: Dice,
) -> int:
    meeting = meeting_tick(situation, forecast, PLAN_TICKS)
    clone(last_best, pool[0].plan)
    stand_still(pool[1].plan)
    go_straight(pool[2].plan, _heading_to_ball(situation, forecast, meeting), PLAN_TICKS)
    for turn in range(HEADINGS):
        go_straight(pool[3 + turn].plan, turn * math.tau / HEADINGS, PLAN_TICKS)
    count = FIXED_PLANS
    for _ in range(budget.leaps):
        tick = int(roll(dice, float(meeting), PLAN_TICKS + 1.0))
        jump_tick = max(tick - int(roll(dice, 1.0, float(LONGEST_LEAP))), 0)
        go_straight(pool[count].plan, _heading_to_ball(situation, forecast, tick), jump_tick)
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
    forecast: Forecast,
    sandbox: World,
    budget: Budget,
    dice: Dice,
    no_paths: Array,
) -> Candidate:
    """Return the best candidate. The pool keeps every one that was tried, in order."""
    bred = _first_generation(pool, last_best, situation, forecast, budget, dice)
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
            roll_out(pool[index], situation, forecast, sandbox, no_paths)
            _admit(ranking, pool, index)
        ranking.evaluated = bred
        best: Candidate = pool[ranking.survivors[0]]
        if generation + 1 >= EARLIEST_STOP and best.terms[Term.GOAL.value] > ACCEPTABLE_GOAL:
            break
    return best
