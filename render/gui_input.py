"""pygame's events, passed on to imgui. Its own backend fails on the mouse's side buttons."""

import pygame
from imgui_bundle import imgui

MOUSE_BUTTONS = {pygame.BUTTON_LEFT: 0, pygame.BUTTON_RIGHT: 1, pygame.BUTTON_MIDDLE: 2}
EDITING_KEYS = {
    pygame.K_BACKSPACE: imgui.Key.backspace,
    pygame.K_DELETE: imgui.Key.delete,
    pygame.K_LEFT: imgui.Key.left_arrow,
    pygame.K_RIGHT: imgui.Key.right_arrow,
    pygame.K_HOME: imgui.Key.home,
    pygame.K_END: imgui.Key.end,
    pygame.K_RETURN: imgui.Key.enter,
    pygame.K_KP_ENTER: imgui.Key.keypad_enter,
    pygame.K_ESCAPE: imgui.Key.escape,
}


def is_typing() -> bool:
    return imgui.get_io().want_text_input


def tell_imgui(event: pygame.event.Event) -> None:
    io = imgui.get_io()
    if event.type == pygame.MOUSEMOTION:
        io.add_mouse_pos_event(*event.pos)
    elif event.type == pygame.TEXTINPUT and is_typing():
        io.add_input_characters_utf8(event.text)
    elif event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in EDITING_KEYS:
        io.add_key_event(EDITING_KEYS[event.key], event.type == pygame.KEYDOWN)
    elif event.type == pygame.MOUSEWHEEL:
        io.add_mouse_wheel_event(event.x, event.y)
    elif (
        event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        and event.button in MOUSE_BUTTONS
    ):
        io.add_mouse_pos_event(*event.pos)
        down = event.type == pygame.MOUSEBUTTONDOWN
        io.add_mouse_button_event(MOUSE_BUTTONS[event.button], down)
