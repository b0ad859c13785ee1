"""The frame of the official CodeBall log, and its conversion to and from a world."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
import numpy as np

from game.contract import MAX_COUNT
from game.errors import BadInputError
from game.kernels import kernel
from game.records import Array, repeated
from game.soccer.arena import nearest_surface
from game.soccer.constants import (
    BALL_RADIUS,
    MAX_NITRO,
    PACK_COUNT,
    PACK_RADIUS,
    ROBOT_MAX_RADIUS,
    ROBOT_RADIUS,
    TICKS_PER_SECOND,
)
from game.soccer.physics import empty_world
from game.soccer.world import BALL, MAX_ROBOTS
from game.vector import ZERO

Coordinate = Annotated[float, msgspec.Meta(ge=-1e100, le=1e100)]  # its square must not overflow
Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_COUNT)]
Countdown = Annotated[int, msgspec.Meta(ge=1, le=MAX_COUNT)]
RobotRadius = Annotated[float, msgspec.Meta(ge=ROBOT_RADIUS, le=ROBOT_MAX_RADIUS)]
Nitro = Annotated[float, msgspec.Meta(ge=-1e-6, le=MAX_NITRO)]  # official logs dip below zero


class Xyz(msgspec.Struct):
    x: Coordinate
    y: Coordinate
    z: Coordinate

    def row(self) -> tuple[float, float, float]:
        return self.x, self.y, self.z


class RobotFrame(msgspec.Struct):
    id: int
    player_index: Annotated[int, msgspec.Meta(ge=0, le=1)]
    position: Xyz
    velocity: Xyz
    radius: RobotRadius
    nitro: Nitro
    last_touch: Xyz | None
    applied_nitro: Xyz | None = None


class PackFrame(msgspec.Struct):
    position: Xyz
    radius: float = PACK_RADIUS
    nitro_amount: float = MAX_NITRO
    respawn_ticks: Countdown | None = None


class BallFrame(msgspec.Struct):
    position: Xyz
    velocity: Xyz
    radius: float = BALL_RADIUS
    rotation: dict[str, float] = msgspec.field(
        default_factory=lambda: {"i": 0.0, "j": 0.0, "k": 0.0, "w": 1.0}
    )


class Frame(msgspec.Struct, kw_only=True):
    current_tick: Count = 0
    ticks_per_second: int = TICKS_PER_SECOND
    names: list[str] | None = None
    scores: tuple[Count, Count] = (0, 0)
    robots: Annotated[list[RobotFrame], msgspec.Meta(max_length=MAX_ROBOTS)]
    nitro_packs: Annotated[list[PackFrame], msgspec.Meta(max_length=PACK_COUNT)] = []
    hits: list[Any] = []
    ball: BallFrame
    reset_ticks: Countdown | None = None

    def __post_init__(self) -> None:
        self.robots.sort(key=lambda robot: robot.id)


BODY_FIELDS: dict[str, slice | int] = {  # with their columns in a body's row of numbers
    "position": slice(0, 3),
    "velocity": slice(3, 6),
    "radius": 6,
    "nitro": 7,
    "touching": 8,
    "touch_normal": slice(9, 12),
    "thrust": slice(12, 15),
}
_BLANK_WORLD = empty_world(0, nitro=False)


def world_from_frame(frame: Frame) -> Array:
    """Robots take their places in id order. Randomness is off."""
    return worlds_from_frames([frame])


def worlds_from_frames(frames: Sequence[Frame]) -> Array:
    """They must all have as many robots."""
    numbers: list[float] = []
    for frame in frames:
        ball = frame.ball
        numbers += (*ball.position.row(), *ball.velocity.row(), BALL_RADIUS, 0, 0, *ZERO, *ZERO)
        for robot in frame.robots:
            place, velocity = robot.position, robot.velocity
            numbers += (place.x, place.y, place.z, velocity.x, velocity.y, velocity.z)
            numbers += (robot.radius, max(robot.nitro, 0.0), robot.last_touch is not None)
            numbers += robot.last_touch.row() if robot.last_touch else ZERO
            numbers += robot.applied_nitro.row() if robot.applied_nitro else ZERO
    count = len(frames[0].robots)
    table = np.array(numbers, float).reshape(len(frames), 1 + count, -1)
    states = repeated(_BLANK_WORLD, len(frames))
    bodies = states["bodies"][:, : 1 + count]
    for field, columns in BODY_FIELDS.items():
        bodies[field] = table[:, :, columns]
    states["robot_count"] = count
    states["tick"] = [frame.current_tick for frame in frames]
    states["scores"] = [frame.scores for frame in frames]
    states["reset_ticks"] = [frame.reset_ticks or 0 for frame in frames]
    states["pack_count"] = [len(frame.nitro_packs) for frame in frames]
    for packs, frame in zip(states["packs"], frames, strict=True):
        if listed := frame.nitro_packs:
            packs[: len(listed)] = [
                (each.position.row(), each.respawn_ticks or 0) for each in listed
            ]
    return states


def check_placing(state: Array, frame: Frame) -> None:
    """Whether the world made from this frame can be played on."""
    if len({robot.id for robot in frame.robots}) < len(frame.robots):
        raise BadInputError("two robots have the same id")
    if (stray := _first_outside(state)) >= 0:
        name = "the ball" if stray == BALL else f"robot {frame.robots[stray - 1].id}"
        place = tuple(state["bodies"]["position"][0, stray].tolist())
        raise BadInputError(f"{name} at {place} is outside the arena")


@kernel
def _first_outside(state: Array) -> int:
    for index in range(state[0].robot_count + 1):
        if nearest_surface(state[0].bodies[index].position)[0] < 0:
            return index
    return -1


def frame_from_world(state: Array, identities: Sequence[tuple[int, int]] = ()) -> Frame:
    """`identities` holds each robot's id and player index. By default they are two equal teams."""
    count = state["robot_count"].item()
    identities = identities or [(index + 1, 2 * index // count) for index in range(count)]
    bodies, packs = state["bodies"][0], state["packs"][0, : state["pack_count"].item()]
    ball, *robots = zip(*(bodies[field].tolist() for field in BODY_FIELDS), strict=True)
    return Frame(
        current_tick=state["tick"].item(),
        scores=state["scores"][0].tolist(),
        robots=[_robot_frame(*name, *body) for name, body in zip(identities, robots, strict=False)],
        nitro_packs=[
            PackFrame(Xyz(*position), respawn_ticks=wait or None)
            for position, wait in zip(
                packs["position"].tolist(), packs["respawn_ticks"].tolist(), strict=True
            )
        ],
        ball=BallFrame(Xyz(*ball[0]), Xyz(*ball[1])),
        reset_ticks=state["reset_ticks"].item() or None,
    )


def _robot_frame(robot_id: int, player_index: int, *fields: Any) -> RobotFrame:
    position, velocity, radius, nitro, touching, normal, thrust = fields
    return RobotFrame(
        robot_id,
        player_index,
        Xyz(*position),
        Xyz(*velocity),
        radius,
        nitro,
        last_touch=Xyz(*normal) if touching else None,
        applied_nitro=Xyz(*thrust) if any(thrust) else None,
    )
