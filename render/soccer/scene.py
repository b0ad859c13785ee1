"""Soccer in the window: puts camera, stadium, figures and overlays together."""

import operator
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

import moderngl
import pygame
from imgui_bundle import icons_fontawesome_6 as icons

from agents.agent import Explanation, Heatmap, Person
from agents.league.live import View
from agents.soccer.human import Human
from game.contract import Game
from game.records import Array
from game.soccer.constants import CORNER_BEND, HALF_LENGTH, HALF_WIDTH, MAX_NITRO, RESET_TICKS
from game.soccer.forecast import BallForecaster
from game.soccer.world import attack_direction
from game.vector import UP, Vec
from render import theme, timeline
from render.bindings import Binding
from render.gui import Gui
from render.heat import HeatLayer, show_legend, show_value
from render.ribbons import Ribbons
from render.scene import Scene
from render.shaders import CameraBlock
from render.sketches import sketch
from render.soccer import overlay_options, plans
from render.soccer.camera import Camera
from render.soccer.controls import Controls, point_under
from render.soccer.effects import Effects
from render.soccer.figures import PACK_COLOUR, Figures, Moment, Sprite, landing_point, on_floor
from render.soccer.handles import Handles, arrows
from render.soccer.stadium import Stadium
from render.soccer.what_if import open_position, show_what_if
from render.sound import Speaker
from render.viewing import Viewing

PITCH = (-HALF_WIDTH, -HALF_LENGTH), (2 * HALF_WIDTH, 2 * HALF_LENGTH)  # corner and size
HEAT_OPACITY = 0.86
OUT_OF_SIGHT = Vec(0.0, -1e6, 0.0)
MOST_FOLLOWED_FRAMES = 16  # in one picture; after a stall the rest are dropped


