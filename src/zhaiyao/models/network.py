"""A tiny feed-forward network: rectified hidden layers, then logistic outputs."""

from collections.abc import Sequence

import numpy as np

from zhaiyao.jit import Singles, exact, kernel, unsigned

# Each is (outputs, inputs + 1), with the bias last.
Layers = Sequence[Singles]

_BLOCK = 256  # examples at a time, so that a layer's work stays in the nearest cache


def predict(layers: Layers, x: Singles) -> Singles:
    """x has a row for each feature and a column for each example; so has the result, for each output."""
    for n, weights in enumerate(layers, 1):
        y = np.empty((len(weights), x.shape[1]), np.float32)
        _layer(weights, x, -30.0 if n == len(layers) else 0.0, y)
        x = y
    return 1 / (1 + np.exp(-x))


@kernel
def _layer(weights: Singles, x: Singles, floor: float, y: Singles) -> None:
    """y = max(floor, W x + b). Not BLAS, whose rounding would make a score depend on the size of its batch."""
    for left in range(0, x.shape[1], _BLOCK):
        first, end = unsigned(left), unsigned(min(left + _BLOCK, x.shape[1]))
        for j in range(len(y)):
            _unit(weights[j], x, first, end, np.float32(floor), y[j])


@exact
def _unit(weights: Singles, x: Singles, first: int, end: int, floor: np.float32, y: Singles) -> None:
    """Four inputs at a time, which spares three loads and stores of y in four."""
    bias, whole = weights[len(x)], len(x) // 4 * 4
    for n in range(first, end):
        y[n] = bias
    for i in range(0, whole, 4):
        a, b, c, d = weights[i], weights[i + 1], weights[i + 2], weights[i + 3]
        p, q, r, s = x[i], x[i + 1], x[i + 2], x[i + 3]
        for n in range(first, end):
            y[n] += (a * p[n] + b * q[n]) + (c * r[n] + d * s[n])
    for i in range(whole, len(x)):
        a, p = weights[i], x[i]
        for n in range(first, end):
            y[n] += a * p[n]
    for n in range(first, end):
        y[n] = y[n] if y[n] > floor else floor
