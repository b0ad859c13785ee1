"""What a player is, and the plain data in which it explains itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from game.contract import Game
from game.options import Options
from game.records import Array


@dataclass(frozen=True)
class Trace:
    """A path that an agent expects or considered, in the game's coordinates."""

    kind: Literal["candidate", "chosen", "outcome"]  # an outcome is where the ball would go
    points: Array  # one row a tick
    piece: int  # which robot, bat or snake the plan is for
    score: float = 0.0
    terms: Mapping[str, float] = field(default_factory=dict)  # weighted; they add up to the score


@dataclass(frozen=True)
class Explanation:
    traces: Sequence[Trace] = ()
    roles: Mapping[int, str] = field(default_factory=dict)  # by piece


class Agent:
    """Plays one seat for one game. Its memory is all in its attributes, so it can be copied."""

    name: ClassVar[str]
    summary: ClassVar[str]
    Settings: ClassVar[type[Options]] = Options

    def __init__(self, game: Game, seat: int, seed: int, settings: Any) -> None:
        self.seat = seat
        self.settings = settings

    def act(self, state: Array, action: Array) -> int:
        """Fill in this seat's action, and return how many ticks it holds. The state is not ours."""
        raise NotImplementedError

    def explain(self) -> Explanation:
        """The thinking behind the latest action. Asking changes no later decision."""
        return Explanation()


class Person(Agent):
    """A human's seat. The window replaces `controls`, a frozen value, when the input changes."""

    name = "human"
    summary = "You, in a window"

    controls: Any