class SoccerScene(Scene):
    tagline = "Robot football against bots that plan ahead"
    formats: ClassVar = {
        "team_size": ("Teams", {"1 v 1": 1, "2 v 2": 2, "3 v 3": 3}),
        "nitro": ("Nitro", {"On": True, "Off": False}),
        "ticks": ("Length", {"1 min": 3_600, "3 min": 10_800, "5 min": 18_000}),
    }
    controls: ClassVar = {
        "Mouse": "Your robot runs to the cursor",
        "Left button": "Jump and kick",
        "Right button": "Burn nitro",
        "Space": "Switch robot",
        "Arrows, X, Z": "Run, jump and burn nitro without a mouse",
    }
    is_demanding = True
    view_controls: ClassVar = {
        "Wheel": "Zoom",
        "Middle drag": "Orbit; so does Shift and a left drag",
        "Left drag": "Orbit, when you only watch",
        "Click a robot": "See its role and its plans",
        "Drag, paused": "Move a body; a right drag sets its velocity",
    }

    def __init__(self, gl: moderngl.Context, speaker: Speaker) -> None:
        self._gl, self._speaker = gl, speaker
        self.camera, self.what_if = Camera(), show_what_if
        self._camera_block = CameraBlock(gl)
        self._stadium, self._figures, self._plans = Stadium(gl), Figures(gl), Ribbons(gl)
        self._forecaster = BallForecaster()
        self._heat = HeatLayer(gl, floor_bend=CORNER_BEND)
        self._overlay, self._overlay_sources = plans.Overlay(), [object()]
        self._state: Array | None = None
        self._backdrop, self._scale = True, 1.0
        self._assist: bool | None = None  # once chosen by key, it holds for later matches too

    @staticmethod
    def warm_up(game: Game) -> None:
        BallForecaster().moments(game.start(2, seed=0))

    def begin(self, game: Game, *, backdrop: bool) -> None:
        self._backdrop = backdrop
        self._controls, self._handles = Controls(self.camera), Handles(self.camera)
        self._state = None
        self._effects = Effects(None if backdrop else self._speaker)

    def bindings(self, people: Sequence[Person]) -> Sequence[Binding]:
        human = _human(people)

        def switch() -> None:
            if human:
                human.controls = replace(human.controls, switches=human.controls.switches + 1)

        def toggle_assist() -> None:
            if human:
                self._assist = not human.controls.assist
                human.controls = replace(human.controls, assist=self._assist)

        return (
            Binding(pygame.KSCAN_SPACE, "Space", icons.ICON_FA_REPEAT, "Switch",
                    "Switch robot", switch, enabled=bool(human)),
            Binding(pygame.KSCAN_V, "V", icons.ICON_FA_WAND_MAGIC_SPARKLES, "Assist",
                    "Kick assist: jumps at the right moment for you", toggle_assist,
                    lambda: bool(human and human.controls.assist), enabled=bool(human)),
        )  # fmt: skip

    @property
    def camera_name(self) -> str:
        return self.camera.mode.value

    def next_camera(self) -> None:
        self.camera.next_mode()

    def handle(self, event: pygame.event.Event, people: Sequence[Person]) -> None:
        state, may_pick = self._state, self.focus.can_edit or not people
        if not (
            state is not None
            and may_pick
            and self._handles.handle(event, state, self.focus, self._scale)
        ):
            self._controls.handle(event, _human(people), self._scale)

    def show_path_options(self, gui: Gui, viewing: Viewing) -> None:
        overlay_options.show_for_paths(gui, viewing.focus)

    def show_map_options(self, gui: Gui, viewing: Viewing) -> None:
        overlay_options.show_for_maps(gui, viewing)

    def open_position(self, viewing: Viewing, file: str) -> None:
        open_position(viewing, file)

    def draw(self, view: View | None, people: Sequence[Person], gui: Gui, seconds: float) -> None:
        self._scale, human = gui.scale, _human(people)
        moment = Moment(view) if view else None
        self._state = view.before.state if view else None
        left, right = (0.0, 0.0) if gui.is_beside_menu else gui.reserved
        gui.centre_shift = (left - right) / 2
        below = max(gui.reserved_below - timeline.HEIGHT, 0.0)
        self.camera.margins = (
            *gui.place((0, 0), (left, gui.reserved_above)),
            *gui.place((0, 0), (right, below)),
        )
        if self._backdrop or not moment:
            self.camera.circle(seconds, gui.size)
        else:
            subject = moment.positions[human.robot] if human else moment.ball
            self.camera.follow(
                moment.ball,
                subject,
                attack_direction(human.seat if human else 0),
                0.0 if self._handles.is_dragging else seconds,  # or it would run from the hand
                gui.size,
            )
        self._camera_block.set(self.camera.world_to_clip, self.camera.eye, gui)
        self._stadium.hidden_end = self.camera.goal_in_the_way
        self._stadium.draw_ground(crowd=self.scenery)
        if view and moment:
            if human:
                self._controls.pass_to(human, moment.ball)
                if self._assist is not None:
                    human.controls = replace(human.controls, assist=self._assist)
            self._draw_match(view, moment, human)
            if not self._backdrop:
                self._show_captions(gui, view, moment, human)
        else:
            self._stadium.draw_goal_frames()
            self._blend(depth_test=True)
            self._stadium.draw_see_through()
        self._gl.fbo.depth_mask = True

    def _blend(self, *, depth_test: bool, depth_write: bool = False) -> None:
        self._gl.enable_only(
            moderngl.BLEND | (moderngl.DEPTH_TEST if depth_test else moderngl.NOTHING)
        )
        self._gl.fbo.depth_mask = depth_write

    def _draw_match(self, view: View, moment: Moment, human: Human | None) -> None:
        effects = self._effects
        for frame in view.passed[-MOST_FOLLOWED_FRAMES:] if effects.trail else [view.before]:
            effects.follow(frame)
        focus, forecast = self.focus, self._forecaster.moments(view.before.state)
        self._update_overlay(view.explanations if self.trajectories else ())
        ball = plans.ball_overlay(forecast) if self.trajectories else plans.Overlay()
        self._labels = ball.labels + self._overlay.labels

        marks = _marks(moment, human) if human else []
        if focus.piece is not None:
            marks.append(on_floor(moment.positions[focus.piece], 3.0, theme.TEXT, 0.9))
        if landing := landing_point(forecast):
            colour = theme.faded(theme.TEXT, 0.85)
            marks += [on_floor(landing, 2.0, colour, 0.88), on_floor(landing, 0.45, colour)]
        self._blend(depth_test=False)
        if view.heatmap:
            self._heat.draw(view.heatmap, *PITCH, HEAT_OPACITY)
        self._figures.draw_floor_marks(moment, marks)
        self._stadium.draw_goal_frames()
        self._blend(depth_test=True, depth_write=True)
        self._figures.draw_bodies(moment, effects, self.camera.eye)
        self._blend(depth_test=True)
        self._stadium.draw_see_through()
        self._plans.draw()
        sketches = [sketch(drawing) for drawing in view.before.drawings]
        drawn = [line for each in sketches for line in each.lines]
        self._figures.draw_lines(
            moment, effects, ball.lines + drawn + arrows(view.before.state, focus)
        )
        self._figures.draw_marks(
            ball.marks + self._overlay.marks + plans.ghosts(view.explanations, focus)
        )
        for each in sketches:
            self._figures.draw_discs(each.spheres)
        self._figures.draw_lights(moment, effects)

    def _update_overlay(self, explanations: Sequence[Explanation]) -> None:
        focus = self.focus
        sources: list[object] = [
            explanations,
            focus.pick,
            focus.future,
            focus.piece,
            focus.generation,
            focus.can_edit,
        ]
        sources += [
            focus.only_piece,
            focus.shows_candidates,
            focus.shows_expected,
            focus.shows_future,
        ]
        sources += [seat in focus.hidden_seats for seat in range(2)]
        if not all(map(operator.is_, sources, self._overlay_sources, strict=False)):
            self._overlay, self._overlay_sources = plans.plan_overlay(explanations, focus), sources
            self._plans.set(self._overlay.lines)

    def _show_heat(self, gui: Gui, heatmap: Heatmap) -> None:
        show_legend(gui, heatmap)
        if gui.cursor:
            point = point_under(self.camera, gui.cursor, OUT_OF_SIGHT)
            show_value(gui, heatmap, *PITCH, (point.x, point.z))
            if self.focus.probes_cursor:
                self.focus.probe = replace(self.focus.probe, origin=point)

    def _show_captions(self, gui: Gui, view: View, moment: Moment, human: Human | None) -> None:
        labels = {
            robot: (f"{robot} {role}", 13, theme.TEXT)
            for explanation in view.explanations
            for robot, role in explanation.roles.items()
        }
        if human:
            labels[human.robot] = (icons.ICON_FA_CARET_DOWN, 32, theme.HIGHLIGHT)
        for robot, (text, size, colour) in labels.items():
            if pixel := self.camera.pixel(moment.positions[robot] + UP * 1.2):
                gui.caption(text, (pixel[0], pixel[1] - 13 * gui.scale), size, colour)
        if self.trajectories:
            plans.show_legend(gui, self.focus)
        for place, text, colour in self._labels:
            if pixel := self.camera.pixel(place):
                gui.tag(text, pixel, (12, 10), 13, colour)
        if view.heatmap:
            self._show_heat(gui, view.heatmap)
        if human and moment.world["pack_count"]:
            _show_tank(gui, moment.bodies["nitro"][human.robot] / MAX_NITRO)
        if (remaining := moment.world["reset_ticks"]) and not view.is_over:
            size = 96 if remaining < RESET_TICKS - 8 else 96 - 8 * (remaining - RESET_TICKS + 8)
            colour = theme.faded(theme.SEAT_COLOURS[self._effects.scorer], min(remaining / 20, 1.0))
            gui.caption("GOAL!", gui.place((0.5, 0.22), (gui.centre_shift, 0)), size, colour)


def _human(people: Sequence[Person]) -> Human | None:
    return next((person for person in people if isinstance(person, Human)), None)


def _marks(moment: Moment, human: Human) -> list[Sprite]:
    marks = [on_floor(moment.positions[human.robot], 2.4, theme.HIGHLIGHT, 0.82)]
    if pointer := human.controls.pointer:
        marks.append(on_floor(pointer, 0.9, theme.faded(theme.HIGHLIGHT, 0.8), 0.6))
    return marks


def _show_tank(gui: Gui, share: float) -> None:
    corner = (1.0, 0.0)
    gui.box(corner, (-212, 12), (200, 44), theme.PANEL)
    gui.caption("Nitro", gui.place(corner, (-200, 34)), align=0)
    gui.box(corner, (-152, 27), (128, 14), theme.BUTTON, 4)
    if share > 0:
        gui.box(corner, (-152, 27), (128 * share, 14), PACK_COLOUR, 4)


SCENE = SoccerScene
