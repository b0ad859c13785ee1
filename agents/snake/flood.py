"""Breadth-first spreads over the empty cells: how much room a snake has, and who is nearer."""

from typing import Annotated

import numpy as np

from game.kernels import inlined, routine
from game.records import Record
from game.snake.board import CELLS, MAX_SNAKES, STEPS, Board, is_empty


class Flood(Record):
    """Scratch space. A cell is marked with the number of the spread that reached it last."""

    spreads: int
    marks: Annotated[list[int], CELLS]
    owners: Annotated[list[np.uint8], CELLS]
    queue: Annotated[list[int], CELLS]
    reached: int  # how much of the queue the latest spread filled
    visits: int  # cells reached by all spreads, as a measure of work
    shares: Annotated[list[int], MAX_SNAKES]


@inlined
def was_reached(flood: Flood, cell: int) -> bool:
    return flood.marks[np.uint64(cell)] == flood.spreads


@inlined
def _add(flood: Flood, cell: int, owner: int) -> None:
    flood.marks[np.uint64(cell)], flood.owners[np.uint64(cell)] = flood.spreads, np.uint8(owner)
    flood.queue[np.uint64(flood.reached)] = cell
    flood.reached += 1


@routine
def _spread(flood: Flood, board: Board, most: int) -> None:
    done = 0
    while done < flood.reached < most:
        cell = flood.queue[np.uint64(done)]
        done += 1
        for action in range(4):
            beside = cell + STEPS[action]
            if is_empty(board, beside) and not was_reached(flood, beside):
                _add(flood, beside, int(flood.owners[np.uint64(cell)]))
    flood.visits += flood.reached


@inlined
def room(flood: Flood, board: Board, cell: int, most: int) -> int:
    """How many cells can be reached from this one, itself included, counting up to `most`."""
    flood.spreads, flood.reached = flood.spreads + 1, 0
    _add(flood, cell, 0)
    _spread(flood, board, most)
    return min(flood.reached, most)


@inlined
def reached_beside(flood: Flood, cell: int) -> bool:
    beside = False
    for action in range(4):
        beside |= was_reached(flood, cell + STEPS[action])
    return beside


@routine
def divide(flood: Flood, board: Board, last_seat: int, most: int) -> None:
    """Give each of the nearest `most` cells to the head nearest it. `last_seat` loses the ties."""
    flood.spreads, flood.reached = flood.spreads + 1, 0
    for turn in range(board.count):
        seat = (last_seat + 1 + turn) % board.count
        _add(flood, board.snakes[seat].head, seat)
        flood.shares[seat] = -1
    _spread(flood, board, most)
    for index in range(flood.reached):
        flood.shares[flood.owners[np.uint64(flood.queue[index])]] += 1
