"""What the viewer has picked out or set by hand. The panels and the scene share it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from agents.agent import Candidates, Explanation, Probe, Trace
from game.records import Array


@dataclass
class Focus:
    piece: int | None = None  # a robot, or the ball
    was_clicked: bool = False  # until the inspector has turned to it
    pick: tuple[int, int] | None = None  # a piece, and the row of one of its plans
    generation: int | None = None  # None for all of them
    hidden_seats: set[int] = field(default_factory=set)
    only_piece: bool = False
    shows_candidates: bool = True
    shows_expected: bool = True
    shows_future: bool = True
    future: Array | None = None  # the states that really followed
    probe: Probe = field(default_factory=Probe)
    probes_cursor: bool = False
    can_edit: bool = False
    edited: Array | None = None  # a state to show, and think about, in place of the real one

    def picked_in(self, candidates: Candidates) -> int | None:
        """The plan to look at closely: the viewer's pick, or else the bot's."""
        return self.pick[1] if self.pick and self.picks_from(candidates) else candidates.chosen

    def picks_from(self, candidates: Candidates) -> bool:
        piece, row = self.pick or (None, 0)
        return piece == candidates.piece and row < len(candidates.lengths)

    def look_at_seat(self, seat: int) -> None:
        self.probe = replace(self.probe, seat=seat)

    def traces_in(self, explanations: Sequence[Explanation]) -> list[Trace]:
        shown = (each for seat, each in enumerate(explanations) if seat not in self.hidden_seats)
        return [trace for explanation in shown for trace in explanation.traces]
