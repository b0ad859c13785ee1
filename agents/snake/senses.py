"""What the neural snake sees around it, and how it learns the worth of a move from that.

It values each viable move by the view from where the move leads, turned so that ahead is up.
Learning is Q-learning from a replay of its own steps: food is worth 1, and death costs. A step's
target is fixed when it is stored, which keeps the network from chasing its own guesses.
"""

import numpy as np

from agents.learning.network import Network, adam_step, backward, forward
from agents.snake.compass import random_action
from agents.snake.flood import Flood, reached_beside, room
from game.chance import Dice, roll
from game.kernels import inlined, routine
from game.records import Array, Record
from game.snake.board import (
    STEPS,
    Board,
    Fate,
    cell_at,
    distance,
    has_died,
    is_empty,
    place_of,
    viable_actions,
)

SIGHT = 3  # cells in each direction
SIDE = 2 * SIGHT + 1
INPUTS = SIDE * SIDE + 9
AHEAD = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])
MOST_ROOM = 300

HUNGER_PULL = 0.05

REPLAY_STEPS = 8000
TARGET = INPUTS  # the last column of a replay row, after the view
DISCOUNT = 0.97
DEATH_REWARD = -10.0
PROGRESS_REWARD = 0.03  # for a step nearer the food; without it early play finds too little
REPLAYS_PER_STEP, STEPS_PER_UPDATE = 2, 16
FIRST_RATE, SETTLING_STEPS = 0.002, 200_000
EXPLORING_STEPS, LAST_EPSILON = 5000, 0.0005


class Apprentice(Record):
    dice: Dice
    stored: int  # replay rows written so far
    pending: bool  # the row after them holds a view that waits for its target
    progress: float  # its reward for nearing the food


@inlined
def epsilon_after(steps: int) -> float:
    return float(max(np.exp(-steps / EXPLORING_STEPS), LAST_EPSILON))


@routine
def look(board: Board, seat: int, cell: int, action: int, flood: Flood, view: Array) -> None:
    """The view after entering this cell by this action."""
    snake, (x, y) = board.snakes[seat], place_of(cell)
    ahead_x, ahead_y = AHEAD[action, 0], AHEAD[action, 1]
    for row in range(SIDE):
        for column in range(SIDE):
            forth, right = SIGHT - row, column - SIGHT
            at_x, at_y = (
                x + forth * ahead_x - right * ahead_y,
                y + forth * ahead_y + right * ahead_x,
            )
            on_board = 0 <= at_x < board.width and 0 <= at_y < board.height
            view[row * SIDE + column] = not (on_board and is_empty(board, cell_at(at_x, at_y)))
    food_x, food_y = place_of(board.food)
    forth = (food_x - x) * ahead_x + (food_y - y) * ahead_y
    right = (food_y - y) * ahead_x - (food_x - x) * ahead_y
    needed = min(snake.length + 2, MOST_ROOM)
    space = room(flood, board, cell, needed)
    first = SIDE * SIDE
    view[first], view[first + 1] = np.sign(forth), np.sign(right)
    view[first + 2], view[first + 3] = abs(right) > 0, cell == board.food
    view[first + 4] = min((abs(forth) + abs(right)) / 10, 4.0)
    view[first + 5], view[first + 6] = space < needed, 1 - space / needed
    view[first + 7] = space < needed and reached_beside(flood, snake.tail)
    view[first + 8] = min(snake.length / 100, 1.5)


@routine
def worth(network: Network, board: Board, seat: int, cell: int, action: int, flood: Flood) -> float:
    look(board, seat, cell, action, flood, network.values)
    return float(network.values[forward(network)])


@routine
def best_action(network: Network, board: Board, seat: int, flood: Flood) -> tuple[int, float]:
    """With its worth. If nothing is viable: up, and the worth of a death.

    Circling for ever is safe, so hunger adds a growing pull towards the food.
    """
    snake = board.snakes[seat]
    hunger = (board.tick - snake.fed_tick) / (board.width + board.height + snake.length)
    best, best_worth, most = 0, DEATH_REWARD, -np.inf
    for action in range(4):
        cell = snake.head + STEPS[action]
        if is_empty(board, cell):
            value = worth(network, board, seat, cell, action, flood)
            wish = value - HUNGER_PULL * hunger * hunger * distance(cell, board.food)
            if wish > most:
                best, best_worth, most = action, value, wish
    return best, best_worth


@routine
def _study(network: Network, replay: Array, apprentice: Apprentice, steps: int) -> None:
    for _ in range(REPLAYS_PER_STEP):
        row = replay[int(roll(apprentice.dice, 0.0, float(min(apprentice.stored, len(replay)))))]
        for index in range(INPUTS):
            network.values[index] = row[index]
        output = forward(network)
        network.errors[output] = network.values[output] - row[TARGET]
        backward(network)
    if steps % STEPS_PER_UPDATE == 0:
        adam_step(network, FIRST_RATE / (1 + steps / SETTLING_STEPS))


@routine
def learn_and_choose(
    network: Network,
    replay: Array,
    apprentice: Apprentice,
    steps: int,
    board: Board,
    seat: int,
    flood: Flood,
) -> int:
    """`steps` is how many it has learnt from."""
    snake, viable = board.snakes[seat], viable_actions(board, seat)
    action, value = best_action(network, board, seat, flood)
    if apprentice.pending:
        reward = apprentice.progress + (snake.fate == Fate.ATE.value)
        target = DEATH_REWARD if has_died(snake) else reward + DISCOUNT * value
        replay[apprentice.stored % len(replay), TARGET] = target
        apprentice.stored += 1
        _study(network, replay, apprentice, steps)
    if roll(apprentice.dice, 0.0, 1.0) < epsilon_after(steps):
        action = random_action(viable, apprentice.dice)
    apprentice.pending, cell = viable != 0, snake.head + STEPS[action]
    if apprentice.pending:
        look(board, seat, cell, action, flood, replay[apprentice.stored % len(replay)])
        closer = distance(snake.head, board.food) - distance(cell, board.food)
        apprentice.progress = PROGRESS_REWARD * closer
    return action
