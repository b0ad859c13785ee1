"""A growing table of experience."""

import numpy as np

from game.records import Array


class Samples:
    """Rows of numbers, oldest first. Past `limit` the oldest tenth makes room."""

    def __init__(self, columns: int, limit: int, *, unique: bool = True) -> None:
        self.limit, self.unique = limit, unique
        self.added = 0  # ever, so that a reader can ask for what is new
        self._store = np.empty((64, columns))
        self._count = 0
        self._hashes: set[int] = set()

    def __len__(self) -> int:
        return self._count

    @property
    def rows(self) -> Array:
        return self._store[: self._count]

    def add(self, rows: Array) -> int:
        """Returns how many were new."""
        rows = np.asarray(rows, np.float64).reshape(-1, self._store.shape[1]) + 0.0  # no -0.0
        if self.unique:
            rows = rows[[self._is_new(key) for key in _hashes(rows)]]
        count = self._count + len(rows)
        if count > len(self._store):
            self._store = np.concatenate(
                [self.rows, np.empty((max(len(rows), self._count), rows.shape[1]))]
            )
        self._store[self._count : count] = rows
        self._count, self.added = count, self.added + len(rows)
        if count > self.limit:
            dropped = count - self.limit * 9 // 10
            self._hashes.difference_update(_hashes(self.rows[:dropped]))
            self._store, self._count = self.rows[dropped:].copy(), count - dropped
        return len(rows)

    def _is_new(self, key: int) -> bool:
        known = key in self._hashes
        self._hashes.add(key)
        return not known


def _hashes(rows: Array) -> list[int]:
    return [
        hash(row)
        for row in np.ascontiguousarray(rows).view(f"V{8 * rows.shape[1]}").ravel().tolist()
    ]
