"""Fit `auto` for one language."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.analysis.counts import Counts
from zhaiyao.analysis.cues import cue_table
from zhaiyao.analysis.ngrams import count_ngrams, occurs_in
from zhaiyao.analysis.words import Words
from zhaiyao.document import Document
from zhaiyao.jit import Bytes, Flags, Floats, Singles, kernel
from zhaiyao.jit.held import Held
from zhaiyao.languages import MODEL_LANGUAGES
from zhaiyao.methods.auto.appraisal import HALF_LENGTH, Appraisal, appraise
from zhaiyao.methods.auto.borrowing import traits_of
from zhaiyao.methods.auto.expectation import likeliest
from zhaiyao.methods.auto.features import SENTENCE_FEATURES, Articles, Features, articles_of, describe
from zhaiyao.methods.auto.news.weights import NewsWeights, read_news_weights
from zhaiyao.methods.auto.ngram_features import (
    IDF_SCALE,
    KEEP_SCALE,
    KEEP_ZERO,
    NGRAM_ROWS,
    SLOTS,
    Ngrams,
    Pool,
    describe_ngrams,
    pool_of,
)
from zhaiyao.methods.auto.setup import WINDOW
from zhaiyao.methods.auto.trimming import trimmed
from zhaiyao.methods.auto.weights import NETWORKS, Constants, read_lexicon
from zhaiyao.models.file import Learned, Part
from zhaiyao.models.network import Layers
from zhaiyao.parallel import batches
from zhaiyao.selection.greedy import MIN_CHARS, best_first
from zhaiyao.training.network import Examples, Recipe, fit

_FOLDS = 4  # a document's features use a lexicon made without its fold, so no reference leaks into them
STEPS = 3 * _FOLDS  # of progress
_SMOOTHING = 3.0
_PRIOR_DOCUMENTS = 2000  # what a starting lexicon's IDF counts for
_MOST_NGRAMS = 1_500_000  # examples for each n-gram network
_RECIPES = {
    "sentences": Recipe(hidden=16, steps=10_000, decay=0.3, members=4),
    "unigrams": Recipe(hidden=12, steps=16_000, decay=0.03),
    "bigrams": Recipe(hidden=12, steps=16_000, decay=0.03),
}


class Example(NamedTuple):
    text: str
    reference: str
    title: str | None = None
    weight: float = 1.0


class Start(NamedTuple):
    """The constants to train under, what is to trim the articles, and the part to adapt, if any."""

    constants: Constants
    news: NewsWeights | None = None
    part: Part | None = None


def without_priors(constants: Constants, reads_news: bool) -> Constants:
    """For a model that is to know only its own corpus: the opening has just the worth that it learns.

    Unless it has learned to read news from that corpus too, it does not trim.
    """
    bonuses = {name: 0.0 for name in constants._fields if name.endswith(("lead_bonus", "opening_bonus"))}
    if not reads_news:
        bonuses["main_news_bonus"] = 0.0
    return constants._replace(reference_stretch=1.0, **bonuses)


class _Group:
    """A batch of examples. It is analysed afresh for each pass, so memory holds only the texts."""

    def __init__(
        self, examples: Sequence[Example], language: str, news: Held[NewsWeights], trims: bool
    ) -> None:
        # Most documents are shown without their title, so that the model does not come to need one.
        documents = [Document(e.text, e.title if n % 3 == 0 else None) for n, e in enumerate(examples)]
        batch = Batch(documents, Analyzer(), language)
        self.trimmed = trimmed(batch, np.full(len(examples), trims), news)
        self.batch = self.trimmed.batch
        self.references = self.batch.beside([example.reference for example in examples])
        self.weights = np.array([example.weight for example in examples])

    def articles(self, lexicons: Bytes, constants: Constants) -> Articles:
        for_each = [constants] * len(MODEL_LANGUAGES)
        traits = traits_of(self.batch.languages, for_each)
        return articles_of(self.trimmed.reading, traits, lexicons, cue_table())

    def tally(self, orders: Sequence[int]) -> Floats:
        """For each slot: documents with its n-grams, references that kept them, and how many would have if
        they were kept like the document's other n-grams of about the same count."""
        tally = np.zeros((3, SLOTS))
        for order in orders:
            ngrams = count_ngrams(self.batch.tokens, self.batch.bounds, order)
            kept = self._kept(ngrams, order)
            owners = np.arange(len(self.weights)).repeat(np.diff(ngrams.matrix.column_bounds))
            peers = 5 * owners + np.minimum(np.log2(ngrams.matrix.column_sums()).round().astype(int), 4)
            usual = (np.bincount(peers, kept) / np.maximum(np.bincount(peers), 1))[peers]
            tally += [np.bincount(ngrams.keys & (SLOTS - 1), values, SLOTS) for values in (None, kept, usual)]
        return tally

    def sentence_examples(self, features: Features) -> Examples:
        owners = self.batch.owners
        bigrams = features.bigrams.counts.matrix
        kept = self._kept(features.bigrams.counts, 2)[bigrams.columns].astype(float)
        shares = bigrams.row_sums(kept) / np.maximum(np.diff(bigrams.rows), 1)
        lengths = np.diff(self.references.tokens.bounds[self.references.bounds])[owners]
        weights = np.sqrt(np.diff(features.tokens.bounds) + 1)
        weights *= 1 + 10 / (2 + self.batch.positions)  # openings matter most
        weights *= self.weights[owners] / np.bincount(owners, weights)[owners]
        return Examples(features.x.T, np.column_stack([shares, lengths / (lengths + HALF_LENGTH)]), weights)

    def ngram_examples(
        self, articles: Articles, sentences: Layers, constants: Constants
    ) -> Iterator[Examples]:
        """For unigrams, and for bigrams."""
        networks = (sentences.reading(SENTENCE_FEATURES),) * len(MODEL_LANGUAGES)
        features = describe(articles)
        appraisal = appraise(articles, features, networks, (constants,) * len(MODEL_LANGUAGES), MIN_CHARS)
        for order, ngrams in enumerate((features.unigrams, features.bigrams), 1):
            pool, by_document = _likely_ngrams(ngrams, features.tokens, appraisal, WINDOW)
            sizes = np.diff(pool.bounds)
            kept = self._kept(ngrams.counts, order)[pool.columns, None].astype(float)
            yield Examples(
                np.hstack(by_document).T, kept, (self.weights / np.maximum(sizes, 1)).repeat(sizes)
            )

    def _kept(self, ngrams: Counts, order: int) -> Flags:
        return occurs_in(ngrams, self.references.tokens, self.references.bounds, order)


