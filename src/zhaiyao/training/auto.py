"""Fit `auto` for one language."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhaiyao.analysis.ngrams import find_grams, occurs_in
from zhaiyao.jit import Bytes, Floats, Singles
from zhaiyao.methods.auto.features import ORDERS, Features
from zhaiyao.methods.auto.forecast import HALF_LENGTH, WINDOW, shortlist
from zhaiyao.methods.auto.grams import IDF_SCALE, KEEP_SCALE, KEEP_ZERO, SLOTS
from zhaiyao.methods.auto.weights import MODEL_LANGUAGES, Weights, as_arrays
from zhaiyao.models.network import Layers, predict
from zhaiyao.options import MIN_CHARS
from zhaiyao.parallel import batches
from zhaiyao.summarizer import Summarizer
from zhaiyao.training.network import fit, merged

_FOLDS = 4  # a document's features use a lexicon made without its fold, so no reference leaks into them
_SMOOTHING = 3.0
_PRIOR_DOCUMENTS = 2000  # what a starting lexicon's IDF counts for
# For each network: how many are fitted and merged, the hidden units of each, and the weight decay.
_SHAPES = {"sentences": (4, 16, 0.1), "unigrams": (1, 12, 0.03), "bigrams": (1, 12, 0.03)}
_MOST_STEPS = 4000
_MOST_GRAMS = 1_500_000  # examples for each n-gram network


class Example(NamedTuple):
    text: str
    reference: str
    title: str | None = None
    weight: float = 1.0


class _Part:
    """A batch of examples. It is analysed afresh for each pass, so memory holds only the texts."""

    def __init__(self, examples: Sequence[Example], language: str) -> None:
        summarizer = Summarizer(language=language)
        # Most documents are shown without their title, so that the model does not come to need one.
        titles = [example.title if n % 3 == 0 else None for n, example in enumerate(examples)]
        self.documents = summarizer.analyze(
            [example.text for example in examples], summarizer.options, titles
        )
        self.references = summarizer.analyze(
            [example.reference for example in examples], summarizer.options
        ).text
        self.weights = np.array([example.weight for example in examples])

    def tally(self) -> Floats:
        """For each slot: documents with its n-grams, references that kept them, and how many would have if
        they were kept like the document's other n-grams of about the same count."""
        tally = np.zeros((3, SLOTS))
        for order in ORDERS:
            found = find_grams(self.documents.text.tokens, self.documents.bounds, order)
            kept, owners = occurs_in(found, self.references, order), np.arange(len(self.weights))
            counts = np.minimum(np.log2(found.matrix.column_sums()).round().astype(int), 4)
            peers = 5 * owners.repeat(np.diff(found.matrix.vocabularies)) + counts
            usual = (np.bincount(peers, kept) / np.maximum(np.bincount(peers), 1))[peers]
            tally += [np.bincount(found.keys & (SLOTS - 1), values, SLOTS) for values in (None, kept, usual)]
        return tally

    def sentence_examples(self, features: Features) -> tuple[Singles, Floats, Floats]:
        documents, bigrams = self.documents, features.grams[1]
        kept = occurs_in(bigrams, self.references, 2)[bigrams.matrix.columns].astype(float)
        shares = bigrams.matrix.row_sums(kept) / np.maximum(np.diff(bigrams.matrix.rows), 1)
        lengths = np.diff(self.references.tokens.bounds[self.references.sentences.bounds])[documents.owners]
        weights = np.sqrt(features.lengths + 1) * (1 + 10 / (2 + documents.positions))  # openings matter most
        weights *= self.weights[documents.owners] / np.bincount(documents.owners, weights)[documents.owners]
        return features.x.T, np.column_stack([shares, lengths / (lengths + HALF_LENGTH)]), weights

    def gram_examples(
        self, features: Features, sentences: Layers, order: int
    ) -> tuple[Singles, Floats, Floats]:
        outputs, found = predict(sentences, features.x), features.grams[order - 1]
        listed = shortlist(features, outputs, MIN_CHARS, np.full(len(self.weights), WINDOW))
        columns, x = features.of_grams(order, outputs[0], listed.pool, listed.context)
        owners = found.matrix.vocabularies[1:].searchsorted(columns, "right")
        kept = occurs_in(found, self.references, order)[columns, None].astype(float)
        return x.T, kept, self.weights[owners] / np.bincount(owners)[owners]


def train_auto(
    examples: Sequence[Example], language: str, base: Weights | None, seed: int, advance: Callable[[], object]
) -> dict[str, NDArray[Any]]:
    """The arrays of a model file. `advance` is called STEPS times."""
    rng, index = np.random.default_rng(seed), MODEL_LANGUAGES.index(language)
    folds = [examples[k::_FOLDS] for k in range(_FOLDS)]
    prior = base.lexicons[index] if base else None

    def parts(fold: Sequence[Example]) -> Iterator[_Part]:
        yield from (_Part(batch, language) for batch in batches(fold, lambda example: len(example.text)))
        advance()

    def featured() -> Iterator[tuple[_Part, Features]]:
        for fold, tally in zip(folds, tallies, strict=True):
            lexicons = np.array([_lexicon(total - tally, len(examples) - len(fold), prior)] * 2)
            yield from ((part, Features(part.documents, lexicons)) for part in parts(fold))

    def fitted(name: str, found: Iterable[tuple[Singles, Floats, Floats]]) -> Layers:
        x, y, weights = map(np.concatenate, zip(*found, strict=True))
        members, hidden, decay = _SHAPES[name]
        steps = min(_MOST_STEPS, 200 + 2 * len(examples))
        learn = partial(fit, x, y.astype(np.float32), weights, [hidden], steps, rng, decay)
        return learn(base.networks[name][index]) if base else merged([learn() for _ in range(members)])

    def thinned(x: Singles, y: Floats, weights: Floats) -> tuple[Singles, Floats, Floats]:
        kept = rng.random(len(x)) < _MOST_GRAMS / (400 * len(examples))
        return x[kept], y[kept], weights[kept]

    tallies = [sum((part.tally() for part in parts(fold)), np.zeros((3, SLOTS))) for fold in folds]
    total = np.sum(tallies, axis=0)
    sentences = fitted("sentences", (part.sentence_examples(features) for part, features in featured()))
    both = [
        [thinned(*part.gram_examples(features, sentences, order)) for order in ORDERS]
        for part, features in featured()
    ]
    unigrams, bigrams = zip(*both, strict=True)
    networks = {
        "unigrams": fitted("unigrams", unigrams),
        "bigrams": fitted("bigrams", bigrams),
    }
    return as_arrays(language, _lexicon(total, len(examples), prior), {"sentences": sentences, **networks})


STEPS = 3 * _FOLDS


def _lexicon(tally: Floats, documents: int, prior: Bytes | None) -> Bytes:
    frequencies, kept, usual = tally
    odds: float | Floats = 1.0
    if prior is not None:
        frequencies = frequencies + _PRIOR_DOCUMENTS * np.exp(-(prior[:, 0] / IDF_SCALE))
        documents, odds = documents + _PRIOR_DOCUMENTS, np.exp(prior[:, 1] / KEEP_SCALE - KEEP_ZERO)
    idf = np.log((documents + 2) / (frequencies + (2 if prior is None else 0.1)))
    keep = np.log((kept + _SMOOTHING * odds) / (usual + _SMOOTHING)) + KEEP_ZERO
    return np.column_stack([idf * IDF_SCALE, keep * KEEP_SCALE]).round().clip(0, 255).astype(np.uint8)
