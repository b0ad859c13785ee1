"""The engine interface of the Q-table notebook, as a thin layer over our rules."""

import itertools
import secrets
from collections.abc import Iterable
from enum import Enum
from functools import cache
from typing import Any, NamedTuple, Protocol

import numpy as np

from game.errors import BadInputError
from game.kernels import kernel
from game.records import Array
from game.snake.board import (
    MAX_SIDE,
    MAX_SNAKES,
    Board,
    Fate,
    has_died,
    place_of,
    towards_head,
    viable_actions,
)
from game.snake.moves import lay_out, step
from game.snake.rules import SnakeGame


class CollisionType(Enum):
    DEATH = 0
    GOAL = 1
    NONE = 2


class Point(NamedTuple):
    x: int
    y: int


class Drawer(Protocol):
    def draw(self, game: SnakeGame, state: Array, steps_per_second: int) -> None: ...

    def close(self) -> None: ...


VIABLE = [np.flatnonzero([bits >> action & 1 for action in range(4)]) for bits in range(16)]
OUTCOMES = (CollisionType.DEATH, CollisionType.GOAL, CollisionType.NONE, CollisionType.NONE)


class Playfield:
    """Positions are in pixels, `units` to a cell. It draws only when it is given a drawer."""

    def __init__(
        self,
        window_width: int = 640,
        window_height: int = 480,
        units: int = 40,
        g_speed: int = 25,
        s_size: int = 3,
        *,
        seed: int | None = None,
        drawer: Drawer | None = None,
    ) -> None:
        if units < 1:
            raise BadInputError(f"units must be at least 1, not {units}")
        board = f"{window_width // units}x{window_height // units}"
        self.game = SnakeGame.parse({"board": board, "length": s_size}, "Playfield")
        self.units, self.g_speed = units, g_speed
        self._seeds = itertools.count(secrets.randbelow(2**62) if seed is None else seed)
        self._drawer, self._drawing = drawer, drawer is not None
        self._players, self._playing, self._running = 0, 0, False
        self._listed = np.empty(1 + MAX_SNAKES + MAX_SIDE**2, np.int64)
        self._point = cache(lambda cell: Point(*(units * each for each in place_of(cell))))
        self._state: Array | None = None
        self._codes: dict[tuple[int, ...], int] = {}

    @property
    def state(self) -> Array:
        if self._state is None:
            raise BadInputError("there is no game yet; call add_player and start_game")
        return self._state

    def add_player(self) -> int | None:
        """The new player's number, or None if there are four or a game is running."""
        if self._running or self._players == MAX_SNAKES:
            return None
        self._players += 1
        return self._players - 1

    def start_game(self) -> None:
        if not self._players:
            raise BadInputError("there is no player; call add_player first")
        self._state, self._running = self.game.start(self._players, next(self._seeds)), True
        self._playing = self._players
        # Actions and outcomes cross to the kernel as one int, with two bits for each player.
        digits = [each[::-1] for each in itertools.product(range(4), repeat=self._players)]
        self._codes = {actions: code for code, actions in enumerate(digits)}
        self._outcomes = [[OUTCOMES[digit] for digit in each] for each in digits]

    def stop_game(self) -> None:
        self._running, self._codes = False, {}

    def get_heads_tails_and_goal(self) -> tuple[list[Point], list[Point], Point]:
        """Each head; every body cell, heads included, in one list; and the food."""
        count = _list_cells(self.state, self._listed)
        goal, *points = map(self._point, self._listed[:count].tolist())
        return points[: self._playing], points[self._playing :], goal

    def get_viable_actions(self, player_id: int) -> Array:
        if not 0 <= player_id < self._playing:
            raise BadInputError(f"there is no player {player_id} in this game")
        return VIABLE[_viable(self.state, int(player_id))].copy()

    def player_advance(self, actions: Iterable[int]) -> list[CollisionType]:
        """One step. Whoever fills the board gets GOAL, and new snakes are laid out."""
        code = self._codes.get(tuple(actions))
        if code is None:
            if not self._running:
                raise BadInputError("no game is running; call start_game")
            raise BadInputError(f"give an action from 0 to 3 for each of {self._players} players")
        outcomes = self._outcomes[_advance(self._state, code)].copy()
        if self._drawing and self._drawer:
            self._drawer.draw(self.game, self.state, self.g_speed)
        return outcomes

    def toggle_draw(self) -> None:
        self._drawing = not self._drawing

    def cleanup(self) -> None:
        if self._drawer:
            self._drawer.close()
        self._drawer = None


@kernel
def _list_cells(state: Array, cells: Array) -> int:
    """The food, the heads, and then each body from its head back. Returns how many."""
    board: Board = state[0]
    cells[0], count = board.food, 1 + board.count
    for seat in range(board.count):
        snake = board.snakes[seat]
        cells[1 + seat], cell = snake.head, snake.tail
        count += snake.length
        for index in range(snake.length):
            cells[count - 1 - index], cell = cell, towards_head(board, cell)
    return count


@kernel
def _viable(state: Array, seat: int) -> int:
    return viable_actions(state[0], seat)


@kernel
def _advance(state: Any, actions: int) -> int:
    board: Board = state[0]
    for seat in range(board.count):
        board.snakes[seat].heading = actions >> 2 * seat & 3
    full, outcomes = step(board), 0
    for seat in range(board.count):
        snake = board.snakes[seat]
        outcomes |= (0 if has_died(snake) else 1 if snake.fate == Fate.ATE.value else 2) << 2 * seat
    if full:
        lay_out(board)
    return outcomes
