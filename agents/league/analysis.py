"""What a bot thinks of any state: in the past, in someone else's game, or set up by hand.

It asks agents of its own, so looking can never change a match.
"""

import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from agents.agent import Agent, Explanation, Heatmap
from agents.league.history import History
from agents.learning.student import Student
from agents.roster import Player
from game.contract import Game
from game.errors import BadInputError
from game.records import Array


@dataclass(frozen=True)
class Question:
    state: Array = field(compare=False)
    thinkers: Mapping[int, Player]  # by seat
    heatmap: tuple[int, str] | None = None
    past: History | None = None  # if the state is from it, unchanged
    copies: Mapping[int, Agent] = field(default_factory=dict)  # of learners, with what they know


@dataclass(frozen=True)
class Thought:
    explanation: Explanation
    is_recorded: bool  # the very decision that was made then, not a new one
    seconds: float
    plans: int
    problem: str = ""  # why the bot could not be asked


@dataclass(frozen=True)
class Analysis:
    question: Question
    thoughts: Mapping[int, Thought]
    heatmap: Heatmap | None


class Analyst:
    def __init__(self, game: Game, seed: int) -> None:
        self._game, self._seed = game, seed
        self._agents: dict[int, tuple[Player, Agent]] = {}
        self._blank_minds: dict[int, Sequence[Array]] = {}
        self._recalled: dict[
            int, tuple[History, int]
        ] = {}  # the tick that an agent is about to see
        self._worker = ThreadPoolExecutor(1, "analyst")
        self._job: Future[Analysis] | None = None
        self._latest: Analysis | None = None

    def ask(self, question: Question) -> Analysis | None:
        """Never waits. The answer is the latest that is ready, maybe to an earlier question."""
        if self._job and self._job.done():
            job, self._job = self._job, None
            self._latest = job.result()
        last = self._latest and self._latest.question
        is_new = not last or last != question or last.state.tobytes() != question.state.tobytes()
        if is_new and not self._job:
            self._job = self._worker.submit(self.answer, question)
        return self._latest

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    def answer(self, question: Question) -> Analysis:
        thoughts, heatmap = {}, None
        for seat, player in question.thinkers.items():
            try:
                agent, is_recorded = self._agent(seat, player, question)
            except BadInputError as error:
                thoughts[seat] = Thought(Explanation(), False, 0.0, 0, str(error))
                continue
            action = self._game.blank_actions(seat + 1)[seat]
            started, plans = time.perf_counter(), agent.plans_evaluated
            agent.act(question.state, action)
            seconds, plans = time.perf_counter() - started, agent.plans_evaluated - plans
            thoughts[seat] = Thought(agent.explain(question.state), is_recorded, seconds, plans)
            for name in agent.heatmaps:
                if question.heatmap == (seat, name):
                    heatmap = agent.heatmap(name, question.state)
        return Analysis(question, thoughts, heatmap)

    def _agent(self, seat: int, player: Player, question: Question) -> tuple[Agent, bool]:
        known, agent = self._agents.get(seat, (None, None))
        if agent is None or known != player:
            agent = player.create(self._game, seat, self._seed)
            self._agents[seat], self._blank_minds[seat] = (player, agent), agent.keepsake() or ()
            self._recalled.pop(seat, None)
        if isinstance(agent, Student):
            copy = question.copies.get(seat)
            learner = copy if isinstance(copy, Student) and type(copy) is type(agent) else agent
            learner.learning = False
            return learner, False
        if agent.keepsake() is None:
            return agent, False
        tick, past = question.state["tick"].item(), question.past
        earlier, seen = self._recalled.pop(seat, (None, 0))
        if past and past.film().recall(agent, tick, seen if earlier is past else None):
            self._recalled[seat] = past, tick + 1
            return agent, True
        # A new mind each time, so that one position always gets one answer.
        agent.recall(self._blank_minds[seat])
        return agent, False
