"""A learner that also chooses where on the bat to take the ball."""

from dataclasses import replace

import numpy as np

from agents.agent import Explanation, Trace
from agents.learning import network
from agents.learning.model import Model
from agents.learning.network import Unit
from agents.learning.samples import Samples
from agents.learning.student import SHIPPED
from agents.pong.predictors import Learner
from agents.pong.receiver import Flight
from agents.pong.shots import DX, DY, bat_after, flight_ticks, is_reachable
from game.pong.court import (
    BAT_REACH,
    BAT_SPEED,
    BAT_X,
    DY_PER_ZONE,
    HEIGHT,
    MAX_DX,
    OUTER_ZONE,
    SPEED_UP,
    ZONE_SIZE,
)
from game.records import Array

ZONES = np.arange(-OUTER_ZONE, OUTER_ZONE + 1)
ZONE_EDGES = np.clip(
    (np.arange(len(ZONES) + 1) - len(ZONES) / 2) * ZONE_SIZE, -BAT_REACH, BAT_REACH
)
OFFSETS = np.arange(-BAT_REACH, BAT_REACH + 0.5)
SPREAD = np.array([-1.3, 0.0, 1.3])  # standard deviations at which a prediction is tried
RALLY_VALUE = 0.9  # the chance of winning a rally that is still open
SMALLEST_ERROR = 0.3
MAX_OUTCOMES = 20_000
OUTCOME_STEPS, OUTCOME_RATE = 8, 0.003


class Aimer(Learner):
    """It learns how the ball flies, how far off it tends to be, and what the opponent misses."""

    name = "aimer"
    summary = "Learns which returns the opponent misses, and plays them"
    first_meeting = SHIPPED

    _options: tuple[Array, Array] | None = None  # each zone's arrival, and its value
    _chosen_zone = 0

    def blank_model(self) -> Model:
        model = super().blank_model()
        miss = network.new_network((3, 16, 1), Unit.TANH, Unit.SIGMOID, self.random)
        outcomes = Samples(4, MAX_OUTCOMES)
        return replace(
            model,
            networks={**model.networks, "miss": miss},
            samples={**model.samples, "outcomes": outcomes},
        )

    def on_launch(self, flight: Flight) -> None:
        super().on_launch(flight)
        if not flight.incoming:
            return
        dx = flight.shot[DX] / (2 if flight.is_serve else 1)  # a serve's shot is twice its speed
        error = max(self.own_error(), SMALLEST_ERROR)
        self._options = self._weigh_returns(self.prediction, dx, error)
        places = bat_after(flight.bats[0], self.prediction - OFFSETS, flight_ticks(flight.shot[DX]))
        edges = (ZONE_EDGES - (self.prediction - places)[:, None]) / error
        chances = np.diff(1 / (1 + np.exp(-np.clip(1.7 * edges, -40, 40))))  # near the normal curve
        best = np.argmax(chances @ self._options[1])
        self.target, self._chosen_zone = float(places[best]), int(np.argmax(chances[best]))

    def on_arrival(self, flight: Flight, height: float, *, returned: bool) -> None:
        super().on_arrival(flight, height, returned=returned)
        if flight.incoming or flight.is_serve:
            return
        outcomes = self.model.samples["outcomes"]
        outcomes.add(
            np.append(
                _difficulty(np.array(height), flight.shot[DX], flight.shot[DY], flight.bats[0]),
                not returned,
            )
        )
        rows = outcomes.rows[self.random.integers(len(outcomes), size=OUTCOME_STEPS * self.BATCH)]
        network.fit(
            self.model.networks["miss"], rows[:, :-1], rows[:, -1:], OUTCOME_RATE, self.BATCH
        )

    def _returns(self, heights: Array, dx: float) -> Array:
        """Where a hit at each height would arrive, for every zone: (heights, zones)."""
        y, dy = np.broadcast_arrays(heights[:, None], ZONES * DY_PER_ZONE)
        shots = np.stack([y, y, np.full(y.shape, dx), dy], axis=-1)
        return self.arrivals(shots.reshape(-1, 4)).reshape(y.shape)

    def _weigh_returns(self, height: float, dx: float, error: float) -> tuple[Array, Array]:
        """A return is worth its chance of being missed, or else of the reply being reachable."""
        out_dx = -min(abs(dx) * SPEED_UP, MAX_DX)
        back_dx = np.array(-min(-out_dx * SPEED_UP, MAX_DX))
        arrivals = self._returns(np.array([height]), out_dx)[0]
        likely = arrivals[:, None] + error * SPREAD
        inputs = _difficulty(
            likely,
            out_dx,
            ZONES[:, None] * DY_PER_ZONE,
            self.flight.bats[1] if self.flight else height,
        )
        missed = network.predict(self.model.networks["miss"], inputs.reshape(-1, 3)).reshape(
            likely.shape
        )
        replies = self._returns(arrivals, float(back_dx))[..., None] + 2 * error * SPREAD
        safe = (
            is_reachable(HEIGHT / 2, replies, back_dx).mean(axis=2)
            @ np.diff(ZONE_EDGES)
            / (2 * BAT_REACH)
        )
        chance = missed.mean(axis=1)
        return arrivals, chance + (1 - chance) * safe * RALLY_VALUE

    def explain(self, state: Array) -> Explanation:
        explanation = super().explain(state)
        if not (self._options and explanation.traces):
            return explanation
        returns = [
            Trace(
                "outcome" if zone == self._chosen_zone else "candidate",
                np.array([[BAT_X[1 - self.seat], arrival]]),
                self.seat,
                value,
            )
            for zone, (arrival, value) in enumerate(zip(*self._options, strict=True))
        ]
        return replace(explanation, traces=[*explanation.traces, *returns])


def _difficulty(arrival: Array, dx: float, dy: Array | float, bat: float) -> Array:
    """What may make a ball hard: near a wall, steep, or far from the bat for its time in flight."""
    from_wall = np.minimum(np.minimum(arrival, HEIGHT - arrival) / BAT_REACH, 2)
    hurry = np.abs(arrival - bat) / (BAT_SPEED * flight_ticks(np.array(dx)))
    return np.stack(np.broadcast_arrays(4 * from_wall - 4, np.abs(dy) - 1, hurry), axis=-1)
