"""Short messages over the scene. They also go to the terminal, where they outlast the window."""

import sys
import time
from collections import deque

from imgui_bundle import imgui

from render import theme
from render.gui import Gui

SHOWN_SECONDS = 10
WIDTH = 760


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
        if texts:
            with gui.panel("notices", (0.0, 0.0), (24, 70), padding=(14, 10), clickable=False):
                imgui.push_text_wrap_pos(WIDTH * gui.scale)
                for text in texts:
                    gui.text(text, colour=theme.HIGHLIGHT)
                imgui.pop_text_wrap_pos()
