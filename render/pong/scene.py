"""Pong in the window: the court, the mouse, and what the bats expect."""

import math
from collections import deque
from collections.abc import Sequence
from typing import ClassVar

import moderngl
import numpy as np
import pygame

from agents.agent import Person, Trace
from agents.league.live import Frame, View
from agents.pong.simple import PongControls
from game.contract import Game
from game.pong.court import (
    BAT_REACH,
    BAT_THICKNESS,
    BAT_X,
    CONTACT_X,
    DEAD_ZONE,
    HEIGHT,
    MAX_DX,
    OUTER_ZONE,
    WIDTH,
    ZONE_SIZE,
    true_path,
)
from game.pong.rules import Pong
from game.records import Array
from render import theme
from render.board import Board, Box, box, disc
from render.gui import Gui
from render.heat import show_legend
from render.ribbons import Line
from render.scene import Scene
from render.sound import Speaker

CENTRE = (WIDTH / 2, HEIGHT / 2)
DEAD = (1.0, 0.30, 0.35, 0.30)
MISS = (1.0, 0.35, 0.40, 1.0)
BALL_RADIUS, WALL = 3.0, 2.0
TRAIL_TICKS = 14
ARROWS = {pygame.KSCAN_UP: -HEIGHT, pygame.KSCAN_DOWN: 2 * HEIGHT}


class PongScene(Scene):
    tagline = "Pong against an opponent that learns while you play"
    formats: ClassVar = {"points": ("First to", {"5": 5, "11": 11, "21": 21})}
    controls: ClassVar = {
        "Mouse": "Moves your bat. So do the up and down arrows",
        "Bat": "The nearer its end, the steeper the return",
        "Red zones": "No bat reaches there",
    }
    has_panel = True

    def __init__(self, gl: moderngl.Context, speaker: Speaker) -> None:
        self.board, self._speaker = Board(gl), speaker
        self.begin(Pong(), backdrop=True)

    def begin(self, game: Game, *, backdrop: bool) -> None:
        self._backdrop = backdrop
        self._trail: deque[tuple[float, float]] = deque(maxlen=TRAIL_TICKS)
        self._last: Frame | None = None
        self._cursor: tuple[float, float] | None = None
        self._arrows: list[int] = []

    def clock(self, game: Game, tick: int) -> str:
        assert isinstance(game, Pong)
        return f"to {game.points}"

    def handle(self, event: pygame.event.Event, people: Sequence[Person]) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._cursor = event.pos
        elif event.type == pygame.KEYDOWN and event.scancode in ARROWS:
            self._arrows.append(event.scancode)
            self._cursor = None
        elif event.type == pygame.KEYUP and event.scancode in self._arrows:
            self._arrows.remove(event.scancode)

    def draw(self, view: View | None, people: Sequence[Person], gui: Gui, seconds: float) -> None:
        board = self.board
        board.fit(gui, CENTRE, (WIDTH, HEIGHT + 2 * (BALL_RADIUS + WALL)))
        board.draw_boxes(_court())
        if not view:
            return
        for person in people:
            pointed = board.point(self._cursor)[1] if self._cursor else math.nan
            person.controls = PongControls(ARROWS[self._arrows[-1]] if self._arrows else pointed)
        for frame in view.passed[-TRAIL_TICKS:]:
            self._follow(frame)
        if view.heatmap:
            board.draw_heat(
                gui, view.heatmap, (CONTACT_X[0], 0), (CONTACT_X[1] - CONTACT_X[0], HEIGHT)
            )
            show_legend(gui, view.heatmap, ", by a hit's height and angle (up at the left)")

        before, after = view.before.state[0], view.after.state[0]
        blend = 0.0 if after["pause_ticks"] > before["pause_ticks"] else view.blend
        x, y = np.add(
            before["ball"].item()[:2],
            blend * np.subtract(after["ball"].item()[:2], before["ball"].item()[:2]),
        )
        bats = before["bats"] + view.blend * (after["bats"] - before["bats"])
        if self.trajectories and before["flights"] > before["arrivals"]:
            self._draw_expectations(gui, view, true_path(*before["launch"].item()))
        colour = theme.SEAT_COLOURS[int(before["ball"]["dx"] < 0)] if before["hits"] else theme.TEXT
        board.draw_lines(
            [
                Line(
                    np.array([*self._trail, (x, y)]),
                    theme.faded(colour, 0.8),
                    1.7 * BALL_RADIUS * board.zoom / gui.scale,
                    tail=0.0,
                )
            ]
        )
        ball = [
            disc((x, y), 1.8 * BALL_RADIUS, theme.faded(colour, 0.4), 7),
            disc((x, y), BALL_RADIUS, theme.TEXT),
        ]
        board.draw_boxes([*_bat(0, bats[0]), *_bat(1, bats[1]), *ball])
        board.draw_sketches(view.before.drawings)

    def _follow(self, frame: Frame) -> None:
        last, self._last, court = self._last, frame, frame.state[0]
        if not last or frame.tick != last.tick + 1 or court["pause_ticks"]:
            self._trail.clear()
        self._trail.append(court["ball"].item()[:2])
        if not last or self._backdrop:
            return
        before = last.state[0]
        if court["pause_ticks"] > before["pause_ticks"]:
            self._speaker.play("point")
        elif court["hits"] > before["hits"]:
            self._speaker.play("bat", 0.5 + abs(court["ball"]["dx"]) / MAX_DX)
        elif court["ball"]["dy"] * before["ball"]["dy"] < 0:
            self._speaker.play("wall")

    def _draw_expectations(self, gui: Gui, view: View, path: Array) -> None:
        board, (x, truth) = self.board, path[-1]
        lines, marks = (
            [
                Line(path[index : index + 2], theme.faded(theme.TEXT, 0.6), 1.8)
                for index in range(len(path) - 1)
            ],
            [],
        )
        marks.append(disc((x, truth), 2.2, theme.TEXT))
        for trace in self.focus.traces_in(view.explanations):
            marks.append(_mark(trace))
            if trace.kind == "chosen":
                expected, inward = trace.points[0, 1], math.copysign(1, CENTRE[0] - x)
                lines.append(
                    Line(np.array([(x + 3 * inward, expected), (x + 3 * inward, truth)]), MISS, 3.0)
                )
                place = board.pixel(
                    (x + 9 * inward, expected + math.copysign(7, CENTRE[1] - expected))
                )
                text = f"expects it here, off by {abs(expected - truth):.1f}"
                gui.caption(text, place, 15, theme.HIGHLIGHT, align=(1 - inward) / 2)
        board.draw_lines(lines)
        board.draw_boxes(marks)


