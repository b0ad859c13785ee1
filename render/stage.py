"""One game made ready for the window: its roster and scene, and its kernels, compiled aside."""

import threading

import moderngl
from imgui_bundle import imgui

from agents.agent import Probe
from agents.league.match import warm_up
from agents.roster import Roster
from game.kernels import watch_compilation
from render import theme
from render.gui import Gui
from render.scene import scene_class
from render.sound import Speaker


class Stage:
    def __init__(self, roster: Roster, gl: moderngl.Context, speaker: Speaker) -> None:
        self.roster, self.adviser = roster, roster.player(roster.adviser)
        self.scene = scene_class(roster.game.name)(gl, speaker)
        self.compiled_share: float | None = None  # None while nothing has needed compiling
        self._failure: BaseException | None = None
        self._thread = threading.Thread(target=self._warm_up, name="compile", daemon=True)
        self._thread.start()

    @property
    def is_ready(self) -> bool:
        running = self._thread.is_alive()
        if self._failure:
            raise self._failure
        return not running

    def wait(self) -> None:
        self._thread.join()
        assert self.is_ready

    def show_progress(self, gui: Gui, width: float) -> None:
        if self.compiled_share is None:
            gui.text("Loading...", colour=theme.FAINT_TEXT)
        else:
            gui.text("Compiling for this computer. This happens once.", colour=theme.FAINT_TEXT)
        imgui.progress_bar(self.compiled_share or 0.0, gui.pixels(width, 24))

    def _warm_up(self) -> None:
        """Every kind of player, since any can be handed a seat in mid-match."""
        game = self.roster.game()
        try:
            with watch_compilation(lambda share: setattr(self, "compiled_share", share)):
                for kind in self.roster.agents:
                    players = [self.roster.player(kind.name)] * game.player_counts[0]
                    warm_up(game, players, explain=True)
                self.scene.warm_up(game)
                seats, atlas = game.player_counts[0], self.roster.atlas()
                self.roster.chronicle(seats).read(state := game.start(seats, 0))
                for name in atlas.titles:
                    atlas.draw(name, state, Probe(), None)
        except BaseException as failure:  # the window raises it on its own thread
            self._failure = failure
