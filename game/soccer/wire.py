"""The official protocol's messages: the rules line, a player's view of a tick, and its reply."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec

from game.records import Array
from game.soccer import constants as c
from game.soccer.frames import (
    BallFrame,
    Coordinate,
    Count,
    Countdown,
    Frame,
    Nitro,
    PackFrame,
    RobotFrame,
    RobotRadius,
    Xyz,
)
from game.soccer.world import MAX_ROBOTS

END_OF_REPLY = b"<end>"


class Action(msgspec.Struct):
    target_velocity_x: Coordinate = 0.0
    target_velocity_y: Coordinate = 0.0
    target_velocity_z: Coordinate = 0.0
    jump_speed: Coordinate = 0.0
    use_nitro: bool = False

    def command(self, forward: float = 1.0) -> tuple[Any, ...]:
        """As a row of Commands, from a player who sees z multiplied by `forward`."""
        target = self.target_velocity_x, self.target_velocity_y, self.target_velocity_z * forward
        return target, self.jump_speed, self.use_nitro


class RulesLine(msgspec.Struct):
    """The part that varies. The rest of the line repeats the constants."""

    max_tick_count: Annotated[int, msgspec.Meta(ge=1)]
    team_size: Annotated[int, msgspec.Meta(ge=1, le=c.MAX_TEAM_SIZE)]
    seed: int = 0


class PlayerView(msgspec.Struct):
    id: int
    me: bool
    strategy_crashed: bool
    score: Count


class BallView(msgspec.Struct):
    x: Coordinate
    y: Coordinate
    z: Coordinate
    velocity_x: Coordinate
    velocity_y: Coordinate
    velocity_z: Coordinate
    radius: float

    def motion(self, forward: float) -> tuple[Xyz, Xyz]:
        return Xyz(self.x, self.y, self.z * forward), Xyz(
            self.velocity_x, self.velocity_y, self.velocity_z * forward
        )


class RobotView(BallView):
    radius: RobotRadius
    id: int
    player_id: int
    is_teammate: bool
    nitro_amount: Nitro
    touch: bool
    touch_normal_x: Coordinate | None
    touch_normal_y: Coordinate | None
    touch_normal_z: Coordinate | None


class PackView(msgspec.Struct):
    id: int
    x: Coordinate
    y: Coordinate
    z: Coordinate
    radius: float
    nitro_amount: float
    respawn_ticks: Countdown | None


class GameView(msgspec.Struct):
    current_tick: Count
    players: tuple[PlayerView, PlayerView]
    robots: Annotated[list[RobotView], msgspec.Meta(max_length=MAX_ROBOTS)]
    nitro_packs: Annotated[list[PackView], msgspec.Meta(max_length=c.PACK_COUNT)]
    ball: BallView

    @property
    def own_team(self) -> int:
        first, _ = sorted(self.players, key=lambda player: player.id)
        return 0 if first.me else 1

    def frame(self, team: int) -> Frame:
        """With the viewer as this team. Robots are numbered anew, team 0 first and then by id."""
        forward = -1.0 if team else 1.0
        robots = sorted(self.robots, key=lambda robot: (robot.is_teammate == bool(team), robot.id))
        first, second = sorted(self.players, key=lambda player: player.me == bool(team))
        return Frame(
            current_tick=self.current_tick,
            scores=(first.score, second.score),
            robots=[
                RobotFrame(
                    number,
                    int(robot.is_teammate == bool(team)),
                    *robot.motion(forward),
                    robot.radius,
                    robot.nitro_amount,
                    Xyz(
                        robot.touch_normal_x or 0,
                        robot.touch_normal_y or 0,
                        (robot.touch_normal_z or 0) * forward,
                    )
                    if robot.touch
                    else None,
                )
                for number, robot in enumerate(robots, 1)
            ],
            nitro_packs=[
                PackFrame(Xyz(pack.x, pack.y, pack.z * forward), respawn_ticks=pack.respawn_ticks)
                for pack in self.nitro_packs
            ],
            ball=BallFrame(*self.ball.motion(forward)),
            # A view does not tell how long ago the goal was.
            reset_ticks=c.RESET_TICKS // 2 if abs(self.ball.z) > c.GOAL_LINE else None,
        )


def view_line(state: Array, team: int, crashed: Sequence[bool]) -> bytes:
    """The second player sees z negated."""
    forward, size = -1.0 if team else 1.0, state["robot_count"].item() // 2
    bodies, packs = (
        state["bodies"][0, : 1 + 2 * size],
        state["packs"][0, : state["pack_count"].item()],
    )
    turn = (1.0, 1.0, forward)
    places, velocities, normals = (
        (bodies[name] * turn).tolist() for name in ("position", "velocity", "touch_normal")
    )
    radii, tanks, touching = (bodies[name].tolist() for name in ("radius", "nitro", "touching"))
    first, second = (
        PlayerView(each + 1, each == team, crashed[each], state["scores"].item(each))
        for each in (0, 1)
    )
    motions = [
        [*place, *velocity, radius]
        for place, velocity, radius in zip(places, velocities, radii, strict=True)
    ]
    robots = []
    for index in range(1, 1 + 2 * size):
        side, normal = int(index > size), normals[index] if touching[index] else [None] * 3
        fields = [index, side + 1, side == team, tanks[index], touching[index], *normal]
        robots.append(RobotView(*motions[index] + fields))
    waits = enumerate(
        zip(packs["position"].tolist(), packs["respawn_ticks"].tolist(), strict=True), 1
    )
    nitro_packs = [
        PackView(number, x, y, z * forward, c.PACK_RADIUS, c.MAX_NITRO, wait or None)
        for number, ((x, y, z), wait) in waits
    ]
    view = GameView(
        state["tick"].item(), (first, second), robots, nitro_packs, BallView(*motions[0])
    )
    return msgspec.json.encode(view) + b"\n"


def rules_line(seed: int, ticks: int, team_size: int) -> bytes:
    arena = {
        "width": 2 * c.HALF_WIDTH, "height": c.HEIGHT, "depth": 2 * c.HALF_LENGTH,
        "bottom_radius": c.FLOOR_BEND, "top_radius": c.ROOF_BEND, "corner_radius": c.CORNER_BEND,
        "goal_top_radius": c.FLOOR_BEND, "goal_width": 2 * c.GOAL_HALF_WIDTH,
        "goal_height": c.GOAL_HEIGHT, "goal_depth": c.GOAL_DEPTH, "goal_side_radius": c.POST_RADIUS,
    }  # fmt: skip
    rules = {
        "seed": seed, "max_tick_count": ticks, "arena": arena, "team_size": team_size,
        "ROBOT_MIN_RADIUS": c.ROBOT_RADIUS, "ROBOT_MAX_RADIUS": c.ROBOT_MAX_RADIUS,
        "ROBOT_MAX_JUMP_SPEED": c.MAX_JUMP_SPEED, "ROBOT_ACCELERATION": c.RUN_ACCELERATION,
        "ROBOT_NITRO_ACCELERATION": c.NITRO_ACCELERATION, "ROBOT_MAX_GROUND_SPEED": c.RUN_SPEED,
        "ROBOT_ARENA_E": c.ROBOT_BOUNCE, "ROBOT_RADIUS": c.ROBOT_RADIUS, "ROBOT_MASS": c.ROBOT_MASS,
        "TICKS_PER_SECOND": c.TICKS_PER_SECOND, "MICROTICKS_PER_TICK": c.MICROTICKS,
        "RESET_TICKS": c.RESET_TICKS, "BALL_ARENA_E": c.BALL_BOUNCE, "BALL_RADIUS": c.BALL_RADIUS,
        "BALL_MASS": c.BALL_MASS, "MIN_HIT_E": c.MIN_HIT_BOUNCE, "MAX_HIT_E": c.MAX_HIT_BOUNCE,
        "MAX_ENTITY_SPEED": c.MAX_SPEED, "MAX_NITRO_AMOUNT": c.MAX_NITRO,
        "START_NITRO_AMOUNT": c.START_NITRO, "NITRO_POINT_VELOCITY_CHANGE": c.SPEED_PER_NITRO,
        "NITRO_PACK_X": c.PACK_X, "NITRO_PACK_Y": c.PACK_Y, "NITRO_PACK_Z": c.PACK_Z,
        "NITRO_PACK_RADIUS": c.PACK_RADIUS, "NITRO_PACK_AMOUNT": c.MAX_NITRO,
        "NITRO_PACK_RESPAWN_TICKS": c.PACK_RESPAWN_TICKS, "GRAVITY": c.GRAVITY,
    }  # fmt: skip
    return msgspec.json.encode(rules) + b"\n"
