"""A growing table of experience."""

from collections.abc import Callable

import numpy as np

from game.kernels import inlined, kernel
from game.records import Array

FIRST_ROOM = 64
VACANT = -1

type Fault = tuple[int, str]  # a row, and what is wrong with it


class Samples:
    """Rows of numbers, oldest first. Past `limit` the oldest tenth makes room."""

    def __init__(
        self,
        columns: int,
        limit: int,
        *,
        unique: bool = True,
        find_fault: Callable[[Array], Fault | None] | None = None,
    ) -> None:
        """`find_fault` judges rows that come from a file."""
        self.limit, self.unique, self.find_fault = limit, unique, find_fault
        self.added = 0  # ever, so that a reader can ask for what is new
        self._start_with(np.empty((0, columns)), FIRST_ROOM)

    def __len__(self) -> int:
        return self._count

    @property
    def rows(self) -> Array:
        return self._store[: self._count]

    def add(self, rows: Array) -> int:
        """Returns how many were new."""
        rows = np.reshape(rows, (-1, self._store.shape[1]))
        if self._count + len(rows) > len(self._store):
            self._start_with(self.rows, 2 * (self._count + len(rows)))
        new = self._append(rows)
        self.added += new
        if self._count > self.limit:
            self._start_with(self.rows[self._count - self.limit * 9 // 10 :], self.limit + 1)
        return new

    def _start_with(self, rows: Array, room: int) -> None:
        self._store, self._count = np.empty((room, rows.shape[1])), 0
        # A hash table of row numbers. A Python set would take several times the rows' own memory.
        self._slots = np.full(2 * room if self.unique else 0, VACANT, np.int32)
        self._append(rows)

    def _append(self, rows: Array) -> int:
        start, end = self._count, self._count + len(rows)
        np.add(rows, 0.0, out=self._store[start:end])  # turns -0.0 into 0.0
        if self.unique:
            end = _keep_new(self._store.view(np.uint64), self._slots, start, end)
        self._count = end
        return end - start


@inlined
def _first_slot(words: Array, row: int, slots: int) -> int:
    mixed = np.uint64(0)
    for column in range(words.shape[1]):
        mixed = (mixed ^ words[row, column]) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(32)
    return int(np.int64(mixed % np.uint64(slots)))


@inlined
def _are_equal(words: Array, row: int, other: int) -> bool:
    equal = True
    for column in range(words.shape[1]):
        equal &= words[row, column] == words[other, column]
    return equal


@kernel
def _keep_new(words: Array, slots: Array, start: int, end: int) -> int:
    """Close up the rows from `start` to `end` over those already known. Returns the new end."""
    kept = start
    for row in range(start, end):
        slot = _first_slot(words, row, len(slots))
        while slots[slot] != VACANT and not _are_equal(words, row, slots[slot]):
            slot = (slot + 1) % len(slots)
        if slots[slot] == VACANT:
            for column in range(words.shape[1]):
                words[kept, column] = words[row, column]
            slots[slot], kept = kept, kept + 1
    return kept
