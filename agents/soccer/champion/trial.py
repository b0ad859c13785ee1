"""Trying one move on the exact physics, and scoring what comes of it in goals."""

from enum import IntEnum
from typing import Annotated

from agents.soccer.champion.aim import LATE_TICKS, Aim
from agents.soccer.champion.critic import Critic
from agents.soccer.champion.move import Move, obey
from agents.soccer.champion.prospect import HORIZON, Prospect, contest_tick
from agents.soccer.champion.runners import Field, free_ball, place_runner
from agents.soccer.champion.value import path_worth
from agents.soccer.outlook import load_robot
from agents.soccer.reach import CONTACT
from agents.soccer.rollout import might_meet, note_path
from agents.soccer.steering import goal_centre, ground_distance
from game.kernels import inlined, routine
from game.records import Array, Record
from game.soccer.constants import (
    HALF_LENGTH,
    MAX_NITRO,
    PACK_RADIUS,
    ROBOT_MAX_RADIUS,
    ROBOT_RADIUS,
    TICK,
)
from game.soccer.forecast import place_ball
from game.soccer.physics import play_tick
from game.soccer.skipping import advance_robot_alone, within
from game.soccer.world import BALL, NEVER, Body, World, attack_direction
from game.vector import Vec

SELF = 1  # the planning robot's place in the sandbox
LONGEST_SCRAMBLE = 5  # ticks after the touch for which further ones are played out
LONGEST_CLIMB = 14  # ticks; ramps have no closed form
CLIMB_RANGE = 12.0
MISS = -9.0  # the score of a move that does not touch the ball
PACK_REACH = ROBOT_RADIUS + PACK_RADIUS
NEAR_HOME = 8.0
BUMP_RANGE = 2.6  # between centres
ELBOW_TICKS = 8  # a follow-up that comes sooner after the strike must keep clear of the others
SLIDING_TICKS = 8  # for so long, a robot that starts on a ramp may stay on it anywhere


class Term(IntEnum):
    GOAL = 0
    CONCEDE = 1
    OUR_TOUCH = 2
    THEIR_TOUCH = 3
    BEATEN_TO_IT = 4
    WASTED_JUMP = 5
    NITRO = 6
    DELAY = 7
    LEAVING_GOAL = 8


TERM_COUNT = len(Term)


class Costs(Record):
    """In goals."""

    wasted_jump: float
    nitro: float  # a full tank
    delay: float  # a second
    leaving_goal: float  # half the pitch
    exposure: float  # the same, if a rival gets to the ball first


class Task(Record):
    """One robot's search at one tick."""

    robot: Body
    identity: int
    team: int
    speed: float
    pack: Vec  # the nearest nitro
    has_pack: bool
    proposal: float  # the share of fresh aims that the network proposes
    costs: Costs


class Trial(Record):
    aim: Aim
    move: Move
    terms: Annotated[list[float], TERM_COUNT]
    score: float
    touch_tick: int  # NEVER if it misses the ball
    free_tick: int  # when the ball has got away
    is_bumped: bool  # whether it runs into another robot
    round: int


@inlined
def _wake_actors(prospect: Prospect, tick: int, awake: int, at_ball: bool, sandbox: World) -> int:
    """Bring in the actors that the robot might meet, or the ball if the robot is at it.

    `awake` is a queue of their indices plus one, three bits each, in the sandbox's order.
    """
    robot, ball = sandbox.bodies[SELF], sandbox.bodies[BALL]
    for index in range(prospect.count if tick < prospect.track_ticks else 0):
        other, queue = prospect.actors[index].track[tick], awake
        if might_meet(other, robot.position, robot.velocity, 2 * ROBOT_MAX_RADIUS) or (
            (at_ball or awake) and might_meet(other, ball.position, ball.velocity, CONTACT + 1)
        ):
            while queue and queue & 7 != index + 1:
                queue >>= 3
            if not queue:
                awake |= index + 1 << 3 * (sandbox.robot_count - SELF)
                sandbox.robot_count += 1
                load_robot(other, sandbox.bodies[sandbox.robot_count])
    return awake


