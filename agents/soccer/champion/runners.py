"""How near each robot can get to a ball at some coming tick."""

import math
from typing import Annotated

from agents.soccer.reach import CONTACT, JUMP_TOP, seconds_to_land, widest_change
from game.kernels import inlined, routine
from game.records import Record
from game.soccer.constants import (
    GRAVITY,
    HALF_LENGTH,
    HALF_WIDTH,
    MAX_JUMP_SPEED,
    MAX_TEAM_SIZE,
    NITRO_ACCELERATION,
    ROBOT_MAX_RADIUS,
    RUN_ACCELERATION,
    RUN_SPEED,
    SPEED_PER_NITRO,
    TICK,
)
from game.soccer.world import MAX_ROBOTS, Body, World, attack_direction, team_size
from game.vector import Vec, dot, flat, length

COASTING = 0.2  # seconds for which a robot is taken to keep its course
FADING = 0.3  # seconds after that until its velocity says nothing
STRIKE_DEPTH = 2.0  # how far below the ball's centre a robot is taken to meet it
FREE_RISE = JUMP_TOP - ROBOT_MAX_RADIUS  # without nitro
OUT_OF_REACH = -30.0


class Runner(Record):
    """Times are in seconds from now."""

    position: Vec
    velocity: Vec
    since: float  # when it has that position and velocity
    landing: float  # when it is next on the ground
    fuel: float  # seconds of nitro
    base: Vec  # where it is expected to be once it has seen the kick, and has landed
    course: Vec
    start: float  # when that is
    margin: float  # by how far it can reach the latest ball that was measured
    ready: float  # when its margin was first positive


class Lineup(Record):
    """One team's runners, by their indices."""

    by_depth: Annotated[list[int], MAX_TEAM_SIZE]  # from its own goal; the last one repeats
    nearest: int  # the one with the widest margin
    second_margin: float
    fuel: float


class Field(Record):
    """All robots, as they stand towards a ball that is free from `kick` on."""

    size: int
    has_nitro: bool
    kick: float  # seconds from now
    kicker: int
    runners: Annotated[list[Runner], MAX_ROBOTS]  # by id less one
    teams: Annotated[list[Lineup], 2]


@inlined
def fuel_of(robot: Body) -> float:
    return robot.nitro * (SPEED_PER_NITRO / NITRO_ACCELERATION)


@inlined
def place_runner(runner: Runner, robot: Body, tick: int) -> None:
    runner.position, runner.velocity, runner.since = robot.position, robot.velocity, tick * TICK
    runner.landing = runner.since + seconds_to_land(robot)
    runner.fuel = fuel_of(robot)


@routine
def place_runners(field: Field, world: World) -> None:
    field.size, field.has_nitro = team_size(world), world.pack_count > 0
    for index in range(world.robot_count):
        place_runner(field.runners[index], world.bodies[1 + index], 0)


@inlined
def _await_kick(runner: Runner, kick: float) -> None:
    runner.start, runner.ready = max(runner.landing, kick), math.inf
    coasting = min(runner.start, max(runner.landing, runner.since + COASTING))
    base = runner.position + runner.velocity * (coasting - runner.since)
    across, along = HALF_WIDTH - 1, HALF_LENGTH + 5
    runner.base = Vec(min(max(base.x, -across), across), 0.0, min(max(base.z, -along), along))
    runner.course = flat(runner.velocity) * max(1 - (runner.start - coasting) * (1 / FADING), 0.0)


@routine
def free_ball(field: Field, tick: int, kicker: int) -> None:
    """Start on a ball's path. `kicker` is a runner's index, or NOBODY."""
    field.kick, field.kicker = tick * TICK, kicker
    for team in range(2):
        lineup, forward = field.teams[team], attack_direction(team)
        order, lineup.fuel = lineup.by_depth, 0.0
        for member in range(field.size):
            index, place = team * field.size + member, member
            runner = field.runners[index]
            _await_kick(runner, field.kick)
            lineup.fuel += runner.fuel
            while (
                place > 0 and (field.runners[order[place - 1]].base.z - runner.base.z) * forward > 0
            ):
                order[place] = order[place - 1]
                place -= 1
            order[place] = index
        for place in range(field.size, MAX_TEAM_SIZE):
            order[place] = order[field.size - 1]


