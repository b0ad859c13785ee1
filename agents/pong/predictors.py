"""Bats that choose their place once, at the opponent's hit, by a network of past shots."""

import math
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta

from agents.agent import NetworkView
from agents.learning import network
from agents.learning.model import Model
from agents.learning.network import Unit
from agents.learning.samples import Samples
from agents.learning.student import NOTHING, StudentSettings
from agents.pong.receiver import Flight, Receiver, new_history
from agents.pong.shot_csv import read_csv, write_csv
from agents.pong.shots import (
    ARRIVAL,
    BALL_Y,
    COLUMNS,
    DECIMALS,
    DX,
    DY,
    MAX_SHOTS,
    first_impossible,
    flight_ticks,
    mirrored,
)
from game.pong.court import BAT_SPEED, CROSSING, HEIGHT, MAX_DX
from game.records import Array


class Predictor(Receiver):
    first_meeting = NOTHING
    has_sample_table = True
    learns_serves = False

    def inputs(self, shots: Array) -> Array:
        raise NotImplementedError

    def note_new_shots(self, count: int) -> None:
        """Plan the study that they call for."""

    def catch_up(self) -> None:
        """Study newly imported shots at once."""
        raise NotImplementedError

    def model_with(self, flight: network.Network) -> Model:
        shots = Samples(len(COLUMNS), MAX_SHOTS, find_fault=first_impossible)
        samples = {"shots": shots, "history": new_history()}
        return Model(self.kind, {"flight": flight}, samples)

    def arrivals(self, shots: Array) -> Array:
        outputs = network.predict(self.model.networks["flight"], self.inputs(shots))
        return np.asarray(outputs[:, 0] * np.float64(HEIGHT))

    def fit(self, shots: Array, rate: float, batch: int) -> None:
        targets = shots[:, ARRIVAL:] / HEIGHT
        network.fit(self.model.networks["flight"], self.inputs(shots), targets, rate, batch)

    def on_launch(self, flight: Flight) -> None:
        if flight.incoming:
            self.target = self.prediction = float(self.arrivals(flight.shot[None])[0])

    def on_arrival(self, flight: Flight, height: float, *, returned: bool) -> None:
        if flight.incoming and (self.learns_serves or not flight.is_serve):
            self.note_new_shots(
                self.model.samples["shots"].add(np.append(flight.shot, height).round(DECIMALS))
            )

    def warm_up(self) -> None:
        self.arrivals(self.shown_shot[None])
        self.fit(np.append(self.shown_shot, 0)[None], 0.0, 0)

    def network_view(self) -> NetworkView:
        return network.view(self.model.networks["flight"], self.inputs(self.shown_shot[None])[0])

    def export_samples(self, path: Path) -> int:
        write_csv(path, self.model.samples["shots"].rows)
        return len(self.model.samples["shots"])

    def import_samples(self, path: Path) -> int:
        new = self.model.samples["shots"].add(read_csv(path))
        if new:
            self.model.lessons += new
            self.catch_up()
        return new


