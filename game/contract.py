"""What every game offers to the match loop, the window and the league."""

from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from game.options import Options
from game.records import Array, leaves

MAX_TICKS = 1_000_000_000
MAX_SEED = 2**63 - 1
MAX_COUNT = 10**12  # of a tick or a score from a file

Ticks = Annotated[int, Meta(ge=1, le=MAX_TICKS, description="Length of a game")]


class Game(Options, frozen=True):
    """The rules, with their settings as fields. A game holds no state of its own.

    A state is an array of one record, with at least the fields `tick` and `scores`. It holds its
    own randomness, so `state.copy()` is a full snapshot that plays on in the same way.
    """

    name: ClassVar[str]
    ticks_per_second: ClassVar[float]
    player_counts: ClassVar[range]

    ticks: Ticks = MAX_TICKS

    def start(self, players: int, seed: int) -> Array:
        raise NotImplementedError

    def blank_actions(self, players: int) -> Array:
        """A row for each seat, which its agent fills in. Blank means doing nothing."""
        raise NotImplementedError

    def advance(self, state: Array, actions: Array, ticks: int) -> bool:
        """Play in place, holding the actions. True if the rules ended the game on the way."""
        raise NotImplementedError

    def hide_luck(self, state: Array) -> None:
        """Change a copy of a state so that it tells an outside bot nothing of coming chance."""
        raise NotImplementedError

    def can_show(self, state: Array, players: int) -> bool:
        """Whether all these states from a file are safe for kernels, which check no bounds."""
        numbers = (leaf for _, leaf in leaves(state) if leaf.dtype.kind == "f")
        counts = np.column_stack([state["tick"], state["scores"]])
        counted = ((counts >= 0) & (counts <= MAX_COUNT)).all()
        return bool(counted) and all(np.isfinite(leaf).all() for leaf in numbers)

    def scores(self, state: Array, players: int) -> list[int]:
        return list(state["scores"][0, :players].tolist())

    def winner(self, state: Array, players: int) -> int | None:
        """The seat that has won a finished game, or None."""
        scores = self.scores(state, players)
        return scores.index(max(scores)) if scores.count(max(scores)) == 1 else None
