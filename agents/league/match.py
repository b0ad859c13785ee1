"""The one match loop. The window and the headless series both drive it."""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Protocol

from agents.agent import Agent
from agents.roster import Player
from game.contract import MAX_SEED, Game
from game.drawing import Drawing
from game.records import Array, snapshot


class Watcher(Protocol):
    """Something that writes a match down."""

    def note(self, match: Match) -> None:
        """At the start, and after every tick."""

    def finish(self, match: Match) -> None: ...


class Match:
    """One game in progress. A deep copy plays on exactly as the original does."""

    def __init__(
        self, game: Game, players: Sequence[Player], seed: int, start: Array | None = None
    ) -> None:
        """`start` is a state to play on from, in place of a new game's."""
        self.game = game
        self.log: Callable[[int, Array], None] | None = None  # actions, and the tick they hold to
        self.agents = [player.create(game, seat, seed) for seat, player in enumerate(players)]
        self.watchers: list[Watcher] = []  # of the present game only
        self._batch = 1
        self.restart(seed)
        if start is not None:
            self.state, self.tick = snapshot(start), start["tick"].item()
            self.first_tick = self.tick

    def restart(self, seed: int) -> None:
        """A new game for the same agents, which keep what they have learnt."""
        self._finish_watchers()
        count = len(self.agents)
        self._has_begun = False
        self.seed = seed
        self.state = self.game.start(count, seed)
        self.actions = self.game.blank_actions(count)
        self.tick = self.first_tick = 0
        self.is_over = False
        self.thinking_seconds = [0.0] * count
        self._next_decision = [0] * count

    @property
    def scores(self) -> list[int]:
        return self.game.scores(self.state, len(self.agents))

    @property
    def drawings(self) -> list[Drawing]:
        return [agent.drawing for agent in self.agents if agent.drawing]

    def seat(self, agent: Agent) -> None:
        """Put this agent in its seat from the next tick on."""
        self.agents[agent.seat] = agent
        self._next_decision[agent.seat] = self.tick

    def play(self, ticks: int) -> None:
        """Play this many ticks, or to the end. How a game is cut into calls changes nothing."""
        if not self._has_begun:
            self._has_begun = True
            for agent in self.agents:
                agent.prepare(self.agents, self.seed)
            for watcher in self.watchers:
                watcher.note(self)
        if not self.watchers:
            self._play(ticks)
            return
        while ticks > 0 and not self.is_over:
            self._play(1)
            ticks -= 1
            for watcher in self.watchers:
                watcher.note(self)
        if self.is_over:
            self._finish_watchers()

    def close(self) -> None:
        for agent in self.agents:
            agent.close()
        self._finish_watchers()

    def _finish_watchers(self) -> None:
        while self.watchers:
            self.watchers.pop().finish(self)

    def _play(self, ticks: int) -> None:
        if self.is_over:
            return
        state, actions, due, spent = (
            self.state,
            self.actions,
            self._next_decision,
            self.thinking_seconds,
        )
        seats = [(agent.seat, agent.act, actions[agent.seat]) for agent in self.agents]
        advance, log = self.game.advance, self.log
        tick, last = self.tick, min(self.tick + ticks, self.game.ticks)
        while tick < last:
            until = last
            for seat, act, action in seats:
                if due[seat] <= tick:
                    started = perf_counter()
                    due[seat] = tick + act(state, action)
                    spent[seat] += perf_counter() - started
                until = min(until, due[seat])
            if log:
                log(until, actions)
            if advance(state, actions, until - tick):
                self.tick, self.is_over = int(state["tick"][0]), True
                return
            tick = until
        self.tick, self.is_over = tick, tick >= self.game.ticks

    def play_for(self, seconds: float) -> None:
        """Play at full speed for roughly this long, judging by how fast the last call went."""
        started = perf_counter()
        self.play(self._batch)
        quick = perf_counter() - started < seconds / 2
        self._batch = 2 * self._batch if quick else max(self._batch // 2, 1)


def round_seed(seed: int, round_number: int) -> int:
    # The wide stride keeps series with neighbouring seeds from sharing games.
    return (seed + round_number * 0x1E3779B97F4A7C15) % (MAX_SEED + 1)


class _Absent(Agent):
    def act(self, state: Array, action: Array) -> int:
        return 1


def check(game: Game, players: Sequence[Player]) -> None:
    """Refuse, before any game, a player that could never play one."""
    for player in players:
        player.create(game, seat=0, seed=0).check()


def warm_up(game: Game, players: Sequence[Player], *, explain: bool = False) -> None:
    """Compile or load every kernel that this line-up runs, so that play itself never waits."""
    match = Match(game, players, seed=0)
    for agent in [agent for agent in match.agents if agent.is_outside]:
        match.seat(_Absent(game, agent.seat, 0, None))
    match.play(1)
    for agent in match.agents:
        agent.warm_up()
    if explain:
        for agent in match.agents:
            agent.explain(match.state)
            for name in agent.heatmaps:
                agent.heatmap(name, match.state)
