"""Rough labels for the main news, at no cost: the clauses that have most of an article's headline or highlights."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from zhaiyao.training.news.articles import Article
from zhaiyao.training.news.main_news import Parsed

_EARLY = 25  # clauses
_LONGEST = 60  # tokens
_SHORTEST = 8
_SHORTEST_LEAD = 70  # characters
_TOP = 300  # characters
_LEAD_WEIGHT = 0.2  # beside an article that was labelled by reading
_LEAST_MERIT = 0.25


def with_main_like(parsed: Parsed, headline_of: Callable[[int], str], weight: float) -> list[Article]:
    """The group's articles, each with the passage that is most like its headline, if any is like it."""
    starts, ends = (offsets.tolist() for offsets in parsed.spans())
    sentences = parsed.sentences.tolist()
    bounds = parsed.owners.searchsorted(range(len(parsed.group.articles) + 1)).tolist()
    articles = []
    for d, (first, end) in enumerate(pairwise(bounds)):
        text = parsed.group.articles[d].text
        clauses = list(zip(starts[first:end], ends[first:end], sentences[first:end], strict=True))[:_EARLY]
        merit, span = max(_passages(text, clauses, headline_of(d)), default=(0, None))
        articles.append(Article(text, main=[span] if merit > _LEAST_MERIT else [], weight=weight))
    return articles


def with_leads(parsed: Parsed) -> Iterator[Article]:
    """Each article with its first sentence as main news too. Highlights are often details from further down."""
    starts, ends = parsed.spans()
    for d, article in enumerate(parsed.group.articles):
        lead = np.flatnonzero((parsed.owners == d) & (parsed.places == 0))
        if len(lead):
            last = lead[(ends[lead] - starts[lead[0]] >= _SHORTEST_LEAD) | (lead == lead[-1])][0]
            yield article._replace(
                main=[*(span for span in article.main if span[0] < _TOP), (starts[lead[0]], ends[last])],
                weight=_LEAD_WEIGHT,
            )


def _passages(
    text: str, clauses: list[tuple[int, int, int]], headline: str
) -> Iterator[tuple[float, tuple[int, int]]]:
    """Each run of clauses, with the share of the headline that it has, less costs for length and lateness."""
    wanted = _ngrams(_tokens(headline))
    if len(wanted) < _SHORTEST:
        return
    tokens = [_tokens(text[start:end]) for start, end, _ in clauses]
    shared = [_ngrams(own) & wanted for own in tokens]
    for first, (start, _, sentence) in enumerate(clauses):
        found = set()
        length = 0
        for last in range(first, len(clauses)):
            length += len(tokens[last])
            if clauses[last][2] != sentence or (length > _LONGEST and last > first):
                break
            found |= shared[last]
            end = clauses[last][1]
            if length >= _SHORTEST and text[start:end] not in headline:
                yield len(found) / len(wanted) - 0.003 * max(length, 20) - 0.006 * first, (start, end)


def _tokens(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+|\w", text.lower())


def _ngrams(tokens: list[str]) -> set[object]:
    return {*tokens, *pairwise(tokens)}
