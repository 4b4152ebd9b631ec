"""The chance that a reference has each n-gram of a long document."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.counts import Sparse
from zhaiyao.jit import Floats, Ints
from zhaiyao.languages import MODEL_LANGUAGES
from zhaiyao.methods.auto import weights as article
from zhaiyao.methods.auto.long.features import count_prose, describe_ngrams, describe_sentences
from zhaiyao.methods.auto.long.prose import Prose
from zhaiyao.methods.auto.long.weights import read_weights
from zhaiyao.models.network import predict
from zhaiyao.task import Task


class Gains(NamedTuple):
    """What each n-gram adds to a summary. The matrix has a row for each sentence of the document."""

    matrix: Sparse
    keys: Ints
    first_use: Floats
    decay: Floats  # each further use adds this share of what the one before did


def forecast(task: Task, d: int, prose: Prose) -> tuple[Gains, Gains]:
    """For unigrams and for bigrams. A sentence of document d that is not in `prose` has none."""
    batch = task.batch
    weights = task.resources.load(read_weights)
    lexicons = task.resources.load(article.read_weights).lexicons
    counted = count_prose(prose, lexicons, MODEL_LANGUAGES.index(batch.languages[d].model))
    (scores,) = predict(weights.sentences, describe_sentences(prose, counted, batch.characters.kinds))
    places = prose.sentences.searchsorted(np.arange(batch.bounds[d], batch.bounds[d + 1] + 1))
    gains = []
    for (ngrams, _), network, weight in zip(
        counted, (weights.unigrams, weights.bigrams), (1.0, weights.constants.bigram_weight), strict=True
    ):
        once, twice = predict(network, describe_ngrams(ngrams, scores)).astype(float)
        matrix = ngrams.counts.matrix._replace(rows=ngrams.counts.matrix.rows[places])
        decay = weights.constants.reuse * np.minimum(twice / once, 1)
        gains.append(Gains(matrix, ngrams.counts.keys, weight * once, decay))
    return gains[0], gains[1]
