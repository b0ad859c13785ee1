"""A shot as the learners know it: five numbers, and their form as CSV.

The columns are those of the original program's data file. A shot is always seen from the left bat,
so dx is negative.
"""

import csv
import io
import math
from pathlib import Path

import numpy as np

from game.errors import BadInputError
from game.files import atomic_write
from game.pong.court import (
    BALL_STEPS,
    BAT_BOTTOM,
    BAT_REACH,
    BAT_SPEED,
    BAT_TOP,
    CROSSING,
    HEIGHT,
    MAX_DX,
)
from game.records import Array

COLUMNS = ("opponent_bat_y", "ball_y", "dx", "dy", "arrival_y")
BAT_Y, BALL_Y, DX, DY, ARRIVAL = range(len(COLUMNS))
DECIMALS = 4  # few enough to survive a spreadsheet, so that a re-saved sample is not a new one
MAX_SHOTS = 2_000_000
MAX_CSV_BYTES = 200 << 20
MOST_TITLE_LINES = 10
HEIGHTS = (-MAX_DX, HEIGHT + MAX_DX)
RANGES = (HEIGHTS, HEIGHTS, (-MAX_DX, MAX_DX), (-MAX_DX, MAX_DX), HEIGHTS)
SLOWEST_DX = 0.1


def mirrored(shots: Array) -> Array:
    """Top for bottom."""
    width = shots.shape[-1]
    return np.asarray(shots * (-1, -1, 1, -1, -1)[:width] + (HEIGHT, HEIGHT, 0, 0, HEIGHT)[:width])


def flight_ticks(dx: Array) -> Array:
    """How many times a bat can move while such a shot crosses the court, at the least."""
    return np.asarray(np.floor(CROSSING / np.abs(dx) / BALL_STEPS))


def bat_after(start: Array | float, target: Array, ticks: Array) -> Array:
    way = np.clip(target, BAT_TOP, BAT_BOTTOM) - start
    return np.asarray(start + np.clip(way, -BAT_SPEED * ticks, BAT_SPEED * ticks))


def is_reachable(bat: Array | float, arrival: Array, dx: Array) -> Array:
    """Whether a bat that set off for the right place at the opponent's hit would return it."""
    return np.asarray(np.abs(arrival - bat_after(bat, arrival, flight_ticks(dx))) <= BAT_REACH)


def write_csv(path: Path, shots: Array) -> None:
    with atomic_write(path) as file:
        np.savetxt(
            file, shots, fmt=f"%.{DECIMALS}f", delimiter=",", header=",".join(COLUMNS), comments=""
        )


def read_csv(path: Path) -> Array:
    """With our header, in any order of columns, or with none. Nothing is taken from a bad file."""
    try:
        if path.stat().st_size > MAX_CSV_BYTES:
            raise BadInputError(f"{path} is larger than {MAX_CSV_BYTES >> 20} MiB; split it")
        text = path.read_text("utf-8-sig")
        shots = _parse(text)
    except OSError as error:
        raise BadInputError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise BadInputError(f"{path} is not UTF-8 text; save it as 'CSV UTF-8'") from error
    except (ValueError, csv.Error) as error:
        raise BadInputError(f"{path}: {error}") from error
    shots[:, DX] = -np.abs(shots[:, DX])
    return shots.round(DECIMALS)


def _parse(text: str) -> Array:
    # Where cells are parted by semicolons or tabs, a comma is a decimal mark.
    ending = text.rstrip()[-2000:].rpartition("\n")[2]
    separator = next((each for each in ";\t|" if each in ending), ",")
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = ((reader.line_num, cells) for cells in reader if "".join(cells).strip())
    order, width, titles = list(range(len(COLUMNS))), len(COLUMNS), 0
    shots: list[list[float]] = []
    for line, cells in rows:
        if not shots and titles < MOST_TITLE_LINES:
            names = [cell.strip().lower().replace(" ", "_") for cell in cells]
            if set(COLUMNS) <= set(names):
                order, width, titles = (
                    [names.index(name) for name in COLUMNS],
                    len(names),
                    MOST_TITLE_LINES,
                )
                continue
            if sum(map(bool, names)) == 1 and any(map(str.isalpha, "".join(names))):
                titles += 1
                continue
        if len(cells) <= max(order) or "".join(cells[width:]).strip():
            raise ValueError(
                f"line {line} has {len(cells)} cells; a sample is {', '.join(COLUMNS)}"
            )
        shots.append([_number(cells[cell], column, line) for column, cell in enumerate(order)])
        if len(shots) > MAX_SHOTS:
            raise ValueError(f"it has more than {MAX_SHOTS:,} samples")
    if not shots:
        raise ValueError(f"it has no samples; a sample is a line of {', '.join(COLUMNS)}")
    return np.array(shots)


def _number(cell: str, column: int, line: int) -> float:
    try:
        value = float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        value = math.nan
    low, high = RANGES[column]
    if not low <= value <= high:
        raise ValueError(
            f"line {line}: {COLUMNS[column]} must be a number "
            f"from {low:g} to {high:g}, not {cell[:40]!r}"
        )
    if column == DX and abs(value) < SLOWEST_DX:
        raise ValueError(f"line {line}: a ball with dx {cell!r} would never arrive")
    return value
