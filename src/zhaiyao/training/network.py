"""Fit a network of `rankers.auto.network` by Adam on the weighted logistic loss."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from zhaiyao.jit import Floats, Singles
from zhaiyao.models.network import Layers

_BATCH = 512


def fit(
    x: Singles,
    y: Singles,
    weights: Floats,
    hidden: Sequence[int],
    steps: int,
    rng: np.random.Generator,
    decay: float,
    start: Layers | None = None,
) -> list[Singles]:
    """x and y have a row for each example. Examples are drawn in proportion to their weights."""
    draws = (
        np.cumsum(weights / weights.sum())
        .searchsorted(np.sort(rng.random(steps * _BATCH)))
        .clip(max=len(x) - 1)
    )
    draws = rng.permutation(draws).reshape(steps, _BATCH)
    sample = x[draws[:100].ravel()]
    mean, spread = sample.mean(axis=0), sample.std(axis=0)
    scale = np.where(spread > 1e-4, 1 / (spread + 0.02), 0).astype(
        np.float32
    )  # a constant is ignored for good
    sizes = [x.shape[1], *hidden, y.shape[1]]
    matrices = [(rng.standard_normal((a, b)) / np.sqrt(a)).astype(np.float32) for a, b in pairwise(sizes)]
    biases = [np.zeros(size, np.float32) for size in sizes[1:]]
    prior = y[draws[:100].ravel()].mean(axis=0).clip(0.01, 0.99)
    biases[-1] += np.log(prior / (1 - prior))
    if start:
        scale = (1 / (spread + 0.02)).astype(np.float32)
        matrices, biases = (
            [layer[:, :-1].T.copy() for layer in start],
            [layer[:, -1].copy() for layer in start],
        )
        biases[0] += mean @ matrices[0]
        matrices[0] /= scale[:, None]
    parameters = [*matrices, *biases]
    moments = [np.zeros((2, *parameter.shape), np.float32) for parameter in parameters]
    for step, rows in enumerate(draws, 1):
        inputs = (x[rows] - mean) * scale
        rate = (0.001 if start else 0.004) * min(step / 100, 1 - (step - 1) / steps)
        gradients = _gradients(matrices, biases, inputs, y[rows])
        for parameter, gradient, (first, second) in zip(parameters, gradients, moments, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient * gradient - second)
            parameter -= rate * (first / (np.sqrt(second) + 1e-7) + decay * (parameter.ndim > 1) * parameter)
            parameter[np.abs(parameter) < 1e-12] = 0  # denormal numbers are slow
    matrices[0] *= scale[:, None]
    biases[0] -= mean @ matrices[0]
    return [
        np.column_stack([matrix.T, bias]).astype(np.float32, order="C")
        for matrix, bias in zip(matrices, biases, strict=True)
    ]


def merged(members: Sequence[Layers]) -> list[Singles]:
    """One network whose logits are the mean of these two-layer networks'. It varies less than any of them."""
    hidden, outputs = zip(*members, strict=True)
    bias = sum(layer[:, -1:] for layer in outputs)
    return [
        np.concatenate(hidden),
        np.concatenate([*(layer[:, :-1] for layer in outputs), bias], axis=1) / np.float32(len(members)),
    ]


def _gradients(matrices: list[Singles], biases: list[Singles], x: Singles, y: Singles) -> list[Singles]:
    activations = [x]
    for matrix, bias in zip(matrices[:-1], biases, strict=False):
        activations.append(np.maximum(activations[-1] @ matrix + bias, 0))
    logits = (activations[-1] @ matrices[-1] + biases[-1]).clip(-30, 30)
    error = (1 / (1 + np.exp(-logits)) - y) / len(x)
    of_matrices, of_biases = [], []
    for layer in reversed(range(len(matrices))):
        of_matrices.append(activations[layer].T @ error)
        of_biases.append(error.sum(axis=0))
        if layer:
            error = (error @ matrices[layer].T) * (activations[layer] > 0)
    return [*of_matrices[::-1], *of_biases[::-1]]
