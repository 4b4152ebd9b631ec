"""What may be wrong with each sentence once it has been trimmed, and with a stretch of one."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.keys import are_equal
from zhaiyao.jit import Floats, Ints, Singles, helper, inline
from zhaiyao.methods.auto.news.clauses import is_chinese
from zhaiyao.methods.auto.news.context import Context, Row
from zhaiyao.methods.auto.news.furniture import BODY, FURNITURE, HEADLINE, Output
from zhaiyao.methods.auto.news.labelling import Labelled
from zhaiyao.methods.auto.news.lists import find_partial_lists
from zhaiyao.methods.auto.news.pieces import COMMA_MARK
from zhaiyao.methods.auto.news.references import NONE
from zhaiyao.methods.auto.news.seams import Seam

_FALSE_START = 0.9  # the chance that the least likely seam that is cut at is misplaced
_AFTER_COMMA = 0.5  # that a headline goes on after the comma at which it was cut
_PARTIAL_LIST = 0.9  # that what looks like a part of a list reads as a flaw
_PASTED = 0.8  # that a later clause which is the same as the headline's was pasted there
_SHORTEST_HEADLINE = 8  # tokens; less may be a name
_LATEST_LEAD = 3  # sentences


class Flaws(NamedTuple):
    """Where the article's own text may be faulty. Sentence s has the pieces from bounds[s] to bounds[s + 1]."""

    bounds: Ints
    # For each piece
    starts: Ints
    seams: Singles  # the chance of one before it
    strays: Singles  # the chance that it is furniture or a headline
    # For each sentence
    lists: Ints  # see `find_partial_lists`


class Doubts(NamedTuple):
    """Chances, for each sentence."""

    start: Floats  # that it starts inside a headline, a byline or a phrase
    stray: Floats  # that all of it is a caption, a repeated headline or a fragment
    overall: Floats  # of those, or of a flaw inside it; squared, since small doubts are mostly noise
    needs_lead: Floats
    needs_previous: Floats


_FIELDS = len(Doubts._fields)


@helper
def find_flaws(labelled: Labelled, roles: Ints) -> Flaws:
    labels = labelled.labels
    seams = labelled.seams[Seam.IS_THERE].copy()
    strays = np.empty_like(seams)
    for p in range(len(labels)):
        seams[p] *= labels[p] == BODY and labels[max(p - 1, 0)] == BODY
        strays[p] = labelled.chances[Output.FURNITURE, p] + labelled.chances[Output.HEADLINE, p]
        strays[p] = min(strays[p], np.float32(labels[p] == BODY))
    pieces = labelled.pieces
    bounds = labelled.text.sentences.bounds
    for d in range(len(bounds) - 1):
        _doubt_pasted_headlines(labelled, bounds[d], bounds[d + 1], strays)
    return Flaws(pieces.bounds, pieces.starts, seams, strays, find_partial_lists(labelled, roles))


@inline
def _doubt_pasted_headlines(labelled: Labelled, first: int, end: int, strays: Singles) -> None:
    """Some sites paste the headline's first clause before later sentences. The lead may repeat it too, and is sound."""
    tokens = labelled.text.tokens
    pieces = labelled.pieces
    opening = pieces.bounds[first]
    while opening < pieces.bounds[end] and labelled.labels[opening] == FURNITURE:
        opening += 1
    if opening == pieces.bounds[end] or labelled.labels[opening] != HEADLINE:
        return
    headline = tokens.keys[pieces.firsts[opening] : pieces.firsts[opening + 1]]
    if len(headline) < _SHORTEST_HEADLINE:
        return
    for p in pieces.bounds[first + _LATEST_LEAD : end]:
        is_own = p < pieces.bounds[end] and labelled.labels[p] == BODY
        if is_own and are_equal(headline, tokens.keys[pieces.firsts[p] : pieces.firsts[p + 1]]):
            strays[p] = _PASTED


@inline
def chances_of_flaws(flaws: Flaws, s: int, start: int, stop: int) -> tuple[float, float]:
    """That these characters of sentence s have a stray piece; and that they have a seam or a part of a list."""
    stray = 0.0
    has_none = 1 - _PARTIAL_LIST * (NONE != flaws.lists[s] < stop)
    for p in range(flaws.bounds[s], flaws.bounds[s + 1]):
        if start <= flaws.starts[p] < stop:
            stray = max(stray, np.float64(flaws.strays[p]))
            has_none *= 1 - np.float64(flaws.seams[p]) * (start < flaws.starts[p])
    return stray, 1 - has_none


@helper
def find_doubts(labelled: Labelled, flaws: Flaws, x: Singles, context: Singles) -> Doubts:
    """Only about the prose that is read. `x` and `context` are the context network's features and outputs."""
    _, kinds, sentences, tokens, _, _ = labelled.text
    is_prose = labelled.is_prose
    columns = np.zeros((_FIELDS, len(is_prose)))
    out = Doubts(columns[0], columns[1], columns[2], columns[3], columns[4])
    d = 0
    for s in range(len(is_prose)):
        while s >= sentences.bounds[d + 1]:
            d += 1
        if not is_prose[s]:
            continue
        out.start[s] = _doubt_of_start(labelled, flaws, s, s == sentences.bounds[d])
        if x[Row.LENGTH, s] and is_chinese(kinds, tokens.starts, tokens.bounds[s], tokens.bounds[s + 1]):
            repeats_headline = 0.0 if x[Row.HAS_FULL_STOP, s] else np.float64(x[Row.FROM_HEADLINE, s])
            out.stray[s] = max(np.float64(context[Context.IS_STRAY, s]), repeats_headline**2)
            if not x[Row.IS_LEAD, s]:
                out.needs_lead[s] = context[Context.NEEDS_LEAD, s]
                out.needs_previous[s] = context[Context.NEEDS_PREVIOUS, s]
        stray, seam = chances_of_flaws(flaws, s, sentences.starts[s], sentences.ends[s])
        out.overall[s] = (1 - (1 - out.start[s]) * (1 - max(stray, out.stray[s])) * (1 - seam)) ** 2
    return out


@inline
def _doubt_of_start(labelled: Labelled, flaws: Flaws, s: int, opens_document: bool) -> float:
    labels = labelled.labels
    first = flaws.bounds[s]
    doubt = 0.0
    for p in range(first, flaws.bounds[s + 1]):
        if labels[p] != BODY:
            continue
        goes_on = np.float64(flaws.strays[p]) ** 2  # what was trimmed, up to a seam that was not found
        if p > first and labels[p - 1] != BODY:
            doubt = max(doubt, goes_on, _chance_of_false_start(labelled, p))
        elif p == first and not opens_document and labels[p - 1] == HEADLINE:
            doubt = goes_on
    return doubt


@inline
def _chance_of_false_start(labelled: Labelled, p: int) -> float:
    """By the place before piece p, where a trim ends."""
    marks = labelled.pieces.marks[p]
    follows_headline = labelled.labels[p - 1] == HEADLINE
    if not marks or (follows_headline and labelled.is_open[p]):
        return _FALSE_START * (1 - np.float64(labelled.seams[Seam.IS_THERE, p])) ** 2
    return _AFTER_COMMA if follows_headline and marks & COMMA_MARK else 0.0
