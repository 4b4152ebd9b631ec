"""Means with their uncertainty, and whether two systems really differ. Every result is seeded."""

import math
from collections.abc import Iterator, Sequence
from statistics import NormalDist

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.jit import Floats

BOOTSTRAPS = 2000
PERMUTATIONS = 9999
LARGE = 20_000  # documents; from here the normal limit is closer than resampling would come
_CELLS = 2_000_000  # drawn at a time


class Estimate(msgspec.Struct, frozen=True):
    mean: float
    std: float  # of the documents' values, with n − 1
    low: float  # the 95% interval of the mean
    high: float

    def __str__(self) -> str:
        return f"{100 * self.mean:.2f} ± {100 * self.std:.2f}"

    def interval(self) -> str:
        return f"{100 * self.low:.2f} to {100 * self.high:.2f}"


class Difference(Estimate, frozen=True):
    p_value: float


def estimates(values: Floats, seed: int = 0) -> list[Estimate]:
    """For each row, with a percentile bootstrap interval. All rows share the same resamples."""
    n = values.shape[1]
    if n == 0:
        raise ZhaiyaoError("There are no scores to average.")
    means = values.mean(axis=1)
    stds = values.std(axis=1, ddof=min(1, n - 1))
    if n >= LARGE:
        lows, highs = (means + NormalDist().inv_cdf(q) * stds / math.sqrt(n) for q in (0.025, 0.975))
    else:
        rng = _generator(seed)
        resampled = []
        for rows in _chunks(BOOTSTRAPS, n):
            draws = rng.integers(0, n, (rows, n)) + n * np.arange(rows)[:, None]
            resampled.append(np.bincount(draws.ravel(), minlength=rows * n).reshape(rows, n) @ values.T / n)
        lows, highs = np.quantile(np.concatenate(resampled), [0.025, 0.975], axis=0)
    return [Estimate(*row) for row in np.array([means, stds, lows, highs]).T.round(12).tolist()]


def p_values(differences: Floats, seed: int = 0) -> Floats:
    """For each row, the two-sided paired permutation test: how often random signs give so large a sum."""
    n = differences.shape[1]
    observed = np.abs(differences.sum(axis=1))
    if n >= LARGE:
        z = observed / np.maximum(np.linalg.norm(differences, axis=1), 1e-300)
        return np.array([math.erfc(value / math.sqrt(2)) for value in z])
    rng = _generator(seed)
    reached = np.ones(len(differences))
    for rows in _chunks(PERMUTATIONS, n):
        signs = 1.0 - 2 * rng.integers(0, 2, (rows, n), np.int8)
        reached += (np.abs(signs @ differences.T) >= observed - 1e-9).sum(axis=0)
    return reached / (PERMUTATIONS + 1)


def differences(values: Floats, seed: int = 0) -> list[Difference]:
    pairs = zip(estimates(values, seed), p_values(values, seed).tolist(), strict=True)
    return [Difference(e.mean, e.std, e.low, e.high, p) for e, p in pairs]


def paired_test(a: ArrayLike, b: ArrayLike, seed: int = 0) -> Difference:
    """The mean of a − b over the same documents, with its 95% interval and two-sided p-value."""
    try:
        pair = np.array([a, b], float)
    except (TypeError, ValueError):
        pair = np.empty(0)
    if pair.ndim != 2 or not np.isfinite(pair).all():
        raise ZhaiyaoError(
            'paired_test takes two equally long lists of scores with no NaN, such as scores["rouge1"].f1.'
        )
    return differences(pair[:1] - pair[1:], seed)[0]


def holm(p: Sequence[float]) -> list[float]:
    """p-values corrected for their number (Holm 1979)."""
    order = np.argsort(p, kind="stable")
    corrected = np.empty(len(p))
    corrected[order] = np.maximum.accumulate(np.sort(p) * np.arange(len(p), 0, -1))
    return np.minimum(corrected, 1).tolist()


def _generator(seed: int) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise ZhaiyaoError(f"seed must be a whole number, 0 or more; got {seed!r}.") from None


def _chunks(total: int, n: int) -> Iterator[int]:
    step = max(1, _CELLS // n)
    return (min(step, total - done) for done in range(0, total, step))
