"""Which panels stand over the scene: the menu, or those of a match."""

from collections.abc import Callable

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from render import hud, timeline
from render.gui import Gui
from render.inspector.panels import Inspector
from render.menu import LABEL_WIDTH, ROW_WIDTH
from render.programme import Programme
from render.session import Session
from render.sketches import show_texts
from render.viewing import Viewing

MENU_WIDTH = LABEL_WIDTH + ROW_WIDTH + 92


class Screens:
    def __init__(self, gui: Gui, programme: Programme, tell: Callable[[str], None]) -> None:
        self.gui, self.programme = gui, programme
        self._counters, self._timeline = hud.Counters(), timeline.Timeline()
        self.inspector = Inspector(tell)

    def reserve_room(self) -> None:
        gui, in_menu = self.gui, self.programme.in_menu
        session = None if in_menu else self.programme.session
        inspecting = session and session.panel
        left, top, right, bottom = self.inspector.dock.margins if inspecting else (0, 0, 0, 0)
        gui.is_beside_menu = in_menu
        gui.reserved = (MENU_WIDTH, 0) if in_menu else (left, right)
        gui.reserved_above, gui.reserved_below = top, bottom + timeline.HEIGHT * bool(session)

    def show(self) -> None:
        gui, session = self.gui, self.programme.session
        if self.programme.in_menu:
            self._show_menu()
        elif not session:
            with gui.panel("loading", hud.CENTRE):
                gui.text("FORESIGHT", 50, bold=True)
                self.programme.stage.show_progress(gui, ROW_WIDTH)
        else:
            hud.show_scoreboard(gui, session)
            hud.show_pause(gui, session)
            hud.show_toolbar(gui, session)
            if session.help:
                hud.show_help(gui, session)
            else:
                self._show_match_panels(session)
            if not session.quiet:
                show_texts(gui, session.view.before.drawings)

    def _show_match_panels(self, session: Viewing) -> None:
        gui = self.gui
        if session.shows_timeline:
            self._timeline.show(gui, session)
        if session.panel:
            self.inspector.show(gui, session)
        if session.offers_branch:
            self._timeline.show_branching(gui, session)
        elif isinstance(session, Session):
            self._show_live_panels(session)

    def _show_live_panels(self, session: Session) -> None:
        gui = self.gui
        if session.view.is_over:
            if hud.show_result(gui, session):
                self.programme.rematch(session)
        elif session.quiet:
            self._counters.show(gui, session)
        elif session.waiting:
            hud.show_welcome(gui, session)
        else:
            hud.show_waiting(gui, session)

    def _show_menu(self) -> None:
        gui, programme, width = self.gui, self.programme, float(LABEL_WIDTH + ROW_WIDTH)
        menu, stage = programme.menu, programme.stage
        with gui.panel("menu", (0.0, 0.0), (36, 56), padding=(28, 24)):
            game_name = menu.show_heading(gui, stage)
            menu.show_choices(gui, stage)
            if menu.show_start(gui):
                programme.start_from_menu()
            share = width
            if (session := programme.session) and not session.view.is_over:
                share = (width - 6) / 2
                if gui.button("Back to the match  [Esc]", (share, 0)):
                    session.wants_menu = False
                imgui.same_line()
            if gui.button(f"{icons.ICON_FA_POWER_OFF}  Quit", (share, 0)):
                programme.has_ended = True
            if not stage.is_ready:
                stage.show_progress(gui, width)
        if game_name != stage.roster.game.name:
            programme.choose_game(game_name)
