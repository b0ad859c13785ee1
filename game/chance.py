"""Random numbers for kernels, from a seed and a counter (the SplitMix64 generator).

A draw depends on its counter alone, so a state stays a plain value, and work that is skipped
does not shift the draws that follow.
"""

import numpy as np

from game.kernels import inlined
from game.records import Record


class Dice(Record):
    """A stream of draws, for code that takes them in order."""

    seed: int
    rolled: int


@inlined
def draw(seed: int, counter: int) -> float:
    """Uniform in [0, 1)."""
    bits = np.uint64(seed) * np.uint64(0xD1342543DE82EF95)
    bits += np.uint64(counter + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) * 2.0**-53


@inlined
def roll(dice: Dice, low: float, high: float) -> float:
    dice.rolled += 1
    return low + (high - low) * draw(dice.seed, dice.rolled)
