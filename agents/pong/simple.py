"""The players that learn nothing: a person, and the trainer."""

import math
from dataclasses import dataclass

from agents.agent import Agent, Person
from game.chance import draw
from game.kernels import kernel
from game.pong.court import BAT_REACH, Court
from game.records import Array


@dataclass(frozen=True)
class PongControls:
    height: float = math.nan  # where the bat should go; NaN stays


class Human(Person):
    controls: PongControls = PongControls()

    def act(self, state: Array, action: Array) -> int:
        action[0] = self.controls.height
        return 1


class Trainer(Agent):
    name = "trainer"
    summary = "Follows the ball, off centre by a random amount"
    is_scripted = True

    def act(self, state: Array, action: Array) -> int:
        _track(state, action)
        return 1

    def act_in_all(self, states: Array, actions: Array) -> None:
        _track_in_all(states, self.seat, actions)


@kernel
def _track(state: Array, action: Array) -> None:
    court: Court = state[0]
    # A new offset for each flight. Negative counters keep these draws apart from the serves'.
    action[0] = court.ball.y + BAT_REACH * (2 * draw(court.seed, -2 - court.flights) - 1)


@kernel
def _track_in_all(states: Array, seat: int, actions: Array) -> None:
    for index in range(len(states)):
        _track(states[index : index + 1], actions[index, seat])
