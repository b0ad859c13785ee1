"""Dear ImGui's frame, and the few widgets that the screens are made of, in design pixels."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import pygame
from imgui_bundle import imgui, implot

from render import style, theme
from render.layout import Layout, Point, Size, scale_for
from render.style import TEXT_SIZE
from render.theme import Colour

EDGE = 4  # pixels
PANEL_FLAGS = (
    imgui.WindowFlags_.no_decoration
    | imgui.WindowFlags_.no_move
    | imgui.WindowFlags_.always_auto_resize
    | imgui.WindowFlags_.no_focus_on_appearing
    | imgui.WindowFlags_.no_docking
    | imgui.WindowFlags_.no_saved_settings
)


class Gui(Layout):
    def __init__(self) -> None:
        super().__init__()
        imgui.create_context()
        implot.create_context()
        self._io = imgui.get_io()
        self._io.set_ini_filename("")
        self._io.config_flags |= imgui.ConfigFlags_.docking_enable
        self._io.config_windows_move_from_title_bar_only = True
        self._io.config_drag_click_to_input_text = True
        self._regular = style.load_font("Roboto/Roboto-Regular.ttf")
        self._bold = style.load_font("Roboto/Roboto-Bold.ttf")
        imgui.backends.opengl3_init("#version 330")
        style.set_theme()
        self.has_dropdown = False  # one is open
        self.cursor: Point | None = None  # unless it is over a panel
        self._clickable: list[pygame.Rect] = []

    def covers(self, point: Point) -> bool:
        """Whether a click there is a panel's. imgui's own answer would be a frame late."""
        return self.has_dropdown or any(panel.collidepoint(point) for panel in self._clickable)

    def begin_frame(self, size: Size, drawable_size: Size, seconds: float) -> None:
        x, y = self._io.mouse_pos
        self.cursor = (x, y) if x >= 0 and not self.covers((x, y)) else None
        self.size, self.drawable_size, self.centre_shift = size, drawable_size, 0.0
        self._clickable, self.has_dropdown = [], False
        self._io.display_size = imgui.ImVec2(*size)
        self._io.display_framebuffer_scale = imgui.ImVec2(*self.density)
        self._io.delta_time = max(seconds, 1e-6)
        if (scale := scale_for(size)) != self.scale:
            self.scale = scale
            style.set_scale(scale)
        imgui.backends.opengl3_new_frame()
        imgui.new_frame()

    def end_frame(self) -> None:
        imgui.render()
        imgui.backends.opengl3_render_draw_data(imgui.get_draw_data())

    def close(self) -> None:
        """While the OpenGL context still exists."""
        imgui.backends.opengl3_shutdown()
        implot.destroy_context()
        imgui.destroy_context()

    def pixels(self, x: float, y: float) -> imgui.ImVec2:
        return imgui.ImVec2(x * self.scale, y * self.scale)

    @contextmanager
    def panel(
        self,
        name: str,
        anchor: Point,
        offset: Point = (0, 0),
        *,
        padding: Point = (22, 18),
        clickable: bool = True,
    ) -> Iterator[None]:
        """A box that fits its contents. The anchor is a point of both the box and the window."""
        imgui.set_next_window_pos(self.place(anchor, offset), imgui.Cond_.always, anchor)
        imgui.push_style_var(imgui.StyleVar_.window_padding, self.pixels(*padding))
        imgui.begin(name, None, PANEL_FLAGS | (0 if clickable else imgui.WindowFlags_.no_inputs))
        imgui.pop_style_var()
        if clickable:
            self.note_window()
        yield
        imgui.end()

    def note_window(self) -> None:
        """Clicks on the present window, or on the edge that resizes it, are not the game's."""
        area = pygame.Rect(*imgui.get_window_pos(), *imgui.get_window_size())
        self._clickable.append(area.inflate(2 * EDGE, 2 * EDGE))

    @property
    def room(self) -> float:
        """The width that is left on the present line."""
        return imgui.get_content_region_avail().x / self.scale

    @contextmanager
    def font(self, size: float) -> Iterator[None]:
        imgui.push_font(None, size)
        yield
        imgui.pop_font()

    @contextmanager
    def compact(self, padding: float) -> Iterator[None]:
        """Smaller text and widgets, for dense panels."""
        styles = {
            imgui.StyleVar_.window_padding: (10, 8),
            imgui.StyleVar_.frame_padding: (padding, 4),
            imgui.StyleVar_.item_spacing: (6, 4),
            imgui.StyleVar_.cell_padding: (4, 1),
        }
        for part, size in styles.items():
            imgui.push_style_var(part, self.pixels(*size))
        with self.font(15):
            yield
        imgui.pop_style_var(len(styles))

    def text(
        self,
        text: str,
        size: float = TEXT_SIZE,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
        centred: bool = False,
    ) -> None:
        imgui.push_font(self._bold if bold else self._regular, size)
        if centred:
            indent = (imgui.get_content_region_avail().x - imgui.calc_text_size(text).x) / 2
            imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + max(indent, 0))
        imgui.push_style_color(imgui.Col_.text, colour)
        imgui.text_unformatted(text)
        imgui.pop_style_color()
        imgui.pop_font()

    def gap(self, height: float, width: float = 0) -> None:
        imgui.dummy(self.pixels(width, height))

    def button(
        self, label: str, size: Point = (0, 0), *, lit: bool = False, hint: str = ""
    ) -> bool:
        if lit:
            imgui.push_style_color(imgui.Col_.button, theme.ACCENT)
            imgui.push_style_color(imgui.Col_.button_hovered, theme.ACCENT_HOVER)
        clicked = imgui.button(label, self.pixels(*size))
        if lit:
            imgui.pop_style_color(2)
        self.hint(hint)
        return clicked

    def hint(self, text: str) -> None:
        """For the last widget."""
        if text and imgui.is_item_hovered() and imgui.begin_tooltip():
            imgui.text_unformatted(text)
            imgui.end_tooltip()

    def label(
        self, title: str, width: float, colour: Colour = theme.FAINT_TEXT, *, bold: bool = False
    ) -> None:
        """For the widget that follows on its line."""
        start = imgui.get_cursor_pos_x()
        imgui.align_text_to_frame_padding()
        self.text(title, 0, colour, bold=bold)
        imgui.same_line(start + width * self.scale)

    def tick_box(self, title: str, is_on: bool) -> bool:
        return imgui.checkbox(title, is_on)[1]

    def slider(
        self,
        title: str,
        value: float,
        low: float,
        high: float,
        *,
        label_width: float = 100,
        colour: Colour = theme.FAINT_TEXT,
        hint: str = "",
        is_wide: bool = False,
    ) -> float:
        """Untouched, it returns the very value given. A wide range is spread by logarithm."""
        self.label(title, label_width, colour)
        imgui.set_next_item_width(-1)
        flags = imgui.SliderFlags_.logarithmic if is_wide else 0
        shape = "%.0f" if isinstance(value, int) else "%.2f"
        moved, wanted = imgui.slider_float(f"##{title}", value, low, high, shape, flags)
        self.hint(hint)
        return min(max(round(wanted, 2), low), high) if moved else value

    def choice[Choice](
        self,
        name: str,
        choices: Mapping[str, Choice],
        chosen: Choice,
        width: float,
    ) -> Choice:
        """A row of buttons of which one is lit."""
        each = (width - 6 * (len(choices) - 1)) / len(choices)
        current = chosen
        imgui.push_style_var_x(imgui.StyleVar_.frame_padding, 0)
        for index, (label, value) in enumerate(choices.items()):
            if index:
                imgui.same_line()
            if self.button(f"{label}##{name}", (each, 0), lit=value == current):
                chosen = value
        imgui.pop_style_var()
        return chosen

    def dropdown(
        self, name: str, choices: Mapping[str, tuple[str, str]], chosen: str, width: float
    ) -> str:
        """`choices` has a title and a hint for each value."""
        imgui.set_next_item_width(width * self.scale)
        if imgui.begin_combo(f"##{name}", choices[chosen][0], imgui.ComboFlags_.height_largest):
            for value, (title, hint) in choices.items():
                if imgui.selectable(f"{title}##{name}", value == chosen)[0]:
                    chosen = value
                imgui.same_line(110 * self.scale)
                self.text(hint, 15, theme.FAINT_TEXT)
            if imgui.is_key_pressed(imgui.Key.escape):
                imgui.close_current_popup()
            self.has_dropdown = True
            imgui.end_combo()
        return chosen

    def caption(
        self,
        text: str,
        centre: Point,
        size: float = TEXT_SIZE,
        colour: Colour = theme.TEXT,
        *,
        align: float = 0.5,
    ) -> None:
        """Bold text straight on the scene, under the panels. `align` 0 starts it at `centre`."""
        imgui.push_font(self._bold, size)
        extent, canvas = imgui.calc_text_size(text), imgui.get_background_draw_list()
        x, y = centre[0] - extent.x * align, centre[1] - extent.y / 2
        shadow = max(1.0, size * self.scale / 20)
        canvas.add_text((x + shadow, y + shadow), packed((0, 0, 0, 0.7 * colour[3])), text)
        canvas.add_text((x, y), packed(colour), text)
        imgui.pop_font()

    def tag(self, text: str, point: Point, offset: Point, size: float, colour: Colour) -> None:
        """A caption to the right of a point, or to its left where a panel would hide it."""
        imgui.push_font(self._bold, size)
        width = imgui.calc_text_size(text).x
        imgui.pop_font()
        (gap, drop), edge = self.pixels(*offset), self.size[0] - self.reserved[1] * self.scale
        side = 1 if point[0] + 2 * gap + width < edge else -1
        self.caption(text, (point[0] + side * gap, point[1] + drop), size, colour, align=side < 0)

    def box(
        self, anchor: Point, corner: Point, size: Point, colour: Colour, rounding: float = 8
    ) -> None:
        """A filled rectangle straight on the scene."""
        start = self.place(anchor, corner)
        end = self.place(anchor, (corner[0] + size[0], corner[1] + size[1]))
        imgui.get_background_draw_list().add_rect_filled(
            start, end, packed(colour), rounding * self.scale
        )


def packed(colour: Colour) -> int:
    return imgui.color_convert_float4_to_u32(colour)
