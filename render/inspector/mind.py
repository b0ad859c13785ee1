"""A bot's counters, curves and network, drawn from its plain-data explanation."""

import itertools
import math
from functools import partial

import numpy as np
from imgui_bundle import imgui

from agents.agent import Curve, Explanation, NetworkView, Table
from game.records import Array
from render import theme
from render.gui import Gui, packed
from render.inspector.plots import line, plot
from render.inspector.seats import show_source
from render.session import Session
from render.viewing import Viewing

CURVE_HEIGHT, NETWORK_HEIGHT = 84, 116
ROW_NAME_WIDTH, MOST_COST = 32, 1000.0
MOST_UNITS, MOST_LINKS = 32, 50  # drawn of a layer, and between two
POSITIVE, NEGATIVE = theme.HIGHLIGHT, (0.35, 0.75, 1.0, 1.0)


class MindPanel:
    def __init__(self) -> None:
        self._seat = 0
        self._about_to_forget = False

    def show(self, gui: Gui, viewing: Viewing) -> None:
        explanations = dict(enumerate(viewing.view.explanations))
        seats = [seat for seat, explanation in explanations.items() if explanation.counters]
        if not seats:
            gui.text(
                "No player here shows its mind. In Plans, you can ask a bot.", 15, theme.FAINT_TEXT
            )
            return
        if self._seat not in seats:
            self._seat, self._about_to_forget = seats[0], False
        if len(seats) > 1:
            names = {theme.SEAT_NAMES[seat]: seat for seat in seats}
            chosen = gui.choice("mind", names, self._seat, gui.room)
            self._about_to_forget &= chosen == self._seat
            self._seat = chosen
        seat, colour = self._seat, theme.SEAT_COLOURS[self._seat]
        gui.text(f"Inside {viewing.thinker(seat).kind.name}", 19, colour, bold=True)
        is_real = viewing.is_live(seat) and seat not in viewing.thinking.advisers
        session = viewing if is_real and isinstance(viewing, Session) else None
        if not session:
            show_source(gui, viewing, seat)
        elif seat in session.classroom.students:
            self._show_buttons(gui, session)
        _show_explanation(gui, explanations[seat], colour)
        if table := explanations[seat].table:
            imgui.begin_disabled(not session)
            _show_table(gui, table, session, seat)
            imgui.end_disabled()

    def _show_buttons(self, gui: Gui, session: Session) -> None:
        classroom, live, seat = session.classroom, session.live, self._seat
        size = ((gui.room - 12) / 3, 0)
        if self._about_to_forget:
            if gui.button("Yes, forget everything", (2 * size[0] + 6, 0), lit=True):
                classroom.forget(live, seat)
                self._about_to_forget = False
            imgui.same_line()
            self._about_to_forget &= not gui.button("Keep it", size)
            return
        if gui.button("Use trained", size, hint="Add what the shipped model knows"):
            classroom.use_shipped(live, seat)
        if classroom.students[seat].has_sample_table:
            imgui.same_line()
            if gui.button("Export CSV", size, hint="Save its samples. To import, drop a CSV here"):
                classroom.export_samples(live, seat)
        if seat in classroom.memories:
            imgui.same_line()
            self._about_to_forget = gui.button("Forget", size, hint="Erase what it has learnt")


def _show_explanation(gui: Gui, explanation: Explanation, colour: theme.Colour) -> None:
    start = imgui.get_cursor_pos_x()
    for name, value in explanation.counters.items():
        gui.text(name, 15, theme.FAINT_TEXT)
        imgui.same_line(start + 132 * gui.scale)
        gui.text(value, 15)
    for curve in explanation.curves:
        _show_curve(gui, curve, colour)
    if explanation.network:
        gui.text("Its network now: yellow is positive, blue negative", 14, theme.FAINT_TEXT)
        _show_network(gui, explanation.network, explanation.picture)


def _show_curve(gui: Gui, curve: Curve, colour: theme.Colour) -> None:
    top, right = curve.top or max(curve.y.max(initial=0), 1), max(curve.x.max(initial=0), 10)
    with plot(gui, curve.title, CURVE_HEIGHT, (0, right), (0, top * 1.06)) as is_open:
        if is_open:
            line(gui, curve.x, curve.y, colour)


