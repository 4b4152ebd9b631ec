"""What may be wrong with each sentence once it has been trimmed."""

from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Floats, Singles, helper, inline
from zhaiyao.methods.auto.news.clauses import is_chinese
from zhaiyao.methods.auto.news.context import Context, Row
from zhaiyao.methods.auto.news.furniture import BODY, HEADLINE, Output
from zhaiyao.methods.auto.news.labelling import Labelled
from zhaiyao.methods.auto.news.pieces import COMMA_MARK
from zhaiyao.methods.auto.news.seams import Seam, Seams, chance_of_seam

_FALSE_START = 0.9  # the chance that the least likely seam that is cut at is misplaced
_AFTER_COMMA = 0.5  # that a headline goes on after the comma at which it was cut


class Doubts(NamedTuple):
    """Chances, for each sentence."""

    start: Floats  # that it starts inside a headline, a byline or a phrase
    stray: Floats  # that it is or has furniture, a headline or a fragment
    overall: Floats  # of those, or of a seam inside it; squared, since small doubts are mostly noise
    needs_lead: Floats
    needs_previous: Floats


_FIELDS = len(Doubts._fields)


@helper
def find_doubts(labelled: Labelled, seams: Seams, x: Singles, context: Singles) -> Doubts:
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
        _doubt_pieces(labelled, s, s == sentences.bounds[d], out)
        if x[Row.LENGTH, s] and is_chinese(kinds, tokens.starts, tokens.bounds[s], tokens.bounds[s + 1]):
            out.stray[s] = max(out.stray[s], context[Context.IS_STRAY, s])
            if not x[Row.IS_LEAD, s]:
                out.needs_lead[s] = context[Context.NEEDS_LEAD, s]
                out.needs_previous[s] = context[Context.NEEDS_PREVIOUS, s]
        seam = chance_of_seam(seams, s, sentences.starts[s], sentences.ends[s])
        out.overall[s] = (1 - (1 - out.start[s]) * (1 - out.stray[s]) * (1 - seam)) ** 2
    return out


@inline
def _doubt_pieces(labelled: Labelled, s: int, opens_document: bool, out: Doubts) -> None:
    pieces = labelled.pieces
    labels = labelled.labels
    first = pieces.bounds[s]
    for p in range(first, pieces.bounds[s + 1]):
        if labels[p] != BODY:
            continue
        stray = min(
            1.0, np.float64(labelled.chances[Output.FURNITURE, p] + labelled.chances[Output.HEADLINE, p])
        )
        out.stray[s] = max(out.stray[s], stray)
        goes_on = stray**2  # the chance that what was trimmed goes on, up to a seam that was not found
        if p > first and labels[p - 1] != BODY:
            out.start[s] = max(out.start[s], goes_on, _chance_of_false_start(labelled, p))
        elif p == first and not opens_document and labels[p - 1] == HEADLINE:
            out.start[s] = goes_on


@inline
def _chance_of_false_start(labelled: Labelled, p: int) -> float:
    """By the place before piece p, where a trim ends."""
    marks = labelled.pieces.marks[p]
    follows_headline = labelled.labels[p - 1] == HEADLINE
    if not marks or (follows_headline and labelled.is_open[p]):
        return _FALSE_START * (1 - np.float64(labelled.seams[Seam.IS_THERE, p])) ** 2
    return _AFTER_COMMA if follows_headline and marks & COMMA_MARK else 0.0
