"""Outside bots' drawings, made ready for any scene."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.drawing import Drawing
from game.records import Array
from game.text import printable
from render import theme
from render.gui import Gui
from render.ribbons import Line

MOST_SHAPES, MOST_TEXT_LINES, LONGEST_TEXT = 10_000, 12, 90


class Sketch(NamedTuple):
    spheres: Array  # rows of x, y, z, radius and colour
    lines: list[Line]
    texts: list[str]


@lru_cache(8)
def sketch(drawing: Drawing) -> Sketch:
    shapes, depth = drawing.shapes()[:MOST_SHAPES], -1 if drawing.mirrored else 1
    spheres = [
        (each.x, each.y, each.z * depth, abs(each.radius), each.r, each.g, each.b, each.a)
        for shape in shapes
        if (each := shape.sphere)
    ]
    lines = [
        Line(
            np.array([(line.x1, line.y1, line.z1 * depth), (line.x2, line.y2, line.z2 * depth)]),
            (line.r, line.g, line.b, line.a),
            min(max(line.width, 1), 20),
        )
        for shape in shapes
        if (line := shape.line)
    ]
    texts = [text for shape in shapes if shape.text for text in shape.text.splitlines()]
    shown = [printable(text[:LONGEST_TEXT]) for text in texts[:MOST_TEXT_LINES]]
    return Sketch(np.reshape(spheres, (-1, 8)), lines, shown)


def show_texts(gui: Gui, drawings: Sequence[Drawing]) -> None:
    """From the bottom left upwards, in each seat's colour."""
    rows = [(text, drawing.seat) for drawing in drawings for text in sketch(drawing).texts]
    for row, (text, seat) in enumerate(reversed(rows)):
        colour = theme.SEAT_COLOURS[seat % len(theme.SEAT_COLOURS)]
        gui.caption(text, gui.place((0, 1), (28, -112 - 19 * row)), 15, colour, align=0)
