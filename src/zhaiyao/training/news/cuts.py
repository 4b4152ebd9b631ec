"""Fit the network that says where a Chinese sentence can be cut."""

from collections.abc import Iterable

import numpy as np

from zhaiyao.jit import Floats
from zhaiyao.methods.auto.news.clause_features import CLAUSE_FEATURES, Prose, describe_clauses
from zhaiyao.methods.auto.news.connectives import connective_table
from zhaiyao.methods.auto.news.cut_features import CUT_FEATURES, describe_cuts
from zhaiyao.methods.auto.news.wording import WordingWeights
from zhaiyao.models.network import Layers, predict
from zhaiyao.training.network import Examples, Recipe, fit
from zhaiyao.training.news.main_news import Parsed

_NETWORK = Recipe(hidden=8, steps=1200, decay=1.0, members=4)


def fit_cuts(
    labelled: Iterable[tuple[Parsed, Floats, Floats]],
    table: WordingWeights,
    main: Layers,
    rng: np.random.Generator,
) -> Layers:
    """From groups, each with a column for each of `Cut` (NaN where unknown), and the weight of each clause."""
    examples = []
    for parsed, y, weights in labelled:
        text = parsed.group.text
        x = describe_clauses(text, parsed.titles, parsed.clauses, table)
        chances = predict(main.reading(CLAUSE_FEATURES), x)
        described = describe_cuts(Prose(text, parsed.clauses, x), chances, table, connective_table())
        examples.append(Examples(described.T, y, weights))
    return fit(Examples.joined(examples), CUT_FEATURES, _NETWORK, rng)
