"""The real window under Xvfb, which means software OpenGL. Frame rates are at 1280x720."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from agents.roster import GAMES, load_roster
from game.contract import MAX_TICKS
from game.pong.court import HEIGHT
from tests.bench.measure import Figure, headless
from tests.render.driver import ROOT, Program, missing_tools, virtual_screen
from tests.render.storm import USUAL_SIZE, Storm

SAMPLE_SECONDS = 10
SAMPLE_FRAMES = 12
QUIET_SECONDS, STORM_ACTS = 120, 300
QUIET_GAMES = (
    f"soccer chaser chaser --team-size 1 --ticks {MAX_TICKS}",
    "pong trainer learner",
    f"snake manual --ticks {MAX_TICKS}",
)
CHILD_MEGABYTES = "__import__('resource').getrusage(-1).ru_maxrss / 1024"


def shared_megabytes(pid):
    """Of a process and its children together, with the pages that they share counted once."""
    try:
        children = [each.read_text() for each in Path(f"/proc/{pid}/task").glob("*/children")]
        own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().partition("Pss:")[2].split()[0])
    except OSError, IndexError:  # it has just ended
        return 0
    return own / 1024 + sum(map(shared_megabytes, " ".join(children).split()))


def start(display, name, limit, *, compiles=False, **environment):
    started, together = time.perf_counter(), 0
    with Program(display, "play", "soccer", **environment) as program:
        while not program.ask("bool(session)"):
            together = max(together, shared_megabytes(program.process.pid))
        seconds, used = (
            time.perf_counter() - started,
            program.ask("sum(__import__('os').times()[:4])"),
        )
        yield Figure(name, seconds, "s", at_most=limit, note=f"{used:.1f} s of processor time")
        yield Figure(f"{name}, peak memory", program.megabytes("VmHWM"), "MB", at_most=600)
        if compiles:
            child, note = (
                program.ask(CHILD_MEGABYTES),
                f"with the window, {together:.0f} MB at once",
            )
            yield Figure(f"{name}, the compiler's peak", child, "MB", at_most=600, note=note)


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


@contextmanager
def small_window(display, *words, learner=None):
    """With a data folder of its own, which may hold the memory of Pong's learner."""
    with tempfile.TemporaryDirectory() as folder:
        if learner:
            Path(folder, "models").mkdir()
            learner.write(Path(folder, "models", "pong-learner.npz"))
        own = {"FORESIGHT_DATA": folder, "XDG_DOCUMENTS_DIR": folder}
        with Program(display, *words, module="tests.bench.timed_probe", **own) as program:
            program.until("programme.shown", 120)
            program.resize(*USUAL_SIZE)
            yield program


def frame_cost(program, action="None"):
    """The window thread's mean processor time, in milliseconds, in the frames after an action."""
    first = program.ask(f"[{action}, len(frames)][1]")
    program.frames(SAMPLE_FRAMES)
    return 1000 * np.mean(program.ask(f"thread_seconds[{first}:]"))


def setting(**flags):
    return f"vars(session).update({flags})"


def slowest(name, costs):
    note = ", ".join(f"{screen} {cost:.1f}" for screen, cost in costs.items())
    return Figure(f"{name}, slowest screen", max(costs.values()), "ms", at_most=16, note=note)


def menus(display):
    with small_window(display) as program:
        costs = {}
        for name in GAMES:
            program.ask(f"programme.choose_game({name!r})")
            program.until("programme.shown", 120)
            costs[name] = frame_cost(program)
    yield slowest("The menu", costs)


def screens(display, name, *words, learner=None):
    with small_window(display, *words, learner=learner) as program:
        opening = program.ask("time.process_time()")
        costs = {"plain": frame_cost(program, setting(panel=False))}
        costs["paths"] = frame_cost(program, setting(trajectories=True))
        for seat, title in program.ask("session.heatmaps()"):
            cost = frame_cost(program, f"setattr(session.thinking, 'heatmap', {seat, title})")
            costs[f"map {title}"] = max(cost, costs.get(f"map {title}", 0))
        program.ask(f"setattr(session.thinking, 'heatmap', None), {setting(panel=True)}")
        last = program.ask("session.span[1]")
        program.until(f"session.survey.chronicle.last_tick >= {last}", 120)
        program.frames(4)
        for title in program.ask(
            "[each for each in TITLES if imgui.internal.find_window_by_name(each)]"
        ):
            program.open_panel(title)
            costs[title] = frame_cost(program)
        costs["seek"] = frame_cost(program, f"session.seek({last // 2})")
        costs["help"] = frame_cost(program, setting(help=True))
        yield slowest(name, costs)
        if learner:
            first = program.ask("[programme.rematch(session), len(frames)][1]")
            program.frames(SAMPLE_FRAMES)
            longest = 1000 * np.diff(program.ask(f"frames[{first - 1}:]")).max()
            yield Figure(f"{name}, longest frame of a rematch", longest, "ms", at_most=500)
        note = f"opened in {opening:.1f} s of processor time"
        yield Figure(f"{name}, peak memory", program.megabytes("VmHWM"), "MB", note=note)


