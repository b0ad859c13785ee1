"""Playing one plan out on the exact physics, and scoring what comes of it."""

from typing import Annotated

from agents.soccer.judges.panel import Judges
from agents.soccer.outlook import Outlook, load_robot
from agents.soccer.plan import PLAN_TICKS, SEGMENTS, Plan, follow, segment_velocity
from agents.soccer.reach import CONTACT
from agents.soccer.scoring import (
    DISCOUNTS,
    ROLLOUT_TICKS,
    Sides,
    Tally,
    add_ball_terms,
    clear_tally,
    copy_tally,
    note_kick,
)
from agents.soccer.steering import ground_distance
from agents.soccer.terms import TERM_COUNT, Term
from game.kernels import inlined, routine
from game.records import Array, Record
from game.soccer.constants import (
    MAX_JUMP_SPEED,
    MAX_NITRO,
    PACK_RADIUS,
    ROBOT_MAX_RADIUS,
    ROBOT_RADIUS,
    TICK,
)
from game.soccer.forecast import place_ball
from game.soccer.physics import play_tick
from game.soccer.skipping import SPEED_GAIN, advance_ball_alone, advance_robot_alone, within
from game.soccer.world import BALL, NEVER, Body, World
from game.vector import ZERO, Vec

CLIMB_RANGE = 7.0
FOLLOW_UP_RANGE = 8.0  # once the ball that it kicked is this far away, a robot is left alone
SELF = 1  # the planning robot's place in the sandbox


class Situation(Record):
    """What all of one robot's rollouts share at one tick."""

    robot: Body
    role: int
    speed: float
    post: Vec  # where it belongs until it plays the ball
    pack: Vec  # the nearest nitro
    has_pack: bool
    weights: Annotated[list[float], TERM_COUNT]
    sides: Sides
    outlook: Outlook
    untouched: Annotated[list[Tally], ROLLOUT_TICKS + 1]  # the outlook's terms up to each tick
    untouched_ticks: int  # until the outlook ends in a goal, or the rollout does


class Candidate(Record):
    plan: Plan
    tally: Tally
    score: float
    jump_tick: int  # NEVER if it stays down
    touch_tick: int  # NEVER if it misses the ball
    live_ticks: int  # later genes made no difference, or came after the touch
    generation: int


class PathPoint(Record):
    ball: Vec
    robot: Vec


NO_PATHS = PathPoint.zeros(0)


@routine
def prepare(situation: Situation, judges: Judges) -> None:
    """Score the outlook, which every plan shares until it disturbs the ball."""
    outlook, untouched = situation.outlook, situation.untouched
    clear_tally(untouched[0])
    situation.untouched_ticks = ROLLOUT_TICKS
    for tick in range(1, ROLLOUT_TICKS + 1):
        tally, moment = untouched[tick], outlook.ball.moments[tick]
        copy_tally(untouched[tick - 1], tally)
        for index in range(outlook.count):
            if outlook.extras[index].is_rival and outlook.extras[index].kick_tick == tick - 1:
                tally.terms[Term.RIVAL_TOUCH.value] += DISCOUNTS[tick]
        if add_ball_terms(tally, moment.position, moment.velocity, tick, situation.sides, judges):
            situation.untouched_ticks = tick
            break


@inlined
def might_meet(robot: Body, position: Vec, velocity: Vec, contact: float) -> bool:
    """Whether it could touch a body that is there, within the next tick."""
    closing = robot.velocity - velocity
    speed = abs(closing.x) + abs(closing.y) + abs(closing.z) + MAX_JUMP_SPEED + 2 * SPEED_GAIN
    return within(robot.position, position, contact + speed * TICK)


@inlined
def _wake_extras(
    outlook: Outlook, tick: int, spent: int, moving: bool, ball_is_live: bool, sandbox: World
) -> int:
    """Put the extras that the robot or a disturbed ball might meet into the sandbox, as bits."""
    robot, ball, woken = sandbox.bodies[SELF], sandbox.bodies[BALL], 0
    sandbox.robot_count = SELF
    for index in range(outlook.count):
        other = outlook.extras[index].track[tick]
        if not spent >> index & 1 and (
            (moving and might_meet(other, robot.position, robot.velocity, 2 * ROBOT_MAX_RADIUS))
            or (ball_is_live and might_meet(other, ball.position, ball.velocity, CONTACT))
        ):
            sandbox.robot_count += 1
            load_robot(other, sandbox.bodies[sandbox.robot_count])
            woken |= 1 << index
    return woken


@routine
def _disturbed(outlook: Outlook, tick: int, woken: int, sandbox: World) -> tuple[int, int, int]:
    """The extras knocked off their tracks, and how many rivals met the ball and the robot."""
    disturbed = kicks = bumps = 0
    place = SELF
    for index in range(outlook.count):
        if woken >> index & 1:
            place += 1
            extra, body = outlook.extras[index], sandbox.bodies[place]
            if not within(body.velocity, extra.track[tick + 1].velocity, 1e-6):
                disturbed |= 1 << index
                if extra.is_rival and body.ball_hit_tick != NEVER:
                    kicks += 1
                elif extra.is_rival:
                    bumps += 1
    return disturbed, kicks, bumps


