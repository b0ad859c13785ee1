"""One tick of the genetic bot: who does what, who searches, and how hard."""

from typing import Annotated

from agents.soccer.evolution import Budget, Ranking, evolve, meeting_tick
from agents.soccer.plan import (
    PLAN_TICKS,
    Plan,
    clone,
    current_segment,
    drop_first_tick,
    stand_still,
)
from agents.soccer.rollout import RUN_UP, Situation, follow, prepare, segment_velocity
from agents.soccer.steering import (
    NOBODY,
    goal_centre,
    ground_distance,
    keeper_of,
    nearest_member,
    run,
    velocity_to_stop_at,
)
from agents.soccer.terms import JUMP_REACH, ROLLOUT_TICKS, TOUCH_DISTANCE, Role
from game.chance import Dice, roll
from game.kernels import inlined, kernel, routine
from game.records import Array, Record
from game.soccer.constants import GOAL_LINE, MAX_TEAM_SIZE, TICK
from game.soccer.forecast import FORECAST_TICKS, Forecast, Moment, update_forecast
from game.soccer.world import (
    BALL,
    NEVER,
    Command,
    World,
    attack_direction,
    copy_motion,
    robot_id,
    team_size,
)
from game.vector import ZERO, Vec

NEAR, MIDDLE = 12.0, 22.0  # distances to the ball that part the three budgets
NEAR_BUDGET = Budget(random_plans=24, leaps=16, clones=5, generations=7)
MIDDLE_BUDGET = Budget(random_plans=16, leaps=12, clones=4, generations=4)
FAR_BUDGET = Budget(random_plans=8, leaps=8, clones=3, generations=2)

KEEPER_LINE = 38.0
KEEPER_SWAY = 0.3  # the share of the ball's x that the keeper follows
KEEPER_WIDTH = 10.0
KEEPER_ZONE = 20.0  # it plays a ball that comes this near its goal
SUPPORT_DISTANCE = 16.0
SUPPORT_ZONE = 9.0


class Mind(Record):
    """What the bot keeps for one of its robots."""

    plan: Plan
    has_plan: bool  # otherwise it just runs to `destination`
    destination: Vec
    situation: Situation  # at its latest decision
    ranking: Ranking


class Team(Record):
    side: int
    speed: float
    effort: float
    reaction_ticks: int
    blur: float
    seen_ball: Moment
    benched: int  # a member that someone else steers, or NOBODY
    dice: Dice
    decided_tick: int
    plans_evaluated: int
    forecast: Forecast
    minds: Annotated[list[Mind], MAX_TEAM_SIZE]


@inlined
def scaled_budget(budget: Budget, effort: float) -> Budget:
    random_plans, leaps = int(budget.random_plans * effort), int(budget.leaps * effort)
    return Budget(random_plans, leaps, max(int(budget.clones * effort), 1), budget.generations)


@inlined
def _budget(distance_to_ball: float, effort: float) -> Budget:
    if distance_to_ball < NEAR:
        return scaled_budget(NEAR_BUDGET, effort)
    return scaled_budget(MIDDLE_BUDGET if distance_to_ball < MIDDLE else FAR_BUDGET, effort)


@routine
def _keeper_post(forecast: Forecast, forward: float) -> Vec:
    """In front of the goal, where a shot will arrive or else towards the ball's side."""
    across = forecast.moments[0].position.x * KEEPER_SWAY
    for tick in range(FORECAST_TICKS, -1, -1):
        position = forecast.moments[tick].position
        if -GOAL_LINE < position.z * forward < -KEEPER_LINE:
            across = position.x
    return Vec(min(max(across, -KEEPER_WIDTH), KEEPER_WIDTH), 0.0, -KEEPER_LINE * forward)


@inlined
def _support_post(ball: Vec, forward: float) -> Vec:
    depth = max(ball.z * forward - SUPPORT_DISTANCE, SUPPORT_DISTANCE - GOAL_LINE)
    return Vec(ball.x / 3, 0.0, depth * forward)


@routine
def _interception_point(situation: Situation, forecast: Forecast) -> Vec:
    """Behind the first place where the ball is low and the robot can be in time."""
    position = forecast.moments[0].position
    for tick in range(FORECAST_TICKS + 1):
        position = forecast.moments[tick].position
        way = ground_distance(position, situation.robot.position)
        if position.y < JUMP_REACH - TOUCH_DISTANCE and way < situation.speed * tick * TICK:
            break
    return position - Vec(0.0, position.y, 2 * RUN_UP * situation.forward)


@routine
def _comes_within(forecast: Forecast, place: Vec, distance: float, ticks: int) -> bool:
    for tick in range(ticks + 1):
        if ground_distance(forecast.moments[tick].position, place) < distance:
            return True
    return False


