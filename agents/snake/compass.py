"""Tables of 8 compass states by 4 actions: playing them, and learning them by temporal difference.

A table holds costs, as the notebook's do: the lowest viable entry wins, and the first of equals.
"""

import numpy as np

from game.chance import Dice, roll
from game.kernels import inlined
from game.records import Array, Record
from game.snake.board import STEPS, Board, Fate, distance, has_died, place_of, viable_actions

STATE_NAMES = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
ACTION_NAMES = ("up", "right", "down", "left")
COMPASS = np.array([7, 0, 1, 6, 7, 2, 5, 4, 3])  # by the signs of the food's offset, row by row
MANUAL_COSTS = np.array(
    [
        (-10, -2, 0, -2),
        (-5, -5, 0, 0),
        (-2, -10, 2, 0),
        (0, -5, -5, 0),
        (0, -2, -10, -2),
        (0, 0, -5, -5),
        (-2, 0, -2, -10),
        (-5, 0, 0, -5),
    ],
    float,
)
NO_STATE = -1

# Eight states cannot tell near food from far, so the food's reward alone is too faint to rank the
# actions. A step also costs what it adds to the distance.
FOOD_COST, DEATH_COST = -1.0, 1.0
DISCOUNT = 0.5
EPSILON_DECAY, LAST_EPSILON = 1 - 1 / 1500, 0.001
LAST_RATE = 0.002


class Lesson(Record):
    """What a learning table carries from one step to the next."""

    dice: Dice
    sarsa: bool
    state: int  # of the latest choice, or NO_STATE
    action: int
    progress: int  # what that action added to the distance from the food


@inlined
def compass(head: int, food: int) -> int:
    (x, y), (food_x, food_y) = place_of(head), place_of(food)
    return int(
        COMPASS[np.uint64(3 * ((food_y > y) - (food_y < y)) + (food_x > x) - (food_x < x) + 4)]
    )


@inlined
def cheapest(costs: Array, state: int, viable: int) -> int:
    """Up, if nothing is viable."""
    best, least = 0, np.inf
    for action in range(4):
        cost = costs[np.uint64(state), action] if viable >> action & 1 else np.inf
        best, least = (action, cost) if cost < least else (best, least)
    return best


@inlined
def table_action(costs: Array, board: Board, seat: int) -> int:
    return cheapest(
        costs, compass(board.snakes[seat].head, board.food), viable_actions(board, seat)
    )


@inlined
def random_action(viable: int, dice: Dice) -> int:
    while True:
        action = int(roll(dice, 0.0, 4.0))
        if viable == 0 or viable >> action & 1:
            return action


@inlined
def learn_and_choose(
    costs: Array, visits: Array, epsilon: Array, lesson: Lesson, board: Board, seat: int
) -> int:
    """Update the entry of the last step, and choose the next. `epsilon` is one number."""
    snake = board.snakes[seat]
    state, viable = compass(snake.head, board.food), viable_actions(board, seat)
    action = greedy = cheapest(costs, state, viable)
    if roll(lesson.dice, 0.0, 1.0) < epsilon[0]:
        action = random_action(viable, lesson.dice)
    epsilon[0] = max(epsilon[0] * EPSILON_DECAY, LAST_EPSILON)

    if lesson.state != NO_STATE:
        target = lesson.progress + DISCOUNT * costs[state, action if lesson.sarsa else greedy]
        if snake.fate != Fate.MOVED.value:
            target = DEATH_COST if has_died(snake) else lesson.progress + FOOD_COST
        visits[lesson.state, lesson.action] += 1
        rate = max(1 / visits[lesson.state, lesson.action], LAST_RATE)
        costs[lesson.state, lesson.action] += rate * (target - costs[lesson.state, lesson.action])

    # A snake that is boxed in has no choice to learn from.
    lesson.state, lesson.action = state if viable else NO_STATE, action
    lesson.progress = distance(snake.head + STEPS[action], board.food) - distance(
        snake.head, board.food
    )
    return action
