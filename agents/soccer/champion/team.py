"""One tick of the champion: every robot looks for a strike, the best goes, the rest take posts."""

import math
from enum import IntEnum
from typing import Annotated

from agents.soccer.champion.critic import Critic
from agents.soccer.champion.move import Move, age, just_run, obey
from agents.soccer.champion.prospect import (
    HORIZON,
    Prospect,
    add_actor,
    goal_ahead,
    play_prospect,
    weigh_rivals,
)
from agents.soccer.champion.runners import Field, place_runners
from agents.soccer.champion.search import Search, search_strike
from agents.soccer.champion.trial import MISS, Costs, Trial, play_move
from agents.soccer.champion.value import DISCOUNTS
from agents.soccer.outlook import load_robot
from agents.soccer.posts import KEEPER_WIDTH, keeper_post, landing_post
from agents.soccer.reach import seconds_to_land
from agents.soccer.senses import Senses, ball_as_seen, is_due, watch_rivals
from agents.soccer.steering import NOBODY, goal_centre, ground_distance, run, velocity_to_stop_at
from game.kernels import inlined, kernel, routine
from game.records import Array, Record, copy_record
from game.soccer.constants import MAX_TEAM_SIZE, TICK
from game.soccer.forecast import FORECAST_TICKS, Forecast, update_forecast
from game.soccer.world import NEVER, Command, World, attack_direction, robot_id, team_size
from game.vector import ZERO, Vec, dot, scaled_to

STRIKER_TRIALS, OTHER_TRIALS, FOLLOW_UP_TRIALS = 160, 60, 80
LOYALTY = 0.01  # goals by which another robot must beat the striker
LONGEST_FLIGHT = 50  # ticks of a rival's that are simulated
LOOKOUT_TICKS = 20  # for which a run to a post is checked for running into the play
DETOURS = (0.0, 0.6, -0.6, 1.3, -1.3, 2.2, -2.2)


class Role(IntEnum):
    STRIKER = 0
    KEEPER = 1
    SUPPORT = 2
    RECEIVER = 3


class Mind(Record):
    strike: Trial  # its best for the ball as it is
    follow_up: Trial  # its best for the ball after the striker's kick
    move: Move  # what it does
    touch_tick: int  # of that move, or NEVER
    role: int
    post: Vec


class Tactics(Record):
    """The bot's settings."""

    caution: float
    wasted_jump: float
    keeper_jump: float
    nitro: float
    delay: float
    leaving_goal: float
    exposure: float
    keeper_line: float
    support_lead: float
    support_drop: float
    low_tank: float
    pack_detour: float
    receiving: float


class Team(Record):
    senses: Senses
    tactics: Tactics
    striker: int
    minds: Annotated[list[Mind], MAX_TEAM_SIZE]


class Desk(Record):
    """What is worked out anew at every decision. Index 1 is for after the striker's kick."""

    forecast: Forecast
    field: Field
    prospects: Annotated[list[Prospect], 2]
    searches: Annotated[list[Search], 2 * MAX_TEAM_SIZE]
    scratch: Trial


@routine
def _foresee(team: Team, desk: Desk, world: World, critic: Critic, stage: int, sandbox: World) -> None:
    prospect, senses = desk.prospects[stage], team.senses
    prospect.count = 0
    for member in range(team_size(world)):
        identity = robot_id(world, 1 - senses.side, member)
        rival, thrust = world.bodies[identity], senses.sightings[member].thrust
        flight = min(int(seconds_to_land(rival) / TICK), LONGEST_FLIGHT)
        is_burning = dot(thrust, thrust) > 0
        if flight > 0 and _passes_near(desk.forecast, rival.position, rival.velocity, flight):
            move = add_actor(prospect, world, identity).move
            just_run(move, rival.velocity, LONGEST_FLIGHT if is_burning else flight)
            move.thrust, move.burn_until = scaled_to(thrust, 1.0), LONGEST_FLIGHT * is_burning
    if stage:
        striker = add_actor(prospect, world, robot_id(world, senses.side, team.striker))
        copy_record(team.minds[team.striker].move, striker.move)
    play_prospect(prospect, desk.forecast, sandbox)
    if stage:
        prospect.first_tick = team.minds[team.striker].strike.free_tick
    weigh_rivals(prospect, critic, desk.field, senses.side, team.tactics.caution)


@routine
def _passes_near(forecast: Forecast, position: Vec, velocity: Vec, ticks: int) -> bool:
    for tick in range(0, ticks + 1, 3):
        place = position + velocity * (tick * TICK)
        if ground_distance(place, forecast.moments[tick].position) < 12:
            return True
    return False


@routine
def _rearmost(team: Team, desk: Desk, world: World, except_member: int) -> int:
    """By when it could be home. A person counts only while standing in front of the goal."""
    side, rearmost, least = team.senses.side, NOBODY, math.inf
    home = goal_centre(-attack_direction(side))
    for member in range(team_size(world)):
        runner = desk.field.runners[robot_id(world, side, member) - 1]
        distance = ground_distance(runner.position + runner.velocity * max(runner.landing, 0.15), home)
        is_absent = member == team.senses.benched and distance > KEEPER_WIDTH
        distance += 20 * runner.landing - 3 * (team.minds[member].role == Role.KEEPER.value)
        if member != except_member and not is_absent and distance < least:
            rearmost, least = member, distance
    return rearmost


