"""Games cut into rallies, and thinned to the positions that the value is learnt from."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from agents.soccer.reach import CONTACT
from game.kernels import inlined, routine
from game.records import Array, Record, joined
from game.soccer.constants import MATCH_TICKS, TICK
from game.soccer.touches import touches_in
from game.soccer.world import BALL, MAX_ROBOTS, World
from game.vector import Vec, dot, length, scaled_to

SAMPLING = 12  # ticks between the positions that are kept, besides those after a touch
STAND_OFF = 240  # ticks without a touch
SCRAMBLE = 2  # touches this few ticks apart count as one


class Note(Record):
    """What is known of a kept position, beside its bodies."""

    tick: int
    robot_count: int
    pack_count: int
    goal: int  # if it is its rally's last: 1 or -1 for team 0, or 0 if the game ended first
    rest: int  # ticks to the next position or to that goal; 0 if the game ended first
    touch_tick: int  # of the next touch
    toucher: int  # a robot's id; 0 if the rally has no more touches
    after: int  # how many positions later that touch is over


class Positions(NamedTuple):
    notes: Array
    bodies: Array  # float32: position, velocity, nitro and touching


def rallies(reels: Iterator[Array]) -> list[Positions]:
    """A long game is taken a match's length at a time, so that it need not fit in memory."""
    found: list[Positions] = []
    waiting, count = [], 0
    for reel in reels:
        waiting.append(reel)
        if (count := count + len(reel)) > MATCH_TICKS:
            found += _rallies_in(joined(waiting))
            waiting, count = [], 0
    return found + _rallies_in(joined(waiting)) if waiting else found


def _rallies_in(states: Array) -> list[Positions]:
    found = []
    for run in np.split(states, np.flatnonzero(np.diff(states["tick"]) != 1) + 1):
        is_open = np.concatenate([[False], run["reset_ticks"] == 0, [False]])
        edges = np.flatnonzero(np.diff(is_open)).reshape(-1, 2).tolist()
        found += [_rally(run[start : end + 1], end - start) for start, end in edges]
    return found


def _rally(states: Array, count: int) -> Positions:
    """The first `count` states are in open play. One more follows if a goal ended it."""
    ticks, touches = states["tick"][:count], touches_in(states[:count])
    gaps = np.diff(touches["tick"], prepend=-math.inf, append=math.inf) > SCRAMBLE
    firsts, lasts = touches[gaps[:-1]], touches["tick"][gaps[1:]]
    following = np.searchsorted(lasts, ticks, side="right")
    touch_ticks = np.append(firsts["tick"], np.iinfo(np.int64).max)[following]
    is_wanted = ((ticks - ticks[0]) % SAMPLING == 0) | np.isin(ticks, lasts)
    kept = np.flatnonzero(is_wanted & (ticks < touch_ticks))
    notes = Note.zeros(len(kept))
    for name in ("tick", "robot_count", "pack_count"):
        notes[name] = states[name][kept]
    notes["touch_tick"] = touch_ticks[kept]
    notes["toucher"] = np.append(firsts["robot"], 0)[following[kept]]
    afters = np.append(np.searchsorted(notes["tick"], lasts), 0)
    notes["after"] = afters[following[kept]] - np.arange(len(kept))
    notes["rest"][:-1] = np.diff(notes["tick"])
    if len(states) > count:
        notes["rest"][-1] = states["tick"][-1] - notes["tick"][-1]
        notes["goal"][-1] = 1 if states["bodies"]["position"][-1, BALL, 2] > 0 else -1
    bodies = states["bodies"]
    columns = [bodies[name][kept] for name in ("position", "velocity", "nitro", "touching")]
    return Positions(notes, np.dstack(columns).astype(np.float32))


def is_lively(rally: Positions) -> bool:
    """Learning from stand-offs teaches that waiting is safe, which breeds more of them."""
    notes = rally.notes
    return bool(
        (np.minimum(notes["touch_tick"], notes["tick"][-1]) - notes["tick"] < STAND_OFF).all()
    )


def merged(parts: list[Positions]) -> Positions:
    notes, bodies = zip(*parts, strict=True)
    return Positions(joined(notes), np.concatenate(bodies))


@inlined
def _vector(row: Array, at: int) -> Vec:
    return Vec(np.float64(row[at]), np.float64(row[at + 1]), np.float64(row[at + 2]))


@routine
def restore(world: World, positions: Positions, index: int) -> None:
    note: Note = positions.notes[index]
    world.robot_count, world.pack_count = note.robot_count, note.pack_count
    for number in range(1 + MAX_ROBOTS):
        body, row = world.bodies[number], positions.bodies[index, number]
        body.position, body.velocity = _vector(row, 0), _vector(row, 3)
        body.nitro, body.touching = row[6], row[7] > 0


@inlined
def push_at(positions: Positions, index: int, toucher: int) -> Vec:
    """From the robot to the ball when they parted, found by running both back from a position."""
    ball, robot = positions.bodies[index, BALL], positions.bodies[index, toucher]
    offset, parting = _vector(ball, 0) - _vector(robot, 0), _vector(ball, 3) - _vector(robot, 3)
    rate = dot(parting, scaled_to(offset, 1.0))
    seconds = min(max(length(offset) - CONTACT, 0.0) / max(rate, 1.0), TICK)
    return scaled_to(offset - parting * seconds, 1.0)
