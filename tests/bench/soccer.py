"""Soccer's speed beside the referee that REFEREE names, or else beside our own literal mode."""

import json
import os
import subprocess
import time

import numpy as np

from agents.soccer.roster import ROSTER
from game.kernels import kernel
from game.records import snapshot
from game.soccer.physics import advance
from tests.agents.soccer.novice import novice_against
from tests.agents.soccer.search import soccer_match
from tests.bench.measure import FIRST_SEED, Figure, headless, share

FORMATS = {"2v2": (2, False), "2v2 with nitro": (2, True), "3v3 with nitro": (3, True)}
RECORDED_TICKS = 6000


@kernel
def replay(states, commands):
    for tick in range(len(states)):
        advance(states[tick : tick + 1], commands[tick], 1)


def real_play(size, nitro):
    """Each tick's state and commands from a game between two genetic bots."""
    match = soccer_match("genetic", "genetic", team_size=size, nitro=nitro, seed=FIRST_SEED)
    states, commands = [], []
    for _ in range(RECORDED_TICKS):
        states.append(snapshot(match.state))
        match.play(1)
        commands.append(match.actions.copy())
    return np.concatenate(states), np.stack(commands)


def ticks_per_second(states, commands, *, skipping):
    seconds = []
    for _ in range(5):
        scratch = snapshot(states)
        scratch["skipping"] = skipping
        started = time.process_time()
        replay(scratch, commands)
        seconds.append(time.process_time() - started)
    return len(states) / np.median(seconds)


def referee_rates():
    if not (referee := os.environ.get("REFEREE")):
        return {}
    runs = map(json.loads, subprocess.check_output([referee, "bench"]).splitlines())
    return {run["team_size"]: run["ticks_per_cpu_second"] for run in runs if run["randomness"]}


def physics():
    referee = referee_rates()

    def ratio(name, rate, baseline, target):
        note = f"{rate:,.0f} ticks/s against {baseline:,.0f}"
        # The targets are set against the referee; our literal mode is about twice as fast.
        unit, bound = ("x referee", target) if referee else ("x literal mode", None)
        return Figure(name, rate / baseline, unit, bound, note=note)

    for name, (size, nitro) in FORMATS.items():
        play = real_play(size, nitro)
        baseline = referee.get(size) or ticks_per_second(*play, skipping=False)
        yield ratio(
            f"Kernel on real play, {name}", ticks_per_second(*play, skipping=True), baseline, 10
        )
    report = headless("match soccer chaser chaser --team-size 3 --nitro --games 10 --workers 1")
    yield ratio(
        "Whole match of chasers, 3v3 with nitro", report["ticks"] / report["seconds"], baseline, 5
    )


def planner():
    for name, (size, nitro) in FORMATS.items():
        match = soccer_match("genetic", "genetic", team_size=size, nitro=nitro, seed=FIRST_SEED)
        match.play(1)
        started = time.process_time()
        match.play(RECORDED_TICKS)
        seconds = time.process_time() - started
        plans = sum(bot.plans_evaluated for bot in match.agents)
        note = f"{1000 * seconds / RECORDED_TICKS / 2:.2f} ms a tick for a team"
        yield Figure(
            f"genetic, {name}", plans / seconds, "plans per CPU-second", 100_000, note=note
        )


def strength():
    for name, (size, nitro) in FORMATS.items():
        flags = f"--team-size {size} --{'' if nitro else 'no-'}nitro --games 4 --seed {FIRST_SEED}"
        scores = [
            player["score"]
            for player in headless(f"match soccer genetic chaser {flags}")["players"]
        ]
        yield share(f"genetic against chaser, {name}", *scores, at_least=100 * 10 / 11)
    for opponent, size, target in (
        ("Easy", 1, {"at_least": 50}),
        ("Easy", 2, {"at_least": 50}),
        ("chaser", 2, {"at_least": 50}),
        ("Medium", 2, {}),
        ("Hard", 2, {"at_most": 50}),
    ):
        text = ROSTER.levels.get(opponent, opponent)
        games = [
            novice_against(text, FIRST_SEED + n, 18_000, seat=n % 2, team_size=size)
            for n in range(4)
        ]
        yield share(
            f"Model novice against {opponent}, {size}v{size}", *np.sum(games, axis=0), **target
        )
