"""A binding is a key, a toolbar button and a line of help at once."""

from collections.abc import Callable
from dataclasses import dataclass

from render.sdl import as_on_keyboard


@dataclass(frozen=True)
class Binding:
    scancode: int  # the key's place, so that it works on any layout
    key: str  # as a US keyboard has it
    icon: str
    title: str
    help: str
    act: Callable[[], None]
    is_on: Callable[[], bool] = lambda: False
    status: Callable[[], str] | None = None  # shown on the button in place of the title
    width: float = 0  # of the button, where its status would otherwise resize it
    enabled: bool = True
    on_timeline: bool = False  # its button is there, and not on the toolbar

    @property
    def key_label(self) -> str:
        return as_on_keyboard(self.key)