@inlined
def _keeper(team: Team, world: World) -> int:
    """A person keeps goal only by standing in front of it; otherwise a bot stays back."""
    keeper, home = keeper_of(world, team.side), goal_centre(-attack_direction(team.side))
    if keeper == team.benched and keeper != NOBODY:
        person = world.bodies[robot_id(world, team.side, keeper)]
        if ground_distance(person.position, home) > KEEPER_WIDTH:
            return nearest_member(world, team.side, home, keeper)
    return keeper


@routine
def _assess(mind: Mind, team: Team, world: World, member: int) -> bool:
    """Give the robot its role and destination. True if the ball is worth a search."""
    situation, forecast, side = mind.situation, team.forecast, team.side
    forward, ball = attack_direction(side), world.bodies[BALL].position
    copy_motion(world.bodies[robot_id(world, side, member)], situation.robot)
    situation.forward, situation.speed = forward, team.speed
    situation.opponents.count = team_size(world)
    for rival in range(team_size(world)):
        place = world.bodies[robot_id(world, 1 - side, rival)].position
        situation.opponents.places[2 * rival] = place.x
        situation.opponents.places[2 * rival + 1] = place.z

    keeper = _keeper(team, world)
    soon = forecast.moments[PLAN_TICKS // 2].position - Vec(0.0, 0.0, 2 * RUN_UP * forward)
    if member == keeper:
        situation.role, mind.destination = Role.KEEPER.value, _keeper_post(forecast, forward)
        involved = _comes_within(forecast, goal_centre(-forward), KEEPER_ZONE, PLAN_TICKS)
    elif member == nearest_member(world, side, soon, keeper):
        situation.role = Role.ATTACKER.value
        mind.destination = _interception_point(situation, forecast)
        involved = True
    else:
        situation.role, mind.destination = Role.SUPPORT.value, _support_post(ball, forward)
        involved = _comes_within(forecast, situation.robot.position, SUPPORT_ZONE, PLAN_TICKS // 2)
    return involved and meeting_tick(situation, forecast, ROLLOUT_TICKS) < PLAN_TICKS


@inlined
def _carry_out(mind: Mind, team: Team, world: World, member: int, command: Command) -> None:
    robot = world.bodies[robot_id(world, team.side, member)]
    if not mind.has_plan:
        run(command, velocity_to_stop_at(robot, mind.destination, team.speed))
        return
    segment = current_segment(mind.plan)
    velocity = segment_velocity(mind.plan, segment, team.speed)
    follow(segment, velocity, robot, world.bodies[BALL].position, True, command)
    drop_first_tick(mind.plan)


@inlined
def _ball_as_seen(team: Team, world: World) -> Moment:
    ball, blur = world.bodies[BALL], team.blur
    error = Vec(roll(team.dice, -blur, blur), 0.0, roll(team.dice, -blur, blur))
    team.seen_ball.position, team.seen_ball.velocity = ball.position, ball.velocity + error
    return team.seen_ball


@kernel
def decide(
    state: Array, memory: Array, pools: Array, sandbox: Array, no_paths: Array, commands: Array
) -> None:
    world: World = state[0]
    team: Team = memory[0]
    thinks = not 0 <= world.tick - team.decided_tick < team.reaction_ticks
    if world.reset_ticks > 0:
        team.decided_tick = world.tick - team.reaction_ticks  # so that it thinks at the kick-off
    elif thinks:
        team.decided_tick = world.tick
        update_forecast(team.forecast, world.tick, _ball_as_seen(team, world), sandbox[0])
    for member in range(team_size(world)):
        mind = team.minds[member]
        if world.reset_ticks > 0 or member == team.benched:
            mind.has_plan, mind.ranking.evaluated = False, 0
            mind.destination = mind.situation.robot.position
            run(commands[member], ZERO)
            continue
        if thinks:
            had_plan, mind.has_plan, mind.ranking.evaluated = mind.has_plan, False, 0
            if _assess(mind, team, world, member):
                if not had_plan:
                    stand_still(mind.plan)
                situation = mind.situation
                prepare(situation, team.forecast, mind.destination)
                distance = ground_distance(situation.robot.position, world.bodies[BALL].position)
                best = evolve(
                    pools[member], mind.ranking, mind.plan, situation, team.forecast, sandbox[0],
                    _budget(distance, team.effort), team.dice, no_paths,
                )  # fmt: skip
                clone(best.plan, mind.plan)
                team.plans_evaluated += mind.ranking.evaluated
                # Without a touch in sight, getting into position beats any 40-tick plan.
                mind.has_plan = best.touch_tick != NEVER
        _carry_out(mind, team, world, member, commands[member])
