"""Where the robots that do not strike belong, and how they get there."""

import math

from agents.soccer.champion.mind import NOW, Desk, Mind, Role, Team
from agents.soccer.champion.move import just_run
from agents.soccer.champion.proposals import SHOT_SPEED
from agents.soccer.champion.prospect import Prospect, goal_ahead, rival_touch_tick
from agents.soccer.champion.trial import play_move
from agents.soccer.posts import KEEPER_WIDTH, keeper_post, landing_post
from agents.soccer.steering import NOBODY, goal_centre, ground_distance, velocity_to_stop_at
from game.kernels import inlined, routine
from game.records import Array, copy_record
from game.soccer.constants import TICK
from game.soccer.world import NEVER, Body, World, attack_direction, robot_id, team_size
from game.vector import Vec, flat, scaled_to

TURNING_SECONDS = 0.15
KEEPER_TENURE = 3.0  # by how much another must be nearer home to take the goal over
LANDING_COST = 20.0  # the distance from home that a second in the air counts for
SUPPORT_RANGE = (-26.0, 24.0)  # along the pitch
LOOKOUT_TICKS = 20  # for which a run to a post is checked for running into the play
DETOURS = (0.0, 0.6, -0.6, 1.3, -1.3, 2.2, -2.2)  # radians


@routine
def rearmost(team: Team, desk: Desk, world: World, except_member: int) -> int:
    """By when it could be home. A person counts only while standing in front of the goal."""
    side, found, least = team.senses.side, NOBODY, math.inf
    home = goal_centre(-attack_direction(side))
    for member in range(team_size(world) if team_size(world) > 1 else 0):
        runner = desk.field.runners[robot_id(world, side, member) - 1]
        place = runner.position + runner.velocity * max(runner.landing, TURNING_SECONDS)
        distance = ground_distance(place, home)
        is_absent = member == team.senses.benched and distance > KEEPER_WIDTH
        distance += LANDING_COST * runner.landing
        distance -= KEEPER_TENURE * (team.minds[member].role == Role.KEEPER.value)
        if member != except_member and not is_absent and distance < least:
            found, least = member, distance
    return found


@inlined
def _by_way_of_nitro(world: World, robot: Body, post: Vec, speed: float, spare: float) -> Vec:
    """The pack that is least out of its way, if that is under `spare`. Otherwise the post."""
    goal, direct = post, ground_distance(robot.position, post)
    for index in range(world.pack_count):
        pack = world.packs[index]
        there = ground_distance(robot.position, pack.position)
        detour = there + ground_distance(pack.position, post) - direct
        if pack.respawn_ticks * TICK * speed <= there and detour < spare:
            goal, spare = pack.position, detour
    return goal


@routine
def choose_post(
    mind: Mind,
    team: Team,
    desk: Desk,
    world: World,
    robot: Body,
    expected: Prospect,
    has_ball: bool,
) -> Vec:
    """Set its post by its role, and return the velocity that takes it there."""
    tactics, side, speed = team.tactics, team.senses.side, team.senses.speed
    forward, now = attack_direction(side), desk.stages[NOW].prospect
    their_tick, spare = rival_touch_tick(expected), 0.0
    focus = expected.ball.moments[their_tick].position
    if mind.role == Role.KEEPER.value:
        post = keeper_post(expected.ball, their_tick, forward, tactics.keeper_line)
        if goal_ahead(now, side) >= 0:
            shot = their_tick * TICK + ground_distance(focus, goal_centre(-forward)) / SHOT_SPEED
            spare = (shot - tactics.keeper_margin) * speed - ground_distance(robot.position, post)
    elif team.striker == NOBODY and goal_ahead(now, side) <= 0:
        post = landing_post(robot, speed, now.ball, forward)
    else:
        along = focus.z * forward + (tactics.support_lead if has_ball else -tactics.support_drop)
        along = min(max(along, SUPPORT_RANGE[0]), SUPPORT_RANGE[1])
        post = Vec(focus.x * tactics.support_width, 0.0, along * forward)
        spare = tactics.pack_detour
    is_low = robot.nitro < tactics.low_tank
    mind.post = _by_way_of_nitro(world, robot, post, speed, spare) if is_low else post
    if mind.post != post:
        return scaled_to(flat(mind.post - robot.position), speed)
    return velocity_to_stop_at(robot, post, speed)


@routine
def run_clear(
    desk: Desk, member: int, mind: Mind, wanted: Vec, stage: int, sandbox: World, no_paths: Array
) -> None:
    """The run nearest to `wanted` that leaves the ball and the striker alone."""
    task, trial = desk.stages[NOW].searches[member].task, desk.scratch
    just_run(mind.move, wanted, LOOKOUT_TICKS)
    mind.move.power, mind.touch_tick = 0.0, NEVER
    for turn in DETOURS:
        copy_record(mind.move, trial.move)
        if turn != 0:
            heading = math.atan2(wanted.x, wanted.z) + turn
            trial.move.then = Vec(math.sin(heading), 0.0, math.cos(heading)) * task.speed
        play_move(trial, task, desk.stages[stage].prospect, sandbox, no_paths)
        if trial.touch_tick == NEVER and not (stage != NOW and trial.is_bumped):
            copy_record(trial.move, mind.move)
            return
