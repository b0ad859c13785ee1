"""The window's loop, and what it remembers."""

from functools import partial
from pathlib import Path

import pygame
from PIL import Image

from agents.roster import GAMES
from game.files import atomic_write
from render import sdl
from render.canvas import Canvas
from render.gui import Gui
from render.layout import scale_for
from render.notices import Notices
from render.painting import paint, picture_of
from render.preferences import read_preferences, write_preferences
from render.programme import Programme
from render.quality import Quality, QualityGovernor
from render.saving import save_aside
from render.screens import Screens
from render.setup import Screening, Setup
from render.sound import Speaker
from render.user_input import route
from render.window import Window

STUDY_PATIENCE = 0.7  # in the inspector, sharpness is worth frames: 22 a second will do
FRAME_LIMIT = 240
SOFTWARE_FRAME_LIMIT = 60  # more would take the processor from the bots
WAITING_FRAME_LIMIT = 15  # while compiling, minimised or quiet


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
        last_game = preferences.game if preferences.game in GAMES else GAMES[0]
        self.programme = Programme(
            self.window.gl, self.speaker, self.notices.tell, preferences.menus, setup or last_game
        )
        self._screens = Screens(self.gui, self.programme, self.notices.tell)

    def run(self) -> None:
        try:
            while not self.programme.has_ended:
                self.frame()
        finally:
            self.programme.close_matches()
            self._remember()
            pygame.quit()

    def _remember(self) -> None:
        kept = self._preferences
        kept.window, kept.muted = self.window.size, self.speaker.muted
        kept.game = self.programme.stage.roster.game.name
        kept.menus |= self.programme.choices
        write_preferences(kept, self.notices.tell)
        self._screens.inspector.dock.save()

    def frame(self) -> None:
        gui, window, programme = self.gui, self.window, self.programme
        for event in pygame.event.get():
            route(event, gui, programme)
        programme.update(window.frame_seconds)
        shown = programme.shown
        scene = (shown or programme).stage.scene
        quality = self.governor.quality if scene.is_demanding else Quality()

        self._screens.inspector.dock.follow_scale(scale_for(size := window.size))
        gui.begin_frame(size, sdl.drawable_size(), window.frame_seconds)
        self._screens.reserve_room()
        paint(self._canvas, gui, scene, shown, quality, window.frame_seconds)
        self._screens.show()
        self.notices.show(gui)
        gui.end_frame()
        if shown and shown.wants_screenshot:
            shown.wants_screenshot = False
            picture = picture_of(window.gl.screen, gui.drawable_size)
            save_aside("foresight", ".png", partial(_write_png, picture), self.notices.tell)

        is_seen = pygame.display.get_active() and not (shown and shown.hides_scene)
        busy_elsewhere = not (is_seen and programme.stage.is_ready)
        usual_limit = SOFTWARE_FRAME_LIMIT if window.is_software else FRAME_LIMIT
        window.finish_frame(WAITING_FRAME_LIMIT if busy_elsewhere else usual_limit)
        if scene.is_demanding and not busy_elsewhere:
            is_study = bool(shown and shown.panel and not shown.people)
            self.governor.note(window.busy_seconds * (STUDY_PATIENCE if is_study else 1))
