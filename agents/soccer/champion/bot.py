"""The champion as a player."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from agents.agent import Explanation
from agents.soccer.champion.critic import load_critic
from agents.soccer.champion.explaining import explain_team
from agents.soccer.champion.mind import STAGES, Desk, Tactics, Team
from agents.soccer.champion.search import FEWEST_TRIALS
from agents.soccer.champion.team import STRIKER_TRIALS, decide
from agents.soccer.champion.trial import Trial
from agents.soccer.planner import Handicaps, Planner
from agents.soccer.rollout import NO_PATHS
from game.records import Array
from game.soccer.rules import Soccer

MODELS = "champion or a file"


def _weight(top: float, description: str) -> Meta:
    return Meta(ge=0, le=top, description=description, extra={"weight": True})


class Champion(Planner):
    name = "champion"
    summary = "Solves strikes backwards, and judges them by a value learnt in self-play"

    class Settings(Handicaps, frozen=True):
        value: Annotated[str, Meta(description="The value network", examples=[MODELS])] = "champion"
        caution: Annotated[float, _weight(10, "Multiplies a rival's odds of being first")] = 1.5
        wasted_jump: Annotated[float, _weight(1, "Penalty: Jumping for a rival's ball")] = 0.04
        keeper_jump: Annotated[float, _weight(2, "Penalty: The same, for the keeper")] = 0.2
        nitro: Annotated[float, _weight(1, "Penalty: Burning a full tank")] = 0.05
        delay: Annotated[float, _weight(1, "Penalty: Each second until the touch")] = 0.02
        leaving_goal: Annotated[float, _weight(1, "Penalty: The keeper at the centre")] = 0.04
        exposure: Annotated[float, _weight(5, "Penalty: The same, if a rival is first")] = 0.5
        keeper_line: Annotated[
            float, Meta(ge=25, le=45, description="How far back the keeper stands")
        ] = 39.0
        support_lead: Annotated[
            float, Meta(ge=-40, le=40, description="How far ahead of our ball")
        ] = -5.0
        support_drop: Annotated[
            float, Meta(ge=-40, le=40, description="How far behind their ball")
        ] = 16.0
        support_width: Annotated[float, Meta(ge=-1, le=1, description="How far across with it")] = (
            0.4
        )
        keeper_margin: Annotated[float, Meta(ge=-2, le=5, description="Seconds early")] = 0.7
        control: Annotated[float, Meta(ge=0, le=1, description="A ball is ours if this likely")] = (
            0.7
        )
        proposal: Annotated[float, Meta(ge=0, le=1, description="x")] = 0.5
        pressing: Annotated[float, Meta(ge=0, le=1, description="x")] = 0.0
        keeper_advance: Annotated[float, Meta(ge=0, le=1, description="x")] = 0.0
        loyalty: Annotated[float, Meta(ge=0, le=1, description="x")] = 0.01
        rashness: Annotated[float, Meta(ge=0, le=1, description="x")] = 0.12
        refuelling: Annotated[float, Meta(ge=0, le=1, description="x")] = 1.0
        keeper_fuel: Annotated[float, Meta(ge=0, le=100, description="x")] = 0.0
        reserve: Annotated[float, Meta(ge=0, le=100, description="x")] = 0.0
        low_tank: Annotated[
            float, Meta(ge=0, le=100, description="It fetches nitro below this")
        ] = 60.0
        pack_detour: Annotated[float, Meta(ge=0, le=100, description="How far it goes for it")] = (
            25.0
        )
        receiving: Annotated[
            float, Meta(ge=0, le=1, description="It runs for a pass this likely")
        ] = 0.5

    def __init__(self, game: Soccer, seat: int, seed: int, settings: Settings) -> None:
        super().__init__(game, seat, seed, settings, Team.zeros())
        self.desk, self.pools, self._value = (
            Desk.zeros(),
            Trial.zeros((STAGES, game.team_size, 0)),
            "",
        )
        self.adjust(settings)

    def adjust(self, settings: Settings) -> None:
        if settings.value != self._value:
            self.critic, self._value = load_critic(settings.value), settings.value
        super().adjust(settings)
        self.memory["tactics"] = tuple(getattr(settings, name) for name in Tactics.__annotations__)
        largest = int(STRIKER_TRIALS * settings.effort) + FEWEST_TRIALS
        if largest > self.pools.shape[-1]:
            self.pools = Trial.zeros((*self.pools.shape[:-1], largest))
            self.desk["stages"]["searches"]["tried"] = 0

    def act(self, state: Array, action: Array) -> int:
        decide(
            state, self.memory, self.desk, self.critic, self.pools, self.sandbox, NO_PATHS, action
        )
        return 1

    def explain(self, state: Array) -> Explanation:
        return explain_team(self.memory, self.desk, self.pools, self.sandbox)

    def _lasting_memory(self) -> list[Array]:
        return [self.memory.view(np.uint8)]
