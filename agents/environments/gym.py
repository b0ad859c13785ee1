"""One learner against built-in bots, as Gymnasium's single and vector environments."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from agents.environments.batch import Batch, Painter, check_render_mode
from agents.environments.coding import coding_of
from agents.roster import load_roster
from game.errors import BadInputError
from game.records import Array

type Opponents = str | Sequence[str] | None
type Info = dict[str, Any]

PLAYING = np.zeros(1, bool)


def _batch(game: str, opponents: Opponents, seat: int, count: int, settings: Info) -> Batch:
    if opponents is None:
        opponents = coding_of(load_roster(game).game()).scripted
    seats: list[str | None] = [opponents] if isinstance(opponents, str) else [*opponents]
    if not 0 <= seat <= len(seats):
        raise BadInputError(f"seat must be from 0 to {len(seats)}, not {seat}")
    seats.insert(seat, None)
    return Batch(game, seats, count, settings)


def _metadata(batch: Batch, painter: Painter | None) -> Info:
    modes = ["rgb_array"] if painter else []
    return {"render_modes": modes, "render_fps": batch.game.ticks_per_second}


class GameEnv(gymnasium.Env[Array, Any]):
    """A step is one tick. Other keywords are the game's settings."""

    def __init__(
        self,
        game: str,
        opponent: Opponents = None,
        *,
        seat: int = 0,
        render_mode: str | None = None,
        painter: Painter | None = None,
        **settings: Any,
    ) -> None:
        check_render_mode(render_mode, painter)
        self._batch, self._seat = _batch(game, opponent, seat, 1, settings), seat
        self.render_mode, self._painter = render_mode, painter
        self.metadata = _metadata(self._batch, painter)
        self.observation_space = self._batch.coding.observation_space()
        self.action_space = self._batch.coding.action_space()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self._batch.restart([0], self.np_random)
        return self._batch.observe(self._seat)[0], {}

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        batch, seat = self._batch, self._seat
        rewards, ended, timed_out = batch.step({seat: [action]}, PLAYING)
        observation, batch.is_started = batch.observe(seat)[0], not (ended[0] or timed_out[0])
        return observation, rewards.item(seat), ended.item(), timed_out.item(), {}

    def render(self) -> Any:
        batch, painter = self._batch, self._painter
        return painter(batch.game, batch.states) if painter and self.render_mode else None


class GameVectorEnv(VectorEnv[Array, Any, Array]):
    """A game that has ended is reset by the next step, which ignores its action."""

    def __init__(
        self,
        game: str,
        opponent: Opponents = None,
        *,
        num_envs: int = 256,
        seat: int = 0,
        render_mode: str | None = None,
        painter: Painter | None = None,
        **settings: Any,
    ) -> None:
        check_render_mode(render_mode, painter)
        self._batch, self._seat = _batch(game, opponent, seat, num_envs, settings), seat
        self.num_envs, self.render_mode, self._painter = num_envs, render_mode, painter
        self.metadata = _metadata(self._batch, painter) | {
            "autoreset_mode": AutoresetMode.NEXT_STEP
        }
        self.single_observation_space = self._batch.coding.observation_space()
        self.single_action_space = self._batch.coding.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._finished = np.zeros(num_envs, bool)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self._batch.restart(range(self.num_envs), self.np_random)
        self._finished[:] = False
        return self._batch.observe(self._seat), {}

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, Info]:
        batch, seat, resting = self._batch, self._seat, self._finished
        rewards, ended, timed_out = batch.step({seat: actions}, resting)
        if resting.any():
            batch.restart(np.flatnonzero(resting).tolist(), self.np_random)
            timed_out &= ~resting
        self._finished = ended | timed_out
        return batch.observe(seat), rewards[:, seat], ended, timed_out, {}

    def render(self) -> Any:
        batch, painter = self._batch, self._painter
        if not (painter and self.render_mode):
            return None
        return tuple(painter(batch.game, state) for state in batch.states[:, None])
