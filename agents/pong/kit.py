"""For writing a Pong bot in Python: see docs/bots/pong.py."""

from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

from agents.outside.kit import Bot
from game.pong.court import CONTACT_X
from game.pong.rules import Pong
from game.records import Array, snapshot


class Ball(NamedTuple):
    x: float
    y: float
    dx: float  # a step; there are two a tick
    dy: float


@dataclass(frozen=True)
class Court:
    game: Pong
    state: Array
    seat: int

    @property
    def ball(self) -> Ball:
        return Ball(*self.state["ball"].item())

    @property
    def bat(self) -> float:
        return float(self.state["bats"][0, self.seat])

    @property
    def other_bat(self) -> float:
        return float(self.state["bats"][0, 1 - self.seat])

    @property
    def line(self) -> float:
        """The x at which the ball meets your bat."""
        return CONTACT_X[self.seat]

    def after(self, ticks: int, height: float | None = None) -> Court:
        """By the real rules, with your bat making for this height and the other one still."""
        state, actions = snapshot(self.state), self.game.blank_actions(2)
        if height is not None:
            actions[self.seat] = height
        self.game.advance(state, actions, ticks)
        return Court(self.game, state, self.seat)


class PongBot(Bot[Court, float]):
    """`play` returns the height that the bat should move towards."""

    game_class = Pong
    view_class = Court

    @staticmethod
    def fill_action(move: float, action: Array) -> None:
        if not isinstance(move, Real):
            raise ValueError(f"play must return a height, not {move!r}")
        action[0] = move


BASE = PongBot
