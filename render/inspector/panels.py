"""The inspector as a whole: which panels there are, and which is in front."""

from collections.abc import Callable
from functools import partial

from imgui_bundle import imgui

from render.gui import Gui
from render.inspector.dock import Dock
from render.inspector.maps import show_maps
from render.inspector.match import show_match
from render.inspector.mind import MindPanel
from render.inspector.plans import show_plans
from render.inspector.tune import show_tune
from render.scene import Panel
from render.viewing import Viewing

MIND, PLANS, MAPS, TUNE, MATCH, WHAT_IF = TITLES = (
    "Mind", "Plans", "Maps", "Tune", "Match", "What if",
)  # fmt: skip


class Inspector:
    def __init__(self, tell: Callable[[str], None]) -> None:
        self.dock = Dock(TITLES, tell)
        self._mind = MindPanel()
        self._titles: list[str] = []
        self._settling = 0  # frames until new panels have found their tabs

    def show(self, gui: Gui, viewing: Viewing) -> None:
        panels = self._panels(viewing)
        if list(panels) != self._titles:
            self._titles, self._settling = list(panels), 3
        front = next(iter(panels)) if self._settling == 1 else None
        self._settling = max(self._settling - 1, 0)
        if viewing.focus.was_clicked and not self._settling:
            viewing.focus.was_clicked = False
            front = PLANS if viewing.focus.piece else WHAT_IF
        with gui.compact(7):
            self.dock.begin(gui)
            for title, show in panels.items():
                if title == front:
                    imgui.set_next_window_focus()
                with self.dock.window(gui, title) as is_visible:
                    if is_visible:
                        imgui.push_text_wrap_pos(0)
                        show(gui, viewing)
                        imgui.pop_text_wrap_pos()

    def _panels(self, viewing: Viewing) -> dict[str, Panel]:
        scene = viewing.stage.scene
        panels: dict[str, Panel | None] = {
            MIND: self._mind.show if scene.has_panel else None,
            PLANS: show_plans,
            MAPS: show_maps,
            TUNE: show_tune,
            MATCH: partial(show_match, dock=self.dock),
            WHAT_IF: scene.what_if,
        }
        return {title: show for title, show in panels.items() if show}
