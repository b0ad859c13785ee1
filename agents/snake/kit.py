"""For writing a Snake bot in Python: see docs/bots/snake.py."""

from dataclasses import dataclass

from agents.outside.kit import Bot
from game.records import Array, snapshot
from game.snake.board import EMPTY, STEPS, body, place_of
from game.snake.rules import SnakeGame

UP, RIGHT, DOWN, LEFT = range(4)
Cell = tuple[int, int]


@dataclass(frozen=True)
class Field:
    game: SnakeGame
    state: Array
    seat: int

    @property
    def head(self) -> Cell:
        return place_of(self.state["snakes"]["head"].item(self.seat))

    @property
    def food(self) -> Cell:
        return place_of(self.state["food"].item())

    @property
    def score(self) -> int:
        return int(self.state["scores"][0, self.seat])

    @property
    def snakes(self) -> list[list[Cell]]:
        """By seat, each from its head to its tail."""
        seats = range(self.state["count"].item())
        return [[(x, y) for x, y in body(self.state, seat)[::-1].tolist()] for seat in seats]

    @property
    def viable_moves(self) -> list[int]:
        beside = self.state["cells"][0, self.state["snakes"]["head"].item(self.seat) + STEPS]
        return [move for move in range(4) if beside[move] == EMPTY]

    def after(self, move: int) -> Field:
        """One step by the real rules, with the other snakes going straight on."""
        state, actions = snapshot(self.state), self.game.blank_actions(self.state["count"].item())
        SnakeBot.fill_action(move, actions[self.seat])
        self.game.advance(state, actions, 1)
        return Field(self.game, state, self.seat)


class SnakeBot(Bot[Field, int]):
    """`play` returns UP, RIGHT, DOWN or LEFT."""

    game_class = SnakeGame
    view_class = Field

    @staticmethod
    def fill_action(move: int, action: Array) -> None:
        if move not in range(4):
            raise ValueError(f"play must return UP, RIGHT, DOWN or LEFT (0 to 3), not {move!r}")
        action[0] = move


BASE = SnakeBot
