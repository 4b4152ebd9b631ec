"""`auto` over several documents.

An n-gram's chance is its mean chance in their own summaries, so what many of them report comes first.
"""

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.counts import Sparse
from zhaiyao.analysis.cues import IN_QUOTATION, NEEDS_NEXT, NEEDS_PREVIOUS
from zhaiyao.jit import Ints
from zhaiyao.methods.auto.forecast import Candidates, Expected, Forecast
from zhaiyao.methods.auto.weights import Constants
from zhaiyao.options import DEFAULT_SENTENCES


def pooled(batch: Batch, separate: Forecast, constants: tuple[Constants, ...]) -> Forecast:
    """One forecast for all the documents, as if they were one."""
    own = separate.candidates
    documents = max(1, int(np.count_nonzero(batch.sizes)))
    language = np.bincount(own.languages, batch.sizes).argmax(0, keepdims=True)
    unigrams = _merged(separate.unigrams, documents)
    bigrams = _merged(separate.bigrams, documents)
    hits = sum(
        matrix.row_sums(chances[matrix.columns].astype(float)) for matrix, _, chances in (unigrams, bigrams)
    )
    # A short review has no summary as long as an article's.
    reference_lengths = np.minimum(own.reference_lengths, np.diff(own.token_bounds[batch.bounds]))
    reference_length = np.array([max(1.0, reference_lengths.sum() / documents)])
    bonuses = np.minimum(own.bonuses, 0) if documents > 1 else own.bonuses  # agreement outranks an opening
    scores = hits / (np.diff(own.token_bounds) + reference_length / DEFAULT_SENTENCES)
    scores = (scores * np.where(bonuses < 0, constants[language[0]].unfit_score, 1)).round(10)
    order = np.argsort(-scores, kind="stable")
    candidates = Candidates(
        order, bonuses, _within_documents(batch, own.cues), own.token_bounds, reference_length, language
    )
    return Forecast(
        scores, reasons=separate.reasons, candidates=candidates, unigrams=unigrams, bigrams=bigrams
    )


def _merged(ngrams: Expected, documents: int) -> Expected:
    """With one column for an n-gram, whichever documents have it."""
    rows, columns, values, sentence_bounds, _ = ngrams.matrix
    keys, places = np.unique(ngrams.keys, return_inverse=True)
    matrix = Sparse(rows, places[columns], values, sentence_bounds[[0, -1]], np.array([0, len(keys)]))
    return Expected(matrix, keys, (np.bincount(places, ngrams.chances) / documents).astype(np.float32))


def _within_documents(batch: Batch, cues: Ints) -> Ints:
    """No sentence needs one of another document."""
    is_first = batch.positions == 0
    is_last = batch.positions == batch.sizes[batch.owners] - 1
    return cues & ~(is_first * (NEEDS_PREVIOUS | IN_QUOTATION) | is_last * NEEDS_NEXT)
