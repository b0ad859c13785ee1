"""Trading sharpness for frame rate, by what the machine turns out to hold."""

import statistics
from typing import NamedTuple


class Quality(NamedTuple):
    resolution: float = 1.0  # of the scene, as a share of the window's; panels are always sharp
    samples: int = 0
    scenery: bool = True  # decoration that play does not need


# Scenery goes before resolution, which keeps the ball and the robots sharp for longer.
LEVELS = (
    Quality(samples=4),
    Quality(),
    Quality(scenery=False),
    Quality(0.5, scenery=False),
    Quality(1 / 3, scenery=False),
)
JUDGING_SECONDS = 1.0
SLOWEST_FRAME = 1 / 32  # a margin above 30 frames a second
SLOWEST_MULTISAMPLED_FRAME = 1 / 48
ROOMY_FRAME = 0.75 * SLOWEST_FRAME
FIRST_PATIENCE = 3  # roomy judgements in a row before a better level is tried


class QualityGovernor:
    def __init__(self, *, software: bool) -> None:
        self._best = self._level = 1 if software else 0
        self._frames: list[float] = []
        self._roomy, self._patience = 0, FIRST_PATIENCE
        self._on_trial = False

    @property
    def quality(self) -> Quality:
        return LEVELS[self._level]

    def note(self, busy_seconds: float) -> None:
        self._frames.append(busy_seconds)
        if len(self._frames) < 5 or sum(self._frames) < JUDGING_SECONDS:
            return
        typical, self._frames = statistics.median(self._frames), []
        self._roomy = self._roomy + 1 if typical < ROOMY_FRAME else 0
        if typical > (SLOWEST_MULTISAMPLED_FRAME if self.quality.samples else SLOWEST_FRAME):
            self._level = min(self._level + 1, len(LEVELS) - 1)
            if self._on_trial:  # wait longer next time, so that the picture does not flicker
                self._patience, self._on_trial = 2 * self._patience, False
        elif self._roomy >= self._patience and self._level > self._best:
            self._level, self._roomy, self._on_trial = self._level - 1, 0, True
