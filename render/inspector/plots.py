"""Small line plots."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from imgui_bundle import imgui, implot

from game.records import Array
from render import theme
from render.gui import Gui
from render.layout import Point

FLAGS = implot.Flags_.canvas_only | implot.Flags_.no_frame | implot.Flags_.no_inputs


@contextmanager
def plot(gui: Gui, title: str, height: float, across: Point, up: Point) -> Iterator[bool]:
    """Yields whether it can be drawn in."""
    gui.text(title, 14, theme.FAINT_TEXT)
    with gui.font(13):
        is_open = implot.begin_plot(f"##{title}", (-1, height * gui.scale), FLAGS)
        if is_open:
            implot.setup_axes_limits(*across, *up, implot.Cond_.always)
        yield is_open
        if is_open:
            implot.end_plot()


def line(gui: Gui, x: Array, y: Array, colour: theme.Colour, width: float = 2.0) -> None:
    style = implot.Spec(line_color=imgui.ImVec4(*colour), line_weight=width * gui.scale)
    implot.plot_line("##line", np.array(x, float), np.array(y, float), style)
