"""What every planning team has: its handicaps, its clock, and what it notices of the rivals."""

from typing import Annotated

from game.chance import Dice, roll
from game.kernels import inlined
from game.records import Record
from game.soccer.constants import GRAVITY, MAX_TEAM_SIZE, TICK
from game.soccer.forecast import Moment
from game.soccer.world import BALL, World, robot_id, team_size
from game.vector import UP, ZERO, Vec


class Sighting(Record):
    """A rival at the last tick. The protocol does not tell which way its nitro points."""

    velocity: Vec
    nitro: float
    thrust: Vec


class Senses(Record):
    side: int
    speed: float
    effort: float
    reaction: int
    blur: float
    seen_ball: Moment
    sightings: Annotated[list[Sighting], MAX_TEAM_SIZE]
    benched: int  # a member that someone else steers, or NOBODY
    dice: Dice
    decided_tick: int
    plans_evaluated: int


@inlined
def is_due(senses: Senses, world: World) -> bool:
    """Whether the team decides at this tick. Asking starts the wait for the next decision."""
    if world.reset_ticks > 0:
        senses.decided_tick = world.tick - senses.reaction  # so that it thinks at the kick-off
        return False
    if 0 <= world.tick - senses.decided_tick < senses.reaction:
        return False
    senses.decided_tick = world.tick
    return True


@inlined
def ball_as_seen(senses: Senses, world: World) -> Moment:
    ball, blur = world.bodies[BALL], senses.blur
    error = Vec(roll(senses.dice, -blur, blur), 0.0, roll(senses.dice, -blur, blur))
    senses.seen_ball.position, senses.seen_ball.velocity = ball.position, ball.velocity + error
    return senses.seen_ball


@inlined
def watch_rivals(senses: Senses, world: World) -> None:
    for member in range(team_size(world)):
        rival = world.bodies[robot_id(world, 1 - senses.side, member)]
        seen = senses.sightings[member]
        seen.thrust = ZERO
        if rival.nitro < seen.nitro and not rival.touching:
            seen.thrust = (rival.velocity - seen.velocity) / TICK + UP * GRAVITY
        seen.velocity, seen.nitro = rival.velocity, rival.nitro
