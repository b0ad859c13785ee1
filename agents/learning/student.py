"""An agent that learns, and where its model comes from."""

from importlib import resources
from pathlib import Path
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from agents.agent import Agent
from agents.learning.model import Model
from game.contract import Game
from game.errors import BadInputError
from game.options import Options
from game.records import Array

SHIPPED, NOTHING = "shipped", "none"

ModelFile = Annotated[
    str,
    Meta(description="The model to start from", examples=[f"a file, {SHIPPED} or {NOTHING}"]),
]


class StudentSettings(Options, frozen=True):
    file: ModelFile = ""  # unnamed: the user's memory in a window, and the shipped model elsewhere
    learn: Annotated[bool, Meta(description="Go on learning in play")] = True


class Student(Agent):
    """It learns into `model`, in memory. Only a `Memory` or a trainer writes that to disk."""

    Settings: ClassVar[type[StudentSettings]] = StudentSettings
    first_meeting: ClassVar[str] = SHIPPED  # what it starts from in a window, with no memory yet
    has_sample_table: ClassVar[bool] = False

    def __init__(self, game: Game, seat: int, seed: int, settings: StudentSettings) -> None:
        super().__init__(game, seat, seed, settings)
        self.kind = f"{game.name} {self.name}"
        self.learning = settings.learn
        self.random = np.random.default_rng([seed, seat])
        self.start_from(settings.file or SHIPPED)

    def blank_model(self) -> Model:
        raise NotImplementedError

    def start_from(self, source: str) -> None:
        model = self.blank_model()
        if source != NOTHING:
            model.absorb(self.read(model, source))
        self.model = model

    def read(self, model: Model, source: str) -> dict[str, Array]:
        if source == SHIPPED:
            shipped = resources.files("assets") / "models" / f"{self.kind.replace(' ', '-')}.npz"
            with resources.as_file(shipped) as path:
                return model.read(path)
        return model.read(Path(source).expanduser())

    def export_samples(self, path: Path) -> int:
        """Write its samples as CSV, and return how many."""
        raise BadInputError(f"{self.name} keeps no samples that a table could hold")

    def import_samples(self, path: Path) -> int:
        """Learn from a CSV of samples, and return how many were new."""
        raise BadInputError(f"{self.name} keeps no samples that a table could hold")
