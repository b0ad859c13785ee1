"""The boxes that make up the board and the snakes, in cells."""

import numpy as np

from agents.league.live import View
from game.records import Array
from game.snake.board import Fate, body
from render import theme
from render.board import Box, box, disc

FOOD = (1.0, 0.27, 0.30, 1.0)
THICKNESS = 0.74
WAYS = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])


def board_boxes(width: int, height: int, zoom: float) -> list[Box]:
    centre, hairline = ((width - 1) / 2, (height - 1) / 2), 1 / zoom
    rim = max(0.2, 4 * hairline)
    boxes = [
        box(centre, (width + rim, height + rim), theme.FAINT_TEXT, rim / 2),
        box(centre, (width, height), theme.BOARD),
    ]
    if zoom > 7:
        faint = theme.faded(theme.TEXT, 0.05)
        boxes += [box((x - 0.5, centre[1]), (hairline, height), faint) for x in range(1, width)]
        boxes += [box((centre[0], y - 0.5), (width, hairline), faint) for y in range(1, height)]
    return boxes


def food_boxes(place: tuple[float, float], zoom: float) -> list[Box]:
    glow = max(0.55, 7 / zoom)  # so that it can be found on a large board
    return [disc(place, glow, theme.faded(FOOD, 0.45), 1.6 * glow), disc(place, 0.34, FOOD)]


def moving_body(view: View, seat: int) -> tuple[Array, int]:
    """The snake's spine from tail to head, part of the way through its step, and its heading."""
    before, after = view.before.state, view.after.state
    points, heading = body(before, seat).astype(float), before["snakes"]["heading"].item(seat)
    snake = after["snakes"][0, seat]
    if (
        view.after.tick != view.before.tick + 1
        or snake["fate"] >= Fate.HIT_WALL
        or after["tick"] <= before["tick"]
    ):
        return np.vstack([points[:1], points]), heading
    points = np.vstack([points, points[-1] + WAYS[snake["heading"]]])
    tail = points[0] + (points[1] - points[0]) * view.blend * (snake["length"] < len(points))
    points[-1] -= WAYS[snake["heading"]] * (1 - view.blend)
    points[0] = tail
    if len(points) > 2 or snake["length"] > 1:
        return points, snake["heading"]
    return points[[1, 1]], snake["heading"]


def _corner_indices(points: Array) -> Array:
    steps = np.sign(np.diff(points, axis=0))
    turns = np.flatnonzero((steps[1:] != steps[:-1]).any(axis=1)) + 1
    return np.concatenate([[0], turns, [len(points) - 1]])


def _stretches(points: Array, thickness: float) -> Array:
    """A rounded box for each straight part of a path, with no colour yet."""
    corners = points[_corner_indices(points)]
    rows = np.zeros((len(corners) - 1, 10))
    rows[:, :2], rows[:, 8] = (corners[:-1] + corners[1:]) / 2, thickness / 2
    rows[:, 2:4] = (np.abs(np.diff(corners, axis=0)) + thickness) / 2
    return rows


def path_boxes(points: Array, seat: int, zoom: float) -> Array:
    rows = _stretches(points, max(0.14, 1.5 / zoom))
    rows[:, 4:8] = 0.35 + 0.65 * np.array(theme.SEAT_COLOURS[seat])
    return rows


def snake_boxes(points: Array, heading: int, seat: int) -> Array:
    """Darker towards the tail, with a head that looks where it goes."""
    rows, colour = _stretches(points, THICKNESS), theme.SEAT_COLOURS[seat]
    along = _corner_indices(points)[1:] / (len(points) - 1)
    rows[:, 4:7], rows[:, 7] = np.outer(0.62 + 0.3 * along, colour[:3]), 1

    ahead, head = WAYS[heading], [disc(points[-1], 0.46, colour)]
    for side in (-0.2, 0.2):
        eye = points[-1] + 0.14 * ahead + side * ahead[::-1]
        head += [disc(eye, 0.135, theme.TEXT), disc(eye + 0.04 * ahead, 0.07, theme.NIGHT)]
    return np.vstack([rows, head])


def arrow_boxes(actions: Array, sight: tuple[Array, Array]) -> Array:
    """A pin in each cell in sight: its head is on the side that the action leads to."""
    (left, top), (right, bottom) = np.add(sight, [[-1], [3]]).clip(0).astype(int)
    y, x = np.add(np.nonzero(actions[top:bottom, left:right] >= 0), [[top], [left]])
    centres, ways = np.stack([x, y], axis=1), WAYS[actions[y, x]]
    rows = np.zeros((2, len(x), 10))
    rows[0, :, :2], rows[0, :, 2:4] = centres, 0.025 + 0.22 * np.abs(ways)
    rows[1, :, :2], rows[1, :, 2:4], rows[1, :, 8] = centres + 0.22 * ways, 0.085, 0.085
    rows[:, :, 4:8] = theme.faded(theme.TEXT, 0.8)
    return rows.reshape(-1, 10)
