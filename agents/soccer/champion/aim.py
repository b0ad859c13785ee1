"""Solving backwards: from when and where to meet the ball, to the move that does it."""

import math

from agents.soccer.champion.move import Move, just_run
from agents.soccer.champion.runners import fuel_of, seconds_to_rise
from agents.soccer.reach import CONTACT, after_running, seconds_to_land, widest_change
from game.kernels import inlined, routine
from game.records import Record
from game.soccer.constants import (
    GRAVITY,
    MAX_JUMP_SPEED,
    NITRO_ACCELERATION,
    ROBOT_MAX_RADIUS,
    RUN_ACCELERATION,
    TICK,
)
from game.soccer.world import Body
from game.vector import UP, Vec, capped, dot, flat, length, scaled_to

FORGIVEN_MISS = 1.2  # a move that ends this far from its mark may still touch the ball
EASY_RISE = 3.6  # what a jump reaches without nitro, with a little to spare
LONGEST_DASH = 1.6  # seconds
SHORTEST_LEAP = 2  # ticks; a jump that is no longer is the kick itself, at full power
LATE_TICKS = 4  # for which a move goes on after its meeting


class Aim(Record):
    """The genes of a strike. Changing one leaves a move that still meets the ball."""

    tick: int  # of the meeting
    normal: Vec  # from the robot to the ball
    extra_leap: int  # ticks in the air beyond the fewest; more saves nitro, by coasting
    sprint: int  # ticks of full speed before the jump; 0 for one steady run all the way
    approach: Vec  # the direction of that sprint
    boost: float  # the share of the spare nitro that is burnt for speed
    power: float
    refuels: bool  # its first run is over the nearest pack, and not a run-up


@inlined
def _velocity_to_pass(
    position: Vec, velocity: Vec, place: Vec, seconds: float, running: float, top_speed: float
) -> Vec:
    """The run that is at the place after `seconds`, or nearest. It can steer for `running`.

    A change of velocity w, made at full acceleration a, moves the robot by w (t - w / 2a).
    """
    shift = flat(place - position - velocity * seconds)
    distance = length(shift) + 1e-9
    spare = math.sqrt(max(seconds * seconds - 2 * distance / RUN_ACCELERATION, 0.0))
    way, change = shift / distance, RUN_ACCELERATION * min(seconds - spare, running)
    change = min(change, widest_change(velocity, dot(velocity, way), top_speed))
    return capped(velocity + way * change, top_speed)


@routine
def _dash(position: Vec, velocity: Vec, place: Vec, top_speed: float) -> tuple[Vec, float]:
    """The quickest run over the place, and its seconds. By bisection."""
    early, late = 0.0, LONGEST_DASH
    for _step in range(7):
        seconds = (early + late) / 2
        wanted = _velocity_to_pass(position, velocity, place, seconds, seconds, top_speed)
        arrival, _ = after_running(position, velocity, wanted, seconds)
        if length(flat(place - arrival)) < ROBOT_MAX_RADIUS:
            late = seconds
        else:
            early = seconds
    return _velocity_to_pass(position, velocity, place, late, late, top_speed), late


@inlined
def _burn(move: Move, shift: Vec, seconds: float, fuel: float) -> float:
    """Burn from the jump for as long as moves the robot by `shift`. Returns what is missing."""
    distance = length(shift)
    spare = math.sqrt(max(seconds * seconds - 2 * distance / NITRO_ACCELERATION, 0.0))
    burn = min(seconds - spare, fuel)
    move.thrust = scaled_to(shift, 1.0)
    move.burn_until = max(move.jump_tick, 0) + int(burn / TICK + 0.5)
    return distance - NITRO_ACCELERATION * burn * (seconds - burn / 2)


@inlined
def _run_up(
    move: Move, aim: Aim, position: Vec, velocity: Vec, start: int, mark: Vec, top_speed: float
) -> tuple[Vec, Vec]:
    """The first run, to where the sprint begins. Returns the position and velocity at its end."""
    seconds, sprint = (move.turn_tick - start) * TICK, aim.approach * top_speed
    ideal, wanted = mark - sprint * ((aim.tick - move.turn_tick) * TICK), velocity
    for _ in range(3):  # the turn into the sprint loses ground, by how much depends on the run
        turn = sprint - wanted
        place = ideal + turn * (length(turn) * (0.5 / RUN_ACCELERATION))
        guess = _velocity_to_pass(position, velocity, place, seconds, seconds, top_speed)
        wanted = (guess * 2.0 + wanted) / 3.0
    move.first = guess
    return after_running(position, velocity, guess, seconds)


@routine
def solve(move: Move, aim: Aim, robot: Body, ball: Vec, pack: Vec, top_speed: float) -> bool:
    """`ball` is where it will be at the meeting. False if the robot cannot get near."""
    mark, fuel = ball - aim.normal * CONTACT, fuel_of(robot)
    falling, seconds = seconds_to_land(robot), aim.tick * TICK
    just_run(move, flat(robot.velocity), aim.tick + LATE_TICKS)
    move.power = aim.power
    if seconds < falling + TICK:
        coasting = robot.position + (robot.velocity - UP * (GRAVITY / 2 * seconds)) * seconds
        return _burn(move, mark - coasting, seconds, fuel) < FORGIVEN_MISS

    rise, start = max(mark.y - ROBOT_MAX_RADIUS, 0.0), math.ceil(falling / TICK)
    fewest = int(seconds_to_rise(rise, fuel * aim.boost if rise < EASY_RISE else fuel) / TICK + 0.8)
    leap = min(max(fewest + aim.extra_leap, 1), aim.tick - start)
    flight, move.jump_tick = leap * TICK, aim.tick - leap
    if leap > SHORTEST_LEAP:
        move.jump_speed = min(rise / flight + GRAVITY / 2 * flight, MAX_JUMP_SPEED)
    else:
        move.jump_speed = MAX_JUMP_SPEED * aim.power
    lift = max(rise - (move.jump_speed - GRAVITY / 2 * flight) * flight, 0.0)
    burn = min(flight, fuel)
    most = NITRO_ACCELERATION * burn * (flight - burn / 2)
    push = scaled_to(flat(aim.normal), aim.boost * math.sqrt(max(most * most - lift * lift, 0.0)))

    position, velocity = robot.position + robot.velocity * (start * TICK), flat(robot.velocity)
    if aim.refuels:
        move.first, seconds = _dash(position, velocity, pack, top_speed)
        move.turn_tick = start + int(seconds / TICK)
        if move.turn_tick > move.jump_tick:
            return False
        seconds, start = (move.turn_tick - start) * TICK, move.turn_tick
        position, velocity = after_running(position, velocity, move.first, seconds)
    elif aim.sprint > 0 and move.jump_tick - aim.sprint > start:
        move.turn_tick = move.jump_tick - aim.sprint
        position, velocity = _run_up(move, aim, position, velocity, start, mark - push, top_speed)
        start = move.turn_tick
    seconds, running = (aim.tick - start) * TICK, (move.jump_tick - start) * TICK
    move.then = _velocity_to_pass(position, velocity, mark - push, seconds, running, top_speed)
    arrival, _ = after_running(position, velocity, move.then, seconds)
    return _burn(move, flat(mark - arrival) + UP * lift, flight, fuel) < FORGIVEN_MISS
