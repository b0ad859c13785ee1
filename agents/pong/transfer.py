"""Samples between a CSV file and a learner's memory or model file, with no window open."""

from collections.abc import Callable
from pathlib import Path

from agents.learning.memory import Memory
from agents.learning.student import NOTHING, SHIPPED
from agents.pong.predictors import Predictor
from agents.pong.roster import ROSTER
from game.errors import BadInputError
from game.files import typed_path
from game.pong.rules import Pong


def _create(text: str) -> Predictor:
    pupil = ROSTER.player(text, only=Predictor).create(Pong(), seat=0, seed=1)
    assert isinstance(pupil, Predictor)
    return pupil


def export_samples(player: str, path: Path, tell: Callable[[str], None]) -> int:
    pupil = _create(player)
    if not pupil.settings.file:
        Memory(pupil, tell)
    if not len(pupil.model.samples["shots"]):
        raise BadInputError(f"{pupil.name} has no samples yet; play it, or add :file=shipped")
    return pupil.export_samples(path)


def import_samples(player: str, path: Path, tell: Callable[[str], None]) -> int:
    pupil = _create(player)
    if pupil.settings.file in (SHIPPED, NOTHING):
        raise BadInputError(f"the model {pupil.settings.file!r} cannot be changed; leave out file=")
    memory = None if pupil.settings.file else Memory(pupil, tell)
    new = pupil.import_samples(path)
    if memory:
        memory.prepare_save()()
    else:
        pupil.write(typed_path(pupil.settings.file))
    return new
