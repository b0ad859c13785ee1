"""From mouse and keys to a person's controls and the camera."""

from dataclasses import replace

import pygame

from agents.soccer.human import Human
from game.soccer.constants import BALL_RADIUS, GOAL_DEPTH, HALF_LENGTH, HALF_WIDTH
from game.vector import ZERO, Vec, dot, flat, length
from render.soccer.camera import Camera

ARROWS = {
    pygame.KSCAN_RIGHT: (1, 0),
    pygame.KSCAN_LEFT: (-1, 0),
    pygame.KSCAN_UP: (0, 1),
    pygame.KSCAN_DOWN: (0, -1),
}
JUMP = {("button", pygame.BUTTON_LEFT), ("key", pygame.KSCAN_X)}
NITRO = {("button", pygame.BUTTON_RIGHT), ("key", pygame.KSCAN_Z)}
BALL_GRIP = BALL_RADIUS + 0.4
OVERRUN = 4.0  # the pointer may lie this far beyond a wall, to ride up it
NEAR_HORIZON = -0.02


def point_under(camera: Camera, pixel: tuple[float, float], ball: Vec) -> Vec:
    """The place on the floor under the cursor. Pointing at the ball means under the ball."""
    eye, direction = camera.ray(pixel)
    point = eye + direction * dot(ball - eye, direction)
    if length(point - ball) > BALL_GRIP:
        point = eye + direction * (eye.y / -min(direction.y, NEAR_HORIZON))
    across, along = HALF_WIDTH + OVERRUN, HALF_LENGTH + GOAL_DEPTH
    return flat(Vec(min(max(point.x, -across), across), 0.0, min(max(point.z, -along), along)))


class Controls:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._held: set[tuple[str, int]] = set()
        self._cursor: tuple[float, float] | None = None  # None until it moves, and after an arrow
        self._orbiting = False

    def handle(self, event: pygame.event.Event, human: Human | None, scale: float) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._camera.zoom_by(event.y)
        elif event.type == pygame.MOUSEMOTION:
            if self._orbiting:
                self._camera.drag(event.rel[0] / scale, event.rel[1] / scale)
            else:
                self._cursor = event.pos
        elif event.type == pygame.MOUSEBUTTONDOWN:
            drags = not human or pygame.key.get_mods() & pygame.KMOD_SHIFT
            if event.button == pygame.BUTTON_MIDDLE or (
                event.button == pygame.BUTTON_LEFT and drags
            ):
                self._orbiting = True
            else:
                self._press(("button", event.button), human)
        elif event.type == pygame.KEYDOWN:
            self._press(("key", event.scancode), human)
            if event.scancode in ARROWS:
                self._cursor = None
        elif event.type == pygame.MOUSEBUTTONUP:
            self._held.discard(("button", event.button))
            self._orbiting &= event.button not in (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE)
        elif event.type == pygame.KEYUP:
            self._held.discard(("key", event.scancode))
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
            self._orbiting = False

    def _press(self, control: tuple[str, int], human: Human | None) -> None:
        self._held.add(control)
        if human and control in JUMP:
            human.controls = replace(human.controls, jumps=human.controls.jumps + 1)

    def pass_to(self, human: Human, ball: Vec) -> None:
        """Once a frame: the camera and the ball move under a cursor that is still."""
        direction = ZERO
        for scancode, (right, ahead) in ARROWS.items():
            if ("key", scancode) in self._held:
                direction += self._camera.right * right + self._camera.ahead * ahead
        human.controls = replace(
            human.controls,
            pointer=point_under(self._camera, self._cursor, ball) if self._cursor else None,
            direction=direction,
            jump_held=bool(self._held & JUMP),
            nitro_held=bool(self._held & NITRO),
        )
