"""The champion's speed, and its strength against our bots and the 2018 finalists.

TONYK and RYBALKA name programs that start those bots, given a host, a port and a token.
RECORD names a folder for those games.
"""

import itertools
import json
import os
import subprocess
import sys
import time

import numpy as np

from agents.soccer.roster import ROSTER
from tests.agents.soccer.search import soccer_match
from tests.bench.measure import FIRST_SEED, Figure, headless, share
from tests.bench.soccer import FORMATS, duel, format_flags
from tests.render.driver import ROOT

FEWEST_GOALS = 60
MOST_MS = 6
PORTS = "31611", "31612"
TWO_TO_ONE, THREE_TO_ONE = 100 * 2 / 3, 75


def speed():
    for name, (size, nitro) in FORMATS.items():
        match = soccer_match("champion", "genetic", team_size=size, nitro=nitro, seed=FIRST_SEED)
        spent = [0.0]
        for _ in range(4001):
            match.play(1)
            spent.append(match.thinking_seconds[0])
        ms = 1000 * np.diff(spent)[1:]
        rate = 1000 * match.agents[0].plans_evaluated / ms.sum()
        note = f"p99 {np.percentile(ms, 99):.1f} ms; {rate:,.0f} plans a second"
        yield Figure(f"champion, {name}", ms.mean(), "ms a tick", at_most=MOST_MS, note=note)


def against_genetic():
    for name in ("2v2", "3v3 with nitro"):
        title = f"champion at `effort=0.1` against genetic, {name}"
        yield duel(title, "champion:effort=0.1", "genetic", 2, format_flags(name), at_least=50)[0]


def levels():
    for (lower, weak), (upper, strong) in itertools.pairwise(ROSTER.levels.items()):
        flags = "--nitro --ticks 9000"
        yield duel(f"{upper} against {lower}", strong, weak, 4, flags, at_least=TWO_TO_ONE)[0]


def _until_enough(title, play, at_least):
    """Pairs of games from both sides. `play` gives goals for and against, and both sides' times."""
    games = []
    while len(games) % 2 or sum(game[0] + game[1] for game in games) < FEWEST_GOALS:
        games.append(play(len(games)))
        print(title, games[-1], file=sys.stderr)
    scored, conceded, ours, theirs = np.transpose(games)
    figure = share(title, int(scored.sum()), int(conceded.sum()), at_least=at_least)
    results = ", ".join(f"{game[0]}:{game[1]}" for game in games)
    yield figure._replace(note=f"{figure.note}; games {results}")
    note = f"against {theirs.mean():.1f}"
    yield Figure("Its time there", ours.mean(), "ms a tick", at_most=MOST_MS, note=note)


def _in_our_arena(peer, names, at_least):
    for name in names if (program := os.environ.get(peer.upper())) else ():

        def play(number, name=name):
            order = 1 - 2 * (number % 2)
            kept = f"--record {folder}" if (folder := os.environ.get("RECORD")) else ""
            players = " ".join(["champion", f"exec:{program}"][::order])
            flags = f"{format_flags(name)} --seed {FIRST_SEED + number} --no-time-limits {kept}"
            ours, theirs = headless(f"match soccer {players} {flags}")["players"][::order]
            assert theirs["crashes"] == 0
            return ours["score"], theirs["score"], ours["ms_per_tick"], theirs["ms_per_tick"]

        yield from _until_enough(f"champion against {peer}, {name}", play, at_least)


def tonyk():
    yield from _in_our_arena("TonyK", ("3v3 with nitro", "2v2"), TWO_TO_ONE)


def rybalka():
    yield from _in_our_arena("Rybalka", FORMATS, THREE_TO_ONE)


def on_referee():
    referee, program = os.environ.get("REFEREE"), os.environ.get("TONYK")

    def play(number):
        order, flags = (
            1 - 2 * (number % 2),
            f"--team-size 3 --nitro 1 --seed {2 * FIRST_SEED + number}",
        )
        command = [referee, "match", "--port1", PORTS[0], "--port2", PORTS[1], *flags.split()]
        bots = [[sys.executable, ROOT / "main.py", "connect", "champion"], [program]][::order]
        with subprocess.Popen([*command, "--timeout-s", "120"], stdout=subprocess.PIPE) as server:
            time.sleep(1)  # TonyK's client tries only once
            clients = [
                subprocess.Popen([*bot, "127.0.0.1", port, "0" * 16], stdout=subprocess.DEVNULL)
                for bot, port in zip(bots, PORTS, strict=True)
            ]
            result = json.loads(server.stdout.read())
        for client in clients:
            client.wait()
        assert not any(result["crashed"])
        ours, theirs = result["timing"][::order]
        print("p99", ours["p99_ms"], "ms", file=sys.stderr)
        return *result["score"][::order], ours["mean_ms"], theirs["mean_ms"]

    if referee and program:
        title = "champion against TonyK, 3v3 with nitro, by `connect` on the referee"
        yield from _until_enough(title, play, TWO_TO_ONE)
