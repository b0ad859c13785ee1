"""Set pieces drawn from a seed, which score a bot in seconds where matches take minutes."""

import math
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from agents.league.match import Match, round_seed
from agents.roster import Player
from agents.soccer.roster import ROSTER
from game.records import Array
from game.soccer.constants import GOAL_LINE, GRAVITY, MAX_NITRO, ROBOT_RADIUS
from game.soccer.rules import Soccer
from game.soccer.world import BALL

GAME = Soccer(team_size=1, nitro=True)
SPARRING = "genetic:effort=0.3"
STEP = 10  # ticks between looks at the score
CORNER = (20.0, 30.0)  # where a rival that has no part in it waits

type Triple = tuple[float, float, float]
type Spot = tuple[float, float]


def _place(state: Array, ball: Triple, velocity: Triple, ours: Spot, theirs: Spot) -> None:
    bodies = state["bodies"][0]
    bodies["position"][:3] = ball, *((x, ROBOT_RADIUS, z) for x, z in (ours, theirs))
    bodies["velocity"][BALL] = velocity


def _save(state: Array, random: Generator) -> None:
    ball = np.array(random.uniform((-20, 2, -18), (20, 8, 0)))
    way = random.uniform((-12, 2.5, -GOAL_LINE), (12, 7.5, -GOAL_LINE)) - ball
    seconds = np.linalg.norm(way) / random.uniform(35, 60)
    x, y, z = way / seconds + (0, GRAVITY / 2 * seconds, 0)
    _place(state, (ball[0], ball[1], ball[2]), (x, y, z), (random.uniform(-4, 4), -39), CORNER)


def _shot(state: Array, random: Generator) -> None:
    x, y, z, vx, vy, vz = random.uniform((-14, 2, 12, -10, -5, -8), (14, 7, 24, 10, 10, 4))
    _place(state, (x, y, z), (vx, vy, vz), (x + random.uniform(-8, 8), z - 12), (0, 39))


def _aerial(state: Array, random: Generator) -> None:
    x, y, z, vx, vy = random.uniform((-12, 9, 18, -10, 6), (12, 12, 28, 10, 12))
    _place(state, (x, y, z), (vx, vy, 0), (x + random.uniform(-5, 5), z - 16), (0, 39))
    state["bodies"]["nitro"][0, 1] = MAX_NITRO


def _wall_ball(state: Array, random: Generator) -> None:
    side, (y, z, speed) = float(random.choice((-1, 1))), random.uniform((2, 10, 25), (9, 22, 45))
    _place(
        state, (26 * side, y, z), (6 * side, 0, speed), (random.uniform(-10, 10), z - 5), (0, 39)
    )


def _fifty_fifty(state: Array, random: Generator) -> None:
    x, y, distance, turn = random.uniform((-10, 2, 8, -0.8), (10, 8, 16, 0.8))
    across, along = distance * math.sin(turn), distance * math.cos(turn)
    _place(state, (x, y, 0), (0, 0, 0), (x - across, -along), (x + across, along))


def _scored(match: Match) -> bool:
    return match.scores[0] > 0


def _held(match: Match) -> bool:
    return match.scores[1] == 0


def _gained_ground(match: Match) -> bool:
    return bool(match.state["bodies"]["position"][0, BALL, 2] > 0)


class Drill(NamedTuple):
    arrange: Callable[[Array, Generator], None] | None  # None leaves the kick-off
    rival: str
    ticks: int
    is_won: Callable[[Match], bool]


DRILLS = {
    "saves": Drill(_save, "idle", 90, _held),
    "shots": Drill(_shot, SPARRING, 120, _scored),
    "aerials": Drill(_aerial, SPARRING, 120, _scored),
    "wall balls": Drill(_wall_ball, "idle", 140, _scored),
    "fifty-fifties": Drill(_fifty_fifty, SPARRING, 90, _gained_ground),
    "kick-offs": Drill(None, SPARRING, 110, _gained_ground),
}


@dataclass(frozen=True)
class DrillScore:
    name: str
    won: dict[str, int]  # by drill


@dataclass(frozen=True)
class DrillResult:
    seed: int
    attempts: int  # at each drill
    players: list[DrillScore]

    def cells(self) -> tuple[list[str], list[list[str]]]:
        """The titles and rows of a table."""
        titles = [f"Won of {self.attempts:,}", *(name.capitalize() for name in DRILLS)]
        return titles, [[each.name, *map(str, each.won.values())] for each in self.players]


def _attempt(player: Player, drill: Drill, seed: int) -> bool:
    state = GAME.start(2, seed)
    if drill.arrange:
        drill.arrange(state, np.random.default_rng(seed))
    with closing(Match(GAME, [player, ROSTER.player(drill.rival)], seed, state)) as match:
        while match.tick < drill.ticks and not any(match.scores):
            match.play(STEP)
        return drill.is_won(match)


def run_drills(
    players: Sequence[Player], attempts: int, seed: int, report: Callable[[float], None]
) -> DrillResult:
    """Every player meets the same positions, one against one with nitro."""
    scores = [DrillScore(player.text, dict.fromkeys(DRILLS, 0)) for player in players]
    for attempt in range(attempts):
        report(attempt / attempts)
        for player, score in zip(players, scores, strict=True):
            for name, drill in DRILLS.items():
                score.won[name] += _attempt(player, drill, round_seed(seed, attempt))
    return DrillResult(seed, attempts, scores)
