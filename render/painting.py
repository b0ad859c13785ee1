"""Drawing a scene, alike for the window and for an export, and reading the picture back."""

import moderngl
from PIL import Image

from render.canvas import Canvas
from render.focus import Focus
from render.gui import Gui
from render.quality import Quality
from render.scene import Scene
from render.viewing import Viewing


def paint(
    canvas: Canvas, gui: Gui, scene: Scene, shown: Viewing | None, quality: Quality, seconds: float
) -> None:
    canvas.begin(gui.drawable_size, quality)
    if not (shown and shown.hides_scene):
        scene.scenery, scene.trajectories = quality.scenery, bool(shown and shown.trajectories)
        scene.focus = shown.focus if shown else Focus()
        scene.draw(shown.view if shown else None, shown.people if shown else [], gui, seconds)
    canvas.show()


def picture_of(screen: moderngl.Framebuffer, size: tuple[int, int]) -> Image.Image:
    return Image.frombytes("RGB", size, screen.read((0, 0, *size)), "raw", "RGB", 0, -1)
