"""Boards from small pictures. Capitals are heads, `*` is the food, and A is seat 0.

A body is traced from its head through cells of the same letter, so it must not touch itself.
"""

import numpy as np

from game.snake.board import STEPS, WAY_SHIFT, cell_at, grid
from game.snake.moves import advance
from game.snake.rules import SnakeGame


def board_from(picture, seed=1):
    rows = picture.split()
    marks = {cell_at(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    heads = sorted((mark, cell) for cell, mark in marks.items() if mark.isupper())
    state = SnakeGame(board=f"{len(rows[0])}x{len(rows)}").start(len(heads), seed)
    grid(state)[:] = 0
    state["food"] = next(cell for cell, mark in marks.items() if mark == "*")
    for seat, (letter, cell) in enumerate(heads):
        snake = state["snakes"][0, seat]
        snake["head"], snake["length"], state["cells"][0, cell] = cell, 1, seat + 1
        while ways := [way for way in range(4) if marks.get(cell - STEPS[way]) == letter.lower()]:
            snake["heading"] = ways[0] if cell == snake["head"] else snake["heading"]
            cell -= STEPS[ways[0]]
            state["cells"][0, cell] = seat + 1 | ways[0] << WAY_SHIFT
            snake["length"] += 1
            del marks[cell]
        snake["tail"] = cell
    state["free"] = (grid(state) == 0).sum()
    return state


def move(state, *actions):
    return advance(state, np.array(actions).reshape(-1, 1), 1)
