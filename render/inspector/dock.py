"""Where the panels are: docked between scoreboard and timeline, or floating, and remembered."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from imgui_bundle import imgui

from agents.learning.memory import data_folder
from game.errors import BadInputError
from game.files import atomic_write, writing
from render.gui import Gui

TOP, BOTTOM, MARGIN = 64, 100, 8  # what the scoreboard, and the timeline and toolbar, take
WIDTH = 372
SPACE = 0x1D0C  # the dock space's id
MAX_FILE_BYTES = 64_000
LENGTHS = re.compile(r"\b(Pos|Size|SizeRef)=(-?\d{1,6}),(-?\d{1,6})")
HOST_FLAGS = (
    imgui.WindowFlags_.no_decoration
    | imgui.WindowFlags_.no_move
    | imgui.WindowFlags_.no_background
    | imgui.WindowFlags_.no_docking
    | imgui.WindowFlags_.no_bring_to_front_on_focus
    | imgui.WindowFlags_.no_focus_on_appearing
    | imgui.WindowFlags_.no_saved_settings
)
SPACE_FLAGS = (
    imgui.DockNodeFlags_.passthru_central_node | imgui.DockNodeFlags_.no_docking_over_central_node
)


def _scaled(layout: str, factor: float) -> str:
    def scale(found: re.Match[str]) -> str:
        return f"{found[1]}={round(int(found[2]) * factor)},{round(int(found[3]) * factor)}"

    return LENGTHS.sub(scale, layout)


class Dock:
    """The layout is imgui's own text. Its file holds it in design pixels."""

    def __init__(self, titles: Sequence[str], tell: Callable[[str], None]) -> None:
        self._titles, self._tell = titles, tell
        self._path = data_folder() / "panels.ini"
        self._scale = 1.0
        self._stored = ""
        self.wants_reset = self._is_used = False
        self.margins = (0.0, 0.0, WIDTH + float(MARGIN), 0.0)  # left, top, right and bottom
        if self._path.is_file():
            try:
                with self._path.open(encoding="ascii", errors="ignore") as file:
                    self._stored = file.read(MAX_FILE_BYTES)
            except OSError as error:
                tell(f"cannot read {self._path}: {error.strerror}")
            imgui.load_ini_settings_from_memory(self._stored)

    def follow_scale(self, scale: float) -> None:
        """Between frames."""
        if scale != self._scale:
            layout = imgui.save_ini_settings_to_memory()
            imgui.load_ini_settings_from_memory(_scaled(layout, scale / self._scale))
            self._scale = scale

    def save(self) -> None:
        layout = _scaled(imgui.save_ini_settings_to_memory(), 1 / self._scale)
        if self._is_used and layout != self._stored:
            self._stored = layout
            try:
                with writing(self._path):
                    self._path.parent.mkdir(parents=True, exist_ok=True)
                with atomic_write(self._path) as file:
                    file.write(layout.encode())
            except BadInputError as error:
                self._tell(str(error))

    def begin(self, gui: Gui) -> None:
        self._is_used = True
        left, top = gui.place((0, 0), (MARGIN, TOP))
        right, bottom = gui.place((1, 1), (-MARGIN, -BOTTOM))
        size = imgui.ImVec2(max(right - left, 50), max(bottom - top, 50))
        imgui.set_next_window_pos((left, top))
        imgui.set_next_window_size(size)
        imgui.push_style_var(imgui.StyleVar_.window_padding, (0, 0))
        imgui.begin("dock", None, HOST_FLAGS)
        imgui.pop_style_var()
        if self.wants_reset or not imgui.internal.dock_builder_get_node(SPACE):
            self._arrange(size, gui.scale)
        imgui.dock_space(SPACE, (0, 0), SPACE_FLAGS)
        imgui.end()
        if free := imgui.internal.dock_builder_get_central_node(SPACE):
            (x, y), (width, height) = free.pos, free.size
            taken = x - left, y - top, right - x - width, bottom - y - height
            a, b, c, d = (max(each / gui.scale, 0.0) for each in taken)
            self.margins = a, b, c, d

    def _arrange(self, size: imgui.ImVec2, scale: float) -> None:
        self.wants_reset, builder = False, imgui.internal
        builder.dock_builder_remove_node(SPACE)
        builder.dock_builder_add_node(SPACE, builder.DockNodeFlagsPrivate_.dock_space)
        builder.dock_builder_set_node_size(SPACE, size)
        share = min(WIDTH * scale / size.x, 0.6)
        side = builder.dock_builder_split_node(SPACE, imgui.Dir.right, share).id_at_dir
        for title in self._titles:
            builder.dock_builder_dock_window(title, side)
        builder.dock_builder_finish(SPACE)

    @contextmanager
    def window(self, gui: Gui, title: str) -> Iterator[bool]:
        """Yields whether its contents can be seen."""
        imgui.set_next_window_size(gui.pixels(WIDTH, 420), imgui.Cond_.first_use_ever)
        flags = imgui.WindowFlags_.no_collapse | imgui.WindowFlags_.no_focus_on_appearing
        is_visible, _ = imgui.begin(title, None, flags)
        x, y = imgui.get_window_pos()
        if not imgui.is_window_docked() and y < TOP * gui.scale:  # the score stays in sight
            imgui.set_window_pos((x, TOP * gui.scale))
        gui.note_window()
        yield is_visible
        imgui.end()
