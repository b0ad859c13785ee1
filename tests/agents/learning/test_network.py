import numpy as np
import pytest

from agents.learning.network import Unit, fit, layers, new_network, predict

FUNCTIONS = {
    Unit.LINEAR: lambda x: x,
    Unit.RELU: lambda x: np.maximum(x, 0),
    Unit.TANH: np.tanh,
    Unit.SIGMOID: lambda x: 1 / (1 + np.exp(-x)),
}


def reference(network, weights, inputs):
    matrices = layers(network._replace(weights=weights))
    kinds = np.split(network.kinds, np.cumsum(network.sizes)[:-1])
    for matrix, units in zip(matrices, kinds[1:], strict=True):
        sums = inputs @ matrix[:-1] + matrix[-1]
        inputs = np.choose(units, [FUNCTIONS[kind](sums) for kind in Unit])
    return inputs


@pytest.mark.parametrize("kind", [*Unit, (Unit.RELU, Unit.LINEAR, Unit.SIGMOID)])
def test_outputs_and_gradient_agree_with_plain_numpy(kind):
    random = np.random.default_rng(1)
    network = new_network((3, 9, 6, 2), kind, Unit.TANH, random, spread=0.6)
    inputs, targets = np.array([[0.5, 0.0, -1.2]]), np.array([[0.3, -0.4]])
    before = network.weights.astype(float)
    assert predict(network, inputs) == pytest.approx(reference(network, before, inputs), abs=1e-6)

    def loss(weights):
        return ((reference(network, weights, inputs) - targets) ** 2).sum() / 2

    slopes = [
        (loss(before + step) - loss(before - step)) / 2e-6 for step in 1e-6 * np.eye(len(before))
    ]
    fit(network, inputs, targets, rate=0.1, batch=0)
    assert (before - network.weights) / 0.1 == pytest.approx(slopes, abs=1e-5)


def test_adam_learns_a_curve():
    random = np.random.default_rng(1)
    network = new_network((2, 16, 1), Unit.TANH, Unit.LINEAR, random)
    inputs = random.uniform(-1, 1, (60_000, 2))
    targets = inputs.prod(axis=1, keepdims=True)
    fit(network, inputs[500:], targets[500:], rate=0.01, batch=32)
    assert np.abs(predict(network, inputs[:500]) - targets[:500]).mean() < 0.03
