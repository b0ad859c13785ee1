"""Who gets each event: a panel, a key's binding, or the scene."""

from pathlib import Path

import pygame

from render.gui import Gui
from render.gui_input import is_typing, tell_imgui
from render.programme import Programme
from render.viewing import Viewing

RELEASES = (pygame.KEYUP, pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST)
STARTING_KEYS = (
    pygame.KSCAN_RETURN,
    pygame.KSCAN_UP,
    pygame.KSCAN_DOWN,
    pygame.KSCAN_LEFT,
    pygame.KSCAN_RIGHT,
)
MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)


def route(event: pygame.event.Event, gui: Gui, programme: Programme) -> None:
    tell_imgui(event)
    session = programme.session
    if event.type == pygame.QUIT:
        programme.has_ended = True
    elif event.type == pygame.DROPFILE:
        programme.open_dropped(Path(event.file))
    elif not session:
        return
    elif event.type in RELEASES:
        session.stage.scene.handle(event, session.people)
    elif event.type == pygame.KEYDOWN:
        if not (is_typing() or gui.has_dropdown):
            _press(event, session, in_menu=programme.in_menu)
    elif event.type in MOUSE_EVENTS and not (programme.in_menu or _is_for_panel(event, gui)):
        is_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if session.waiting and is_click:
            session.waiting = False
        else:
            session.stage.scene.handle(event, session.people)


def _is_for_panel(event: pygame.event.Event, gui: Gui) -> bool:
    """Motion never is: a hand that strays over a panel in play still steers."""
    point = getattr(event, "pos", None) or pygame.mouse.get_pos()
    return event.type != pygame.MOUSEMOTION and gui.covers(point)


def _press(event: pygame.event.Event, session: Viewing, *, in_menu: bool) -> None:
    if event.scancode == pygame.KSCAN_ESCAPE and (session.help or session.offers_branch):
        session.help = session.offers_branch = False
    elif in_menu and event.scancode != pygame.KSCAN_ESCAPE:
        return
    elif binding := next(
        (each for each in session.bindings if each.scancode == event.scancode), None
    ):
        binding.act()
    else:
        if event.scancode in STARTING_KEYS:
            session.waiting = False
        session.stage.scene.handle(event, session.people)
