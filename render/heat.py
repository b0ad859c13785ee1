"""A heat map on a flat game's board or on the pitch, with its legend."""

from functools import cache

import moderngl
import numpy as np
from imgui_bundle import imgui, implot

from agents.agent import Heatmap
from game.records import Array
from render import theme
from render.gui import Gui, packed
from render.layout import Point
from render.shaders import load_program

COLOUR_STEPS = 256
LEGEND_WIDTH, LEGEND_STEPS = 150, 20
SIDE_STOPS = (-1.0, -0.45, -0.12, 0.0, 0.12, 0.45, 1.0)
SIDE_COLOURS = (
    (1.00, 0.82, 0.50), (0.85, 0.45, 0.05), (0.40, 0.20, 0.05), (0.08, 0.08, 0.10),
    (0.08, 0.24, 0.48), (0.16, 0.54, 1.00), (0.66, 0.87, 1.00),
)  # fmt: skip


@cache
def palette(colour_map: int) -> Array:
    shares = np.linspace(0, 1, COLOUR_STEPS).tolist()
    return np.array([tuple(implot.sample_colormap(share, colour_map)) for share in shares])


@cache
def _two_sided_palette() -> Array:
    """Lightness rises to either team from a dark middle, on which paths stay legible."""
    shares = np.linspace(-1, 1, COLOUR_STEPS)
    channels = [np.interp(shares, SIDE_STOPS, channel) for channel in np.transpose(SIDE_COLOURS)]
    return np.column_stack([*channels, np.ones(COLOUR_STEPS)])


def _palette_of(heatmap: Heatmap) -> Array:
    return _two_sided_palette() if heatmap.ends else palette(implot.Colormap_.viridis)


class HeatLayer:
    def __init__(self, gl: moderngl.Context, **constants: float) -> None:
        """With `floor_bend`, it lies on a floor whose corners are rounded so."""
        self._gl, self._program = gl, load_program(gl, "heat", **constants)
        self._square = gl.vertex_array(self._program, [])
        self._shown: tuple[Heatmap, moderngl.Texture] | None = None

    def draw(self, heatmap: Heatmap, corner: Point, size: Point, opacity: float) -> None:
        if not self._shown or self._shown[0] is not heatmap:
            shares = (heatmap.values - heatmap.low) / max(heatmap.high - heatmap.low, 1e-9)
            steps = (np.nan_to_num(shares).clip(0, 1) * (COLOUR_STEPS - 1)).astype(int)
            colours = _palette_of(heatmap)[steps]
            colours[..., 3] = opacity * np.isfinite(shares)
            pixels = (255 * colours).astype(np.uint8).tobytes()
            texture = self._gl.texture(shares.shape[::-1], 4, pixels)
            texture.filter = (moderngl.LINEAR if heatmap.is_smooth else moderngl.NEAREST,) * 2
            texture.repeat_x = texture.repeat_y = False
            self._shown = heatmap, texture
        self._shown[1].use()
        self._program["area"].value = (*corner, *size)
        self._square.render(moderngl.TRIANGLE_STRIP, vertices=4)


def show_value(gui: Gui, heatmap: Heatmap, corner: Point, size: Point, point: Point) -> None:
    """Beside the cursor, which is over `point` of the area that the map covers."""
    column, row = ((point[axis] - corner[axis]) / size[axis] for axis in (0, 1))
    if gui.cursor and 0 <= column < 1 and 0 <= row < 1:
        rows, columns = heatmap.values.shape
        if np.isfinite(value := heatmap.values[int(row * rows), int(column * columns)]):
            gui.tag(f"{value:.3g}", gui.cursor, (16, -10), 17, theme.TEXT)


def show_legend(gui: Gui, heatmap: Heatmap, note: str = "") -> None:
    """In the strip under the board or the pitch."""
    if gui.is_beside_menu:
        return
    left, _, right, bottom = gui.free_area()
    y, step = bottom + 12 * gui.scale, LEGEND_WIDTH * gui.scale / LEGEND_STEPS
    gui.caption(heatmap.title + note, (left, y), 15, align=0)
    low, high = heatmap.ends or ("", "")
    start = right - (LEGEND_WIDTH + 40 + 8 * len(high)) * gui.scale
    picks = np.linspace(0, COLOUR_STEPS - 1, LEGEND_STEPS + 1, dtype=int)
    shades = [packed(tuple(colour)) for colour in _palette_of(heatmap)[picks].tolist()]
    for index in range(LEGEND_STEPS):
        first, second = shades[index : index + 2]
        imgui.get_background_draw_list().add_rect_filled_multi_color(
            (start + index * step, y - 6 * gui.scale),
            (start + (index + 1) * step, y + 6 * gui.scale),
            *(first, second, second, first),
        )
    end = start + LEGEND_STEPS * step
    gui.caption(f"{low} {heatmap.low:.3g}  ", (start, y), 14, theme.TEXT, align=1)
    gui.caption(f"  {heatmap.high:.3g} {high}", (end, y), 14, theme.TEXT, align=0)
