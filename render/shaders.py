"""Shader programs. One file holds both stages, and all share the prelude in common.glsl."""

from collections.abc import Iterable
from importlib import resources
from typing import Any

import moderngl
import numpy as np

from game.records import Array
from render.gui import Gui
from render.theme import SEAT_COLOURS


class CameraBlock:
    """The uniforms that every shader shares."""

    def __init__(self, gl: moderngl.Context) -> None:
        self._gl, self._buffer = gl, gl.buffer(reserve=96, dynamic=True)

    def set(self, world_to_clip: Array, eye: Iterable[float], gui: Gui) -> None:
        _, _, width, height = self._gl.viewport
        design_pixel = gui.scale * height / gui.size[1]
        self._buffer.write(np.array([*world_to_clip.flat, *eye, design_pixel, width, height], "f4"))
        self._buffer.bind_to_uniform_block(0)


def load_program(gl: moderngl.Context, name: str, **constants: float) -> Any:
    """The constants become upper-case macros, so figures of the rules are written only once."""
    folder = resources.files("assets") / "shaders"
    macros = [f"#define {key.upper()} {float(value)}" for key, value in constants.items()]
    macros += [f"#define SEAT_{seat} vec3{colour[:3]}" for seat, colour in enumerate(SEAT_COLOURS)]
    sources = [(folder / f"{part}.glsl").read_text("utf-8") for part in ("common", name)]

    def stage(which: str) -> str:
        return "\n".join(["#version 330 core", f"#define {which}", *macros, *sources])

    return gl.program(vertex_shader=stage("VERTEX"), fragment_shader=stage("FRAGMENT"))
