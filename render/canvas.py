"""Where a scene is drawn: the window itself, or a buffer of another size or with multisampling."""

import moderngl

from render import theme
from render.quality import Quality
from render.shaders import load_program


class Canvas:
    def __init__(self, gl: moderngl.Context, screen: moderngl.Framebuffer) -> None:
        self._gl, self._screen = gl, screen
        self._stretch = gl.vertex_array(load_program(gl, "stretch"), [])
        self._layout: tuple[tuple[int, int], Quality] | None = None
        self._buffer: moderngl.Framebuffer | None = None
        self._resolved: moderngl.Framebuffer | None = None

    def begin(self, size: tuple[int, int], quality: Quality) -> None:
        if self._layout != (size, quality):
            self._layout = size, quality
            self._allocate(size, quality)
        target = self._buffer or self._screen
        target.use()
        target.clear(*theme.NIGHT)

    def show(self) -> None:
        if not (self._buffer and self._resolved):
            return
        if self._resolved is not self._buffer:
            self._gl.copy_framebuffer(self._resolved, self._buffer)
        self._screen.use()
        self._gl.enable_only(moderngl.NOTHING)
        self._resolved.color_attachments[0].use()  # type: ignore[union-attr]
        self._stretch.render(vertices=3)

    def _allocate(self, size: tuple[int, int], quality: Quality) -> None:
        gl = self._gl
        self._screen.viewport = self._screen.scissor = (0, 0, *size)
        self._buffer = self._resolved = None
        if quality.resolution == 1 and not quality.samples:
            return
        scaled = (
            max(round(size[0] * quality.resolution), 1),
            max(round(size[1] * quality.resolution), 1),
        )
        samples = min(quality.samples, gl.max_samples)
        picture = gl.texture(scaled, 4)
        depth = gl.depth_renderbuffer(scaled, samples=samples)
        if samples:
            self._buffer = gl.framebuffer(gl.renderbuffer(scaled, samples=samples), depth)
            self._resolved = gl.framebuffer(picture)
        else:
            self._buffer = self._resolved = gl.framebuffer(picture, depth)
