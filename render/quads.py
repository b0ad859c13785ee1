"""Many copies of one square, each with its own row of numbers: spheres, shadows, sparks."""

import moderngl
import numpy as np
from numpy.typing import ArrayLike

from render.shaders import load_program


class Quads:
    def __init__(self, gl: moderngl.Context, shader: str, layout: str, *attributes: str) -> None:
        self._buffer = gl.buffer(reserve=4, dynamic=True)
        content = [(self._buffer, f"{layout}/i", *attributes)]
        self._array = gl.vertex_array(load_program(gl, shader), content)

    def draw(self, rows: ArrayLike) -> None:
        data = np.ascontiguousarray(rows, np.float32)
        if len(data):
            self._buffer.orphan(data.nbytes)
            self._buffer.write(data)
            self._array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(data))
