"""Filling a board with two even sides, by routes that always leave a Hamiltonian cycle open.

Rows and columns are one-way streets of alternating direction, so each cell has two exits: one stays
in its 2x2 block, and the other stays in its block of the grid that is offset by one cell (where the
whole border counts as one block). A body can be completed to a cycle through every cell exactly
when it never enters a block that it has been in, other than by the door it left by. While that
holds there is always a safe move. The blocks are the cell tree of Twan van Laarhoven's solver.

Among routes to the food that end in such a body, a hill climb looks for one that is short and also
leaves the next food near, wherever that falls.
"""

from typing import NamedTuple

import numpy as np

from game.chance import Dice, roll
from game.kernels import inlined, kernel, routine
from game.records import Array
from game.snake.board import Board, place_of, towards_head

NOWHERE = -1
BORDER = 0  # its block
FORESIGHT = 0.5  # the weight of the way to the next food, against the way to this one
LONGEST_DETOUR = 12
PATIENT_CELLS = 600


class Streets(NamedTuple):
    """The map, and scratch space. Here a cell is y * width + x."""

    exits: Array  # (cells, 2)
    entered: Array  # (cells, 2): the block that each exit leads into, or NOWHERE along the border
    blocks: Array  # (cells, 2): the two that a cell is in
    stays: Array  # for how many more moves the body is in each cell
    block_stays: Array
    moves: Array  # to each cell, in the latest search; 0 if it was not reached
    parents: Array
    border_stays: Array  # along the search's path to each cell
    queue: Array
    trial: Array  # the body from its tail, and on from its head the route
    best: Array


