"""One tick of the genetic bot: who does what, who searches, and how hard."""

from typing import Annotated

from agents.soccer.evolution import TO_POST, Budget, Ranking, evolve
from agents.soccer.judges.panel import Judges
from agents.soccer.outlook import add_extra, play_outlook
from agents.soccer.plan import (
    PLAN_TICKS,
    Plan,
    clone,
    drop_first_tick,
    follow,
    go_straight,
    segment_at,
    segment_velocity,
)
from agents.soccer.posts import (
    KEEPER_WIDTH,
    keeper_post,
    landing_post,
    nearest_pack,
    support_post,
    tick_of_goal,
)
from agents.soccer.reach import CONTACT, Reach, first_claim, map_reach
from agents.soccer.rollout import Situation, prepare
from agents.soccer.senses import Senses, ball_as_seen, is_due, watch_rivals
from agents.soccer.steering import (
    NOBODY,
    goal_centre,
    ground_distance,
    keeper_of,
    nearest_member,
    run,
    velocity_to_stop_at,
)
from agents.soccer.terms import TERM_COUNT, Role
from game.kernels import inlined, kernel, routine
from game.records import Array, Record
from game.soccer.constants import MAX_TEAM_SIZE, RUN_SPEED
from game.soccer.forecast import Forecast, update_forecast
from game.soccer.skipping import within
from game.soccer.world import (
    BALL,
    NEVER,
    Body,
    Command,
    World,
    attack_direction,
    copy_motion,
    robot_id,
    team_size,
)
from game.vector import ZERO, Vec

NEAR, MIDDLE = 12.0, 22.0  # distances to the ball that part the three budgets
NEAR_BUDGET = Budget(random_plans=24, strikes=80, clones=7, generations=8)
MIDDLE_BUDGET = Budget(random_plans=12, strikes=60, clones=5, generations=6)
FAR_BUDGET = Budget(random_plans=8, strikes=40, clones=4, generations=4)
FLIGHT_BUDGET = Budget(random_plans=4, strikes=0, clones=2, generations=2)

SIMULATED_RANGE = 25.0  # a robot in the air farther than this from the ball's path is left out
LOW_TANK = 60.0
PACK_RANGE = 8.0  # an attacker with time to spare goes this far for nitro
KEEPER_PACK_RANGE = 30.0
SPARE_TICKS = 60
KEEPER_PATIENCE, RIVAL_PATIENCE = 0.75, 0.3


class Mind(Record):
    """What the bot keeps for one of its robots."""

    plan: Plan
    has_plan: bool  # otherwise it just runs to its post
    touch_tick: int  # of the plan, counted from the latest decision
    meeting: int  # roughly when it could first be at the ball
    situation: Situation  # at its latest decision
    ranking: Ranking


class Team(Record):
    senses: Senses
    keeper_line: float
    keeper_zone: float
    nearby: float
    forecast: Forecast
    reach: Reach  # scratch
    minds: Annotated[list[Mind], MAX_TEAM_SIZE]


@inlined
def scaled_budget(budget: Budget, effort: float) -> Budget:
    random_plans, strikes = int(budget.random_plans * effort), int(budget.strikes * effort)
    return Budget(random_plans, strikes, max(int(budget.clones * effort), 1), budget.generations)


@inlined
def _budget(robot: Body, ball: Vec, effort: float) -> Budget:
    distance = ground_distance(robot.position, ball)
    if not robot.touching and (robot.velocity.y > 0 or robot.position.y > CONTACT):
        return scaled_budget(FLIGHT_BUDGET, effort)
    if distance < NEAR:
        return scaled_budget(NEAR_BUDGET, effort)
    return scaled_budget(MIDDLE_BUDGET if distance < MIDDLE else FAR_BUDGET, effort)


@routine
def _comes_within(forecast: Forecast, place: Vec, distance: float, ticks: int) -> bool:
    for tick in range(ticks + 1):
        if ground_distance(forecast.moments[tick].position, place) < distance:
            return True
    return False


@inlined
def _keeper(team: Team, world: World) -> int:
    """A person keeps goal only by standing in front of it; otherwise a bot stays back."""
    keeper, home = (
        keeper_of(world, team.senses.side),
        goal_centre(-attack_direction(team.senses.side)),
    )
    if keeper == team.senses.benched and keeper != NOBODY:
        person = world.bodies[robot_id(world, team.senses.side, keeper)]
        if ground_distance(person.position, home) > KEEPER_WIDTH:
            return nearest_member(world, team.senses.side, home, keeper)
    return keeper


