"""What each command costs on a small input, which is mostly its start-up."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.agents.outside.test_outside_bots import free_port
from tests.bench.measure import Figure
from tests.bench.scale import cost, foresight
from tests.commands import OPTIONS, command_in
from tests.game.soccer.test_simulate import request
from tests.render.driver import PATIENCE_SECONDS, ROOT, Program, virtual_screen

TARGETS = {"--help": 0.3, "--version": 0.3}
HEADLESS = (
    *TARGETS,
    "players",
    "match soccer genetic chaser --ticks 600",
    "match pong aimer seer --ticks 600",
    "match snake network search --ticks 600",
    "match snake bot.py manual --ticks 600",
    "tournament snake random manual qtable --games 2 --workers 1",
    "runner --p1 helper --noshow --duration 600",
    "convert game.foresight game.log.gz --force",
    "replay game.foresight --tick 100 --export game.png --force",
    "train pong --returns 100",
    "train snake",
    "train evaluator --logs game.foresight",
    "train interceptor --logs game.foresight",
    "train passing --logs game.foresight --trials 0",
    "train value --logs game.foresight",
    "drills champion --attempts 1",
    "tune genetic --ticks 60 --generations 1 --population 4 --confirm 2 --workers 1 --force",
    "samples export shots.csv --player learner:file=shipped --force",
    "samples import shots.csv",
)
SIMULATE = "import main, sys; sys.stdin = open('request.json'); main.main()"


def in_window(display, *words):
    with Program(display, *words) as program:
        program.until("session" if words else "programme.stage.is_ready", PATIENCE_SECONDS)
        return program.ask("time.process_time()"), program.megabytes("VmHWM")


def connect(folder):
    port = free_port()
    words = f"runner --p1 tcp-{port} --noshow --duration 600".split()
    with subprocess.Popen([sys.executable, ROOT / "main.py", *words]):
        return foresight(folder, f"connect chaser 127.0.0.1 {port}")


def costs(display):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        foresight(folder, "match soccer chaser idle --record .")
        [recording] = folder.glob("*.foresight")
        game = recording.rename(folder / "game.foresight")
        shutil.copy(ROOT / "docs/bots/snake.py", folder / "bot.py")
        (folder / "request.json").write_bytes(request(ticks=600))
        return {words: foresight(folder, words) for words in HEADLESS} | {
            "simulate": cost(folder, "-c", SIMULATE, "simulate"),
            "connect chaser HOST PORT": connect(folder),
            "foresight": in_window(display),
            "play pong": in_window(display, "play", "pong"),
            "play snake": in_window(display, "play", "snake"),
            "replay game.foresight": in_window(display, "replay", game),
        }


def figures():
    with virtual_screen() as display:
        costs(display)  # fills the kernel cache
        measured = costs(display)
    for words, (seconds, megabytes) in measured.items():
        note = f"{megabytes:.0f} MB"
        yield Figure(f"`{words}`", seconds, "CPU-seconds", at_most=TARGETS.get(words), note=note)
    untimed = set(OPTIONS) - {command_in(words.split()) for words in measured}
    yield Figure(
        "Commands left out", len(untimed), "", at_most=0, note=", ".join(map(" ".join, untimed))
    )
