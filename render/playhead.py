"""A place in a film, which moves with time. All its arguments are ticks of the game."""

from contextlib import suppress
from functools import lru_cache

from agents.league.live import Frame, View
from game.errors import BadInputError
from game.recording import Film
from game.records import Array, joined

MOST_PASSED = 16  # a longer move is a seek


class Playhead:
    def __init__(self, film: Film, last: int | None = None) -> None:
        self._film = film
        self._frame = lru_cache(2 * MOST_PASSED)(self._read_frame)
        self.first = int(film.still(0).state["tick"].item())
        self.last = self.first + len(film) - 1 if last is None else last
        self.place, self._shown = float(self.first), -1

    def seek(self, tick: float) -> None:
        self.place = min(max(tick, self.first), self.last)

    def view(self) -> View:
        tick = int(self.place)
        start = self._shown + 1 if 0 <= tick - self._shown <= MOST_PASSED else tick
        ticks, self._shown = range(max(start, self.first), tick + 1), tick
        passed, before = [self._frame(each) for each in ticks], self._frame(tick)
        after = self._frame(min(tick + 1, self.last))
        return View(before, after, self.place - tick, passed, (), None, False)

    def following(self, count: int) -> Array:
        """This tick's state and the next ones, as far as the film goes."""
        ticks = range(int(self.place), min(int(self.place) + count, self.last) + 1)
        states = []
        with suppress(BadInputError):  # a damaged part is reported when it is to be shown
            for tick in ticks:
                states.append(self._film.still(tick - self.first).state)
        return joined(states)

    def _read_frame(self, tick: int) -> Frame:
        still = self._film.still(tick - self.first)
        return Frame(tick, still.state, still.drawings)
