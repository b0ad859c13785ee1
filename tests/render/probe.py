"""Runs the real program, and between frames evaluates expressions sent on standard input."""

import ctypes
import json
import queue
import sys
import threading
import time

import pygame
from imgui_bundle import imgui

import main
from agents.league.history import Rerun
from render import user_input
from render.app import App
from render.inspector.panels import TITLES

questions = queue.SimpleQueue()
buttons = {}  # a point on each button, list and list entry in the last frame, by label
captions = []
frames = []  # when each one ended
typed = []  # the characters that the keys have given
refuses_to_quit, may_recall = threading.Event(), threading.Event()
real_text, real_frame = imgui.text_unformatted, App.frame


def noting_place(widget):
    def noted(label, *arguments):
        start, scale = imgui.get_cursor_screen_pos(), imgui.get_style().font_scale_main
        buttons[label] = (start.x + 12 * scale, start.y + 8 * scale)
        return widget(label, *arguments)

    return noted


def text(line):
    captions.append(line)
    real_text(line)


def tab(title):
    """The middle of a docked panel's tab."""
    place = imgui.internal.find_window_by_name(title).dc.dock_tab_item_rect.get_center()
    return place.x, place.y


def tabs():
    return [tab(each) for each in TITLES if imgui.internal.find_window_by_name(each)]


def noting_text(event, real=user_input.tell_imgui):
    if event.type == pygame.TEXTINPUT and imgui.get_io().want_text_input:
        typed.append(event.text)
    real(event)


def hold_recall(real=Rerun.recall):
    """As a slow bot would, until `may_recall` is set."""
    Rerun.recall = lambda *arguments: may_recall.wait() and real(*arguments)


def heap_megabytes():
    """What glibc has handed out and not got back. Resident memory also counts freed pages."""

    class Report(ctypes.Structure):
        _fields_ = [("counts", ctypes.c_size_t * 10)]

    (report := ctypes.CDLL(None).mallinfo2).restype = Report
    _, _, _, _, mapped, _, _, in_arenas, _, _ = report().counts
    return (mapped + in_arenas) / 2**20


def gl_objects():
    """How many of each kind the driver holds, imgui's included."""
    library, names = ctypes.CDLL("libGL.so.1"), range(1, 1000 + 2 * len(frames))
    kinds = ("Buffer", "Texture", "Renderbuffer", "Framebuffer", "VertexArray", "Program")
    return {
        kind: sum(getattr(library, f"glIs{kind}")(each) & 1 for each in names) for kind in kinds
    }


def frame(app):
    buttons.clear()
    captions.clear()
    real_frame(app)
    app.programme.has_ended &= not refuses_to_quit.is_set()
    frames.append(time.perf_counter())
    while not (questions.empty() or app.programme.opening):
        programme, session = app.programme, app.programme.session
        names = {"app": app, "programme": programme, "session": session, **globals()}
        names["scene"] = (session or programme).stage.scene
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
    imgui.text_unformatted, App.frame, user_input.tell_imgui = text, frame, noting_text
    threading.Thread(target=listen, daemon=True).start()
    main.main()


if __name__ == "__main__":
    run()
