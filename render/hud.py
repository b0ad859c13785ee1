"""What every game shows over its scene: score and clock, toolbar, help, counters, the result."""

import math
import time
from collections import deque
from collections.abc import Mapping

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from render import theme
from render.gui import Gui
from render.sdl import as_on_keyboard
from render.session import Session
from render.viewing import Viewing

TOP, CENTRE, BOTTOM = (0.5, 0.0), (0.5, 0.5), (0.5, 1.0)
NAME_WIDTH, SCORE_WIDTH, CLOCK_WIDTH, BAR_HEIGHT, BAR_TOP = 160, 58, 92, 44, 12
SEAT_GAP, LONGEST_NAME = 12, 19
INVITATION = "Click anywhere to start"


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"


def show_scoreboard(gui: Gui, session: Viewing) -> None:
    """The seats from left to right, with the clock in the middle."""
    scores, middle = session.scores, BAR_TOP + BAR_HEIGHT / 2
    on_left, seat_width = math.ceil(len(scores) / 2), NAME_WIDTH + SCORE_WIDTH
    gui.box(TOP, (-CLOCK_WIDTH / 2, BAR_TOP), (CLOCK_WIDTH, BAR_HEIGHT), theme.PANEL, 0)
    gui.caption(
        session.stage.scene.clock(session.game, session.tick), gui.place(TOP, (0, middle)), 24
    )
    for seat, score in enumerate(scores):
        side, ring = (-1, on_left - 1 - seat) if seat < on_left else (1, seat - on_left)
        inner, colour = CLOCK_WIDTH / 2 + (seat_width + SEAT_GAP) * ring, theme.SEAT_COLOURS[seat]
        left = side * (inner + seat_width / 2) - seat_width / 2
        gui.box(TOP, (left, BAR_TOP), (seat_width, BAR_HEIGHT), theme.shaded(colour, 0.28), 0)
        centre = side * (inner + SCORE_WIDTH / 2)
        gui.box(TOP, (centre - SCORE_WIDTH / 2, BAR_TOP), (SCORE_WIDTH, BAR_HEIGHT), colour, 0)
        gui.caption(str(score), gui.place(TOP, (centre, middle)), 32 if score < 1000 else 20)
        name_centre = side * (inner + SCORE_WIDTH + NAME_WIDTH / 2)
        gui.caption(shortened(session.title(seat)), gui.place(TOP, (name_centre, middle)))


def show_pause(gui: Gui, session: Viewing) -> None:
    if session.paused:
        text = f"{icons.ICON_FA_PAUSE}  Paused" if session.focus.edited is None else "What if?"
        gui.box(TOP, (gui.centre_shift - 70, 64), (140, 32), theme.PANEL)
        gui.caption(text, gui.place(TOP, (gui.centre_shift, 80)), 19, theme.HIGHLIGHT)


def show_toolbar(gui: Gui, session: Viewing) -> None:
    with gui.panel("toolbar", BOTTOM, (0, -8), padding=(7, 7)):
        imgui.push_font(None, 14)
        imgui.push_style_var(imgui.StyleVar_.frame_padding, gui.pixels(7, 7))
        for binding in (each for each in session.bindings if each.enabled and not each.on_timeline):
            title = binding.status() if binding.status else binding.title
            label = f"{binding.icon} {title} [{binding.key_label}]###{binding.title}"
            if gui.button(label, (binding.width, 0), lit=binding.is_on(), hint=binding.help):
                binding.act()
            imgui.same_line()
        imgui.pop_style_var()
        imgui.pop_font()


def _show_keys(gui: Gui, name: str, keys: Mapping[str, str], key_width: float = 118) -> None:
    if imgui.begin_table(name, 2, imgui.TableFlags_.no_host_extend_x):
        imgui.table_setup_column("key", imgui.TableColumnFlags_.width_fixed, key_width * gui.scale)
        imgui.table_setup_column("meaning", imgui.TableColumnFlags_.width_fixed, 340 * gui.scale)
        for key, meaning in keys.items():
            imgui.table_next_column()
            gui.text(as_on_keyboard(key), colour=theme.HIGHLIGHT, bold=True)
            imgui.table_next_column()
            gui.text(meaning)
        imgui.end_table()


