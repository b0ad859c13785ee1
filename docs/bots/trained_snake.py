import numpy as np

from agents.environments.policy import policy_move
from agents.snake.kit import Field, SnakeBot

WEIGHTS = np.load("policy.npy")


class Trained(SnakeBot):
    def play(self, view: Field) -> int:
        return policy_move(lambda observation: (observation @ WEIGHTS).argmax(), view)
