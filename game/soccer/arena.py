"""The arena's shape: how far a point is from it, and where a body is sure to be clear of it.

The arena is two convex rooms, the pitch and a tunnel from net to net, joined by the rounded goal
frames. Each surface lies at a fixed radius from a simple core, so clamping a point to the core
gives both the distance and the normal.
"""

import math

from game.kernels import inlined, routine
from game.soccer.constants import (
    CORNER_BEND,
    FLOOR_BEND,
    GOAL_DEPTH,
    GOAL_HALF_WIDTH,
    GOAL_HEIGHT,
    GOAL_LINE,
    HALF_LENGTH,
    HALF_WIDTH,
    HEIGHT,
    POST_RADIUS,
    ROOF_BEND,
)
from game.vector import UP, Vec, dot, length

CORNER_X = HALF_WIDTH - CORNER_BEND
CORNER_Z = HALF_LENGTH - CORNER_BEND
WALL_TOP = HEIGHT - ROOF_BEND
TUNNEL_X = GOAL_HALF_WIDTH - FLOOR_BEND
TUNNEL_Y = GOAL_HEIGHT - FLOOR_BEND
TUNNEL_Z = HALF_LENGTH + GOAL_DEPTH - FLOOR_BEND
FRAME_OFFSET = FLOOR_BEND + POST_RADIUS  # from the tunnel's core to the axis of posts and bar
FRAME_Z = HALF_LENGTH + POST_RADIUS

PUSHES = 4
FAR = FLOOR_BEND  # no body is this large, so greater distances need not be exact


@inlined
def _beyond(value: float, limit: float) -> float:
    """By how much the value lies outside -limit..limit, with its sign."""
    return math.copysign(max(abs(value) - limit, 0.0), value)


@inlined
def _from_pitch_core(point: Vec) -> Vec:
    return Vec(_beyond(point.x, CORNER_X), 0.0, _beyond(point.z, CORNER_Z))


@inlined
def _from_tunnel_core(point: Vec) -> Vec:
    height = min(max(point.y, FLOOR_BEND), TUNNEL_Y)
    return Vec(_beyond(point.x, TUNNEL_X), point.y - height, _beyond(point.z, TUNNEL_Z))


@inlined
def over_pitch_floor(point: Vec, bend: float) -> bool:
    """Whether the point is at least `bend` inside the pitch's upright walls."""
    offset = _from_pitch_core(point)
    return dot(offset, offset) <= (CORNER_BEND - bend) * (CORNER_BEND - bend)


@inlined
def over_tunnel_floor(point: Vec) -> bool:
    return abs(point.x) <= TUNNEL_X and abs(point.z) <= TUNNEL_Z


@inlined
def _inside_bend(offset: Vec, radius: float) -> tuple[float, Vec]:
    reach = length(offset)
    if reach == 0:
        return radius, UP
    return radius - reach, offset / -reach


@inlined
def _wall_and_floor(inset: float, inward: Vec, height: float) -> tuple[float, Vec]:
    """The nearer of a wall that is `inset` away and the floor, with the ramp between them."""
    if height >= FLOOR_BEND:
        return inset, inward
    if inset >= FLOOR_BEND:
        return height, UP
    return _inside_bend(inward * (inset - FLOOR_BEND) + UP * (height - FLOOR_BEND), FLOOR_BEND)


@routine
def _pitch_surface(point: Vec) -> tuple[float, Vec]:
    offset = _from_pitch_core(point)
    if offset.z == 0:  # along a straight wall, which needs no square root
        inset, inward = CORNER_BEND - abs(offset.x), Vec(-math.copysign(1.0, point.x), 0.0, 0.0)
    elif offset.x == 0:
        inset, inward = CORNER_BEND - abs(offset.z), Vec(0.0, 0.0, -math.copysign(1.0, point.z))
    else:
        inset, inward = _inside_bend(offset, CORNER_BEND)
    if point.y > WALL_TOP:
        sideways = inward * min(inset - ROOF_BEND, 0.0)
        return _inside_bend(sideways + UP * (point.y - WALL_TOP), ROOF_BEND)
    return _wall_and_floor(inset, inward, point.y)


@routine
def _goal_or_pitch_surface(point: Vec) -> tuple[float, Vec]:
    if abs(point.z) >= FRAME_Z:
        return _inside_bend(_from_tunnel_core(point), FLOOR_BEND)
    across = Vec(_beyond(point.x, TUNNEL_X), max(point.y - TUNNEL_Y, 0.0), 0.0)
    if dot(across, across) >= FRAME_OFFSET * FRAME_OFFSET:
        return _pitch_surface(point)
    spread = length(across)
    if spread == 0:
        return _wall_and_floor(FAR, UP, point.y)
    along = Vec(0.0, 0.0, point.z - math.copysign(FRAME_Z, point.z))
    from_frame = across / spread * (spread - FRAME_OFFSET) + along
    reach = length(from_frame)
    return _wall_and_floor(reach - POST_RADIUS, from_frame / reach, point.y)


@inlined
def nearest_surface(point: Vec) -> tuple[float, Vec]:
    """The distance to the arena and its inward normal there. Exact for distances under FAR."""
    if point.y <= WALL_TOP and over_pitch_floor(point, FLOOR_BEND):
        return point.y, UP
    return _goal_or_pitch_surface(point)


@inlined
def fits_pitch(centre: Vec, radius: float) -> bool:
    """Whether a sphere lies within the pitch. The centres for which it does form a convex set."""
    if centre.y <= WALL_TOP and over_pitch_floor(centre, FLOOR_BEND):
        return centre.y >= radius
    return _pitch_surface(centre)[0] >= radius


@inlined
def fits_tunnel(centre: Vec, radius: float) -> bool:
    """The same for the tunnel that joins the two nets."""
    offset = _from_tunnel_core(centre)
    return dot(offset, offset) <= (FLOOR_BEND - radius) * (FLOOR_BEND - radius)


@routine
def pushed_inside(point: Vec, radius: float) -> Vec:
    """A centre near the point at which a sphere fits in the arena."""
    across = HALF_WIDTH - radius
    place = Vec(
        min(max(point.x, -across), across),
        min(max(point.y, radius), HEIGHT - radius),
        min(max(point.z, -GOAL_LINE), GOAL_LINE),
    )
    for _ in range(PUSHES):
        distance, normal = nearest_surface(place)
        place += normal * max(radius - distance, 0.0)
    return place