def export(name, film, *words):
    command = [sys.executable, ROOT / "main.py", "replay", film, "--export", *map(str, words)]
    before = sum(os.times()[2:4])
    subprocess.run(command, check=True, capture_output=True)
    return Figure(name, sum(os.times()[2:4]) - before, "s of processor time")


def replays(display):
    for ticks in (18_000, 180_000):
        with tempfile.TemporaryDirectory() as folder:
            headless(f"match soccer chaser chaser --games 1 --ticks {ticks} --record {folder}")
            [film], name = Path(folder).glob("*.foresight"), f"A replay of {ticks:,} ticks"
            yield from screens(display, name, "replay", film)
            late = ("--tick", ticks - 400, "--show", "trajectories,heatmap")
            yield export(f"{name}, a PNG from its end", film, Path(folder, "a.png"), *late)


def boards(display):
    players = ("qtable", "network", "search", "manual")
    for board in ("20x20", "200x200"):
        yield from screens(
            display, f"Snake on {board}", "play", "snake", *players, "--board", board
        )


def learners(display):
    roster, random = load_roster("pong"), np.random.default_rng(0)
    for count in (100_000, 1_000_000):
        learner = roster.player("learner").create(roster.game(), seat=0, seed=0)
        shots, history = learner.model.samples["shots"], learner.model.samples["history"]
        rows = random.choice(shots.rows, count - len(shots))
        rows[:, 0] = random.uniform(0, HEIGHT, len(rows))  # the hitter's bat, so that all differ
        shots.add(rows)
        history.add(random.choice(history.rows, min(count, history.limit) - len(history)))
        name, words = f"Pong with {count:,} samples", ("play", "pong", "trainer", "learner")
        yield from screens(display, name, *words, learner=learner)


def quiet(display, words, seconds=QUIET_SECONDS):
    """Growth in the second half. The history fills in the first; a learner gathers samples on."""
    with small_window(display, "play", *words.split()) as program:
        program.ask(setting(quiet=True))
        marks = []
        for _ in range(2):
            time.sleep(seconds / 2)
            marks.append((program.ask("session.view.before.tick"), program.megabytes()))
        (ticks, grown), peak = np.diff(marks, axis=0)[0], program.megabytes("VmHWM")
        note = f"{grown:.1f} MB over {ticks:,.0f} ticks in {seconds / 2:.0f} s; peak {peak:.0f} MB"
        yield Figure(f"Quiet mode, {words}", grown * 2**20 / ticks, "bytes a tick", note=note)
        cost = frame_cost(program, setting(quiet=False, paused=True, panel=True))
        yield Figure("... and its timeline afterwards", cost, "ms", at_most=16)


def storms(display, seed=1, rounds=4):
    """The first round fills caches, such as the fonts at each size."""
    with small_window(display) as program:
        storm, marks = Storm(program, seed), []
        for _ in range(rounds):
            storm.blow(STORM_ACTS)
            storm.visit_every_game()
            heap, held = program.ask("heap_megabytes(), gl_objects()")
            marks.append((heap, program.megabytes(), sum(held.values())))
    heaps, resident, objects = np.transpose(marks).round().astype(int).tolist()
    name = f"A storm of {rounds * STORM_ACTS:,} acts"
    note = f"MB after each round: in use {heaps}, resident {resident}"
    yield Figure(f"{name}, growth of the heap", heaps[-1] - heaps[0], "MB", at_most=30, note=note)
    yield Figure(f"{name}, new OpenGL objects", objects[-1] - objects[0], "", at_most=0)


def _screen():
    if missing := missing_tools():
        raise SystemExit(f"this section needs {' and '.join(missing)}")
    return virtual_screen()


def figures():
    with _screen() as display, tempfile.TemporaryDirectory() as empty:
        yield from start(display, "First start", 60, compiles=True, NUMBA_CACHE_DIR=empty)
        subprocess.run([sys.executable, "-m", "tests.warm_up", "soccer"], cwd=ROOT, check=True)
        yield from start(display, "Warm start", 3)
        yield from frame_rate(display, "playing 2v2", "soccer human champion", ["Return"])
        watching = "soccer champion champion --team-size 3 --nitro"
        yield from frame_rate(display, "watching 3v3 with plans", watching, ["t"])
        everything = ["t", "h", "Tab"]
        yield from frame_rate(display, "3v3 with everything on", watching, everything, 20, None)
        yield from pong_stalls(display)


def every_screen():
    with _screen() as display:
        for section in (menus, replays, boards, learners):
            yield from section(display)


def endurance():
    with _screen() as display:
        yield from storms(display)
        for words in QUIET_GAMES:
            yield from quiet(display, words)
