"""Picking a robot with the mouse and, while paused, dragging any body or its velocity."""

import math
from dataclasses import dataclass

import numpy as np
import pygame

from game.records import Array
from game.soccer.positions import with_body
from game.soccer.world import BALL
from game.vector import UP, Vec, flat
from render import theme
from render.focus import Focus
from render.layout import Point
from render.ribbons import Line
from render.soccer.camera import Camera
from render.soccer.controls import NEAR_HORIZON

GRIP, SLACK = 13, 4  # design pixels: around a small body, and before a click is a drag
ARROW_SECONDS = 0.4  # an arrow ends where its velocity leads in this time


@dataclass
class Grip:
    body: int
    button: int
    pixel: Point
    offset: Vec  # from the point under the cursor to the body
    has_moved: bool = False


def motion_of(state: Array, index: int) -> tuple[Vec, Vec]:
    body = state["bodies"][0, index]
    return Vec(*body["position"].tolist()), Vec(*body["velocity"].tolist())


class Handles:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._grip: Grip | None = None

    @property
    def is_dragging(self) -> bool:
        return self._grip is not None

    def handle(self, event: pygame.event.Event, state: Array, focus: Focus, scale: float) -> bool:
        """True if the event was theirs."""
        grip = self._grip
        if event.type == pygame.MOUSEBUTTONDOWN and not grip:
            buttons = (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT)[: 1 + focus.can_edit]
            body = self._body_at(event.pos, state, scale) if event.button in buttons else None
            if body is not None:
                place, _ = motion_of(state, body)
                offset = place - self._level_with(place, event.pos)
                self._grip, focus.piece = Grip(body, event.button, event.pos, offset), body
            return body is not None
        if grip and event.type == pygame.MOUSEMOTION:
            grip.has_moved |= math.dist(event.pos, grip.pixel) > SLACK * scale
            if grip.has_moved and focus.can_edit:
                focus.edited = self._dragged(grip, state, event.pos)
            return True
        if grip and event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            focus.was_clicked = event.type == pygame.MOUSEBUTTONUP and not grip.has_moved
            self._grip = None
        return False

    def _dragged(self, grip: Grip, state: Array, pixel: Point) -> Array:
        place, velocity = motion_of(state, grip.body)
        point = self._level_with(place, pixel)
        if grip.button == pygame.BUTTON_LEFT:
            return with_body(state, grip.body, point + grip.offset, velocity)
        wanted = flat(point - place) / ARROW_SECONDS + UP * velocity.y
        return with_body(state, grip.body, place, wanted)

    def _level_with(self, place: Vec, pixel: Point) -> Vec:
        eye, direction = self._camera.ray(pixel)
        point = eye + direction * (max(eye.y - place.y, 1.0) / -min(direction.y, NEAR_HORIZON))
        return Vec(point.x, place.y, point.z)

    def _body_at(self, pixel: Point, state: Array, scale: float) -> int | None:
        """A robot in front of the ball can still be picked, since the nearest centre wins."""
        near = {}
        for index in range(1 + state["robot_count"].item()):
            place, radius = motion_of(state, index)[0], state["bodies"]["radius"].item(index)
            centre = self._camera.pixel(place)
            edge = self._camera.pixel(place + self._camera.right * radius)
            if centre and edge:
                distance = math.dist(centre, pixel)
                if distance <= max(math.dist(centre, edge), GRIP * scale):
                    near[index] = distance
        return min(near, key=near.__getitem__, default=None)


def arrows(state: Array, focus: Focus) -> list[Line]:
    """The selected body's velocity, as a line that narrows to its tip."""
    if not focus.can_edit or focus.piece is None or focus.edited is None:
        return []
    place, velocity = motion_of(state, focus.piece)
    colour = theme.BAD if focus.piece == BALL else theme.TEXT
    return [Line(np.array([place + velocity * ARROW_SECONDS, place]), colour, 7.0, tail=0.35)]
