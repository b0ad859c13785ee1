"""Shader programs. One file holds both stages, and all share the prelude in common.glsl."""

from importlib import resources
from typing import Any

import moderngl

from render.theme import SEAT_COLOURS


def load_program(gl: moderngl.Context, name: str, **constants: float) -> Any:
    """The constants become upper-case macros, so figures of the rules are written only once."""
    folder = resources.files("assets") / "shaders"
    macros = [f"#define {key.upper()} {float(value)}" for key, value in constants.items()]
    macros += [f"#define SEAT_{seat} vec3{colour[:3]}" for seat, colour in enumerate(SEAT_COLOURS)]
    sources = [(folder / f"{part}.glsl").read_text("utf-8") for part in ("common", name)]

    def stage(which: str) -> str:
        return "\n".join(["#version 330 core", f"#define {which}", *macros, *sources])

    return gl.program(vertex_shader=stage("VERTEX"), fragment_shader=stage("FRAGMENT"))
