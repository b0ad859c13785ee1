"""Runs the real program, and between frames evaluates expressions sent on standard input."""

import json
import queue
import sys
import threading
import time

from imgui_bundle import imgui

import main
from render.app import App

questions = queue.SimpleQueue()
buttons = {}  # the middle of each button in the last frame, by label
captions = []
frames = []  # when each one ended
real_button, real_text, real_frame = imgui.button, imgui.text_unformatted, App.frame


def button(label, size):
    clicked = real_button(label, size)
    low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
    buttons[label] = ((low.x + high.x) / 2, (low.y + high.y) / 2)
    return clicked


def text(line):
    captions.append(line)
    real_text(line)


def frame(app):
    buttons.clear()
    captions.clear()
    real_frame(app)
    frames.append(time.perf_counter())
    while not questions.empty():
        session = app.session
        names = {"app": app, "session": session, "scene": app.stage.scene, **globals()}
        if session:
            names["world"] = session.view.before.state[0]
            names["human"] = next(iter(session.people), None)
        answer = eval(questions.get(), names)
        print(json.dumps(answer, default=lambda value: value.tolist()), flush=True)


def listen():
    for line in sys.stdin:
        questions.put(line)


def run():
    imgui.button, imgui.text_unformatted, App.frame = button, text, frame
    threading.Thread(target=listen, daemon=True).start()
    main.main()


if __name__ == "__main__":
    run()
