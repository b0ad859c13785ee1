"""What is drawn over the game: which paths, and which heat map for what ball."""

from dataclasses import replace

from imgui_bundle import imgui

from game.vector import ZERO, Vec
from render import theme
from render.gui import Gui
from render.inspector.seats import choose_seat
from render.thinking import MapChoice
from render.viewing import Viewing

HEIGHTS, FASTEST = (2.0, 18.0), 60.0


def show_maps(gui: Gui, viewing: Viewing) -> None:
    focus, thinking = viewing.focus, viewing.thinking
    viewing.trajectories = gui.tick_box("Paths [T], of", viewing.trajectories)
    for seat in range(viewing.seats):
        imgui.same_line()
        shown = gui.tick_box(theme.SEAT_NAMES[seat], seat not in focus.hidden_seats)
        (focus.hidden_seats.discard if shown else focus.hidden_seats.add)(seat)
    if thinking.atlas.titles:
        focus.only_piece = gui.tick_box("Only the selected robot", focus.only_piece)
        focus.shows_candidates = gui.tick_box("Plans tried", focus.shows_candidates)
        imgui.same_line()
        focus.shows_expected = gui.tick_box("Expected of rivals", focus.shows_expected)
        focus.shows_future = gui.tick_box("What really happened, when rewound", focus.shows_future)

    imgui.separator_text("Heat map [H]")
    for choice in (None, *viewing.heatmaps()):
        if imgui.selectable(_title(viewing, choice), choice == thinking.heatmap)[0]:
            thinking.heatmap = choice
    if thinking.atlas.titles:
        _show_probe(gui, viewing)


def _title(viewing: Viewing, choice: MapChoice | None) -> str:
    if not choice:
        return "None"
    seat, name = choice
    return (
        viewing.thinking.atlas.titles[name] if seat is None else f"{theme.SEAT_NAMES[seat]}: {name}"
    )


def _show_probe(gui: Gui, viewing: Viewing) -> None:
    focus = viewing.focus
    imgui.separator_text("Drawn for")
    choose_seat(gui, viewing)
    probe = focus.probe
    follows = gui.tick_box("The real ball's height and velocity", probe.height is None)
    if follows:
        probe = replace(probe, height=None, velocity=None)
    else:
        height = gui.slider("Height", probe.height or HEIGHTS[0], *HEIGHTS)
        parts = zip(("Across", "Up", "Along"), probe.velocity or ZERO, strict=True)
        velocity = Vec(*(gui.slider(name, part, -FASTEST, FASTEST) for name, part in parts))
        probe = replace(probe, height=height, velocity=velocity)
    focus.probes_cursor = gui.tick_box("Passes from under the cursor", focus.probes_cursor)
    focus.probe = probe if focus.probes_cursor else replace(probe, origin=None)
