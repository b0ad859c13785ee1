"""Many games that are stepped together. All three interfaces are views of this."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from agents.agent import Agent
from agents.environments.coding import coding_of
from agents.roster import load_roster
from game.contract import MAX_SEED, Game
from game.errors import BadInputError
from game.records import Array, repeated

MAX_GAMES = 65_536

type Painter = Callable[[Game, Array], Array]  # a state, as rows of RGB pixels


class Batch:
    def __init__(
        self, name: str, seats: Sequence[str | None], count: int, settings: Mapping[str, object]
    ) -> None:
        """A seat is a bot's name, or None for a learner."""
        if not 1 <= count <= MAX_GAMES:
            raise BadInputError(f"num_envs must be from 1 to {MAX_GAMES:,}, not {count}")
        roster = load_roster(name)
        players = roster.line_up([roster.stand_in if text is None else text for text in seats])
        self._bots = {seat: each for seat, each in enumerate(players) if seats[seat] is not None}
        if any(each.is_human or each.kind.is_outside for each in self._bots.values()):
            raise BadInputError("an environment's opponents must be built-in bots")
        self.game, self.seats = roster.configure(settings, []), len(seats)
        self.coding = coding_of(self.game)
        self._action_space = self.coding.action_space()
        self.states = repeated(self.game.start(self.seats, 0), count)
        self._blank = self.game.blank_actions(self.seats)
        self.actions = repeated(self._blank.ravel(), count).reshape(count, *self._blank.shape)
        # A bot with no memory plays all the games in one kernel. The others need one agent each.
        self._scripts = {
            seat: each.create(self.game, seat, 0)
            for seat, each in self._bots.items()
            if each.kind.is_scripted
        }
        self._agents: list[list[Agent]] = [[] for _ in range(count)]
        self._due = np.zeros((count, self.seats), np.int64)
        self.is_started = False

    def restart(self, indices: Sequence[int], random: np.random.Generator) -> None:
        self.is_started = True
        for index in indices:
            seed = int(random.integers(MAX_SEED))
            start = self.game.start(self.seats, seed)
            self.states[index : index + 1].view(np.uint8)[:] = start.view(np.uint8)
            self.actions[index], self._due[index] = self._blank, 0
            self._agents[index] = [
                each.create(self.game, seat, seed)
                for seat, each in self._bots.items()
                if seat not in self._scripts
            ]

    def observe(self, seat: int) -> Array:
        observations = np.empty((len(self.states), self.coding.inputs), np.float32)
        self.coding.observe(self.states, seat, observations)
        return observations

    def step(self, given: Mapping[int, Any], resting: Array) -> tuple[Array, Array, Array]:
        """One tick of the games that are not `resting`: rewards by seat, ends and time-outs."""
        if not self.is_started:
            raise RuntimeError("call reset before step")
        for seat, actions in given.items():
            checked = self.coding.checked(actions, self._action_space, len(self.states))
            self.coding.decode(checked, seat, self.actions)
        for script in self._scripts.values():
            script.act_in_all(self.states, self.actions)
        if len(self._bots) > len(self._scripts):
            self._ask_agents(np.flatnonzero(~resting).tolist())
        over, rewards = resting.copy(), np.zeros((len(self.states), self.seats))
        self.coding.advance(self.states, self.actions, over, rewards)
        ended = over & ~resting
        return rewards, ended, (self.states["tick"] >= self.game.ticks) & ~ended

    def _ask_agents(self, indices: Sequence[int]) -> None:
        for index in indices:
            state, due = self.states[index : index + 1], self._due[index]
            tick = state["tick"].item()
            for agent in self._agents[index]:
                if due[agent.seat] <= tick:
                    due[agent.seat] = tick + agent.act(state, self.actions[index, agent.seat])


def check_render_mode(render_mode: str | None, painter: Painter | None) -> None:
    if render_mode not in (None, "rgb_array") or (render_mode and not painter):
        raise BadInputError("for pictures, use render.environments with render_mode='rgb_array'")
