"""The bots' explanations as lines and marks on the pitch, with their legend."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from imgui_bundle import implot

from agents.agent import Candidates, Explanation
from game.records import Array
from game.soccer.constants import BALL_RADIUS, GOAL_LINE, GRAVITY, ROBOT_RADIUS, TICK
from game.soccer.world import BALL
from game.vector import Vec
from render import theme
from render.focus import Focus
from render.gui import Gui
from render.heat import COLOUR_STEPS, palette
from render.ribbons import Line
from render.soccer.figures import Sprite, glow, on_floor, ring

BALL_PATH = theme.faded(theme.TEXT, 0.9)
EXPECTED: theme.Colour = (0.45, 1.0, 0.9, 0.95)
HAPPENED: theme.Colour = (1.0, 0.22, 0.2, 1.0)
DRAWN_CANDIDATES = 36  # for each robot, spread evenly from worst to best
DRAWN_TICKS = 40  # of a robot's path, or up to its last event
SOFTEST_BOUNCE = 2.0
GHOST_SPEED, GHOST_REST = 0.5, 15  # the share of real time, and ticks between its runs

type Label = tuple[Vec, str, theme.Colour]


@dataclass
class Overlay:
    lines: list[Line] = field(default_factory=list)
    marks: list[Sprite] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)


def _point(row: Array) -> Vec:
    return Vec(*row.tolist())


def _dashes(points: Array, colour: theme.Colour, width: float) -> list[Line]:
    return [Line(points[tick : tick + 3], colour, width) for tick in range(0, len(points), 4)]


def _score_colours() -> Array:
    return palette(implot.Colormap_.plasma)[COLOUR_STEPS // 6 :]


def ball_overlay(forecast: Array) -> Overlay:
    """The untouched ball's path as far as a goal, with a ring at each bounce."""
    scored = np.abs(forecast["position"][:, 2]) > GOAL_LINE
    end = int(scored.argmax()) if scored.any() else len(forecast) - 1
    path = forecast["position"][: end + 1]
    jolts = np.diff(forecast["velocity"][: end + 1], axis=0) + np.array([0, GRAVITY * TICK, 0])
    hit = np.linalg.norm(jolts, axis=1) > SOFTEST_BOUNCE
    bounces = np.flatnonzero(hit & ~np.append(False, hit[:-1])) + 1
    overlay = Overlay([Line(path[::-1], BALL_PATH, 2.6, tail=0.3)])
    overlay.marks += [ring(_point(path[tick]), 0.7, BALL_PATH) for tick in bounces]
    if scored.any() and end:
        overlay.marks.append(ring(_point(path[-1]), BALL_RADIUS, theme.HIGHLIGHT))
        overlay.labels.append((_point(path[-1]), f"goal in {end * TICK:.1f} s", theme.HIGHLIGHT))
    return overlay


def plan_overlay(explanations: Sequence[Explanation], focus: Focus) -> Overlay:
    """The plans that matter most are drawn last."""
    overlay, chosen = Overlay(), Overlay()
    for seat, explanation in enumerate(explanations):
        if seat in focus.hidden_seats:
            continue
        colour, alone = theme.SEAT_COLOURS[seat], focus.piece if focus.only_piece else None
        for candidates in explanation.searches:
            if alone and candidates.piece != alone:
                continue
            if focus.shows_candidates:
                generation = focus.generation if candidates.piece == focus.piece else None
                overlay.lines += _candidate_lines(candidates, generation)
            if (row := focus.picked_in(candidates)) is not None:
                is_choice = row == candidates.chosen
                is_labelled = focus.can_edit and focus.piece == candidates.piece
                _add_plan(chosen, candidates, row, colour if is_choice else theme.TEXT, is_labelled)
        for trace in explanation.traces:
            if trace.kind == "expected":
                if focus.shows_expected and (not alone or alone in explanation.roles):
                    overlay.lines += _dashes(trace.points, EXPECTED, 2.2)
            elif not alone or trace.piece == alone:
                overlay.lines.append(
                    Line(trace.points, colour, 3.0 if trace.kind == "chosen" else 1.3)
                )
                overlay.marks.append(on_floor(_point(trace.points[-1]), 0.6, colour))
    if focus.future is not None and focus.shows_future:
        chosen.lines += _future_lines(focus.future, focus)
    return Overlay(overlay.lines + chosen.lines, overlay.marks + chosen.marks, chosen.labels)


def _drawn_path(candidates: Candidates, row: int) -> Array:
    last = max([DRAWN_TICKS, *(ticks[row] for ticks in candidates.events.values())])
    return candidates.paths[row, : min(candidates.lengths[row], last + 1)]


