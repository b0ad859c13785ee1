"""A match played against the clock on its own thread, for a window to watch.

The viewer has a playhead that moves with time. The match thread only keeps a little ahead of it,
so pausing or changing speed touches the playhead alone, and never waits for a bot.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from agents.agent import Agent, Explanation
from agents.league.match import Match
from game.records import Array, snapshot

LEAD_SECONDS = 0.01  # how far the match may run ahead; it is also how late a person's input acts
QUIET_BATCH_SECONDS = 0.02
EXPLAIN_SECONDS = 0.05


@dataclass(frozen=True)
class Frame:
    tick: int
    state: Array


@dataclass(frozen=True)
class View:
    """The moment under the playhead: `blend` of the way from one state to the next."""

    before: Frame
    after: Frame
    blend: float
    passed: Sequence[Frame]  # those that the playhead reached since the last view
    explanations: Sequence[Explanation]  # by seat; empty unless asked for
    is_over: bool


class LiveMatch:
    def __init__(
        self, match: Match, *, paused: bool = False, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self.match = match
        self._clock = clock
        self._changed = threading.Condition()
        self._frames = deque([Frame(match.tick, snapshot(match.state))])
        self._playhead, self._playhead_time = float(match.tick), clock()
        self._paused, self._speed, self._quiet = paused, 1.0, False
        self._ended = self._closed = self._explaining = False
        self._explanations: Sequence[Explanation] = ()
        self._explained_tick, self._explained_time = -1, 0.0
        self._newcomers: list[Agent] = []
        self._failure: BaseException | None = None
        self._thread = threading.Thread(target=self._run, name="match", daemon=True)
        self._thread.start()

    def steer(self, *, paused: bool, speed: float, quiet: bool, explaining: bool) -> None:
        with self._changed:
            self._move_playhead()
            wanted = paused, speed, quiet, explaining
            if wanted != (self._paused, self._speed, self._quiet, self._explaining):
                self._paused, self._speed, self._quiet, self._explaining = wanted
                self._changed.notify()

    def seat(self, agent: Agent) -> None:
        with self._changed:
            self._newcomers.append(agent)

    def close(self) -> None:
        """Returns at once; the thread ends when the bots have finished their present tick."""
        with self._changed:
            self._closed = True
            self._changed.notify()

    def view(self) -> View:
        if self._failure:
            raise self._failure
        with self._changed:
            self._move_playhead()
            frames, passed = self._frames, []
            while len(frames) > 1 and frames[1].tick <= self._playhead:
                frames.popleft()
                passed.append(frames[0])
            before, after = frames[0], frames[min(1, len(frames) - 1)]
            blend = (self._playhead - before.tick) / max(after.tick - before.tick, 1)
            explanations = self._explanations if self._explaining else ()
            return View(
                before, after, blend, passed, explanations, self._ended and len(frames) == 1
            )

    @property
    def _ticks_per_second(self) -> float:
        return self.match.game.ticks_per_second * self._speed

    def _move_playhead(self) -> None:
        """It stops at the newest frame, so slow bots slow the picture and leave no debt behind."""
        now, newest = self._clock(), self._frames[-1].tick
        if not self._paused:
            moved = self._playhead + (now - self._playhead_time) * self._ticks_per_second
            self._playhead = newest if self._quiet else min(moved, newest)
        self._playhead_time = now

    def _run(self) -> None:
        try:
            while job := self._next_job():
                job()
        except BaseException as failure:  # the viewer raises it on its own thread
            self._failure = failure

    def _next_job(self) -> Callable[[], None] | None:
        with self._changed:
            while not self._closed:
                self._move_playhead()
                stopped = self._paused or self._ended
                outdated = self._explaining and self._explained_tick != self.match.tick
                rested = self._clock() - self._explained_time >= EXPLAIN_SECONDS
                if outdated and not self._quiet and (stopped or rested):
                    return self._explain
                ahead = (self._frames[-1].tick - self._playhead) / self._ticks_per_second
                if not stopped and ahead <= LEAD_SECONDS:
                    while self._newcomers:
                        self.match.seat(self._newcomers.pop(0))
                    return self._play
                self._changed.wait(None if stopped else ahead - LEAD_SECONDS)
        return None

    def _play(self) -> None:
        if self._quiet:
            self.match.play_for(QUIET_BATCH_SECONDS)
        else:
            self.match.play(1)
        frame = Frame(self.match.tick, snapshot(self.match.state))
        with self._changed:
            self._move_playhead()
            self._frames.append(frame)
            self._ended = self.match.is_over

    def _explain(self) -> None:
        self._explanations = [agent.explain() for agent in self.match.agents]
        self._explained_tick, self._explained_time = self.match.tick, self._clock()
