"""Snake in the window: the board, steering, and who died of what."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

import moderngl
import numpy as np
import pygame

from agents.agent import Person
from agents.league.live import Frame, View
from game.contract import MAX_TICKS, Game
from game.records import Array
from game.snake.board import NO_FOOD, Fate, body, place_of
from game.snake.rules import SnakeGame
from render import theme
from render.board import Board, disc
from render.gui import Gui
from render.heat import show_legend
from render.scene import Scene
from render.snake import figures
from render.sound import Speaker

KEYS = (  # up, right, down and left, for each person in turn
    (pygame.KSCAN_UP, pygame.KSCAN_RIGHT, pygame.KSCAN_DOWN, pygame.KSCAN_LEFT),
    (pygame.KSCAN_I, pygame.KSCAN_L, pygame.KSCAN_K, pygame.KSCAN_J),
    (pygame.KSCAN_KP_8, pygame.KSCAN_KP_6, pygame.KSCAN_KP_5, pygame.KSCAN_KP_4),
    (pygame.KSCAN_HOME, pygame.KSCAN_PAGEDOWN, pygame.KSCAN_END, pygame.KSCAN_DELETE),
)
CLOSE_UP_CELLS, LARGEST_WHOLE = 32, 80  # a larger board opens in close-up
SIDEBAR_WIDTH = 215
NEWS_TICKS, FLASH_TICKS = 60, 5
MOST_FOLLOWED_FRAMES = 32
WAKING_MOTION = 12  # pixels in one event, for the mouse to take over from the keys


def cause_of_death(seat: int, snake: Array) -> str:
    name, rival = theme.SEAT_NAMES[seat], theme.SEAT_NAMES[snake["rival"]]
    return {
        Fate.HIT_WALL: f"{name} hit the wall",
        Fate.HIT_ITSELF: f"{name} hit itself",
        Fate.HIT_SNAKE: f"{name} hit {rival}: +{snake['bounty']} to {rival}",
        Fate.HEAD_ON: f"{name} met {rival} head-on",
    }[Fate(int(snake["fate"]))]


class SnakeScene(Scene):
    tagline = "Snake for up to four, with rivals that learn and plan"
    formats: ClassVar = {
        "board": ("Board", {size: size for size in ("6x4", "20x20", "30x30", "60x40", "200x200")}),
        "ticks": ("Length", {"1 min": 600, "3 min": 1800, "5 min": 3000, "No limit": MAX_TICKS}),
    }
    controls: ClassVar = {
        "Mouse": "Your snake heads for the cursor",
        "Arrows": "Turn; quick turns are remembered",
        "More people": "I J K L; keypad 8 4 5 6; Home Del End PgDn",
    }
    speeds = (1.0, 2.0, 4.0, 32.0, 0.25, 0.5)
    has_panel = True
    sidebar_width = SIDEBAR_WIDTH

    def __init__(self, gl: moderngl.Context, speaker: Speaker) -> None:
        self.board, self._speaker = Board(gl), speaker
        self.begin(SnakeGame(), backdrop=True)

    @staticmethod
    def warm_up(game: Game) -> None:
        body(game.start(1, seed=0), 0)

    def begin(self, game: Game, *, backdrop: bool) -> None:
        assert isinstance(game, SnakeGame)
        self._size, self._backdrop = game.size, backdrop
        self._close_up = max(game.size) > LARGEST_WHOLE and not backdrop
        self._cursor: tuple[float, float] | None = None
        self._steered_by_keys = False
        self.deaths: deque[tuple[int, int, str, int]] = deque(maxlen=6)  # tick, seat, cause, cell

    @property
    def camera_name(self) -> str:
        return "Close-up" if self._close_up else "Whole board"

    def next_camera(self) -> None:
        self._close_up = not self._close_up

    def clock(self, game: Game, tick: int) -> str:
        return f"{tick:,}" if game.ticks == MAX_TICKS else super().clock(game, tick)

    def verdict(self, state: Array) -> str:
        if state["count"].item() > 1:
            return ""
        return "Time is up" if state["free"].item() else "The board is full: a win!"

    def handle(self, event: pygame.event.Event, people: Sequence[Person]) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._steered_by_keys &= np.hypot(*event.rel) < WAKING_MOTION
            self._cursor = event.pos
        elif event.type == pygame.KEYDOWN:
            for person, keys in zip(people, KEYS, strict=False):
                if event.scancode in keys:
                    person.controls = person.controls.turning(keys.index(event.scancode))
                    self._steered_by_keys |= person is people[0]

    def draw(self, view: View | None, people: Sequence[Person], gui: Gui, seconds: float) -> None:
        board, (width, height) = self.board, self._size
        seats = range(view.before.state["count"].item() if view else 0)
        spines = [figures.moving_body(view, seat) for seat in seats] if view else []
        sidebar = bool(view) and not gui.is_beside_menu
        head = spines[people[0].seat if people else 0][0][-1] if spines else None
        centre, shown = self._window_on_board(head)
        board.fit(gui, tuple(centre), tuple(shown), margin=SIDEBAR_WIDTH * sidebar)
        with board.clipped(gui, tuple(centre), tuple(shown)):
            board.draw_boxes(figures.board_boxes(width, height, board.zoom))
            if view:
                self._draw_play(
                    gui, view, people, spines, (centre - shown / 2 + 0.7, centre + shown / 2 - 0.7)
                )
        if view and view.heatmap:
            show_legend(gui, view.heatmap)
        if view and sidebar:
            self._show_sidebar(gui, view)

    def _draw_play(
        self,
        gui: Gui,
        view: View,
        people: Sequence[Person],
        spines: Sequence[tuple[Array, int]],
        sight: tuple[Array, Array],
    ) -> None:
        """Food and heads beyond `sight` are marked at its edge."""
        board, (width, height) = self.board, self._size
        for frame in view.passed[-MOST_FOLLOWED_FRAMES:]:
            self._follow(frame)
        if people:
            pointer = (
                board.point(self._cursor) if self._cursor and not self._steered_by_keys else None
            )
            people[0].controls = replace(people[0].controls, pointer=pointer)
        if heatmap := view.heatmap:
            board.draw_heat(gui, heatmap, (-0.5, -0.5), (width, height))
            if heatmap.arrows is not None and board.zoom > 9:
                board.draw_boxes(figures.arrow_boxes(heatmap.arrows, sight))
        if self.trajectories:
            for trace in self.focus.traces_in(view.explanations):
                board.draw_boxes(figures.path_boxes(trace.points, trace.piece, board.zoom))

        food, now = view.before.state["food"].item(), view.before.tick + view.blend
        marks = (
            figures.food_boxes(tuple(np.clip(place_of(food), *sight)), board.zoom)
            if food != NO_FOOD
            else []
        )
        for tick, seat, _, cell in self.deaths:
            if 0 <= (age := (now - tick) / FLASH_TICKS) < 1:
                marks.append(
                    disc(
                        place_of(cell),
                        0.6 + 1.4 * age,
                        theme.faded(theme.SEAT_COLOURS[seat], 0.7 * (1 - age)),
                        0.6,
                    )
                )
        for person in people:
            marks.append(
                disc(
                    spines[person.seat][0][-1],
                    max(0.68, 8 / board.zoom),
                    theme.faded(theme.HIGHLIGHT, 0.55),
                    0.25,
                )
            )
        for (points, _), colour in zip(spines, theme.SEAT_COLOURS, strict=False):
            marks.append(disc(np.clip(points[-1], *sight), max(0.25, 4.5 / board.zoom), colour))
        snakes = [figures.snake_boxes(*spine, seat) for seat, spine in enumerate(spines)]
        board.draw_boxes(np.vstack([np.reshape(marks, (-1, 10)), *snakes]))
        board.draw_sketches(view.before.drawings)

    def _window_on_board(self, head: Array | None) -> tuple[Array, Array]:
        """Its centre and size, with room for the walls."""
        size = np.array(self._size, float)
        centre, shown = (size - 1) / 2, size
        if self._close_up and head is not None:
            shown = np.minimum(size, CLOSE_UP_CELLS)
            centre = np.clip(head, (shown - 1) / 2, size - (shown + 1) / 2)
        return centre, shown + max(0.4, shown.max() / 100)

    def _follow(self, frame: Frame) -> None:
        while self.deaths and self.deaths[-1][0] >= frame.tick:  # a replay has gone back
            self.deaths.pop()
        for seat, snake in enumerate(frame.state["snakes"][0, : frame.state["count"].item()]):
            if snake["fate"] >= Fate.HIT_WALL:
                self.deaths.append(
                    (frame.tick, seat, cause_of_death(seat, snake), int(snake["target"]))
                )
            if snake["fate"] != Fate.MOVED and not self._backdrop:
                self._speaker.play("eat" if snake["fate"] == Fate.ATE else "crash", 0.7)

    def _show_sidebar(self, gui: Gui, view: View) -> None:
        state, corner = view.before.state, gui.free_corner()
        snakes = state["snakes"][0, : state["count"].item()]
        news = [death for death in self.deaths if 0 <= view.before.tick - death[0] < NEWS_TICKS]
        gui.box(
            corner, (12, 66), (SIDEBAR_WIDTH, 14 + 48 * len(snakes) + 20 * len(news)), theme.PANEL
        )
        for seat, snake in enumerate(snakes):
            y, colour = 86 + 48 * seat, theme.SEAT_COLOURS[seat]
            gui.caption(
                f"{theme.SEAT_NAMES[seat]}: length {snake['length']}",
                gui.place(corner, (24, y)),
                colour=colour,
                align=0,
            )
            record = f"{snake['score']} this life, deaths: {snake['deaths']}"
            gui.caption(record, gui.place(corner, (24, y + 19)), 14, theme.FAINT_TEXT, align=0)
        for row, (_, seat, cause, _) in enumerate(reversed(news)):
            place = gui.place(corner, (24, 82 + 48 * len(snakes) + 20 * row))
            gui.caption(cause, place, 14, theme.SEAT_COLOURS[seat], align=0)


SCENE = SnakeScene
