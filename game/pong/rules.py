"""Pong under the game contract. An action is the height that a bat moves towards."""

from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from game.contract import Game, Ticks
from game.pong import court
from game.records import Array, leaves


class Pong(Game, frozen=True):
    name: ClassVar[str] = "pong"
    ticks_per_second: ClassVar[float] = 60
    player_counts: ClassVar[range] = range(2, 3)

    ticks: Ticks = 216_000
    points: Annotated[int, Meta(ge=1, le=1_000_000, description="The score that wins")] = 11

    def start(self, players: int, seed: int) -> Array:
        state = court.Court.zeros()
        state["seed"], state["pause_ticks"] = seed, court.SERVE_PAUSE_TICKS
        state["ball"], state["bats"] = (court.WIDTH / 2, court.HEIGHT / 2, 0, 0), court.HEIGHT / 2
        return state

    def blank_actions(self, players: int) -> Array:
        return np.full((players, 1), np.nan)

    def advance(self, state: Array, actions: Array, ticks: int) -> bool:
        return court.advance(state, actions, ticks, self.points)

    def hide_luck(self, state: Array) -> None:
        state["seed"] = 0

    def can_show(self, state: Array, players: int) -> bool:
        x, dx = state["launch"]["x"], state["launch"]["dx"]
        way = np.where(dx > 0, court.CONTACT_X[1] - x, x - court.CONTACT_X[0])
        flies = (way >= 1) & (abs(dx) >= court.SERVE_DX[0]) | (state["flights"] == 0)
        counted = (state["arrivals"] >= 0) & (state["arrivals"] <= state["flights"])
        near = (abs(leaf) < 2 * court.WIDTH for _, leaf in leaves(state) if leaf.dtype.kind == "f")
        sound = (flies & counted).all() and all(each.all() for each in near)
        return bool(sound) and super().can_show(state, players)
