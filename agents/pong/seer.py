"""A bat that plays, and learns, from small pictures of the court alone."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from agents.agent import Explanation, NetworkView
from agents.learning import network
from agents.learning.model import Model
from agents.learning.network import Unit
from agents.learning.samples import Samples
from agents.pong.receiver import Receiver, new_history
from agents.pong.shots import BALL_Y, DX, DY
from game.pong.camera import COLUMNS, ROWS, blank_frame, photograph
from game.pong.court import BALL_STEPS, CONTACT_X, HEIGHT, Court, folded
from game.records import Array

FRAME_GAP = 3  # ticks between the two frames that the network sees
PIXELS = 2 * ROWS * COLUMNS
LIT = 8  # a sample keeps this many of the brightest pixels, which is all that a ball lights
NEAR_COLUMNS = 2
LONGEST_LESSON = 40  # frames before the ball came near
MAX_GLIMPSES = 30_000
FIRST_RATE, SETTLING_STEPS = 0.004, 700
BATCH, STUDY_EVERY_TICKS = 64, 8


class Seer(Receiver):
    """`see` gets a frame and nothing else. The rally's coordinates feed only the panel's curves."""

    name = "seer"
    summary = f"Sees only {COLUMNS}x{ROWS} pictures of the court, with no coordinates"

    def start_from(self, source: str) -> None:
        super().start_from(source)
        self._frames = deque([blank_frame()] * (FRAME_GAP + 1), maxlen=FRAME_GAP + 1)
        self._unlabelled: deque[Array] = deque(maxlen=LONGEST_LESSON)
        self._ticks_seen = 0

    def blank_model(self) -> Model:
        eye = network.new_network(
            (PIXELS, 32, 32, 1), Unit.RELU, Unit.LINEAR, self.random, spread=0.2
        )
        first, *_, last = network.layers(eye)
        # Each unit starts as a random smooth shading, so that it treats neighbouring pixels alike.
        places = np.stack(
            np.meshgrid(np.linspace(-1, 1, COLUMNS), np.linspace(-1, 1, ROWS)), axis=-1
        )
        first[:-1] = np.concatenate(
            [
                places.reshape(-1, 2) @ self.random.normal(0, 1, (2, first.shape[1]))
                for _ in range(2)
            ]
        )
        first[-1], last[-1] = self.random.normal(0, 0.5, first.shape[1]), 0.5
        samples = {"glimpses": Samples(2 * LIT + 1, MAX_GLIMPSES), "history": new_history()}
        return Model(self.kind, {"eye": eye}, samples)

    def each_tick(self, state: Array) -> None:
        frame = blank_frame()
        photograph(state, self.seat, frame)
        self.target = self.see(frame) * HEIGHT
        if self.flight and self.flight.incoming:
            self.prediction = self.target

    def see(self, frame: Array) -> float:
        """Where the ball will come, as a share of the picture's height."""
        self._frames.append(frame)
        pixels = self._pixels()
        if self.learning:
            self._label(frame, pixels)
            self._ticks_seen += 1
            if self._ticks_seen % STUDY_EVERY_TICKS == 0:
                self._study()
        return float(network.predict(self.model.networks["eye"], pixels[None])[0, 0])

    def _pixels(self) -> Array:
        return np.concatenate([self._frames[0], self._frames[-1]]).ravel()

    def _label(self, frame: Array, pixels: Array) -> None:
        """When light reaches the columns beside the bat, its row answers the frames before."""
        lit, glimpse = np.flatnonzero(pixels)[:LIT], np.zeros(2 * LIT + 1)
        glimpse[: len(lit)], glimpse[LIT : LIT + len(lit)] = lit, pixels[lit]
        self._unlabelled.append(glimpse)
        near = frame[:, :NEAR_COLUMNS].sum(axis=1)
        if near.sum() > 0.5:
            glimpses = np.array(self._unlabelled)
            glimpses[:, -1] = np.average(np.linspace(0, 1, ROWS), weights=near)
            self.model.samples["glimpses"].add(glimpses.round(3))
            self._unlabelled.clear()

    def _study(self) -> None:
        known = self.model.samples["glimpses"].rows
        if not len(known):
            return
        glimpses = known[self.random.integers(len(known), size=BATCH)]
        pixels = np.zeros((BATCH, PIXELS), np.float32)
        places = glimpses[:, :LIT].astype(int) % PIXELS
        np.add.at(pixels, (np.arange(BATCH)[:, None], places), glimpses[:, LIT:-1])
        upside_down = pixels[::2].reshape(-1, 2, ROWS, COLUMNS)[:, :, ::-1]
        pixels[::2], glimpses[::2, -1] = upside_down.reshape(-1, PIXELS), 1 - glimpses[::2, -1]
        eye = self.model.networks["eye"]
        rate = FIRST_RATE / math.sqrt(1 + eye.steps[0] / SETTLING_STEPS)
        network.fit(eye, pixels, glimpses[:, -1:], rate, BATCH)

    def warm_up(self) -> None:
        network.fit(self.model.networks["eye"], np.zeros((1, PIXELS)), np.zeros((1, 1)), 0.0, 0)

    def arrivals(self, shots: Array) -> Array:
        """From pictures of each shot when it is three quarters of the way across."""
        frames, state = np.zeros((len(shots), 2, ROWS, COLUMNS), np.float32), Court.zeros()
        ball = state["ball"]
        for pair, shot in zip(frames, shots.tolist(), strict=True):
            steps = 0.75 * (CONTACT_X[0] - CONTACT_X[1]) / shot[DX]
            for frame, flown in zip(pair, (steps - FRAME_GAP * BALL_STEPS, steps), strict=True):
                ball[0] = (
                    CONTACT_X[1] + shot[DX] * flown,
                    folded(shot[BALL_Y] + shot[DY] * flown),
                    0,
                    0,
                )
                photograph(state, 0, frame)
        return (
            network.predict(self.model.networks["eye"], frames.reshape(-1, PIXELS))[:, 0] * HEIGHT
        )

    def network_view(self) -> NetworkView:
        return network.view(self.model.networks["eye"], self._pixels())

    def explain(self, state: Array) -> Explanation:
        return replace(
            super().explain(state), picture=np.maximum(self._frames[-1], 0.4 * self._frames[0])
        )
