"""For writing a soccer bot in Python: see docs/bots/soccer.py."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from agents.outside.kit import Bot
from game.records import Array, snapshot
from game.soccer.rules import Soccer
from game.soccer.world import attack_direction
from game.vector import ZERO, Vec


class Move(NamedTuple):
    velocity: Vec = ZERO  # the one to reach; at most 30 on the ground
    jump: float = 0.0  # 0 to 15; a jump is also the kick
    nitro: bool = False


class Body(NamedTuple):
    position: Vec
    velocity: Vec
    touching: bool  # the floor or a wall; never true of the ball
    nitro: float


@dataclass(frozen=True)
class Pitch:
    game: Soccer
    state: Array
    seat: int

    @property
    def tick(self) -> int:
        return int(self.state["tick"][0])

    @property
    def forward(self) -> float:
        """The sign of z at the goal that you attack."""
        return attack_direction(self.seat)

    @property
    def ball(self) -> Body:
        return self._bodies[0]

    @property
    def team(self) -> list[Body]:
        return self._robots(self.seat)

    @property
    def opponents(self) -> list[Body]:
        return self._robots(1 - self.seat)

    def after(self, ticks: int, moves: Sequence[Move] | None = None) -> Pitch:
        """On the real physics, with your robots holding these moves and the others stopping."""
        state, actions = snapshot(self.state), self.game.blank_actions(2)
        if moves is not None:
            SoccerBot.fill_action(moves, actions[self.seat])
        self.game.advance(state, actions, ticks)
        return Pitch(self.game, state, self.seat)

    @cached_property
    def _bodies(self) -> list[Body]:
        bodies = self.state["bodies"][0]
        columns = (bodies[name].tolist() for name in Body._fields)
        return [
            Body(Vec(*place), Vec(*speed), *rest)
            for place, speed, *rest in zip(*columns, strict=True)
        ]

    def _robots(self, team: int) -> list[Body]:
        return self._bodies[1 + team * self.game.team_size :][: self.game.team_size]


class SoccerBot(Bot[Pitch, Sequence[Move]]):
    """`play` returns a Move for each robot of `team`, in that order."""

    game_class = Soccer
    view_class = Pitch

    @staticmethod
    def fill_action(move: Sequence[Move], action: Array) -> None:
        if (
            not isinstance(move, list | tuple)
            or len(move) != len(action)
            or not all(isinstance(each, Move) for each in move)
        ):
            raise ValueError(f"play must return a list of {len(action)} Moves, not {move!r}")
        action[:] = [tuple(each) for each in move]


BASE = SoccerBot