@routine
def play_move(trial: Trial, task: Task, prospect: Prospect, sandbox: World, paths: Array) -> None:
    """Leaves the ball and the robot in the sandbox as they are at `free_tick`.

    The ball and the actors are read from the prospect until the robot comes near them.
    """
    move, moments = trial.move, prospect.ball.moments
    ball, robot = sandbox.bodies[BALL], sandbox.bodies[SELF]
    load_robot(task.robot, robot)
    place_ball(sandbox, moments[0])
    sandbox.robot_count, trial.touch_tick, trial.is_bumped = SELF, NEVER, False
    note_path(paths, 0, ball.position, robot.position)
    tick, awake, climbed, is_refuelled = 0, 0, 0, False
    end = min(move.last_tick, prospect.end_tick, HORIZON + LATE_TICKS)
    while tick < end:
        has_kicked = trial.touch_tick != NEVER
        obey(move, tick, robot, ball.position, has_kicked, robot.command)
        at_ball = has_kicked or might_meet(robot, ball.position, ball.velocity, CONTACT)
        awake = _wake_actors(prospect, tick, awake, at_ball, sandbox)
        if at_ball or awake:
            for place in range(SELF + 1, sandbox.robot_count + 1):
                actor = prospect.actors[(awake >> 3 * (place - SELF - 1) & 7) - 1]
                other = sandbox.bodies[place]
                is_done = actor.kick_tick != NEVER and tick > actor.kick_tick
                obey(actor.move, tick, other, ball.position, is_done, other.command)
                trial.is_bumped |= within(other.position, robot.position, BUMP_RANGE)
            sandbox.tick = tick
            play_tick(sandbox)
        else:
            advance_robot_alone(robot)
        if not has_kicked and robot.ball_hit_tick != NEVER:
            trial.touch_tick, end = tick, tick + 1 + LONGEST_SCRAMBLE
        tick += 1
        if task.has_pack and not is_refuelled and within(robot.position, task.pack, PACK_REACH):
            robot.nitro, is_refuelled = MAX_NITRO, True
        if trial.touch_tick == NEVER and not awake:
            place_ball(sandbox, moments[tick])
        note_path(paths, tick, ball.position, robot.position)
        if trial.touch_tick != NEVER:
            if not awake and not within(robot.position, ball.position, CONTACT + 0.1):
                break
        elif robot.touching and robot.touch_normal.y < 1:
            climbed += 1
            is_astray = not within(robot.position, moments[end].position, CLIMB_RANGE)
            if climbed > LONGEST_CLIMB or (is_astray and tick > SLIDING_TICKS):
                break
    trial.free_tick = tick


@routine
def try_move(
    trial: Trial,
    task: Task,
    prospect: Prospect,
    critic: Critic,
    field: Field,
    sandbox: World,
    paths: Array,
) -> None:
    """Fill in its terms and score. `paths` is empty, or takes a PathPoint for each tick."""
    play_move(trial, task, prospect, sandbox, paths)
    terms, costs, robot = trial.terms, task.costs, sandbox.bodies[SELF]
    for term in range(TERM_COUNT):
        terms[term] = 0.0
    is_in_the_way = prospect.first_tick > 0 and trial.is_bumped
    if trial.touch_tick < prospect.first_tick + ELBOW_TICKS * is_in_the_way:
        trial.score = MISS
        return
    runner = field.runners[task.identity - 1]
    place_runner(runner, robot, trial.free_tick)
    free_ball(field, trial.free_tick, task.identity - 1)
    worth = path_worth(critic, field, task.team, sandbox, trial.free_tick)
    place_runner(runner, task.robot, 0)

    contest = contest_tick(trial.touch_tick)
    free = prospect.free[contest]
    terms[Term.GOAL.value], terms[Term.CONCEDE.value] = free * worth.goal, free * worth.concede
    terms[Term.OUR_TOUCH.value] = free * worth.ours
    terms[Term.THEIR_TOUCH.value] = free * worth.theirs
    terms[Term.BEATEN_TO_IT.value] = prospect.lost[contest]
    if 0 <= trial.move.jump_tick <= trial.touch_tick:
        terms[Term.WASTED_JUMP.value] = costs.wasted_jump * (
            free - prospect.free[trial.move.jump_tick]
        )
    terms[Term.NITRO.value] = costs.nitro * (robot.nitro - task.robot.nitro) / MAX_NITRO
    terms[Term.DELAY.value] = -costs.delay * trial.touch_tick * TICK
    away = ground_distance(robot.position, goal_centre(-attack_direction(task.team))) - NEAR_HOME
    risk = costs.leaving_goal + costs.exposure * (1 - free)
    terms[Term.LEAVING_GOAL.value] = -risk * max(away, 0.0) / HALF_LENGTH
    trial.score = 0.0
    for term in range(TERM_COUNT):
        trial.score += terms[term]
