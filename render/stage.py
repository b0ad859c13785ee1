"""One game made ready for the window: its roster and scene, and its kernels, compiled aside."""

import threading

import moderngl
from imgui_bundle import imgui

from agents.roster import Roster
from render import theme
from render.gui import Gui
from render.scene import scene_class
from render.sound import Speaker
from render.warming import prepare


class Stage:
    def __init__(self, roster: Roster, gl: moderngl.Context, speaker: Speaker) -> None:
        self.roster, self.adviser = roster, roster.player(roster.adviser)
        self.scene = scene_class(roster.game.name)(gl, speaker)
        self.compiled_share: float | None = None  # None unless it is compiling
        self._failure: BaseException | None = None
        self._thread = threading.Thread(target=self._warm_up, name="compile", daemon=True)
        self._thread.start()

    @property
    def is_ready(self) -> bool:
        return self.wait(0)

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it is ready."""
        self._thread.join(seconds)
        running = self._thread.is_alive()
        if self._failure:
            raise self._failure
        return not running

    def show_progress(self, gui: Gui, width: float) -> None:
        if self.compiled_share is None:
            gui.text("Loading...", colour=theme.FAINT_TEXT)
        else:
            gui.text("Compiling for this computer. This happens once.", colour=theme.FAINT_TEXT)
        imgui.progress_bar(self.compiled_share or 0.0, gui.pixels(width, 24))

    def _warm_up(self) -> None:
        try:
            prepare(self.roster, lambda share: setattr(self, "compiled_share", share))
            self.compiled_share = None
        except BaseException as failure:  # the window raises it on its own thread
            self._failure = failure
