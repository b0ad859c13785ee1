import numpy as np

from agents.chronicle import Chronicle
from game.records import Array


class PongChronicle(Chronicle):
    small_event = "return"
    counted = ("Returns",)

    def notice(self, states: Array) -> Array:
        hits = states[1:][np.diff(states["hits"]) > 0]
        seats = (hits["ball"]["dx"] < 0).astype(np.int64)
        self.count("Returns", seats)
        return np.column_stack([hits["tick"], seats])
