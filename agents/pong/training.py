"""Training a bat from nothing against the trainer, and examining it on balls it has not seen."""

import copy
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from agents.league.match import Match, round_seed, warm_up
from agents.learning.student import from_nothing
from agents.pong.receiver import Receiver, new_history
from agents.pong.roster import ROSTER
from game.contract import MAX_TICKS
from game.pong.rules import Pong

ENDLESS = Pong(ticks=MAX_TICKS, points=1_000_000)
EXAM_BALLS = 3000
TICKS_BETWEEN_RETURNS = 30  # at the least, so that training never overshoots its count


@dataclass(frozen=True)
class Report:
    player: str
    seed: int
    returns: int
    seconds: float  # of training
    return_rate: float
    mean_error: float

    def __str__(self) -> str:
        return (
            f"After {self.returns:,} returns and {self.seconds:.1f} s, {self.player} returns "
            f"{self.return_rate:.1%} of fresh reachable balls, "
            f"and is off by {self.mean_error:.1f} on average."
        )


def new_pupil(text: str, seed: int) -> tuple[Match, Receiver]:
    players = [from_nothing(ROSTER.player(text, only=Receiver)), ROSTER.player("trainer")]
    warm_up(ENDLESS, players)
    match = Match(ENDLESS, players, seed)
    pupil = match.agents[0]
    assert isinstance(pupil, Receiver)
    return match, pupil


def practise(match: Match, pupil: Receiver, returns: int, report: Callable[[float], None]) -> None:
    """Until it has faced this many more of the trainer's returns."""
    goal = pupil.model.lessons + returns
    while (left := goal - pupil.model.lessons) > 0:
        if match.is_over:
            match.restart(round_seed(match.seed, 1))
        match.play(TICKS_BETWEEN_RETURNS * min(left, 20))
        report(1 - left / returns)


def train(
    player: str, returns: int, seed: int, out: Path | None, report: Callable[[float], None]
) -> Report:
    match, pupil = new_pupil(player, seed)
    started = time.perf_counter()
    practise(match, pupil, returns, report)
    seconds = time.perf_counter() - started
    if out:
        pupil.write(out)
    return Report(player, seed, returns, seconds, *examine(pupil, round_seed(seed, -1)))


def examine(pupil: Receiver, seed: int, balls: int = EXAM_BALLS) -> tuple[float, float]:
    """The share returned and the mean error on reachable returns, as a frozen copy plays on."""
    frozen, history = copy.deepcopy(pupil), new_history()
    frozen.learning, frozen.flight = False, None
    frozen.model.samples = {**frozen.model.samples, "history": history}
    match = Match(ENDLESS, ROSTER.line_up(["trainer", "trainer"]), seed)
    match.seat(frozen)
    while history.rows[:, 1].sum() < balls:
        match.play(5000)
    errors, _, returned = history.rows[history.rows[:, 1] > 0][:balls].T
    return float(returned.mean()), float(errors.mean())
