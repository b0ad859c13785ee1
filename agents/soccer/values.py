"""The ball evaluators, as functions of arrays."""

import os
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from agents.learning.network import Network
from agents.soccer.judges.evaluator import load_network, network_value
from agents.soccer.judges.panel import FORMULA
from agents.soccer.scoring import add_formula_terms
from agents.soccer.terms import TERM_COUNT, Role, Term, role_weights, with_weights
from game.errors import BadInputError
from game.kernels import inlined, kernel
from game.options import Options
from game.records import Array
from game.vector import Vec, row_vector

type Evaluator = Callable[[ArrayLike, ArrayLike], Array]

# The most by which a term can differ between the teams. Only one of them is ever in danger.
SPREADS = {Term.ADVANCE: 2, Term.SPEED: 2, Term.AIM: 2, Term.DANGER: 1}


def load_evaluator(name_or_file: str | os.PathLike[str]) -> Evaluator:
    """`formula`, `published`, `network` or a file from `train evaluator`.

    The function takes ball positions and velocities, two (N, 3) arrays, and gives N values for
    player 1: near 1 if it is about to score, and near -1 if it is about to concede.
    """
    if name_or_file == FORMULA:
        return partial(formula_values, role_weights(with_weights(Options)())[Role.ATTACKER])
    return partial(network_values, load_network(os.fspath(name_or_file)))


def network_values(network: Network, positions: ArrayLike, velocities: ArrayLike) -> Array:
    balls = _balls(positions, velocities)
    values = np.empty(len(balls[0]))
    _network_values(network, *balls, values)
    return values


def formula_values(weights: Array, positions: ArrayLike, velocities: ArrayLike) -> Array:
    """What the attacker's formula gives one team less what it gives the other, within -1 to 1."""
    balls = _balls(positions, velocities)
    values = np.empty(len(balls[0]))
    _formula_values(weights, np.zeros(TERM_COUNT), *balls, values)
    sizes = sum(abs(weights[term]) * spread for term, spread in SPREADS.items())
    return np.asarray(values / (sizes or 1))


def _balls(positions: ArrayLike, velocities: ArrayLike) -> tuple[Array, Array]:
    places, motions = (np.require(each, float, ["C", "W"]) for each in (positions, velocities))
    if places.shape[1:] != (3,) or places.shape != motions.shape:
        raise BadInputError(
            f"positions and velocities must both be (N, 3), not {places.shape} and {motions.shape}"
        )
    return places, motions


@kernel
def _network_values(network: Network, positions: Array, velocities: Array, values: Array) -> None:
    for index in range(len(values)):
        values[index] = network_value(
            network, row_vector(positions, index), row_vector(velocities, index)
        )


@inlined
def _formula(weights: Array, terms: Array, position: Vec, velocity: Vec, forward: float) -> float:
    for term in range(TERM_COUNT):
        terms[term] = 0.0
    add_formula_terms(terms, position, velocity, forward, 1.0)
    total = 0.0
    for term in range(TERM_COUNT):
        total += weights[term] * terms[term]
    return total


@kernel
def _formula_values(
    weights: Array, terms: Array, positions: Array, velocities: Array, values: Array
) -> None:
    for index in range(len(values)):
        position, velocity = row_vector(positions, index), row_vector(velocities, index)
        ours = _formula(weights, terms, position, velocity, 1.0)
        values[index] = ours - _formula(weights, terms, position, velocity, -1.0)