@inlined
def coasting_place(runner: Runner, seconds: float) -> Vec:
    """Where it gets to if it changes nothing."""
    time = seconds - runner.since
    place = runner.position + runner.velocity * time
    height = place.y - GRAVITY / 2 * time * time if seconds < runner.landing else ROBOT_MAX_RADIUS
    return Vec(place.x, height, place.z)


@inlined
def headroom(fuel: float, seconds: float, height: float) -> float:
    """By how much a jump of at most so long reaches a ball. Nitro just cancels gravity."""
    lifted = min(seconds, fuel)
    slowing = min(seconds - lifted, MAX_JUMP_SPEED / GRAVITY)
    rise = MAX_JUMP_SPEED * (lifted + slowing) - GRAVITY / 2 * slowing * slowing
    return ROBOT_MAX_RADIUS + rise + CONTACT - height


@inlined
def seconds_to_rise(rise: float, fuel: float) -> float:
    lifted = min(rise, MAX_JUMP_SPEED * fuel)
    spare = math.sqrt(2 * GRAVITY * max(FREE_RISE - (rise - lifted), 0.0))
    return lifted * (1 / MAX_JUMP_SPEED) + (MAX_JUMP_SPEED - spare) * (1 / GRAVITY)


@routine
def ground_margin(place: Vec, course: Vec, fuel: float, ball: Vec, seconds: float) -> float:
    """For one change of velocity and a jump. Walls are left out."""
    shift = flat(ball - place - course * seconds)
    distance = length(shift)
    rise = max(ball.y - STRIKE_DEPTH - ROBOT_MAX_RADIUS, 0.0)
    running = max(seconds - seconds_to_rise(rise, fuel), 0.0)
    along = dot(course, shift) / (distance + 1e-9)
    change = min(widest_change(course, along, RUN_SPEED), RUN_ACCELERATION * running)
    margin = CONTACT + change * (seconds - change * (0.5 / RUN_ACCELERATION)) - distance
    above = headroom(fuel, seconds, ball.y)
    return margin if above > 0 else min(margin, 2 * above)


@inlined
def margin_of(runner: Runner, ball: Vec, seconds: float, kick: float) -> float:
    if seconds < runner.landing:
        steering = seconds - max(kick, runner.since)
        burn = min(runner.fuel, steering)
        reach = CONTACT + NITRO_ACCELERATION * burn * (steering - burn / 2)
        return reach - length(ball - coasting_place(runner, seconds))
    return ground_margin(runner.base, runner.course, runner.fuel, ball, seconds - runner.start)


@inlined
def forewarned_margin(runner: Runner, ball: Vec, seconds: float) -> float:
    """Its margin if it knew now where the ball will go."""
    if seconds < runner.landing:
        return margin_of(runner, ball, seconds, 0.0)
    place = runner.position + runner.velocity * (runner.landing - runner.since)
    return ground_margin(place, flat(runner.velocity), runner.fuel, ball, seconds - runner.landing)


@routine
def measure(field: Field, ball: Vec, seconds: float, committed: int) -> None:
    """Find each team's nearest. `committed` has a bit for each whose flight is spoken for."""
    for team in range(2):
        lineup, best, second = field.teams[team], -math.inf, OUT_OF_REACH
        for index in range(team * field.size, (team + 1) * field.size):
            runner = field.runners[index]
            runner.margin = margin_of(runner, ball, seconds, field.kick)
            if committed >> index & 1 and seconds < runner.landing:
                runner.margin = OUT_OF_REACH
            if runner.margin > 0:
                runner.ready = min(runner.ready, seconds)
            if runner.margin > best:
                lineup.nearest, best, second = index, runner.margin, max(best, second)
            else:
                second = max(second, runner.margin)
        lineup.second_margin = second