@inlined
def _is_simulated(robot: Body, forecast: Forecast, nearby: float) -> bool:
    if robot.touching:
        return within(robot.position, forecast.moments[0].position, nearby)
    return _comes_within(forecast, robot.position, SIMULATED_RANGE, PLAN_TICKS)


@routine
def _look_around(team: Team, world: World, member: int, keeper: int) -> None:
    """Fill in the other robots: what they can reach, and what they are expected to do."""
    situation, forecast = team.minds[member].situation, team.forecast
    sides, outlook, size = situation.sides, situation.outlook, team_size(world)
    sides.rivals.count, sides.mates.count, outlook.count = size, 0, 0
    # A keeper that dived at a guess would be beaten, so it trusts only what is in the air.
    nearby, their_keeper = (
        0.0 if member == keeper else team.nearby,
        keeper_of(world, 1 - team.senses.side),
    )
    for other in range(size):
        rival = world.bodies[robot_id(world, 1 - team.senses.side, other)]
        reach = sides.rivals.members[other]
        map_reach(reach, rival, RUN_SPEED)
        reach.patience = KEEPER_PATIENCE if other == their_keeper else RIVAL_PATIENCE
        if _is_simulated(rival, forecast, nearby):
            extra = add_extra(outlook, world, robot_id(world, 1 - team.senses.side, other), True)
            extra.thrust = team.senses.sightings[other].thrust
        if other == member:
            continue
        mate, mind = world.bodies[robot_id(world, team.senses.side, other)], team.minds[other]
        map_reach(sides.mates.members[sides.mates.count], mate, team.senses.speed)
        sides.mates.members[sides.mates.count].patience = KEEPER_PATIENCE
        sides.mates.count += 1
        if _is_simulated(mate, forecast, nearby):
            extra = add_extra(outlook, world, robot_id(world, team.senses.side, other), False)
            if mind.has_plan:
                clone(mind.plan, extra.plan)
            else:
                go_straight(extra.plan, mate.velocity / team.senses.speed, PLAN_TICKS)


@inlined
def _first_rival_claim(situation: Situation) -> int:
    rivals, forecast = situation.sides.rivals, situation.outlook.ball
    first = first_claim(rivals.members[0], forecast, 0.5)
    for index in range(1, rivals.count):
        first = min(first, first_claim(rivals.members[index], forecast, 0.5))
    return first


@routine
def _post_keeper(mind: Mind, team: Team) -> bool:
    situation, forecast = mind.situation, mind.situation.outlook.ball
    forward, ball = situation.sides.forward, forecast.moments[0]
    situation.post = keeper_post(forecast, _first_rival_claim(situation), forward, team.keeper_line)
    is_safe = ball.position.z * forward > 0 and ball.velocity.z * forward > 0
    if is_safe and _wants_pack(situation, KEEPER_PACK_RANGE):
        situation.post = situation.pack
    threatened = tick_of_goal(forecast, -forward) != NEVER
    return threatened or _comes_within(
        forecast, goal_centre(-forward), team.keeper_zone, PLAN_TICKS
    )


@inlined
def _wants_pack(situation: Situation, distance: float) -> bool:
    robot = situation.robot
    is_near = situation.has_pack and within(robot.position, situation.pack, distance)
    return is_near and robot.nitro < LOW_TANK


@routine
def _post_field_player(mind: Mind, team: Team, gives_way: bool, is_second: bool) -> bool:
    situation, forecast = mind.situation, mind.situation.outlook.ball
    forward = situation.sides.forward
    if gives_way or is_second:
        situation.role = Role.SUPPORT.value
        situation.post = support_post(forecast.moments[0].position, forward, is_second)
    else:
        situation.post = landing_post(situation.robot, team.senses.speed, forecast, forward)
    has_time = situation.role == Role.SUPPORT.value or mind.meeting > SPARE_TICKS
    if has_time and _wants_pack(situation, PACK_RANGE):
        situation.post = situation.pack
    return is_second or not gives_way


