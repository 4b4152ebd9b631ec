"""The one trainer: it fits the networks of `models.network` by Adam on the weighted logistic loss."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.bounds import joined_bounds
from zhaiyao.jit import Codes, Floats, Ints, Singles, kernel
from zhaiyao.models.network import Layers

_BATCH = 512
_WARM_UP = 100  # steps
_LEARNING_RATE = 0.004
_ADAPTING_RATE = 0.001
_LEAST_SPREAD = 0.02  # added to each feature's standard deviation


class Examples(NamedTuple):
    """Each has a row for each example. Examples are drawn in proportion to their weights."""

    x: Singles
    y: Floats  # from 0 to 1, a column for each output; NaN where it is not known
    weights: Floats

    @staticmethod
    def joined(groups: Iterable["Examples"]) -> "Examples":
        return Examples(*map(np.concatenate, zip(*groups, strict=True)))

    @staticmethod
    def where_known(x: Singles, y: Floats) -> "Examples":
        """Those that have any output known, weighted alike."""
        is_known = ~np.isnan(y).all(axis=1)
        return Examples(x[is_known], y[is_known], np.ones(is_known.sum()))


class Recipe(NamedTuple):
    hidden: int  # units, in each member
    steps: int
    decay: float
    members: int = 1  # networks that are fitted and then merged

    def for_corpus(self, documents: int) -> "Recipe":
        """A small corpus gets fewer steps, or the network would overfit it."""
        return self._replace(steps=min(self.steps, 200 + 2 * documents))


class SparseExamples(NamedTuple):
    """Example n has the features numbered features[bounds[n] : bounds[n + 1]]."""

    features: Codes
    bounds: Ints
    y: Floats
    weights: Floats

    @staticmethod
    def joined(groups: Iterable["SparseExamples"]) -> "SparseExamples":
        features, bounds, y, weights = zip(*groups, strict=True)
        return SparseExamples(
            np.concatenate(features), joined_bounds(bounds), np.concatenate(y), np.concatenate(weights)
        )

    @staticmethod
    def where_known(features: Codes, bounds: Ints, y: Floats) -> "SparseExamples":
        """Weighted alike, except where y is NaN."""
        return SparseExamples(features, bounds, np.nan_to_num(y), 1.0 - np.isnan(y))


class SparseRecipe(NamedTuple):
    passes: int
    rate: float
    inertia: float = 0.3  # the squared gradient that a feature starts with, which slows the first steps


class _Parameters(NamedTuple):
    hidden: Singles  # inputs × units
    output: Singles  # units × outputs
    hidden_bias: Singles
    output_bias: Singles


def fit(
    examples: Examples,
    features: Sequence[str],
    recipe: Recipe,
    rng: np.random.Generator,
    start: Layers | None = None,
) -> Layers:
    """`features` names the columns of x. A network to `start` from is adapted, and keeps its shape and features."""
    if start:
        own_columns = examples.x[:, [features.index(name) for name in start.features]]
        return _fit_one(examples._replace(x=own_columns), start.features, recipe, rng, start)
    return _merged([_fit_one(examples, features, recipe, rng, None) for _ in range(recipe.members)])


def silent(features: Sequence[str], outputs: int) -> Layers:
    """A network whose every chance is as good as zero, for what a corpus gives no way to learn."""
    output = np.array([[0, -30]] * outputs, np.float32)
    return Layers(features[:1], np.zeros((1, 2), np.float32), output)


def _fit_one(
    examples: Examples,
    features: Sequence[str],
    recipe: Recipe,
    rng: np.random.Generator,
    start: Layers | None,
) -> Layers:
    """It learns on standardised features, and the standardising is folded into the hidden layer last."""
    x = examples.x
    y = examples.y.astype(np.float32)
    draws = _draws(examples.weights, recipe.steps, rng)
    sample = draws[:_WARM_UP].ravel()
    mean = x[sample].mean(axis=0)
    spread = x[sample].std(axis=0)
    scale = (1 / (spread + _LEAST_SPREAD)).astype(np.float32)
    if start:
        parameters = _from_layers(start, mean, scale)
    else:
        scale[spread <= 1e-4] = 0  # a constant is ignored for good
        parameters = _random(x.shape[1], recipe.hidden, np.nanmean(y[sample], axis=0), rng)
    moments = [np.zeros((2, *parameter.shape), np.float32) for parameter in parameters]
    peak_rate = _ADAPTING_RATE if start else _LEARNING_RATE
    for step, rows in enumerate(draws, 1):
        rate = peak_rate * min(step / _WARM_UP, 1 - (step - 1) / recipe.steps)
        gradients = _gradients(parameters, (x[rows] - mean) * scale, y[rows])
        for parameter, gradient, (first, second) in zip(parameters, gradients, moments, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient * gradient - second)
            decay = recipe.decay * parameter if parameter.ndim > 1 else 0
            parameter -= rate * (first / (np.sqrt(second) + 1e-7) + decay)
            parameter[np.abs(parameter) < 1e-12] = 0  # denormal numbers are slow
    hidden = parameters.hidden * scale[:, None]
    return Layers(
        features,
        _layer(hidden, parameters.hidden_bias - mean @ hidden),
        _layer(parameters.output, parameters.output_bias),
    )


def _draws(weights: Floats, steps: int, rng: np.random.Generator) -> Ints:
    """The examples of each step. Looking them up in order is quicker, so they are shuffled afterwards."""
    drawn = np.cumsum(weights / weights.sum()).searchsorted(np.sort(rng.random(steps * _BATCH)))
    return rng.permutation(drawn.clip(max=len(weights) - 1)).reshape(steps, _BATCH)


def _random(inputs: int, units: int, base_rates: Singles, rng: np.random.Generator) -> _Parameters:
    def matrix(rows: int, columns: int) -> Singles:
        return (rng.standard_normal((rows, columns)) / np.sqrt(rows)).astype(np.float32)

    rates = base_rates.clip(0.01, 0.99)
    return _Parameters(
        matrix(inputs, units),
        matrix(units, len(rates)),
        np.zeros(units, np.float32),
        np.log(rates / (1 - rates)),
    )


def _from_layers(layers: Layers, mean: Singles, scale: Singles) -> _Parameters:
    hidden = layers.hidden[:, :-1].T
    return _Parameters(
        hidden / scale[:, None],
        layers.output[:, :-1].T.copy(),
        layers.hidden[:, -1] + mean @ hidden,
        layers.output[:, -1].copy(),
    )


def _layer(matrix: Singles, bias: Singles) -> Singles:
    return np.column_stack([matrix.T, bias]).astype(np.float32, order="C")


def _gradients(parameters: _Parameters, x: Singles, y: Singles) -> _Parameters:
    hidden = np.maximum(x @ parameters.hidden + parameters.hidden_bias, 0)
    logits = (hidden @ parameters.output + parameters.output_bias).clip(-30, 30)
    error = (1 / (1 + np.exp(-logits)) - y) / len(x)
    error[np.isnan(y)] = 0
    hidden_error = (error @ parameters.output.T) * (hidden > 0)
    return _Parameters(x.T @ hidden_error, hidden.T @ error, hidden_error.sum(axis=0), error.sum(axis=0))


def _merged(members: Sequence[Layers]) -> Layers:
    """One network whose logits are the mean of theirs. It varies less than any of them."""
    bias = sum(member.output[:, -1:] for member in members)
    output = np.concatenate([*(member.output[:, :-1] for member in members), bias], axis=1)
    hidden = np.concatenate([member.hidden for member in members])
    return Layers(members[0].features, hidden, output / np.float32(len(members)))


def fit_sparse(
    examples: SparseExamples, weights: Singles, recipe: SparseRecipe, rng: np.random.Generator
) -> Singles:
    """Go on from the `weights` of a logistic model over features that are present or absent, by AdaGrad."""
    weights = weights.copy()
    squares = np.full(len(weights), recipe.inertia, np.float32)
    for _ in range(recipe.passes):
        _sparse_pass(
            examples, rng.permutation(np.flatnonzero(examples.weights)), recipe.rate, weights, squares
        )
    return weights


@kernel
def _sparse_pass(
    examples: SparseExamples, order: Ints, rate: float, weights: Singles, squares: Singles
) -> None:
    features, bounds, y, importance = examples
    for n in order:
        own = features[bounds[n] : bounds[n + 1]]
        logit = 0.0
        for feature in own:
            logit += weights[feature]
        gradient = importance[n] * (0.5 + 0.5 * math.tanh(logit / 2) - y[n])
        for feature in own:
            squares[feature] += gradient * gradient
            weights[feature] -= rate * gradient / math.sqrt(squares[feature])
