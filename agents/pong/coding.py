"""Pong for learning libraries. Either seat sees itself on the left."""

import math

import numpy as np
from gymnasium.spaces import Discrete

from agents.environments.coding import Coding
from game.kernels import kernel
from game.pong.court import HEIGHT, MAX_DX, WIDTH, Court, advance
from game.records import Array

TARGETS = np.array([math.nan, -HEIGHT, 2 * HEIGHT])  # stay, up and down


class PongCoding(Coding):
    scripted = "trainer"

    @property
    def inputs(self) -> int:
        return 6

    def action_space(self) -> Discrete[np.int64]:
        return Discrete(len(TARGETS))

    def observe(self, states: Array, seat: int, observations: Array) -> None:
        _observe(states, seat, observations)

    def decode(self, given: Array, seat: int, actions: Array) -> None:
        actions[:, seat, 0] = TARGETS[given]

    def advance(self, states: Array, actions: Array, over: Array, rewards: Array) -> None:
        _advance(states, actions, self.game.points, over, rewards)


@kernel
def _observe(states: Array, seat: int, observations: Array) -> None:
    side = 1.0 - 2 * seat
    for index in range(len(states)):
        court: Court = states[index]
        seen, ball = observations[index], court.ball
        seen[0], seen[1] = min(max(side * (2 * ball.x / WIDTH - 1), -1), 1), 2 * ball.y / HEIGHT - 1
        seen[2], seen[3] = side * ball.dx / MAX_DX, min(max(ball.dy / MAX_DX, -1), 1)
        seen[4], seen[5] = 2 * court.bats[seat] / HEIGHT - 1, 2 * court.bats[1 - seat] / HEIGHT - 1


@kernel
def _advance(states: Array, actions: Array, points: int, over: Array, rewards: Array) -> None:
    for index in range(len(states)):
        if not over[index]:
            scores = states[index].scores
            lead = scores[0] - scores[1]
            over[index] = advance(states[index : index + 1], actions[index], 1, points)
            gain = scores[0] - scores[1] - lead
            rewards[index, 0], rewards[index, 1] = gain, -gain


CODING = PongCoding
