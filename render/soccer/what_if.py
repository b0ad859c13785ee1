"""The panel for setting a position up by hand, and for saved positions."""

from functools import partial

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from agents.learning.memory import data_folder
from game.errors import BadInputError
from game.soccer.constants import GOAL_LINE, HALF_WIDTH, HEIGHT
from game.soccer.positions import SET_PIECES, SUFFIX, read_position, with_body, write_position
from game.soccer.world import BALL
from game.text import printable
from game.vector import Vec
from render import theme
from render.gui import Gui
from render.saving import save_aside
from render.setup import Setup
from render.soccer.handles import motion_of
from render.viewing import Viewing

AXES = ("Across", "Up", "Along")
PLACES = ((-HALF_WIDTH, HALF_WIDTH), (0.0, HEIGHT), (-GOAL_LINE, GOAL_LINE))
FASTEST = 60.0


def open_position(viewing: Viewing, name_or_file: str) -> None:
    try:
        game, state = read_position(name_or_file)
    except BadInputError as error:
        viewing.tell(str(error))
        return
    players = [viewing.successor(seat) for seat in range(viewing.seats)]
    viewing.branch = Setup(game, players, viewing.seed, paused=True, start=state)
    viewing.paused = viewing.trajectories = True


def show_what_if(gui: Gui, viewing: Viewing) -> None:
    if viewing.focus.can_edit:
        _show_editor(gui, viewing)
    elif gui.button(f"{icons.ICON_FA_PAUSE}  Pause to move things", (gui.room, 0)):
        viewing.step(0)
    imgui.separator_text("Positions")
    folder = data_folder() / "positions"
    if gui.button("Save this position", (gui.room, 0)):
        write = partial(write_position, state=viewing.view.before.state)
        save_aside("position", SUFFIX, write, viewing.tell, folder=folder)
    names = {name.replace("-", " ").capitalize(): name for name in SET_PIECES}
    names |= {printable(path.stem): str(path) for path in sorted(folder.glob(f"*{SUFFIX}"))}
    for title, source in names.items():
        if imgui.selectable(title, False)[0]:
            open_position(viewing, source)


def velocity_sliders(gui: Gui, velocity: Vec) -> Vec:
    parts = zip(AXES, velocity, strict=True)
    return Vec(
        *(gui.slider(f"Speed {axis.lower()}", part, -FASTEST, FASTEST) for axis, part in parts)
    )


def _show_editor(gui: Gui, viewing: Viewing) -> None:
    focus, state = viewing.focus, viewing.view.before.state
    gui.text("Drag the ball or a robot. Right-drag sets its velocity.", 14, theme.FAINT_TEXT)
    bodies = {"Ball": BALL} | {
        str(each): each for each in range(1, 1 + state["robot_count"].item())
    }
    body = gui.choice("body", bodies, focus.piece or BALL, gui.room)
    if body != (focus.piece or BALL):
        focus.piece = body
    place, velocity = motion_of(state, body)
    limits = zip(AXES, place, PLACES, strict=True)
    wanted = Vec(*(gui.slider(name, part, *span) for name, part, span in limits))
    sent = velocity_sliders(gui, velocity)
    if (wanted, sent) != (place, velocity):
        focus.edited, focus.piece = with_body(state, body, wanted, sent), body
    imgui.begin_disabled(focus.edited is None)
    width = (gui.room - 6) / 2
    if gui.button(f"{icons.ICON_FA_PLAY}  Play it out", (width, 0), lit=focus.edited is not None):
        viewing.paused = False
    imgui.same_line()
    if gui.button("Undo", (width, 0), hint="Back to what really happened"):
        focus.edited = None
    imgui.end_disabled()
