"""Fit what says where a Chinese sentence can be cut: the wording of its clauses, and the network over that."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Floats, Singles
from zhaiyao.methods.auto.news.clause_features import CLAUSE_FEATURES, Prose, describe_clauses
from zhaiyao.methods.auto.news.connectives import connective_table
from zhaiyao.methods.auto.news.cut_features import CUT_FEATURES, Cut, describe_cuts
from zhaiyao.methods.auto.news.wording import ClauseColumn, WordingWeights
from zhaiyao.models.network import Layers, predict
from zhaiyao.training.network import Examples, Recipe, SparseExamples, SparseRecipe, fit
from zhaiyao.training.news.articles import FOLDS, as_bytes, outside, with_column
from zhaiyao.training.news.main_news import Parsed

_NETWORK = Recipe(hidden=16, steps=4000, decay=0.5, members=3)
_WORDING = SparseRecipe(passes=3, rate=0.08, inertia=1.0)


class JudgedCuts(NamedTuple):
    parsed: Parsed
    y: Floats  # a row for each clause, and a column for each of Cut; NaN where it is not known


# For some groups, what finds their main news: a table as it was before `with_cut_wording`, and the network.
Guess = Callable[[Sequence[JudgedCuts]], tuple[Singles, Layers]]


def with_cut_wording(table: Singles, groups: Sequence[JudgedCuts], rng: np.random.Generator) -> Singles:
    """Each place between two clauses teaches the columns of both."""
    bags = [parsed.bags() for parsed, _ in groups]
    for column, output, step in (
        (ClauseColumn.CAN_START, Cut.CAN_START, 0),
        (ClauseColumn.CAN_END, Cut.CAN_END, 0),
        (ClauseColumn.PRECEDES_START, Cut.CAN_START, -1),
        (ClauseColumn.FOLLOWS_END, Cut.CAN_END, 1),
    ):
        examples = (
            SparseExamples.where_known(*own, _of_neighbours(judged, output, step))
            for own, judged in zip(bags, groups, strict=True)
        )
        table = with_column(table, column, examples, _WORDING, rng)
    return table


def _of_neighbours(judged: JudgedCuts, output: Cut, step: int) -> Floats:
    """The verdict on the clause that is so many steps before each, in its sentence."""
    sentences = judged.parsed.sentences
    return np.where(np.roll(sentences, step) == sentences, np.roll(judged.y[:, output], step), np.nan)


def fit_cuts(groups: Sequence[JudgedCuts], guess: Guess, rng: np.random.Generator) -> Layers:
    folds = [groups[k::FOLDS] for k in range(FOLDS)]
    examples = []
    for k, fold in enumerate(folds):
        table, main = guess(fold)
        own = as_bytes(with_cut_wording(table, outside(folds, k) or fold, rng))
        examples += [Examples.where_known(_features(parsed, own, main).T, y) for parsed, y in fold]
    return fit(Examples.joined(examples), CUT_FEATURES, _NETWORK, rng)


def _features(parsed: Parsed, table: WordingWeights, main: Layers) -> Singles:
    text = parsed.group.text
    x = describe_clauses(text, parsed.titles, parsed.clauses, table)
    chances = predict(main.reading(CLAUSE_FEATURES), x)
    return describe_cuts(Prose(text, parsed.clauses, x), chances, table, connective_table())
