"""How a game looks to a learning library: observations, actions and rewards as plain arrays."""

import importlib
from typing import Any, ClassVar

import numpy as np
from gymnasium import Space
from gymnasium.spaces import Box

from game.contract import Game
from game.records import Array


class Coding:
    """Every method works on many games at once, in one kernel. Each array has a row for each."""

    scripted: ClassVar[str]  # the default opponent

    def __init__(self, game: Any) -> None:
        self.game = game

    @property
    def inputs(self) -> int:
        raise NotImplementedError

    def observation_space(self) -> Box:
        return Box(-1.0, 1.0, (self.inputs,), np.float32)

    def action_space(self) -> Space[Any]:
        raise NotImplementedError

    def observe(self, states: Array, seat: int, observations: Array) -> None:
        raise NotImplementedError

    def decode(self, given: Array, seat: int, actions: Array) -> None:
        """From checked members of the action space to this seat's part of the game's actions."""
        raise NotImplementedError

    def advance(self, states: Array, actions: Array, over: Array, rewards: Array) -> None:
        """Play a tick of the games that are not `over`, and mark those that end."""
        raise NotImplementedError

    def as_move(self, action: Array) -> Any:
        """A seat's part of one game's actions, as a Python bot returns it."""
        return action.item()

    def checked(self, given: Any, space: Space[Any], count: int) -> Array:
        """Numbers beyond a box are clipped. Kernels check no bounds, so all else is refused."""
        values, shape = np.asarray(given), (count, *(space.shape or ()))
        if values.shape != shape:
            raise ValueError(f"actions must have the shape {shape}, not {values.shape}")
        if isinstance(space, Box):
            if not np.isfinite(values).all():
                raise ValueError("actions must be finite")
            return np.ascontiguousarray(values.clip(-1, 1), np.float64)
        if values.dtype.kind not in "iu" or not (values.min() in space and values.max() in space):
            raise ValueError(f"each action must be a whole number in {space}")
        return np.ascontiguousarray(values, np.int64)


def coding_of(game: Game) -> Coding:
    coding: Coding = importlib.import_module(f"agents.{game.name}.coding").CODING(game)
    return coding
