"""The heading of a panel that is about one seat's bot."""

from agents.agent import Person
from render import theme
from render.gui import Gui
from render.viewing import Viewing

OWN = ""


def choose_seat(gui: Gui, viewing: Viewing) -> int:
    focus = viewing.focus
    names = {theme.SEAT_NAMES[seat]: seat for seat in range(viewing.seats)}
    seat = gui.choice("seat", names, focus.probe.seat, gui.room) if len(names) > 1 else 0
    if seat != focus.probe.seat:
        focus.look_at_seat(seat)
        focus.piece = None
    return seat


def choose_thinker(gui: Gui, viewing: Viewing, seat: int) -> None:
    """Any bot can be asked what it would do in this seat."""
    advisers, roster = viewing.thinking.advisers, viewing.stage.roster
    stands_in = not (viewing.own_bot(seat) or viewing.is_live(seat))
    own = f"{roster.adviser}, in its place" if stands_in else viewing.title(seat)[:32]
    choices = {OWN: (own, "")} | {
        kind.name: (kind.name, kind.summary)
        for kind in roster.agents
        if kind.name != Person.name and (viewing.seats == 1 or not kind.plays_alone)
    }
    before = advisers[seat].kind.name if seat in advisers else OWN
    gui.label("Ask", 40)
    chosen = gui.dropdown("thinker", choices, before, gui.room)
    if chosen == OWN:
        advisers.pop(seat, None)
    elif chosen != before:
        advisers[seat] = roster.player(chosen)


def show_source(gui: Gui, viewing: Viewing, seat: int) -> None:
    thought, name = viewing.thinking.thoughts.get(seat), viewing.thinker(seat).kind.name
    if not thought and viewing.is_live(seat) and seat not in viewing.thinking.advisers:
        text = "Live: the decision being played" if viewing.own_bot(seat) else "Live"
        colour = theme.GOOD
    elif not thought:
        text, colour = "Thinking...", theme.FAINT_TEXT
    elif thought.problem:
        text, colour = thought.problem, theme.BAD
    elif thought.is_recorded:
        text, colour = "Recorded: what it really decided at this tick", theme.GOOD
    else:
        text, colour = f"Recomputed: what {name} would do here", theme.HIGHLIGHT
    gui.text(text, 14, colour)
