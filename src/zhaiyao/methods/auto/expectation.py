"""Each n-gram's chance of being in a person's summary. Only those of the likeliest sentences are scored."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.counts import Sparse
from zhaiyao.jit import Flags, Ints, Singles, elementwise, helper, unsigned
from zhaiyao.methods.auto.features import Features
from zhaiyao.methods.auto.ngram_features import (
    NGRAM_ROWS,
    Ngrams,
    SentenceOutputs,
    describe_ngrams,
    pool_of,
)
from zhaiyao.models.network import Network, predict_columns


class Expected(NamedTuple):
    """The n-grams of each sentence, and the chance that the reference has each."""

    matrix: Sparse
    keys: Ints
    chances: Singles


@helper
def likeliest(order: Ints, bounds: Ints, count: int) -> Flags:
    """Whether each sentence is among the first `count` of its document."""
    is_among = np.zeros(len(order), np.bool_)
    for d in range(len(bounds) - 1):
        for place in range(bounds[d], min(bounds[d] + count, bounds[d + 1])):
            is_among[order[place]] = True
    return is_among


@helper
def expect(
    features: Features,
    ngrams: Ngrams,
    networks: tuple[Network, ...],
    outputs: SentenceOutputs,
    is_pooled: Flags,
) -> Expected:
    """An n-gram that no sentence of the pool has gets no chance."""
    languages = features.languages
    matrix, keys, _ = ngrams.counts
    pool = pool_of(matrix, outputs.scores, is_pooled)
    chances = np.zeros(len(keys), np.float32)
    widest = 0
    for d in range(len(languages)):
        widest = max(widest, pool.bounds[d + 1] - pool.bounds[d])
    x = np.empty((NGRAM_ROWS, widest), np.float32)
    predicted = np.empty((1, widest), np.float32)
    for d in range(len(languages)):
        columns = pool.columns[pool.bounds[d] : pool.bounds[d + 1]]
        describe_ngrams(ngrams, features.tokens, outputs, pool, d, x)
        predict_columns(networks[languages[d]], x, 0, len(columns), predicted)
        for k in elementwise(len(columns)):
            chances[unsigned(columns[k])] = predicted[0, k]
    return Expected(matrix, keys, chances)
