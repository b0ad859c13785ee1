"""Training a snake alone from nothing, and examining it on a fresh board."""

import copy
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from agents.agent import Agent
from agents.league.match import Match, round_seed
from agents.learning.student import from_nothing
from agents.snake.player import BLOCK_STEPS, SnakeStudent
from agents.snake.roster import ROSTER
from game.contract import MAX_TICKS
from game.records import Array
from game.snake.rules import SnakeGame

EXAM_STEPS = 100_000
DEFAULT_STEPS = {"qtable": 400_000, "network": 2_000_000}
STAGES = 20


@dataclass(frozen=True)
class Report:
    player: str
    board: str
    seed: int
    steps: int
    seconds: float  # of training
    food_per_1000_steps: float
    mean_length_at_death: float | None  # None if it never died
    manual_food_per_1000_steps: float

    def __str__(self) -> str:
        length = self.mean_length_at_death
        return (
            f"After {self.steps:,} steps and {self.seconds:.2f} s on {self.board}, {self.player} "
            f"eats {self.food_per_1000_steps:.1f} in 1,000 steps "
            f"(manual: {self.manual_food_per_1000_steps:.1f}) and "
            + (f"dies at a mean length of {length:.1f}." if length else "never died.")
        )


def new_pupil(text: str, game: SnakeGame, seed: int) -> SnakeStudent:
    pupil = from_nothing(ROSTER.player(text, only=SnakeStudent)).create(game, 0, seed)
    assert isinstance(pupil, SnakeStudent)
    return pupil


def practise(pupil: SnakeStudent, state: Array, steps: int) -> None:
    meals = state["snakes"]["meals"]
    while steps:
        block, before = min(steps, BLOCK_STEPS - pupil.model.lessons % BLOCK_STEPS), meals.item(0)
        pupil.practise(state, block)
        pupil.count_steps(block, meals.item(0) - before)
        steps -= block


def educate(
    pupil: SnakeStudent, game: SnakeGame, steps: int, seed: int, report: Callable[[float], None]
) -> None:
    """Practise in stages, and keep the best one: a table's near ties settle differently in each."""
    state, best = game.start(1, seed), None
    for stage in range(STAGES):
        pupil.begin_stage()
        practise(pupil, state, steps * (stage + 1) // STAGES - steps * stage // STAGES)
        merit = pupil.merit(game, round_seed(seed, 1))
        if best is None or merit >= best[0]:
            best = merit, copy.deepcopy(pupil.model)
        report((stage + 1) / STAGES)
    assert best
    pupil.model = best[1]


def examine(
    agent: Agent, board: str, seed: int, steps: int = EXAM_STEPS
) -> tuple[float, float | None]:
    """Alone: its food per 1,000 steps, and its mean length at death."""
    match = Match(SnakeGame(board=board, ticks=MAX_TICKS), [ROSTER.player("random")], seed)
    match.seat(agent)
    meals = deaths = lengths = 0
    left = steps
    while left:
        match.play(left)
        snake = match.state["snakes"][0, 0]
        meals, deaths, lengths = (
            meals + snake["meals"],
            deaths + snake["deaths"],
            lengths + snake["lengths_at_death"],
        )
        left -= match.tick
        match.restart(round_seed(match.seed, 1))
    return 1000 * int(meals) / steps, int(lengths) / int(deaths) if deaths else None


def train(
    player: str,
    board: str,
    steps: int | None,
    seed: int,
    out: Path | None,
    report: Callable[[float], None],
) -> Report:
    game = SnakeGame.parse({"board": board}, "snake")
    pupil = new_pupil(player, game, seed)
    educate(new_pupil(player, game, seed), game, 1, seed, lambda share: None)  # compiles
    steps = DEFAULT_STEPS[pupil.name] if steps is None else steps
    started = time.perf_counter()
    educate(pupil, game, steps, seed, report)
    seconds = time.perf_counter() - started
    if out:
        pupil.write(out)
    pupil.learning, exam_seed = False, round_seed(seed, -1)
    manual, _ = examine(ROSTER.player("manual").create(game, 0, seed), board, exam_seed)
    return Report(player, board, seed, steps, seconds, *examine(pupil, board, exam_seed), manual)