class Classic(Predictor):
    """The article's network and schedule: a pass over the samples each tick, and 100 a point."""

    name = "classic"
    summary = "The article's 4-4x4-1 tanh network, learning as it plays"

    RATE = 0.01
    EVERY_TICK_BELOW = 1000  # samples
    PASSES_PER_TICK_OF_PAUSE = 2  # the pause before a serve is 50 ticks
    LONGEST_PASS = 10_000  # the newest samples, so that a tick stays short
    CATCH_UP_ROWS = 5_000_000

    class Settings(StudentSettings, frozen=True):
        mirror: Annotated[bool, Meta(description="Also learn each shot upside down")] = False

    def blank_model(self) -> Model:
        sizes = (4, 4, 4, 4, 4, 1)
        return self.model_with(
            network.new_network(sizes, Unit.TANH, Unit.TANH, self.random, spread=0.5)
        )

    def inputs(self, shots: Array) -> Array:
        return np.asarray(shots[:, :ARRIVAL] / (HEIGHT, HEIGHT, MAX_DX, MAX_DX))

    def each_tick(self, state: Array) -> None:
        if not self.learning:
            return
        if state["pause_ticks"].item():
            self._study(self.PASSES_PER_TICK_OF_PAUSE)
        elif len(self.model.samples["shots"]) < self.EVERY_TICK_BELOW:
            self._study(1)

    def catch_up(self) -> None:
        count = min(len(self.model.samples["shots"]), self.LONGEST_PASS)
        self._study(min(1000, self.CATCH_UP_ROWS // count))

    def _study(self, passes: int) -> None:
        shots = self.model.samples["shots"].rows[-self.LONGEST_PASS :]
        if self.settings.mirror:
            shots = np.stack([shots, mirrored(shots)], axis=1).reshape(-1, shots.shape[1])
        for _ in range(passes):
            self.fit(shots, self.RATE, batch=0)


class Learner(Predictor):
    """Its input is where the ball would arrive with no walls. What walls do, it has to learn."""

    name = "learner"
    summary = "Learns the bounces from a few dozen shots"

    HIDDEN = 32
    INPUT_RANGE = 3.5  # court heights either side of the middle; no shot goes further
    BATCH = 32
    STEPS_PER_TICK = 20
    CATCH_UP_STEPS = 12_000

    WIDEST_OFFSET = 12.0
    ERROR_WINDOW = 60

    learns_serves = True  # against a beginner they are most of the balls that it gets
    steps_due = 0

    def blank_model(self) -> Model:
        flight = network.new_network(
            (1, self.HIDDEN, self.HIDDEN, 1), Unit.RELU, Unit.LINEAR, self.random
        )
        first, _, last = network.layers(flight)
        # Spread the rectifiers' bends over the whole range, where the default puts all at zero.
        bends = self.random.uniform(-self.INPUT_RANGE, self.INPUT_RANGE, self.HIDDEN)
        first[0] = np.sign(bends)
        first[1] = -first[0] * bends
        first[0, :2], first[1, :2] = (1, -1), 0
        last[:-1] *= 0.1
        last[-1] = 0.5
        return self.model_with(flight)

    def inputs(self, shots: Array) -> Array:
        straight_on = shots[:, BALL_Y] + shots[:, DY] * CROSSING / np.abs(shots[:, DX])
        return np.asarray(straight_on[:, None] / HEIGHT - 0.5)

    def on_launch(self, flight: Flight) -> None:
        self.target = HEIGHT / 2
        super().on_launch(flight)
        if flight.incoming:
            # A ball taken dead centre goes back flat, so it spends what accuracy it can spare.
            spare = max(self.WIDEST_OFFSET - 4 * self.own_error(), 0)
            offset = spare * self.random.choice((-1, 1)) * self.random.uniform(0.5, 1)
            way = abs(self.target + offset - flight.bats[0])
            if way < BAT_SPEED * flight_ticks(flight.shot[DX]):
                self.target += offset

    def own_error(self) -> float:
        recent = self.model.samples["history"].rows[-self.ERROR_WINDOW :, 0]
        return math.sqrt(np.mean(recent**2)) if len(recent) else HEIGHT / 4

    def note_new_shots(self, count: int) -> None:
        """Early shots change much and get long study; later ones only refine."""
        self.steps_due += count * round(40 + 360 / (1 + self.model.lessons / 100) ** 2)

    def each_tick(self, state: Array) -> None:
        if self.learning and self.steps_due > 0:
            self._study(self.STEPS_PER_TICK, 0.006 / math.sqrt(1 + self.model.lessons / 5))
            self.steps_due -= self.STEPS_PER_TICK

    def catch_up(self) -> None:
        for rate in np.geomspace(0.006, 0.0002, 20):
            self._study(self.CATCH_UP_STEPS // 20, float(rate))

    def _study(self, steps: int, rate: float) -> None:
        known = self.model.samples["shots"].rows
        if len(known):
            shots = known[self.random.integers(len(known), size=steps * self.BATCH)]
            shots[::2] = mirrored(shots[::2])
            self.fit(shots, rate, self.BATCH)
