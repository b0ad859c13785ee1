"""How imgui's widgets look: fonts, colours and spacing."""

from importlib import resources

from imgui_bundle import imgui, implot

from render import theme

TEXT_SIZE = 17.0


def load_font(name: str) -> imgui.ImFont:
    """With the icons merged in."""
    folder, fonts = resources.files("imgui_bundle") / "assets" / "fonts", imgui.get_io().fonts
    font = fonts.add_font_from_file_ttf(str(folder / name), TEXT_SIZE)
    merged = imgui.ImFontConfig()
    merged.merge_mode = True
    icons = str(folder / "Font_Awesome_6_Free-Solid-900.otf")
    fonts.add_font_from_file_ttf(icons, TEXT_SIZE * 0.85, merged)
    return font


def set_theme() -> None:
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


def set_scale(scale: float) -> None:
    def pixels(x: float, y: float) -> imgui.ImVec2:
        return imgui.ImVec2(x * scale, y * scale)

    style = imgui.get_style()
    style.font_scale_main = scale
    style.window_padding, style.frame_padding = pixels(18, 14), pixels(11, 7)
    style.item_spacing, style.cell_padding = pixels(6, 7), pixels(9, 3)
    implot.get_style().plot_padding = pixels(2, 3)
    implot.get_style().plot_min_size = pixels(0, 0)
    style.scrollbar_size, style.grab_min_size = 12 * scale, 10 * scale
    style.window_rounding, style.frame_rounding = 12 * scale, 6 * scale
