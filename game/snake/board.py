"""The state of a Snake game, and what can be read from it. y runs down.

A cell is an index into one grid with a wall all round. Each body cell points to the next one
towards the head, so a step touches only the two ends, however long the snake is.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from game.chance import Dice
from game.kernels import inlined, kernel
from game.records import Array, Record

MAX_SNAKES = 4
MIN_SIDE, MAX_SIDE = 4, 200
STRIDE = MAX_SIDE + 2
CELLS = STRIDE * STRIDE
STEPS = np.array([-STRIDE, 1, STRIDE, -1])  # for the actions up, right, down and left
STRAIGHT_ON = -1
NO_FOOD = 0

# A cell's low bits: EMPTY, a seat plus one, or WALL. Above them: the way to the next cell.
EMPTY, WALL, OWNER_MASK, WAY_SHIFT = 0, 7, 7, 3


class Fate(IntEnum):
    """What a step did to a snake."""

    MOVED = 0
    ATE = 1
    HIT_WALL = 2
    HIT_ITSELF = 3
    HIT_SNAKE = 4
    HEAD_ON = 5


class Snake(Record):
    head: int
    tail: int
    heading: int
    length: int
    growth: int  # steps for which its tail will stay
    score: int  # since it last died
    fate: int  # of the latest step
    target: int  # the cell that it made for in that step
    rival: int  # the seat that it ran into, if it did
    bounty: int  # what that seat earned
    fed_tick: int  # when it last ate or hatched
    meals: int
    deaths: int
    lengths_at_death: int  # their sum


class Board(Record):
    tick: int
    scores: Annotated[list[int], MAX_SNAKES]  # totals, which a death does not reset
    dice: Dice
    width: int
    height: int
    count: int
    start_length: int
    food: int
    free: int  # cells with no snake
    snakes: Annotated[list[Snake], MAX_SNAKES]
    cells: Annotated[list[np.uint8], CELLS]


@inlined
def cell_at(x: int, y: int) -> int:
    return (y + 1) * STRIDE + x + 1


@inlined
def place_of(cell: int) -> tuple[int, int]:
    row = cell // STRIDE
    return cell - row * STRIDE - 1, row - 1


@inlined
def distance(first: int, second: int) -> int:
    (x, y), (other_x, other_y) = place_of(first), place_of(second)
    return abs(x - other_x) + abs(y - other_y)


@inlined
def is_empty(board: Board, cell: int) -> bool:
    return bool(board.cells[np.uint64(cell)] == EMPTY)


@inlined
def towards_head(board: Board, cell: int) -> int:
    return int(cell + STEPS[np.uint64(board.cells[np.uint64(cell)] >> WAY_SHIFT)])


@inlined
def has_died(snake: Snake) -> bool:
    return snake.fate >= Fate.HIT_WALL.value


@inlined
def viable_actions(board: Board, seat: int) -> int:
    """A bit for each action that leads to neither a wall nor any body, tails included."""
    head, viable = board.snakes[seat].head, 0
    for action in range(4):
        viable |= is_empty(board, head + STEPS[action]) << action
    return viable


@inlined
def copy_board(source: Board, target: Board) -> None:
    """Onto a board of the same size, leaving its dice alone. Costs what the board's area does."""
    target.tick, target.food, target.free = source.tick, source.food, source.free
    for seat in range(source.count):
        snake, twin = source.snakes[seat], target.snakes[seat]
        twin.head, twin.tail, twin.heading = snake.head, snake.tail, snake.heading
        twin.length, twin.growth, twin.score = snake.length, snake.growth, snake.score
        target.scores[seat] = source.scores[seat]
    for y in range(source.height):
        for cell in range(cell_at(0, y), cell_at(source.width, y)):
            target.cells[np.uint64(cell)] = source.cells[np.uint64(cell)]


@kernel
def _trace_body(state: Array, seat: int, cells: Array) -> None:
    cell = state[0].snakes[seat].tail
    for index in range(len(cells)):
        cells[index] = cell
        cell = towards_head(state[0], cell)


def places(cells: Array) -> Array:
    """(x, y) of each cell."""
    return np.stack([cells % STRIDE - 1, cells // STRIDE - 1], axis=-1)


def body(state: Array, seat: int) -> Array:
    """(x, y) of each of a snake's cells, from tail to head."""
    cells = np.empty(state["snakes"]["length"][0, seat], np.int64)
    _trace_body(state, seat, cells)
    return places(cells)


def grid(state: Array) -> Array:
    """The cells inside the walls, as a view of shape (height, width)."""
    whole = state["cells"].reshape(STRIDE, STRIDE)
    return whole[1 : 1 + state["height"].item(), 1 : 1 + state["width"].item()]
