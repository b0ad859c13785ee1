"""Smooth lines of a steady width on screen. Core OpenGL has no wide lines of its own."""

from collections.abc import Sequence
from typing import NamedTuple

import moderngl
import numpy as np

from game.records import Array
from render.shaders import load_program
from render.theme import Colour


class Line(NamedTuple):
    points: Array  # (N, 3)
    colour: Colour
    width: float  # design pixels
    tail: float = 1.0  # the share of its opacity and width that is left at the first point


class Ribbons:
    """Any number of lines in one triangle strip, joined by stretches of no width."""

    def __init__(self, gl: moderngl.Context) -> None:
        self._buffer = gl.buffer(reserve=4, dynamic=True)
        layout = (self._buffer, "3f 3f 4f 2f", "position", "tangent", "colour", "width_and_side")
        self._strip = gl.vertex_array(load_program(gl, "ribbon"), [layout])
        self._vertices = 0

    def set(self, lines: Sequence[Line]) -> None:
        lines = [line for line in lines if len(line.points) > 1]
        self._vertices = 0
        if not lines:
            return
        points = np.concatenate([line.points for line in lines])
        counts = np.array([len(line.points) for line in lines])
        styles = np.array([(*line.colour, line.width, line.tail) for line in lines])

        # Each line gets its end points twice; the outer copies have no width.
        owner = np.repeat(np.arange(len(lines)), counts + 2)
        step = np.arange(len(owner)) - (np.cumsum(counts + 2) - counts - 1)[owner]
        first, last = (np.cumsum(counts) - counts)[owner], counts[owner] - 1
        inside = np.minimum(np.maximum(step, 0), last)
        style = styles[owner]
        strength = style[:, 5] + (1 - style[:, 5]) * inside / last

        vertices = np.empty((len(owner), 2, 12), np.float32)
        left = vertices[:, 0]
        left[:, :3] = points[first + inside]
        left[:, 3:6] = (
            points[first + np.minimum(inside + 1, last)] - points[first + np.maximum(inside - 1, 0)]
        )
        left[:, 6:11] = style[:, :5]
        left[:, 9:11] *= strength[:, None]
        left[:, 11] = step == inside
        vertices[:, 1] = left
        vertices[:, 1, 11] *= -1
        self._buffer.orphan(vertices.nbytes)
        self._buffer.write(vertices)
        self._vertices = 2 * len(owner)

    def draw(self) -> None:
        if self._vertices:
            self._strip.render(moderngl.TRIANGLE_STRIP, self._vertices)
