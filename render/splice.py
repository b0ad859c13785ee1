"""One film made of two, for a branch and the game that led to it."""

from collections.abc import Iterator

from game.recording import Film, Still
from game.records import Array


class Splice:
    """`earlier` up to the tick `cut`, at which `later` begins."""

    is_cut_off = False

    def __init__(self, earlier: Film, later: Film, cut: int) -> None:
        self.game, self.players, self.seed = later.game, later.players, later.seed
        self._earlier, self._later = earlier, later
        self._count: int = cut - earlier.still(0).state["tick"].item()  # of the earlier stills

    def __len__(self) -> int:
        return self._count + len(self._later)

    def still(self, index: int) -> Still:
        if index < self._count:
            return self._earlier.still(index)
        return self._later.still(index - self._count)

    def reels(self) -> Iterator[Array]:
        left, reels = self._count, self._earlier.reels()
        while left > 0:
            yield (reel := next(reels))[:left]
            left -= len(reel)
        yield from self._later.reels()
