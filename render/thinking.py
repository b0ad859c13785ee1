"""Whose thoughts and which heat map are on show, and where they come from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from agents.agent import Explanation, Heatmap, Probe
from agents.league.analysis import Analysis, Analyst, Question, Thought
from agents.league.live import View
from agents.roster import Player, Roster
from game.contract import Game
from game.options import Options
from game.records import Array

STALE_TICKS = 15  # an analysis of a tick farther away than this is not shown
NOTHING = Explanation()

type MapChoice = tuple[int | None, str]  # a seat's own map, or with None the game's


class Thinking:
    def __init__(self, roster: Roster, game: Game, seats: int, seed: int) -> None:
        self.advisers: dict[int, Player] = {}  # chosen by the viewer, in place of a seat's player
        self.heatmap: MapChoice | None = None
        self.thoughts: Mapping[int, Thought] = {}  # of the seats that are not shown live
        self.texts: defaultdict[str, set[str]] = defaultdict(set)  # that each option has held
        self.waits = False  # for each answer, as an export does
        self.atlas, self._analyst, self._seats = roster.atlas(), Analyst(game, seed), seats
        self._sources: tuple[object, object] = None, None
        self._explanations: Sequence[Explanation] = ()
        self._drawn: tuple[object, Heatmap] | None = None

    def add_to(self, view: View, question: Question) -> View:
        """The view, with the analyst's thoughts in place of the live ones of those seats."""
        analysis = self._analyse(question) if question.thinkers else None
        self.thoughts = {
            seat: thought
            for seat, thought in (analysis.thoughts.items() if analysis else ())
            if seat in question.thinkers
        }
        if not question.thinkers:
            return view
        if self._sources[0] is not view.explanations or self._sources[1] is not analysis:
            self._sources = view.explanations, analysis
            known = dict(enumerate(view.explanations))
            known |= {seat: thought.explanation for seat, thought in self.thoughts.items()}
            self._explanations = [known.get(seat, NOTHING) for seat in range(self._seats)]
        heatmap = view.heatmap
        if question.heatmap and question.heatmap[0] in question.thinkers:
            is_fresh = analysis and analysis.question.heatmap == question.heatmap
            heatmap = analysis.heatmap if analysis and is_fresh else None
        return replace(view, explanations=self._explanations, heatmap=heatmap)

    @property
    def own_heatmap(self) -> tuple[int, str] | None:
        seat, name = self.heatmap or (None, "")
        return None if seat is None else (seat, name)

    def game_heatmap(self, state: Array, probe: Probe, settings: Options | None) -> Heatmap | None:
        if not self.heatmap or self.heatmap[0] is not None:
            return None
        wanted = self.heatmap, state.tobytes(), probe, settings
        if not self._drawn or self._drawn[0] != wanted:
            self._drawn = wanted, self.atlas.draw(self.heatmap[1], state, probe, settings)
        return self._drawn[1]

    def close(self) -> None:
        self._analyst.close()

    def _analyse(self, question: Question) -> Analysis | None:
        analysis = (self._analyst.answer if self.waits else self._analyst.ask)(question)
        if not analysis:
            return None
        gap = analysis.question.state["tick"].item() - question.state["tick"].item()
        return analysis if abs(gap) <= STALE_TICKS else None