def _candidate_lines(candidates: Candidates, generation: int | None) -> list[Line]:
    """Coloured by rank, since a few disasters would leave all other scores one colour."""
    ranked, colours = np.argsort(candidates.scores, kind="stable"), _score_colours()
    shades = np.linspace(0, len(colours) - 1, len(ranked)).astype(int)
    if generation is not None:
        kept = candidates.generations[ranked] == min(generation, candidates.generations.max())
        ranked, shades = ranked[kept], shades[kept]
    picks = np.linspace(0, len(ranked) - 1, min(len(ranked), DRAWN_CANDIDATES)).astype(int)
    return [
        Line(
            _drawn_path(candidates, row)[::2],
            theme.faded(colour, 0.85),
            1.4,
        )
        for row, colour in zip(ranked[picks].tolist(), colours[shades[picks]].tolist(), strict=True)
    ]


def _add_plan(
    overlay: Overlay, candidates: Candidates, row: int, colour: theme.Colour, is_labelled: bool
) -> None:
    length, path = candidates.lengths[row], _drawn_path(candidates, row)
    overlay.lines += [Line(path, theme.NIGHT, 7.0), Line(path, colour, 4.5)]
    tick = -1
    for name, ticks in candidates.events.items():
        if 0 <= (tick := int(ticks[row])) < len(path):
            overlay.marks.append(ring(_point(path[tick]), ROBOT_RADIUS, theme.TEXT))
            if is_labelled and tick > 1:
                overlay.labels.append((_point(path[tick]), f"{name} +{tick}", theme.TEXT))
    if tick >= 0:
        outcome = candidates.outcomes[row, tick:length]
        overlay.lines.append(Line(outcome[::-1], theme.HIGHLIGHT, 3.2, tail=0.4))


def _future_lines(states: Array, focus: Focus) -> list[Line]:
    kicks_off = np.diff(states["reset_ticks"].astype(bool).astype(int)) < 0
    places = states["bodies"]["position"][
        : int(kicks_off.argmax()) + 1 if kicks_off.any() else None
    ]
    lines = _dashes(places[:, BALL], HAPPENED, 3.0)
    if focus.piece:
        lines += _dashes(places[: DRAWN_TICKS + 1, focus.piece], HAPPENED, 2.2)
    return lines


def ghosts(explanations: Sequence[Explanation], focus: Focus) -> list[Sprite]:
    """The picked plan, played over and over by a see-through robot and ball."""
    for seat, explanation in enumerate(explanations):
        for candidates in explanation.searches:
            if focus.pick and focus.picks_from(candidates):
                row, ticks = focus.pick[1], int(time.monotonic() * GHOST_SPEED / TICK)
                length = int(candidates.lengths[row])
                tick = min(ticks % (length + GHOST_REST), length - 1)
                robot, ball = candidates.paths[row, tick], candidates.outcomes[row, tick]
                return [
                    glow(
                        _point(robot), ROBOT_RADIUS, theme.faded(theme.SEAT_COLOURS[seat], 0.7), 0.1
                    ),
                    ring(_point(robot), ROBOT_RADIUS, theme.TEXT),
                    glow(_point(ball), BALL_RADIUS, theme.faded(theme.TEXT, 0.5), 0.1),
                ]
    return []


def show_legend(gui: Gui, focus: Focus) -> None:
    colours = _score_colours()
    ramp = [tuple(each) for each in colours[:: len(colours) // 5].tolist()]
    entries = [
        ("Ball, if left alone", [BALL_PATH], 2.5),
        ("Plans tried, worst to best", ramp, 3.0),
        ("Plan chosen", list(theme.SEAT_COLOURS[:2]), 5.0),
        ("Ball after that plan", [theme.HIGHLIGHT], 3.0),
        ("Expected of a rival", [EXPECTED, theme.CLEAR] * 3, 2.5),
    ]
    if focus.future is not None and focus.shows_future:
        entries.append(("What really happened", [HAPPENED, theme.CLEAR] * 3, 3.0))
    corner = gui.free_corner()
    top = 68 if any(corner) else 12  # moved in, it would meet the scoreboard
    gui.box(corner, (12, top), (212, 14 + 19 * len(entries)), theme.PANEL)
    for row, (text, parts, width) in enumerate(entries):
        y, part = top + 16 + 19 * row, 30 / len(parts)
        for index, colour in enumerate(parts):
            gui.box(corner, (22 + index * part, y - width / 2), (part, width), colour, 0)
        gui.caption(text, gui.place(corner, (60, y)), 14, align=0)
