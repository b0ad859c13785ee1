"""The plans that a bot tried: a table, one plan's score by term, and how the search went."""

from collections.abc import Mapping, Sequence

import numpy as np
from imgui_bundle import imgui, implot

from agents.agent import Candidates, Explanation, Trace
from game.records import Array
from render import theme
from render.gui import Gui, packed
from render.inspector.plots import line, plot
from render.inspector.seats import choose_seat, choose_thinker, show_source
from render.viewing import Viewing

TABLE_HEIGHT, PLOT_HEIGHT = 100, 64
BAR_HEIGHT, NAME_WIDTH, VALUE_WIDTH = 14, 88, 50
SMALLEST_TERM = 0.05
TABLE_FLAGS = (
    imgui.TableFlags_.sortable | imgui.TableFlags_.scroll_y | imgui.TableFlags_.row_bg
)  # fmt: skip


def show_plans(gui: Gui, viewing: Viewing) -> None:
    focus, explanations = viewing.focus, viewing.view.explanations
    for seat, explanation in enumerate(explanations):
        if focus.piece in explanation.roles:
            focus.look_at_seat(seat)
    seat = choose_seat(gui, viewing)
    choose_thinker(gui, viewing, seat)
    show_source(gui, viewing, seat)
    explanation = explanations[seat] if explanations else Explanation()
    piece = _choose_piece(gui, viewing, explanation)
    traces = [each for each in explanation.traces if each.piece == piece]
    if found := [each for each in explanation.searches if each.piece == piece]:
        _show_search(gui, viewing, found[0])
    elif explanation.roles:
        gui.text("It is not searching now: it runs to its post.", 15, theme.FAINT_TEXT)
    elif any(each.score for each in traces):
        _show_traces(gui, traces)
    else:
        text = "This player shows no scored plans. Ask a bot, above, what it would do."
        gui.text(text, 15, theme.FAINT_TEXT)


def _choose_piece(gui: Gui, viewing: Viewing, explanation: Explanation) -> int | None:
    """Until the viewer picks one, it is whichever searched most."""
    focus, roles = viewing.focus, explanation.roles
    if not roles:
        return next((each.piece for each in explanation.traces), None)
    busiest = max(
        explanation.searches,
        key=lambda each: (each.chosen is not None, len(each.lengths)),
        default=None,
    )
    piece = focus.piece if focus.piece in roles else busiest.piece if busiest else min(roles)
    labels = {f"{each} {role}###piece{each}": each for each, role in roles.items()}
    chosen = gui.choice("piece", labels, piece, gui.room)
    if chosen != piece:
        focus.piece = chosen
    return chosen


def _show_search(gui: Gui, viewing: Viewing, candidates: Candidates) -> None:
    focus, scores, generations = viewing.focus, candidates.scores, candidates.generations
    last = int(generations.max())
    imgui.set_next_item_width(-1)
    upto = last + 1 if focus.generation is None else min(focus.generation, last)
    text = f"{len(scores):,} plans; drag for one generation" if upto > last else "Generation %d"
    moved, upto = imgui.slider_int("##generation", upto, 0, last + 1, text)
    if moved:
        viewing.paused = viewing.trajectories = True
        focus.generation, focus.piece = (None if upto > last else upto), candidates.piece
    rows = np.flatnonzero((generations == upto) | (upto > last))
    columns = {"Score": scores, "Gen.": generations}
    columns |= {name.title(): ticks for name, ticks in candidates.events.items()}
    picked = focus.picked_in(candidates)
    if (clicked := _show_table(gui, columns, rows, picked, candidates.chosen)) is not None:
        viewing.paused = viewing.trajectories = True
        focus.pick, focus.piece = (candidates.piece, clicked), candidates.piece
    row = int(scores.argmax()) if picked is None else picked
    which = "Its choice" if row == candidates.chosen else f"Plan {row + 1}"
    note = ", but it runs to its post" if picked is None else ""
    gui.text(f"{which} scores {scores[row]:.1f}{note}", 15, bold=True)
    _show_terms(gui, dict(zip(candidates.term_names, candidates.terms[row].tolist(), strict=True)))

    _show_convergence(gui, scores, generations)


