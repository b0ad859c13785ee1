"""The past of a live game, kept as a state now and then and all the actions between.

The rules are deterministic, so that gives back every tick at almost no cost to play.
"""

import bisect
import zlib
from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from agents.agent import Agent
from agents.league.match import Match
from game.drawing import Drawing
from game.options import Options
from game.recording import Still
from game.records import Array, joined, snapshot

CHAPTER_TICKS = 64  # at the least; in quiet mode a chapter is as long as a batch of play
MAX_BYTES = 64 << 20  # beyond this the oldest chapters go
MAX_DRAWING_BYTES = 64 << 20  # outside bots' drawings are counted, and dropped, on their own
ENTRY_BYTES = 200  # what Python spends around each array or drawing


@dataclass(frozen=True)
class Keepsake:
    settings: Options
    memory: Sequence[Array] | None


@dataclass
class Chapter:
    tick: int
    packed_state: bytes
    keepsakes: Sequence[Keepsake]  # by seat
    actions: bytearray = field(default_factory=bytearray)
    ends: array[int] = field(default_factory=lambda: array("q"))  # the tick that each holds to

    def log(self, end: int, actions: Array) -> None:
        self.actions += actions.tobytes()
        self.ends.append(end)

    @property
    def size(self) -> int:
        kept = sum(
            part.nbytes + ENTRY_BYTES for each in self.keepsakes for part in each.memory or ()
        )
        return len(self.packed_state) + len(self.actions) + 8 * len(self.ends) + kept + ENTRY_BYTES


class History:
    """The match's thread writes it. Any thread may take a film of it."""

    def __init__(self, match: Match) -> None:
        self.game, self.seed, self.seats = match.game, match.seed, len(match.agents)
        self.chapters: list[Chapter] = []
        self.drawings: dict[int, Sequence[Drawing]] = {}
        self.last_tick = match.tick
        self._size = self._drawn_size = 0
        self._drawn: deque[tuple[int, int]] = deque()
        self._begin_chapter(match)

    @property
    def first_tick(self) -> int:
        return self.chapters[0].tick

    def begin_ticks(self, match: Match, *, keeping: bool) -> None:
        """Once it has missed some play, it keeps no more."""
        if not keeping or match.tick != self.last_tick or match.seed != self.seed:
            match.log = None
            return
        changed = self._line_up != [(agent, agent.settings) for agent in match.agents]
        if changed or match.tick >= self.chapters[-1].tick + CHAPTER_TICKS:
            self._size += self.chapters[-1].size
            self._begin_chapter(match)
        while self._size > MAX_BYTES:
            self._size -= self.chapters.pop(0).size
        match.log = self.chapters[-1].log

    def end_ticks(self, match: Match) -> None:
        if not match.log:
            return
        if drawings := match.drawings:
            size = sum(len(drawing.source) + ENTRY_BYTES for drawing in drawings)
            self.drawings[match.tick], self._drawn_size = drawings, self._drawn_size + size
            self._drawn.append((match.tick, size))
        while self._drawn_size > MAX_DRAWING_BYTES:
            tick, size = self._drawn.popleft()
            self.drawings.pop(tick, None)
            self._drawn_size -= size
        self.last_tick = match.tick

    def film(self, players: Sequence[str] = (), first: int = 0) -> Rerun:
        """From the tick `first` to the present. Each thread needs one of its own."""
        return Rerun(self, list(players), first)

    def _begin_chapter(self, match: Match) -> None:
        self._line_up = [(agent, agent.settings) for agent in match.agents]
        keepsakes = [Keepsake(agent.settings, agent.keepsake()) for agent in match.agents]
        self.chapters.append(
            Chapter(match.tick, zlib.compress(match.state.tobytes(), 1), keepsakes)
        )


class Rerun:
    """A history as a `Film`."""

    is_cut_off = False

    def __init__(self, history: History, players: list[str], first: int) -> None:
        self.game, self.seed, self.players = history.game, history.seed, players
        self._last = history.last_tick  # read first: chapters are whole up to it
        self._chapters, self._drawings = list(history.chapters), history.drawings
        self.first_tick = max(first, self._chapters[0].tick)
        self._blank = Still(
            self.game.start(history.seats, 0), self.game.blank_actions(history.seats)
        )
        self._tick, self._state = -1, self._blank.state
        self._window: dict[int, Still] = {}

    def __len__(self) -> int:
        return max(self._last + 1 - self.first_tick, 0)

    def still(self, index: int) -> Still:
        tick = self.first_tick + index
        if tick not in self._window:
            start = max(tick - tick % CHAPTER_TICKS, self.first_tick)
            ticks = range(start, min(start + CHAPTER_TICKS, self._last + 1))
            self._window = {each: self._play_to(each) for each in ticks}
        return self._window[tick]

    def reels(self) -> Iterator[Array]:
        for start in range(0, len(self), CHAPTER_TICKS):
            indices = range(start, min(start + CHAPTER_TICKS, len(self)))
            yield joined([self.still(index).state for index in indices])

    def recall(self, agent: Agent, tick: int, recalled: int | None = None) -> bool:
        """Give an agent the mind that its seat had at that tick. False if that was not kept.

        If it already has the mind of the tick `recalled`, it may just catch up from there.
        """
        # Early in a chapter, a slow bot may still be acting on a decision made in the one before.
        chapters = self._chapters[: self._chapter_number(tick) + 1][-2:]
        same = [each for each in chapters if each.keepsakes[agent.seat].settings == agent.settings]
        if not (same and same[-1] is chapters[-1] and same[0].keepsakes[agent.seat].memory):
            return False
        if recalled is None or not same[0].tick <= recalled <= tick:
            recalled = same[0].tick
            agent.recall(same[0].keepsakes[agent.seat].memory or ())
        action = self.game.blank_actions(agent.seat + 1)[agent.seat]
        for earlier in range(recalled, tick):
            agent.act(self._play_to(earlier).state, action)
        return True

    def _chapter_number(self, tick: int) -> int:
        return max(bisect.bisect_right(self._chapters, tick, key=lambda each: each.tick) - 1, 0)

    def _play_to(self, tick: int) -> Still:
        # The chapter of the tick before, which holds the actions that led to this one.
        chapter, blank = self._chapters[self._chapter_number(tick - 1)], self._blank
        if not chapter.tick <= self._tick < tick:
            stored = bytearray(zlib.decompress(chapter.packed_state))
            self._tick, self._state = chapter.tick, np.frombuffer(stored, blank.state.dtype)
        actions, size = blank.actions, blank.actions.nbytes
        while self._tick < tick:
            entry = bisect.bisect_right(chapter.ends, self._tick)
            held, end = chapter.actions[entry * size : (entry + 1) * size], chapter.ends[entry]
            actions = np.frombuffer(held, blank.actions.dtype).reshape(blank.actions.shape)
            self.game.advance(self._state, actions, min(end, tick) - self._tick)
            self._tick = min(end, tick)
        return Still(snapshot(self._state), actions, self._drawings.get(tick, ()))
