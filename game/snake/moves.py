"""One step for all snakes at once. Every fate is decided on the board as it was before the step."""

import numpy as np

from game.chance import roll
from game.kernels import inlined, kernel, routine
from game.records import Array
from game.snake.board import (
    EMPTY,
    NO_FOOD,
    OWNER_MASK,
    STEPS,
    STRAIGHT_ON,
    WALL,
    WAY_SHIFT,
    Board,
    Fate,
    Snake,
    cell_at,
    has_died,
    is_empty,
    place_of,
    towards_head,
)


@routine
def _random_free_cell(board: Board) -> int:
    """One that holds no food either. The caller knows that there is one."""
    while True:
        cell = cell_at(
            int(roll(board.dice, 0.0, float(board.width))),
            int(roll(board.dice, 0.0, float(board.height))),
        )
        if is_empty(board, cell) and cell != board.food:
            return cell


@inlined
def _extend(board: Board, seat: int, snake: Snake) -> None:
    board.cells[np.uint64(snake.head)] = np.uint8(seat + 1 | snake.heading << WAY_SHIFT)
    snake.head += STEPS[np.uint64(snake.heading)]
    board.cells[np.uint64(snake.head)] = np.uint8(seat + 1)
    snake.length += 1
    board.free -= 1


@inlined
def _shorten(board: Board, snake: Snake) -> None:
    tail = snake.tail
    snake.tail = towards_head(board, tail)
    board.cells[np.uint64(tail)] = np.uint8(EMPTY)
    snake.length -= 1
    board.free += 1


@routine
def _hatch(board: Board, seat: int) -> None:
    """A new snake is one cell, facing the longer way across the board."""
    snake = board.snakes[seat]
    snake.head = snake.tail = _random_free_cell(board)
    board.cells[snake.head] = np.uint8(seat + 1)
    board.free -= 1
    snake.length, snake.growth, snake.score = 1, board.start_length - 1, 0
    snake.fed_tick = board.tick
    snake.heading = 1 if 2 * place_of(snake.head)[0] < board.width else 3


@routine
def _unfold(board: Board, seat: int) -> None:
    """Lay out the rest of its starting length as far as there is room; it grows the remainder."""
    snake, turns = board.snakes[seat], 0
    while snake.growth > 0 and turns < 4 and board.free > 1:
        ahead = snake.head + STEPS[snake.heading]
        if is_empty(board, ahead) and ahead != board.food:
            _extend(board, seat, snake)
            snake.growth, turns = snake.growth - 1, 0
        else:
            snake.heading, turns = (snake.heading + 1) % 4, turns + 1


@inlined
def _fate(board: Board, seat: int, snake: Snake) -> int:
    owner = int(board.cells[np.uint64(snake.target)] & OWNER_MASK)
    if owner == EMPTY:
        for other in range(board.count):
            if other != seat and board.snakes[other].target == snake.target:
                snake.rival = other
                return Fate.HEAD_ON.value
        return Fate.ATE.value if snake.target == board.food else Fate.MOVED.value
    if owner == WALL:
        return Fate.HIT_WALL.value
    if owner == seat + 1:
        return Fate.HIT_ITSELF.value
    snake.rival, snake.bounty = owner - 1, snake.score + board.start_length
    rival = board.snakes[snake.rival]
    swapping = rival.head == snake.target and rival.target == snake.head
    return Fate.HEAD_ON.value if swapping else Fate.HIT_SNAKE.value


@routine
def _settle_deaths(board: Board) -> None:
    for seat in range(board.count):
        snake = board.snakes[seat]
        if snake.fate == Fate.HIT_SNAKE.value:
            board.scores[snake.rival] += snake.bounty
            board.snakes[snake.rival].score += snake.bounty
            board.snakes[snake.rival].growth += snake.bounty
        if has_died(snake):
            snake.deaths += 1
            snake.lengths_at_death += snake.length
            while snake.length > 0:
                _shorten(board, snake)
    for seat in range(board.count):
        if has_died(board.snakes[seat]):
            _hatch(board, seat)
    for seat in range(board.count):
        if has_died(board.snakes[seat]):
            _unfold(board, seat)


@inlined
def step(board: Board) -> bool:
    """Each snake goes the way of its `heading`. True if the board is then full."""
    board.tick += 1
    for seat in range(board.count):
        snake = board.snakes[seat]
        snake.target = snake.head + STEPS[np.uint64(snake.heading)]
    deaths = False
    for seat in range(board.count):
        snake = board.snakes[seat]
        snake.fate = _fate(board, seat, snake)
        deaths |= has_died(snake)
    for seat in range(board.count):
        snake = board.snakes[seat]
        if has_died(snake):
            continue
        _extend(board, seat, snake)
        if snake.fate == Fate.ATE.value:
            board.scores[seat] += 1
            snake.fed_tick = board.tick
            snake.score, snake.meals, board.food = snake.score + 1, snake.meals + 1, NO_FOOD
        elif snake.growth > 0:
            snake.growth -= 1
        else:
            _shorten(board, snake)
    if deaths:
        _settle_deaths(board)
    if board.food == NO_FOOD and board.free > 0:
        board.food = _random_free_cell(board)
    return board.free == 0


@routine
def lay_out(board: Board) -> None:
    """New snakes and food on an emptied board. Totals and counts are kept."""
    for y in range(board.height):
        for x in range(board.width):
            board.cells[cell_at(x, y)] = np.uint8(EMPTY)
    board.free, board.food = board.width * board.height, NO_FOOD
    board.food = _random_free_cell(board)
    for seat in range(board.count):
        _hatch(board, seat)
    for seat in range(board.count):
        _unfold(board, seat)


@kernel
def set_up(state: Array) -> None:
    lay_out(state[0])


@kernel
def advance(state: Array, actions: Array, ticks: int) -> bool:
    board: Board = state[0]
    for _ in range(ticks):
        for seat in range(board.count):
            if actions[seat, 0] != STRAIGHT_ON:
                board.snakes[seat].heading = actions[seat, 0] & 3
        if step(board):
            return True
    return False


@kernel
def slide(state: Array, seat: int, action: int) -> bool:
    """For looking ahead: move one snake while the rest stand still. False if it is blocked."""
    board: Board = state[0]
    snake = board.snakes[seat]
    if not is_empty(board, snake.head + STEPS[action]):
        return False
    snake.heading = action
    _extend(board, seat, snake)
    _shorten(board, snake)
    return True
