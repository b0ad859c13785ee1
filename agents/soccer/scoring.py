"""Adding up the terms along the ball's path, 2% less each tick."""

import math
from typing import Annotated

import numpy as np

from agents.soccer.judges.evaluator import network_value
from agents.soccer.judges.interceptor import touch_chance
from agents.soccer.judges.panel import Judges
from agents.soccer.judges.passing import cell_of
from agents.soccer.plan import PLAN_TICKS
from agents.soccer.reach import Reach, claim
from agents.soccer.steering import goal_centre, ground_distance
from agents.soccer.terms import TERM_COUNT, Term
from game.kernels import inlined, routine
from game.records import Array, Record
from game.soccer.constants import GOAL_HEIGHT, GOAL_LINE, HALF_LENGTH, HEIGHT, MAX_TEAM_SIZE
from game.vector import Vec, dot, flat

ROLLOUT_TICKS = 2 * PLAN_TICKS  # the second half follows the ball alone
DISCOUNTS = 0.98 ** np.arange(ROLLOUT_TICKS + 1)
REMAINING = np.cumsum(DISCOUNTS[::-1])[::-1].copy()  # the sum of the discounts from each tick on

NETWORK_STRIDE = 8  # ticks between the evaluator's verdicts
DANGER_RADIUS = 25.0
FAST_SHOT = 60.0
KEEPER_BEATEN_DISTANCE = 15.0
OPEN_SPACE = 25.0
TAKING_RATE = 0.25  # the chance, in each tick, that a rival takes a ball that is surely in reach
STOPPABLE_GOAL = 0.25  # what a shot on target keeps of its worth if a rival can surely stop it
THREAT_RADIUS = 60.0
LEAST_THREAT = 0.15
SHORTEST_PASS_TICKS = 10
SURE_RECEPTION = 0.5


class Tally(Record):
    terms: Annotated[list[float], TERM_COUNT]  # not yet weighted
    free: float  # the chance that no rival has taken the ball so far
    kick_tick: int  # of the planning robot; 0 before it
    kick_cell: int  # where the kick came from, until a teammate receives it; else -1


class Squad(Record):
    count: int
    members: Annotated[list[Reach], MAX_TEAM_SIZE]


class Sides(Record):
    """The other robots, as the planning one sees them."""

    forward: float
    rivals: Squad
    mates: Squad


@inlined
def clear_tally(tally: Tally) -> None:
    for term in range(TERM_COUNT):
        tally.terms[term] = 0.0
    tally.free, tally.kick_tick, tally.kick_cell = 1.0, 0, -1


@inlined
def copy_tally(source: Tally, target: Tally) -> None:
    for term in range(TERM_COUNT):
        target.terms[term] = source.terms[term]
    target.free, target.kick_tick = source.free, source.kick_tick
    target.kick_cell = source.kick_cell


@inlined
def _openness(squad: Squad, position: Vec, enough: float) -> float:
    """The distance to its nearest member, as a share of `enough`."""
    least = enough * enough
    for index in range(squad.count):
        offset = flat(position - squad.members[index].position)
        least = min(least, dot(offset, offset))
    return math.sqrt(least) * (1 / enough)


@inlined
def _strongest_claim(squad: Squad, position: Vec, tick: int, kick_tick: int) -> float:
    strongest = 0.0
    for index in range(squad.count):
        strongest = max(strongest, claim(squad.members[index], position, tick, kick_tick))
    return strongest


@inlined
def _threat(position: Vec, direction: float) -> float:
    """What having the ball there is worth to the team that attacks this way."""
    nearness = max(1 - ground_distance(position, goal_centre(direction)) * (1 / THREAT_RADIUS), 0.0)
    return LEAST_THREAT + nearness * nearness


@inlined
def add_formula_terms(
    terms: list[float] | Array, position: Vec, velocity: Vec, forward: float, discount: float
) -> None:
    """The hand-made evaluator of a ball, which the network can replace."""
    terms[Term.ADVANCE.value] += discount * position.z * forward * (1 / HALF_LENGTH)
    terms[Term.SPEED.value] += discount * velocity.z * forward * (1 / FAST_SHOT)
    terms[Term.HEIGHT.value] += discount * position.y * (1 / HEIGHT)
    to_goal, course = flat(goal_centre(forward) - position), flat(velocity)
    lengths = math.sqrt(dot(to_goal, to_goal) * dot(course, course) + 1.0)
    terms[Term.AIM.value] += discount * dot(to_goal, course) / lengths
    from_home = flat(position - goal_centre(-forward))
    danger = max(1 - dot(from_home, from_home) * (1 / DANGER_RADIUS**2), 0.0)
    terms[Term.DANGER.value] += discount * danger


