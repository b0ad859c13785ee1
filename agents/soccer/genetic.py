"""The genetic planner of Andrei Rybalka's Russian AI Cup 2018 article, as a player."""

from typing import Annotated, Any

from msgspec import Meta

from agents.agent import Explanation
from agents.soccer.evolution import pool_size
from agents.soccer.explaining import explain_team
from agents.soccer.judges.panel import FORMULA, NONE, load_judges
from agents.soccer.planner import Handicaps, Planner
from agents.soccer.rollout import NO_PATHS, Candidate
from agents.soccer.tactics import NEAR_BUDGET, Team, decide, scaled_budget
from agents.soccer.terms import FORMULA_TERMS, Role, Term, option_name, role_weights, with_weights
from game.records import Array, leaves
from game.soccer.rules import Soccer

# What it works out anew at every decision. A robot's post alone is used until the next.
SCRATCH = ("forecast", "reach", "minds.ranking", "minds.situation")
POST = "minds.situation.post"


def _judge(description: str, *choices: str, files: str = "a file") -> Meta:
    allowed = f"{', '.join(choices)} or {files}"
    return Meta(description=description, examples=[allowed], extra={"choices": choices})


class Searching(Handicaps, frozen=True):
    evaluator: Annotated[str, _judge("What judges the ball", FORMULA, "published", "network")] = (
        FORMULA
    )
    interceptor: Annotated[str, _judge("The interception tree", NONE, "tree")] = NONE
    passing: Annotated[
        str, _judge("The passing matrix", NONE, "success", "paper", files="FILE, or paper:FILE")
    ] = NONE
    nearby: Annotated[
        float, Meta(ge=0, le=40, description="It simulates robots this near the ball")
    ] = 10.0
    keeper_line: Annotated[
        float, Meta(ge=25, le=45, description="How far back the keeper stands")
    ] = 38.0
    keeper_zone: Annotated[
        float, Meta(ge=0, le=60, description="The keeper plays a ball this near the goal")
    ] = 22.0


Weighted: Any = with_weights(Searching)


class Genetic(Planner):
    name = "genetic"
    summary = "Evolves plans for the next 40 ticks on the exact physics"

    class Settings(Weighted, frozen=True):  # type: ignore[call-arg]
        def unused(self) -> list[str]:
            terms = [Term.VALUE] if self.evaluator == FORMULA else [*FORMULA_TERMS]
            terms += [Term.TREE] * (self.interceptor == NONE) + [Term.PASS] * (self.passing == NONE)
            return [option_name(term, role) for term in terms for role in Role]

    def __init__(self, game: Soccer, seat: int, seed: int, settings: Settings) -> None:
        super().__init__(game, seat, seed, settings, Team.zeros())
        self.pools = Candidate.zeros((game.team_size, 0))
        self._judged_by: tuple[str, ...] = ()
        self.adjust(settings)

    def adjust(self, settings: Settings) -> None:
        judged_by = settings.evaluator, settings.interceptor, settings.passing
        if judged_by != self._judged_by:
            self.judges, self._judged_by = load_judges(*judged_by), judged_by
        super().adjust(settings)
        self.weights, team = role_weights(settings), self.memory[0]
        for name in ("nearby", "keeper_line", "keeper_zone"):
            team[name] = getattr(settings, name)
        largest = pool_size(scaled_budget(NEAR_BUDGET, settings.effort))
        if largest > self.pools.shape[1]:
            self.pools = Candidate.zeros((len(self.pools), largest))
            team["minds"]["ranking"]["evaluated"] = 0

    def act(self, state: Array, action: Array) -> int:
        decide(
            state,
            self.memory,
            self.weights,
            self.judges,
            self.pools,
            self.sandbox,
            NO_PATHS,
            action,
        )
        return 1

    def _lasting_memory(self) -> list[Array]:
        return [
            leaf
            for name, leaf in leaves(self.memory)
            if name == POST or not name.startswith(SCRATCH)
        ]

    def explain(self, state: Array) -> Explanation:
        return explain_team(self.memory, self.pools, self.judges, self.sandbox)
