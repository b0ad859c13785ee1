"""The snakes that plan: one among rivals, and one that fills a board alone."""

from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from agents.agent import Agent, Explanation, Heatmap, Trace
from agents.snake.flood import Flood, divide, was_reached
from agents.snake.lookahead import Outlook, look_ahead
from agents.snake.streets import fixed_cycle, new_streets, plan_route
from game.chance import Dice
from game.contract import MAX_TICKS
from game.errors import BadInputError
from game.kernels import kernel
from game.options import Options
from game.records import Array, snapshot
from game.snake.board import CELLS, STEPS, STRIDE, Board, cell_at, grid, place_of, places
from game.snake.rules import SnakeGame

SEARCH_BUDGET = 70_000


class Search(Agent):
    name = "search"
    summary = "Looks ahead for food, territory and traps"
    heatmaps = ("territory",)
    is_adjustable = True

    class Settings(Options, frozen=True):
        effort: Annotated[
            float, Meta(ge=0, le=100, description="Scales how many plans it tries")
        ] = 1.0

    def __init__(self, game: SnakeGame, seat: int, seed: int, settings: Settings) -> None:
        super().__init__(game, seat, seed, settings)
        self._outlook, self._flood = Outlook.zeros(), Flood.zeros()
        self._outlook["dice"]["seed"] = self.own_seed
        self._sandbox: Array | None = None
        self.adjust(settings)

    def adjust(self, settings: Settings) -> None:
        self.settings, self._outlook["budget"] = settings, settings.effort * SEARCH_BUDGET

    def act(self, state: Array, action: Array) -> int:
        if self._sandbox is None:
            self._sandbox = snapshot(state)
            self._sandbox["dice"]["seed"] = self.own_seed
        action[0] = look_ahead(state, self.seat, self._outlook, self._sandbox, self._flood)
        return 1

    def explain(self, state: Array) -> Explanation:
        outlook = self._outlook[0]
        best = outlook["best"]
        counters = {
            "Plans a move": str(outlook["rollouts"]),
            "Best plan's value": f"{best['score']:.2f}",
            "Rivals surprise it": f"in {outlook['surprise']:.0%} of moves",
        }
        path = Trace(
            "chosen", places(best["cells"][: best["length"] + 1]), self.seat, best["score"]
        )
        return Explanation([path] if best["length"] else [], counters=counters)

    def heatmap(self, name: str, state: Array) -> Heatmap:
        mine = np.full(grid(state).shape, np.nan)
        _map_territory(state, self.seat, self._flood, mine)
        return Heatmap("Territory: 1 where search would arrive first", mine, 0, 1, is_smooth=False)


@kernel
def _map_territory(state: Array, seat: int, floods: Array, mine: Array) -> None:
    board: Board = state[0]
    divide(floods[0], board, seat, CELLS)
    for y in range(board.height):
        for x in range(board.width):
            if was_reached(floods[0], cell_at(x, y)):
                mine[y, x] = floods[0].owners[cell_at(x, y)] == seat


class Solver(Agent):
    name = "solver"
    summary = "Alone, fills any board with an even side"
    preferred_settings: ClassVar = {"ticks": MAX_TICKS}
    plays_alone = True

    WORK = 36_000  # attempts at each route, times the board's cells
    MOST_ATTEMPTS = 40

    def __init__(self, game: SnakeGame, seat: int, seed: int, settings: Options) -> None:
        super().__init__(game, seat, seed, settings)
        width, height = game.size
        self._width = width
        if width * height % 2:
            raise BadInputError(f"no cycle covers a {game.board} board; give solver an even side")
        if game.length != 1:
            raise BadInputError("solver must start with length 1; leave out --length")
        self._streets = None if width % 2 or height % 2 else new_streets(width, height)
        self._attempts = min(max(self.WORK // (width * height), 1), self.MOST_ATTEMPTS)
        self._dice = Dice.zeros()
        self._dice["seed"] = self.own_seed
        self._route: list[int] = []  # the cells still ahead, the head's last
        self._actions = dict(zip(STEPS.tolist(), range(4), strict=True))

    def act(self, state: Array, action: Array) -> int:
        route = self._route
        if len(route) < 2 or route[-1] != state["snakes"]["head"].item(0):
            y, x = np.divmod(self._plan(state), self._width)
            route = self._route = (cell_at(0, 0) + y * STRIDE + x)[::-1].tolist()
        if len(route) > 1:
            head = route.pop()
            action[0] = self._actions[route[-1] - head]
        return 1

    def _plan(self, state: Array) -> Array:
        """From the head on, with cells counted row by row."""
        if self._streets:
            end = plan_route(state, self._streets, self._attempts, self._dice)
            return self._streets.best[state["snakes"]["length"].item(0) - 1 : end]
        cycle, (x, y) = (
            fixed_cycle(*grid(state).shape[::-1]),
            place_of(state["snakes"]["head"].item(0)),
        )
        return np.roll(cycle, -int(np.argmax(cycle == y * self._width + x)))

    def explain(self, state: Array) -> Explanation:
        filled = f"{1 - state['free'].item() / grid(state).size:.1%}"
        route = [state["snakes"]["head"].item(0), *self._route[-2::-1]]
        counters = {"Board filled": filled, "Steps": f"{state['tick'].item():,}"}
        return Explanation([Trace("chosen", places(np.array(route)), self.seat)], counters=counters)