def _show_table(gui: Gui, table: Table, session: Session | None, seat: int) -> None:
    """The lower a cost within its row, the brighter its cell."""
    gui.text(f"{table.title}. Drag or click to edit", 13, theme.FAINT_TEXT)
    imgui.push_font(None, 15)
    imgui.push_style_var(imgui.StyleVar_.frame_padding, gui.pixels(2, 3))
    imgui.push_style_var(imgui.StyleVar_.item_spacing, gui.pixels(3, 3))
    start, width = imgui.get_cursor_pos_x(), (gui.room - ROW_NAME_WIDTH) / len(table.columns)
    for column, name in enumerate(table.columns):
        imgui.set_cursor_pos_x(start + (ROW_NAME_WIDTH + column * width + 16) * gui.scale)
        gui.text(name, 14, theme.FAINT_TEXT)
        imgui.same_line()
    imgui.new_line()
    for row, values in enumerate(table.values.tolist()):
        high, spread = max(values), max(max(values) - min(values), 1e-9)
        imgui.align_text_to_frame_padding()
        gui.text(
            table.rows[row],
            15,
            theme.HIGHLIGHT if row == table.active_row else theme.FAINT_TEXT,
            bold=True,
        )
        for column, value in enumerate(values):
            imgui.same_line(start + (ROW_NAME_WIDTH + column * width) * gui.scale)
            imgui.set_next_item_width((width - 3) * gui.scale)
            imgui.push_style_color(
                imgui.Col_.frame_bg, theme.faded(theme.ACCENT, 0.1 + 0.8 * (high - value) / spread)
            )
            changed, value = imgui.drag_float(
                f"##cell{row},{column}",
                value,
                0.02,
                -MOST_COST,
                MOST_COST,
                "%.2f",
                imgui.SliderFlags_.always_clamp,
            )
            imgui.pop_style_color()
            if session and changed and math.isfinite(value):
                table.values[row, column] = value  # until the next explanation shows it
                session.live.between_ticks(
                    partial(session.agents[seat].edit_table, row, column, value)
                )
    imgui.pop_style_var(2)
    imgui.pop_font()


def _signed(value: float, strength: float) -> int:
    return packed(theme.faded(POSITIVE if value > 0 else NEGATIVE, strength))


def _show_network(gui: Gui, network: NetworkView, picture: Array | None) -> None:
    """A picture stands in for the input layer. Of a wide layer only the first units are drawn."""
    canvas, (left, top) = imgui.get_window_draw_list(), imgui.get_cursor_screen_pos()
    width, height = gui.pixels(gui.room, NETWORK_HEIGHT)
    gui.gap(NETWORK_HEIGHT)
    layers = [layer[:MOST_UNITS] for layer in network.activations]
    weights = list(network.weights)
    if picture is not None:
        cell = min(0.5 * width / picture.shape[1], height / len(picture))
        _show_picture(picture, left, top + (height - cell * len(picture)) / 2, cell)
        left, width, layers, weights = left + 0.52 * width, 0.48 * width, layers[1:], weights[1:]
    places = [
        [(x, top + height * (unit + 0.5) / len(layer)) for unit in range(len(layer))]
        for x, layer in zip(
            np.linspace(left + 0.04 * width, left + 0.96 * width, len(layers)).tolist(),
            layers,
            strict=True,
        )
    ]
    for (starts, ends), values, matrix in zip(
        itertools.pairwise(places), layers, weights, strict=False
    ):
        signals = (values[:, None] * matrix[: len(starts), : len(ends)]).ravel()
        strongest = np.argsort(np.abs(signals))[-MOST_LINKS:]
        scale = 0.6 / max(abs(float(signals[strongest[-1]])), 1e-9)
        for link, signal in zip(strongest.tolist(), signals[strongest].tolist(), strict=True):
            start, end = divmod(link, len(ends))
            canvas.add_line(starts[start], ends[end], _signed(signal, 0.08 + abs(signal) * scale))
    for centres, values in zip(places, layers, strict=True):
        radius = min(0.42 * height / len(values), 7 * gui.scale)
        scale, dark = 1 / max(float(np.abs(values).max()), 1.0), packed(theme.BUTTON_HOVER)
        for centre, value in zip(centres, values.tolist(), strict=True):
            canvas.add_circle_filled(centre, radius, dark)
            if value:
                canvas.add_circle_filled(
                    centre, radius, _signed(value, (abs(value) * scale) ** 0.5)
                )


def _show_picture(picture: Array, left: float, top: float, cell: float) -> None:
    canvas, (rows, columns) = imgui.get_window_draw_list(), picture.shape
    canvas.add_rect_filled(
        (left, top), (left + cell * columns, top + cell * rows), packed((0, 0, 0, 1))
    )
    for row, column in np.argwhere(picture).tolist():
        x, y = left + cell * column, top + cell * row
        light = theme.faded(theme.TEXT, float(picture[row, column]) ** 0.5)
        canvas.add_rect_filled((x, y), (x + cell, y + cell), packed(light))
