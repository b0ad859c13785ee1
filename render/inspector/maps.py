"""What is drawn over the game: which paths, and which heat map."""

from imgui_bundle import imgui

from render import theme
from render.gui import Gui
from render.thinking import MapChoice
from render.viewing import Viewing


def show_maps(gui: Gui, viewing: Viewing) -> None:
    focus, thinking, scene = viewing.focus, viewing.thinking, viewing.stage.scene
    viewing.trajectories = gui.tick_box("Paths of", viewing.trajectories)
    for seat in range(viewing.seats):
        imgui.same_line()
        shown = gui.tick_box(theme.SEAT_NAMES[seat], seat not in focus.hidden_seats)
        (focus.hidden_seats.discard if shown else focus.hidden_seats.add)(seat)
    scene.show_path_options(gui, viewing)

    imgui.separator_text("Heat map")
    for choice in (None, *viewing.heatmaps()):
        if imgui.selectable(_title(viewing, choice), choice == thinking.heatmap)[0]:
            thinking.heatmap = choice
    scene.show_map_options(gui, viewing)


def _title(viewing: Viewing, choice: MapChoice | None) -> str:
    if not choice:
        return "None"
    seat, name = choice
    return (
        viewing.thinking.atlas.titles[name] if seat is None else f"{theme.SEAT_NAMES[seat]}: {name}"
    )
