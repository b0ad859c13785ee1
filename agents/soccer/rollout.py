"""Playing one plan out on the exact physics, and scoring what comes of it."""

import math
from typing import Annotated

from agents.soccer.plan import JUMP_THRESHOLD, PLAN_TICKS, SEGMENTS, Plan, Segment
from agents.soccer.steering import goal_centre, ground_distance, run
from agents.soccer.terms import (
    DISCOUNTS,
    ROLE_WEIGHTS,
    ROLLOUT_TICKS,
    TERM_COUNT,
    Opponents,
    Role,
    Term,
    add_ball_terms,
)
from game.kernels import inlined, routine
from game.records import Array, Record
from game.soccer.constants import BALL_RADIUS, MAX_JUMP_SPEED, ROBOT_MAX_RADIUS, TICK
from game.soccer.forecast import Forecast, place_ball
from game.soccer.glide import FIXED_THRUST_SPEED
from game.soccer.physics import play_tick
from game.soccer.skipping import SPEED_GAIN, advance_ball_alone, advance_robot_alone, within
from game.soccer.world import BALL, NEVER, Body, Command, World, copy_motion
from game.vector import ZERO, Vec, flat, length, scaled_to

KICK_RANGE = 5.5  # in the air, a robot this near the ball swells, so that a touch is a kick
NITRO_RANGE = 12.0
RUN_UP = 2.0  # an attacker belongs this far behind the ball
CLIMB_RANGE = 7.0


class Tally(Record):
    terms: Annotated[list[float], TERM_COUNT]  # not yet weighted


class Waypoint(Record):
    place: Vec  # where the robot should be at this tick
    ball_step: float  # the most that the untouched ball moves in the next tick


class Situation(Record):
    """What all of one robot's rollouts share at one tick."""

    robot: Body
    role: int
    forward: float
    speed: float
    opponents: Opponents
    waypoints: Annotated[list[Waypoint], PLAN_TICKS + 1]
    untouched: Annotated[list[Tally], ROLLOUT_TICKS + 1]  # the forecast's terms up to each tick
    untouched_ticks: int  # until the forecast ends in a goal, or the rollout does


class Candidate(Record):
    plan: Plan
    terms: Annotated[list[float], TERM_COUNT]  # not yet weighted
    score: float
    touch_tick: int  # NEVER if it misses the ball
    live_ticks: int  # later genes made no difference, or came after the touch
    generation: int


@routine
def prepare(situation: Situation, forecast: Forecast, post: Vec) -> None:
    """Work out what no plan changes. `post` is where a robot that is not attacking belongs."""
    forward, untouched = situation.forward, situation.untouched
    for tick in range(PLAN_TICKS + 1):
        moment, waypoint = forecast.moments[tick], situation.waypoints[tick]
        waypoint.ball_step = (length(moment.velocity) + SPEED_GAIN) * TICK
        waypoint.place = post
        if situation.role == Role.ATTACKER.value:
            to_goal = flat(goal_centre(forward) - moment.position)
            waypoint.place = moment.position - scaled_to(to_goal, RUN_UP)
    situation.untouched_ticks = ROLLOUT_TICKS
    for tick in range(1, ROLLOUT_TICKS + 1):
        terms, moment = untouched[tick].terms, forecast.moments[tick]
        for term in range(TERM_COUNT):
            terms[term] = untouched[tick - 1].terms[term]
        if add_ball_terms(
            terms, moment.position, moment.velocity, tick, forward, situation.opponents
        ):
            situation.untouched_ticks = tick
            break


@inlined
def segment_velocity(plan: Plan, segment: Segment, speed: float) -> Vec:
    if plan.still:
        return ZERO
    return Vec(math.sin(segment.heading) * speed, 0.0, math.cos(segment.heading) * speed)


@inlined
def follow(
    segment: Segment, velocity: Vec, robot: Body, ball: Vec, may_burn: bool, command: Command
) -> None:
    """The command for one tick of a segment, in a rollout and in the match alike."""
    run(command, velocity)
    if robot.touching:
        if segment.jump > JUMP_THRESHOLD:
            command.jump_speed = MAX_JUMP_SPEED
        return
    if within(robot.position, ball, KICK_RANGE):
        command.jump_speed = MAX_JUMP_SPEED
    if may_burn and robot.nitro > 0 and within(robot.position, ball, NITRO_RANGE):
        command.target_velocity = (ball - robot.position) * FIXED_THRUST_SPEED
        command.use_nitro = True


