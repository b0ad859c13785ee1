"""The window's loop, and the way between menu and match."""

import dataclasses
from functools import partial
from pathlib import Path

import pygame
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui
from PIL import Image

from agents.league.films import open_film
from agents.league.match import check
from agents.roster import GAMES, load_roster
from game.errors import BadInputError
from game.files import atomic_write
from render import hud, timeline
from render.canvas import Canvas
from render.gui import Gui, scale_for
from render.inspector.panels import Inspector
from render.menu import LABEL_WIDTH, ROW_WIDTH, Menu
from render.notices import Notices
from render.painting import paint, picture_of
from render.preferences import read_preferences, write_preferences
from render.quality import Quality, QualityGovernor
from render.replay import Replay
from render.saving import save_aside
from render.session import Session
from render.setup import Screening, Setup, fresh_seed
from render.sketches import show_texts
from render.sound import Speaker
from render.stage import Stage
from render.viewing import Viewing
from render.window import Window

MENU_WIDTH = LABEL_WIDTH + ROW_WIDTH + 92
STUDY_PATIENCE = 0.7  # in the inspector, sharpness is worth frames: 22 a second will do
MOST_BRANCHES = 8
FRAME_LIMIT = 240
SOFTWARE_FRAME_LIMIT = 60  # more would take the processor from the bots
WAITING_FRAME_LIMIT = 15  # while compiling, minimised or quiet
RELEASES = (pygame.KEYUP, pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST)
STARTING_KEYS = (
    pygame.KSCAN_RETURN,
    pygame.KSCAN_UP,
    pygame.KSCAN_DOWN,
    pygame.KSCAN_LEFT,
    pygame.KSCAN_RIGHT,
)
MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)


def _lineage(session: Viewing | None) -> list[Viewing]:
    """It, the match that it branched from, and so on."""
    return [session, *_lineage(session.origin)] if session else []


def _write_png(picture: Image.Image, path: Path) -> None:
    with atomic_write(path) as file:
        picture.save(file, "PNG")


