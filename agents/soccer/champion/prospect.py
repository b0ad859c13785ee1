"""What comes if a robot stays out of it: flights under way, the ball, and the rivals' threat."""

from typing import Annotated

from agents.soccer.champion.critic import Critic, judge
from agents.soccer.champion.move import Move, just_run, obey
from agents.soccer.champion.runners import Field, free_ball, measure
from agents.soccer.champion.value import DISCOUNTS, stride
from agents.soccer.outlook import load_robot
from agents.soccer.reach import seconds_to_land
from agents.soccer.senses import Senses
from agents.soccer.steering import NOBODY
from game.kernels import inlined, routine
from game.records import Record, copy_record
from game.soccer.constants import GOAL_LINE, MAX_TEAM_SIZE, TICK
from game.soccer.forecast import FORECAST_TICKS, Forecast, extend_forecast, note_ball, place_ball
from game.soccer.physics import play_tick
from game.soccer.skipping import within
from game.soccer.world import BALL, NEVER, Body, World, attack_direction, robot_id, team_size
from game.vector import dot, flat, scaled_to

HORIZON = 100  # ticks within which a robot plans to meet the ball
TRACK_TICKS = HORIZON + 15
FOLLOW_THROUGH = 6  # ticks for which a robot stays in the way after its kick
LONGEST_FLIGHT = 50  # ticks of a rival's that are simulated
SIMULATED_RANGE = 12.0  # a flight that stays farther from the ball is left out
EASY_MARGIN, LEAST_ODDS = 2.0, 0.05  # a rival who can take the ball may, though a champion waits
PRECEDENCE = 1  # ticks by which a rival who gets there with us counts as first


class Actor(Record):
    """A robot whose move is known: a rival in the air, or the teammate who strikes."""

    identity: int
    move: Move
    kick_tick: int  # when it first touches the ball, or NEVER
    track: Annotated[list[Body], TRACK_TICKS + 1]  # before each tick


class Prospect(Record):
    ball: Forecast
    count: int
    actors: Annotated[list[Actor], MAX_TEAM_SIZE + 1]
    track_ticks: int  # how much of the tracks is filled in
    end_tick: int  # when the ball is in a goal, or FORECAST_TICKS
    first_tick: int  # before which the ball is a teammate's
    free: Annotated[list[float], FORECAST_TICKS + 1]  # the chance that no rival has touched it yet
    lost: Annotated[list[float], FORECAST_TICKS + 1]  # what their touches so far are worth to us


@inlined
def add_actor(prospect: Prospect, world: World, identity: int) -> Actor:
    actor = prospect.actors[prospect.count]
    actor.identity, actor.kick_tick = identity, NEVER
    load_robot(world.bodies[identity], actor.track[0])
    prospect.count += 1
    return actor


@inlined
def _passes_near(robot: Body, forecast: Forecast, ticks: int) -> bool:
    for tick in range(ticks + 1):
        place = robot.position + robot.velocity * (tick * TICK)
        if within(flat(place), flat(forecast.moments[tick].position), SIMULATED_RANGE):
            return True
    return False


@routine
def add_flying_rivals(prospect: Prospect, world: World, senses: Senses, forecast: Forecast) -> None:
    """Each is expected to keep its thrust, and to kick as hard as it can."""
    for member in range(team_size(world)):
        identity, thrust = robot_id(world, 1 - senses.side, member), senses.sightings[member].thrust
        rival, burn = world.bodies[identity], LONGEST_FLIGHT if dot(thrust, thrust) > 0 else 0
        flight = min(int(seconds_to_land(rival) / TICK), LONGEST_FLIGHT)
        if flight > 0 and _passes_near(rival, forecast, flight):
            move = add_actor(prospect, world, identity).move
            just_run(move, rival.velocity, max(flight, burn))
            move.thrust, move.burn_until = scaled_to(thrust, 1.0), burn


