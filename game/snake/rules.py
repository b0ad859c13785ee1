"""Snake under the game contract. An action is 0 to 3: up, right, down, left."""

from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from game.contract import Game, Ticks
from game.errors import BadInputError
from game.records import Array
from game.snake import moves
from game.snake.board import MAX_SIDE, MAX_SNAKES, MIN_SIDE, STRAIGHT_ON, WALL, Board
from game.snake.soundness import are_sound

BOARD_SIZES = f"WxH, each from {MIN_SIDE} to {MAX_SIDE}"
BoardSize = Annotated[
    str,
    Meta(
        pattern=r"^[0-9]{1,6}[xX][0-9]{1,6}$",
        description="Cells across and down",
        examples=[BOARD_SIZES],
    ),
]


class SnakeGame(Game, frozen=True):
    name: ClassVar[str] = "snake"
    ticks_per_second: ClassVar[float] = 10
    player_counts: ClassVar[range] = range(1, MAX_SNAKES + 1)

    ticks: Ticks = 1800
    board: BoardSize = "20x20"
    length: Annotated[int, Meta(ge=1, le=MAX_SIDE, description="Of a new snake")] = 1

    def __post_init__(self) -> None:
        if not all(MIN_SIDE <= side <= MAX_SIDE for side in self.size):
            raise BadInputError(f"snake: board must be {BOARD_SIZES}, not {self.board!r}")

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.board.lower().split("x")
        return int(width), int(height)

    def start(self, players: int, seed: int) -> Array:
        state = Board.zeros()
        state["width"], state["height"] = self.size
        state["count"], state["start_length"], state["cells"] = players, self.length, WALL
        state["dice"]["seed"] = seed
        moves.set_up(state)
        return state

    def blank_actions(self, players: int) -> Array:
        return np.full((players, 1), STRAIGHT_ON, np.int64)

    def advance(self, state: Array, actions: Array, ticks: int) -> bool:
        return moves.advance(state, actions, ticks)

    def hide_luck(self, state: Array) -> None:
        state["dice"]["seed"] = 0

    def can_show(self, state: Array, players: int) -> bool:
        shapes = set(state[["width", "height", "count", "start_length"]].tolist())
        suited = shapes == {(*self.size, players, self.length)}
        return suited and are_sound(state) and super().can_show(state, players)

    def winner(self, state: Array, players: int) -> int | None:
        """A snake on its own wins by filling the board."""
        if players == 1 and state["free"].item():
            return None
        return super().winner(state, players)
