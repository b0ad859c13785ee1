"""A match played against the clock on its own thread, for a window to watch.

The viewer has a playhead that moves with time. The match thread only keeps a little ahead of it,
so pausing or changing speed touches the playhead alone, and never waits for a bot.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from agents.agent import Explanation, Heatmap
from agents.league.history import History
from agents.league.match import Match, round_seed
from game.drawing import Drawing
from game.records import Array, snapshot

LEAD_SECONDS = 0.01  # how far the match may run ahead; it is also how late a person's input acts
QUIET_BATCH_SECONDS = 0.02
SKIPPED_AT_ONCE = 50
EXPLAIN_SECONDS, QUIET_EXPLAIN_SECONDS = 0.05, 0.25


@dataclass(frozen=True)
class Playback:
    paused: bool = False
    speed: float = 1.0
    quiet: bool = False  # as fast as the bots can go
    endless: bool = False  # start another game whenever one ends
    explaining: bool = False
    heatmap: tuple[int, str] | None = None  # a seat, and one of its agent's maps


@dataclass(frozen=True)
class Frame:
    tick: int  # counted on through endless games
    state: Array
    drawings: Sequence[Drawing] = ()


@dataclass(frozen=True)
class View:
    """The moment under the playhead: `blend` of the way from one state to the next."""

    before: Frame
    after: Frame
    blend: float
    passed: Sequence[Frame]  # those that the playhead reached since the last view
    explanations: Sequence[Explanation]  # by seat; empty unless asked for
    heatmap: Heatmap | None
    is_over: bool


class LiveMatch:
    def __init__(
        self,
        match: Match,
        playback: Playback,
        clock: Callable[[], float] = time.perf_counter,
        first_tick: int = 0,
    ) -> None:
        self.match = match
        self.history = History(match)
        self.games, self._first_tick = 1, first_tick  # ticks before that one are played unseen
        self.on_restart: Callable[[Match], None] = lambda match: None
        self._playback, self._clock = playback, clock
        self._changed = threading.Condition()
        self._frames = deque([Frame(match.tick, snapshot(match.state))])
        self._playhead, self._playhead_time = float(match.tick), clock()
        self._quiet_until = match.tick  # the playhead jumps over what was played in quiet mode
        self._ended = self._closed = False
        self._explanations: Sequence[Explanation] = ()
        self._heatmap: Heatmap | None = None
        self._outdated, self._explained_time = True, 0.0
        self._errands: deque[Callable[[], object]] = deque()
        self._failure: BaseException | None = None
        self._thread = threading.Thread(target=self._run, name="match", daemon=True)
        self._thread.start()

    def steer(self, playback: Playback) -> None:
        with self._changed:
            self._move_playhead()
            if playback != self._playback:
                self._playback, self._outdated = playback, True
                self._changed.notify()

    def between_ticks(self, errand: Callable[[], object]) -> None:
        """Run this on the match's thread, the only one that may touch the match and its agents."""
        with self._changed:
            self._errands.append(errand)
            self._changed.notify()

    def start_new_game(self) -> None:
        """Shown at once, even while paused."""

        def errand() -> None:
            self._restart()
            self._publish(2, at_once=True)  # a gap, so that nothing is drawn as moving across it
            with self._changed:
                self._playhead = self._quiet_until

        self.between_ticks(errand)

    def step(self) -> None:
        """One tick forward, while paused."""

        def errand() -> None:
            with self._changed:
                wanted = int(self._playhead) + 1
                is_played = self._frames[-1].tick >= wanted
            if not (is_played or self.match.is_over):
                self._play()
            with self._changed:
                self._playhead = min(wanted, self._frames[-1].tick)

        self.between_ticks(errand)

    def close(self, *, wait: bool = False) -> None:
        """The thread ends after the present tick and any errands."""
        with self._changed:
            self._closed = True
            self._changed.notify()
        for agent in self.match.agents:
            agent.close()  # an outside bot may be holding the tick up
        if wait:
            self._thread.join()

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
            return View(
                before,
                after,
                blend=(self._playhead - before.tick) / max(after.tick - before.tick, 1),
                passed=passed,
                explanations=self._explanations if self._playback.explaining else (),
                heatmap=self._heatmap if self._playback.heatmap else None,
                is_over=self._ended and len(frames) == 1 and not self._playback.endless,
            )

    @property
    def _ticks_per_second(self) -> float:
        return self.match.game.ticks_per_second * self._playback.speed

    def _move_playhead(self) -> None:
        """It stops at the newest frame, so slow bots slow the picture and leave no debt behind."""
        now, newest = self._clock(), self._frames[-1].tick
        if not self._playback.paused:
            moved = self._playhead + (now - self._playhead_time) * self._ticks_per_second
            self._playhead = min(max(moved, self._quiet_until), newest)
        self._playhead_time = now

    def _run(self) -> None:
        try:
            while job := self._next_job():
                job()
            self.match.close()
        except BaseException as failure:  # the viewer raises it on its own thread
            self._failure = failure

    def _next_job(self) -> Callable[[], object] | None:
        with self._changed:
            while not (self._errands or self._closed):
                self._move_playhead()
                playback = self._playback
                stopped = playback.paused or (self._ended and not playback.endless)
                rest = QUIET_EXPLAIN_SECONDS if playback.quiet else EXPLAIN_SECONDS
                rested = stopped or self._clock() - self._explained_time >= rest
                if self._outdated and rested and (playback.explaining or playback.heatmap):
                    self._outdated = False
                    return self._explain
                ahead = (self._frames[-1].tick - self._playhead) / self._ticks_per_second
                if not stopped and (playback.quiet or ahead <= LEAD_SECONDS):
                    return self._play
                self._changed.wait(None if stopped else ahead - LEAD_SECONDS)
            self._outdated = True
            return self._errands.popleft() if self._errands else None

    def _play(self) -> None:
        match = self.match
        if match.is_over:
            self._restart()
        tick, quiet = match.tick, self._playback.quiet
        self.history.begin_ticks(match, keeping=not self._playback.endless)
        if unseen := tick < self._first_tick:
            match.play(min(self._first_tick - tick, SKIPPED_AT_ONCE))
        elif quiet:
            match.play_for(QUIET_BATCH_SECONDS)
        else:
            match.play(1)
        self.history.end_ticks(match)
        self._publish(match.tick - tick, at_once=quiet or unseen)

    def _restart(self) -> None:
        self.match.restart(round_seed(self.match.seed, 1))
        self.on_restart(self.match)
        if not self._playback.endless:
            self.history = History(self.match)
        self.games += 1

    def _publish(self, ticks: int, *, at_once: bool) -> None:
        frame = Frame(
            self._frames[-1].tick + ticks, snapshot(self.match.state), self.match.drawings
        )
        with self._changed:
            self._move_playhead()
            self._frames.append(frame)
            if at_once:
                self._quiet_until = frame.tick
            self._ended, self._outdated = self.match.is_over, True

    def _explain(self) -> None:
        playback, agents = self._playback, self.match.agents
        if playback.explaining:
            self._explanations = [agent.explain(self.match.state) for agent in agents]
        if playback.heatmap:
            seat, name = playback.heatmap
            offered = name in agents[seat].heatmaps  # the seat may be changing hands
            self._heatmap = agents[seat].heatmap(name, self.match.state) if offered else None
        self._explained_time = self._clock()
