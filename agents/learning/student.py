"""An agent that learns, and where its model comes from."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta, structs

from agents.agent import Agent
from agents.learning.model import Model, write_model
from agents.roster import Player
from game.contract import Game
from game.errors import BadInputError
from game.files import typed_path
from game.options import Options
from game.records import Array

SHIPPED, NOTHING = "shipped", "none"

ModelFile = Annotated[
    str,
    Meta(description="The model to start from", examples=[f"a file, {SHIPPED} or {NOTHING}"]),
]


class StudentSettings(Options, frozen=True):
    file: ModelFile = ""  # unnamed: the user's memory in a window, and the shipped model elsewhere
    learn: Annotated[Literal["auto", "true", "false"], Meta(description="Learn in play")] = "auto"


def from_nothing(player: Player) -> Player:
    """For training: it learns, and starts blank unless it names a model to go on from."""
    assert isinstance(player.settings, StudentSettings)
    source = player.settings.file or NOTHING
    return replace(player, settings=structs.replace(player.settings, file=source, learn="true"))


class Student(Agent):
    """It learns into `model`, in memory. Only a `Memory` or a trainer writes that to disk."""

    Settings: ClassVar[type[StudentSettings]] = StudentSettings
    first_meeting: ClassVar[str] = SHIPPED  # what it starts from in a window, with no memory yet
    learns_unasked: ClassVar[bool] = True  # otherwise only from nothing, or into a memory
    has_sample_table: ClassVar[bool] = False

    def __init__(self, game: Game, seat: int, seed: int, settings: StudentSettings) -> None:
        super().__init__(game, seat, seed, settings)
        self.kind = f"{game.name} {self.name}"
        unasked = self.learns_unasked or settings.file == NOTHING
        self.learning = settings.learn == "true" or (settings.learn == "auto" and unasked)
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
            return model.read_shipped(self.kind.replace(" ", "-"))
        return model.read(typed_path(source))

    def write(self, path: Path) -> None:
        write_model(path, self.model.arrays())

    def export_samples(self, path: Path) -> int:
        """Write its samples as CSV, and return how many."""
        raise BadInputError(f"{self.name} keeps no samples that a table could hold")

    def import_samples(self, path: Path) -> int:
        """Learn from a CSV of samples, and return how many were new."""
        raise BadInputError(f"{self.name} keeps no samples that a table could hold")
