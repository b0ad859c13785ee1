"""What happened in a game, read from its states: marks for a timeline, statistics and a graph."""

from typing import ClassVar

import numpy as np

from game.records import Array, joined, snapshot

MOST_GRAPH_POINTS = 4000


class Chronicle:
    """One thread reads states into it while another looks, so its arrays are only ever replaced."""

    big_event: ClassVar[str] = "point"  # a change of the score
    small_event: ClassVar[str]
    graph_title: ClassVar[str] = "Blue's lead"
    counted: ClassVar[tuple[str, ...]] = ()

    def __init__(self, seats: int) -> None:
        self.seats = seats
        self.last_tick = -1
        self.big, self.small = np.zeros((2, 0, 2), np.int64)  # rows of tick and seat
        self.graph = np.zeros((0, 2))  # rows of tick and value
        self.statistics = {name: np.zeros(seats, np.int64) for name in self.counted}
        self._last: list[Array] = []
        self._stride = 1

    def read(self, reel: Array) -> None:
        """The states that follow those read so far."""
        states = joined([*self._last, reel])
        self.big = np.vstack([self.big, self.rises(states, states["scores"][:, : self.seats])])
        self.small = np.vstack([self.small, self.notice(states)])
        graph, sampled = self.graph, reel[reel["tick"] % self._stride == 0]
        graph = np.vstack([graph, np.column_stack([sampled["tick"], self.values(sampled)])])
        if len(graph) > MOST_GRAPH_POINTS:
            self._stride *= 2
            graph = graph[graph[:, 0] % self._stride == 0]
        self.graph, self._last = graph, [snapshot(reel[-1:])]
        self.last_tick = int(reel["tick"][-1])

    def notice(self, states: Array) -> Array:
        """Count the statistics from each state to the next, and return the small events."""
        raise NotImplementedError

    def values(self, states: Array) -> Array:
        scores = states["scores"][:, : self.seats]
        return np.asarray(scores[:, 0] - scores[:, 1:].max(axis=1, initial=0))

    @staticmethod
    def rises(states: Array, counts: Array) -> Array:
        """The tick and seat of each rise in counts that have a column for each seat."""
        rows, seats = np.nonzero(np.diff(counts, axis=0) > 0)
        return np.column_stack([states["tick"][rows + 1], seats])

    def count(self, name: str, seats: Array) -> None:
        self.statistics[name] = self.statistics[name] + np.bincount(seats, minlength=self.seats)
