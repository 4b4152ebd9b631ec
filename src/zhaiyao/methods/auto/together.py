"""`auto` over several documents.

An n-gram's chance is its mean chance in their own summaries, so what many of them report comes first.
"""

from copy import copy

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.counts import Sparse
from zhaiyao.jit.held import Held
from zhaiyao.methods.auto.expectation import Expected
from zhaiyao.methods.auto.forecast import ArticleRanking
from zhaiyao.methods.auto.weights import Constants
from zhaiyao.options import DEFAULT_SENTENCES
from zhaiyao.selection.ranking import DECIMALS


def pooled(batch: Batch, separate: ArticleRanking, constants: tuple[Constants, ...]) -> ArticleRanking:
    """One forecast for all the documents, as if they were one."""
    forecast = separate.forecast.value
    own = forecast.candidates
    documents = max(1, int(np.count_nonzero(batch.sizes)))
    language = np.bincount(own.languages, batch.sizes).argmax(0, keepdims=True)
    k = constants[language[0]]
    unigrams = _merged(forecast.unigrams, documents)
    bigrams = _merged(forecast.bigrams, documents)
    hits = sum(
        matrix.row_sums(chances[matrix.columns].astype(float)) for matrix, _, chances in (unigrams, bigrams)
    )
    # A short review has no summary as long as an article's.
    reference_lengths = np.minimum(own.reference_lengths, np.diff(own.token_bounds[batch.bounds]))
    reference_length = np.array([max(1.0, reference_lengths.sum() / documents)])
    bonuses = -own.faults if documents > 1 else own.bonuses  # agreement outranks an opening
    scores = hits / (np.diff(own.token_bounds) + reference_length / DEFAULT_SENTENCES)
    scores = (scores * np.where(own.faults > k.unfit_penalty / 2, k.unfit_score, 1)).round(DECIMALS)
    order = np.argsort(-scores, kind="stable")
    candidates = own._replace(
        order=order, bonuses=bonuses, reference_lengths=reference_length, languages=language
    )
    sentences = forecast.sentences._replace(bounds=batch.bounds[[0, -1]])
    forecast = forecast._replace(
        candidates=candidates, unigrams=unigrams, bigrams=bigrams, sentences=sentences
    )
    together = copy(separate)
    together.scores = scores
    together.forecast = Held(forecast)
    together.trimmed = copy(separate.trimmed)
    together.trimmed.batch = separate.trimmed.batch.as_one()
    return together


def _merged(ngrams: Expected, documents: int) -> Expected:
    """With one column for an n-gram, whichever documents have it."""
    rows, columns, values, sentence_bounds, _ = ngrams.matrix
    keys, places = np.unique(ngrams.keys, return_inverse=True)
    matrix = Sparse(rows, places[columns], values, sentence_bounds[[0, -1]], np.array([0, len(keys)]))
    return Expected(matrix, keys, (np.bincount(places, ngrams.chances) / documents).astype(np.float32))
