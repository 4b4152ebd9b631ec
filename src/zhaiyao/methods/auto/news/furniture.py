"""Label each piece as the article's own, as furniture or as a headline, from the furniture network's chances.

Furniture is what a news site prints around an article: datelines, bylines, captions, source lines,
disclaimers, adverts and price insets.
"""

from enum import IntEnum

import numpy as np

from zhaiyao.analysis.characters import DIGIT, HAN, OPEN, PAIRED_KINDS, SPACE
from zhaiyao.analysis.credits import is_photo_credit
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Bytes, Codes, Flags, Ints, Singles, helper, inline
from zhaiyao.jit.search import find_any
from zhaiyao.methods.auto.news.pieces import COMMA_MARK, QUOTE_MARK, SPACE_MARK, Pieces
from zhaiyao.methods.auto.news.wording import HashedText

BODY, FURNITURE, HEADLINE = range(_LABELS := 3)
HEADING = _LABELS  # or a caption, that was run into a sentence: see `seams`


class Output(IntEnum):
    """Of the furniture network."""

    FURNITURE = 0
    HEADLINE = 1
    CHANGE = 2  # the piece has another label than the one before


_SHORTEST_BODY = 4  # tokens; less than this beside furniture is a scrap of it
_PARTICLES = tuple(map(ord, "的了着等是"))
_PREPOSITIONS = tuple(map(ord, "至于在的与从"))
_CREDITS = tuple(map(ord, "摄图文讯电"))  # each is a word by itself
_UNITS = tuple(map(ord, "年月日时"))
_OPENERS = tuple(map(ord, "“「《"))
_CLOSERS = tuple(map(ord, "”」》"))
_PERCENT = ord("%")
_FIGURES_IN_PRICE = 3
# The least chance that a piece is the article's own, by its tokens. One character proves little.
_LEAST_BODY = np.array([0.1, 0.01, 1e-4])
_SEAM_CAUTION = 0.4  # a wrong cut where there is no mark would split a phrase, or lose the subject
_LEAST_CHANGE = 0.002
_LEAST_SEAM = 0.00002
_MOST_CHANGE = 0.9
_LEAST_BODY_SHARE = 0.2  # a text with less is no article, and stays whole


@helper
def label_pieces(text: HashedText, roles: Ints, is_read: Flags, pieces: Pieces, chances: Singles) -> Bytes:
    """Only paragraphs have furniture, and only in the documents that are to be read."""
    sentence_bounds = text.sentences.bounds
    _bar_changes(text, pieces, chances[Output.CHANGE])
    labels = np.zeros(len(pieces.seams), np.uint8)
    earlier_labels = np.empty((len(labels), _LABELS), np.uint8)
    for d in range(len(is_read)):
        if not is_read[d]:
            continue
        first = pieces.bounds[sentence_bounds[d]]
        end = pieces.bounds[sentence_bounds[d + 1]]
        _spare_priced_names(text.folded, pieces, first, end, chances[Output.FURNITURE])
        _likeliest_labels(chances[:, first:end], pieces.firsts[first:], earlier_labels, labels[first:end])
        for s in range(sentence_bounds[d], sentence_bounds[d + 1]):
            if roles[s] == Role.PARAGRAPH:
                _keep_one_stretch(pieces, s, labels)
            else:
                is_title = roles[s] == Role.HEADING and s == sentence_bounds[d]
                labels[pieces.bounds[s] : pieces.bounds[s + 1]] = HEADLINE if is_title else BODY
        body = 0
        for p in range(first, end):
            body += (pieces.firsts[p + 1] - pieces.firsts[p]) * int(labels[p] == BODY)
        if body < _LEAST_BODY_SHARE * (pieces.firsts[end] - pieces.firsts[first]):
            labels[first:end] = BODY
            chances[:, first:end] = 0  # so that it is not doubted either
    return labels


@inline
def _bar_changes(text: HashedText, pieces: Pieces, changes: Singles) -> None:
    """The label cannot change where the words run on. Elsewhere, no change is certain or impossible.

    In English they run on over a mere comma: "Ann Lee, 45, was" has no byline.
    """
    folded, kinds, sentences, tokens, _, _ = text
    for s in range(len(sentences.starts)):
        for p in range(pieces.bounds[s], pieces.bounds[s + 1]):
            start = pieces.starts[p]
            is_barred = False
            if p > pieces.bounds[s] and not pieces.marks[p]:
                is_barred = runs_on(folded, kinds, start)
                changes[p] *= _SEAM_CAUTION * np.sqrt(changes[p])
            elif pieces.marks[p] == SPACE_MARK:
                is_barred = _splits_date(folded, kinds, start)
            elif pieces.marks[p] & ~QUOTE_MARK == COMMA_MARK and kinds[start - 1] == SPACE:
                is_barred = kinds[tokens.ends[pieces.firsts[p] - 1] - 1] != HAN
            if p > pieces.bounds[s] and changes[p] > _LEAST_CHANGE and not is_barred:
                is_barred = is_enclosed(text, s, start)
            least = _LEAST_CHANGE if p == pieces.bounds[s] or pieces.marks[p] else _LEAST_SEAM
            changes[p] = 0 if is_barred else min(max(changes[p], least), _MOST_CHANGE)


