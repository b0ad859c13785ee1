"""A Q-table as the notebook saves it: an .npy file of 8x4 costs."""

import io
from pathlib import Path

import numpy as np

from agents.learning.model import UNREADABLE, check_numbers
from agents.snake.compass import MANUAL_COSTS
from game.errors import BadInputError
from game.files import atomic_write, read_bytes
from game.records import Array

MAX_TABLE_BYTES = 1 << 20


def read_table(path: Path) -> Array:
    content = read_bytes(path, MAX_TABLE_BYTES)
    try:
        if content.startswith(b"\x80"):
            raise ValueError("it is a pickle, which is never loaded")
        table: Array = np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)
        check_numbers("it", table, MANUAL_COSTS.shape)
    except UNREADABLE as error:
        raise BadInputError(f"{path} is not a Q-table: {error}") from error
    return table


def write_table(path: Path, costs: Array) -> None:
    # Given a real file, numpy writes behind Python's back, and misses a full disk.
    np.save(content := io.BytesIO(), costs)
    with atomic_write(path) as file:
        file.write(content.getvalue())
