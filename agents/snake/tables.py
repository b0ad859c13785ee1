"""The notebook's players: random viable moves, its hand-made table, and a table that learns."""

import zipfile
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from agents.agent import Agent, Explanation, Heatmap, Table
from agents.learning.model import Model
from agents.learning.student import NOTHING, SHIPPED, StudentSettings
from agents.snake import compass
from agents.snake.compass import ACTION_NAMES, MANUAL_COSTS, NO_STATE, STATE_NAMES, Lesson
from agents.snake.player import Reflex, SnakeStudent, new_history
from agents.snake.table_file import read_table, write_table
from game.chance import Dice
from game.contract import Game
from game.files import typed_path
from game.kernels import kernel
from game.options import Options
from game.records import Array
from game.snake.board import STEPS, Board, cell_at, grid, is_empty, viable_actions
from game.snake.moves import lay_out, step

TRIAL_STEPS = 200_000
TABLE_SHAPE = (len(STATE_NAMES), len(ACTION_NAMES))


class Random(Agent):
    name = "random"
    summary = "Any move that does not kill it at once"

    def __init__(self, game: Game, seat: int, seed: int, settings: Options) -> None:
        super().__init__(game, seat, seed, settings)
        self._dice = Dice.zeros()
        self._dice["seed"] = self.own_seed

    def act(self, state: Array, action: Array) -> int:
        action[0] = _random_action(state, self.seat, self._dice)
        return 1


class TablePlayer(Reflex):
    heatmaps = ("moves",)

    @property
    def costs(self) -> Array:
        raise NotImplementedError

    def greedy_action(self, state: Array) -> int:
        return _table_action(self.costs, state, self.seat)

    def explain(self, state: Array) -> Explanation:
        row = compass.compass(state["snakes"]["head"].item(self.seat), state["food"].item())
        title = "Costs, by where the food is"
        table = Table(title, STATE_NAMES, ACTION_NAMES, self.costs.copy(), row)
        return Explanation(
            [self.intended_path(state)], counters={"Food is to the": STATE_NAMES[row]}, table=table
        )

    def edit_table(self, row: int, column: int, value: float) -> None:
        self.costs[row, column] = value

    def heatmap(self, name: str, state: Array) -> Heatmap:
        values, actions = np.full(grid(state).shape, np.nan), np.full(grid(state).shape, -1)
        _map_table(self.costs, state, values, actions)
        title = f"The move that {self.name} prefers in each cell, and its value"
        return Heatmap(
            title,
            values,
            -float(self.costs.max()),
            -float(self.costs.min()),
            actions,
            is_smooth=False,
        )


class Manual(TablePlayer):
    name = "manual"
    summary = "Goes straight for the food, by a hand-made table"
    is_scripted = True

    def __init__(self, game: Game, seat: int, seed: int, settings: Options) -> None:
        super().__init__(game, seat, seed, settings)
        self._costs = MANUAL_COSTS.copy()

    def act_in_all(self, states: Array, actions: Array) -> None:
        _table_actions(self._costs, states, self.seat, actions)

    @property
    def costs(self) -> Array:
        return self._costs

    def act(self, state: Array, action: Array) -> int:
        action[0] = self.greedy_action(state)
        return 1