def show_welcome(gui: Gui, session: Session) -> None:
    seats, scene = [person.seat for person in session.people], session.stage.scene
    title = "You are " + " and ".join(theme.SEAT_NAMES[seat] for seat in seats)
    colour, y = theme.SEAT_COLOURS[seats[0]], -58 - 42 * session.shows_timeline
    if not scene.sidebar_width:
        with gui.panel("welcome", BOTTOM, (gui.centre_shift, y), padding=(22, 12), clickable=False):
            gui.text(title, 26, colour, bold=True, centred=True)
            _show_keys(gui, "controls", scene.controls)
            gui.text(INVITATION, 21, bold=True, centred=True)
        return
    corner, width = (gui.reserved[0] + 12, -60 - gui.reserved_below), scene.sidebar_width - 24
    with gui.panel("welcome", (0.0, 1.0), corner, padding=(12, 12), clickable=False):
        imgui.push_text_wrap_pos((12 + width) * gui.scale)
        gui.text(title, 22, colour, bold=True)
        with gui.compact(4):
            for key, meaning in scene.controls.items():
                gui.text(as_on_keyboard(key), 15, theme.HIGHLIGHT, bold=True)
                gui.text(meaning, 15)
        gui.gap(0, width)
        gui.text(INVITATION, 18, bold=True)
        imgui.pop_text_wrap_pos()


def show_waiting(gui: Gui, session: Session) -> None:
    if texts := session.waiting_for:
        with gui.panel("waiting", CENTRE, (gui.centre_shift, 0), clickable=False):
            gui.text("\n".join(texts), 22, bold=True)


def show_help(gui: Gui, session: Viewing) -> None:
    scene = session.stage.scene
    with gui.panel("help", CENTRE):
        imgui.begin_group()
        gui.text("Playing", 24, bold=True)
        _show_keys(gui, "controls", scene.controls)
        if scene.view_controls:
            gui.gap(8)
            gui.text("Looking", 24, bold=True)
            _show_keys(gui, "view", scene.view_controls)
        imgui.end_group()
        imgui.same_line()
        imgui.begin_group()
        gui.text("Keys", 24, bold=True)
        with gui.compact(4):
            keys = {binding.key: binding.help for binding in session.bindings if binding.enabled}
            _show_keys(gui, "keys", keys, 60)
        imgui.end_group()
        gui.gap(4)
        if gui.button("Back to the match", (200, 38), lit=True):
            session.help = False
        imgui.same_line(0, 20 * gui.scale)
        gui.text(f"Seed {session.seed}", colour=theme.FAINT_TEXT)


def show_result(gui: Gui, session: Session) -> bool:
    """True if a rematch is asked for."""
    scores, state = session.scores, session.view.before.state
    best = session.game.winner(state, len(scores))
    with gui.panel("result", CENTRE, (gui.centre_shift, 0), padding=(36, 26)):
        if verdict := session.stage.scene.verdict(state):
            gui.text(verdict, 40, bold=True, centred=True)
        elif best is None:
            gui.text("A draw", 40, bold=True, centred=True)
        else:
            yours = session.only_people_played and [each.seat for each in session.people] == [best]
            verdict = "You win!" if yours else f"{theme.SEAT_NAMES[best]} wins"
            gui.text(verdict, 40, theme.SEAT_COLOURS[best], bold=True, centred=True)
        gui.text(" : ".join(map(str, scores)), 64, bold=True, centred=True)
        names = "  vs  ".join(shortened(session.title(seat)) for seat in range(len(scores)))
        gui.text(names, colour=theme.FAINT_TEXT, centred=True)
        gui.gap(10)
        rematch = gui.button(f"{icons.ICON_FA_ROTATE_RIGHT}  Rematch", (190, 46), lit=True)
        imgui.same_line()
        if gui.button(f"{icons.ICON_FA_BARS}  Menu##result", (190, 46)):
            session.wants_menu = True
    return rematch


class Counters:
    """The panel of quiet mode."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, int]] = deque(maxlen=30)

    def show(self, gui: Gui, session: Session) -> None:
        game, tick, now = session.game, session.view.before.tick, time.perf_counter()
        games = session.live.games
        if self._recent and (now - self._recent[-1][0] > 1 or tick < self._recent[-1][1]):
            self._recent.clear()
        self._recent.append((now, tick))
        then, tick_then = self._recent[0]
        rate = (not session.paused) * (tick - tick_then) / max(now - then, 1e-3)
        counters = {
            "Played": f"{tick:,} ticks" + (f" in {games:,} games" if games > 1 else ""),
            "Speed": f"{rate:,.0f} ticks a second, {rate / game.ticks_per_second:,.0f}x real time",
        }
        for seat, score in enumerate(session.scores):
            thinking, _ = session.thinking_cost(seat)
            counters[theme.SEAT_NAMES[seat]] = f"{score} scored, thinks {thinking:.3f} ms a tick"
        with gui.panel(
            "quiet", CENTRE, ((gui.reserved[0] - gui.reserved[1]) / 2, 0), clickable=False
        ):
            gui.text("Training" if session.is_training else "Quiet mode", 30, bold=True)
            _show_keys(gui, "counters", counters)
            if not session.is_training:
                imgui.progress_bar(session.tick / game.ticks, gui.pixels(476, 24))
            aim = "stop" if session.is_training else "see the match again"
            gui.text(f"Press {as_on_keyboard('Q')} to {aim}", colour=theme.FAINT_TEXT)
