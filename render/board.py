"""Drawing for flat games: a board fitted into the window, with boxes, lines and a heat map."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import moderngl
import numpy as np
from numpy.typing import ArrayLike
from pyrr import matrix44

from agents.agent import Heatmap
from game.drawing import Drawing
from render.gui import Gui
from render.heat import HeatLayer, show_value
from render.layout import Point
from render.quads import Quads
from render.ribbons import Line, Ribbons
from render.shaders import CameraBlock
from render.sketches import sketch
from render.theme import Colour

Box = tuple[float, ...]


def box(
    centre: Point, size: Point, colour: Colour, rounding: float = 0.0, blur: float = 0.0
) -> Box:
    return (*centre, size[0] / 2, size[1] / 2, *colour, rounding, blur)


def disc(centre: Point, radius: float, colour: Colour, blur: float = 0.0) -> Box:
    return box(centre, (2 * radius, 2 * radius), colour, radius, blur)


class Board:
    """Its coordinates are the game's, with y running down."""

    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        self._camera = CameraBlock(gl)
        self._boxes = Quads(gl, "box", "4f 4f 2f", "centre_and_half", "colour", "shape")
        self._lines = Ribbons(gl)
        self._heat = HeatLayer(gl)
        self.origin, self.zoom = (0.0, 0.0), 1.0  # the pixel of (0, 0), and pixels to a unit

    def fit(self, gui: Gui, centre: Point, size: Point, margin: float = 0) -> None:
        """Show this much of the board in what panels, and a margin at the left, leave free."""
        left, top, right, bottom = gui.free_area()
        left += margin * gui.scale
        self.zoom = max(min((right - left) / size[0], (bottom - top) / size[1]), 1e-3)
        self.origin = (
            (left + right) / 2 - centre[0] * self.zoom,
            (top + bottom) / 2 - centre[1] * self.zoom,
        )
        gui.centre_shift = (left + right - gui.size[0]) / 2 / gui.scale
        (x0, y0), (x1, y1) = self.point((0, 0)), self.point(gui.size)
        self._camera.set(
            matrix44.create_orthogonal_projection(x0, x1, y1, y0, -1.0, 1.0), (0, 0, 1), gui
        )
        self._gl.enable_only(moderngl.BLEND)

    @contextmanager
    def clipped(self, gui: Gui, centre: Point, size: Point) -> Iterator[None]:
        x, y = self.pixel((centre[0] - size[0] / 2, centre[1] + size[1] / 2))
        area = np.array([(x, gui.size[1] - y), np.multiply(size, self.zoom)]) * gui.density
        whole = self._gl.fbo.scissor
        self._gl.fbo.scissor = tuple(area.round().astype(int).ravel().tolist())
        yield
        self._gl.fbo.scissor = whole

    def point(self, pixel: Point) -> Point:
        return (pixel[0] - self.origin[0]) / self.zoom, (pixel[1] - self.origin[1]) / self.zoom

    def pixel(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.zoom, self.origin[1] + point[1] * self.zoom

    def draw_boxes(self, rows: ArrayLike) -> None:
        self._boxes.draw(rows)

    def draw_lines(self, lines: Sequence[Line]) -> None:
        self._lines.set(
            [
                line._replace(points=np.insert(np.asarray(line.points, float), 2, 0, axis=1))
                for line in lines
            ]
        )
        self._lines.draw()

    def draw_sketches(self, drawings: Sequence[Drawing]) -> None:
        for spheres, lines, _ in map(sketch, drawings):
            self.draw_boxes(
                [
                    disc((x, y), radius, tuple(colour))
                    for x, y, _, radius, *colour in spheres.tolist()
                ]
            )
            self.draw_lines([line._replace(points=line.points[:, :2]) for line in lines])

    def draw_heat(self, gui: Gui, heatmap: Heatmap, corner: Point, size: Point) -> None:
        self._heat.draw(heatmap, corner, size, 0.72 if heatmap.is_smooth else 0.45)
        if gui.cursor:
            show_value(gui, heatmap, corner, size, self.point(gui.cursor))