@inline
def _spare_priced_names(folded: Codes, pieces: Pieces, first: int, end: int, furniture: Singles) -> None:
    """What a price inset such as (6.31, -0.55, -8.02%) follows is a company, and often the subject."""
    for p in range(first + 1, end):
        is_price = pieces.bracket_ends[p] and folded[pieces.bracket_ends[p] - 2] == _PERCENT
        if is_price and pieces.firsts[p + 1] - pieces.firsts[p] >= _FIGURES_IN_PRICE:
            furniture[p - 1] = min(furniture[p - 1], _LEAST_CHANGE)


@inline
def runs_on(folded: Codes, kinds: Bytes, i: int) -> bool:
    """Whether no Chinese text can end before character i, where there is no mark."""
    if folded[i] in _PARTICLES or folded[i - 1] in _PREPOSITIONS:
        return True
    splits_date = _splits_date(folded, kinds, i)
    leaves_surname = kinds[i - 2] == SPACE and kinds[i - 1] == HAN and folded[i - 1] not in _CREDITS
    strands_character = kinds[i] == HAN and (kinds[i + 1] == OPEN or kinds[i + 1] == SPACE)
    splits_word = folded[i - 1] == _CREDITS[0] and not is_photo_credit(folded, kinds, i - 1, i)
    return splits_date or leaves_surname or strands_character or splits_word


@inline
def is_enclosed(text: HashedText, s: int, i: int) -> bool:
    """Whether the next mark of a Chinese quotation or title, from character i of sentence s, is a closing one."""
    end = text.sentences.ends[s]
    mark = find_any(text.kinds, i, end, PAIRED_KINDS)
    while mark < end and text.folded[mark] not in _OPENERS and text.folded[mark] not in _CLOSERS:
        mark = find_any(text.kinds, mark + 1, end, PAIRED_KINDS)
    return mark < end and text.folded[mark] in _CLOSERS


@inline
def _splits_date(folded: Codes, kinds: Bytes, i: int) -> bool:
    """Before the unit in 2日 or 2 日."""
    return folded[i] in _UNITS and kinds[i - 1 - int(kinds[i - 1] == SPACE)] == DIGIT


@inline
def _likeliest_labels(chances: Singles, firsts: Ints, earlier_labels: Bytes, labels: Bytes) -> None:
    """By the Viterbi algorithm. Likelihoods are scaled so that the best is 1, which spares taking logarithms."""
    best = BODY
    body = furniture = headline = 1.0
    for p in range(len(labels)):
        change = np.float64(chances[Output.CHANGE, p]) if p else 0.5
        body, earlier_labels[p, BODY] = _best_way_to(BODY, body, best, change)
        furniture, earlier_labels[p, FURNITURE] = _best_way_to(FURNITURE, furniture, best, change)
        headline, earlier_labels[p, HEADLINE] = _best_way_to(HEADLINE, headline, best, change)
        least = _LEAST_BODY[min(firsts[p + 1] - firsts[p], len(_LEAST_BODY)) - 1]
        body *= max(1 - np.float64(chances[Output.FURNITURE, p] + chances[Output.HEADLINE, p]), least)
        furniture *= np.float64(chances[Output.FURNITURE, p])
        headline *= np.float64(chances[Output.HEADLINE, p])
        highest = max(body, furniture, headline)
        best = BODY if body == highest else FURNITURE if furniture == highest else HEADLINE
        body /= highest
        furniture /= highest
        headline /= highest
    for p in range(len(labels) - 1, -1, -1):
        labels[p] = best
        best = int(earlier_labels[p, best])


@inline
def _best_way_to(label: int, likelihood: float, best: int, change: float) -> tuple[float, int]:
    """Staying with the label, or changing from the best one: its likelihood, and the label that it comes from."""
    staying = likelihood * (1 - change)
    return (staying, label) if label == best or staying >= change else (change, best)


@inline
def _keep_one_stretch(pieces: Pieces, s: int, labels: Bytes) -> None:
    """Only a bracket is taken out of the middle of a sentence.

    Other furniture there parts two texts that were run together, and the longer of them stays.
    """
    first = pieces.bounds[s]
    end = pieces.bounds[s + 1]
    best_first = best_end = best_length = length = 0
    stretch_first = first
    for p in range(first, end):
        if labels[p] == BODY:
            length += pieces.firsts[p + 1] - pieces.firsts[p]
        elif not pieces.bracket_ends[p] or length == 0:
            stretch_first = p + 1
            length = 0
        if length > best_length:
            best_first = stretch_first
            best_end = p + 1
            best_length = length
    is_scrap = best_length < min(_SHORTEST_BODY, pieces.firsts[end] - pieces.firsts[first])
    for p in range(first, end):
        if labels[p] == BODY and (is_scrap or not best_first <= p < best_end):
            labels[p] = FURNITURE
