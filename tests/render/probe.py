"""Runs the real program, and between frames evaluates expressions sent on standard input."""

import json
import queue
import sys
import threading
import time

import pygame  # noqa: F401 - for the questions
from imgui_bundle import imgui

import main
from render.app import App

questions = queue.SimpleQueue()
buttons = {}  # a point on each button, list and list entry in the last frame, by label
captions = []
frames = []  # when each one ended
real_text, real_frame = imgui.text_unformatted, App.frame


def noting_place(widget):
    def noted(label, *arguments):
        start = imgui.get_cursor_screen_pos()
        buttons[label] = (start.x + 12, start.y + 8)
        return widget(label, *arguments)

    return noted


def text(line):
    captions.append(line)
    real_text(line)


def tab(title):
    """The middle of a docked panel's tab."""
    place = imgui.internal.find_window_by_name(title).dc.dock_tab_item_rect.get_center()
    return place.x, place.y


def frame(app):
    buttons.clear()
    captions.clear()
    real_frame(app)
    frames.append(time.perf_counter())
    while not questions.empty():
        session = app.session
        names = {"app": app, "session": session, "scene": (session or app).stage.scene, **globals()}
        if session:
            names["world"] = session.view.before.state[0]
            names["human"] = next(iter(session.people), None)
        answer = eval(questions.get(), names)
        print(json.dumps(answer, default=lambda value: value.tolist()), flush=True)


def listen():
    for line in sys.stdin:
        questions.put(line)


def run():
    for name in (
        "button",
        "invisible_button",
        "checkbox",
        "begin_combo",
        "selectable",
        "drag_float",
        "slider_float",
        "slider_int",
    ):
        setattr(imgui, name, noting_place(getattr(imgui, name)))
    imgui.text_unformatted, App.frame = text, frame
    threading.Thread(target=listen, daemon=True).start()
    main.main()


if __name__ == "__main__":
    run()
