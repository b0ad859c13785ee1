"""The arena as surfaces to draw: outlines on the floor, with profiles swept along them."""

from typing import NamedTuple

import numpy as np

from game.records import Array
from game.soccer.arena import (
    CORNER_X,
    CORNER_Z,
    FRAME_OFFSET,
    FRAME_Z,
    TUNNEL_X,
    TUNNEL_Y,
    TUNNEL_Z,
    WALL_TOP,
)
from game.soccer.constants import CORNER_BEND, FLOOR_BEND, POST_RADIUS, ROOF_BEND

ARC_STEPS = 10


class Outline(NamedTuple):
    points: Array  # (N, 3), on the floor
    inward: Array  # (N, 3)


def _arc(start: float, end: float, steps: int = ARC_STEPS) -> Array:
    """(cos, sin) between two angles in degrees."""
    angles = np.radians(np.linspace(start, end, steps + 1))
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _bend(
    x: float, z: float, radius: float, start: float, end: float, *, hollow: bool = True
) -> Outline:
    outward = np.insert(_arc(start, end), 1, 0.0, axis=1)
    return Outline((x, 0.0, z) + radius * outward, -outward if hollow else outward)


def _joined(*parts: Outline) -> Outline:
    return Outline(*(np.concatenate(field) for field in zip(*parts, strict=True)))


def _mirrored(part: Outline, x: float, z: float) -> Outline:
    order = int(x * z)  # one mirror reverses the way round
    return Outline(*(field[::order] * (x, 1.0, z) for field in part))


def _all_round(quarter: Outline) -> Outline:
    """A closed loop from its quarter at +x and +z, with points either side of the halfway line."""
    halfway = Outline(quarter.points[:1] * (1, 0, 1e-9), quarter.inward[:1])
    quarter = _joined(halfway, quarter)
    return _joined(*(_mirrored(quarter, x, z) for x, z in ((1, 1), (-1, 1), (-1, -1), (1, -1))))


def rounded_outline(x: float, z: float, radius: float) -> Outline:
    return _all_round(_bend(x, z, radius, 0, 90))


def sweep(outline: Outline, profile: Array) -> Array:
    """A grid of points, (along, up, 3), from a profile of (inset, height)."""
    grid = outline.points[:, None] + outline.inward[:, None] * profile[None, :, :1]
    grid[:, :, 1] = profile[:, 1]
    return np.asarray(grid)


def triangles(grid: Array) -> Array:
    """Three rows for each triangle. Those of a sweep face the pitch."""
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, grid.shape[-1])


PITCH = rounded_outline(CORNER_X, CORNER_Z, CORNER_BEND)
_POST = _bend(TUNNEL_X + FRAME_OFFSET, FRAME_Z, POST_RADIUS, 270, 180, hollow=False)
_NET_CORNER = _bend(TUNNEL_X, TUNNEL_Z, FLOOR_BEND, 0, 90)
PITCH_WITH_GOALS = _all_round(
    _joined(_bend(CORNER_X, CORNER_Z, CORNER_BEND, 0, 90), _POST, _NET_CORNER)
)


def ramp() -> Array:
    return sweep(PITCH_WITH_GOALS, FLOOR_BEND * (1 + _arc(270, 180, 6)))


def glass() -> Array:
    """From the top of the ramp to the flat of the roof. The shader cuts the goal mouths out."""
    roof = (ROOF_BEND, WALL_TOP) + ROOF_BEND * _arc(180, 90, 6)
    return sweep(PITCH, np.vstack([(0.0, FLOOR_BEND), roof]))


def net(end: float) -> Array:
    side = _joined(Outline(_POST.points[-1:], _POST.inward[-1:]), _NET_CORNER)
    outline = _mirrored(_joined(side, _mirrored(side, -1, 1)), 1, end)
    roof = (FLOOR_BEND, TUNNEL_Y) + FLOOR_BEND * _arc(180, 90, 4)
    grid = sweep(outline, np.vstack([(0.0, FLOOR_BEND), roof, roof[-1]]))
    grid[:, -1, 2] = FRAME_Z * end  # the flat top runs forward to the crossbar
    return grid


def goal_frame(end: float) -> tuple[Array, Array]:
    """Posts and crossbar as one tube: its points and their normals."""
    bend = np.insert(_arc(0, 90), 2, 0.0, axis=1)
    outward = np.vstack([bend[0], bend])
    axis = (TUNNEL_X, TUNNEL_Y, FRAME_Z * end) + FRAME_OFFSET * outward
    axis[0, 1] = 0.0
    axis, outward = (np.vstack([half, half[::-1] * (-1, 1, 1)]) for half in (axis, outward))
    around = _arc(0, 360, 12)
    normals = outward[:, None] * around[None, :, :1] + around[None, :, 1:] * (0.0, 0.0, 1.0)
    return axis[:, None] + POST_RADIUS * normals, normals
