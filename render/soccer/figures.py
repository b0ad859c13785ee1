"""Everything that moves: ball, robots and packs, with their shadows, trails, flames and marks."""

import math

import moderngl
import numpy as np

from agents.league.live import View
from game.records import Array
from game.soccer.arena import nearest_surface
from game.soccer.constants import BALL_RADIUS, FLOOR_BEND, GOAL_LINE, NITRO_ACCELERATION
from game.soccer.world import BALL
from game.vector import UP, Vec
from render import theme
from render.quads import Quads
from render.ribbons import Line, Ribbons
from render.soccer.effects import Effects
from render.theme import Colour

ROBOT_TRAIL_TICKS = 14
FLAME_PUFFS = 7
PACK_COLOUR: Colour = (0.45, 1.0, 0.9, 1.0)
LANDING_HEIGHT = 1.0  # a ball that stays lower needs no landing mark

Sprite = tuple[float, ...]


def on_floor(
    place: Vec, radius: float, colour: Colour, hole: float = 0.0, blur: float = 0.0
) -> Sprite:
    return (*under(place), radius, *colour, hole, blur, 1.0)


def glow(place: Vec, radius: float, colour: Colour, blur: float = 1.0) -> Sprite:
    return (*place, radius, *colour, 0.0, blur, 0.0)


def ring(place: Vec, radius: float, colour: Colour) -> Sprite:
    return (*place, radius, *colour, 1 - 0.16 / radius, 0.0, 0.0)


def under(place: Vec) -> Vec:
    """The point of the floor or the ramp below."""
    inset = min(max(nearest_surface(Vec(place.x, FLOOR_BEND, place.z))[0], 0.0), FLOOR_BEND)
    return Vec(place.x, FLOOR_BEND - math.sqrt(FLOOR_BEND**2 - (FLOOR_BEND - inset) ** 2), place.z)


def landing_point(moments: Array) -> Vec | None:
    """Where the ball next comes down, unless it hardly leaves the floor or scores first."""
    position, rise = moments["position"], moments["velocity"][:, 1]
    bounces = (np.diff(rise) > 0) & (rise[:-1] < 0) & (position[1:, 1] < BALL_RADIUS + FLOOR_BEND)
    tick = int(bounces.argmax()) + 1
    high = position[:tick, 1].max() > BALL_RADIUS + LANDING_HEIGHT
    if bounces.any() and high and abs(position[tick, 2]) < GOAL_LINE:
        return Vec(*position[tick].tolist())
    return None


