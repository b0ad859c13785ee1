import numpy as np

from agents.chronicle import Chronicle
from agents.soccer.judges.passing import passes_among
from agents.soccer.values import load_evaluator
from game.records import Array, joined
from game.soccer.touches import Touch, touches_in
from game.soccer.world import BALL


class SoccerChronicle(Chronicle):
    """A shot sends the ball on its way into the goal, and a save turns such a ball away."""

    big_event, small_event = "goal", "touch"
    graph_title = "Who is about to score, by the evaluator network"
    counted = ("Touches", "Shots", "Saves", "Passes tried", "Passes completed")

    def __init__(self, seats: int) -> None:
        super().__init__(seats)
        self._evaluate, self._last_touch = load_evaluator("network"), Touch.zeros(0)

    def notice(self, states: Array) -> Array:
        found = touches_in(states)
        chain = joined([self._last_touch, found])
        # A robot that leans on the ball for several ticks makes one touch.
        goes_on = (np.diff(chain["tick"]) == 1) & (np.diff(chain["robot"]) == 0)
        touches = found[~np.append(False, goes_on)[len(self._last_touch) : len(chain)]]
        teams, passes = found["team"], passes_among(chain)
        self._last_touch = chain[-1:]
        turned = found["scorer"] != found["scorer_before"]
        self.count("Touches", touches["team"])
        self.count("Shots", teams[turned & (found["scorer"] == teams)])
        self.count("Saves", teams[turned & (found["scorer_before"] == 1 - teams)])
        self.count("Passes tried", passes["team"])
        self.count("Passes completed", passes["team"][passes["completed"]])
        return np.column_stack([touches["tick"], touches["team"]])

    def values(self, states: Array) -> Array:
        balls = states["bodies"][:, BALL]
        values = self._evaluate(balls["position"], balls["velocity"])
        return np.where(states["reset_ticks"] > 0, 0, values.clip(-1, 1))
