"""The one network runtime: a rectified hidden layer, then logistic outputs."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Flags, Ints, Singles, elementwise, exact, helper, inline, kernel, unsigned
from zhaiyao.jit.lanes import LANES, Lanes, at_least, at_most, blocks, filled, load, prefetch, store

_TOGETHER = 8  # hidden units that share each load of an input
_MOST_CACHED = 1 << 16  # numbers; a larger matrix is fetched ahead of its use
_AHEAD = 2 * LANES  # examples
_LARGEST_LOGIT = 30.0  # in either direction
_HALVINGS = 4
_TAYLOR_SERIES = (1 / np.cumprod([1, *range(1, 13)]))[::-1].astype(np.float32)  # of eˣ, highest power first

_Four = tuple[Lanes, Lanes, Lanes, Lanes]  # hidden units, for a block of examples


class Network(NamedTuple):
    """A network that knows which row of a feature matrix each of its inputs is."""

    inputs: Ints
    hidden: Singles  # a column for each unit, with the bias last; idle units make up a multiple of _TOGETHER
    output: Singles  # a row for each output, with the bias last


class Layers(NamedTuple):
    """A network as it is trained and stored. A layer has a row for each unit, with the bias last."""

    features: Sequence[str]
    hidden: Singles
    output: Singles

    def reading(self, rows: Sequence[str]) -> Network:
        """The network, bound to a feature matrix whose rows have these names."""
        units = len(self.hidden)
        hidden = np.zeros((len(self.features) + 1, units + -units % _TOGETHER), np.float32)
        hidden[:, :units] = self.hidden.T
        output = np.zeros((len(self.output), hidden.shape[1] + 1), np.float32)
        output[:, :units] = self.output[:, :-1]
        output[:, -1] = self.output[:, -1]
        return Network(np.array([rows.index(name) for name in self.features], np.int64), hidden, output)


def names(features: type[IntEnum], prefix: str = "") -> tuple[str, ...]:
    """The names by which a model file knows the rows that an enumeration numbers."""
    return tuple(prefix + feature.name.lower() for feature in features)


@kernel
def predict(network: Network, x: Singles) -> Singles:
    """x has a row for each feature and a column for each example; so has the result, for each output."""
    chances = np.empty((len(network.output), x.shape[1]), np.float32)
    predict_columns(network, x, 0, x.shape[1], chances)
    return chances


@helper
def predict_where(network: Network, x: Singles, is_wanted: Flags) -> Singles:
    """Like `predict`, with zeros for the examples that are not wanted. It is quicker if few are."""
    columns = np.nonzero(is_wanted)[0]
    wanted = np.empty((len(x), len(columns)), np.float32)
    for i in network.inputs:
        _take(x[i], columns, wanted[i])
    found = predict(network, wanted)
    chances = np.zeros((len(found), x.shape[1]), np.float32)
    for k in range(len(found)):
        for n in elementwise(len(columns)):
            chances[k, columns[n]] = found[k, n]
    return chances


@inline
def _take(row: Singles, columns: Ints, out: Singles) -> None:
    for n in elementwise(len(columns)):
        out[n] = row[unsigned(columns[n])]


@kernel
def predict_columns(network: Network, x: Singles, first: int, end: int, chances: Singles) -> None:
    """chances[:, first:end] = σ(V max(0, W x + b) + c).

    Not BLAS, whose rounding would make a score depend on the size of its batch.
    """
    _predict(network, x, first, end, chances)


@exact
def _predict(network: Network, x: Singles, first: int, end: int, chances: Singles) -> None:
    inputs, w, v = network
    for left in blocks(first, end):
        # The processor cannot follow so many rows by itself.
        if x.size > _MOST_CACHED and left + _AHEAD < end:
            prefetch(x[:, left + _AHEAD :], inputs)
        for k in range(len(v)):
            store(chances[k], left, end, filled(v[k, -1]))
        for j in range(0, w.shape[1], _TOGETHER):
            low, high = _hidden_units(w, inputs, x, j, left, end)
            for k in range(len(v)):
                total = load(chances[k], left, end) + _weighted_sum(low, v[k], j)
                store(chances[k], left, end, total + _weighted_sum(high, v[k], j + 4))
    for k in range(len(v)):
        for left in blocks(first, end):
            store(chances[k], left, end, _logistic(load(chances[k], left, end)))


@exact
def _hidden_units(w: Singles, inputs: Ints, x: Singles, j: int, first: int, end: int) -> tuple[_Four, _Four]:
    """The units from j, for a block of examples."""
    low = _four_from(w[-1], j)
    high = _four_from(w[-1], j + 4)
    for i in range(unsigned(len(inputs))):
        feature = load(x[unsigned(inputs[i])], first, end)
        low = _with_input(low, feature, w[i], j)
        high = _with_input(high, feature, w[i], j + 4)
    return _rectified(low), _rectified(high)


@exact
def _four_from(biases: Singles, j: int) -> _Four:
    return filled(biases[j]), filled(biases[j + 1]), filled(biases[j + 2]), filled(biases[j + 3])


@exact
def _with_input(units: _Four, feature: Lanes, w: Singles, j: int) -> _Four:
    a, b, c, d = units
    p, q, r, s = w[unsigned(j)], w[unsigned(j + 1)], w[unsigned(j + 2)], w[unsigned(j + 3)]
    return a + feature * p, b + feature * q, c + feature * r, d + feature * s


@exact
def _rectified(units: _Four) -> _Four:
    a, b, c, d = units
    return at_least(a, 0), at_least(b, 0), at_least(c, 0), at_least(d, 0)


@exact
def _weighted_sum(units: _Four, v: Singles, j: int) -> Lanes:
    a, b, c, d = units
    return (a * v[j] + b * v[j + 1]) + (c * v[j + 2] + d * v[j + 3])


@exact
def _logistic(logits: Lanes) -> Lanes:
    """1 / (1 + e⁻ᶻ), with e⁻ᶻ as a power of a Taylor series. A library's exp is slower, and rounds its own way."""
    small = at_most(at_least(logits, -_LARGEST_LOGIT), _LARGEST_LOGIT) * np.float32(-1 / 2**_HALVINGS)
    power = filled(0)
    for coefficient in _TAYLOR_SERIES:
        power = power * small + coefficient
    for _ in range(_HALVINGS):
        power = power * power
    return filled(1) / (filled(1) + power)
