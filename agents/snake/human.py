"""A person's snake."""

from dataclasses import dataclass

from agents.agent import Person
from game.records import Array
from game.snake.board import EMPTY, STEPS, place_of

MOST_BUFFERED = 3


@dataclass(frozen=True)
class SnakeControls:
    turns: tuple[int, ...] = ()  # the latest keys pressed
    presses: int = 0  # how many there have been
    pointer: tuple[float, float] | None = None  # in cells; a key press clears it

    def turning(self, action: int) -> SnakeControls:
        return SnakeControls((*self.turns, action)[-MOST_BUFFERED:], self.presses + 1)


class Human(Person):
    controls: SnakeControls = SnakeControls()
    _taken = 0  # presses

    def act(self, state: Array, action: Array) -> int:
        """Keys are taken one a step, so two quick ones make a U-turn. Reversing is ignored."""
        controls, snake = self.controls, state["snakes"][0, self.seat]
        heading = int(snake["heading"])
        allowed = [each for each in range(4) if each != heading ^ 2 or snake["length"] == 1]
        action[0] = heading
        self._taken = max(self._taken, controls.presses - len(controls.turns))
        while self._taken < controls.presses:
            turn = controls.turns[self._taken - controls.presses]
            self._taken += 1
            if turn != heading and turn in allowed:
                action[0] = turn
                return 1
        if pointer := controls.pointer:
            # A pointer gives only a rough way, so it never steers into what a turn would avoid.
            def rank(each: int) -> tuple[bool, float]:
                cell = int(snake["head"] + STEPS[each])
                x, y = place_of(cell)
                return state["cells"][0, cell] != EMPTY, (x - pointer[0]) ** 2 + (
                    y - pointer[1]
                ) ** 2

            action[0] = min(allowed, key=rank)
        return 1
