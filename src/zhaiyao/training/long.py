"""Fit the networks by which `auto` reads long documents."""

from collections.abc import Iterable, Sequence

import numpy as np

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.analysis.ngrams import count_ngrams
from zhaiyao.document import Document
from zhaiyao.jit import Floats
from zhaiyao.languages import MODEL_LANGUAGES
from zhaiyao.methods.auto import weights as article
from zhaiyao.methods.auto.long.features import count_prose, describe_ngrams, describe_sentences
from zhaiyao.methods.auto.long.prose import prose_of
from zhaiyao.methods.auto.long.weights import NETWORKS, Constants
from zhaiyao.methods.auto.ngram_features import Stat
from zhaiyao.models.file import Learned
from zhaiyao.models.network import Layers, predict
from zhaiyao.models.resources import Resources
from zhaiyao.training.auto import Example
from zhaiyao.training.network import Examples, Recipe, fit

_RECIPE = Recipe(hidden=8, steps=600, decay=0.1, members=2)
_HIGHEST_IDF = 4.0  # a hit counts for its IDF, up to this
_BREVITY = 15  # words, added to a sentence's length so that a very short one is not the best
_COMMON = 6  # an n-gram with fewer uses than this is sampled, in proportion to them


class _Pair:
    """A document, and how often its reference has each of its n-grams."""

    def __init__(self, example: Example) -> None:
        batch = Batch([Document(example.text)], Analyzer())
        reference = batch.beside([example.reference])
        lexicons = Resources().load(article.read_weights).lexicons
        self.weight = example.weight
        self.prose = prose_of(batch, np.arange(batch.sizes[0]))
        self.counted = count_prose(self.prose, lexicons, MODEL_LANGUAGES.index(batch.languages[0].model))
        self.x = describe_sentences(self.prose, self.counted, batch.characters.kinds)
        self.in_reference = [self._uses_in(reference, order) for order in (1, 2)]

    def _uses_in(self, reference: Batch, order: int) -> Floats:
        matrix, keys, _ = count_ngrams(reference.tokens, reference.bounds, order)
        uses = dict(zip(keys.tolist(), matrix.column_sums().tolist(), strict=True))
        return np.array([uses.get(key, 0.0) for key in self.counted[order - 1].ngrams.counts.keys.tolist()])

    def sentence_examples(self) -> Examples:
        """The target is a sentence's hits for its length, as a share of the best's. Squared, the top stands out."""
        hits = np.zeros(len(self.prose.lengths))
        for (ngrams, _), uses in zip(self.counted, self.in_reference, strict=True):
            matrix = ngrams.counts.matrix
            worth = np.where(uses > 0, np.minimum(ngrams.stats[:, Stat.IDF], _HIGHEST_IDF), 0).astype(float)
            hits += matrix.row_sums(worth[matrix.columns])
        merits = hits / (self.prose.lengths + _BREVITY)
        weights = np.sqrt(self.prose.lengths + 1)
        targets = (merits / max(merits.max(), 1e-9)) ** 2
        return Examples(self.x.T, targets[:, None], self.weight * weights / weights.sum())

    def ngram_examples(self, order: int, sentences: Layers, rng: np.random.Generator) -> Examples:
        """An n-gram weighs as much as it is used, since that is how often selection meets it."""
        (scores,) = predict(sentences.reading(sentences.features), self.x)
        ngrams = self.counted[order - 1].ngrams
        counts = ngrams.stats[:, Stat.COUNT].astype(float)
        kept = rng.random(len(counts)) < counts / _COMMON
        weights = np.maximum(counts[kept], _COMMON)
        targets = self.in_reference[order - 1][kept, None] > np.arange(2)
        x = describe_ngrams(ngrams, scores).T[kept]
        return Examples(x, targets.astype(float), self.weight * weights / weights.sum())


def train_long(examples: Sequence[Example], constants: Constants, seed: int) -> Learned:
    rng = np.random.default_rng(seed)
    pairs = [_Pair(example) for example in examples]

    def fitted(name: str, found: Iterable[Examples]) -> Layers:
        return fit(Examples.joined(found), NETWORKS[name][0], _RECIPE, rng)

    sentences = fitted("sentences", (pair.sentence_examples() for pair in pairs))
    networks = {"sentences": sentences}
    for order, name in enumerate(("unigrams", "bigrams"), 1):
        networks[name] = fitted(name, [pair.ngram_examples(order, sentences, rng) for pair in pairs])
    return Learned(networks=networks, constants=constants._asdict())
