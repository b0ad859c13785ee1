"""A learner in every seat, as a PettingZoo parallel environment."""

from typing import Any

import numpy as np
from gymnasium import Space
from pettingzoo import ParallelEnv

from agents.environments.batch import Batch, Painter, check_render_mode
from agents.environments.gym import PLAYING, Info
from game.records import Array

type ByAgent[Value] = dict[str, Value]


class GameParallelEnv(ParallelEnv):
    """A step is one tick. In soccer an agent is a whole team. Other keywords are game settings."""

    def __init__(
        self,
        game: str,
        players: int = 2,
        *,
        render_mode: str | None = None,
        painter: Painter | None = None,
        **settings: Any,
    ) -> None:
        check_render_mode(render_mode, painter)
        self._batch = batch = Batch(game, [None] * players, 1, settings)
        self.render_mode, self._painter = render_mode, painter
        self.metadata = {
            "name": f"foresight_{game}_v0",
            "render_modes": ["rgb_array"] * bool(painter),
        }
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.agents: list[str] = []
        names = self.possible_agents
        self.observation_spaces = {name: batch.coding.observation_space() for name in names}
        self.action_spaces = {name: batch.coding.action_space() for name in names}
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[ByAgent[Array], ByAgent[Info]]:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self._batch.restart([0], self._random)
        self.agents = list(self.possible_agents)
        return self._observations(), {name: {} for name in self.agents}

    def step(
        self, actions: ByAgent[Any]
    ) -> tuple[ByAgent[Array], ByAgent[float], ByAgent[bool], ByAgent[bool], ByAgent[Info]]:
        names = self.agents
        given = {seat: [actions[name]] for seat, name in enumerate(names)}
        rewards, ended, timed_out = self._batch.step(given, PLAYING)
        if ended[0] or timed_out[0]:
            self.agents, self._batch.is_started = [], False
        return (
            self._observations(),
            dict(zip(names, rewards[0].tolist(), strict=True)),
            dict.fromkeys(names, ended.item()),
            dict.fromkeys(names, timed_out.item()),
            {name: {} for name in names},
        )

    def render(self) -> Array | None:
        batch, painter = self._batch, self._painter
        return painter(batch.game, batch.states) if painter and self.render_mode else None

    def _observations(self) -> ByAgent[Array]:
        return {
            name: self._batch.observe(seat)[0] for seat, name in enumerate(self.possible_agents)
        }