@routine
def play_prospect(prospect: Prospect, forecast: Forecast, sandbox: World) -> None:
    """`forecast` is the ball alone."""
    copy_record(forecast, prospect.ball)
    ball, end, tick, kicked = sandbox.bodies[BALL], 0, 0, False
    place_ball(sandbox, forecast.moments[0])
    sandbox.robot_count, sandbox.tick = prospect.count, 0
    for index in range(prospect.count):
        load_robot(prospect.actors[index].track[0], sandbox.bodies[1 + index])
        end = min(max(end, prospect.actors[index].move.last_tick + FOLLOW_THROUGH), TRACK_TICKS)
    while tick < end:
        for index in range(prospect.count):
            actor, robot = prospect.actors[index], sandbox.bodies[1 + index]
            obey(actor.move, tick, robot, ball.position, actor.kick_tick != NEVER, robot.command)
        play_tick(sandbox)
        for index in range(prospect.count):
            actor, robot = prospect.actors[index], sandbox.bodies[1 + index]
            if actor.kick_tick == NEVER and robot.ball_hit_tick != NEVER:
                actor.kick_tick, kicked = tick, True
            load_robot(robot, actor.track[tick + 1])
        tick += 1
        if kicked:
            note_ball(prospect.ball.moments[tick], ball)
    if kicked:
        extend_forecast(prospect.ball, end + 1, sandbox)
    prospect.track_ticks, prospect.end_tick = end, 0
    moments = prospect.ball.moments
    while (
        prospect.end_tick < FORECAST_TICKS
        and abs(moments[prospect.end_tick].position.z) <= GOAL_LINE
    ):
        prospect.end_tick += 1


@routine
def weigh_rivals(
    prospect: Prospect, critic: Critic, field: Field, team: int, caution: float
) -> None:
    """Fill in `free` and `lost`, from `first_tick` on. `caution` multiplies the rivals' odds."""
    committed, tick = 0, prospect.first_tick
    for index in range(prospect.count):
        if prospect.actors[index].kick_tick != NEVER:
            committed |= 1 << prospect.actors[index].identity - 1
    for early in range(tick + 1):
        prospect.free[early], prospect.lost[early] = 1.0, 0.0
    free_ball(field, tick, NOBODY)
    while tick < FORECAST_TICKS:
        step = min(stride(tick - prospect.first_tick), FORECAST_TICKS - tick)
        odds = worth = 0.0
        if tick < prospect.end_tick:
            then = min(tick + step, prospect.end_tick)
            moment = prospect.ball.moments[then]
            measure(field, moment.position, then * TICK, committed)
            odds, worth = judge(
                critic, field, 1 - team, moment.position, moment.velocity, then * TICK
            )
            if field.runners[field.teams[1 - team].nearest].margin > EASY_MARGIN:
                odds = max(odds, LEAST_ODDS)
        taken = prospect.free[tick] * (1 - 1 / (1 + caution * odds)) / step
        for _ in range(step):
            prospect.free[tick + 1] = prospect.free[tick] - taken
            prospect.lost[tick + 1] = prospect.lost[tick] - taken * worth * DISCOUNTS[tick]
            tick += 1


@inlined
def goal_ahead(prospect: Prospect, team: int) -> float:
    """1 if the ball is on its way into the rivals' goal, -1 into ours, and otherwise 0."""
    along = prospect.ball.moments[prospect.end_tick].position.z * attack_direction(team)
    return 1.0 if along > GOAL_LINE else -1.0 if along < -GOAL_LINE else 0.0


@inlined
def contest_tick(touch_tick: int) -> int:
    return min(touch_tick + 1 + PRECEDENCE, FORECAST_TICKS)


@inlined
def chance_to_be_first(prospect: Prospect, touch_tick: int) -> float:
    return prospect.free[contest_tick(touch_tick)]


@inlined
def rival_touch_tick(prospect: Prospect) -> int:
    """When a rival has probably got to the ball, or the prospect's end."""
    tick = 0
    while tick < prospect.end_tick and prospect.free[tick] > 0.5:
        tick += 1
    return tick