class Moment:
    """The world between two ticks."""

    def __init__(self, view: View) -> None:
        self.world, after = view.before.state[0], view.after.state[0]
        self.tick = view.before.tick + view.blend
        count = 1 + int(self.world["robot_count"])
        self.bodies = self.world["bodies"][:count]
        kicks_off = self.world["reset_ticks"] and not after["reset_ticks"]
        step = after["bodies"]["position"][:count] - self.bodies["position"]
        self.places = self.bodies["position"] + step * (0.0 if kicks_off else view.blend)
        self.positions = [Vec(*place) for place in self.places.tolist()]
        self.ball = self.positions[BALL]

    def team(self, robot: int) -> int:
        return int(robot > len(self.bodies) // 2)

    @property
    def robots(self) -> range:
        return range(1, len(self.bodies))


class Figures:
    def __init__(self, gl: moderngl.Context) -> None:
        self._sprites = Quads(gl, "sprite", "4f 4f 3f", "centre_and_radius", "colour", "shape")
        self._spheres = Quads(gl, "sphere", "4f 4f 1f", "centre_and_radius", "rotation", "side")
        self._lines = Ribbons(gl)

    def draw_floor_marks(self, moment: Moment, marks: list[Sprite]) -> None:
        shadows = [
            on_floor(
                place,
                radius * (1.25 + 0.02 * place.y),
                (0, 0, 0.02, 0.62 - 0.015 * place.y),
                blur=0.5,
            )
            for place, radius in zip(
                moment.positions, moment.bodies["radius"].tolist(), strict=True
            )
        ]
        rings = [
            on_floor(
                moment.positions[robot],
                1.6,
                theme.faded(theme.SEAT_COLOURS[moment.team(robot)], 0.75),
                0.84,
            )
            for robot in moment.robots
        ]
        pads = [
            on_floor(Vec(*place), 1.7, theme.faded(PACK_COLOUR, 0.2 if wait else 0.7), 0.85)
            for place, wait in _packs(moment)
        ]
        self._sprites.draw(pads + shadows + rings + marks)

    def draw_bodies(self, moment: Moment, effects: Effects, eye: Array) -> None:
        radii = moment.bodies["radius"].tolist()
        rows = [(*moment.ball, BALL_RADIUS, *effects.ball_rotation, -1.0)]
        for robot in moment.robots:
            half_turn = effects.headings[robot] / 2
            rotation = (0.0, math.sin(half_turn), 0.0, math.cos(half_turn))
            rows.append((*moment.positions[robot], radii[robot], *rotation, moment.team(robot)))
        rows.sort(
            key=lambda row: -math.dist(row[:3], eye)
        )  # their soft edges blend with what is behind
        self._spheres.draw(rows)

    def draw_lines(self, moment: Moment, effects: Effects, extra: list[Line]) -> None:
        trail = np.array(
            [*(places[: len(moment.places)] for places in effects.trail), moment.places]
        )
        colour = (
            theme.TEXT if effects.last_hitter is None else theme.SEAT_COLOURS[effects.last_hitter]
        )
        lines = [Line(trail[:, BALL], theme.faded(colour, 0.7), 9.0, tail=0.0)]
        for robot in moment.robots:
            colour = theme.faded(theme.SEAT_COLOURS[moment.team(robot)], 0.55)
            lines.append(Line(trail[-ROBOT_TRAIL_TICKS:, robot], colour, 7.0, tail=0.0))
        lines.append(
            Line(np.array([under(moment.ball), moment.ball]), theme.faded(theme.TEXT, 0.75), 1.6)
        )
        self._lines.set(lines + extra)
        self._lines.draw()

    def draw_discs(self, rows: Array) -> None:
        """From rows of centre, radius and colour."""
        self._sprites.draw(np.pad(rows, ((0, 0), (0, 3))))

    def draw_marks(self, marks: list[Sprite]) -> None:
        self._sprites.draw(marks)

    def draw_lights(self, moment: Moment, effects: Effects) -> None:
        sprites = []
        for place, wait in _packs(moment):
            if not wait:
                centre = Vec(*place) + UP * (0.2 * math.sin(moment.tick / 12))
                sprites += [
                    glow(centre, 1.7, theme.faded(PACK_COLOUR, 0.6)),
                    glow(centre, 0.55, theme.TEXT, 0.2),
                ]
        for robot, thrust in zip(moment.positions, moment.bodies["thrust"].tolist(), strict=True):
            if any(thrust):
                sprites += _flame(robot, Vec(*thrust) / NITRO_ACCELERATION, moment.tick)
        particles = [burst.sprites(moment.tick) for burst in effects.bursts]
        self._sprites.draw(np.concatenate([np.reshape(sprites, (-1, 11)), *particles]))


def _packs(moment: Moment) -> list[tuple[list[float], int]]:
    packs = moment.world["packs"][: moment.world["pack_count"]]
    return list(zip(packs["position"].tolist(), packs["respawn_ticks"].tolist(), strict=True))


def _flame(robot: Vec, direction: Vec, tick: float) -> list[Sprite]:
    """From the red tip to the white root, so that the root is drawn on top."""
    puffs = []
    for puff in range(FLAME_PUFFS, 0, -1):
        far = puff / FLAME_PUFFS
        flicker = 1 + 0.2 * math.sin(2.1 * tick + 1.7 * puff)
        colour = (1.0, 1.05 - 0.75 * far, max(1 - 2.2 * far, 0.05), 1 - 0.45 * far)
        puffs.append(
            glow(robot - direction * (0.8 + 3.2 * far), (1.15 - 0.65 * far) * flicker, colour, 0.6)
        )
    return puffs
