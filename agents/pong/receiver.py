"""What the learning bats share: following the rally, keeping score of themselves, explaining."""

from dataclasses import dataclass

import numpy as np

from agents.agent import Curve, Explanation, Heatmap, NetworkView, Trace
from agents.learning.samples import Samples
from agents.learning.student import Student, StudentSettings
from agents.pong.shots import DX, is_reachable
from game.contract import Game
from game.pong.court import (
    BAT_X,
    CONTACT_X,
    CROSSING,
    DY_PER_ZONE,
    HEIGHT,
    OUTER_ZONE,
    SERVE_DX,
    folded,
)
from game.records import Array

MAX_HISTORY = 100_000
RECENT = 25  # balls in the running means
CURVE_POINTS = 200
MAP_HEIGHTS, MAP_ANGLES = 48, 49
ERROR_SCALES = (4.0, 16.0, 64.0)


@dataclass(frozen=True)
class Flight:
    number: int
    shot: Array  # the first four columns of a sample
    incoming: bool
    is_serve: bool
    bats: tuple[float, float]  # the receiver's and the hitter's, as it began


def new_history() -> Samples:
    """For each return faced: the error of the prediction, whether reachable, whether returned."""
    return Samples(3, MAX_HISTORY, unique=False)


class Receiver(Student):
    heatmaps = ("arrival", "error")

    def __init__(self, game: Game, seat: int, seed: int, settings: StudentSettings) -> None:
        super().__init__(game, seat, seed, settings)
        self.flight: Flight | None = None
        self.prediction = self.target = HEIGHT / 2
        self._counts = (0, 0)
        self._mapped_dx = -sum(SERVE_DX) / 2

    def arrivals(self, shots: Array) -> Array:
        """The heights at which it expects these shots."""
        raise NotImplementedError

    def on_launch(self, flight: Flight) -> None:
        """A serve or a hit, by either side."""

    def on_arrival(self, flight: Flight, height: float, *, returned: bool) -> None:
        """The flight has reached a bat's line. Called only while learning."""

    def each_tick(self, state: Array) -> None:
        raise NotImplementedError

    def network_view(self) -> NetworkView:
        raise NotImplementedError

    def act(self, state: Array, action: Array) -> int:
        counts = state["flights"].item(), state["arrivals"].item()
        if counts != self._counts:
            self._counts = counts
            self._follow_rally(state[0], *counts)
        self.each_tick(state)
        action[0] = self.target
        return 1

    def _follow_rally(self, court: Array, flights: int, arrivals: int) -> None:
        flight, self.flight = self.flight, None
        if flight and arrivals == flight.number:
            height, returned = float(court["arrival_y"]), flights > flight.number
            if flight.incoming and not flight.is_serve:
                reachable = is_reachable(flight.bats[0], np.array(height), flight.shot[DX])
                self.model.samples["history"].add(
                    np.array([abs(self.prediction - height), reachable, returned])
                )
                self.model.lessons += self.learning
            if self.learning:
                self.on_arrival(flight, height, returned=returned)
        if flights > arrivals:
            self.flight = self._read_flight(court, flights)
            self._mapped_dx = float(self.flight.shot[DX])
            self.on_launch(self.flight)

    def _read_flight(self, court: Array, number: int) -> Flight:
        """A serve is described as the hit that would cross the whole court along its path."""
        x, y, dx, dy = court["launch"].item()
        to = int(dx > 0)
        stretch = CROSSING / abs(CONTACT_X[to] - x)
        shot = np.array([court["launch_bat"], y, -abs(dx) * stretch, dy])
        bats = court["bats"].tolist()
        return Flight(number, shot, to == self.seat, court["hits"] == 0, (bats[to], bats[1 - to]))

    @property
    def shown_shot(self) -> Array:
        return (
            self.flight.shot
            if self.flight
            else np.array([HEIGHT / 2, HEIGHT / 2, self._mapped_dx, 0])
        )

    def explain(self, state: Array) -> Explanation:
        traces = []
        if self.flight and self.flight.incoming:
            traces.append(
                Trace("chosen", np.array([[BAT_X[self.seat], self.prediction]]), self.seat)
            )
        history = self.model.samples["history"]
        errors, _, returned = history.rows[history.rows[:, 1] > 0].T
        counters = {"Returns faced": f"{self.model.lessons:,}"}
        if "shots" in self.model.samples:
            counters["Samples kept"] = f"{len(self.model.samples['shots']):,}"
        numbers = np.flatnonzero(history.rows[:, 1]) + 1.0
        rate = _running_mean("Reachable balls returned, %", numbers, 100 * returned, 100)
        error = _running_mean("Error of its prediction", numbers, errors, None)
        lately = f"{rate.y[-1]:.0f}% returned, off by {error.y[-1]:.1f}" if len(errors) else "-"
        counters["Lately"], curves = lately, [rate, error]
        return Explanation(traces, counters=counters, curves=curves, network=self.network_view())

    def heatmap(self, name: str, state: Array) -> Heatmap:
        """Over the height of the hit and its angle, at the speed of the latest shot."""
        steepest = DY_PER_ZONE * OUTER_ZONE
        dy, y = np.meshgrid(
            np.linspace(-steepest, steepest, MAP_ANGLES), np.linspace(0, HEIGHT, MAP_HEIGHTS)
        )
        bat = y - dy / DY_PER_ZONE * OUTER_ZONE
        shots = np.stack([bat, y, np.full_like(y, self._mapped_dx), dy], axis=-1)
        expected = self.arrivals(shots.reshape(-1, 4)).reshape(y.shape)
        if name == "arrival":
            return Heatmap(f"Where {self.name} expects the ball", expected, 0, HEIGHT)
        truth = np.vectorize(folded)(y + dy * CROSSING / -self._mapped_dx)
        errors = np.abs(expected - truth)
        top = next((top for top in ERROR_SCALES if errors.max() < top), ERROR_SCALES[-1])
        return Heatmap(f"How far off {self.name} is", errors, 0, top)


def _running_mean(title: str, numbers: Array, values: Array, top: float | None) -> Curve:
    window = max(RECENT, len(values) // 40)
    ends = np.unique(np.linspace(1, len(values), min(CURVE_POINTS, len(values))).astype(int))
    starts, sums = np.maximum(ends - window, 0), np.concatenate([[0], np.cumsum(values)])
    return Curve(title, numbers[ends - 1], (sums[ends] - sums[starts]) / (ends - starts), top)
