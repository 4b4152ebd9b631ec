"""Each n-gram's chance of being in a person's summary. Only those of the likeliest sentences are scored."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.counts import Sparse
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Flags, Ints, Singles, elementwise, helper, kernel, unsigned
from zhaiyao.methods.auto.appraisal import Appraisal
from zhaiyao.methods.auto.features import Features
from zhaiyao.methods.auto.ngram_features import (
    NGRAM_ROWS,
    Ngrams,
    Pool,
    SentenceOutputs,
    describe_ngrams,
    pool_of,
)
from zhaiyao.models.network import Network, predict_columns
from zhaiyao.selection.greedy import best_first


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


@kernel
def ngram_examples(
    ngrams: Ngrams, tokens: Words, appraisal: Appraisal, pool_size: int
) -> tuple[Pool, list[Singles]]:
    """What an n-gram network is trained on: for each document, the n-grams of its likeliest sentences."""
    bounds = ngrams.counts.matrix.sentence_bounds
    is_pooled = likeliest(best_first(appraisal.priorities, bounds), bounds, pool_size)
    pool = pool_of(ngrams.counts.matrix, appraisal.outputs.scores, is_pooled)
    by_document = [np.empty((NGRAM_ROWS, size), np.float32) for size in np.diff(pool.bounds)]
    for d, x in enumerate(by_document):
        describe_ngrams(ngrams, tokens, appraisal.outputs, pool, d, x)
    return pool, by_document
