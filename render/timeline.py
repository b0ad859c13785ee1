"""The bar for moving through a game, and for playing on from any point of it."""

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from agents.roster import Player
from game.errors import BadInputError
from game.records import Array
from render import theme
from render.bindings import Binding
from render.gui import Gui, packed
from render.viewing import Viewing

HEIGHT = 40
TRACK_WIDTH, TRACK_HEIGHT, BUTTON_WIDTH = 720, 26, 28
BEFORE_TRACK = 7  # buttons
SAME = ""


class Timeline:
    def __init__(self) -> None:
        self._anchor = 0  # of a loop that is being dragged out
        self._seats: dict[int, str] = {}

    def show(self, gui: Gui, viewing: Viewing) -> None:
        own = [each for each in viewing.own_bindings if each.on_timeline]
        bindings = [each for each in viewing.bindings if each.on_timeline and each not in own]
        with gui.panel("timeline", (0.5, 1.0), (0, -56), padding=(7, 5)), gui.compact(4):
            for binding in bindings[:BEFORE_TRACK]:
                _show_button(gui, binding)
            self._show_track(gui, viewing)
            imgui.same_line()
            for binding in (*own, *bindings[BEFORE_TRACK:]):
                _show_button(gui, binding)
            if viewing.origin:
                hint = "Close this branch, and return to the match that it came from"
                label = f"{icons.ICON_FA_ROTATE_LEFT} Go back"
                viewing.wants_origin = gui.button(label, (0, TRACK_HEIGHT), hint=hint)

    def _show_track(self, gui: Gui, viewing: Viewing) -> None:
        (first, last), scale = viewing.span, gui.scale
        (left, top), size = imgui.get_cursor_screen_pos(), gui.pixels(TRACK_WIDTH, TRACK_HEIGHT)
        both = imgui.ButtonFlags_.mouse_button_left | imgui.ButtonFlags_.mouse_button_right
        imgui.invisible_button("track", size, both)
        ticks = max(last - first, 1)
        pointed = round(first + ticks * min(max((imgui.get_mouse_pos().x - left) / size.x, 0), 1))
        if imgui.is_item_activated():
            self._anchor = pointed
        if imgui.is_item_active() and imgui.is_mouse_down(imgui.MouseButton_.right):
            viewing.set_loop(min(self._anchor, pointed), max(self._anchor, pointed))
        elif imgui.is_item_active():
            viewing.paused, viewing.loop = True, None
            viewing.seek(pointed)
        elif imgui.is_item_hovered():
            gui.hint(f"Tick {pointed:,}. Drag to seek, right-drag to loop")

        canvas, bottom = imgui.get_window_draw_list(), top + size.y

        def bar(start: float, end: float, colour: theme.Colour, share: float, width: float) -> None:
            x0, x1 = (left + size.x * (each - first) / ticks for each in (start, end))
            corner = x0 - width * scale / 2, bottom - size.y * share
            canvas.add_rect_filled(corner, (x1 + width * scale / 2, bottom), packed(colour))

        bar(first, first + ticks, theme.BUTTON, 1, 0)
        if viewing.loop:
            bar(*viewing.loop, theme.faded(theme.ACCENT, 0.6), 1, 0)
        chronicle = viewing.survey.chronicle
        for marks, share, width in ((chronicle.small, 0.25, 1), (chronicle.big, 0.48, 3)):
            for tick, seat in _spaced(marks, first, last).tolist():
                bar(tick, tick, theme.SEAT_COLOURS[seat], share, width)
        bar(viewing.tick, viewing.tick, theme.HIGHLIGHT, 1, 2.5)
        where = "live, " if viewing.playhead is None else ""
        with gui.font(13):
            text = f"{where}tick {viewing.tick:,} of {last:,}"
            is_early = viewing.tick - first < ticks / 2  # the text keeps out of the playhead's way
            x = size.x - imgui.calc_text_size(text).x - 6 * scale if is_early else 6 * scale
            canvas.add_text((left + x, top - scale), packed(theme.TEXT), text)

    def show_branching(self, gui: Gui, viewing: Viewing) -> None:
        viewing.paused, roster = True, viewing.stage.roster
        with gui.panel("branch", (0.5, 0.5), (gui.centre_shift, 0)):
            gui.text(f"Play on from tick {viewing.tick:,}", 24, bold=True)
            gui.text("The match that you leave waits unchanged.", 15, theme.FAINT_TEXT)
            for seat in range(viewing.seats):
                choices = {SAME: (roster.title(viewing.successor(seat))[:40], "")}
                choices |= {kind.name: (kind.name, kind.summary) for kind in roster.agents}
                gui.label(theme.SEAT_NAMES[seat], 80, theme.SEAT_COLOURS[seat])
                chosen = self._seats.get(seat, SAME)
                self._seats[seat] = gui.dropdown(f"branch{seat}", choices, chosen, 300)
            gui.gap(4)
            if gui.button(f"{icons.ICON_FA_PLAY}  Go", (187, 40), lit=True):
                try:
                    viewing.play_on(self._line_up(viewing))
                    self._seats = {}
                except BadInputError as error:
                    viewing.tell(str(error))
            imgui.same_line()
            if gui.button("Cancel", (187, 40)):
                viewing.offers_branch, self._seats = False, {}

    def _line_up(self, viewing: Viewing) -> list[Player]:
        roster = viewing.stage.roster
        players = [
            roster.player(name) if (name := self._seats[seat]) else viewing.successor(seat)
            for seat in range(viewing.seats)
        ]
        roster.check_line_up(players)
        return players


def _show_button(gui: Gui, binding: Binding) -> None:
    text = f"{binding.icon} {binding.status()}" if binding.status else binding.icon
    size = (0 if binding.status else BUTTON_WIDTH, TRACK_HEIGHT)
    hint = f"{binding.help}  [{binding.key_label}]"
    if gui.button(f"{text}###{binding.title}", size, lit=binding.is_on(), hint=hint):
        binding.act()
    imgui.same_line()


def _spaced(marks: Array, first: int, last: int) -> Array:
    """At most one for every few pixels."""
    start, end = np.searchsorted(marks[:, 0], [first, last + 1])
    edges = np.linspace(first, last, TRACK_WIDTH // 3)
    rows = np.unique(np.searchsorted(marks[:, 0], edges))
    return np.asarray(marks[rows[(rows >= start) & (rows < end)]])
