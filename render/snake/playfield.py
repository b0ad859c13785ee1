"""The notebook's Playfield with a window attached."""

from dataclasses import replace
from typing import Any

import pygame

from game.records import Array
from game.snake.playfield import Playfield
from game.snake.rules import SnakeGame
from render import sdl
from render.canvas import Canvas
from render.gui import Gui
from render.quality import Quality
from render.scene import still_view
from render.snake.scene import SnakeScene
from render.sound import Speaker
from render.window import Window


class WindowDrawer:
    """The window opens at the first picture. Closing it ends the drawing, not the game."""

    def __init__(self) -> None:
        self._window: Window | None = None
        self._closed = False

    def draw(self, game: SnakeGame, state: Array, steps_per_second: int) -> None:
        if self._closed:
            return
        if not self._window:
            self._window, self._gui = Window(), Gui()
            self._canvas = Canvas(self._window.gl, self._window.gl.screen)
            self._scene = SnakeScene(self._window.gl, Speaker())
            self._scene.begin(game, backdrop=True)
        window, view = self._window, still_view(state)
        self._gui.begin_frame(window.size, sdl.drawable_size(), window.frame_seconds)
        self._canvas.begin(self._gui.drawable_size, Quality())
        self._scene.draw(replace(view, passed=[view.before]), [], self._gui, 0.0)
        self._gui.end_frame()
        window.finish_frame(steps_per_second)
        if any(event.type == pygame.QUIT for event in pygame.event.get()):
            self.close()

    def close(self) -> None:
        if self._window and not self._closed:
            self._gui.close()
            pygame.quit()
        self._closed = True


def drawn_playfield(*arguments: Any, **keywords: Any) -> Playfield:
    """Takes Playfield's arguments."""
    return Playfield(*arguments, **keywords, drawer=WindowDrawer())
