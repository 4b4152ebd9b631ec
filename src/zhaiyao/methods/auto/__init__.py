"""`auto`: forecast which n-grams a person's summary would have. `selection.coverage` then covers them.

One network scores each sentence, by the share of its bigrams that a reference keeps. Two more give each
unigram and bigram of the likeliest sentences its chance of being in the reference. docs/model.md has more.
"""

from collections.abc import Sequence

import numpy as np

from zhaiyao.analysis import cues
from zhaiyao.jit import Bytes, Ints, Singles
from zhaiyao.methods import Ranking
from zhaiyao.methods.auto import features as rows
from zhaiyao.methods.auto.features import Features
from zhaiyao.methods.auto.forecast import WINDOW, Expected, Forecast, shortlist
from zhaiyao.methods.auto.grams import TITLE_SHARE
from zhaiyao.methods.auto.weights import read_weights
from zhaiyao.models.network import Layers, predict
from zhaiyao.options import DEFAULT_SENTENCES, MIN_CHARS, Options
from zhaiyao.task import Documents

# For each of summary.REASONS: the feature that shows it, and the value that it must pass.
_SHOWN_BY = [
    rows.SWITCHES,
    rows.BIGRAMS + TITLE_SHARE,
    rows.CENTRALITY,
    rows.SEEDING,
    *map(rows.flag_row, (cues.DATED, cues.CLAIM)),
]
_THRESHOLDS = np.array([[0.5], [0.15], [0.8], [0.7], [0.5], [0.5]], np.float32)


def rank(documents: Documents, options: Options) -> Ranking:
    lexicons, networks = documents.knowledge.load(read_weights)
    features = Features(documents, lexicons)
    languages = features.languages
    outputs = _predict(networks["sentences"], features.x, languages, documents.bounds)
    min_chars = MIN_CHARS if options.min_chars is None else options.min_chars
    listed = shortlist(features, outputs, min_chars, _pool_sizes(documents, options))
    expected = []
    for order, name in ((1, "unigrams"), (2, "bigrams")):
        matrix = features.grams[order - 1].matrix
        columns, x = features.of_grams(order, outputs[0], listed.pool, listed.context)
        chances = np.zeros(matrix.vocabularies[-1], np.float32)
        chances[columns] = _predict(networks[name], x, languages, columns.searchsorted(matrix.vocabularies))[
            0
        ]
        expected.append(Expected(matrix.rows, matrix.columns, matrix.values, chances))
    keys = [grams.keys for grams in features.grams]
    return Ranking(
        listed.scores, None, Forecast(listed.candidates, expected[0], expected[1], keys, _reasons(features.x))
    )


def _predict(networks: Sequence[Layers], x: Singles, languages: Ints, bounds: Ints) -> Singles:
    """Each column by the network of its document's language. Document d has the columns from bounds[d]."""
    present = set(languages.tolist())
    if len(present) == 1:
        return predict(networks[present.pop()], x)
    outputs, of_columns = (
        np.empty((len(networks[0][-1]), x.shape[1]), np.float32),
        languages.repeat(np.diff(bounds)),
    )
    for language in present:
        outputs[:, of_columns == language] = predict(
            networks[language], x.compress(of_columns == language, axis=1)
        )
    return outputs


def _pool_sizes(documents: Documents, options: Options) -> Ints:
    """Enough for the last round of selection to have a full window. Under a limit on length, any may fit."""
    if options.max_chars or options.max_words or options.ratio:
        return documents.sizes
    wanted = options.sentences or DEFAULT_SENTENCES
    return np.minimum(documents.sizes, WINDOW if wanted <= 5 else WINDOW + wanted)


def _reasons(x: Singles) -> Bytes:
    return np.packbits(x[_SHOWN_BY] > _THRESHOLDS, axis=0, bitorder="little")[0]
