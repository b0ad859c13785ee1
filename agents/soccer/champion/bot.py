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


def _within(low: float, high: float, description: str) -> Meta:
    return Meta(ge=low, le=high, description=description)


class Champion(Planner):
    name = "champion"
    summary = "Solves strikes backwards, and judges them by a value learnt in self-play"

    class Settings(Handicaps, frozen=True):
        value: Annotated[str, Meta(description="The value network", examples=[MODELS])] = "champion"
        proposal: Annotated[float, _within(0, 1, "The share of new aims that it proposes")] = 0.6
        control: Annotated[float, _within(0, 1, "A ball is ours if it is this likely")] = 0.6
        receiving: Annotated[float, _within(0, 1, "It runs for a pass that is this likely")] = 0.55
        keeper_line: Annotated[float, _within(25, 45, "How far back the keeper stands")] = 39.5
        support_lead: Annotated[float, _within(-40, 40, "How far up from a ball of ours")] = 3.0
        support_drop: Annotated[float, _within(-40, 40, "How far back from one of theirs")] = 28.0
        support_width: Annotated[float, _within(-1, 1, "How far across with the ball")] = 0.55
        low_tank: Annotated[float, _within(0, 100, "It fetches nitro below this")] = 88.0
        pack_detour: Annotated[float, _within(0, 200, "How far the support goes for it")] = 75.0
        keeper_margin: Annotated[float, _within(-2, 5, "Seconds early the keeper is back")] = 0.3
        caution: Annotated[float, _weight(10, "Multiplies a rival's odds of being first")] = 1.4
        wasted_jump: Annotated[float, _weight(1, "Penalty: Jumping for a rival's ball")] = 0.03
        keeper_jump: Annotated[float, _weight(2, "Penalty: The same, for the keeper")] = 0.1
        nitro: Annotated[float, _weight(1, "Penalty: Burning a full tank")] = 0.13
        delay: Annotated[float, _weight(0.1, "Penalty: Each second until the touch")] = 0.006
        leaving_goal: Annotated[float, _weight(1, "Penalty: The keeper at the centre")] = 0.1
        exposure: Annotated[float, _weight(5, "Penalty: The same, if a rival is first")] = 0.3

    def __init__(self, game: Soccer, seat: int, seed: int, settings: Settings) -> None:
        super().__init__(game, seat, seed, settings, Team.zeros())
        self.desk, self.pools = Desk.zeros(), Trial.zeros((STAGES, game.team_size, 0))
        self._value: str | None = None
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
        if state["reset_ticks"].item():  # its last plans were for a ball that is now in a goal
            return Explanation()
        return explain_team(self.memory, self.desk, self.pools, self.sandbox)

    def _lasting_memory(self) -> list[Array]:
        return [self.memory.view(np.uint8)]
