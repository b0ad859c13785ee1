"""A slider for each of a bot's settings. They act at once, in play too."""

from functools import partial

from imgui_bundle import imgui

from agents.league.match import check
from agents.settings_file import write_settings
from game.errors import BadInputError
from game.options import Option
from render import theme
from render.gui import Gui
from render.inspector.seats import choose_seat, choose_thinker
from render.saving import save_aside
from render.viewing import Viewing

NAME_WIDTH = 132


def show_tune(gui: Gui, viewing: Viewing) -> None:
    seat = choose_seat(gui, viewing)
    choose_thinker(gui, viewing, seat)
    player = viewing.thinker(seat)
    name, settings = player.kind.name, player.settings
    if not player.kind.is_adjustable:
        gui.text(f"{name} has nothing to set in mid-match.", 15, theme.FAINT_TEXT)
        return
    plays = viewing.history and viewing.own_bot(seat) and seat not in viewing.thinking.advisers
    effect = "Changes act on the match at once." if plays else f"Changes act on {name}'s advice."
    gui.text(effect, 14, theme.FAINT_TEXT)
    options, changes = settings.describe(), {}
    width = (gui.room - 6) / 2
    if gui.button("Reset", (width, 0), hint="Back to the defaults"):
        changes = {key: option.default for key, option in options.items()}
    imgui.same_line()
    if gui.button("Save settings", (width, 0), hint="As a file that a player can load"):
        write = partial(write_settings, player=name, settings=settings)
        message = f"Saved. Play it as {name}:settings={{path}}"
        save_aside(f"{name}-settings", ".json", write, viewing.tell, message=message)
    if imgui.begin_child("options"):
        was_weight = False
        for key, option in options.items():
            if option.is_weight and not was_weight:
                imgui.separator_text("Weights")
            was_weight, value = option.is_weight, getattr(settings, key)
            if (wanted := _show_option(gui, option, value, viewing.thinking.texts[key])) != value:
                changes[key] = wanted
    imgui.end_child()
    if changes:
        try:
            changed = player.with_settings(changes)
            if any(isinstance(value, str) for value in changes.values()):
                check(viewing.game, [changed])  # it may name a file
            viewing.adjust(seat, changed)
        except BadInputError as error:
            viewing.tell(str(error))


def _show_option(gui: Gui, option: Option, value: object, texts: set[str]) -> object:
    title = option.name.replace("_", " ")
    colour = theme.FAINT_TEXT if value == option.default else theme.HIGHLIGHT
    if isinstance(value, str):
        gui.label(title, NAME_WIDTH, colour)
        texts.add(value)
        choices = {word: (word[-24:], "") for word in (*option.choices, *sorted(texts))}
        return gui.dropdown(option.name, choices, value, gui.room)
    if isinstance(value, bool):
        return gui.tick_box(title, value)
    assert isinstance(value, int | float) and option.low is not None and option.high is not None
    wanted = gui.slider(
        title,
        value,
        option.low,
        option.high,
        label_width=NAME_WIDTH,
        colour=colour,
        hint=option.description,
        is_wide=option.high > 20 * (option.default or option.high),
    )
    return type(value)(round(wanted) if isinstance(value, int) else wanted)
