"""Fit what finds the main news: the wording of its clauses, and the network over that and their places."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Floats, Ints, Singles
from zhaiyao.methods.auto.news.body import Titles, with_headlines
from zhaiyao.methods.auto.news.clause_features import CLAUSE_FEATURES, Main, describe_clauses
from zhaiyao.methods.auto.news.clauses import Clauses, find_clauses
from zhaiyao.methods.auto.news.labelling import PieceNetworks
from zhaiyao.methods.auto.news.wording import Bags, ClauseColumn, WordingWeights, bags_of
from zhaiyao.methods.auto.trimming import titles_of
from zhaiyao.models.network import Layers
from zhaiyao.training.network import Examples, Recipe, SparseExamples, SparseRecipe, fit
from zhaiyao.training.news.articles import FOLDS, Article, Group, as_bytes, groups_of, outside, with_column

_NETWORK = Recipe(hidden=32, steps=14000, decay=0.1, members=2)
_WORDING = SparseRecipe(passes=3, rate=0.1, inertia=2.0)
_EARLY = 6  # sentences; wording is learned from these, or it would mostly learn what comes late


class Parsed(NamedTuple):
    """A group's clauses. The other fields have an item for each clause."""

    group: Group
    titles: Titles
    clauses: Clauses
    owners: Ints
    sentences: Ints
    places: Ints  # of its sentence, among those of its article that have clauses

    def bags(self) -> Bags:
        return bags_of(self.group.text, self.clauses.firsts, self.clauses.ends, False)

    def spans(self) -> tuple[Ints, Ints]:
        """In the article's text."""
        tokens = self.group.text.tokens
        offsets = self.group.batch.characters.bounds[self.owners]
        return tokens.starts[self.clauses.firsts] - offsets, tokens.ends[self.clauses.ends - 1] - offsets


def parse(group: Group, table: WordingWeights, networks: PieceNetworks) -> Parsed:
    labelled = group.labelled(table, networks)
    titles = with_headlines(titles_of(group.batch).value, group.text, labelled.pieces, labelled.labels)
    clauses = find_clauses(labelled, group.batch.layout.roles)
    owners = group.owners(clauses.firsts)
    sentences = np.arange(len(clauses.bounds) - 1).repeat(np.diff(clauses.bounds))
    numbers = (np.diff(sentences, prepend=-1) > 0).cumsum()
    return Parsed(group, titles, clauses, owners, sentences, numbers - numbers[owners.searchsorted(owners)])


def fit_main_news(
    articles: Sequence[Article],
    table: Singles,
    networks: PieceNetworks,
    start: Layers | None,
    rng: np.random.Generator,
) -> tuple[Singles, Layers]:
    """The table with its columns for the main news fitted further, and the network."""
    stored = as_bytes(table)
    folds = [
        [parse(group, stored, networks) for group in groups_of(articles[k::FOLDS])] for k in range(FOLDS)
    ]
    examples = []
    for k, fold in enumerate(folds):
        own = as_bytes(with_news_wording(table, outside(folds, k), _WORDING, rng))
        examples += [_clause_examples(parsed, own) for parsed in fold]
    recipe = _NETWORK.for_corpus(len(articles))
    network = fit(Examples.joined(examples), CLAUSE_FEATURES, recipe, rng, start)
    return with_news_wording(table, outside(folds, None), _WORDING, rng), network


def with_news_wording(
    table: Singles, groups: Sequence[Parsed], recipe: SparseRecipe, rng: np.random.Generator
) -> Singles:
    bags = [parsed.bags() for parsed in groups]
    targets = [_wording_targets(parsed) for parsed in groups]
    for column in targets[0] if groups else ():
        examples = (SparseExamples(*own, *known[column]) for own, known in zip(bags, targets, strict=True))
        table = with_column(table, column, examples, recipe, rng)
    return table


def _wording_targets(parsed: Parsed) -> dict[ClauseColumn, tuple[Floats, Floats]]:
    """What each column should say of the clauses, and their weights."""
    y, weights = main_targets(parsed)
    starts, is_inside, ends = y.T.copy()
    weights = weights * (parsed.places < _EARLY)
    has_next = np.diff(parsed.owners, append=-1) == 0
    has_previous = np.diff(parsed.sentences, prepend=-1) == 0
    return {
        ClauseColumn.STARTS_NEWS: (starts, weights),
        ClauseColumn.IN_NEWS: (is_inside, weights),
        ClauseColumn.ENDS_NEWS: (ends, weights * is_inside),
        ClauseColumn.PRECEDES_NEWS: (np.roll(starts, -1), weights * has_next),
        ClauseColumn.FOLLOWS_NEWS: (np.roll(ends, 1), weights * np.roll(is_inside, 1) * has_previous),
    }


def _clause_examples(parsed: Parsed, table: WordingWeights) -> Examples:
    x = describe_clauses(parsed.group.text, parsed.titles, parsed.clauses, table)
    y, weights = main_targets(parsed)
    return Examples(x.T, y, weights / np.sqrt(3 + parsed.places))


def main_targets(parsed: Parsed) -> tuple[Floats, Floats]:
    """A column for each of Main; and weights, which are zero in an article whose main news is in no clause."""
    starts, ends = parsed.spans()
    y = np.zeros((len(starts), len(Main)))
    articles = parsed.group.articles
    bounds = parsed.owners.searchsorted(np.arange(len(articles) + 1))
    for d, article in enumerate(articles):
        own = slice(bounds[d], bounds[d + 1])
        for start, end in article.main:
            overlaps = np.minimum(ends[own], end) - np.maximum(starts[own], start)
            is_inside = (overlaps >= 0.5 * (ends[own] - starts[own])) | (overlaps >= 0.4 * (end - start))
            if len(inside := bounds[d] + np.flatnonzero(is_inside)):
                y[inside[0], Main.STARTS] = y[inside, Main.IS_INSIDE] = y[inside[-1], Main.ENDS] = 1
    has_news = np.bincount(parsed.owners, y[:, Main.STARTS], len(articles)) > 0
    return y, (parsed.group.weights * has_news)[parsed.owners]
