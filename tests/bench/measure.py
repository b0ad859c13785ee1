import json
import math
import subprocess
import sys
from typing import NamedTuple

from tests.render.driver import ROOT

FIRST_SEED = 1000  # none of the seeds from here on was used in choosing weights or settings


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    note: str = ""

    @property
    def misses_target(self):
        too_low = self.at_least is not None and self.value < self.at_least
        return too_low or (self.at_most is not None and self.value > self.at_most)


def headless(words):
    command = [sys.executable, ROOT / "main.py", *words.split(), "--json"]
    return json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))


def share(name, scored, conceded, unit="goals", **target):
    """With Wilson's 95% interval, taking them as independent."""
    total, z = scored + conceded, 1.96
    middle = (scored + z * z / 2) / (total + z * z)
    spread = z * math.sqrt(scored * conceded / total + z * z / 4) / (total + z * z)
    note = f"{scored}:{conceded}; 95% interval {middle - spread:.1%} to {middle + spread:.1%}"
    return Figure(name, 100 * scored / total, f"% of {unit}", note=note, **target)
