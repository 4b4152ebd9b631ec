"""Any method, steered by a query: relevance decides, and the method's own score breaks near ties.

Relevance is BM25 with sentences as the documents, over words and over pairs of adjacent tokens, which catch
names and phrases. With `embed`, the cosine between the query and the sentence counts as much as that.
"""

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.counts import Sparse
from zhaiyao.analysis.cues import BOILERPLATE
from zhaiyao.analysis.ngrams import find_grams, gram_keys
from zhaiyao.jit import Floats, Ints
from zhaiyao.methods import Ranking
from zhaiyao.task import Documents

_K1, _B = 1.2, 0.5
_PAIRS = 1.5  # the weight of a pair, where a word's is its IDF
_METHOD = 0.05


def steer(documents: Documents, ranking: Ranking, query: str) -> Ranking:
    asked, text = Batch([query], documents.text.analyzer), documents.text
    pairs = find_grams(text.tokens, documents.bounds, 2)
    relevance = _bm25(documents, documents.counts, documents.idf * _among(documents.keys, asked.terms))
    relevance += _bm25(documents, pairs.matrix, _PAIRS * _among(pairs.keys, gram_keys(asked.tokens, 2)))
    relevance = documents.rescaled(relevance)
    if embedder := documents.knowledge.embedder:
        meaning = documents.meaning.matrix
        cosines = meaning.row_sums(meaning.values * np.resize(embedder([query]), len(meaning.values)))
        relevance = (relevance + documents.rescaled(cosines)) / 2
    if ranking.forecast:
        relevance[text.cues & BOILERPLATE > 0] *= 0.3
    return Ranking((relevance + _METHOD * documents.rescaled(ranking.scores)).round(10), ranking.rounds)


def _among(keys: Ints, wanted: Ints) -> Floats:
    return np.isin(keys, wanted).astype(float)


def _bm25(documents: Documents, counts: Sparse, weights: Floats) -> Floats:
    """Σ w × local idf × tf (k₁ + 1) / (tf + k₁ (1 − b + b length / mean length))."""
    lengths, sizes, owners = counts.row_sums(counts.values), documents.sizes, documents.owners
    means = np.bincount(owners, lengths, len(sizes)) / np.maximum(sizes, 1)
    damping = _K1 * (1 - _B + _B * lengths / np.maximum(means[owners], 1))
    spread = counts.binary().column_sums()
    weights = weights * np.log1p((sizes.repeat(np.diff(counts.vocabularies)) + 0.5) / (spread + 0.5))
    saturated = counts.values * (_K1 + 1) / (counts.values + damping.repeat(np.diff(counts.rows)))
    return counts.row_sums(weights[counts.columns] * saturated)