@kernel
def _likely_ngrams(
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


def train_auto(
    examples: Sequence[Example], language: str, start: Start, seed: int, advance: Callable[[], object]
) -> Learned:
    """`advance` is called STEPS times."""
    rng = np.random.default_rng(seed)
    folds = [examples[k::_FOLDS] for k in range(_FOLDS)]
    prior = read_lexicon(start.part) if start.part else None
    orders = (1, 2) if start.constants.unigram_weight else (2,)
    news = Held(start.news or read_news_weights(None))

    def groups(fold: Sequence[Example]) -> Iterator[_Group]:
        for group in batches(fold, lambda example: len(example.text)):
            yield _Group(group, language, news, bool(start.news))
        advance()

    tallies = [sum((group.tally(orders) for group in groups(fold)), np.zeros((3, SLOTS))) for fold in folds]
    total = np.sum(tallies, axis=0)

    def with_articles() -> Iterator[tuple[_Group, Articles]]:
        for fold, tally in zip(folds, tallies, strict=True):
            lexicon = _lexicon(total - tally, len(examples) - len(fold), prior)
            lexicons = np.array([lexicon] * len(MODEL_LANGUAGES))
            yield from ((group, group.articles(lexicons, start.constants)) for group in groups(fold))

    def fitted(name: str, found: Iterable[Examples]) -> Layers:
        features, outputs = NETWORKS[name]
        recipe = _RECIPES[name].for_corpus(len(examples))
        adapted = start.part.layers(name, outputs) if start.part else None
        x, y, weights = Examples.joined(found)
        used = [n for n, feature in enumerate(features) if 1 in orders or "unigram" not in feature]
        return fit(Examples(x[:, used], y, weights), [features[n] for n in used], recipe, rng, adapted)

    def thinned(found: Examples) -> Examples:
        kept = rng.random(len(found.x)) < _MOST_NGRAMS / (400 * len(examples))
        return Examples(found.x[kept], found.y[kept], found.weights[kept])

    sentences = fitted(
        "sentences", (group.sentence_examples(describe(own)) for group, own in with_articles())
    )
    by_group = [
        list(map(thinned, group.ngram_examples(articles, sentences, start.constants)))
        for group, articles in with_articles()
    ]
    unigrams, bigrams = zip(*by_group, strict=True)
    networks = {"sentences": sentences, "bigrams": fitted("bigrams", bigrams)}
    if 1 in orders:
        networks["unigrams"] = fitted("unigrams", unigrams)
    lexicon = np.ascontiguousarray(_lexicon(total, len(examples), prior).T)
    return Learned({"lexicon": lexicon}, networks, start.constants._asdict())


def _lexicon(tally: Floats, documents: int, prior: Bytes | None) -> Bytes:
    frequencies, kept, usual = tally
    odds: float | Floats = 1.0
    if prior is not None:
        frequencies = frequencies + _PRIOR_DOCUMENTS * np.exp(-(prior[:, 0] / IDF_SCALE))
        documents += _PRIOR_DOCUMENTS
        odds = np.exp(prior[:, 1] / KEEP_SCALE - KEEP_ZERO)
    idf = np.log((documents + 2) / (frequencies + (2 if prior is None else 0.1)))
    keep = np.log((kept + _SMOOTHING * odds) / (usual + _SMOOTHING)) + KEEP_ZERO
    return np.column_stack([idf * IDF_SCALE, keep * KEEP_SCALE]).round().clip(0, 255).astype(np.uint8)
