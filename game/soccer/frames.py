"""The frame of the official CodeBall log, and its conversion to and from a world."""

from typing import Annotated, Any

import msgspec

from game.errors import BadInputError
from game.records import Array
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
from game.vector import ZERO, Vec

Coordinate = Annotated[float, msgspec.Meta(ge=-1e100, le=1e100)]  # its square must not overflow
Count = Annotated[int, msgspec.Meta(ge=0, le=10**12)]
Countdown = Annotated[int, msgspec.Meta(ge=1, le=10**12)]


class Xyz(msgspec.Struct):
    x: Coordinate
    y: Coordinate
    z: Coordinate

    def vec(self) -> Vec:
        return Vec(self.x, self.y, self.z)


class RobotFrame(msgspec.Struct):
    id: int
    player_index: Annotated[int, msgspec.Meta(ge=0, le=1)]
    position: Xyz
    velocity: Xyz
    radius: Annotated[float, msgspec.Meta(ge=ROBOT_RADIUS, le=ROBOT_MAX_RADIUS)]
    nitro: Annotated[float, msgspec.Meta(ge=-1e-6, le=MAX_NITRO)]  # official logs dip below zero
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


def world_from_frame(frame: Frame) -> Array:
    """Robots take their places in id order. Randomness is off."""
    if len({robot.id for robot in frame.robots}) < len(frame.robots):
        raise BadInputError("two robots have the same id")
    state = empty_world(len(frame.robots), nitro=bool(frame.nitro_packs))
    world = state[0]
    world["tick"], world["scores"] = frame.current_tick, frame.scores
    world["reset_ticks"] = frame.reset_ticks or 0
    world["pack_count"] = len(frame.nitro_packs)
    for index, pack in enumerate(frame.nitro_packs):
        world["packs"][index] = pack.position.vec(), pack.respawn_ticks or 0
    _place(world["bodies"][BALL], frame.ball, "the ball")
    for body, robot in zip(world["bodies"][1:], frame.robots, strict=False):
        _place(body, robot, f"robot {robot.id}")
        body["radius"], body["nitro"] = robot.radius, max(robot.nitro, 0.0)
        body["touching"] = robot.last_touch is not None
        body["touch_normal"] = robot.last_touch.vec() if robot.last_touch else ZERO
        body["thrust"] = robot.applied_nitro.vec() if robot.applied_nitro else ZERO
    return state


def _place(body: Any, source: BallFrame | RobotFrame, name: str) -> None:
    position = source.position.vec()
    if nearest_surface(position)[0] < 0:
        raise BadInputError(f"{name} at {tuple(position)} is outside the arena")
    body["position"], body["velocity"] = position, source.velocity.vec()


def frame_from_world(state: Array, identities: list[tuple[int, int]]) -> Frame:
    """`identities` holds each robot's id and player index, in the world's order."""
    world = state[0]
    fields = ("position", "velocity", "radius", "nitro", "touching", "touch_normal", "thrust")
    ball, *robots = zip(*(world["bodies"][field].tolist() for field in fields), strict=True)
    return Frame(
        current_tick=int(world["tick"]),
        scores=tuple(world["scores"].tolist()),
        robots=[_robot_frame(*name, *body) for name, body in zip(identities, robots, strict=False)],
        nitro_packs=[
            PackFrame(Xyz(*position.tolist()), respawn_ticks=respawn_ticks or None)
            for position, respawn_ticks in world["packs"][: world["pack_count"]].tolist()
        ],
        ball=BallFrame(Xyz(*ball[0]), Xyz(*ball[1])),
        reset_ticks=int(world["reset_ticks"]) or None,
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
