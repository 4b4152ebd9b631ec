"""A forecast of a person's summary: the likeliest sentences, and each n-gram's chance of being in it."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import Characters
from zhaiyao.analysis.cues import cue_table
from zhaiyao.analysis.facts import Wording, fact_tables
from zhaiyao.analysis.keys import Table
from zhaiyao.analysis.phrases import PhraseTable
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.jit import Floats, Ints, helper, kernel
from zhaiyao.jit.held import Held
from zhaiyao.languages import CHINESE, ENGLISH, Language
from zhaiyao.methods.auto.appraisal import appraise
from zhaiyao.methods.auto.borrowing import weights_and_traits
from zhaiyao.methods.auto.expectation import Expected, expect, likeliest
from zhaiyao.methods.auto.features import Articles, articles_of, describe
from zhaiyao.methods.auto.news.reading import Reading
from zhaiyao.methods.auto.news.weights import read_news_weights
from zhaiyao.methods.auto.reasons import in_words
from zhaiyao.methods.auto.trimming import Trimmed, trimmed
from zhaiyao.methods.auto.weights import Weights, read_constants
from zhaiyao.models.file import Model
from zhaiyao.options import DEFAULT_SENTENCES, Options
from zhaiyao.selection.budget import UNLIMITED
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
    doubts: Floats  # the chance that furniture is left in it, which is among its faults
    roles: Ints
    needs: Ints  # for each, the sentences that it cannot be read without: see appraisal.PREVIOUS
    cues: Ints
    token_bounds: Ints
    reference_lengths: Floats  # expected, for each document
    languages: Ints  # for each document


class Forecast(NamedTuple):
    """All that a selector needs."""

    candidates: Candidates
    unigrams: Expected
    bigrams: Expected
    # For the test for repeats
    characters: Characters
    sentences: Sentences
    wording: Wording


class _Tables(NamedTuple):
    cues: PhraseTable
    facts: tuple[Table, Ints]


@dataclass(kw_only=True)
class ArticleRanking(Ranking):
    trimmed: Trimmed
    forecast: Held[Forecast]

    @property
    def candidates(self) -> Candidates:
        return self.forecast.value.candidates


def rank_articles(task: Task, pool_size: int | None = None) -> ArticleRanking:
    """`pool_size` says of how many of each document's likeliest sentences the n-grams are scored."""
    options = task.options
    pool_size = pool_size or _pool_size_for(options)
    reads = (CHINESE, ENGLISH) if options.trim else task.resources.load(_languages_read)
    is_read = np.array([language in reads for language in task.batch.languages])
    own_text = trimmed(task.batch, is_read, task.resources.held(read_news_weights))
    weights, traits = weights_and_traits(task)
    scores, codes, forecast = _forecast(
        own_text.reading, traits, weights, _tables(), min_chars_asked(options), pool_size
    )
    reasons = Reasons(codes, in_words, None if options.trim is False else own_text.trims)
    return ArticleRanking(scores, reasons=reasons, trimmed=own_text, forecast=forecast)


def _pool_size_for(options: Options) -> int:
    """Enough for the last round of selection to have a full window. Under a limit on length, any may fit."""
    if options.limit or options.ratio:
        return UNLIMITED
    wanted = options.sentences or DEFAULT_SENTENCES
    return WINDOW if wanted <= MOST_AT_ONCE else WINDOW + wanted


def _languages_read(model: Model | None) -> list[Language]:
    """Those that the model trims without being asked."""
    constants = read_constants(model)
    return [language for language, k in zip((CHINESE, ENGLISH), constants, strict=True) if k.main_news_bonus]


@cache
def _tables() -> Held[_Tables]:
    return Held(_Tables(cue_table(), fact_tables()))


@kernel
def _forecast(
    reading: Held[Reading],
    traits: Ints,
    model: Held[Weights],
    tables: Held[_Tables],
    min_chars: int,
    pool_size: int,
) -> tuple[Floats, Ints, Held[Forecast]]:
    """Also the scores and the codes of the reasons."""
    weights = model.value
    articles = articles_of(reading, traits, weights.lexicons, tables.value.cues)
    features = describe(articles)
    appraisal = appraise(articles, features, weights.sentences, weights.constants, min_chars)
    order = best_first(appraisal.priorities, articles.sentences.bounds)
    candidates = Candidates(
        order,
        appraisal.bonuses,
        appraisal.faults,
        articles.news.doubts,
        articles.roles,
        appraisal.needs,
        features.cues,
        features.tokens.bounds,
        appraisal.reference_lengths,
        features.languages,
    )
    is_pooled = likeliest(order, articles.sentences.bounds, pool_size)
    forecast = Forecast(
        candidates,
        expect(features, features.unigrams, weights.unigrams, appraisal.outputs, is_pooled),
        expect(features, features.bigrams, weights.bigrams, appraisal.outputs, is_pooled),
        reading.value.characters,
        articles.sentences,
        _wording(articles, tables.value.facts),
    )
    return appraisal.scores, appraisal.reasons, Held(forecast)


@helper
def _wording(articles: Articles, tables: tuple[Table, Ints]) -> Wording:
    bounds = articles.sentences.bounds
    has_lists = np.empty(bounds[-1], np.bool_)
    for d in range(len(bounds) - 1):
        has_lists[bounds[d] : bounds[d + 1]] = articles.has_phrases[d] != 0
    return Wording(articles.tokens, articles.cues, has_lists, tables[0], tables[1])