class QTable(SnakeStudent, TablePlayer):
    name = "qtable"
    summary = "Learns such a table as it plays"
    first_meeting = NOTHING

    class Settings(StudentSettings, frozen=True):
        method: Annotated[Literal["q-learning", "sarsa"], Meta(description="The update")] = (
            "q-learning"
        )

    def __init__(self, game: Game, seat: int, seed: int, settings: Settings) -> None:
        self._lesson = Lesson.zeros()
        super().__init__(game, seat, seed, settings)
        self._lesson["dice"]["seed"], self._lesson["sarsa"] = (
            self.own_seed,
            settings.method == "sarsa",
        )
        self._lesson["state"] = NO_STATE

    def blank_model(self) -> Model:
        tables = {
            "costs": np.zeros(TABLE_SHAPE),
            "visits": np.zeros(TABLE_SHAPE),
            "epsilon": np.ones(1),
        }
        return Model(self.kind, tables=tables, samples={"history": new_history()})

    @property
    def costs(self) -> Array:
        return self.model.tables["costs"]

    def read(self, model: Model, source: str) -> dict[str, Array]:
        if source == SHIPPED or zipfile.is_zipfile(typed_path(source)):
            return super().read(model, source)
        settled = {
            "table.epsilon": np.array([compass.LAST_EPSILON]),
            "table.visits": np.full(TABLE_SHAPE, 1 / compass.LAST_RATE),
        }
        return model.arrays() | settled | {"table.costs": read_table(typed_path(source))}

    def write(self, path: Path) -> None:
        """As the notebook does, unless the name ends in .npz."""
        if path.suffix.lower() == ".npz":
            super().write(path)
        else:
            write_table(path, self.costs)

    def edit_table(self, row: int, column: int, value: float) -> None:
        super().edit_table(row, column, value)
        self.model.tables["visits"][row, column] = 1 / compass.LAST_RATE  # or a step would undo it
        self.count_steps(1, 0)  # so that a memory has something new to save

    def learn_and_choose(self, state: Array) -> int:
        return _learn_and_choose(*self._tables(), self._lesson, state, self.seat)

    def practise(self, state: Array, steps: int) -> None:
        _practise(*self._tables(), self._lesson, state, steps)

    def begin_stage(self) -> None:
        """Explore anew, or the entries that it stopped choosing would never be corrected."""
        self.model.tables["epsilon"][:], self.model.tables["visits"][:] = 1, 0

    def merit(self, game: Game, seed: int) -> float:
        """The food that it eats in a trial with no exploring."""
        return _trial(self.costs, game.start(1, seed), TRIAL_STEPS)

    def _tables(self) -> tuple[Array, Array, Array]:
        tables = self.model.tables
        return tables["costs"], tables["visits"], tables["epsilon"]

    def explain(self, state: Array) -> Explanation:
        return self.with_progress(super().explain(state), float(self.model.tables["epsilon"][0]))


@kernel
def _random_action(state: Array, seat: int, dice: Array) -> int:
    return compass.random_action(viable_actions(state[0], seat), dice[0])


@kernel
def _table_action(costs: Array, state: Array, seat: int) -> int:
    return compass.table_action(costs, state[0], seat)


@kernel
def _learn_and_choose(
    costs: Array, visits: Array, epsilon: Array, lesson: Array, state: Array, seat: int
) -> int:
    return compass.learn_and_choose(costs, visits, epsilon, lesson[0], state[0], seat)


@kernel
def _practise(
    costs: Array, visits: Array, epsilon: Array, lesson: Array, state: Array, steps: int
) -> None:
    board: Board = state[0]
    for _ in range(steps):
        board.snakes[0].heading = compass.learn_and_choose(
            costs, visits, epsilon, lesson[0], board, 0
        )
        if step(board):
            lay_out(board)


@kernel
def _trial(costs: Array, state: Array, steps: int) -> int:
    board: Board = state[0]
    for _ in range(steps):
        board.snakes[0].heading = compass.table_action(costs, board, 0)
        if step(board):
            lay_out(board)
    return board.snakes[0].meals


@kernel
def _map_table(costs: Array, state: Array, values: Array, actions: Array) -> None:
    board: Board = state[0]
    for y in range(board.height):
        for x in range(board.width):
            cell, viable = cell_at(x, y), 0
            for action in range(4):
                viable |= is_empty(board, cell + STEPS[action]) << action
            if viable and is_empty(board, cell) and cell != board.food:
                row = compass.compass(cell, board.food)
                actions[y, x] = compass.cheapest(costs, row, viable)
                values[y, x] = -costs[row, actions[y, x]]


@kernel
def _table_actions(costs: Array, states: Array, seat: int, actions: Array) -> None:
    for index in range(len(states)):
        actions[index, seat, 0] = compass.table_action(costs, states[index], seat)
