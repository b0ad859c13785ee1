"""The window: input, sound, scenes and panels. The only place for pygame, OpenGL and imgui."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