@inlined
def _price(costs: Costs, tactics: Tactics, keeps_goal: bool) -> None:
    costs.wasted_jump = tactics.keeper_jump if keeps_goal else tactics.wasted_jump
    costs.nitro, costs.delay = tactics.nitro, tactics.delay
    costs.leaving_goal = tactics.leaving_goal * keeps_goal
    costs.exposure = tactics.exposure * keeps_goal


@routine
def _search(
    team: Team,
    desk: Desk,
    world: World,
    critic: Critic,
    stage: int,
    member: int,
    keeps_goal: bool,
    pools: Array,
    sandbox: World,
    no_paths: Array,
) -> None:
    index, senses, mind = stage * MAX_TEAM_SIZE + member, team.senses, team.minds[member]
    search, kept = desk.searches[index], mind.follow_up if stage else mind.strike
    task = search.task
    task.identity, task.team, task.speed = robot_id(world, senses.side, member), senses.side, senses.speed
    load_robot(world.bodies[task.identity], task.robot)
    _price(task.costs, team.tactics, keeps_goal)
    is_busy = member == team.striker or (keeps_goal and goal_ahead(desk.prospects[0], senses.side) < 0)
    trials = FOLLOW_UP_TRIALS if stage else STRIKER_TRIALS if is_busy else OTHER_TRIALS
    best = search_strike(
        search, pools[index], kept, int(trials * senses.effort), desk.prospects[stage], critic,
        desk.field, sandbox, senses.dice, no_paths,
    )  # fmt: skip
    copy_record(best, kept)
    senses.plans_evaluated += search.tried


@routine
def _pick_striker(team: Team, desk: Desk, world: World, keeper: int) -> int:
    """The best strike, unless a teammate who can no longer turn back gets there sooner."""
    prospect, side, deadline = desk.prospects[0], team.senses.side, FORECAST_TICKS
    for member in range(team_size(world)):
        strike = team.minds[member].strike
        is_flying = not world.bodies[robot_id(world, side, member)].touching
        if strike.score > MISS and is_flying and strike.move.jump_tick < 0:
            deadline = min(deadline, strike.touch_tick)
    striker, best, end = NOBODY, MISS, prospect.end_tick
    if goal_ahead(prospect, side) > 0 and deadline == FORECAST_TICKS:
        best = prospect.lost[end] + prospect.free[end] * DISCOUNTS[end]
    for member in range(team_size(world)):
        strike = team.minds[member].strike
        score = strike.score + LOYALTY * (member == team.striker)
        is_rash = member == keeper and strike.terms[8] < -0.12 and goal_ahead(prospect, side) >= 0
        if strike.score > MISS and strike.touch_tick <= deadline and score > best and not is_rash:
            striker, best = member, score
    return striker


@routine
def _next_touch(prospect: Prospect) -> int:
    """When a rival has probably got to the ball, or the prospect's end."""
    tick = 0
    while tick < prospect.end_tick and prospect.free[tick] > 0.5:
        tick += 1
    return tick


@routine
def _via_pack(world: World, team: Team, member: int, post: Vec, spare: float, away_tick: int) -> Vec:
    """A pack instead of the post, if the tank is low and the detour is at most `spare` long."""
    robot, goal = world.bodies[robot_id(world, team.senses.side, member)], post
    if robot.nitro > team.tactics.low_tank:
        return post
    direct = ground_distance(robot.position, post)
    for index in range(world.pack_count):
        pack = world.packs[index]
        there = ground_distance(robot.position, pack.position)
        detour = there + ground_distance(pack.position, post) - direct
        if pack.respawn_ticks * TICK * team.senses.speed <= there and detour < spare:
            goal, spare = pack.position, detour
    return goal


@routine
def _run_to_post(mind: Mind, desk: Desk, search: Search, stage: int, is_pack: bool, sandbox: World, no_paths: Array) -> None:
    """By the straightest way that leaves the ball and the striker alone."""
    task, trial = search.task, desk.scratch
    wanted = velocity_to_stop_at(task.robot, mind.post, task.speed)
    if is_pack:
        wanted = scaled_to(Vec(mind.post.x - task.robot.position.x, 0.0, mind.post.z - task.robot.position.z), task.speed)
    just_run(mind.move, wanted, LOOKOUT_TICKS)
    mind.move.power = 0.0
    for angle in DETOURS:
        copy_record(mind.move, trial.move)
        if angle != 0:
            sine, cosine = math.sin(angle), math.cos(angle)
            turned = Vec(wanted.x * cosine + wanted.z * sine, 0.0, wanted.z * cosine - wanted.x * sine)
            trial.move.then = scaled_to(turned, task.speed)
        play_move(trial, task, desk.prospects[stage], sandbox, no_paths)
        if trial.touch_tick == NEVER and not (stage and trial.is_bumped):
            copy_record(trial.move, mind.move)
            return


