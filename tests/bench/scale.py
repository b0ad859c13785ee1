"""CPU time and peak memory of whole commands, at their usual size and at ten times that."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from agents.league.films import convert, open_film
from tests.bench.measure import FIRST_SEED, Figure
from tests.render.driver import ROOT

# A child's peak memory starts from its parent's, so a small process stands between.
METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""
OPEN = "import pathlib, sys, agents.league.films as f; f.open_film(pathlib.Path(sys.argv[1]))"


def cost(folder, *arguments):
    """CPU seconds and megabytes, start-up included."""
    command = [sys.executable, "-S", "-c", METER, sys.executable, *arguments]
    settings = os.environ | {"FORESIGHT_DATA": str(folder), "PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, cwd=folder, env=settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return np.array(done.stdout.split(), float)


def foresight(folder, words):
    return cost(folder, ROOT / "main.py", *words.split())


def log(folder, ticks):
    foresight(folder, f"match soccer chaser chaser --ticks {ticks} --record .")
    [recording] = folder.glob("*.foresight")
    yield "recording to gzipped log", foresight(folder, f"convert {recording.name} a.log.gz")
    yield "open the log", cost(folder, "-c", OPEN, "a.log.gz")
    yield "log to recording", foresight(folder, "convert a.log.gz a.foresight")


def log_folder(folder, files):
    """Ten games, each under many names."""
    foresight(folder, "match soccer chaser idle --ticks 600 --games 10 --workers 1 --record .")
    (logs := folder / "logs").mkdir()
    for game, recording in enumerate(folder.glob("*.foresight")):
        convert(open_film(recording), original := folder / f"{game}.log.gz")
        for number in range(game, files, 10):
            (logs / f"{number}.log.gz").hardlink_to(original)
    yield "`train evaluator --logs`", foresight(folder, "train evaluator --logs logs")


def tournament(folder, bots):
    names = " ".join(f"search:effort={number / 1000}" for number in range(bots))
    words = f"tournament snake {names} --ticks 20 --workers 1 --out results"
    yield "play, rate and print", foresight(folder, words)
    yield "resume with every game saved", foresight(folder, words)


def snake(folder, side):
    for bot in ("random", "manual", "qtable", "network", "search", "solver"):
        yield bot, foresight(folder, f"match snake {bot} --board {side}x{side} --ticks 10000")


def samples(folder, count):
    low, high = (0, 0, -10, -2, 0), (262, 262, -1, 2, 262)
    shots = np.random.default_rng(FIRST_SEED).uniform(low, high, (count, 5))
    np.savetxt(folder / "in.csv", shots, "%.4f", ",")
    yield "import", foresight(folder, "samples import in.csv")
    yield "export", foresight(folder, "samples export out.csv")
    words = "match pong learner:file=models/pong-learner.npz trainer --ticks"
    yield "load", foresight(folder, f"{words} 1")
    yield "load and play 20,000 ticks", foresight(folder, f"{words} 20000 --points 1000")


JOBS = (  # with the smallest, the usual and the large size, and how much more work the last is
    ("2v2 game of {:,} ticks", log, (10, 18_000, 180_000), 10),
    ("{:,} logs of 600 ticks", log_folder, (10, 100, 1000), 10),
    ("Tournament of {} bots", tournament, (2, 6, 20), 190 / 15),
    ("10,000 steps on a Snake board of side {}", snake, (4, 20, 200), 10),
    ("{:,} Pong samples", samples, (10, 100_000, 1_000_000), 10),
)


def costs(job, size):
    with tempfile.TemporaryDirectory() as folder:
        return dict(job(Path(folder), size))


def figures():
    for title, job, (smallest, usual, large), growth in JOBS:
        costs(job, smallest)  # fills the kernel cache
        before, after = costs(job, usual), costs(job, large)
        for step in before:
            note = " to ".join(f"{s:.1f} s, {mb:.0f} MB" for s, mb in (before[step], after[step]))
            yield Figure(
                f"{title.format(large)}, against {usual:,}: {step}",
                max(after[step] / before[step]),
                "times the CPU time or memory",
                at_most=growth,
                note=note,
            )
