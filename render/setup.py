"""What the window can be asked to show: a match to be played, or a film of one."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from agents.league.history import History
from agents.league.match import Match
from agents.roster import Player
from game.contract import Game
from game.recording import Film
from game.records import Array

if TYPE_CHECKING:
    from render.viewing import Viewing


@dataclass(frozen=True)
class Setup:
    game: Game
    players: Sequence[Player]
    seed: int
    watch: Callable[[Match], None] | None = None  # adds watchers to each new game
    names: Sequence[str] = ()  # in place of the players' own
    paused: bool = False
    first_tick: int = 0  # those before it are played unseen
    once: bool = False  # the window closes with the end of the game
    is_rematch: bool = False
    start: Array | None = None  # a state to play on from
    lead_in: Viewing | None = None  # whose game holds the ticks before that state
    past: History | None = None  # with what the players had in mind there


@dataclass(frozen=True)
class Screening:
    film: Film
    tick: int = 0

    @property
    def game(self) -> Game:
        return self.film.game


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)
