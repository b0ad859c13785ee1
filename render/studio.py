"""Drawing without a window or a display."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import moderngl

from game.errors import BadInputError
from render.canvas import Canvas
from render.gui import Gui
from render.sound import Speaker

SETTLED = 100.0  # seconds in which a camera has stopped moving
LEGEND_STRIP = -50  # there is no toolbar to leave room for


@cache
def _shared() -> tuple[moderngl.Context, Gui]:
    """imgui allows one of each to a process."""
    try:
        if sys.platform == "linux":
            gl = moderngl.create_context(330, standalone=True, backend="egl")  # type: ignore[arg-type]
        else:
            gl = moderngl.create_context(330, standalone=True)
    except Exception as error:  # glcontext raises plain Exceptions
        raise BadInputError(
            f"OpenGL 3.3 is not available without a window ({error}); "
            "on Debian install libegl1, libgl1 and libgl1-mesa-dri"
        ) from error
    gl.gc_mode = "context_gc"
    return gl, Gui()


class Studio:
    def __init__(self, size: tuple[int, int]) -> None:
        (self.gl, self.gui), self.size = _shared(), size
        self.screen = self.gl.simple_framebuffer(size)
        self.screen.use()
        self.canvas, self.speaker = Canvas(self.gl, self.screen), Speaker(silent=True)
        self.gui.reserved_below = LEGEND_STRIP

    @contextmanager
    def frame(self, seconds: float) -> Iterator[None]:
        self.gui.begin_frame(self.size, self.size, seconds)
        yield
        self.gui.end_frame()
        self.gl.gc()
