"""Sentence vectors from a function of the user's."""

import threading
from collections.abc import Callable, Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.counts import Sparse
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.jit import Floats

Embed = Callable[[list[str]], ArrayLike]


class Embedder:
    def __init__(self, embed: Embed) -> None:
        self._embed = embed
        self._lock = threading.Lock()  # most models serve one thread at a time

    def __call__(self, sentences: list[str]) -> Floats:
        """A unit vector for each sentence."""
        with self._lock:
            answer = self._embed(sentences)
        try:
            vectors = np.asarray(answer, float)
        except (TypeError, ValueError):
            vectors = np.empty(0)
        has_one_each = vectors.ndim == 2 and len(vectors) == len(sentences)
        if not (has_one_each and vectors.size and np.isfinite(vectors).all()):
            raise ZhaiyaoError(
                f"embed must return a vector of finite numbers for each of the {len(sentences)} sentences."
            )
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)

    def matrix(self, batch: Batch) -> Sparse:
        """The vectors, as kernels take them. Each document is embedded alone, so its batch cannot affect it."""
        bounds = batch.bounds
        parts = [
            self(batch.shown.texts(first, end)) for first, end in pairwise(bounds.tolist()) if end > first
        ]
        check_same_length(part.shape[1] for part in parts)
        vectors = np.concatenate(parts or [np.empty((0, 1))])
        width = vectors.shape[1]
        column_bounds = width * np.arange(len(bounds))
        columns = column_bounds[:-1].repeat(np.diff(bounds))[:, None] + np.arange(width)
        return Sparse(
            width * np.arange(len(vectors) + 1), columns.ravel(), vectors.ravel(), bounds, column_bounds
        )


def check_same_length(lengths: Iterable[int]) -> None:
    if len(set(lengths)) > 1:
        raise ZhaiyaoError("embed must return vectors of the same length every time.")
