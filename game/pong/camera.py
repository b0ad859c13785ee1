"""The court as a small grey picture, for players that get no coordinates."""

import numpy as np

from game.kernels import kernel
from game.pong.court import CONTACT_X, CROSSING, HEIGHT, Court
from game.records import Array

COLUMNS, ROWS = 32, 20


def blank_frame() -> Array:
    return np.zeros((ROWS, COLUMNS), np.float32)


@kernel
def photograph(state: Array, seat: int, frame: Array) -> None:
    """The space between the bats, with this seat's on the left. The ball is anti-aliased."""
    court: Court = state[0]
    for row in range(ROWS):
        for column in range(COLUMNS):
            frame[row, column] = 0
    across = (court.ball.x - CONTACT_X[0]) / CROSSING
    if 0 <= across <= 1:
        x, y = (1 - across if seat else across) * (COLUMNS - 1), court.ball.y / HEIGHT * (ROWS - 1)
        for row in range(int(y), min(int(y) + 2, ROWS)):
            for column in range(int(x), min(int(x) + 2, COLUMNS)):
                frame[row, column] = (1 - abs(x - column)) * (1 - abs(y - row))
