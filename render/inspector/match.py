"""The match in figures: a value graph, statistics, and what thinking costs."""

import numpy as np
from imgui_bundle import imgui, implot

from render import theme
from render.gui import Gui
from render.inspector.dock import Dock
from render.inspector.plots import line, plot
from render.viewing import Viewing

GRAPH_HEIGHT = 130


def show_match(gui: Gui, viewing: Viewing, dock: Dock) -> None:
    _show_graph(gui, viewing)
    seats = range(viewing.seats)
    rows = {
        name: [f"{count:,}" for count in counts.tolist()]
        for name, counts in viewing.survey.chronicle.statistics.items()
    }
    costs = [viewing.thinking_cost(seat) for seat in seats]
    whose = "" if viewing.history else "Advice: "  # a file does not say how long its players took
    rows[f"{whose}ms a tick"] = [f"{cost[0]:.2f}" if cost else "-" for cost in costs]
    rows[f"{whose}plans a second".capitalize()] = [
        f"{cost[1]:,.0f}" if cost and cost[1] else "-" for cost in costs
    ]
    if imgui.begin_table("figures", 1 + len(seats), imgui.TableFlags_.row_bg):
        imgui.table_setup_column("", imgui.TableColumnFlags_.width_fixed, 150 * gui.scale)
        imgui.table_next_column()
        for seat in seats:
            imgui.table_next_column()
            gui.text(theme.SEAT_NAMES[seat], 15, theme.SEAT_COLOURS[seat], bold=True)
        for name, cells in rows.items():
            imgui.table_next_column()
            gui.text(name, 15, theme.FAINT_TEXT)
            for cell in cells:
                imgui.table_next_column()
                gui.text(cell, 15)
        imgui.end_table()
    gui.gap(6)
    hint = "Drag a tab to float or dock its panel. This puts them all back"
    dock.wants_reset = gui.button("Reset the panels", hint=hint)


def _show_graph(gui: Gui, viewing: Viewing) -> None:
    chronicle, (first, last) = viewing.survey.chronicle, viewing.span
    ticks, values = chronicle.graph.T
    top = 1.08 * max(float(np.abs(values).max(initial=0)), 1)
    across = first, max(last, first + 1)
    with plot(gui, chronicle.graph_title, GRAPH_HEIGHT, across, (-top, top)) as is_open:
        if not is_open:
            return
        line(gui, ticks, np.maximum(values, 0), theme.SEAT_COLOURS[0], 1.2)
        line(gui, ticks, np.minimum(values, 0), theme.SEAT_COLOURS[1], 1.2)
        line(gui, np.full(2, viewing.tick), np.array([-top, top]), theme.HIGHLIGHT, 1.5)
        corner, size = implot.get_plot_pos(), implot.get_plot_size()
    if imgui.is_item_clicked():
        viewing.paused = True
        viewing.seek(round(first + (last - first) * (imgui.get_mouse_pos().x - corner.x) / size.x))
