"""Sorts the goals in soccer recordings by why they were conceded.

python -m tests.bench.conceded PLAYER FILE...
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from agents.league.films import open_film
from game.records import joined
from game.soccer.constants import HALF_LENGTH
from game.soccer.touches import touches_in
from game.soccer.world import BALL, attack_direction

KICK_OFF_TICKS = 150  # after the first touch
POINT_BLANK_TICKS = 15
AT_HOME = 14.0
HIGH_BALL, LOW_TANK = 6.0, 15.0


def cause(states, touches, goal_tick, loser):
    """Judged at the last touch that put the ball on its way in."""
    size, scorer = states["robot_count"][0] // 2, 1 - loser
    rally = touches[(touches["rally"] == states["scores"][goal_tick - 1].sum())]
    turning = rally[(rally["scorer"] == scorer) & (rally["scorer_before"] != scorer)]
    shot = (turning if len(turning) else rally)[-1]
    team = states["bodies"][shot["tick"], 1 + loser * size :][:size]
    home = 0, 1, -HALF_LENGTH * attack_direction(loser)
    distances = np.linalg.norm(team["position"] - home, axis=1)
    keeper, height = team[distances.argmin()], states["bodies"]["position"][goal_tick, BALL, 1]
    causes = {
        "from the kick-off": goal_tick - rally["tick"][0] < KICK_OFF_TICKS,
        "off one of our robots": shot["team"] == loser,
        "nobody in goal": distances.min() > AT_HOME,
        "keeper in the air": not keeper["touching"],
        "point-blank shot": goal_tick - shot["tick"] <= POINT_BLANK_TICKS,
        "high shot, keeper without nitro": height > HIGH_BALL and keeper["nitro"] < LOW_TANK,
        "keeper in place, and beaten": True,
    }
    return next(name for name, applies in causes.items() if applies)


def main(player, *files):
    found = defaultdict(list)
    for file in files:
        film = open_film(Path(file))
        states = joined(list(film.reels()))
        touches = touches_in(states)
        for before, scorer in np.argwhere(np.diff(states["scores"], axis=0)).tolist():
            if film.players[1 - scorer].startswith(player):
                why = cause(states, touches, before + 1, 1 - scorer)
                found[why].append(f"{file} --tick {before - 90}")
    for why, goals in sorted(found.items(), key=lambda each: -len(each[1])):
        print(f"{len(goals):4} {why}; for one: foresight replay {goals[0]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
