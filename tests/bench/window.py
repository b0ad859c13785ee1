"""The real window at 1280x720 under Xvfb, which means software OpenGL."""

import tempfile
import time

import numpy as np

from tests.bench.measure import Figure
from tests.render.driver import Program, missing_tools, virtual_screen

SAMPLE_SECONDS = 10
PEAK_MEGABYTES = "__import__('resource').getrusage(0).ru_maxrss / 1024"


def start(display, name, limit, **environment):
    started = time.perf_counter()
    with Program(display, "play", "soccer", **environment) as program:
        program.until_playing()
        yield Figure(name, time.perf_counter() - started, "s", at_most=limit)
        yield Figure(f"{name}, peak memory", program.ask(PEAK_MEGABYTES), "MB", at_most=600)


def frame_rate(display, name, words, keys, fewest=30, most_python=4):
    with Program(display, "play", *words.split(), module="tests.bench.timed_probe") as program:
        program.until_playing()
        program.point(640, 300)
        for key in keys:
            program.press(key)
        time.sleep(2)  # for the quality to settle
        first = program.ask("len(frames)")
        time.sleep(SAMPLE_SECONDS)
        ends, python, quality = program.ask(
            f"frames[{first}:], python_seconds[{first}:], app.governor.quality"
        )
    gaps = np.diff(ends)
    scenery = "with scenery" if quality[2] else "no scenery"
    slow = 1000 * np.quantile(gaps, 0.99)
    note = f"at {quality[0]:.0%} resolution, {scenery}; 99% of frames within {slow:.0f} ms"
    yield Figure(f"Frame rate, {name}", 1 / gaps.mean(), "a second", at_least=fewest, note=note)
    yield Figure(f"Python per frame, {name}", 1000 * np.mean(python), "ms", at_most=most_python)


def pong_stalls(display):
    """Learning runs on the match's thread, so it would show as a playhead that falls behind."""
    words = ("play", "pong", "classic:file=shipped", "seer:file=none")
    with Program(display, *words) as program:
        program.until_playing()
        first, first_tick = program.ask("len(frames), session.tick")
        time.sleep(2 * SAMPLE_SECONDS)
        ends, last_tick = program.ask(f"frames[{first - 1}:], session.tick")
    gaps, name = np.diff(ends), "Pong while two bots learn"
    note = f"the longest frame took {1000 * gaps.max():.0f} ms"
    yield Figure(f"Frame rate, {name}", 1 / gaps.mean(), "a second", at_least=55, note=note)
    yield Figure(
        f"Game speed, {name}", (last_tick - first_tick) / gaps.sum(), "ticks/s", at_least=59
    )


def figures():
    if missing := missing_tools():
        raise SystemExit(f"the window section needs {' and '.join(missing)}")
    with virtual_screen() as display, tempfile.TemporaryDirectory() as empty:
        yield from start(display, "First start", 60, NUMBA_CACHE_DIR=empty)
        yield from start(display, "Warm start", 3, NUMBA_CACHE_DIR=empty)
        yield from frame_rate(display, "playing 2v2", "soccer human genetic", ["Return"])
        watching = "soccer genetic genetic --team-size 3 --nitro"
        yield from frame_rate(display, "watching 3v3 with plans", watching, ["t"])
        everything = ["t", "h", "Tab"]
        yield from frame_rate(display, "3v3 with everything on", watching, everything, 20, None)
        yield from pong_stalls(display)
