"""How much of the main news some parts of a sentence are expected to tell."""

from typing import NamedTuple

from zhaiyao.jit import Ints, Singles, helper, inline
from zhaiyao.methods.auto.news.clause_features import Main, Prose, Row

_ENOUGH = 0.8  # of the main news, to tell it
# An English run has the subject and the main verb, so a smaller share of the main news mostly tells it.
_ENOUGH_FOR_GIST = 0.25
_GIST_WORTH = 0.7
# Where an English lead does not fit, what follows it stands in better than a later detail.
_EARLY_WORTH = 0.05
_RUNNING_ON = 0.5  # the worth of the later sentence of main news that has two
_LEAST_CHANCE = 0.004
_USUAL_LENGTH = 35  # characters
_LEADING_DATE = 12  # characters that an aside may take from the start of a clause


class MainNews(NamedTuple):
    """For each clause."""

    starts: Ints  # its characters
    stops: Ints
    chances: Singles  # a row for each of Main
    nearness: Singles  # to the start of the article
    part_worth: float


@helper
def main_news_of(prose: Prose, chances: Singles, part_worth: float) -> MainNews:
    text, clauses, x = prose
    starts = text.tokens.starts[clauses.firsts]
    stops = text.tokens.ends[clauses.ends - 1]
    return MainNews(starts, stops, chances, x[Row.NEAR_START], part_worth)


@inline
def expected_news(news: MainNews, first_clause: int, end: int, parts: Ints, chinese: bool) -> float:
    """The sum, over the spans of clauses, of the chance that the span is the main news times what it is worth.

    A span starts at a clause with that clause's chance, and then ends at each with the chance that the main
    news ends there if it gets there.
    """
    main = news.chances
    gist_worth = 0.0 if chinese else _GIST_WORTH
    expected = 0.0 if chinese or first_clause == end else _EARLY_WORTH * news.nearness[first_clause]
    for first in range(first_clause, end):
        chance = main[Main.STARTS, first]
        if first == first_clause:  # the main news may run on from the sentence before
            chance += _RUNNING_ON * max(0.0, main[Main.IS_INSIDE, first] - chance)
        start = news.starts[first]
        for last in range(first, end):
            if chance < _LEAST_CHANCE:
                break
            stop = news.stops[last]
            ending = 1.0 if last == end - 1 else _chance_of_ending(main, last, stop - start)
            shown = 0
            for p in range(len(parts)):
                shown += max(0, min(stop, parts[p, 1]) - max(start, parts[p, 0]))
            share = shown / (stop - start)
            part_worth = news.part_worth * share * (1.0 if parts[0, 0] <= start + _LEADING_DATE else 0.5)
            told = 1.0 if share >= _ENOUGH else gist_worth * (share >= _ENOUGH_FOR_GIST)
            expected += chance * ending * (part_worth + (1 - news.part_worth) * told)
            chance *= 1 - ending
    return expected


@inline
def _chance_of_ending(main: Singles, c: int, length: int) -> float:
    """The network does not know where the main news started. The longer it is, the higher the odds that it ends."""
    ending = min(1.0, main[Main.ENDS, c] / (main[Main.IS_INSIDE, c] + 1e-12))
    weighed = ending * (length / _USUAL_LENGTH) ** 2
    return weighed / (weighed + 1 - ending)