@inlined
def _commit(mind: Mind, trial: Trial, role: int) -> None:
    copy_record(trial.move, mind.move)
    mind.touch_tick, mind.role = trial.touch_tick, role


@routine
def _think(
    team: Team, desk: Desk, world: World, critic: Critic, pools: Array, sandbox: World, no_paths: Array
) -> None:
    senses, tactics, size = team.senses, team.tactics, team_size(world)
    side, forward, now = senses.side, attack_direction(senses.side), desk.prospects[0]
    place_runners(desk.field, world)
    _foresee(team, desk, world, critic, 0, sandbox)
    keeper = _rearmost(team, desk, world, NOBODY) if size > 1 else NOBODY
    for member in range(size):
        team.minds[member].strike.score = MISS
        if member != senses.benched:
            _search(team, desk, world, critic, 0, member, member == keeper, pools, sandbox, no_paths)
    striker = team.striker = _pick_striker(team, desk, world, keeper)

    stage, control, focus_tick = 0, 0.0, _next_touch(now)
    if striker != NOBODY:
        strike = team.minds[striker].strike
        _commit(team.minds[striker], strike, Role.STRIKER.value)
        stage, control = 1, now.free[min(strike.touch_tick + 2, FORECAST_TICKS)]
        _foresee(team, desk, world, critic, 1, sandbox)
    keeper = _rearmost(team, desk, world, striker) if size > 1 else NOBODY
    expected = desk.prospects[1 if control > 0.7 else 0]
    threat_tick = _next_touch(expected)
    focus = expected.ball.moments[threat_tick].position
    for member in range(size):
        mind = team.minds[member]
        if member == striker or member == senses.benched:
            continue
        robot, search = world.bodies[robot_id(world, side, member)], desk.searches[member]
        mind.touch_tick = NEVER
        saves = goal_ahead(now, side) < 0 and mind.strike.score > MISS and control < 0.9
        if saves and (member == keeper or not robot.touching):
            _commit(mind, mind.strike, Role.KEEPER.value)
            continue
        may_receive = member != keeper or goal_ahead(desk.prospects[1], side) < 0
        if stage and may_receive and (control > tactics.receiving or member == keeper):
            _search(team, desk, world, critic, 1, member, member == keeper, pools, sandbox, no_paths)
            later, follow_up = desk.prospects[1], mind.follow_up
            if follow_up.score > MISS and (member == keeper or later.free[follow_up.touch_tick] > 0.15):
                _commit(mind, follow_up, Role.RECEIVER.value)
                continue
        if member == keeper:
            mind.role = Role.KEEPER.value
            post = keeper_post(now.ball, focus_tick, forward, tactics.keeper_line)
            flight = ground_distance(focus, goal_centre(-forward)) / 45
            spare = (threat_tick * TICK + flight - 0.7) * senses.speed - ground_distance(robot.position, post)
            if goal_ahead(now, side) < 0:
                spare = 0.0
        elif striker == NOBODY and goal_ahead(now, side) <= 0:
            mind.role, spare = Role.SUPPORT.value, 0.0
            post = landing_post(robot, senses.speed, now.ball, forward)
        else:
            mind.role, spare = Role.SUPPORT.value, tactics.pack_detour
            lead = tactics.support_lead if control > 0.7 else -tactics.support_drop
            post = Vec(focus.x * 0.4, 0.0, min(max(focus.z * forward + lead, -26.0), 24.0) * forward)
        mind.post = _via_pack(world, team, member, post, spare, HORIZON)
        _run_to_post(mind, desk, search, stage, mind.post != post, sandbox, no_paths)


@inlined
def _age_trial(trial: Trial, ticks: int) -> None:
    age(trial.move, ticks)
    trial.aim.tick -= ticks


@kernel
def decide(
    state: Array,
    memory: Array,
    desks: Array,
    critic: Array,
    pools: Array,
    sandbox: Array,
    no_paths: Array,
    commands: Array,
) -> None:
    world: World = state[0]
    team: Team = memory[0]
    desk: Desk = desks[0]
    senses, size = team.senses, team_size(world)
    elapsed = min(max(world.tick - senses.decided_tick, 0), FORECAST_TICKS)
    watch_rivals(senses, world)
    if is_due(senses, world):
        for index in range(len(desk.searches)):
            desk.searches[index].tried = 0
        for member in range(size):
            mind = team.minds[member]
            if mind.role == Role.RECEIVER.value and desk.prospects[1].first_tick <= elapsed + 1:
                copy_record(mind.follow_up, mind.strike)
            _age_trial(mind.strike, elapsed)
            _age_trial(mind.follow_up, elapsed)
        update_forecast(desk.forecast, world.tick, ball_as_seen(senses, world), sandbox[0])
        _think(team, desk, world, critic[0], pools, sandbox[0], no_paths)
    for member in range(size):
        command: Command = commands[member]
        mind, tick = team.minds[member], world.tick - senses.decided_tick
        if world.reset_ticks > 0 or member == senses.benched:
            run(command, ZERO)
        else:
            robot = world.bodies[robot_id(world, senses.side, member)]
            obey(mind.move, tick, robot, world.bodies[0].position, tick > mind.touch_tick, command)
