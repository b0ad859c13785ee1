"""One tick of the champion: each robot looks for a strike, the best goes, the rest back it up."""

from agents.soccer.champion.critic import Critic
from agents.soccer.champion.mind import LATER, NOW, STAGES, Desk, Mind, Role, Team
from agents.soccer.champion.move import age, obey
from agents.soccer.champion.prospect import (
    Prospect,
    add_actor,
    add_flying_rivals,
    chance_to_be_first,
    goal_ahead,
    play_prospect,
    weigh_rivals,
)
from agents.soccer.champion.runners import place_runners
from agents.soccer.champion.search import search_strike
from agents.soccer.champion.stations import choose_post, rearmost, run_clear
from agents.soccer.champion.trial import MISS, Task
from agents.soccer.champion.value import DISCOUNTS
from agents.soccer.outlook import load_robot
from agents.soccer.posts import nearest_pack
from agents.soccer.senses import ball_as_seen, is_due, watch_rivals
from agents.soccer.steering import NOBODY, goal_centre, ground_distance, run
from game.kernels import inlined, kernel, routine
from game.records import Array, copy_record
from game.soccer.constants import GOAL_LINE
from game.soccer.forecast import FORECAST_TICKS, update_forecast
from game.soccer.world import BALL, Command, World, attack_direction, robot_id, team_size
from game.vector import ZERO, flat, length

STRIKER_TRIALS, OTHER_TRIALS, FOLLOW_UP_TRIALS = 150, 50, 70
LOYALTY = 0.01  # goals by which another robot must beat the striker
KEEPER_ZONE = 25.0  # beside a person, the keeper plays only a ball this near the goal
# Two champions would each wait for the other to go first, so delay costs more over a slow ball.
SLOW_BALL, PATIENT_TICKS = 8.0, 30
IMPATIENCE = 0.003  # goals a second, for each tick after those
SAFE_CLEARANCE = 0.9  # the keeper leaves a shot to a striker who is this sure to get it
PROMISING = 0.12  # goals that a follow-up must be worth, or fetching nitro is better


@routine
def _foresee(
    team: Team, desk: Desk, world: World, critic: Critic, stage: int, sandbox: World
) -> None:
    prospect, senses = desk.stages[stage].prospect, team.senses
    prospect.count = prospect.first_tick = 0
    add_flying_rivals(prospect, world, senses, desk.forecast)
    if stage == LATER:
        strike = team.minds[team.striker].best[NOW]
        striker = add_actor(prospect, world, robot_id(world, senses.side, team.striker))
        copy_record(strike.move, striker.move)
        prospect.first_tick = strike.free_tick
    play_prospect(prospect, desk.forecast, sandbox)
    weigh_rivals(prospect, critic, desk.field, senses.side, team.tactics.caution)


@routine
def _brief(task: Task, team: Team, world: World, member: int, keeps_goal: bool) -> None:
    senses, tactics, costs = team.senses, team.tactics, task.costs
    task.identity, task.team = robot_id(world, senses.side, member), senses.side
    task.speed, task.proposal = senses.speed, tactics.proposal
    load_robot(world.bodies[task.identity], task.robot)
    pack = nearest_pack(world, task.robot.position)
    task.has_pack, task.pack = pack != NOBODY, world.packs[max(pack, 0)].position
    costs.wasted_jump = tactics.keeper_jump if keeps_goal else tactics.wasted_jump
    costs.nitro = tactics.nitro
    costs.delay = tactics.delay + IMPATIENCE * min(max(team.slow_ticks - PATIENT_TICKS, 0), 100)
    costs.leaving_goal = tactics.leaving_goal * keeps_goal
    costs.exposure = tactics.exposure * keeps_goal


@routine
def _trials_for(team: Team, desk: Desk, stage: int, member: int, keeper: int) -> int:
    """The keeper follows up only a kick that would leave the ball in its own goal."""
    senses, prospect = team.senses, desk.stages[stage].prospect
    must_save = member == keeper and goal_ahead(prospect, senses.side) < 0
    if member == senses.benched:
        return 0
    if stage == NOW:
        trials = STRIKER_TRIALS if member == team.striker or must_save else OTHER_TRIALS
        return 1 + int(trials * senses.effort)
    is_likely = _control(team, desk) > team.tactics.receiving
    receives = member != team.striker and (must_save or (member != keeper and is_likely))
    return 1 + int(FOLLOW_UP_TRIALS * senses.effort) if receives else 0


@inlined
def _control(team: Team, desk: Desk) -> float:
    """The chance that the striker gets to the ball."""
    if team.striker == NOBODY:
        return 0.0
    strike = team.minds[team.striker].best[NOW]
    return chance_to_be_first(desk.stages[NOW].prospect, strike.touch_tick)


@inlined
def _must_stay_home(team: Team, prospect: Prospect, touch_tick: int) -> bool:
    """A person cannot be counted on to cover the goal, and wants the ball too."""
    side, ball = team.senses.side, prospect.ball.moments[touch_tick].position
    is_far = ground_distance(ball, goal_centre(-attack_direction(side))) > KEEPER_ZONE
    return team.senses.benched != NOBODY and is_far and goal_ahead(prospect, side) >= 0