def _mark(trace: Trace) -> Box:
    """Where a bat expects the ball, or where one of its own returns would arrive."""
    x, y = trace.points[0]
    if trace.kind == "chosen":
        return box((x, y), (22, 1.6), theme.HIGHLIGHT)
    if trace.kind == "outcome":
        return disc((x, y), 4.0, theme.HIGHLIGHT)
    return disc((x, y), 2.2, theme.faded(theme.SEAT_COLOURS[trace.piece], 0.7))


def _court() -> list[Box]:
    """The ball's centre turns at the edge, so the walls stand its radius further out."""
    edge = BALL_RADIUS + WALL / 2
    boxes = [box(CENTRE, (WIDTH, HEIGHT + 2 * BALL_RADIUS), theme.BOARD)]
    boxes += [box((CENTRE[0], y), (WIDTH, WALL), theme.FAINT_TEXT) for y in (-edge, HEIGHT + edge)]
    depth = DEAD_ZONE + BALL_RADIUS
    for x in (CONTACT_X[0] / 2, WIDTH - CONTACT_X[0] / 2):
        boxes += [
            box((x, y), (CONTACT_X[0], depth), DEAD)
            for y in (DEAD_ZONE - depth / 2, HEIGHT - DEAD_ZONE + depth / 2)
        ]
    dashes = np.linspace(6, HEIGHT - 6, 19).tolist()
    return boxes + [box((CENTRE[0], y), (1.2, 7), theme.faded(theme.TEXT, 0.22)) for y in dashes]


def _bat(seat: int, y: float) -> list[Box]:
    """With a notch between each two of its nine zones."""
    centre, colour, size = (
        (BAT_X[seat], y),
        theme.SEAT_COLOURS[seat],
        (BAT_THICKNESS, 2 * BAT_REACH),
    )
    notches = [
        box((centre[0], y + (zone + 0.5) * ZONE_SIZE), (BAT_THICKNESS, 0.35), (0, 0, 0, 0.35))
        for zone in range(-OUTER_ZONE, OUTER_ZONE)
    ]
    return [
        box(centre, size, theme.faded(colour, 0.5), 3, 12),
        box(centre, size, colour, 1.5),
        *notches,
    ]


SCENE = PongScene
