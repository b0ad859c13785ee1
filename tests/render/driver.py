"""A virtual screen, and the program on it, driven with xdotool as a person would."""

import json
import os
import select
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from PIL import ImageGrab

ROOT = Path(__file__).parents[2]
PATIENCE_SECONDS = 120  # a first start compiles


def missing_tools():
    return [tool for tool in ("Xvfb", "xdotool", "setxkbmap") if not shutil.which(tool)]


@contextmanager
def virtual_screen(width=1280, height=720):
    """Yields the display's name."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{width}x{height}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def set_keyboard(display, layout):
    subprocess.run(["setxkbmap", "-display", display, layout], check=True)


class Program:
    def __init__(self, display, *arguments, module="tests.render.probe", **environment):
        self.display = display
        self.environment = {
            **os.environ,
            "DISPLAY": display,
            "SDL_VIDEODRIVER": "x11",
            "PYGAME_HIDE_SUPPORT_PROMPT": "1",
            **environment,
        }
        self.xdotool("mousemove", 3, 300)  # with no window manager, keys go where the mouse is
        self.process = subprocess.Popen(
            [sys.executable, "-m", module, *map(str, arguments)],
            cwd=ROOT,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def ask(self, expression):
        """Its value at the end of the next frame. The probe lists the names that can be used."""
        print(expression, file=self.process.stdin, flush=True)
        assert select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0], "the window hangs"
        answer = self.process.stdout.readline()
        assert answer, "the program ended"
        return json.loads(answer)

    def until(self, condition, seconds=20):
        deadline = time.monotonic() + seconds
        while not self.ask(f"bool({condition})"):
            assert time.monotonic() < deadline, f"never true: {condition}"

    def until_playing(self):
        self.until("session", PATIENCE_SECONDS)

    def frames(self, count=3):
        self.until(f"len(frames) >= {self.ask('len(frames)') + count}")

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.check_output(command, env=self.environment, text=True)

    def press(self, key):
        self.xdotool("key", key)
        self.frames(2)

    def point(self, x, y):
        left, top = self._corner()
        self.xdotool("mousemove", round(left + x), round(top + y))

    def click(self, label):
        """The button whose label holds this text."""
        self.until(f"any({label!r} in each for each in buttons)")
        self.frames(2)  # a new panel finds its size in its first frame
        self.point(*self.ask(f"next(buttons[each] for each in buttons if {label!r} in each)"))
        self.frames(1)
        self.xdotool("click", 1)
        self.frames(3)

    def drag(self, start, end, button=1):
        self.point(*start)
        self.frames(2)
        self.xdotool("mousedown", button)
        for share in (0.1, 0.5, 1):
            self.frames(2)
            self.point(*(a + share * (b - a) for a, b in zip(start, end, strict=True)))
        self.frames(2)
        self.xdotool("mouseup", button)
        self.frames(2)

    def click_at(self, x, y):
        self.point(x, y)
        self.frames(2)
        self.xdotool("click", 1)
        self.frames(3)

    def open_panel(self, title):
        self.frames(4)  # new panels take three to find their tabs
        self.click_at(*self.ask(f"tab({title!r})"))

    def drop(self, path):
        self.ask(f"pygame.event.post(pygame.event.Event(pygame.DROPFILE, file={str(path)!r}))")

    def resize(self, width, height):
        self.xdotool("windowmove", self.window, 0, 0, "windowsize", self.window, width, height)
        self.until(f"app.gui.size == {width, height}")
        self.frames(2)

    def megabytes(self, field="VmRSS"):
        """Resident now, or with VmHWM at the peak."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) / 1024

    def screenshot(self):
        left, top = self._corner()
        width, height = self.ask("app.gui.drawable_size")
        return ImageGrab.grab((left, top, left + width, top + height), xdisplay=self.display)

    @cached_property
    def window(self):
        return self.xdotool("search", "--onlyvisible", "--pid", self.process.pid).split()[0]

    def _corner(self):
        lines = self.xdotool("getwindowgeometry", "--shell", self.window).split()
        geometry = dict(line.split("=") for line in lines)
        return int(geometry["X"]), int(geometry["Y"])
