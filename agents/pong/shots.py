"""A shot as the learners know it: five numbers, seen from the left bat, so that dx is negative."""

import numpy as np

from agents.learning.samples import Fault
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


def first_impossible(shots: Array) -> Fault | None:
    low, high = np.transpose(RANGES)
    wrong = ~((shots >= low) & (shots <= high))
    wrong[:, DX] |= np.abs(shots[:, DX]) < SLOWEST_DX
    if not wrong.any():
        return None
    row, column = divmod(int(wrong.argmax()), len(COLUMNS))
    value, (least, most) = shots[row, column], RANGES[column]
    if least <= value <= most:
        return row, f"a ball with dx {value:g} would never arrive"
    return row, f"{COLUMNS[column]} must be a number from {least:g} to {most:g}, not {value:g}"
