"""The genetic planner of Andrei Rybalka's Russian AI Cup 2018 article, as a player."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from agents.agent import Agent, Explanation, Trace
from agents.soccer.evolution import pool_size
from agents.soccer.judges.panel import FORMULA, NONE, Judges, load_judges
from agents.soccer.plan import PLAN_TICKS
from agents.soccer.rollout import Candidate, PathPoint, roll_out
from agents.soccer.scoring import ROLLOUT_TICKS
from agents.soccer.scripted import Pace
from agents.soccer.steering import NOBODY
from agents.soccer.tactics import NEAR_BUDGET, Team, decide, scaled_budget
from agents.soccer.terms import Role, Term, Weights, role_weights
from game.contract import MAX_TICKS
from game.kernels import kernel
from game.records import Array
from game.soccer.constants import RUN_SPEED
from game.soccer.forecast import new_sandbox
from game.soccer.rules import Soccer
from game.soccer.world import NEVER

SHOWN_CANDIDATES = 32  # for each robot
NO_PATHS = PathPoint.zeros(0)


class Genetic(Agent):
    name = "genetic"
    summary = "Evolves plans for the next 40 ticks on the exact physics"

    class Settings(Weights, frozen=True):  # type: ignore[call-arg]
        effort: Annotated[
            float, Meta(ge=0, le=100, description="Scales how many plans it tries")
        ] = 1.0
        reaction: Annotated[int, Meta(ge=1, le=60, description="Ticks between decisions")] = 1
        pace: Pace = 1.0
        blur: Annotated[float, Meta(ge=0, le=30, description="Error in the ball speed it sees")] = (
            0.0
        )
        evaluator: Annotated[
            str,
            Meta(
                description="What judges the ball",
                examples=["formula, published, network or a file"],
            ),
        ] = FORMULA
        interceptor: Annotated[
            str, Meta(description="The interception tree", examples=["none, tree or a file"])
        ] = NONE
        passing: Annotated[
            str,
            Meta(
                description="The passing matrix",
                examples=["none, success, paper, FILE or paper:FILE"],
            ),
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

    def __init__(self, game: Soccer, seat: int, seed: int, settings: Settings) -> None:
        super().__init__(game, seat, seed, settings)
        self.memory = Team.zeros()
        team = self.memory[0]
        team["side"], team["benched"], team["decided_tick"] = seat, NOBODY, -MAX_TICKS
        team["speed"], team["effort"] = settings.pace * RUN_SPEED, settings.effort
        team["reaction_ticks"], team["blur"] = settings.reaction, settings.blur
        team["dice"]["seed"] = self.own_seed
        for name in ("nearby", "keeper_line", "keeper_zone"):
            team[name] = getattr(settings, name)
        self.weights = role_weights(settings)
        self.judges = load_judges(settings.evaluator, settings.interceptor, settings.passing)
        largest = pool_size(scaled_budget(NEAR_BUDGET, settings.effort))
        self.pools = Candidate.zeros((game.team_size, largest))
        self.sandbox = new_sandbox()

    @property
    def plans_evaluated(self) -> int:
        return int(self.memory["plans_evaluated"][0])

    def bench(self, member: int) -> None:
        """Leave this member of the team to someone else."""
        self.memory["benched"] = member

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

    def explain(self, state: Array) -> Explanation:
        team, size = self.memory[0], len(self.pools)
        traces: list[Trace] = []
        roles = {}
        for member in range(size):
            if member != team["benched"]:
                piece = 1 + self.seat * size + member
                roles[piece] = Role(team["minds"][member]["situation"]["role"]).name.lower()
                traces += self._traces(member, piece)
        return Explanation(traces, roles)

    def _traces(self, member: int, piece: int) -> list[Trace]:
        """Candidates spread evenly from worst to best, and then what the robot will do."""
        mind = self.memory[0]["minds"][member]
        tried = self.pools[member, : mind["ranking"]["evaluated"]]
        ranked = np.argsort(-tried["score"], kind="stable")[::-1]
        picks = np.linspace(0, len(tried) - 1, min(len(tried), SHOWN_CANDIDATES)).round()
        shown = tried[ranked[picks.astype(int)]]
        paths = PathPoint.zeros((len(shown), ROLLOUT_TICKS + 1))
        lengths = np.zeros(len(shown), np.int64)
        _replay(self.memory, member, shown, self.judges, self.sandbox, paths, lengths)

        weighted = shown["tally"]["terms"] * mind["situation"]["weights"]
        names = [term.name.lower() for term in Term]
        traces = [
            Trace(
                "candidate",
                path[: min(int(ticks), PLAN_TICKS) + 1],
                piece,
                sum(terms),
                dict(zip(names, terms, strict=True)),
            )
            for path, ticks, terms in zip(paths["robot"], lengths, weighted.tolist(), strict=True)
        ]
        if not mind["has_plan"]:
            start = mind["situation"]["robot"]["position"]
            x, _, z = mind["situation"]["post"]
            return [*traces, Trace("chosen", np.array([start, (x, start[1], z)]), piece)]
        best, touch = traces.pop(), shown["touch_tick"][-1]
        traces.append(Trace("chosen", best.points, piece, best.score, best.terms))
        if touch != NEVER:
            outcome = paths["ball"][-1, touch : lengths[-1] + 1]
            traces.append(Trace("outcome", outcome, piece, best.score))
        return traces


@kernel
def _replay(
    memory: Array,
    member: int,
    candidates: Array,
    judges: Judges,
    sandbox: Array,
    paths: Array,
    lengths: Array,
) -> None:
    team: Team = memory[0]
    situation = team.minds[member].situation
    for index in range(len(candidates)):
        lengths[index] = roll_out(candidates[index], situation, judges, sandbox[0], paths[index])
