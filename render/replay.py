"""A film in the window, with a timeline to seek in."""

from collections.abc import Callable
from functools import lru_cache

import pygame
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from agents.league.live import Frame, View
from game.text import printable
from render.bindings import Binding
from render.gui import Gui
from render.setup import Screening
from render.sound import Speaker
from render.stage import Stage
from render.viewing import Viewing

MOST_PASSED = 16  # a longer move of the playhead is a seek
TIMELINE_WIDTH, TIMELINE_HEIGHT = 900, 40


class Replay(Viewing):
    def __init__(
        self, stage: Stage, screening: Screening, speaker: Speaker, tell: Callable[[str], None]
    ) -> None:
        film = self._film = screening.film
        stage.scene.begin(film.game, backdrop=False)
        super().__init__(stage, film.game, len(film.players), film.seed, speaker)
        self._frame = lru_cache(2 * MOST_PASSED)(self._read_frame)
        self._last = len(film) - 1
        self._first_tick = film.still(0).state["tick"].item()
        self._shown = -1
        self.seek(screening.tick - self._first_tick)
        self.paused = screening.tick > 0
        self.own_bindings = (
            Binding(
                pygame.KSCAN_COMMA,
                ",",
                icons.ICON_FA_BACKWARD_STEP,
                "Back",
                "One tick back",
                lambda: self._step(-1),
            ),
            Binding(
                pygame.KSCAN_PERIOD,
                ".",
                icons.ICON_FA_FORWARD_STEP,
                "Forward",
                "One tick forward",
                lambda: self._step(1),
            ),
        )
        self.update(0.0)
        if film.is_cut_off:
            tell(f"The file is cut off. It is whole up to tick {self._first_tick + self._last:,}")

    def title(self, seat: int) -> str:
        return printable(self._film.players[seat])

    def seek(self, index: float) -> None:
        self._playhead = min(max(index, 0), self._last)

    def update(self, seconds: float) -> None:
        if not self.is_held:
            self.seek(self._playhead + seconds * self.speed * self.game.ticks_per_second)
        index = int(self._playhead)
        first = self._shown + 1 if 0 <= index - self._shown <= MOST_PASSED else index
        passed, self._shown = [self._frame(each) for each in range(first, index + 1)], index
        after = self._frame(min(index + 1, self._last))
        self.view = View(self._frame(index), after, self._playhead - index, passed, (), None, False)

    def show_timeline(self, gui: Gui) -> None:
        with gui.panel("timeline", (0.5, 1.0), (0, -56), padding=(7, 5)):
            imgui.set_next_item_width(TIMELINE_WIDTH * gui.scale)
            first, last = self._first_tick, self._first_tick + self._last
            moved, tick = imgui.slider_int(
                "##timeline", first + self._shown, first, last, f"tick %d of {last}"
            )
            if moved or imgui.is_item_active():
                self.seek(tick - first)

    def _step(self, ticks: int) -> None:
        self.paused = True
        self.seek(int(self._playhead) + ticks)

    def _read_frame(self, index: int) -> Frame:
        still = self._film.still(index)
        return Frame(index, still.state, still.drawings)
