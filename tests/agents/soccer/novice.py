"""A model of someone's first game with the mouse, for placing the difficulty levels.

It sees the pitch 0.3 s late, moves the cursor five times a second to about where the ball was,
and clicks when the ball looked close. It knows which way to kick, so from the wrong side it runs
back past the ball first. It never aims, leads the ball, burns nitro or switches robots.
"""

import math
import random
from collections import deque
from dataclasses import replace

from agents.league.match import Match
from agents.roster import load_roster
from game.vector import Vec

DELAY_TICKS = 18
MOVE_TICKS = 12
CURSOR_ERROR = 1.5
CLICK_DISTANCE = 7.0
BERTH = 4.0


def novice_against(opponent, seed, ticks, *, seat=0, assist=True, **settings):
    """The goals for and against."""
    roster = load_roster("soccer")
    texts = [f"human:assist={assist}", opponent]
    players = roster.line_up(texts[::-1] if seat else texts)
    match = Match(roster.configure({"ticks": ticks, **settings}, players), players, seed)
    human, hand = match.agents[seat], random.Random(seed)
    seen, forward = deque(maxlen=DELAY_TICKS), (1, -1)[seat]
    while not match.is_over:
        seen.append(match.state["bodies"]["position"][0].tolist())
        if match.tick % MOVE_TICKS == 0:
            ball, robot = seen[0][0], seen[0][human.robot]
            x, _, z = (hand.gauss(part, CURSOR_ERROR) for part in ball)
            wrong_side = (robot[2] - ball[2]) * forward > 0
            if wrong_side:
                x, z = x + math.copysign(BERTH, robot[0] - x), z - 2 * BERTH * forward
            close = math.dist(ball, robot) < CLICK_DISTANCE
            clicks = human.controls.jumps + (close and not wrong_side)
            human.controls = replace(human.controls, pointer=Vec(x, 0.0, z), jumps=clicks)
        match.play(1)
    return match.scores[seat], match.scores[1 - seat]
