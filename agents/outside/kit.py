"""What a user's Python bot is built on. Each game's kit adds its view and its kind of move."""

from collections.abc import Sequence
from typing import Any, ClassVar

from game.contract import Game
from game.drawing import Line, Shape, Sphere
from game.records import Array

Colour = tuple[float, float, float]
WHITE = (1.0, 1.0, 1.0)


def _in_space(point: Sequence[float]) -> tuple[float, float, float]:
    x, y, z, *_ = (*map(float, point), 0.0)
    return x, y, z


class Pen:
    """Draws over the game for one tick, in the game's coordinates. Flat games need no z."""

    def __init__(self) -> None:
        self.shapes: list[Shape] = []

    def line(
        self, start: Sequence[float], end: Sequence[float], colour: Colour = WHITE, width: float = 2
    ) -> None:
        self.shapes.append(
            Shape(line=Line(*_in_space(start), *_in_space(end), float(width), *map(float, colour)))
        )

    def sphere(self, centre: Sequence[float], radius: float, colour: Colour = WHITE) -> None:
        self.shapes.append(
            Shape(sphere=Sphere(*_in_space(centre), float(radius), *map(float, colour)))
        )

    def text(self, text: str) -> None:
        self.shapes.append(Shape(text=str(text)))


class Bot[View, Move]:
    """One is made for each game, with no arguments."""

    game_class: ClassVar[type[Game]]
    view_class: ClassVar[Any]  # made from the game, a state and the seat

    draw: Pen

    def play(self, view: View) -> Move:
        raise NotImplementedError

    @staticmethod
    def fill_action(move: Any, action: Array) -> None:
        """Raises ValueError for a move that is not one."""
        raise NotImplementedError