@inlined
def _might_touch(robot: Body, ball: Vec, ball_step: float) -> bool:
    contact = BALL_RADIUS + ROBOT_MAX_RADIUS + ball_step
    speed = abs(robot.velocity.x) + abs(robot.velocity.y) + abs(robot.velocity.z)
    return within(robot.position, ball, contact + (speed + MAX_JUMP_SPEED + SPEED_GAIN) * TICK)


@inlined
def _note(paths: Array, tick: int, ball: Vec, robot: Vec) -> None:
    if len(paths):
        paths[tick].ball, paths[tick].robot = ball, robot


class PathPoint(Record):
    ball: Vec
    robot: Vec


@routine
def roll_out(
    candidate: Candidate, situation: Situation, forecast: Forecast, sandbox: World, paths: Array
) -> int:
    """Score the candidate's plan, and return how many ticks it ran.

    The ball is read from the forecast until the robot comes near it. `paths` is empty, or takes
    a PathPoint for each tick.
    """
    plan, terms, forward = candidate.plan, candidate.terms, situation.forward
    ball, robot = sandbox.bodies[BALL], sandbox.bodies[1]
    sandbox.robot_count, sandbox.tick = 1, 0
    copy_motion(situation.robot, robot)
    robot.ball_hit_tick = NEVER
    ball_position = forecast.moments[0].position
    _note(paths, 0, ball_position, robot.position)

    touch_tick, live_ticks, distance, jumps = NEVER, 0, 0.0, 0.0
    index, repeats_left, velocity = -1, 0, ZERO
    tick, end, parked = 0, situation.untouched_ticks, False
    while tick < end and (tick < PLAN_TICKS or touch_tick != NEVER or len(paths) > 0):
        if tick < PLAN_TICKS and not parked:
            if repeats_left == 0:
                while repeats_left == 0 and index < SEGMENTS - 1:
                    index += 1
                    repeats_left = plan.segments[index].repeats
                velocity = segment_velocity(plan, plan.segments[index], situation.speed)
            repeats_left -= 1
            untouched = touch_tick == NEVER
            follow(plan.segments[index], velocity, robot, ball_position, untouched, robot.command)
            if robot.touching:
                jumps += 1.0 if robot.command.jump_speed > 0 else 0.0
                live_ticks = tick + 1 if untouched else live_ticks
            if not untouched:
                play_tick(sandbox)
            elif _might_touch(robot, ball_position, situation.waypoints[tick].ball_step):
                place_ball(sandbox, forecast.moments[tick])
                play_tick(sandbox)
                if robot.ball_hit_tick != NEVER:
                    touch_tick, end = tick, ROLLOUT_TICKS
                    for term in range(TERM_COUNT):
                        terms[term] = situation.untouched[tick].terms[term]
            else:
                advance_robot_alone(robot)
            # Ramps have no closed form, and climbing one far from the ball leads nowhere.
            on_ramp = robot.touching and robot.touch_normal.y < 1
            parked = on_ramp and not within(robot.position, ball_position, CLIMB_RANGE)
        elif touch_tick != NEVER:
            advance_ball_alone(sandbox)

        tick += 1
        if touch_tick == NEVER:
            ball_position = forecast.moments[tick].position
            if tick <= PLAN_TICKS:
                place = situation.waypoints[tick].place
                distance += DISCOUNTS[tick] * ground_distance(robot.position, place)
        else:
            ball_position = ball.position
            if add_ball_terms(
                terms, ball_position, ball.velocity, tick, forward, situation.opponents
            ):
                end = tick
        _note(paths, tick, ball_position, robot.position)

    if touch_tick == NEVER:
        for term in range(TERM_COUNT):
            terms[term] = situation.untouched[situation.untouched_ticks].terms[term]
    else:
        terms[Term.TOUCH.value] = DISCOUNTS[touch_tick]
    terms[Term.DISTANCE.value], terms[Term.JUMP.value] = distance, jumps
    candidate.touch_tick, candidate.live_ticks, candidate.score = touch_tick, live_ticks, 0.0
    for term in range(TERM_COUNT):
        candidate.score += ROLE_WEIGHTS[situation.role, term] * terms[term]
    return tick
