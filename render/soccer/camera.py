"""Four ways to look at the pitch, and the way from a pixel to a ray and back."""

import math
from enum import Enum
from typing import NamedTuple

import numpy as np
from pyrr import matrix44

from game.records import Array
from game.soccer.constants import HALF_LENGTH
from game.vector import UP, Vec

FIELD_OF_VIEW = 36.0  # degrees, top to bottom, in a 16:9 window or a wider one
FOLLOW_FIELD_OF_VIEW = 52.0
SMALLEST_SHARE = 0.3
EASING_SECONDS = 0.22
ZOOM_STEP, ZOOM_RANGE = 0.9, (0.25, 1.8)
PITCH_RANGE = (math.radians(4), math.radians(89.5))
DRAG_RADIANS = 0.005  # per design pixel
BACKDROP_TURN = 0.05  # radians a second
BACKDROP_SHIFT, BACKDROP_DISTANCE = 30.0, 150.0  # they keep the pitch beside the menu


class Mode(Enum):
    BROADCAST = "Broadcast"
    FOLLOW = "Follow"
    TOP_DOWN = "Top-down"
    ORBIT = "Orbit"


class Pose(NamedTuple):
    x: float  # of the point looked at
    z: float
    yaw: float  # the direction of view, from +z towards +x
    pitch: float  # down from level
    distance: float
    field_of_view: float = FIELD_OF_VIEW
    y: float = 0.0


SIDE_ON = math.pi / 2
OVERVIEW = Pose(0.0, 0.0, math.radians(55), math.radians(28), 112.0)


class Camera:
    def __init__(self) -> None:
        self.mode = Mode.BROADCAST
        self.zoom = 1.0
        self._orbit = self.pose = OVERVIEW
        self._size = (1, 1)
        self.margins = (0.0, 0.0, 0.0, 0.0)  # pixels that panels take: left, top, right, bottom
        self.eye: Array = np.zeros(3)
        self.world_to_clip: Array = np.eye(4)

    def next_mode(self) -> None:
        modes = list(Mode)
        self.mode, self.zoom = modes[(modes.index(self.mode) + 1) % len(modes)], 1.0

    def zoom_by(self, steps: float) -> None:
        self.zoom = min(max(self.zoom * ZOOM_STEP**steps, ZOOM_RANGE[0]), ZOOM_RANGE[1])

    def drag(self, right: float, down: float) -> None:
        """Dragging takes over from any camera, where it stands."""
        if self.mode != Mode.ORBIT:
            self.mode, self._orbit = (
                Mode.ORBIT,
                self.pose._replace(distance=self.pose.distance / self.zoom),
            )
        pitch = min(max(self._orbit.pitch + down * DRAG_RADIANS, PITCH_RANGE[0]), PITCH_RANGE[1])
        self._orbit = self._orbit._replace(yaw=self._orbit.yaw - right * DRAG_RADIANS, pitch=pitch)

    def circle(self, seconds: float, size: tuple[int, int]) -> None:
        """The slow turn behind the menu."""
        x, _, z = self.right * -BACKDROP_SHIFT
        yaw = self.pose.yaw + BACKDROP_TURN * EASING_SECONDS
        self._move(OVERVIEW._replace(x=x, z=z, yaw=yaw, distance=BACKDROP_DISTANCE), seconds, size)

    def follow(
        self, ball: Vec, subject: Vec, forward: float, seconds: float, size: tuple[int, int]
    ) -> None:
        """`subject` is the person's robot or else the ball, and attacks towards `forward`."""
        if self.mode == Mode.BROADCAST:
            wanted = Pose(-3.5 + 0.05 * ball.x, 0.16 * ball.z, SIDE_ON, math.radians(39), 97.0)
        elif self.mode == Mode.FOLLOW:
            x, _, z = subject * 0.75 + ball * 0.25
            yaw = 0.0 if forward > 0 else math.pi
            wanted = Pose(
                x, z + 3 * forward, yaw, math.radians(34), 46.0, FOLLOW_FIELD_OF_VIEW, 0.4 * ball.y
            )
        elif self.mode == Mode.TOP_DOWN:
            wanted = Pose(0.0, 0.0, SIDE_ON, PITCH_RANGE[1], 116.0)
        else:
            wanted = self._orbit
        self._move(wanted._replace(distance=wanted.distance * self.zoom), seconds, size)

    def _move(self, wanted: Pose, seconds: float, size: tuple[int, int]) -> None:
        short_turn = math.remainder(wanted.yaw - self.pose.yaw, math.tau)
        wanted = wanted._replace(yaw=self.pose.yaw + short_turn)
        share = 1 - math.exp(-seconds / EASING_SECONDS)
        pose = Pose(
            *(now + (then - now) * share for now, then in zip(self.pose, wanted, strict=True))
        )
        self.pose, self._size = pose, size

        focus = np.array([pose.x, pose.y, pose.z])
        self.eye = focus - pose.distance * np.array(
            self.ahead * math.cos(pose.pitch) - UP * math.sin(pose.pitch)
        )
        aspect = size[0] / size[1]
        half_height = math.tan(math.radians(pose.field_of_view) / 2) * max(1, 16 / 9 / aspect)
        lens = matrix44.create_perspective_projection(
            math.degrees(2 * math.atan(half_height)), aspect, 2.0, 500.0
        )
        self.world_to_clip = matrix44.create_look_at(self.eye, focus, np.array(UP)) @ lens
        if any(self.margins):
            self.world_to_clip = self.world_to_clip @ self._into_free_area()

    def _into_free_area(self) -> Array:
        left, top, right, bottom = np.divide(self.margins, self._size * 2).tolist()
        scale = max(min(1 - left - right, 1 - top - bottom), SMALLEST_SHARE)
        shift = np.diag([scale, scale, 1.0, 1.0])
        shift[3, :2] = left - right, bottom - top
        return shift

    @property
    def goal_in_the_way(self) -> int:
        """The end whose goal would hide the play from a camera behind it, or 0."""
        behind = self.mode == Mode.FOLLOW and abs(self.eye[2]) > HALF_LENGTH
        return int(math.copysign(1, self.eye[2])) if behind else 0

    @property
    def ahead(self) -> Vec:
        """Up the screen, along the floor."""
        return Vec(math.sin(self.pose.yaw), 0.0, math.cos(self.pose.yaw))

    @property
    def right(self) -> Vec:
        return Vec(-math.cos(self.pose.yaw), 0.0, math.sin(self.pose.yaw))

    def ray(self, pixel: tuple[float, float]) -> tuple[Vec, Vec]:
        """From the eye through a pixel of the window: origin and unit direction."""
        clip = (2 * pixel[0] / self._size[0] - 1, 1 - 2 * pixel[1] / self._size[1], 0.0, 1.0)
        point = clip @ matrix44.inverse(self.world_to_clip)
        direction = point[:3] / point[3] - self.eye
        return Vec(*self.eye.tolist()), Vec(*(direction / np.linalg.norm(direction)).tolist())

    def pixel(self, point: Vec) -> tuple[float, float] | None:
        """Where a point appears in the window, or None if it is behind the eye."""
        x, y, _, w = ((*point, 1.0) @ self.world_to_clip).tolist()
        if w <= 0:
            return None
        return (x / w + 1) * self._size[0] / 2, (1 - y / w) * self._size[1] / 2
