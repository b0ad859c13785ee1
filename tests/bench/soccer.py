"""Soccer's speed beside the referee that REFEREE names, or else beside our own literal mode."""

import json
import os
import subprocess
import time

import numpy as np

from agents.agent import Probe
from agents.soccer.roster import ROSTER
from agents.soccer.training.games import SELF_PLAYER
from game.kernels import kernel
from game.records import snapshot
from game.soccer.physics import advance
from game.vector import ZERO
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


def format_flags(name):
    size, nitro = FORMATS[name]
    return f"--team-size {size} --{'' if nitro else 'no-'}nitro"


def strength():
    for name in FORMATS:
        flags = f"{format_flags(name)} --games 4 --seed {FIRST_SEED}"
        scores = [
            player["score"]
            for player in headless(f"match soccer genetic chaser {flags}")["players"]
        ]
        yield share(f"genetic against chaser, {name}", *scores, at_least=100 * 10 / 11)


def novice():
    for opponent, size, target in (
        ("Easy", 1, {"at_least": 50}),
        ("Easy", 2, {"at_least": 50}),
        ("chaser", 2, {"at_least": 50}),
        ("Medium", 1, {}),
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


def duel(name, first, second, games, flags="", **target):
    report = headless(f"match soccer {first} {second} --games {games} --seed {FIRST_SEED} {flags}")
    ours, theirs = report["players"]
    figure = share(name, ours["score"], theirs["score"], **target)
    times = f"{ours['ms_per_tick']:.2f} ms a tick against {theirs['ms_per_tick']:.2f}"
    return figure._replace(note=f"{figure.note}; {times}"), ours["ms_per_tick"]


def rybalka():
    """RYBALKA names a program that starts his bot, given a host, a port and a token."""
    if program := os.environ.get("RYBALKA"):
        name = "genetic against Rybalka, 2v2"
        figure, ms = duel(name, "genetic", f"exec:{program}", 6, "--workers 1", at_least=50)
        yield from (figure, Figure("Its time in those games", ms, "ms a tick", at_most=2))


def judges():
    for option in ("evaluator=published", "evaluator=network", "interceptor=tree"):
        yield duel(f"`{option}` against none", f"{SELF_PLAYER},{option}", SELF_PLAYER, 16)[0]


def heat_maps():
    atlas, match, slowest = ROSTER.atlas(), soccer_match("genetic", "genetic", team_size=3), (0, "")
    for probe in (Probe(), Probe(2.0, ZERO)):  # a resting ball costs the networks four passes
        for name in atlas.titles:
            seconds = []
            for _ in range(30):
                match.play(10)
                started = time.perf_counter()
                atlas.draw(name, match.state, probe, None)
                seconds.append(time.perf_counter() - started)
            slowest = max(slowest, (1000 * np.median(seconds), name))
    yield Figure("The slowest heat map", slowest[0], "ms", at_most=5, note=slowest[1])