@routine
def _pick_striker(team: Team, desk: Desk, world: World, keeper: int) -> int:
    """The best strike, unless a teammate who can no longer turn back gets there sooner."""
    prospect, side, deadline = desk.stages[NOW].prospect, team.senses.side, FORECAST_TICKS
    for member in range(team_size(world)):
        strike = team.minds[member].best[NOW]
        is_flying = not world.bodies[robot_id(world, side, member)].touching
        if strike.score > MISS and is_flying and strike.move.jump_tick < 0:
            deadline = min(deadline, strike.touch_tick)
    striker, best, end = NOBODY, MISS, prospect.end_tick
    if goal_ahead(prospect, side) > 0 and deadline == FORECAST_TICKS:
        best = prospect.lost[end] + prospect.free[end] * DISCOUNTS[end]  # for leaving it alone
    for member in range(team_size(world)):
        strike = team.minds[member].best[NOW]
        score = strike.score + LOYALTY * (member == team.striker)
        is_in_time = strike.score > MISS and strike.touch_tick <= deadline
        stays = member == keeper and _must_stay_home(team, prospect, strike.touch_tick)
        if is_in_time and not stays and score > best:
            striker, best = member, score
    return striker


@inlined
def _commit(mind: Mind, stage: int, role: Role) -> None:
    copy_record(mind.best[stage].move, mind.move)
    mind.touch_tick, mind.role = mind.best[stage].touch_tick, role.value


@routine
def _goes_for_ball(team: Team, desk: Desk, member: int, keeper: int, is_flying: bool) -> bool:
    """Commit the robot to a strike, a save or a follow-up, if it has one that is called for."""
    mind, now = team.minds[member], desk.stages[NOW].prospect
    is_needed = goal_ahead(now, team.senses.side) < 0 and _control(team, desk) < SAFE_CLEARANCE
    if member == team.striker:
        _commit(mind, NOW, Role.STRIKER)
    elif is_needed and mind.best[NOW].score > MISS and (member == keeper or is_flying):
        _commit(mind, NOW, Role.KEEPER)
    elif mind.best[LATER].score > (MISS if member == keeper else PROMISING):
        _commit(mind, LATER, Role.RECEIVER)
    else:
        return False
    return True


@routine
def _age_plans(team: Team, desk: Desk, elapsed: int) -> None:
    is_kicked = team.striker != NOBODY and team.minds[team.striker].touch_tick < elapsed
    for member in range(len(team.minds)):
        mind = team.minds[member]
        if is_kicked and mind.role == Role.RECEIVER.value:
            copy_record(mind.best[LATER], mind.best[NOW])
        for stage in range(STAGES):
            best = mind.best[stage]
            age(best.move, elapsed)
            best.aim.tick, best.score = best.aim.tick - elapsed, MISS
            desk.stages[stage].searches[member].tried = 0


@routine
def _think(
    team: Team,
    desk: Desk,
    world: World,
    critic: Critic,
    pools: Array,
    sandbox: World,
    no_paths: Array,
) -> None:
    senses, size = team.senses, team_size(world)
    place_runners(desk.field, world)
    keeper = rearmost(team, desk, world, NOBODY)
    for stage in range(STAGES):
        _foresee(team, desk, world, critic, stage, sandbox)
        for member in range(size):
            search, best = desk.stages[stage].searches[member], team.minds[member].best[stage]
            _brief(search.task, team, world, member, member == keeper)
            trials = _trials_for(team, desk, stage, member, keeper)
            if trials > 0:
                search_strike(
                    search, pools[stage, member], best, trials, desk.stages[stage].prospect, critic,
                    desk.field, sandbox, senses.dice, no_paths,
                )  # fmt: skip
                senses.plans_evaluated += search.tried
        if stage == NOW:
            team.striker = _pick_striker(team, desk, world, keeper)
            keeper = rearmost(team, desk, world, team.striker)
        if team.striker == NOBODY:
            break

    has_ball = _control(team, desk) > team.tactics.control
    expected = desk.stages[LATER if has_ball else NOW].prospect
    for member in range(size):
        mind, robot = team.minds[member], world.bodies[robot_id(world, senses.side, member)]
        if member != senses.benched and not _goes_for_ball(
            team, desk, member, keeper, not robot.touching
        ):
            mind.role = Role.KEEPER.value if member == keeper else Role.SUPPORT.value
            wanted = choose_post(mind, team, desk, world, robot, expected, has_ball)
            run_clear(desk, member, mind, wanted, stage, sandbox, no_paths)


@kernel
def decide(
    state: Array,
    memory: Array,
    desk: Array,
    critic: Array,
    pools: Array,
    sandbox: Array,
    no_paths: Array,
    commands: Array,
) -> None:
    world: World = state[0]
    team: Team = memory[0]
    senses = team.senses
    elapsed = min(max(world.tick - senses.decided_tick, 0), FORECAST_TICKS)
    watch_rivals(senses, world)
    ball = world.bodies[BALL]
    is_slow = abs(ball.position.z) < GOAL_LINE and length(flat(ball.velocity)) < SLOW_BALL
    team.slow_ticks = team.slow_ticks + 1 if is_slow else 0
    if is_due(senses, world):
        _age_plans(team, desk[0], elapsed)
        update_forecast(desk[0].forecast, world.tick, ball_as_seen(senses, world), sandbox[0])
        _think(team, desk[0], world, critic[0], pools, sandbox[0], no_paths)
    tick = world.tick - senses.decided_tick
    for member in range(team_size(world)):
        command: Command = commands[member]
        mind, robot = team.minds[member], world.bodies[robot_id(world, senses.side, member)]
        if world.reset_ticks > 0 or member == senses.benched:
            run(command, ZERO)
        else:
            obey(mind.move, tick, robot, ball.position, tick > mind.touch_tick, command)
