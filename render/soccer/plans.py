"""The bots' explanations as lines on the pitch, with their legend."""

from collections.abc import Sequence

from agents.agent import Explanation
from render import theme
from render.gui import Gui
from render.ribbons import Line

CORNER = (0.0, 0.0)
BALL_PATH = theme.faded(theme.TEXT, 0.9)


def _lightened(colour: theme.Colour, share: float, alpha: float) -> theme.Colour:
    red, green, blue = (part + (1 - part) * share for part in colour[:3])
    return red, green, blue, alpha


def plan_lines(explanations: Sequence[Explanation]) -> list[Line]:
    """Better candidates are brighter, and the chosen plans are drawn last."""
    candidates, chosen = [], []
    for colour, explanation in zip(theme.SEAT_COLOURS, explanations, strict=False):
        for piece in {trace.piece for trace in explanation.traces}:
            traces = [trace for trace in explanation.traces if trace.piece == piece]
            tried = sorted(
                (each for each in traces if each.kind == "candidate"), key=lambda each: each.score
            )
            for rank, trace in enumerate(tried):
                shade = _lightened(colour, 0.3, 0.3 + 0.45 * rank / len(tried))
                candidates.append(Line(trace.points[::2], shade, 1.3))
            for trace in traces:
                if trace.kind == "chosen":
                    chosen.append(Line(trace.points, _lightened(colour, 0.15, 1.0), 4.5))
                elif trace.kind == "outcome":
                    chosen.append(Line(trace.points[::-1], theme.HIGHLIGHT, 3.2, tail=0.4))
    return candidates + chosen


def show_legend(gui: Gui) -> None:
    teams = theme.SEAT_COLOURS[:2]
    entries = (
        ("Ball, if left alone", (BALL_PATH,), 2.5),
        ("Plans tried", teams, 1.5),
        ("Plan chosen", teams, 5.0),
        ("Ball after that plan", (theme.HIGHLIGHT,), 3.0),
    )
    gui.box(CORNER, (12, 12), (190, 104), theme.PANEL)
    for row, (text, colours, width) in enumerate(entries):
        y, part = 31 + 22 * row, 30 / len(colours)
        for index, colour in enumerate(colours):
            gui.box(CORNER, (24 + index * part, y - width / 2), (part, width), colour, 0)
        gui.caption(text, gui.place(CORNER, (64, y)), 15, align=0)
