"""Two things that SDL knows and pygame does not pass on."""

import ctypes
import re
import sys

import pygame

from render.layout import Size

LATIN = range(0x21, 0x250)
KEY_IN_TEXT = re.compile(r"\b[A-Z]\b|^\W$")

# Either way this is the copy that pygame has loaded.
_sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.display.__file__)
_sdl.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p


def drawable_size() -> Size:
    window = ctypes.c_void_p(_sdl.SDL_GL_GetCurrentWindow())
    width, height = ctypes.c_int(), ctypes.c_int()
    _sdl.SDL_GL_GetDrawableSize(window, ctypes.byref(width), ctypes.byref(height))
    return max(width.value, 1), max(height.value, 1)


def as_on_keyboard(keys: str) -> str:
    """Keys named by their place on a US keyboard, renamed as the user's own has them.

    Keyboards for other scripts carry the US letters as well.
    """

    def rename(key: re.Match[str]) -> str:
        code = _sdl.SDL_GetKeyFromScancode(_sdl.SDL_GetScancodeFromName(key[0].encode()))
        return chr(code).upper() if code in LATIN else key[0]

    return KEY_IN_TEXT.sub(rename, keys)
