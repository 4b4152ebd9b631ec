"""Any method, guided by a query: relevance decides, and the method's own score breaks near ties.

Relevance is BM25 with sentences as the documents, over words and over pairs of adjacent tokens, which catch
names and phrases. With `embed`, the cosine between the query and the sentence counts as much as that.
"""

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.counts import Sparse
from zhaiyao.analysis.ngrams import count_ngrams, has_keys, occurs_in
from zhaiyao.jit import Flags, Floats
from zhaiyao.models.embedding import check_same_length
from zhaiyao.task import Task

_K1 = 1.2
_B = 0.5
_PAIR_WEIGHT = 1.5  # where a word's weight is its IDF
_METHOD_WEIGHT = 0.05


def relevance(task: Task, method_scores: Floats) -> tuple[Floats, Flags]:
    """A score for each sentence; and for each document, whether anything in it matches its query."""
    batch = task.batch
    queries = batch.beside(task.queries)
    asked_terms = has_keys(batch.counts, queries.terms, queries.words.bounds[queries.bounds])
    pairs = count_ngrams(batch.tokens, batch.bounds, 2)
    asked_pairs = occurs_in(pairs, queries.tokens, queries.bounds, 2)
    scores = _bm25(batch, batch.counts.matrix, task.idf * asked_terms)
    scores += _bm25(batch, pairs.matrix, np.where(asked_pairs, _PAIR_WEIGHT, 0.0))
    matches = np.bincount(batch.owners, scores, len(batch.sizes)) > 0
    scores = batch.rescaled(scores)
    if task.embeddings:
        scores = (scores + batch.rescaled(query_cosines(task))) / 2
        matches = queries.sizes > 0
    return (scores + _METHOD_WEIGHT * batch.rescaled(method_scores)).round(10), matches


def query_cosines(task: Task) -> Floats:
    """Between each sentence and its document's query, by the user's embeddings."""
    assert task.embeddings and task.resources.embedder
    sentences = task.embeddings.matrix
    if not len(sentences.values):  # with no sentences, the length of a vector is not known
        return np.zeros(0)
    embedded = {query: task.resources.embedder([query])[0] for query in set(task.queries) if query}
    columns = np.zeros(sentences.column_bounds[-1]).reshape(len(task.queries), -1)
    check_same_length([columns.shape[1], *map(len, embedded.values())])
    for d, query in enumerate(task.queries):
        if query:
            columns[d] = embedded[query]
    return sentences.row_sums(sentences.values * columns.ravel()[sentences.columns])


def _bm25(batch: Batch, counts: Sparse, weights: Floats) -> Floats:
    """Σ w × local idf × tf (k₁ + 1) / (tf + k₁ (1 − b + b length / mean length))."""
    lengths = counts.row_sums(counts.values)
    means = np.bincount(batch.owners, lengths, len(batch.sizes)) / np.maximum(batch.sizes, 1)
    damping = _K1 * (1 - _B + _B * lengths / np.maximum(means[batch.owners], 1))
    sentences_with_term = counts.binary().column_sums()
    sentences = batch.sizes.repeat(np.diff(counts.column_bounds))
    weights = weights * np.log1p((sentences + 0.5) / (sentences_with_term + 0.5))
    saturated = counts.values * (_K1 + 1) / (counts.values + damping.repeat(np.diff(counts.rows)))
    return counts.row_sums(weights[counts.columns] * saturated)