def _show_convergence(gui: Gui, scores: Array, generations: Array) -> None:
    steps = np.unique(generations)
    best = np.maximum.accumulate([scores[generations == step].max() for step in steps])
    typical = np.array([np.median(scores[generations == step]) for step in steps])
    low, high = float(typical.min()), float(best.max())
    spare, title = (
        max((high - low) * 0.1, 0.5),
        "By generation: the best so far, and the median plan",
    )
    with plot(
        gui, title, PLOT_HEIGHT, (0, max(steps[-1], 1)), (low - spare, high + spare)
    ) as is_open:
        if is_open:
            implot.setup_axis_ticks(implot.ImAxis_.x1, steps.astype(float).tolist())
            implot.setup_axis_ticks(implot.ImAxis_.y1, sorted({round(low), round(high)}))
            line(gui, steps, typical, theme.FAINT_TEXT)
            line(gui, steps, best, theme.HIGHLIGHT)


def _show_traces(gui: Gui, traces: Sequence[Trace]) -> None:
    scores = np.array([each.score for each in traces])
    kinds = [each.kind for each in traces]
    chosen = next((kinds.index(kind) for kind in ("outcome", "chosen") if kind in kinds), None)
    _show_table(gui, {"Score": scores}, np.flatnonzero(scores), chosen, chosen)
    if chosen is not None:
        _show_terms(gui, traces[chosen].terms)


def _show_table(
    gui: Gui, columns: Mapping[str, Array], rows: Array, picked: int | None, chosen: int | None
) -> int | None:
    """Returns the row that was clicked."""
    if not imgui.begin_table("plans", 1 + len(columns), TABLE_FLAGS, (0, TABLE_HEIGHT * gui.scale)):
        return None
    imgui.table_setup_scroll_freeze(0, 1)
    imgui.table_setup_column("Plan")
    first = imgui.TableColumnFlags_.default_sort | imgui.TableColumnFlags_.prefer_sort_descending
    for number, name in enumerate(columns):
        imgui.table_setup_column(name, 0 if number else first)
    imgui.table_headers_row()
    values, clicked = list(columns.values()), None
    if (order := imgui.table_get_sort_specs()) and order.specs_count:
        spec = order.get_specs(0)
        keys = values[spec.column_index - 1][rows] if spec.column_index else rows
        rising = spec.get_sort_direction() == imgui.SortDirection.ascending
        rows = rows[np.argsort(keys if rising else -keys, kind="stable")]
    clipper = imgui.ListClipper()
    clipper.begin(len(rows))
    while clipper.step():
        for row in rows[clipper.display_start : clipper.display_end].tolist():
            imgui.table_next_column()
            label = f"{'chosen' if row == chosen else row + 1}##plan{row}"
            if imgui.selectable(label, row == picked, imgui.SelectableFlags_.span_all_columns)[0]:
                clicked = row
            for number, column in enumerate(values):
                imgui.table_next_column()
                value = column[row]
                imgui.text_unformatted(
                    f"{value:.2f}" if not number else str(value) if value >= 0 else "-"
                )
    imgui.end_table()
    return clicked


def _show_terms(gui: Gui, terms: Mapping[str, float]) -> None:
    """Bars from a middle line, the largest first."""
    shown = sorted(terms.items(), key=lambda term: -abs(term[1]))
    shown = [(name, value) for name, value in shown if abs(value) >= SMALLEST_TERM]
    if not shown:
        return
    canvas, (left, top), scale = (
        imgui.get_window_draw_list(),
        imgui.get_cursor_screen_pos(),
        gui.scale,
    )
    half = max(gui.room - NAME_WIDTH - VALUE_WIDTH, 10) * scale / 2
    middle, unit = left + (NAME_WIDTH + VALUE_WIDTH) * scale + half, half / abs(shown[0][1])
    with gui.font(13):
        for row, (name, value) in enumerate(shown):
            y, text = top + row * BAR_HEIGHT * scale, f"{value:+.1f}"
            canvas.add_text((left, y), packed(theme.FAINT_TEXT), name.replace("_", " "))
            x = left + (NAME_WIDTH + VALUE_WIDTH - 6) * scale - imgui.calc_text_size(text).x
            canvas.add_text((x, y), packed(theme.TEXT), text)
            start, end = sorted((middle, middle + value * unit))
            colour = packed(theme.GOOD if value > 0 else theme.BAD)
            canvas.add_rect_filled((start, y + 2 * scale), (end + 1, y + 12 * scale), colour)
    gui.gap(len(shown) * BAR_HEIGHT)
