"""Whether a board from a file keeps the promises that kernels rely on."""

from game.contract import MAX_COUNT
from game.kernels import inlined, kernel
from game.records import Array
from game.snake.board import (
    CELLS,
    EMPTY,
    NO_FOOD,
    OWNER_MASK,
    WALL,
    WAY_SHIFT,
    Board,
    Fate,
    cell_at,
    place_of,
    towards_head,
)


@inlined
def _is_inside(board: Board, cell: int) -> bool:
    x, y = place_of(cell)
    return 0 <= x < board.width and 0 <= y < board.height


@inlined
def _is_whole(board: Board, seat: int) -> bool:
    snake = board.snakes[seat]
    known = 0 <= snake.heading < 4 and 0 <= snake.rival < board.count
    known &= 0 <= snake.fate <= Fate.HEAD_ON.value and 0 <= snake.target < CELLS
    known &= 0 <= snake.growth <= MAX_COUNT and 0 <= snake.score <= MAX_COUNT
    if not (known and 0 < snake.length <= board.width * board.height):
        return False
    cell = snake.tail
    for left in range(snake.length - 1, -1, -1):
        if not _is_inside(board, cell) or (cell == snake.head) != (left == 0):
            return False
        if board.cells[cell] & OWNER_MASK != seat + 1 or board.cells[cell] >> WAY_SHIFT > 3:
            return False
        cell = towards_head(board, cell)
    return True


@kernel
def are_sound(states: Array) -> bool:
    """Their sizes and counts of snakes must have been checked."""
    for index in range(len(states)):
        board: Board = states[index]
        free, taken, sound = 0, 0, True
        for y in range(-1, board.height + 1):
            for x in range(-1, board.width + 1):
                content = board.cells[cell_at(x, y)]
                free += content == EMPTY
                sound &= (content == WALL) != (0 <= x < board.width and 0 <= y < board.height)
        for seat in range(board.count):
            sound &= _is_whole(board, seat)
            taken += board.snakes[seat].length
        sound &= _is_inside(board, board.food) if free else board.food == NO_FOOD
        if not (sound and free == board.free == board.width * board.height - taken):
            return False
    return True
