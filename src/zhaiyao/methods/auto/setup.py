"""All that `auto` ranks articles with. It is made once for each model, set of options and set of languages."""

from functools import cache
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.facts import fact_tables
from zhaiyao.analysis.keys import Table
from zhaiyao.analysis.scanning import Numbering
from zhaiyao.jit import Flags, Ints
from zhaiyao.jit.held import Held
from zhaiyao.languages import CHINESE, ENGLISH
from zhaiyao.methods.auto.borrowing import borrowers_among, traits_of, with_flat_lexicons
from zhaiyao.methods.auto.news.reading import PhraseTables, phrase_tables
from zhaiyao.methods.auto.news.weights import NewsWeights, read_news_weights
from zhaiyao.methods.auto.weights import Weights, read_weights
from zhaiyao.models.resources import Resources
from zhaiyao.options import Options
from zhaiyao.selection.budget import UNLIMITED, most_sentences
from zhaiyao.selection.greedy import min_chars_asked

WINDOW = 10  # sentences that compete at a time
MOST_AT_ONCE = 5  # that one round of selection takes


class Tables(NamedTuple):
    news: PhraseTables
    facts: tuple[Table, Ints]


class Setup(NamedTuple):
    news: Held[NewsWeights]
    weights: Held[Weights]
    tables: Held[Tables]
    min_chars: int
    trims: bool
    pool_size: int  # of how many of each document's likeliest sentences the n-grams are scored
    # For each language, by its number
    traits: Ints
    is_read: Flags


def make_setup(resources: Resources, options: Options, languages: Numbering, scores_all: bool) -> Held[Setup]:
    borrowers = borrowers_among(languages, resources)
    weights = resources.held(with_flat_lexicons if borrowers else read_weights)
    constants = weights.value.constants
    # A model without a bonus for the main news trims only when it is asked to.
    read = [
        own for own, k in zip((CHINESE, ENGLISH), constants, strict=True) if options.trim or k.main_news_bonus
    ]
    setup = Setup(
        resources.held(read_news_weights),
        weights,
        _tables(),
        min_chars_asked(options),
        options.trim is not False,
        UNLIMITED if scores_all else _pool_size_for(options),
        traits_of(languages, constants, borrowers),
        np.array([language in read for language in languages]),
    )
    return Held(setup)


def _pool_size_for(options: Options) -> int:
    """Enough for the last round of selection to have a full window. Under a limit on length, any may fit."""
    if options.limit or options.ratio:
        return UNLIMITED
    wanted = most_sentences(options)
    return WINDOW if wanted <= MOST_AT_ONCE else WINDOW + wanted


@cache
def _tables() -> Held[Tables]:
    return Held(Tables(phrase_tables(), fact_tables()))
