"""Soccer's heat maps, from the planner's own evaluators. Rows run along z, and columns along x."""

from functools import lru_cache
from typing import Any, ClassVar

import numpy as np

from agents.agent import Atlas, Heatmap, Probe
from agents.soccer.champion import critic
from agents.soccer.champion.bot import Champion
from agents.soccer.champion.value import values_with_ball_at
from agents.soccer.genetic import Genetic
from agents.soccer.judges import evaluator, interceptor, passing
from agents.soccer.judges.interceptor import Tree, touch_chance
from agents.soccer.judges.panel import FORMULA, NONE
from agents.soccer.reach import Reach, claim, map_reach
from agents.soccer.terms import Role, role_weights
from agents.soccer.values import formula_values, network_values
from game.kernels import kernel, routine
from game.options import Options
from game.records import Array
from game.soccer.constants import HALF_LENGTH, HALF_WIDTH, MAX_TEAM_SIZE, RUN_SPEED, TICK
from game.soccer.forecast import FORECAST_TICKS
from game.soccer.world import BALL, World, attack_direction, robot_id, team_size
from game.vector import Vec, row_vector

ROWS, COLUMNS = 40, 30
COARSE = 14, 11  # for a map whose every cell takes a whole path
SIDES = ("Orange", "Blue")
LONGEST_LEAD = 1.0  # seconds
LARGEST_DIFFERENCE = 0.5
LARGEST_VALUE = 0.5

load_critic = lru_cache(2)(critic.load_critic)
load_network = lru_cache(4)(evaluator.load_network)
load_tree = lru_cache(2)(interceptor.load_tree)
load_matrix = lru_cache(4)(passing.load_matrix)


def _centres(half: float, count: int) -> Array:
    return (np.arange(count) + 0.5) * (2 * half / count) - half


def _cells(rows: int, columns: int) -> Array:
    x, z = np.meshgrid(_centres(HALF_WIDTH, columns), _centres(HALF_LENGTH, rows))
    return np.column_stack([x.ravel(), np.zeros(x.size), z.ravel()])


class SoccerAtlas(Atlas):
    titles: ClassVar = {
        "value": "The position's value with the ball here, by the champion",
        "network": "A ball's value here, by the trained network",
        "published": "A ball's value here, by the published network",
        "formula": "A ball's value here, by the formula",
        "difference": "The trained network less the published one",
        "first": "Who gets here first, and by how many seconds",
        "interception": "The tree's chance that a rival gets a ball here",
        "passing": "The share of passes to here that are completed",
        "paper": "Where completed passes went, as in the paper",
    }

    def __init__(self) -> None:
        self._places, self._coarse = _cells(ROWS, COLUMNS), _cells(*COARSE)
        self._reach, self._usual = Reach.zeros(MAX_TEAM_SIZE), Genetic.Settings()

    def draw(self, name: str, state: Array, probe: Probe, settings: Options | None) -> Heatmap:
        own: Any = settings if isinstance(settings, Genetic.Settings) else self._usual
        ball, places, title = state["bodies"][0, BALL], self._places, self.titles[name]
        places[:, 1] = ball["position"][1] if probe.height is None else probe.height
        velocity = probe.velocity or Vec(*ball["velocity"].tolist())
        if name == "value":
            self._coarse[:, 1] = places[0, 1]
            source = settings.value if isinstance(settings, Champion.Settings) else "champion"
            values = values_with_ball_at(load_critic(source), state, self._coarse, velocity)
            return Heatmap(title, values.reshape(COARSE), -LARGEST_VALUE, LARGEST_VALUE, ends=SIDES)
        values = np.zeros(len(places))
        if name == "first":
            _leads(state, places, self._reach, values)
            return Heatmap(title, _grid(values), -LONGEST_LEAD, LONGEST_LEAD, ends=SIDES)
        if name == "interception":
            tree = load_tree("tree" if own.interceptor == NONE else own.interceptor)
            _touch_chances(state, 1 - probe.seat, tree, places, velocity, values)
            return Heatmap(title, _grid(values), 0, 1)
        if name in ("passing", "paper"):
            origin = probe.origin or Vec(*ball["position"].tolist())
            shares = _passes_from(origin, probe.seat, own.passing, paper=name == "paper")
            return Heatmap(title, shares, 0, 1, is_smooth=False)
        velocities = np.tile(velocity, (len(places), 1))
        trained = "network" if own.evaluator in (FORMULA, "published") else own.evaluator
        if name == FORMULA:
            values = formula_values(role_weights(own)[Role.ATTACKER], places, velocities)
        else:
            source = "published" if name == "published" else trained
            values = network_values(load_network(source), places, velocities)
        if name == "difference":
            values -= network_values(load_network("published"), places, velocities)
        top = LARGEST_DIFFERENCE if name == "difference" else 1
        return Heatmap(title, _grid(values), -top, top, ends=SIDES)


def _grid(values: Array) -> Array:
    return values.reshape(ROWS, COLUMNS)


def _passes_from(origin: Vec, seat: int, option: str, *, paper: bool) -> Array:
    file = "" if option in (NONE, *passing.SHIPPED) else option.removeprefix(passing.PAPER_PREFIX)
    source = (file and passing.PAPER_PREFIX + file) or "paper" if paper else file or "success"
    forward = attack_direction(seat)
    row = load_matrix(source)[passing.cell_of(origin, forward)]
    return np.asarray(row[:: int(forward)].reshape(passing.GRID, passing.GRID))


@routine
def _arrival(reach: Reach, place: Vec) -> int:
    """By bisection: what it covers only grows, near enough."""
    early, late = -1, FORECAST_TICKS
    while late - early > 1:
        middle = (early + late) // 2
        if claim(reach, place, middle, 0) > 0:
            late = middle
        else:
            early = middle
    return late


@kernel
def _leads(state: Array, places: Array, reaches: Array, values: Array) -> None:
    """The seconds by which team 0 is ahead."""
    world: World = state[0]
    for team in range(2):
        for member in range(team_size(world)):
            map_reach(reaches[member], world.bodies[robot_id(world, team, member)], RUN_SPEED)
        for index in range(len(values)):
            first = FORECAST_TICKS
            for member in range(team_size(world)):
                first = min(first, _arrival(reaches[member], row_vector(places, index)))
            values[index] -= attack_direction(team) * first * TICK


@kernel
def _touch_chances(
    state: Array, team: int, tree: Tree, places: Array, velocity: Vec, values: Array
) -> None:
    world: World = state[0]
    for member in range(team_size(world)):
        robot = world.bodies[robot_id(world, team, member)]
        for index in range(len(values)):
            ball = row_vector(places, index)
            chance = touch_chance(tree, robot.position, robot.velocity, ball, velocity)
            values[index] = max(values[index], chance)
