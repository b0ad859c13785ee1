"""The genotype of the genetic planner: a run as a list of (heading, repeats, jump) segments."""

import math
from typing import Annotated

from game.chance import Dice, roll
from game.kernels import inlined, routine
from game.records import Record
from game.soccer.constants import MAX_JUMP_SPEED, ROBOT_MAX_RADIUS
from game.soccer.glide import FIXED_THRUST_SPEED
from game.soccer.skipping import within
from game.soccer.world import Body, Command
from game.vector import Vec, length

PLAN_TICKS = 40
SEGMENTS = 12
MAX_REPEATS = 10
JUMP_THRESHOLD = 0.85  # a jump gene above it means jumping
KICK_RANGE = 5.5  # in the air, a robot this near the ball swells, so that a touch is a kick

GENES = 4  # of a segment
MUTATION_RATE = 0.1  # for each gene
HEADING_MUTATION = 1.2  # radians at most; most changes are far smaller
PACE_MUTATION = 0.5
REPEATS_MUTATION = 3
WANDER = 0.9  # radians between the segments of a random plan, at most


class Segment(Record):
    heading: float  # radians from +z towards +x
    pace: float  # the share of the top speed
    repeats: int  # ticks, 0 to MAX_REPEATS
    jump: float  # 0 to 1


class Plan(Record):
    """The last segment lasts for as long as it is needed."""

    segments: Annotated[list[Segment], SEGMENTS]
    power: float  # of a kick in the air, 0 to 1
    burns: bool  # in the air it drives at the ball on nitro


@inlined
def _set(segment: Segment, heading: float, pace: float, repeats: int, jump: float) -> None:
    segment.heading, segment.pace, segment.repeats, segment.jump = heading, pace, repeats, jump


@inlined
def _copy(source: Segment, target: Segment) -> None:
    _set(target, source.heading, source.pace, source.repeats, source.jump)


@inlined
def clone(parent: Plan, child: Plan) -> None:
    child.power, child.burns = parent.power, parent.burns
    for index in range(SEGMENTS):
        _copy(parent.segments[index], child.segments[index])


@routine
def randomise(plan: Plan, dice: Dice) -> None:
    """Headings wander from a random start: independent ones would mostly cancel out."""
    plan.power, plan.burns = 1.0, roll(dice, 0.0, 1.0) < 0.5
    heading = roll(dice, -math.pi, math.pi)
    for index in range(SEGMENTS):
        repeats = int(roll(dice, 0.0, MAX_REPEATS + 1.0))
        _set(plan.segments[index], heading, 1.0, repeats, roll(dice, 0.0, 1.0))
        heading += roll(dice, -WANDER, WANDER)


@routine
def _fill(plan: Plan, first: int, share: Vec, ticks: int, jump: float) -> int:
    """Segments from `first` on that last so many ticks. Returns the index of the next."""
    heading, pace, index = math.atan2(share.x, share.z), min(length(share), 1.0), first
    while ticks > 0 and index < SEGMENTS:
        repeats = min(ticks, MAX_REPEATS - REPEATS_MUTATION)
        _set(plan.segments[index], heading, pace, repeats, jump)
        index, ticks = index + 1, ticks - repeats
    return index


@routine
def run_up_and_go(plan: Plan, first: Vec, turn_tick: int, then: Vec, jump_tick: int) -> None:
    """Two velocities, as shares of the top speed. It jumps if the plan lasts until `jump_tick`."""
    plan.power, plan.burns = 1.0, False
    index = _fill(plan, 0, first, turn_tick, 0.0)
    if jump_tick < PLAN_TICKS:
        index = _fill(plan, index, then, jump_tick - turn_tick, 0.0)
        index = _fill(plan, index, then, REPEATS_MUTATION, 1.0)
    _fill(plan, index, then, SEGMENTS * MAX_REPEATS, 0.0)


@inlined
def go_straight(plan: Plan, share: Vec, jump_tick: int) -> None:
    run_up_and_go(plan, share, 0, share, jump_tick)


@inlined
def _nudged(gene: float, change: float) -> float:
    return min(max(gene + change, 0.0), 1.0)


@routine
def mutate(plan: Plan, dice: Dice, live_ticks: int) -> None:
    """Change some genes, at least one, of the segments that start within `live_ticks`."""
    live, start = 0, 0
    while live < SEGMENTS and start < live_ticks:
        start += plan.segments[live].repeats
        live += 1
    count = GENES * live + 2
    certain = int(roll(dice, 0.0, float(count)))
    for gene in range(count):
        if gene != certain and roll(dice, 0.0, 1.0) >= MUTATION_RATE:
            continue
        segment, change = plan.segments[min(gene // GENES, SEGMENTS - 1)], roll(dice, -1.0, 1.0)
        if gene == count - 1:
            plan.burns = not plan.burns
        elif gene == count - 2:
            plan.power = _nudged(plan.power, 1.2 * change * abs(change))
        elif gene % GENES == 0:
            segment.heading += HEADING_MUTATION * change * change * change
        elif gene % GENES == 1:
            segment.pace = _nudged(segment.pace, PACE_MUTATION * change * abs(change))
        elif gene % GENES == 2:
            step = 1 + int(REPEATS_MUTATION * change * change)
            repeats = segment.repeats + (step if change > 0 else -step)
            segment.repeats = min(max(repeats, 0), MAX_REPEATS)
        else:
            segment.jump = _nudged(segment.jump, change)


@inlined
def segment_at(plan: Plan, tick: int) -> Segment:
    index, end = 0, plan.segments[0].repeats
    while index < SEGMENTS - 1 and end <= tick:
        index += 1
        end += plan.segments[index].repeats
    return plan.segments[index]


@routine
def drop_first_tick(plan: Plan) -> None:
    """What is left of the plan one tick later."""
    first = segment_at(plan, 0)
    first.repeats = max(first.repeats - 1, 0)
    if plan.segments[0].repeats == 0:
        for index in range(SEGMENTS - 1):
            _copy(plan.segments[index + 1], plan.segments[index])
        last = plan.segments[SEGMENTS - 1]
        last.repeats, last.jump = MAX_REPEATS // 2, 0.0


@inlined
def segment_velocity(segment: Segment, top_speed: float) -> Vec:
    speed = segment.pace * top_speed
    return Vec(math.sin(segment.heading) * speed, 0.0, math.cos(segment.heading) * speed)


@inlined
def kick_speed(robot: Body, ball: Vec, power: float) -> float:
    """The jump speed for a robot in the air."""
    landing = robot.velocity.y < 0 and robot.position.y < ROBOT_MAX_RADIUS + 0.3
    swells = within(robot.position, ball, KICK_RANGE) and not landing  # or it would bounce up
    return MAX_JUMP_SPEED * power if swells else 0.0


@inlined
def follow(
    plan: Plan,
    segment: Segment,
    velocity: Vec,
    robot: Body,
    ball: Vec,
    may_burn: bool,
    command: Command,
) -> None:
    """The command for one tick of a segment, in a rollout and in the match alike."""
    command.target_velocity, command.jump_speed, command.use_nitro = velocity, 0.0, False
    if robot.touching:
        if segment.jump > JUMP_THRESHOLD:
            command.jump_speed = MAX_JUMP_SPEED
        return
    command.jump_speed = kick_speed(robot, ball, plan.power)
    if may_burn and plan.burns and robot.nitro > 0:
        command.target_velocity = (ball - robot.position) * FIXED_THRUST_SPEED
        command.use_nitro = True