@routine
def _add_goal(
    tally: Tally, position: Vec, velocity: Vec, tick: int, sides: Sides, has_network: bool
) -> None:
    terms, scored = tally.terms, position.z * sides.forward > 0
    sign, worth = 1.0 if scored else -1.0, DISCOUNTS[tick]
    if scored:
        worth *= STOPPABLE_GOAL + (1 - STOPPABLE_GOAL) * tally.free
    terms[Term.GOAL.value if scored else Term.CONCEDE.value] += worth
    space = _openness(sides.rivals if scored else sides.mates, position, KEEPER_BEATEN_DISTANCE)
    terms[Term.SHOT_SPACE.value] += sign * worth * space
    terms[Term.SHOT_SPEED.value] += sign * worth * min(abs(velocity.z) / FAST_SHOT, 1.0)
    terms[Term.SHOT_HEIGHT.value] += sign * worth * position.y / GOAL_HEIGHT
    # The ball stays there, or a goal would lose what a near miss goes on earning.
    if has_network:
        terms[Term.VALUE.value] += sign * REMAINING[tick] * (tally.free if scored else 1.0)
    else:
        terms[Term.ADVANCE.value] += sign * REMAINING[tick]


@inlined
def note_kick(
    tally: Tally, position: Vec, velocity: Vec, tick: int, sides: Sides, judges: Judges
) -> None:
    """The planning robot's first touch has just sent the ball off like this."""
    tally.kick_tick, tally.kick_cell = tick, cell_of(position, sides.forward)
    tally.terms[Term.TOUCH.value] = DISCOUNTS[tick]
    tally.terms[Term.LATE.value] = 1 - tally.free
    if judges.has_tree:
        cut = 0.0
        for index in range(sides.rivals.count):
            rival = sides.rivals.members[index]
            if rival.free_tick <= tick:
                chance = touch_chance(
                    judges.tree, rival.position, rival.velocity, position, velocity
                )
                cut = max(cut, chance)
        tally.terms[Term.TREE.value] = DISCOUNTS[tick] * cut


@inlined
def _add_reception(tally: Tally, position: Vec, tick: int, sides: Sides, judges: Judges) -> None:
    if _strongest_claim(sides.mates, position, tick, tally.kick_tick) > SURE_RECEPTION:
        worth, cell = DISCOUNTS[tick] * tally.free, cell_of(position, sides.forward)
        tally.terms[Term.RECEPTION.value] = worth * _threat(position, sides.forward)
        if cell != tally.kick_cell:
            tally.terms[Term.PASS.value] = worth * judges.passes[tally.kick_cell, cell]
        tally.kick_cell = -1


@inlined
def add_ball_terms(
    tally: Tally, position: Vec, velocity: Vec, tick: int, sides: Sides, judges: Judges
) -> bool:
    """Add one tick of the ball's path. True if it ends there, in a goal."""
    if abs(position.z) > GOAL_LINE:
        _add_goal(tally, position, velocity, tick, sides, judges.has_network)
        return True
    terms, discount, forward = tally.terms, DISCOUNTS[tick], sides.forward
    if not judges.has_network:
        add_formula_terms(terms, position, velocity, forward, discount)
    elif tick % NETWORK_STRIDE == 0:
        value = network_value(judges.network, position, velocity) * forward
        terms[Term.VALUE.value] += discount * NETWORK_STRIDE * value
    terms[Term.SPACE.value] += discount * _openness(sides.rivals, position, OPEN_SPACE)
    terms[Term.MATES.value] += discount * (1 - _openness(sides.mates, position, OPEN_SPACE))

    taken = TAKING_RATE * _strongest_claim(sides.rivals, position, tick, tally.kick_tick)
    if taken > 0:
        taken *= tally.free
        terms[Term.INTERCEPTION.value] += discount * taken * _threat(position, -forward)
        tally.free -= taken
    if tally.kick_cell >= 0 and tick >= tally.kick_tick + SHORTEST_PASS_TICKS:
        _add_reception(tally, position, tick, sides, judges)
    return False
