"""A forecast of a person's summary: the likeliest sentences, and each n-gram's chance of being in it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.counts import Sparse
from zhaiyao.jit import Floats, Ints, Singles, kernel
from zhaiyao.languages import CHINESE, ENGLISH
from zhaiyao.methods.auto.appraisal import Appraisal, appraise, predict_by_language
from zhaiyao.methods.auto.borrowing import articles_in_any_language
from zhaiyao.methods.auto.features import Articles, Features, describe
from zhaiyao.methods.auto.news.weights import read_news_weights
from zhaiyao.methods.auto.ngram_features import NgramExamples, Ngrams, SentenceOutputs, describe_ngrams
from zhaiyao.methods.auto.reasons import in_words, with_codes
from zhaiyao.methods.auto.trimming import Trimmed, trimmed, untrimmed
from zhaiyao.methods.auto.weights import Constants, Weights, read_weights
from zhaiyao.options import DEFAULT_SENTENCES
from zhaiyao.selection.greedy import best_first, min_chars_asked
from zhaiyao.selection.ranking import Ranking
from zhaiyao.summary import Reasons
from zhaiyao.task import Task

WINDOW = 10  # sentences that compete at a time
MOST_AT_ONCE = 5  # that one round of selection takes


class Candidates(NamedTuple):
    order: Ints  # each document's sentences, likeliest first
    bonuses: Floats  # what each adds to a set's merit by itself; negative for a fault
    faults: Floats  # what each costs by itself
    needs: Ints  # for each, the sentences that it cannot be read without: see appraisal.PREVIOUS
    cues: Ints
    token_bounds: Ints
    reference_lengths: Floats  # expected, for each document
    languages: Ints  # for each document


class Expected(NamedTuple):
    """The n-grams of each sentence, and the chance that the reference has each."""

    matrix: Sparse
    keys: Ints
    chances: Singles


@dataclass(kw_only=True)
class Forecast(Ranking):
    trimmed: Trimmed
    candidates: Candidates
    unigrams: Expected
    bigrams: Expected


def forecast(task: Task, pool_sizes: Ints) -> Forecast:
    """`pool_sizes` says of how many of each document's likeliest sentences the n-grams are scored."""
    weights = task.resources.load(read_weights)
    own_text = _trim(task, weights.constants)
    articles = articles_in_any_language(task, own_text, weights.lexicons)
    min_chars = min_chars_asked(task.options)
    scores, codes, candidates, unigrams, bigrams = _forecast(articles, weights, min_chars, pool_sizes)
    reading = own_text.reading
    trims = with_codes(reading.trims) if reading and task.options.trim is not False else None
    reasons = Reasons(codes, in_words, trims)
    return Forecast(
        scores, reasons=reasons, trimmed=own_text, candidates=candidates, unigrams=unigrams, bigrams=bigrams
    )


def _trim(task: Task, constants: tuple[Constants, ...]) -> Trimmed:
    batch = task.batch
    reads = {
        language: bool(task.options.trim or own.main_news_bonus)
        for language, own in zip((CHINESE, ENGLISH), constants, strict=True)
    }
    if not any(reads.values()):  # the model decides, so that a document is treated alike in any batch
        return untrimmed(batch)
    is_read = [reads.get(language, False) for language in batch.languages]
    return trimmed(batch, np.array(is_read), task.resources.load(read_news_weights))


def pool_sizes(task: Task) -> Ints:
    """Enough for the last round of selection to have a full window. Under a limit on length, any may fit."""
    if task.options.limit or task.options.ratio:
        return task.batch.sizes
    wanted = task.options.sentences or DEFAULT_SENTENCES
    return np.minimum(task.batch.sizes, WINDOW if wanted <= MOST_AT_ONCE else WINDOW + wanted)


def ngram_examples(features: Features, ngrams: Ngrams, appraisal: Appraisal) -> NgramExamples:
    """What an n-gram network is trained on: the n-grams of one window of sentences."""
    bounds = ngrams.counts.matrix.sentence_bounds
    order = best_first(appraisal.priorities, bounds)
    return _pool_examples(features, ngrams, appraisal.outputs, order, np.minimum(np.diff(bounds), WINDOW))


@kernel
def _forecast(
    articles: Articles, weights: Weights, min_chars: int, pool_sizes: Ints
) -> tuple[Floats, Ints, Candidates, Expected, Expected]:
    """Also the scores and the codes of the reasons. An n-gram that no sentence of the pool has gets no chance."""
    features = describe(articles)
    appraisal = appraise(articles, features, weights.sentences, weights.constants, min_chars)
    order = best_first(appraisal.priorities, articles.sentences.bounds)
    expected = []
    for ngrams, networks in ((features.unigrams, weights.unigrams), (features.bigrams, weights.bigrams)):
        x, columns, bounds = _pool_examples(features, ngrams, appraisal.outputs, order, pool_sizes)
        predicted = predict_by_language(networks, features.languages, x, bounds)
        chances = np.zeros(len(ngrams.stats), np.float32)
        for k in range(len(columns)):
            chances[columns[k]] = predicted[0, k]
        expected.append(Expected(ngrams.counts.matrix, ngrams.counts.keys, chances))
    candidates = Candidates(
        order,
        appraisal.bonuses,
        appraisal.faults,
        appraisal.needs,
        features.cues,
        features.tokens.bounds,
        appraisal.reference_lengths,
        features.languages,
    )
    return appraisal.scores, appraisal.reasons, candidates, expected[0], expected[1]


@kernel
def _pool_examples(
    features: Features, ngrams: Ngrams, outputs: SentenceOutputs, order: Ints, pool_sizes: Ints
) -> NgramExamples:
    bounds = ngrams.counts.matrix.sentence_bounds
    pool = np.zeros(len(order), np.bool_)
    for d in range(len(pool_sizes)):
        for place in range(bounds[d], bounds[d] + pool_sizes[d]):
            pool[order[place]] = True
    return describe_ngrams(ngrams, features.tokens, outputs, pool)
