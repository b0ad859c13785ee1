"""Everything that stands still: pitch, ramps, goals, glass and crowd."""

import moderngl
import numpy as np

from game.records import Array
from game.soccer.arena import CORNER_X, CORNER_Z, FRAME_OFFSET, TUNNEL_X, TUNNEL_Y, TUNNEL_Z
from game.soccer.constants import CORNER_BEND, FLOOR_BEND, HALF_LENGTH, HEIGHT, ROOF_BEND
from render import theme
from render.ribbons import Line, Ribbons
from render.shaders import load_program
from render.soccer import shapes

STANDS = shapes.rounded_outline(20.0, 40.0, 15.0)
BOARD_HEIGHT = 2.6
STANDS_PROFILE = np.array([(0.0, BOARD_HEIGHT), (-42.0, 29.0)])
SEATS_ROUND, SEAT_ROWS = 384, 40
CROWD_TILE, SEAT_PIXELS = 32, 8
LIGHT = np.array([-0.45, 0.85, -0.25])
GRASS_EDGE, RAMP_TOP = np.array([0.09, 0.33, 0.19]), np.array([0.05, 0.08, 0.15])


class Stadium:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        tunnel = {"tunnel_x": TUNNEL_X, "tunnel_y": TUNNEL_Y, "tunnel_z": TUNNEL_Z}
        x, _, z = STANDS.points.max(axis=0)
        floor = np.array([[(-x, 0, -z), (x, 0, -z)], [(-x, 0, z), (x, 0, z)]])
        self._pitch = self._mesh(
            "pitch", [floor], corner_x=CORNER_X, corner_z=CORNER_Z, half_length=HALF_LENGTH,
            flat_radius=CORNER_BEND - FLOOR_BEND, **tunnel,
        )  # fmt: skip
        self._ramps = self._mesh("painted", [_ramp(), _boards()], "colour")
        self._frames = {end: self._mesh("painted", [_frame(end)], "colour") for end in (-1, 1)}
        self._stands = self._mesh("crowd", [_stands()], "place")
        self._glass = self._mesh(
            "lattice",
            [shapes.glass()],
            spacing=6.5,
            phase=0.5,
            sheet=0.07,
            lines=0.16,
            mouth=FRAME_OFFSET,
            **tunnel,
        )
        self._nets = {
            end: self._mesh(
                "lattice", [shapes.net(end)], spacing=1.25, phase=0.1, sheet=0.08, lines=0.4
            )
            for end in (-1, 1)
        }
        self.hidden_end = 0
        pixels = _crowd_pixels()
        self._people = gl.texture(pixels.shape[:2], 4, pixels.tobytes())
        self._people.build_mipmaps()
        self._people.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        self._rims = Ribbons(gl)
        self._rims.set(_rims())

    def _mesh(
        self, shader: str, grids: list[Array], *extras: str, **constants: float
    ) -> moderngl.VertexArray:
        vertices = np.concatenate([shapes.triangles(grid) for grid in grids]).astype(np.float32)
        program = load_program(self._gl, shader, **constants)
        return self._gl.vertex_array(program, self._gl.buffer(vertices), "position", *extras)

    def draw_ground(self, *, crowd: bool) -> None:
        """Faces turned away from the pitch are left out, so that none of them hides it."""
        self._gl.enable_only(moderngl.CULL_FACE)
        self._pitch.render()
        if crowd:
            self._people.use()
            self._stands.render()
        self._gl.enable_only(moderngl.CULL_FACE | moderngl.DEPTH_TEST)
        self._ramps.render()

    def draw_goal_frames(self) -> None:
        self._gl.fbo.depth_mask = True
        self._gl.enable_only(moderngl.CULL_FACE | moderngl.DEPTH_TEST)
        for end in self._frames.keys() - {self.hidden_end}:
            self._frames[end].render()

    def draw_see_through(self) -> None:
        for end in self._nets.keys() - {self.hidden_end}:
            self._nets[end].render()
        self._rims.draw()
        self._gl.enable(moderngl.CULL_FACE)
        self._glass.render()
        self._gl.disable(moderngl.CULL_FACE)


def _end_colours(grid: Array) -> Array:
    blue, orange = np.array(theme.SEAT_COLOURS[:2])[:, :3]
    return np.asarray(np.where(grid[..., 2:] < 0, blue, orange))


def _ramp() -> Array:
    grid = shapes.ramp()
    rise = grid[..., 1:2] / FLOOR_BEND
    colour = (
        GRASS_EDGE + (RAMP_TOP - GRASS_EDGE) * np.sqrt(rise) + 0.5 * _end_colours(grid) * rise**2
    )
    return np.dstack([grid, colour])


def _boards() -> Array:
    grid = shapes.sweep(STANDS, np.array([(0.0, 0.0), (0.0, BOARD_HEIGHT)]))
    return np.dstack([grid, RAMP_TOP + 0.07 * _end_colours(grid) * grid[..., 1:2]])


def _frame(end: float) -> Array:
    grid, normals = shapes.goal_frame(end)
    light = 0.62 + 0.42 * (normals @ LIGHT)[..., None]
    return np.dstack([grid, light * (0.35 + 0.68 * _end_colours(grid))])


def _stands() -> Array:
    """Narrow steps up the slope keep the rows of seats from shearing in the corners."""
    share = np.linspace(0, 1, 7)
    grid = shapes.sweep(
        STANDS, STANDS_PROFILE[0] + share[:, None] * np.diff(STANDS_PROFILE, axis=0)
    )
    steps = np.linalg.norm(np.diff(grid[:, 2], axis=0, prepend=grid[:1, 2]), axis=1)
    along = np.cumsum(steps) / steps.sum() * SEATS_ROUND
    return np.dstack(
        [grid, *np.meshgrid(along / CROWD_TILE, share * SEAT_ROWS / CROWD_TILE, indexing="ij")]
    )


def _crowd_pixels() -> Array:
    """A tile of seats, each with a dim head and shoulders."""
    random = np.random.default_rng(7)
    seats = (CROWD_TILE, CROWD_TILE, 1)
    shirts = random.uniform(0.1, 0.42, seats) * random.uniform(0.7, 1.0, (*seats[:2], 4))
    shirts *= random.random(seats) < 0.88
    shirts[:, ::16] = 0.07  # aisles
    y, x = np.mgrid[:SEAT_PIXELS, :SEAT_PIXELS] + 0.5
    body = np.clip(3.4 - np.hypot(x - 4, (y - 1.5) * 1.2), 0, 1)
    head = np.clip(2.0 - np.hypot(x - 4, y - 5.7), 0, 1)
    return (np.kron(shirts, np.maximum(body, head)[..., None]) * 255).astype(np.uint8)


def _rims() -> list[Line]:
    """Lit edges, which also show where the near wall is, since its glass is not drawn."""
    lines = []
    for outline, profile, opacity, width in (
        (shapes.PITCH_WITH_GOALS, (0.0, FLOOR_BEND), 0.95, 2.6),
        (shapes.PITCH, (ROOF_BEND, HEIGHT), 0.13, 1.2),
    ):
        loop = shapes.sweep(outline, np.array([profile]))[:, 0]
        for team, half in enumerate(reversed(np.split(loop, 2))):
            lines.append(Line(half, theme.faded(theme.SEAT_COLOURS[team], opacity), width))
    return lines
