"""The genotype of the genetic planner: a run as a list of (heading, repeats, jump) segments."""

import math
from typing import Annotated

from game.chance import Dice, roll
from game.kernels import inlined, routine
from game.records import Record

PLAN_TICKS = 40
SEGMENTS = 12
MAX_REPEATS = 10
JUMP_THRESHOLD = 0.85  # a jump gene above it means jumping

MUTATION_RATE = 0.1  # for each gene
HEADING_MUTATION = 1.2  # radians at most; most changes are far smaller
REPEATS_MUTATION = 3
WANDER = 0.9  # radians between the segments of a random plan, at most


class Segment(Record):
    heading: float  # radians from +z towards +x
    repeats: int  # ticks, 0 to MAX_REPEATS
    jump: float  # 0 to 1


class Plan(Record):
    """The last segment lasts for as long as it is needed."""

    segments: Annotated[list[Segment], SEGMENTS]
    still: bool  # stand instead of running; jumps still count


@inlined
def _set(segment: Segment, heading: float, repeats: int, jump: float) -> None:
    segment.heading, segment.repeats, segment.jump = heading, repeats, jump


@inlined
def clone(parent: Plan, child: Plan) -> None:
    child.still = parent.still
    for index in range(SEGMENTS):
        segment = parent.segments[index]
        _set(child.segments[index], segment.heading, segment.repeats, segment.jump)


@routine
def randomise(plan: Plan, dice: Dice) -> None:
    """Headings wander from a random start: independent ones would mostly cancel out."""
    plan.still = False
    heading = roll(dice, -math.pi, math.pi)
    for index in range(SEGMENTS):
        repeats = int(roll(dice, 0.0, MAX_REPEATS + 1.0))
        _set(plan.segments[index], heading, repeats, roll(dice, 0.0, 1.0))
        heading += roll(dice, -WANDER, WANDER)


@routine
def go_straight(plan: Plan, heading: float, jump_tick: int) -> None:
    """With a jump at that tick, if the plan lasts so long."""
    plan.still = False
    start = 0
    for index in range(SEGMENTS):
        repeats = MAX_REPEATS // 2
        if start < jump_tick:
            repeats = min(repeats, jump_tick - start)
        jumps = start == jump_tick and jump_tick < PLAN_TICKS
        _set(plan.segments[index], heading, repeats, 1.0 if jumps else 0.0)
        start += repeats


@inlined
def stand_still(plan: Plan) -> None:
    go_straight(plan, 0.0, PLAN_TICKS)
    plan.still = True


@routine
def mutate(plan: Plan, dice: Dice, live_ticks: int) -> None:
    """Change some genes, at least one, of the segments that start within `live_ticks`."""
    live, start = 0, 0
    while live < SEGMENTS and start < max(live_ticks, 1):
        start += plan.segments[live].repeats
        live += 1
    certain = int(roll(dice, 0.0, 3.0 * live))
    for gene in range(3 * live):
        if gene != certain and roll(dice, 0.0, 1.0) >= MUTATION_RATE:
            continue
        segment, change = plan.segments[gene // 3], roll(dice, -1.0, 1.0)
        if gene % 3 == 0:
            segment.heading += HEADING_MUTATION * change * abs(change)
            plan.still = False
        elif gene % 3 == 1:
            step = 1 + int(REPEATS_MUTATION * change * change)
            repeats = segment.repeats + (step if change > 0 else -step)
            segment.repeats = min(max(repeats, 0), MAX_REPEATS)
        else:
            segment.jump = min(max(segment.jump + change, 0.0), 1.0)


@inlined
def current_segment(plan: Plan) -> Segment:
    index = 0
    while index < SEGMENTS - 1 and plan.segments[index].repeats == 0:
        index += 1
    return plan.segments[index]


@routine
def drop_first_tick(plan: Plan) -> None:
    """What is left of the plan one tick later."""
    first = current_segment(plan)
    first.repeats = max(first.repeats - 1, 0)
    if plan.segments[0].repeats == 0:
        for index in range(SEGMENTS - 1):
            after = plan.segments[index + 1]
            _set(plan.segments[index], after.heading, after.repeats, after.jump)
        last = plan.segments[SEGMENTS - 1]
        _set(last, last.heading, MAX_REPEATS // 2, 0.0)
