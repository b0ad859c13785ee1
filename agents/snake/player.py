"""What Snake's bots share: the path they intend, their maps, and a learner's record of its food."""

from dataclasses import replace

import numpy as np

from agents.agent import Agent, Curve, Explanation, Trace
from agents.learning.samples import Samples
from agents.learning.student import Student
from game.contract import Game
from game.records import Array, snapshot
from game.snake import moves
from game.snake.board import MAX_SNAKES, Fate, places
from game.snake.rules import SnakeGame

LONGEST_PATH = 80
BLOCK_STEPS = 500  # of the learning curve
MAX_BLOCKS = 200_000
CURVE_POINTS = 200


class Reflex(Agent):
    """A bot whose move follows from the board alone, so that its path can be played out."""

    def greedy_action(self, state: Array) -> int:
        raise NotImplementedError

    def intended_path(self, state: Array) -> Trace:
        """As far as the food, with the other snakes standing still."""
        alone = snapshot(state)
        snake = alone["snakes"][0, self.seat]
        cells = [snake["head"]]
        for _ in range(LONGEST_PATH):
            if not moves.slide(alone, self.seat, self.greedy_action(alone)):
                break
            cells.append(snake["head"])
            if snake["head"] == state["food"][0]:
                break
        return Trace("chosen", places(np.array(cells)), self.seat)


def new_history() -> Samples:
    """For each block of steps: the food eaten in it."""
    return Samples(1, MAX_BLOCKS, unique=False)


class SnakeStudent(Student, Reflex):
    learns_unasked = False
    _meals = 0  # in the present block

    def learn_and_choose(self, state: Array) -> int:
        raise NotImplementedError

    def practise(self, state: Array, steps: int) -> None:
        """Play and learn alone on this board, all within one kernel."""
        raise NotImplementedError

    def begin_stage(self) -> None:
        """Of a training run."""

    def merit(self, game: Game, seed: int) -> float:
        """For choosing among the stages of a training run. By default, later is better."""
        return self.model.lessons

    def act(self, state: Array, action: Array) -> int:
        if not self.learning:
            action[0] = self.greedy_action(state)
            return 1
        action[0] = self.learn_and_choose(state)
        self.count_steps(1, state["snakes"]["fate"].item(self.seat) == Fate.ATE)
        return 1

    def count_steps(self, steps: int, meals: int) -> None:
        """They must not run past the end of a block."""
        self.model.lessons += steps
        self._meals += meals
        if self.model.lessons % BLOCK_STEPS == 0:
            self.model.samples["history"].add(np.array([self._meals]))
            self._meals = 0

    def warm_up(self) -> None:
        self.learn_and_choose(SnakeGame().start(MAX_SNAKES, seed=0))

    def with_progress(self, explanation: Explanation, epsilon: float) -> Explanation:
        counters = {
            "Steps learnt from": f"{self.model.lessons:,}",
            "Epsilon": f"{epsilon:.3f}" if self.learning else "0: not learning",
        }
        return replace(explanation, counters=counters, curves=[self._learning_curve()])

    def _learning_curve(self) -> Curve:
        meals = self.model.samples["history"].rows[:, 0]
        blocks = -(-len(meals) // CURVE_POINTS) or 1
        means = meals[: len(meals) // blocks * blocks].reshape(-1, blocks).mean(axis=1)
        thousands = (np.arange(len(means)) + 1) * blocks * BLOCK_STEPS / 1000
        return Curve(
            "Food per 1,000 steps, by thousands of steps", thousands, means * 1000 / BLOCK_STEPS
        )
