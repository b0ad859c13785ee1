"""One game made ready for the window: its roster and scene, and its kernels, compiled aside."""

import threading

import moderngl
from imgui_bundle import imgui

from agents.roster import Roster
from render import theme
from render.gui import Gui
from render.scene import scene_class
from render.setup import Screening, Setup
from render.sound import Speaker
from render.warming import Batch, kinds_in, prepare


class Stage:
    def __init__(self, roster: Roster, gl: moderngl.Context, speaker: Speaker) -> None:
        self.roster, self.adviser = roster, roster.player(roster.adviser)
        self.scene = scene_class(roster.game.name)(gl, speaker)
        self.compiled_share: float | None = None  # None unless it is compiling
        self._has_usual_bots = False
        self._failure: BaseException | None = None
        self._thread = threading.Thread(target=self._warm_up, name="compile", daemon=True)
        self._thread.start()

    @property
    def is_ready(self) -> bool:
        """For the menu's defaults."""
        if self._failure:
            raise self._failure
        return self._has_usual_bots

    def can_open(self, setup: Setup | Screening) -> bool:
        usual = kinds_in(Batch.USUAL, self.roster)
        is_usual = isinstance(setup, Setup) and all(each.kind in usual for each in setup.players)
        is_done = not self._thread.is_alive()
        return self.is_ready and (is_usual or is_done)

    def wait(self) -> None:
        """Until every bot is ready."""
        self._thread.join()
        if self._failure:
            raise self._failure

    def show_progress(self, gui: Gui, width: float) -> None:
        if self.compiled_share is None:
            gui.text("Loading...", colour=theme.FAINT_TEXT)
        else:
            gui.text("Compiling for this computer. This happens once.", colour=theme.FAINT_TEXT)
        imgui.progress_bar(self.compiled_share or 0.0, gui.pixels(width, 24))

    def _warm_up(self) -> None:
        try:
            for batch in Batch:
                prepare(self.roster, batch, lambda share: setattr(self, "compiled_share", share))
                self.compiled_share, self._has_usual_bots = None, True
        except BaseException as failure:  # the window raises it on its own thread
            self._failure = failure
