"""The one match loop. The window and the headless series both drive it."""

from collections.abc import Sequence
from time import perf_counter

from agents.agent import Agent
from agents.roster import Player
from game.contract import MAX_SEED, Game


class Match:
    """One game in progress. A deep copy plays on exactly as the original does."""

    def __init__(self, game: Game, players: Sequence[Player], seed: int) -> None:
        self.game = game
        self.agents = [player.create(game, seat, seed) for seat, player in enumerate(players)]
        self._batch = 1
        self.restart(seed)

    def restart(self, seed: int) -> None:
        """A new game for the same agents, which keep what they have learnt."""
        count = len(self.agents)
        self.seed = seed
        self.state = self.game.start(count, seed)
        self.actions = self.game.blank_actions(count)
        self.tick = 0
        self.is_over = False
        self.thinking_seconds = [0.0] * count
        self._next_decision = [0] * count

    @property
    def scores(self) -> list[int]:
        return self.game.scores(self.state, len(self.agents))

    def seat(self, agent: Agent) -> None:
        """Put this agent in its seat from the next tick on."""
        self.agents[agent.seat] = agent
        self._next_decision[agent.seat] = self.tick

    def play(self, ticks: int) -> None:
        """Play this many ticks, or to the end. How a game is cut into calls changes nothing."""
        if self.is_over:
            return
        state, actions, due, spent = (
            self.state,
            self.actions,
            self._next_decision,
            self.thinking_seconds,
        )
        seats = [(agent.seat, agent.act, actions[agent.seat]) for agent in self.agents]
        advance = self.game.advance
        tick, last = self.tick, min(self.tick + ticks, self.game.ticks)
        while tick < last:
            until = last
            for seat, act, action in seats:
                if due[seat] <= tick:
                    started = perf_counter()
                    due[seat] = tick + act(state, action)
                    spent[seat] += perf_counter() - started
                until = min(until, due[seat])
            if advance(state, actions, until - tick):
                self.tick, self.is_over = int(state["tick"][0]), True
                return
            tick = until
        self.tick, self.is_over = tick, tick == self.game.ticks

    def play_for(self, seconds: float) -> None:
        """Play at full speed for roughly this long, judging by how fast the last call went."""
        started = perf_counter()
        self.play(self._batch)
        quick = perf_counter() - started < seconds / 2
        self._batch = 2 * self._batch if quick else max(self._batch // 2, 1)


def round_seed(seed: int, round_number: int) -> int:
    # The wide stride keeps series with neighbouring seeds from sharing games.
    return (seed + round_number * 0x1E3779B97F4A7C15) % (MAX_SEED + 1)


def warm_up(game: Game, players: Sequence[Player], *, explain: bool = False) -> None:
    """Compile or load every kernel that this line-up runs, so that play itself never waits."""
    match = Match(game, players, seed=0)
    match.play(1)
    for agent in match.agents:
        agent.warm_up()
    if explain:
        for agent in match.agents:
            agent.explain(match.state)
            for name in agent.heatmaps:
                agent.heatmap(name, match.state)
