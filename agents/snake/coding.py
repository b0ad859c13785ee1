"""Snake for learning libraries: the cells around the head, and the way to the food."""

import numpy as np
from gymnasium.spaces import Discrete

from agents.environments.coding import Coding
from game.kernels import kernel
from game.records import Array
from game.snake.board import Board, cell_at, is_empty, place_of
from game.snake.moves import advance

SIGHT = 3  # cells in each direction
SIDE = 2 * SIGHT + 1
WINDOW = SIDE * SIDE


class SnakeCoding(Coding):
    scripted = "manual"

    @property
    def inputs(self) -> int:
        return WINDOW + 5

    def action_space(self) -> Discrete[np.int64]:
        return Discrete(4)

    def observe(self, states: Array, seat: int, observations: Array) -> None:
        _observe(states, seat, observations)

    def decode(self, given: Array, seat: int, actions: Array) -> None:
        actions[:, seat, 0] = given

    def advance(self, states: Array, actions: Array, over: Array, rewards: Array) -> None:
        _advance(states, actions, over, rewards)


@kernel
def _observe(states: Array, seat: int, observations: Array) -> None:
    for index in range(len(states)):
        board: Board = states[index]
        seen, snake = observations[index], board.snakes[seat]
        (x, y), (food_x, food_y) = place_of(snake.head), place_of(board.food)
        for row in range(SIDE):
            for column in range(SIDE):
                # The cells just off the board are walls, and stand for all that lie farther out.
                at_x = min(max(x + column - SIGHT, -1), board.width)
                at_y = min(max(y + row - SIGHT, -1), board.height)
                seen[np.uint64(row * SIDE + column)] = not is_empty(board, cell_at(at_x, at_y))
        seen[WINDOW], seen[WINDOW + 1] = np.sign(food_x - x), np.sign(food_y - y)
        seen[WINDOW + 2], seen[WINDOW + 3] = (food_x - x) / board.width, (food_y - y) / board.height
        seen[WINDOW + 4] = snake.length / (board.width * board.height)


@kernel
def _advance(states: Array, actions: Array, over: Array, rewards: Array) -> None:
    for index in range(len(states)):
        if not over[index]:
            board: Board = states[index]
            for seat in range(board.count):
                rewards[index, seat] -= board.scores[seat] - board.snakes[seat].deaths
            over[index] = advance(states[index : index + 1], actions[index], 1)
            for seat in range(board.count):
                rewards[index, seat] += board.scores[seat] - board.snakes[seat].deaths


CODING = SnakeCoding
