import math

from agents.snake.kit import UP, Field, SnakeBot


class Careful(SnakeBot):
    """Makes for the food, but not into a dead end that it can see."""

    def play(self, view: Field) -> int:
        self.draw.line(view.head, view.food, colour=(1, 1, 0))

        def cost(move: int) -> float:
            later = view.after(move)
            return math.dist(later.head, view.food) + (0 if later.viable_moves else 1000)

        return min(view.viable_moves, key=cost, default=UP)
