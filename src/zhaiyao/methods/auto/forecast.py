"""A forecast of a person's summary: the likeliest sentences, and each n-gram's chance of being in it."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import Characters
from zhaiyao.analysis.facts import Wording
from zhaiyao.analysis.keys import Table
from zhaiyao.analysis.scanning import Scan
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Flags, Floats, Ints, helper, kernel
from zhaiyao.jit.held import Held
from zhaiyao.lazy import lazy
from zhaiyao.methods.auto.appraisal import appraise
from zhaiyao.methods.auto.expectation import Expected, expect, likeliest
from zhaiyao.methods.auto.features import Articles, articles_of, describe
from zhaiyao.methods.auto.news.body import Titles
from zhaiyao.methods.auto.news.reading import Reading, Source, read
from zhaiyao.methods.auto.reasons import in_words
from zhaiyao.methods.auto.setup import Setup, make_setup
from zhaiyao.methods.auto.trimming import Trimmed, titles_of
from zhaiyao.selection.greedy import best_first
from zhaiyao.selection.ranking import Ranking
from zhaiyao.summary import Reasons
from zhaiyao.task import Task


class Candidates(NamedTuple):
    order: Ints  # each document's sentences, likeliest first
    bonuses: Floats  # what each adds to a set's merit by itself; negative for a fault
    faults: Floats  # what each costs by itself
    doubts: Floats  # the part of those that is for doubts whether it is clean and whole
    roles: Ints
    needs: Ints  # this and the next are as in `Needs`
    reliances: Floats
    needs_lead: Floats  # the chance that it cannot open a summary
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


class Ranked(NamedTuple):
    scan: Held[Scan]
    reading: Held[Reading]
    forecast: Held[Forecast]
    is_read: Flags  # for each document
    scores: Floats
    codes: Ints  # of the reasons
    trims: Ints  # see `read`


class ArticleRanking(Ranking):
    """Python converts each part of what the kernel found only if it reads that part."""

    def __init__(self, task: Task, ranked: Held[Ranked]) -> None:
        self._task = task
        self.ranked = ranked

    @lazy
    def scores(self) -> Floats:
        return self.ranked.value.scores

    @lazy
    def reasons(self) -> Reasons:
        ranked = self.ranked.value
        return Reasons(ranked.codes, in_words, None if self._task.options.trim is False else ranked.trims)

    @lazy
    def trimmed(self) -> Trimmed:
        return Trimmed(self._task.batch, self.ranked.value.is_read, self.ranked.value.reading)

    @lazy
    def forecast(self) -> Held[Forecast]:
        return self.ranked.value.forecast

    @property
    def candidates(self) -> Candidates:
        return self.forecast.value.candidates


def rank_articles(task: Task, scores_all: bool = False) -> ArticleRanking:
    """Only the n-grams of sentences that the options give a chance are scored, unless it `scores_all`."""
    batch = task.batch
    setup = task.resources.made(make_setup, task.options, batch.numbering, scores_all)
    return ArticleRanking(task, _rank(batch.scan, batch.held_tokens, titles_of(batch), setup))


@kernel
def _rank(scan: Held[Scan], tokens: Held[Words], titles: Held[Titles], held: Held[Setup]) -> Held[Ranked]:
    characters, sentences, layout, _, languages, _ = scan.value
    setup = held.value
    is_read = np.empty(len(languages), np.bool_)
    traits = np.empty((len(setup.traits), len(languages)), np.int64)
    for d, language in enumerate(languages):
        is_read[d] = setup.is_read[language]
        for trait in range(len(traits)):
            traits[trait, d] = setup.traits[trait, language]
    source = Source(characters, sentences, tokens.value, layout.roles, titles.value, is_read, setup.trims)
    reading, trims = read(source, setup.news, setup.tables.value.news)
    scores, codes, forecast = _forecast(reading, traits, setup)
    return Held(Ranked(scan, reading, Held(forecast), is_read, scores, codes, trims))


@helper
def _forecast(reading: Held[Reading], traits: Ints, setup: Setup) -> tuple[Floats, Ints, Forecast]:
    """Also the scores and the codes of the reasons."""
    weights = setup.weights.value
    tables = setup.tables.value
    articles = articles_of(reading, traits, weights.lexicons, tables.news.cues)
    features = describe(articles)
    appraisal = appraise(articles, features, weights.sentences, weights.constants, setup.min_chars)
    order = best_first(appraisal.priorities, articles.sentences.bounds)
    candidates = Candidates(
        order,
        appraisal.bonuses,
        appraisal.faults,
        appraisal.doubts,
        articles.roles,
        appraisal.needs.sentences,
        appraisal.needs.reliances,
        articles.news.doubts.needs_lead,
        features.cues,
        features.tokens.bounds,
        appraisal.reference_lengths,
        features.languages,
    )
    is_pooled = likeliest(order, articles.sentences.bounds, setup.pool_size)
    forecast = Forecast(
        candidates,
        expect(features, features.unigrams, weights.unigrams, appraisal.outputs, is_pooled),
        expect(features, features.bigrams, weights.bigrams, appraisal.outputs, is_pooled),
        reading.value.characters,
        articles.sentences,
        _wording(articles, tables.facts),
    )
    return appraisal.scores, appraisal.reasons, forecast


@helper
def _wording(articles: Articles, tables: tuple[Table, Ints]) -> Wording:
    bounds = articles.sentences.bounds
    has_lists = np.empty(bounds[-1], np.bool_)
    for d in range(len(bounds) - 1):
        has_lists[bounds[d] : bounds[d + 1]] = articles.has_phrases[d] != 0
    return Wording(articles.tokens, articles.cues, has_lists, tables[0], tables[1])