class App:
    def __init__(self, setup: Setup | Screening | None = None) -> None:
        """With a setup, that match starts as soon as it can. Without one, the menu opens."""
        self.notices = Notices()
        self._preferences = preferences = read_preferences(self.notices.tell)
        self.window = Window(preferences.window)
        self.gui = Gui()
        self.speaker = Speaker()
        self.speaker.muted = preferences.muted
        self.governor = QualityGovernor(software=self.window.is_software)
        self._canvas = Canvas(self.window.gl, self.window.gl.screen)
        self._counters = hud.Counters()
        self._inspector, self._timeline = Inspector(self.notices.tell), timeline.Timeline()
        self._games: dict[str, tuple[Stage, Menu]] = {}
        self.session: Viewing | None = None
        self._backdrop: Session | None = None
        self._next_setup = setup
        self.in_menu = setup is None
        self.running = True
        last_game = preferences.game if preferences.game in GAMES else GAMES[0]
        self._choose_game(setup.game.name if setup else last_game)

    def run(self) -> None:
        try:
            while self.running:
                self.frame()
        finally:
            self._close_matches()
            self._remember()
            pygame.quit()

    def _remember(self) -> None:
        kept = self._preferences
        kept.window, kept.muted = self.window.size, self.speaker.muted
        kept.game = self.stage.roster.game.name
        kept.menus |= {name: menu.choices for name, (_, menu) in self._games.items()}
        write_preferences(kept, self.notices.tell)
        self._inspector.dock.save()

    def frame(self) -> None:
        for event in pygame.event.get():
            self._handle(event)
        self._update()
        shown = self.session or self._backdrop
        quiet = bool(shown and shown.quiet and not shown.view.is_over)
        self._inspector.dock.follow_scale(scale_for(size := self.window.size))
        self.gui.begin_frame(size, self.window.frame_seconds)
        self._reserve_room()
        scene = (shown or self).stage.scene
        quality = self.governor.quality if scene.is_demanding else Quality()
        paint(self._canvas, self.gui, scene, shown, quality, self.window.frame_seconds)
        self._show_panels()
        self.notices.show(self.gui)
        self.gui.end_frame()
        if self.session and self.session.wants_screenshot:
            self.session.wants_screenshot = False
            picture = picture_of(self.window.gl.screen, self.gui.size)
            save_aside("foresight", ".png", partial(_write_png, picture), self.notices.tell)

        busy_elsewhere = quiet or not self.stage.is_ready or not pygame.display.get_active()
        usual_limit = SOFTWARE_FRAME_LIMIT if self.window.is_software else FRAME_LIMIT
        self.window.finish_frame(WAITING_FRAME_LIMIT if busy_elsewhere else usual_limit)
        if scene.is_demanding and not busy_elsewhere:
            is_study = bool(shown and shown.panel and not shown.people)
            self.governor.note(self.window.busy_seconds * (STUDY_PATIENCE if is_study else 1))

    def _reserve_room(self) -> None:
        gui, session = self.gui, None if self.in_menu else self.session
        inspecting = session and session.panel
        left, top, right, bottom = self._inspector.dock.margins if inspecting else (0, 0, 0, 0)
        gui.is_beside_menu = self.in_menu
        gui.reserved = (MENU_WIDTH, 0) if self.in_menu else (left, right)
        gui.reserved_above, gui.reserved_below = top, bottom + timeline.HEIGHT * bool(session)

    def _choose_game(self, name: str) -> None:
        """A paused match waits until another is started."""
        if self._backdrop:
            self._close_matches()
        if name not in self._games:
            roster = load_roster(name)
            self._games[name] = Stage(roster, self.window.gl, self.speaker), Menu(roster)
            if choices := self._preferences.menus.get(name):
                self._games[name][1].restore(choices)
        self.stage, self.menu = self._games[name]

    def _close_matches(self) -> None:
        for session in (*_lineage(self.session), *_lineage(self._backdrop)):
            session.close()
        self.session = self._backdrop = None

    def _update(self) -> None:
        if (setup := self._next_setup) and self.stage.is_ready:
            self._open(setup)
        if self.session and self.session.branch:
            self._open_branch(self.session, self.session.branch)
        if self.session and self.session.wants_origin and (origin := self.session.origin):
            self.session.close()
            origin.stage.scene.begin(origin.game, backdrop=False)
            self.session, origin.wants_origin = origin, False
        if session := self.session:
            session.update(self.window.frame_seconds)
            self.in_menu = session.wants_menu
            if isinstance(session, Session) and session.setup.once and session.view.is_over:
                self.running = False
            if not self.in_menu and not self._next_setup:
                self._choose_game(session.game.name)
            return
        if not self.stage.is_ready:
            return
        if not self._backdrop or self._backdrop.view.is_over:
            self._close_matches()
            roster = self.stage.roster
            players = roster.line_up([roster.stand_in] * 2)
            setup = Setup(roster.configure({}, players), players, fresh_seed())
            self._backdrop = Session(
                self.stage, setup, self.speaker, self.notices.tell, backdrop=True
            )
        self._backdrop.update(self.window.frame_seconds)

    def _open(self, setup: Setup | Screening) -> None:
        earlier, tell = self.session, self.notices.tell
        self._next_setup, self.in_menu = None, False
        self._close_matches()
        if isinstance(setup, Screening):
            self.session = Replay(self.stage, setup, self.speaker, tell)
            return
        self.session = Session(self.stage, setup, self.speaker, tell)
        if earlier and setup.is_rematch:
            self.session.keep_view_of(earlier)
        elif setup.start is not None:
            self.session.trajectories = self.session.panel = True

    def _open_branch(self, parent: Viewing, setup: Setup) -> None:
        parent.branch, waiting = None, _lineage(parent)
        if parent.origin and parent.span[0] == parent.span[1]:
            waiting.pop(0)  # nothing has happened in it
        try:
            if len(waiting) > MOST_BRANCHES:
                raise BadInputError(f"{MOST_BRANCHES} branches are open; go back from one first")
            check(setup.game, setup.players)
        except BadInputError as error:
            self.notices.tell(str(error))
            return
        parent.focus.edited = None
        if isinstance(parent, Session):
            parent.classroom.save_now(parent.live)
        if parent is not waiting[0]:
            parent.close()
        self.session = Session(parent.stage, setup, self.speaker, self.notices.tell)
        self.session.keep_view_of(parent)
        self.session.origin = waiting[0]

    def _open_dropped(self, path: Path) -> None:
        session, suffix = self.session, path.suffix.lower()
        if suffix == ".csv" and isinstance(session, Session):
            session.classroom.import_samples(session.live, path)
        elif suffix == ".json" and session:
            session.stage.scene.open_position(session, str(path))
        else:
            try:
                (film := open_film(path)).still(0)
                self._next_setup = Screening(film)
            except BadInputError as error:
                self.notices.tell(str(error))
                return
            self._choose_game(self._next_setup.game.name)

    def _handle(self, event: pygame.event.Event) -> None:
        self.gui.handle(event)
        session = self.session
        if event.type == pygame.QUIT:
            self.running = False
        elif event.type == pygame.DROPFILE:
            self._open_dropped(Path(event.file))
        elif not session:
            return
        elif event.type in RELEASES:
            session.stage.scene.handle(event, session.people)
        elif event.type == pygame.KEYDOWN and not self.gui.is_typing:
            self._press(event, session)
        elif event.type in MOUSE_EVENTS and not (self.in_menu or self._is_for_panel(event)):
            if (
                session.waiting
                and event.type == pygame.MOUSEBUTTONDOWN
                and event.button == pygame.BUTTON_LEFT
            ):
                session.waiting = False
            else:
                session.stage.scene.handle(event, session.people)

    def _is_for_panel(self, event: pygame.event.Event) -> bool:
        """Motion never is: a hand that strays over a panel in play still steers."""
        return event.type != pygame.MOUSEMOTION and self.gui.covers(event)

    def _press(self, event: pygame.event.Event, session: Viewing) -> None:
        if event.scancode == pygame.KSCAN_ESCAPE and (session.help or session.offers_branch):
            session.help = session.offers_branch = False
        elif self.in_menu and event.scancode != pygame.KSCAN_ESCAPE:
            return
        elif binding := next(
            (each for each in session.bindings if each.scancode == event.scancode), None
        ):
            binding.act()
        else:
            if event.scancode in STARTING_KEYS:
                session.waiting = False
            session.stage.scene.handle(event, session.people)

    def _show_panels(self) -> None:
        gui, session = self.gui, self.session
        if self.in_menu:
            self._show_menu()
        elif not session:
            with gui.panel("loading", hud.CENTRE):
                gui.text("FORESIGHT", 50, bold=True)
                self.stage.show_progress(gui, ROW_WIDTH)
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
            self._inspector.show(gui, session)
        if session.offers_branch:
            self._timeline.show_branching(gui, session)
        elif isinstance(session, Session):
            self._show_live_panels(session)

    def _show_live_panels(self, session: Session) -> None:
        gui = self.gui
        if session.view.is_over:
            if hud.show_result(gui, session):
                players = [session.successor(seat) for seat in range(session.seats)]
                again = dataclasses.replace(
                    session.setup, players=players, seed=fresh_seed(), past=None, is_rematch=True
                )
                if session.origin:
                    session.branch = again
                else:
                    self._next_setup = again
        elif session.quiet:
            self._counters.show(gui, session)
        elif session.waiting:
            hud.show_welcome(gui, session)
        else:
            hud.show_waiting(gui, session)

    def _show_menu(self) -> None:
        gui, width = self.gui, float(LABEL_WIDTH + ROW_WIDTH)
        with gui.panel("menu", (0.0, 0.0), (36, 56), padding=(28, 24)):
            game_name = self.menu.show_heading(gui, self.stage)
            self.menu.show_choices(gui, self.stage)
            if self.menu.show_start(gui):
                self._close_matches()
                self._next_setup, self.in_menu = self.menu.setup(), self.stage.is_ready
            if self.session and not self.session.view.is_over:
                width = (width - 6) / 2
                if gui.button("Back to the match  [Esc]", (width, 0)):
                    self.session.wants_menu = False
                imgui.same_line()
            if gui.button(f"{icons.ICON_FA_POWER_OFF}  Quit", (width, 0)):
                self.running = False
            if not self.stage.is_ready:
                self.stage.show_progress(gui, width)
        if game_name != self.stage.roster.game.name:
            self._choose_game(game_name)
