"""Soccer's part of the Maps panel: which plans are drawn, and for what ball a map is."""

from dataclasses import replace

from imgui_bundle import imgui

from game.vector import ZERO
from render.focus import Focus
from render.gui import Gui
from render.inspector.seats import choose_seat
from render.soccer.what_if import velocity_sliders
from render.viewing import Viewing

HEIGHTS = (2.0, 18.0)


def show_for_paths(gui: Gui, focus: Focus) -> None:
    focus.only_piece = gui.tick_box("Only the selected robot", focus.only_piece)
    focus.shows_candidates = gui.tick_box("Plans tried", focus.shows_candidates)
    imgui.same_line()
    focus.shows_expected = gui.tick_box("Expected of rivals", focus.shows_expected)
    focus.shows_future = gui.tick_box("What really happened, when rewound", focus.shows_future)


def show_for_maps(gui: Gui, viewing: Viewing) -> None:
    focus = viewing.focus
    imgui.separator_text("Drawn for")
    choose_seat(gui, viewing)
    probe = focus.probe
    follows = gui.tick_box("The real ball's height and velocity", probe.height is None)
    if follows:
        probe = replace(probe, height=None, velocity=None)
    else:
        height = gui.slider("Height", probe.height or HEIGHTS[0], *HEIGHTS)
        velocity = velocity_sliders(gui, probe.velocity or ZERO)
        probe = replace(probe, height=height, velocity=velocity)
    focus.probes_cursor = gui.tick_box("Passes from under the cursor", focus.probes_cursor)
    focus.probe = probe if focus.probes_cursor else replace(probe, origin=None)
