"""The ball evaluator: a small network that says who is about to score, from the ball alone."""

import math

import numpy as np

from agents.learning.model import Model
from agents.learning.network import Network, Unit, forward, new_network
from game.kernels import inlined, routine
from game.vector import Vec

KIND = "soccer evaluator"
SIZES = (6, 18, 9, 9, 1)
MIXTURE = (Unit.RELU, Unit.LINEAR, Unit.SIGMOID)  # each is a third of every hidden layer
SHIPPED = {"network": "soccer-evaluator", "published": "soccer-evaluator-published"}


def blank_evaluator(seed: int = 0) -> Model:
    network = new_network(SIZES, MIXTURE, Unit.LINEAR, np.random.default_rng(seed))
    return Model(KIND, networks={"value": network})


def load_network(source: str) -> Network:
    return blank_evaluator().load(source, SHIPPED).networks["value"]


@inlined
def _raw(network: Network, position: Vec, velocity: Vec, across: float, along: float) -> float:
    inputs = network.values
    inputs[0], inputs[1], inputs[2] = abs(velocity.x), velocity.y, abs(velocity.z)
    inputs[3], inputs[4], inputs[5] = position.x * across, position.y, position.z * along
    return float(inputs[forward(network)])


@routine
def _going_along(network: Network, position: Vec, velocity: Vec, along: float) -> float:
    value = _raw(network, position, velocity, math.copysign(1.0, velocity.x), along)
    if velocity.x != 0:
        return value
    return (value + _raw(network, position, velocity, -math.copysign(1.0, velocity.x), along)) / 2


@routine
def network_value(network: Network, position: Vec, velocity: Vec) -> float:
    """For team 0. The network sees the ball mirrored so that it moves towards +x and +z.

    A ball that does not move along an axis has two such images. Their mean keeps both symmetries.
    """
    if velocity.z != 0:
        along = math.copysign(1.0, velocity.z)
        return along * _going_along(network, position, velocity, along)
    one_way = _going_along(network, position, velocity, 1.0)
    return (one_way - _going_along(network, position, velocity, -1.0)) / 2
