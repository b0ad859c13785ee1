"""What the planning bots have in common as players."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from agents.agent import Agent
from agents.soccer.scripted import Pace
from agents.soccer.steering import NOBODY
from game.contract import MAX_TICKS
from game.options import Options
from game.records import Array
from game.soccer.constants import RUN_SPEED
from game.soccer.forecast import new_sandbox
from game.soccer.rules import Soccer


class Handicaps(Options, frozen=True):
    effort: Annotated[float, Meta(ge=0, le=100, description="Scales how many plans it tries")] = 1.0
    reaction: Annotated[int, Meta(ge=1, le=60, description="Ticks between decisions")] = 1
    pace: Pace = 1.0
    blur: Annotated[float, Meta(ge=0, le=30, description="Error in the ball speed it sees")] = 0.0


class Planner(Agent):
    is_adjustable = True

    def __init__(self, game: Soccer, seat: int, seed: int, settings: Any, memory: Array) -> None:
        """`memory` is one record, with a field `senses`."""
        super().__init__(game, seat, seed, settings)
        self.memory, self.sandbox = memory, new_sandbox()
        senses = memory["senses"]
        senses["side"], senses["benched"], senses["decided_tick"] = seat, NOBODY, -MAX_TICKS
        senses["dice"]["seed"] = self.own_seed

    def adjust(self, settings: Any) -> None:
        self.settings, senses = settings, self.memory["senses"]
        senses["speed"] = settings.pace * RUN_SPEED
        for name in ("effort", "reaction", "blur"):
            senses[name] = getattr(settings, name)

    @property
    def plans_evaluated(self) -> int:
        return int(self.memory["senses"]["plans_evaluated"][0])

    def bench(self, member: int) -> None:
        """Leave this member of the team to someone else."""
        self.memory["senses"]["benched"] = member

    def keepsake(self) -> Sequence[Array]:
        return [part.copy() for part in self._lasting_memory()]

    def recall(self, keepsake: Sequence[Array]) -> None:
        for part, kept in zip(self._lasting_memory(), keepsake, strict=True):
            part[...] = kept

    def _lasting_memory(self) -> list[Array]:
        """Views of all that its next decisions depend on."""
        raise NotImplementedError
