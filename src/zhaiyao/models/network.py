"""The one network runtime: a rectified hidden layer, then logistic outputs."""

import math
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Ints, Singles, elementwise, exact, kernel, unsigned

_BLOCK = 256  # examples at a time, so that a layer's work stays in the nearest cache
_LOWEST_LOGIT = -30.0


class Network(NamedTuple):
    """A network that knows which row of a feature matrix each of its inputs is."""

    inputs: Ints
    hidden: Singles
    output: Singles


class Layers(NamedTuple):
    """A network as it is trained and stored. A layer has a row for each unit, with the bias last."""

    features: Sequence[str]
    hidden: Singles
    output: Singles

    def reading(self, rows: Sequence[str]) -> Network:
        """The network, bound to a feature matrix whose rows have these names."""
        return Network(
            np.array([rows.index(name) for name in self.features], np.int64), self.hidden, self.output
        )


def names(features: type[IntEnum], prefix: str = "") -> tuple[str, ...]:
    """The names by which a model file knows the rows that an enumeration numbers."""
    return tuple(prefix + feature.name.lower() for feature in features)


def predict(network: Network, x: Singles) -> Singles:
    """x has a row for each feature and a column for each example; so has the result, for each output."""
    chances = np.empty((len(network.output), x.shape[1]), np.float32)
    predict_columns(network, x, 0, x.shape[1], chances)
    return chances


@kernel
def predict_columns(network: Network, x: Singles, first: int, end: int, chances: Singles) -> None:
    """chances[:, first:end] = σ(V max(0, W x + b) + c).

    Not BLAS, whose rounding would make a score depend on the size of its batch.
    """
    units = np.arange(len(network.hidden))
    hidden = np.empty((len(units), min(_BLOCK, end - first)), np.float32)
    for left in range(first, end, _BLOCK):
        width = min(_BLOCK, end - left)
        for j in range(len(units)):
            _unit(network.hidden[j], network.inputs, x, left, np.float32(0), hidden[j, :width])
        for k in range(len(network.output)):
            logits = chances[k, left : left + width]
            _unit(network.output[k], units, hidden, 0, np.float32(_LOWEST_LOGIT), logits)
            for n in range(width):
                logits[n] = 1 / (1 + math.exp(-np.float64(logits[n])))


@exact
def _unit(weights: Singles, rows: Ints, x: Singles, left: int, floor: np.float32, y: Singles) -> None:
    """y = max(floor, w · x[rows, left:] + b). Four inputs at a time spare three loads and stores of y in four."""
    width = unsigned(len(y))
    in_fours = len(rows) // 4 * 4
    for n in elementwise(width):
        y[n] = weights[len(rows)]
    for i in range(0, in_fours, 4):
        a, b, c, d = weights[i], weights[i + 1], weights[i + 2], weights[i + 3]
        p, q, r, s = x[rows[i], left:], x[rows[i + 1], left:], x[rows[i + 2], left:], x[rows[i + 3], left:]
        for n in elementwise(width):
            y[n] += (a * p[n] + b * q[n]) + (c * r[n] + d * s[n])
    for i in range(in_fours, len(rows)):
        a = weights[i]
        p = x[rows[i], left:]
        for n in elementwise(width):
            y[n] += a * p[n]
    for n in elementwise(width):
        y[n] = np.maximum(y[n], floor)