@inlined
def note_path(paths: Array, tick: int, ball: Vec, robot: Vec) -> None:
    if len(paths):
        paths[tick].ball, paths[tick].robot = ball, robot


@routine
def roll_out(
    candidate: Candidate, situation: Situation, judges: Judges, sandbox: World, paths: Array
) -> int:
    """Score the candidate's plan, and return how many ticks it ran.

    The ball and the extras are read from the outlook until the robot disturbs them. An extra that
    is knocked off its track drops out. `paths` is empty, or takes a PathPoint for each tick.
    """
    plan, tally, outlook = candidate.plan, candidate.tally, situation.outlook
    ball, robot, moments = sandbox.bodies[BALL], sandbox.bodies[SELF], outlook.ball.moments
    load_robot(situation.robot, robot)
    place_ball(sandbox, moments[0])
    note_path(paths, 0, ball.position, robot.position)

    touch_tick = jump_tick = NEVER
    live_ticks = spent = bumps = jumps = 0
    distance = rival_touches = 0.0
    index, repeats_left, velocity = -1, 0, ZERO
    tick, end, moving, ball_is_live = 0, situation.untouched_ticks, True, False
    while tick < end and (moving or ball_is_live or len(paths) > 0):
        if moving:
            if repeats_left == 0:
                while repeats_left == 0 and index < SEGMENTS - 1:
                    index += 1
                    repeats_left = plan.segments[index].repeats
                velocity = segment_velocity(plan.segments[index], situation.speed)
            repeats_left -= 1
            untouched, segment = touch_tick == NEVER, plan.segments[index]
            follow(plan, segment, velocity, robot, ball.position, untouched, robot.command)
            if robot.touching and robot.command.jump_speed > 0:
                jumps, jump_tick = jumps + 1, tick if jump_tick == NEVER else jump_tick
            if robot.touching and untouched:
                live_ticks = tick + 1

        near = moving and might_meet(robot, ball.position, ball.velocity, CONTACT)
        woken, was_live = 0, ball_is_live
        if tick < PLAN_TICKS:
            woken = _wake_extras(outlook, tick, spent, moving, ball_is_live or near, sandbox)
        if near or woken:
            play_tick(sandbox)
            disturbed, kicks, bumped = _disturbed(outlook, tick, woken, sandbox)
            spent, bumps = spent | disturbed, bumps + bumped
            rival_touches += kicks * DISCOUNTS[tick]
            ball_is_live |= robot.ball_hit_tick != NEVER or disturbed != 0
        else:
            if moving:
                advance_robot_alone(robot)
            if ball_is_live:
                advance_ball_alone(sandbox)

        if ball_is_live and not was_live:
            copy_tally(situation.untouched[tick], tally)
            end = ROLLOUT_TICKS
        if touch_tick == NEVER and robot.ball_hit_tick != NEVER:
            touch_tick = tick
            note_kick(tally, ball.position, ball.velocity, tick, situation.sides, judges)
        tick += 1
        if not ball_is_live:
            place_ball(sandbox, moments[tick])
        elif add_ball_terms(tally, ball.position, ball.velocity, tick, situation.sides, judges):
            end = tick
        if touch_tick == NEVER and tick <= PLAN_TICKS:
            distance += DISCOUNTS[tick] * ground_distance(robot.position, situation.post)
        note_path(paths, tick, ball.position, robot.position)
        if moving:
            moving = tick < PLAN_TICKS and _still_matters(robot, ball.position, touch_tick)
            if situation.has_pack and within(
                robot.position, situation.pack, ROBOT_RADIUS + PACK_RADIUS
            ):
                robot.nitro = MAX_NITRO

    if not ball_is_live:
        copy_tally(situation.untouched[situation.untouched_ticks], tally)
    terms = tally.terms
    terms[Term.RIVAL_TOUCH.value] += rival_touches
    terms[Term.DISTANCE.value], terms[Term.JUMP.value] = distance, jumps
    terms[Term.NITRO.value] = (robot.nitro - situation.robot.nitro) / MAX_NITRO
    terms[Term.BUMP.value] = bumps
    candidate.jump_tick, candidate.touch_tick = jump_tick, touch_tick
    candidate.live_ticks, candidate.score = live_ticks, 0.0
    for term in range(TERM_COUNT):
        candidate.score += situation.weights[term] * terms[term]
    return tick


@inlined
def _still_matters(robot: Body, ball: Vec, touch_tick: int) -> bool:
    if touch_tick != NEVER and not within(robot.position, ball, FOLLOW_UP_RANGE):
        return False
    # Ramps have no closed form, and climbing one far from the ball leads nowhere.
    on_ramp = robot.touching and robot.touch_normal.y < 1
    return not on_ramp or within(robot.position, ball, CLIMB_RANGE)
