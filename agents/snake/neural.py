"""The neural snake that the notebook plans, as a player."""

from dataclasses import replace

import numpy as np

from agents.agent import Explanation, Heatmap
from agents.learning import network
from agents.learning.model import Model
from agents.learning.network import Network, Unit
from agents.learning.student import StudentSettings
from agents.snake import senses
from agents.snake.flood import Flood
from agents.snake.player import SnakeStudent, new_history
from agents.snake.senses import INPUTS, REPLAY_STEPS, SIDE, Apprentice
from game.contract import Game
from game.kernels import kernel
from game.records import Array
from game.snake.board import STEPS, Board, cell_at, distance, grid, is_empty
from game.snake.moves import lay_out, step

MAPPED_DISTANCE = 24  # from the head, so that a large board maps as fast as a small one


class Neural(SnakeStudent):
    name = "network"
    summary = "A network that learns by reinforcement from what it sees around it"
    heatmaps = ("moves",)

    def __init__(self, game: Game, seat: int, seed: int, settings: StudentSettings) -> None:
        super().__init__(game, seat, seed, settings)
        self._flood, self._apprentice = Flood.zeros(), Apprentice.zeros()
        self._apprentice["dice"]["seed"] = self.own_seed
        self._replay = np.zeros((REPLAY_STEPS, INPUTS + 1), np.float32)

    def blank_model(self) -> Model:
        moves = network.new_network((INPUTS, 48, 24, 1), Unit.RELU, Unit.LINEAR, self.random)
        network.layers(moves)[-1][:] *= 0.1
        return Model(self.kind, {"moves": moves}, {"history": new_history()})

    @property
    def _network(self) -> Network:
        return self.model.networks["moves"]

    def greedy_action(self, state: Array) -> int:
        return _best_action(self._network, state, self.seat, self._flood)

    def learn_and_choose(self, state: Array) -> int:
        return _learn(
            self._network,
            self._replay,
            self._apprentice,
            self.model.lessons,
            state,
            self.seat,
            self._flood,
            0,
        )

    def practise(self, state: Array, steps: int) -> None:
        _learn(
            self._network,
            self._replay,
            self._apprentice,
            self.model.lessons,
            state,
            0,
            self._flood,
            steps,
        )

    def explain(self, state: Array) -> Explanation:
        path = self.intended_path(state)
        self.greedy_action(state)
        inputs = self._network.values[:INPUTS].copy()
        explanation = Explanation([path], network=network.view(self._network, inputs))
        explanation = replace(explanation, picture=0.3 * inputs[: SIDE * SIDE].reshape(SIDE, SIDE))
        return self.with_progress(explanation, senses.epsilon_after(self.model.lessons))

    def heatmap(self, name: str, state: Array) -> Heatmap:
        values, actions = np.full(grid(state).shape, np.nan), np.full(grid(state).shape, -1)
        _map_network(self._network, state, self.seat, self._flood, values, actions)
        low, high = np.nanquantile(values, (0.05, 1)).tolist() if (actions >= 0).any() else (0, 1)
        return Heatmap(
            "The move that the network prefers in each cell, and its value",
            values,
            low,
            high,
            actions,
            is_smooth=False,
        )


@kernel
def _best_action(moves: Network, state: Array, seat: int, flood: Array) -> int:
    """It leaves the network showing the view of that action."""
    board: Board = state[0]
    action, _ = senses.best_action(moves, board, seat, flood[0])
    cell = board.snakes[seat].head + STEPS[action]
    if is_empty(board, cell):
        senses.look(board, seat, cell, action, flood[0], moves.values)
    return action


@kernel
def _learn(
    moves: Network,
    replay: Array,
    apprentice: Array,
    lessons: int,
    state: Array,
    seat: int,
    flood: Array,
    solo_steps: int,
) -> int:
    """Choose one action, or with `solo_steps` also play that many. One kernel compiles faster."""
    board: Board = state[0]
    action = 0
    for played in range(max(solo_steps, 1)):
        action = senses.learn_and_choose(
            moves, replay, apprentice[0], lessons + played, board, seat, flood[0]
        )
        if solo_steps:
            board.snakes[seat].heading = action
            if step(board):
                lay_out(board)
    return action


@kernel
def _map_network(
    moves: Network, state: Array, seat: int, flood: Array, values: Array, actions: Array
) -> None:
    board: Board = state[0]
    for y in range(board.height):
        for x in range(board.width):
            cell = cell_at(x, y)
            if (
                not is_empty(board, cell)
                or distance(cell, board.snakes[seat].head) > MAPPED_DISTANCE
            ):
                continue
            for action in range(4):
                if is_empty(board, cell + STEPS[action]):
                    value = senses.worth(moves, board, seat, cell + STEPS[action], action, flood[0])
                    if not values[y, x] >= value:
                        values[y, x], actions[y, x] = value, action
