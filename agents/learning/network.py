"""One small fully connected network. It trains and infers in kernels, or from Python on arrays."""

import itertools
import math
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from agents.agent import NetworkView
from game.kernels import inlined, kernel, vectorised
from game.records import Array

ADAM_DECAYS = (0.9, 0.999)
ADAM_EPSILON = 1e-8
ONE = np.float32(1)


class Unit(IntEnum):
    LINEAR = 0
    RELU = 1
    TANH = 2
    SIGMOID = 3


class Network(NamedTuple):
    sizes: Array  # of each layer, the input first
    kinds: Array  # the Unit of each unit
    weights: Array  # for each layer after the first: a row for each input, then a row of biases
    values: Array  # of every unit, from the latest forward pass
    errors: Array  # the loss's slope at every unit
    gradient: Array  # summed since the last step
    moments: Array  # Adam's two running means
    steps: Array  # one number: how many Adam steps it has taken


def new_network(
    sizes: Sequence[int],
    hidden: Unit | Sequence[Unit],
    output: Unit,
    random: np.random.Generator,
    spread: float | None = None,
) -> Network:
    """Weights start within `spread` of zero, by default at He's scale. Biases start at zero.

    Several kinds of `hidden` unit share each hidden layer equally.
    """
    mixture = np.atleast_1d(np.array(hidden))
    kinds = [np.repeat(mixture, size // len(mixture)) for size in sizes[1:-1]]
    units, count = sum(sizes), sum((a + 1) * b for a, b in itertools.pairwise(sizes))
    network = Network(
        np.array(sizes, np.int64),
        np.concatenate([[Unit.LINEAR] * sizes[0], *kinds, [output] * sizes[-1]], dtype=np.int64),
        weights=np.zeros(count, np.float32),
        values=np.zeros(units, np.float32),
        errors=np.zeros(units, np.float32),
        gradient=np.zeros(count, np.float32),
        moments=np.zeros((2, count), np.float32),
        steps=np.zeros(1, np.int64),
    )
    for matrix in layers(network):
        limit = spread or math.sqrt(6 / (len(matrix) - 1))
        matrix[:-1] = random.uniform(-limit, limit, matrix[:-1].shape)
    return network


def layers(network: Network) -> list[Array]:
    """Each layer's weights as a view of shape (inputs + 1, units)."""
    shapes = [(a + 1, b) for a, b in itertools.pairwise(network.sizes.tolist())]
    ends = np.cumsum([rows * units for rows, units in shapes])
    return [
        part.reshape(shape)
        for part, shape in zip(np.split(network.weights, ends[:-1]), shapes, strict=True)
    ]


def predict(network: Network, inputs: Array) -> Array:
    """A row of outputs for each row of inputs."""
    outputs = np.empty((len(inputs), network.sizes[-1]), np.float32)
    _predict(network, np.ascontiguousarray(inputs, np.float32), outputs)
    return outputs


def fit(network: Network, inputs: Array, targets: Array, rate: float, batch: int) -> None:
    """One pass in order, on squared error, with an Adam step after each `batch` rows.

    A batch of 0 is plain back-propagation: a step of gradient descent after every row.
    """
    _fit(
        network,
        np.ascontiguousarray(inputs, np.float32),
        np.ascontiguousarray(targets, np.float32),
        rate,
        batch,
    )


def view(network: Network, inputs: Array) -> NetworkView:
    """The network at work on one row of inputs."""
    predict(network, inputs[None])
    activations = np.split(network.values.copy(), np.cumsum(network.sizes)[:-1])
    return NetworkView(activations, [matrix[:-1].copy() for matrix in layers(network)])


@inlined
def _activate(kind: int, value: np.float32) -> np.float32:
    if kind == Unit.RELU.value:
        return max(value, np.float32(0))
    if kind == Unit.TANH.value:  # through exp, which is several times faster than libm's tanh
        return np.float32(ONE - np.float32(2) / (np.exp(value + value) + ONE))
    if kind == Unit.SIGMOID.value:
        return np.float32(ONE / (ONE + np.exp(-value)))
    return value


@inlined
def _slope(kind: int, output: np.float32) -> np.float32:
    if kind == Unit.RELU.value:
        return ONE if output > 0 else np.float32(0)
    if kind == Unit.TANH.value:
        return ONE - output * output
    if kind == Unit.SIGMOID.value:
        return output * (ONE - output)
    return ONE


@inlined
def _add_scaled(
    target: Array, at: int, source: Array, start: int, count: int, scale: np.float32
) -> None:
    # Unsigned indices spare numba's check for negative ones, which would prevent vector code.
    for index in range(count):
        target[np.uint64(at + index)] += scale * source[np.uint64(start + index)]


@vectorised
def forward(network: Network) -> int:
    """From the inputs at the start of `values`. Returns the index of the first output."""
    values, weights = network.values, network.weights
    first_input = row = 0
    for layer in range(1, len(network.sizes)):
        inputs, units = network.sizes[layer - 1], network.sizes[layer]
        first = first_input + inputs
        for unit in range(units):
            values[np.uint64(first + unit)] = weights[np.uint64(row + inputs * units + unit)]
        for source in range(inputs):
            value = values[np.uint64(first_input + source)]
            if value != 0:  # most pixels and half of all rectifiers are
                _add_scaled(values, first, weights, row + source * units, units, value)
        for unit in range(first, first + units):
            at = np.uint64(unit)
            values[at] = _activate(network.kinds[at], values[at])
        first_input, row = first, row + (inputs + 1) * units
    return first_input


@vectorised
def backward(network: Network) -> None:
    """After `forward`, from the outputs' `errors`: add this sample to the gradient."""
    values, errors, weights, gradient = (
        network.values,
        network.errors,
        network.weights,
        network.gradient,
    )
    end, row = len(values), len(weights)
    for layer in range(len(network.sizes) - 1, 0, -1):
        inputs, units = network.sizes[layer - 1], network.sizes[layer]
        first, row = end - units, row - (inputs + 1) * units
        for unit in range(first, end):
            errors[np.uint64(unit)] *= _slope(network.kinds[unit], values[np.uint64(unit)])
        _add_scaled(gradient, row + inputs * units, errors, first, units, ONE)
        for source in range(inputs):
            value, start = values[np.uint64(first - inputs + source)], row + source * units
            if value != 0:
                _add_scaled(gradient, start, errors, first, units, value)
            if layer > 1:
                total = np.float32(0)
                for unit in range(units):
                    total += weights[np.uint64(start + unit)] * errors[np.uint64(first + unit)]
                errors[np.uint64(first - inputs + source)] = total
        end = first


@vectorised
def adam_step(network: Network, rate: float) -> None:
    network.steps[0] += 1
    fast, slow = np.float32(ADAM_DECAYS[0]), np.float32(ADAM_DECAYS[1])
    steps = float(network.steps[0])
    size = np.float32(rate * math.sqrt(1 - ADAM_DECAYS[1] ** steps) / (1 - ADAM_DECAYS[0] ** steps))
    weights, gradient, means, squares = (
        network.weights,
        network.gradient,
        network.moments[0],
        network.moments[1],
    )
    for index in range(len(weights)):
        # The tiny addend keeps idle weights' moments from decaying into slow subnormal numbers.
        slope = gradient[index] + np.float32(1e-15)
        means[index] = fast * means[index] + (ONE - fast) * slope
        squares[index] = slow * squares[index] + (ONE - slow) * slope * slope
        weights[index] -= size * means[index] / (np.sqrt(squares[index]) + np.float32(ADAM_EPSILON))
        gradient[index] = 0


@vectorised
def _descend(network: Network, rate: float) -> None:
    for index in range(len(network.weights)):
        network.weights[index] -= np.float32(rate) * network.gradient[index]
        network.gradient[index] = 0


@inlined
def _forward_row(network: Network, inputs: Array, row: int) -> int:
    for column in range(network.sizes[0]):
        network.values[column] = inputs[row, column]
    return forward(network)


@kernel
def _predict(network: Network, inputs: Array, outputs: Array) -> None:
    for row in range(len(inputs)):
        first = _forward_row(network, inputs, row)
        for column in range(outputs.shape[1]):
            outputs[row, column] = network.values[first + column]


@kernel
def _fit(network: Network, inputs: Array, targets: Array, rate: float, batch: int) -> None:
    for row in range(len(inputs)):
        first = _forward_row(network, inputs, row)
        for column in range(targets.shape[1]):
            network.errors[first + column] = network.values[first + column] - targets[row, column]
        backward(network)
        if batch == 0:
            _descend(network, rate)
        elif (row + 1) % batch == 0:
            adam_step(network, rate)
