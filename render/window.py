"""The native window, its OpenGL context, and the pace of its frames."""

import os
import time
import warnings

import moderngl
import pygame

from game.errors import BadInputError
from render.drivers import quiet_drivers
from render.layout import DESIGN_SIZE, Size

SMALLEST_SIDE = 200
DESKTOP_SHARE = 2 / 3
UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")  # SDL falls back on these without a word
SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
HEADLESS_HINT = "'foresight match' needs neither a display nor OpenGL"


def first_size(desktop: Size, last: Size | None = None) -> Size:
    """The last, if it is usable here. Otherwise the design size, suited to the screen."""
    if last and all(
        SMALLEST_SIDE <= side <= most for side, most in zip(last, desktop, strict=True)
    ):
        return last
    fit = min(desktop[0] / DESIGN_SIZE[0], desktop[1] / DESIGN_SIZE[1])
    scale = min(fit, max(1.0, fit * DESKTOP_SHARE))
    return round(DESIGN_SIZE[0] * scale), round(DESIGN_SIZE[1] * scale)


class Window:
    def __init__(self, last_size: Size | None = None) -> None:
        # Without this Windows stretches the window on a dense screen, and it blurs.
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "Foresight")
        _find_display()
        try:
            _open(last_size)
            self.gl = moderngl.create_context(require=330)
        except Exception as error:  # glcontext raises plain Exceptions
            raise BadInputError(
                f"OpenGL 3.3 is not available ({error}); update the graphics driver, "
                f"on Debian install libgl1. {HEADLESS_HINT}"
            ) from error
        self.gl.gc_mode = "context_gc"
        renderer = self.gl.info["GL_RENDERER"].lower()
        self.is_software = any(name in renderer for name in SOFTWARE_RENDERERS)
        self._clock = pygame.time.Clock()
        self._frame_started = time.perf_counter()
        self.frame_seconds = 1 / 60  # from the start of the last frame to the start of this one
        self.busy_seconds = 0.0  # the part of it that was not spent keeping to the frame limit

    @property
    def size(self) -> Size:
        width, height = pygame.display.get_window_size()
        return max(width, 1), max(height, 1)

    def finish_frame(self, frame_limit: int) -> None:
        pygame.display.flip()
        self.gl.gc()
        self.busy_seconds = time.perf_counter() - self._frame_started
        self._clock.tick(frame_limit)
        now = time.perf_counter()
        self.frame_seconds, self._frame_started = now - self._frame_started, now


def _find_display() -> None:
    problem = (
        f"there is no display to open a window on; set DISPLAY or use a desktop. {HEADLESS_HINT}"
    )
    try:
        with quiet_drivers():
            pygame.display.init()
    except pygame.error as error:
        raise BadInputError(problem) from error
    if pygame.display.get_driver() in UNSEEN_DRIVERS:
        raise BadInputError(problem)


def _open(last_size: Size | None) -> None:
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG, True)
    pygame.display.gl_set_attribute(pygame.GL_DEPTH_SIZE, 24)
    pygame.display.set_caption("Foresight")
    pygame.display.set_icon(_icon())
    size = first_size(pygame.display.get_desktop_sizes()[0], last_size)
    flags = pygame.OPENGL | pygame.DOUBLEBUF | pygame.RESIZABLE
    try:
        with warnings.catch_warnings(action="ignore"):
            pygame.display.set_mode(size, flags, vsync=1)
    except pygame.error:  # without vsync, pygame warns and pygame-ce raises
        pygame.display.set_mode(size, flags)


def _icon() -> pygame.Surface:
    icon = pygame.Surface((64, 64), pygame.SRCALPHA)
    for radius, colour in ((31, "#2f8cff"), (20, "#f4f7ff"), (10, "#ff9420")):
        pygame.draw.circle(icon, colour, (32, 32), radius)
    return icon
