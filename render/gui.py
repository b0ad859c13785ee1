"""Dear ImGui on the window, with the few widgets that the screens are made of.

Sizes are in design pixels, those of a 1280x720 window, and scale with the real one.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import resources

import pygame
from imgui_bundle import imgui, implot

from render import theme
from render.theme import Colour
from render.window import DESIGN_SIZE

Point = tuple[float, float]

TEXT_SIZE = 17.0
EDGE = 4  # pixels
SMALLEST_SCALE = 0.3
MOUSE_BUTTONS = {pygame.BUTTON_LEFT: 0, pygame.BUTTON_RIGHT: 1, pygame.BUTTON_MIDDLE: 2}
EDITING_KEYS = {
    pygame.K_BACKSPACE: imgui.Key.backspace,
    pygame.K_DELETE: imgui.Key.delete,
    pygame.K_LEFT: imgui.Key.left_arrow,
    pygame.K_RIGHT: imgui.Key.right_arrow,
    pygame.K_RETURN: imgui.Key.enter,
    pygame.K_KP_ENTER: imgui.Key.keypad_enter,
    pygame.K_ESCAPE: imgui.Key.escape,
}
PANEL_FLAGS = (
    imgui.WindowFlags_.no_decoration
    | imgui.WindowFlags_.no_move
    | imgui.WindowFlags_.always_auto_resize
    | imgui.WindowFlags_.no_focus_on_appearing
    | imgui.WindowFlags_.no_docking
    | imgui.WindowFlags_.no_saved_settings
)


class Gui:
    def __init__(self) -> None:
        imgui.create_context()
        implot.create_context()
        self._io = imgui.get_io()
        self._io.set_ini_filename("")
        self._io.config_flags |= imgui.ConfigFlags_.docking_enable
        self._io.config_windows_move_from_title_bar_only = True
        self._io.config_drag_click_to_input_text = True
        self._regular = self._load_font("Roboto/Roboto-Regular.ttf")
        self._bold = self._load_font("Roboto/Roboto-Bold.ttf")
        imgui.backends.opengl3_init("#version 330")
        self.size: tuple[int, int] = DESIGN_SIZE
        self.scale = 0.0
        self.reserved = (0.0, 0.0)  # for panels, at the left and the right
        self.reserved_above = self.reserved_below = 0.0
        self.is_beside_menu = False
        self.cursor: Point | None = None  # unless it is over a panel
        self._clickable: list[pygame.Rect] = []
        style = imgui.get_style()
        for part, colour in {
            imgui.Col_.text: theme.TEXT,
            imgui.Col_.window_bg: theme.PANEL,
            imgui.Col_.popup_bg: theme.POPUP,
            imgui.Col_.button: theme.BUTTON,
            imgui.Col_.button_hovered: theme.BUTTON_HOVER,
            imgui.Col_.button_active: theme.ACCENT,
            imgui.Col_.frame_bg: theme.BUTTON,
            imgui.Col_.frame_bg_hovered: theme.BUTTON_HOVER,
            imgui.Col_.frame_bg_active: theme.BUTTON_HOVER,
            imgui.Col_.slider_grab: theme.ACCENT_HOVER,
            imgui.Col_.slider_grab_active: theme.HIGHLIGHT,
            imgui.Col_.plot_histogram: theme.ACCENT,
            imgui.Col_.check_mark: theme.HIGHLIGHT,
            imgui.Col_.header: theme.faded(theme.ACCENT, 0.75),
            imgui.Col_.header_hovered: theme.BUTTON_HOVER,
            imgui.Col_.table_header_bg: theme.BUTTON,
            imgui.Col_.title_bg: theme.PANEL,
            imgui.Col_.title_bg_active: theme.PANEL,
            imgui.Col_.tab: theme.BUTTON,
            imgui.Col_.tab_dimmed: theme.BUTTON,
            imgui.Col_.tab_hovered: theme.ACCENT_HOVER,
            imgui.Col_.tab_selected: theme.ACCENT,
            imgui.Col_.tab_dimmed_selected: theme.ACCENT,
            imgui.Col_.scrollbar_bg: theme.CLEAR,
        }.items():
            style.set_color_(part, colour)
        style.window_border_size = style.popup_border_size = 0
        style.window_menu_button_position = imgui.Dir.none
        style.font_size_base = TEXT_SIZE

    def _load_font(self, name: str) -> imgui.ImFont:
        fonts = resources.files("imgui_bundle") / "assets" / "fonts"
        font = self._io.fonts.add_font_from_file_ttf(str(fonts / name), TEXT_SIZE)
        merged = imgui.ImFontConfig()
        merged.merge_mode = True
        icons = str(fonts / "Font_Awesome_6_Free-Solid-900.otf")
        self._io.fonts.add_font_from_file_ttf(icons, TEXT_SIZE * 0.85, merged)
        return font

    @property
    def is_typing(self) -> bool:
        return self._io.want_text_input

    def covers(self, event: pygame.event.Event) -> bool:
        """Whether a mouse event is a panel's. imgui's own answer would be a frame late."""
        x, y = getattr(event, "pos", None) or pygame.mouse.get_pos()
        return any(panel.collidepoint(x, y) for panel in self._clickable)

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._io.add_mouse_pos_event(*event.pos)
        elif event.type == pygame.TEXTINPUT and self.is_typing:
            self._io.add_input_characters_utf8(event.text)
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in EDITING_KEYS:
            self._io.add_key_event(EDITING_KEYS[event.key], event.type == pygame.KEYDOWN)
        elif event.type == pygame.MOUSEWHEEL:
            self._io.add_mouse_wheel_event(event.x, event.y)
        elif (
            event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
            and event.button in MOUSE_BUTTONS
        ):
            self._io.add_mouse_pos_event(*event.pos)
            down = event.type == pygame.MOUSEBUTTONDOWN
            self._io.add_mouse_button_event(MOUSE_BUTTONS[event.button], down)

    def begin_frame(self, size: tuple[int, int], seconds: float) -> None:
        x, y = self._io.mouse_pos
        is_over_game = x >= 0 and not any(panel.collidepoint(x, y) for panel in self._clickable)
        self.size, self._clickable, self.cursor = size, [], (x, y) if is_over_game else None
        self.centre_shift = 0.0  # of the board or the pitch from the middle of the window
        self._io.display_size = imgui.ImVec2(*size)
        self._io.delta_time = max(seconds, 1e-6)
        if (scale := scale_for(size)) != self.scale:
            self.scale = scale
            style = imgui.get_style()
            style.font_scale_main = scale
            style.window_padding, style.frame_padding = self.pixels(18, 14), self.pixels(11, 7)
            style.item_spacing, style.cell_padding = self.pixels(6, 7), self.pixels(9, 3)
            implot.get_style().plot_padding = self.pixels(2, 3)
            implot.get_style().plot_min_size = self.pixels(0, 0)
            style.scrollbar_size, style.grab_min_size = 12 * scale, 10 * scale
            style.window_rounding, style.frame_rounding = 12 * scale, 6 * scale
        imgui.backends.opengl3_new_frame()
        imgui.new_frame()

    def end_frame(self) -> None:
        if imgui.is_popup_open("", imgui.PopupFlags_.any_popup):  # any click closes it
            self._clickable.append(pygame.Rect(0, 0, *self.size))
        imgui.render()
        imgui.backends.opengl3_render_draw_data(imgui.get_draw_data())

    def close(self) -> None:
        """While the OpenGL context still exists."""
        imgui.backends.opengl3_shutdown()
        implot.destroy_context()
        imgui.destroy_context()

    def pixels(self, x: float, y: float) -> imgui.ImVec2:
        return imgui.ImVec2(x * self.scale, y * self.scale)

    def place(self, anchor: Point, offset: Point = (0, 0)) -> Point:
        """A point of the window, from shares of its size and an offset in design pixels."""
        return (
            anchor[0] * self.size[0] + offset[0] * self.scale,
            anchor[1] * self.size[1] + offset[1] * self.scale,
        )

    def free_corner(self) -> Point:
        """An anchor like the window's top left, but clear of the panels that are docked there."""
        left = 0.0 if self.is_beside_menu else self.reserved[0]
        return left * self.scale / self.size[0], self.reserved_above * self.scale / self.size[1]

    def free_area(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of what scoreboard, toolbar and side panels leave."""
        left, right = self.reserved
        return *self.place((0, 0), (left + 20, 68 + self.reserved_above)), *self.place(
            (1, 1), (-right - 20, -82 - self.reserved_below)
        )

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
        for style, size in styles.items():
            imgui.push_style_var(style, self.pixels(*size))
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

    def box(
        self, anchor: Point, corner: Point, size: Point, colour: Colour, rounding: float = 8
    ) -> None:
        """A filled rectangle straight on the scene."""
        start = self.place(anchor, corner)
        end = self.place(anchor, (corner[0] + size[0], corner[1] + size[1]))
        imgui.get_background_draw_list().add_rect_filled(
            start, end, packed(colour), rounding * self.scale
        )


def scale_for(size: tuple[int, int]) -> float:
    return max(min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1]), SMALLEST_SCALE)


def packed(colour: Colour) -> int:
    return imgui.color_convert_float4_to_u32(colour)
