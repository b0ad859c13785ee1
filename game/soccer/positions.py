"""Positions set up by hand. A position's file is one frame of the official log."""

from importlib import resources
from pathlib import Path

from game.errors import BadInputError
from game.files import read_json, typed_path, write_json
from game.options import suggest
from game.records import Array, snapshot
from game.soccer.arena import nearest_surface, pushed_inside
from game.soccer.constants import (
    GOAL_LINE,
    MATCH_TICKS,
    MAX_SPEED,
    PACK_COUNT,
    ROBOT_RADIUS,
)
from game.soccer.frames import Frame, check_placing, frame_from_world, world_from_frame
from game.soccer.rules import Soccer
from game.soccer.world import BALL
from game.vector import UP, Vec, capped, length

SET_PIECES = ("penalty", "corner", "high-save", "two-on-one")
SUFFIX = ".json"
TOLERANCE = 1e-6


def read_position(name_or_file: str) -> tuple[Soccer, Array]:
    """The rules that suit it, and its state, with the clock and the score at zero."""
    if name_or_file in SET_PIECES:
        shipped = resources.files("assets") / "positions" / f"{name_or_file}{SUFFIX}"
        with resources.as_file(shipped) as path:
            return read_position(str(path))
    if not (path := typed_path(name_or_file)).exists():
        raise BadInputError(
            f"there is no position {path}; name a file, or {suggest('', SET_PIECES)}"
        )
    try:
        frame = read_json(path, Frame)
    except BadInputError as error:
        raise BadInputError(f"{error}; a position is one frame of a log") from error
    size = len(frame.robots) // 2
    if not size or [robot.player_index for robot in frame.robots] != [0] * size + [1] * size:
        raise BadInputError(f"{path} needs two equal teams, the first with the lower ids")
    if len(frame.nitro_packs) not in (0, PACK_COUNT):
        raise BadInputError(f"{path} needs {PACK_COUNT} nitro packs or none")
    state = world_from_frame(frame)
    try:
        check_placing(state, frame)
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from error
    state["tick"], state["scores"], state["random_hits"] = 0, 0, True
    return Soccer(MATCH_TICKS, size, nitro=bool(frame.nitro_packs)), state


def write_position(path: Path, state: Array) -> None:
    write_json(path, frame_from_world(state))


def with_body(state: Array, index: int, position: Vec, velocity: Vec) -> Array:
    """A copy in open play with this body moved as near there as the arena and the others allow."""
    changed = snapshot(state)
    bodies = changed["bodies"][0, : 1 + state["robot_count"].item()]
    body = bodies[index]
    radius = float(body["radius"]) if index == BALL else ROBOT_RADIUS
    place = pushed_inside(position, radius)
    collides = any(
        length(place - Vec(*other["position"].tolist())) < radius + other["radius"]
        for number, other in enumerate(bodies)
        if number != index
    )
    if not collides and nearest_surface(place)[0] > radius - TOLERANCE:
        body["position"] = place
    body["velocity"], body["radius"] = capped(velocity, MAX_SPEED), radius
    if index != BALL:
        stands = body["position"][1] < radius + TOLERANCE and velocity.y <= 0
        body["touching"], body["touch_normal"], body["thrust"] = stands, UP, 0
        body["velocity"][1] *= not stands
    if abs(bodies[BALL]["position"][2]) <= GOAL_LINE:
        changed["reset_ticks"] = 0
    return changed