def new_streets(width: int, height: int) -> Streets:
    count = width * height
    y, x = np.divmod(np.arange(count), width)
    across, down = 1 - 2 * (y % 2), 2 * (x % 2) - 1
    to_x, to_y = np.stack([x + across, x], axis=1), np.stack([y, y + down], axis=1)
    on_board = (to_x >= 0) & (to_x < width) & (to_y >= 0) & (to_y < height)
    exits = np.where(on_board, to_y * width + to_x, NOWHERE)
    on_border = (x % (width - 1) == 0) | (y % (height - 1) == 0)
    offset = np.where(
        on_border, BORDER, 1 + count // 4 + (y + 1) // 2 * (width // 2) + (x + 1) // 2
    )
    blocks = np.stack([1 + y // 2 * (width // 2) + x // 2, offset], axis=1)
    after = blocks[exits]
    entered = np.where(after != blocks[:, None], after, NOWHERE).max(axis=2)
    scratch = (
        np.zeros(size, np.int32)
        for size in (count, blocks.max() + 1, *[count] * 4, 3 * count, 3 * count)
    )
    return Streets(
        exits.astype(np.int32), entered.astype(np.int32), blocks.astype(np.int32), *scratch
    )


def fixed_cycle(width: int, height: int) -> Array:
    """For a board with one odd side, which has no such streets: every cell, in a closed zigzag."""
    cells = np.arange(width * height).reshape(height, width)
    cells = cells.T if height % 2 else cells
    zigzag = cells[:, 1:].copy()
    zigzag[1::2] = zigzag[1::2, ::-1]
    return np.concatenate([zigzag.ravel(), cells[::-1, 0]])


@routine
def _load(streets: Streets, end: int, length: int) -> bool:
    """Take the body to be the cells of `trial` before `end`. True if a cycle can complete it."""
    stays, block_stays, sound = streets.stays, streets.block_stays, True
    for cell in range(len(stays)):
        stays[cell] = 0
    for block in range(len(block_stays)):
        block_stays[block] = 0
    last = NOWHERE
    for index in range(length):
        cell = streets.trial[end - length + index]
        if last != NOWHERE:
            way = int(streets.exits[last, 1] == cell)
            block, other = streets.entered[last, way], streets.exits[last, 1 - way]
            returning = other != NOWHERE and stays[other] > 1
            revisits = block != NOWHERE and block_stays[block] > 0 and not returning
            sound &= streets.exits[last, way] == cell and not revisits
        stays[cell] = block_stays[streets.blocks[cell, 0]] = index + 1
        block_stays[streets.blocks[cell, 1]] = index + 1
        last = cell
    return sound


@inlined
def _may_take(
    streets: Streets, cell: int, way: int, move: int, grace: int, border_stay: int
) -> bool:
    """A block may be entered early if the body will have left it by move `grace`."""
    ahead, other = streets.exits[cell, way], streets.exits[cell, 1 - way]
    if ahead == NOWHERE or streets.stays[ahead] >= move:
        return False
    block = streets.entered[cell, way]
    if block == NOWHERE or other == NOWHERE or streets.stays[other] >= move:
        return True
    stay = border_stay if block == BORDER else streets.block_stays[block]
    return bool(stay < max(move, grace))


@routine
def _search(streets: Streets, head: int, length: int, goal: int, grace: int, order: int) -> int:
    """Breadth first from the loaded body's head, as its tail moves on. Counts what it reaches."""
    moves, queue = streets.moves, streets.queue
    for cell in range(len(moves)):
        moves[cell] = 0
    queue[0], streets.border_stays[head] = head, streets.block_stays[BORDER]
    done, reached = 0, 1
    while done < reached:
        cell = queue[done]
        done += 1
        move, border_stay = moves[cell] + 1, streets.border_stays[cell]
        for turn in range(2):
            way = turn ^ (order >> (move & 31) & 1)
            ahead = streets.exits[cell, way]
            if (
                _may_take(streets, cell, way, move, grace, border_stay)
                and moves[ahead] == 0
                and ahead != head
            ):
                moves[ahead], streets.parents[ahead], queue[reached] = move, cell, ahead
                on_border = streets.blocks[ahead, 1] == BORDER
                streets.border_stays[ahead] = move + length if on_border else border_stay
                reached += 1
                if ahead == goal:
                    return reached
    return reached


@routine
def _mean_way_to_next_food(streets: Streets, head: int, length: int) -> float:
    reached = _search(streets, head, length, NOWHERE, 0, 0)
    longest = streets.moves[streets.queue[reached - 1]]
    total = 0
    for cell in range(len(streets.stays)):
        if streets.stays[cell] == 0:
            total += streets.moves[cell] if streets.moves[cell] else longest + 1
    return total / max(len(streets.stays) - length, 1)


@routine
def _wander(streets: Streets, end: int, length: int, food: int, steps: int, dice: Dice) -> int:
    """Lengthen `trial` by random safe moves, with the body loaded. Returns its new end."""
    for move in range(1, steps + 1):
        cell, way = streets.trial[end - 1], int(roll(dice, 0.0, 2.0))
        if not _may_take(streets, cell, way, move, 0, streets.block_stays[BORDER]):
            way = 1 - way
            if not _may_take(streets, cell, way, move, 0, streets.block_stays[BORDER]):
                break
        ahead = streets.trial[end] = streets.exits[cell, way]
        end += 1
        if ahead == food:
            break
        streets.stays[ahead] = streets.block_stays[streets.blocks[ahead, 0]] = move + length
        streets.block_stays[streets.blocks[ahead, 1]] = move + length
    return end


@inlined
def _finish(streets: Streets, end: int, length: int, food: int, grace: int, dice: Dice) -> int:
    """Lengthen `trial` by a shortest way to the food. Returns its new end, or NOWHERE."""
    if streets.trial[end - 1] == food:
        return end
    _load(streets, end, length)
    _search(streets, streets.trial[end - 1], length, food, grace, int(roll(dice, 0.0, 2.0**32)))
    moves, cell = streets.moves[food], food
    if moves == 0 or end + moves + LONGEST_DETOUR > len(streets.trial):
        return NOWHERE
    for index in range(end + moves - 1, end - 1, -1):
        streets.trial[index], cell = cell, streets.parents[cell]
    return int(end + moves)


@inlined
def _cell(board: Board, board_cell: int) -> int:
    x, y = place_of(board_cell)
    return y * board.width + x


@kernel
def plan_route(state: Array, streets: Streets, attempts: int, dices: Array) -> int:
    """Fill `best` with the body and then the route. Returns where that ends."""
    board: Board = state[0]
    dice, length, food = dices[0], board.snakes[0].length, _cell(board, board.food)
    trial, best, cell = streets.trial, streets.best, board.snakes[0].tail
    for index in range(length):
        trial[index] = best[index] = _cell(board, cell)
        cell = towards_head(board, cell)

    best_end, least = length, np.inf
    for attempt in range(attempts):
        end = length + int((best_end - length) * roll(dice, 0.0, 1.0) ** 2)
        for index in range(length, end):
            trial[index] = best[index]
        if attempt > 0:
            _load(streets, end, length)
            end = _wander(
                streets, end, length, food, int(LONGEST_DETOUR * roll(dice, 0.0, 1.0) ** 2), dice
            )
        grace = int(max(best_end - end, 0) * roll(dice, 0.0, 1.2))
        end = _finish(streets, end, length, food, grace, dice)
        if end == NOWHERE or end - length >= least or not _load(streets, end, length + 1):
            continue
        cost = float(end - length)
        if attempts > 1:
            cost += FORESIGHT * _mean_way_to_next_food(streets, food, length + 1)
        if cost <= least:
            best_end, least = end, cost
            for index in range(length, end):
                best[index] = trial[index]

    if best_end == length:  # no route yet: make safe moves while the tail clears, and look again
        _load(streets, length, length)
        # Looking costs as much as the board is large, so a large board looks less often.
        patience = max(int((len(streets.stays) / PATIENT_CELLS) ** 1.5), 1)
        best_end = _wander(streets, length, length, food, patience, dice)
        for index in range(length, best_end):
            best[index] = trial[index]
    return best_end
