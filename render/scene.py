"""What the window needs from each game: a picture, and a way to steer."""

import importlib
import math
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

import moderngl
import pygame

from agents.agent import Person
from agents.league.live import Frame, View
from game.contract import Game
from game.records import Array
from render.bindings import Binding
from render.focus import Focus
from render.gui import Gui
from render.sound import Speaker

if TYPE_CHECKING:
    from render.viewing import Viewing

type Panel = Callable[[Gui, Viewing], None]


class Scene:
    """Made once for a window, and used for every match of its game."""

    tagline: ClassVar[str]
    formats: ClassVar[Mapping[str, tuple[str, Mapping[str, object]]]]  # option: its row in the menu
    controls: ClassVar[Mapping[str, str]]  # how a person plays: input, and what it does
    view_controls: ClassVar[Mapping[str, str]] = {}

    speeds: ClassVar[Sequence[float]] = (1.0, 2.0, 4.0, 0.25, 0.5)
    is_demanding: ClassVar[bool] = False  # whether a slow machine may lower its quality
    has_panel: ClassVar[bool] = False  # whether the inspector starts open, on a bot's mind
    sidebar_width: ClassVar[float] = 0  # left free beside the board; the welcome goes there
    what_if: Panel | None = None  # for setting its positions up by hand

    # The window sets these before it draws.
    scenery = True
    trajectories = False
    focus = Focus()

    def __init__(self, gl: moderngl.Context, speaker: Speaker) -> None:
        raise NotImplementedError

    @staticmethod
    def warm_up(game: Game) -> None:
        """Run the kernels that drawing calls. It has no window."""

    def begin(self, game: Game, *, backdrop: bool) -> None:
        """A new match starts. As the menu's backdrop it makes no sound."""
        raise NotImplementedError

    def bindings(self, people: Sequence[Person]) -> Sequence[Binding]:
        """Keys of this game's own."""
        return ()

    @property
    def camera_name(self) -> str:
        """Empty if there is only one way to look."""
        return ""

    def next_camera(self) -> None:
        pass

    def clock(self, game: Game, tick: int) -> str:
        """For the middle of the scoreboard."""
        minutes, seconds = divmod(math.ceil((game.ticks - tick) / game.ticks_per_second), 60)
        return f"{minutes}:{seconds:02}"

    def verdict(self, state: Array) -> str:
        """A headline for a finished game, where "wins" and "a draw" would not fit."""
        return ""

    def show_path_options(self, gui: Gui, viewing: Viewing) -> None:
        """This game's own, in the Maps panel."""

    def show_map_options(self, gui: Gui, viewing: Viewing) -> None:
        """Likewise."""

    def open_position(self, viewing: Viewing, file: str) -> None:
        viewing.tell(f"{viewing.game.name} has no saved positions")

    def handle(self, event: pygame.event.Event, people: Sequence[Person]) -> None:
        """An event that no panel and no binding took. Releases of keys and buttons all come."""
        raise NotImplementedError

    def draw(self, view: View | None, people: Sequence[Person], gui: Gui, seconds: float) -> None:
        """Draw the moment, or the empty field when there is none, and pass on the controls."""
        raise NotImplementedError


def still_view(state: Array) -> View:
    frame = Frame(state["tick"].item(), state)
    return View(frame, frame, 0.0, [], (), None, False)


def scene_class(game_name: str) -> type[Scene]:
    scene: type[Scene] = importlib.import_module(f"render.{game_name}.scene").SCENE
    return scene