@routine
def _assess(team: Team, world: World, member: int, keeper: int, sandbox: World) -> bool:
    """Give the robot its role and post. True if the ball is worth a search."""
    mind, side = team.minds[member], team.senses.side
    situation, robot = mind.situation, world.bodies[robot_id(world, side, member)]
    copy_motion(robot, situation.robot)
    situation.sides.forward, situation.speed = attack_direction(side), team.senses.speed
    pack = nearest_pack(world, robot.position)
    situation.has_pack, situation.pack = pack != NOBODY, world.packs[max(pack, 0)].position
    _look_around(team, world, member, keeper)
    play_outlook(
        situation.outlook, team.forecast, situation.sides.forward, team.senses.speed, sandbox
    )
    map_reach(team.reach, robot, team.senses.speed)
    mind.meeting = first_claim(team.reach, situation.outlook.ball, 0.0)

    if member == keeper:
        situation.role = Role.KEEPER.value
        involved = _post_keeper(mind, team)
    else:
        situation.role = Role.ATTACKER.value
        soon = team.forecast.moments[PLAN_TICKS // 2].position
        behind = soon - Vec(0.0, 0.0, 4.0 * situation.sides.forward)
        is_second = member != nearest_member(world, side, behind, keeper)
        back = team.minds[max(keeper, 0)]
        keeper_goes = keeper != NOBODY and back.has_plan and back.touch_tick != NEVER
        gives_way = keeper_goes and back.touch_tick < mind.meeting
        involved = _post_field_player(mind, team, gives_way, is_second)
    if not robot.touching:
        return _comes_within(situation.outlook.ball, robot.position, SIMULATED_RANGE, PLAN_TICKS)
    return involved and mind.meeting < PLAN_TICKS


@routine
def _think(
    team: Team,
    world: World,
    member: int,
    keeper: int,
    weights: Array,
    judges: Judges,
    pool: Array,
    sandbox: World,
    no_paths: Array,
) -> None:
    mind, situation = team.minds[member], team.minds[member].situation
    if not mind.has_plan:
        go_straight(mind.plan, ZERO, PLAN_TICKS)
    mind.has_plan, mind.ranking.evaluated = False, 0
    if not _assess(team, world, member, keeper, sandbox):
        return
    for term in range(TERM_COUNT):
        situation.weights[term] = weights[situation.role, term]
    prepare(situation, judges)
    budget = _budget(situation.robot, world.bodies[BALL].position, team.senses.effort)
    best = evolve(
        pool, mind.ranking, mind.plan, situation, mind.meeting, judges, sandbox, budget,
        team.senses.dice, no_paths,
    )  # fmt: skip
    clone(best.plan, mind.plan)
    team.senses.plans_evaluated += mind.ranking.evaluated
    mind.touch_tick = best.touch_tick
    # Without a touch in sight its post beats any short plan, unless the ball is in the way.
    must_dodge = pool[TO_POST].touch_tick != NEVER and best.jump_tick == NEVER
    mind.has_plan = best.touch_tick != NEVER or must_dodge


@inlined
def _carry_out(mind: Mind, team: Team, world: World, member: int, command: Command) -> None:
    robot = world.bodies[robot_id(world, team.senses.side, member)]
    if not mind.has_plan:
        run(command, velocity_to_stop_at(robot, mind.situation.post, team.senses.speed))
        return
    segment, ball = segment_at(mind.plan, 0), world.bodies[BALL].position
    velocity = segment_velocity(segment, team.senses.speed)
    may_burn = world.tick - team.senses.decided_tick <= mind.touch_tick
    follow(mind.plan, segment, velocity, robot, ball, may_burn, command)


@kernel
def decide(
    state: Array,
    memory: Array,
    weights: Array,
    judges: Judges,
    pools: Array,
    sandbox: Array,
    no_paths: Array,
    commands: Array,
) -> None:
    world: World = state[0]
    team: Team = memory[0]
    size, keeper = team_size(world), _keeper(team, world)
    watch_rivals(team.senses, world)
    thinks = is_due(team.senses, world)
    if thinks:
        update_forecast(team.forecast, world.tick, ball_as_seen(team.senses, world), sandbox[0])
    for turn in range(size):
        member = (max(keeper, 0) + turn) % size  # the keeper first, as the others give way to it
        mind = team.minds[member]
        if world.reset_ticks > 0 or member == team.senses.benched:
            mind.has_plan, mind.ranking.evaluated, mind.situation.outlook.count = False, 0, 0
            mind.situation.post = mind.situation.robot.position
            run(commands[member], ZERO)
            continue
        if thinks:
            _think(
                team, world, member, keeper, weights, judges, pools[member], sandbox[0], no_paths
            )
        _carry_out(mind, team, world, member, commands[member])
    for member in range(size):
        if team.minds[member].has_plan:
            drop_first_tick(team.minds[member].plan)
