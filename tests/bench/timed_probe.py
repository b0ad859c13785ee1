"""The window probe, also noting each frame's processor time, with and without the driver's."""

import time

import moderngl
import pygame
from imgui_bundle import imgui

from render.app import App
from tests.render import probe

probe.python_seconds, probe.thread_seconds = [], []
in_driver = 0.0


def excluding(owner, name):
    """A software driver shades vertices, and waits for pixels, inside these calls."""
    real = getattr(owner, name)

    def call(*arguments, **keywords):
        global in_driver
        started = time.thread_time()
        real(*arguments, **keywords)
        in_driver += time.thread_time() - started

    setattr(owner, name, call)


def timed_frame(app, real=App.frame):
    started, driven = time.thread_time(), in_driver
    real(app)
    probe.thread_seconds.append(spent := time.thread_time() - started)
    probe.python_seconds.append(spent - (in_driver - driven))


if __name__ == "__main__":
    excluding(pygame.display, "flip")
    excluding(moderngl.VertexArray, "render")
    excluding(moderngl.Framebuffer, "clear")
    excluding(imgui.backends, "opengl3_render_draw_data")
    probe.real_frame = timed_frame
    probe.run()
