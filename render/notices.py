"""Short messages over the scene. They also go to the terminal, where they outlast the window."""

import sys
import time
from collections import deque

from imgui_bundle import imgui

from render import theme
from render.gui import Gui

SHOWN_SECONDS = 10
NARROWEST, WIDEST = 300, 760


class Notices:
    def __init__(self) -> None:
        self._recent: deque[tuple[float, str]] = deque(maxlen=3)

    def tell(self, text: str) -> None:
        """From any thread."""
        print(f"foresight: {text}", file=sys.stderr)
        self._recent.append((time.monotonic(), text))

    def show(self, gui: Gui) -> None:
        texts = [
            text for told, text in list(self._recent) if time.monotonic() - told < SHOWN_SECONDS
        ]
        if not texts:
            return
        left, _, right, _ = gui.free_area()
        corner = left / gui.scale + 4, 70 + gui.reserved_above
        imgui.set_next_window_bg_alpha(1)
        with gui.panel("notices", (0.0, 0.0), corner, padding=(14, 10), clickable=False):
            imgui.internal.bring_window_to_display_front(imgui.internal.get_current_window())
            imgui.push_text_wrap_pos(
                min(max((right - left) / gui.scale - 18, NARROWEST), WIDEST) * gui.scale
            )
            for text in texts:
                gui.text(text, colour=theme.HIGHLIGHT)
            imgui.pop_text_wrap_pos()
