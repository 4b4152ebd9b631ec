"""What the main-news network knows about each clause."""

import math
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Bytes, Ints, Singles, elementwise, inline, kernel, signed, unsigned
from zhaiyao.jit.lanes import prefetch
from zhaiyao.methods.auto.news.body import Titles
from zhaiyao.methods.auto.news.clauses import Clauses, is_chinese
from zhaiyao.methods.auto.news.piece_features import copy_from_neighbours
from zhaiyao.methods.auto.news.pieces import COLON_MARK, COMMA_MARK
from zhaiyao.methods.auto.news.wording import (
    ClauseColumn,
    HashedText,
    WordingWeights,
    clause_wording,
    new_tally,
    pair_slot,
)
from zhaiyao.models.network import names


class Row(IntEnum):
    # The wording table's columns
    HAS_VERB = 0
    CLOSES_SENTENCE = auto()
    OPENS_ARTICLE = auto()
    STARTS_NEWS = auto()
    IN_NEWS = auto()
    ENDS_NEWS = auto()
    PRECEDES_NEWS = auto()
    FOLLOWS_NEWS = auto()
    CAN_START = auto()
    CAN_END = auto()
    PRECEDES_START = auto()
    FOLLOWS_END = auto()
    OPENS_SENTENCE = auto()
    HAS_SUBJECT = auto()
    # Shares of its n-grams, weighted by their rarity
    PAIRS_IN_TITLE = auto()
    TOKENS_IN_TITLE = auto()
    SEEDED = auto()  # new here, and taken up later
    REPEATED = auto()
    # Means over the stretch that it starts, which is about as long as the main news
    AHEAD_IN_NEWS = auto()
    AHEAD_PAIRS_IN_TITLE = auto()
    AHEAD_TOKENS_IN_TITLE = auto()
    AHEAD_SEEDED = auto()
    AHEAD_REPEATED = auto()
    # Its form
    RARITY = auto()
    LENGTH = auto()
    AFTER_COLON = auto()
    AFTER_COMMA = auto()
    # In its sentence
    CLAUSE_PLACE = auto()
    TOKENS_BEFORE = auto()
    TOKENS_AFTER = auto()
    IS_LAST = auto()
    SENTENCE_OPENS_ARTICLE = auto()
    # In its document
    NEAR_START = auto()
    IN_FIRST_SENTENCE = auto()
    SENTENCE_PLACE = auto()
    SHORTNESS = auto()
    HAS_TITLE = auto()
    IS_CHINESE = auto()


class Main(IntEnum):
    """The outputs of the main-news network: the chance that a clause does this to the main news."""

    STARTS = 0
    IS_INSIDE = 1
    ENDS = 2


class Prose(NamedTuple):
    text: HashedText
    clauses: Clauses
    x: Singles  # the clauses' features


_AHEAD = 30  # tokens
# Rows that are also given as the gap to the best before them, and to the best of the document.
_COMPARED = np.array([Row.STARTS_NEWS, *range(Row.AHEAD_IN_NEWS, Row.AHEAD_REPEATED)])
_OF_NEIGHBOURS = np.array(
    [
        Row.CLOSES_SENTENCE,
        Row.HAS_SUBJECT,
        Row.STARTS_NEWS,
        Row.IN_NEWS,
        Row.PRECEDES_NEWS,
        Row.FOLLOWS_NEWS,
        Row.PRECEDES_START,
        Row.FOLLOWS_END,
        Row.TOKENS_IN_TITLE,
        Row.SEEDED,
        Row.LENGTH,
    ]
)
CLAUSE_FEATURES = (
    *names(Row),
    *(f"{names(Row)[row]}_over_{which}" for row in _COMPARED for which in ("earlier", "best")),
    *(f"{names(Row)[row]}{step:+}" for row in _OF_NEIGHBOURS for step in (-1, 1)),
)

_ROWS = len(CLAUSE_FEATURES)
_COMPARED_ROW = len(Row)
_NEIGHBOUR_ROW = _COMPARED_ROW + 2 * len(_COMPARED)

# What is known of an n-gram in one document shares a byte.
_COUNT = 7  # the lowest bits, of which it uses up to _OFTEN
_OFTEN = 4
_IN_TITLE = 8
_SEEN = 16
# These keep the shares of a very short clause low.
_PAIR_SMOOTHING = 200
_TOKEN_SMOOTHING = 75


@kernel
def describe_clauses(text: HashedText, titles: Titles, clauses: Clauses, table: WordingWeights) -> Singles:
    """A row for each of CLAUSE_FEATURES, and a column for each clause."""
    x = np.empty((_ROWS, len(clauses.firsts)), np.float32)
    wording = clause_wording(table, text, clauses.firsts, clauses.ends)
    for row in range(Row.PAIRS_IN_TITLE.value):
        for c in elementwise(len(wording)):
            x[row, c] = wording[c, row]
    bounds = text.sentences.bounds
    for d in range(len(bounds) - 1):
        first = clauses.bounds[bounds[d]]
        end = clauses.bounds[bounds[d + 1]]
        title = titles.tokens.keys[titles.tokens.bounds[d] : titles.tokens.bounds[d + 1]]
        if end > first:
            last_token = text.tokens.bounds[bounds[d + 1]]
            known = new_tally(last_token - clauses.firsts[first])
            _mark_title(title, known)
            _describe_tokens(text, table, clauses, first, end, last_token, known, x)
        _describe_places(text, clauses, d, len(title) > 0, x)
        _look_ahead(clauses, clauses.bounds[bounds[d] : bounds[d + 1] + 1], x)
        _describe_context(first, end, x)
    document_bounds = clauses.bounds[bounds]
    for n in range(2 * len(_OF_NEIGHBOURS)):
        copy_from_neighbours(x[_OF_NEIGHBOURS[n // 2]], n % 2 * 2 - 1, document_bounds, x[_NEIGHBOUR_ROW + n])
    return x


@inline
def _mark_title(title: Ints, known: Bytes) -> None:
    mask = len(known) - 1
    for t in range(len(title)):
        known[title[t] & mask] = _IN_TITLE
        known[pair_slot(title[max(t - 1, 0)] & mask, title[t] & mask) & mask] = _IN_TITLE


@inline
def _describe_tokens(
    text: HashedText,
    table: WordingWeights,
    clauses: Clauses,
    first: int,
    end: int,
    last_token: int,
    known: Bytes,
    x: Singles,
) -> None:
    """For the clauses of one document, whose tokens end at `last_token`."""
    singles = text.singles
    pairs = text.pairs
    mask = unsigned(len(known) - 1)
    prefetch(table[:, ClauseColumn.RARITY.value :], pairs[clauses.firsts[first] : clauses.ends[end - 1]])
    for slot in pairs[clauses.firsts[first] : last_token]:
        entry = signed(known[slot & mask])
        known[slot & mask] = entry + int(entry & _COUNT < _OFTEN)
    for c in range(first, end):
        pair_total = token_total = pairs_in_title = tokens_in_title = seeded = repeated = 0
        for t in range(unsigned(clauses.firsts[c]), unsigned(clauses.ends[c])):
            pair_weight = signed(table[pairs[t], ClauseColumn.RARITY])
            token_weight = signed(table[singles[t], ClauseColumn.RARITY])
            entry = signed(known[pairs[t] & mask])
            known[pairs[t] & mask] = entry | _SEEN
            is_seen = int(entry & _SEEN != 0)
            pair_total += pair_weight
            token_total += token_weight
            pairs_in_title += pair_weight * int(entry & _IN_TITLE != 0)
            tokens_in_title += token_weight * int(signed(known[singles[t] & mask]) & _IN_TITLE != 0)
            repeated += pair_weight * is_seen
            seeded += pair_weight * (1 - is_seen) * ((entry & _COUNT) - 1)
        length = clauses.ends[c] - clauses.firsts[c]
        x[Row.PAIRS_IN_TITLE, c] = pairs_in_title / (pair_total + _PAIR_SMOOTHING)
        x[Row.TOKENS_IN_TITLE, c] = tokens_in_title / (token_total + _TOKEN_SMOOTHING)
        x[Row.SEEDED, c] = seeded / (pair_total + _PAIR_SMOOTHING)
        x[Row.REPEATED, c] = repeated / (pair_total + _PAIR_SMOOTHING)
        x[Row.RARITY, c] = pair_total / length / 50
        x[Row.LENGTH, c] = math.sqrt(min(length, 80))
        x[Row.AFTER_COLON, c] = clauses.marks[c] & COLON_MARK != 0
        x[Row.AFTER_COMMA, c] = clauses.marks[c] & COMMA_MARK != 0


@inline
def _describe_places(text: HashedText, clauses: Clauses, d: int, has_title: bool, x: Singles) -> None:
    bounds = text.sentences.bounds
    place = offset = 0
    for s in range(bounds[d], bounds[d + 1]):
        first = clauses.bounds[s]
        end = clauses.bounds[s + 1]
        for c in range(first, end):
            x[Row.CLAUSE_PLACE, c] = math.sqrt(min(c - first, 9))
            x[Row.TOKENS_BEFORE, c] = math.sqrt(min(clauses.firsts[c] - clauses.firsts[first], 150))
            x[Row.TOKENS_AFTER, c] = math.sqrt(min(clauses.ends[end - 1] - clauses.ends[c], 150))
            x[Row.IS_LAST, c] = c == end - 1
            x[Row.SENTENCE_OPENS_ARTICLE, c] = x[Row.OPENS_ARTICLE, first]
            x[Row.NEAR_START, c] = 60 / (60 + offset)
            x[Row.IN_FIRST_SENTENCE, c] = place == 0
            x[Row.SENTENCE_PLACE, c] = math.sqrt(min(place, 100))
            x[Row.SHORTNESS, c] = 10 / (10 + bounds[d + 1] - bounds[d])
            x[Row.HAS_TITLE, c] = has_title
            x[Row.IS_CHINESE, c] = is_chinese(
                text.kinds, text.tokens.starts, clauses.firsts[c], clauses.ends[c]
            )
            offset += clauses.ends[c] - clauses.firsts[c]
        place += int(end > first)


@inline
def _look_ahead(clauses: Clauses, bounds: Ints, x: Singles) -> None:
    """For the sentences that these bounds part. A stretch that its sentence cuts short counts for less."""
    for s in range(len(bounds) - 1):
        for c in range(bounds[s], bounds[s + 1]):
            in_news = pairs_in_title = tokens_in_title = seeded = repeated = 0.0
            room = _AHEAD
            other = c
            while room > 0 and other < bounds[s + 1]:
                length = min(clauses.ends[other] - clauses.firsts[other], room)
                in_news += length * x[Row.IN_NEWS, other]
                pairs_in_title += length * x[Row.PAIRS_IN_TITLE, other]
                tokens_in_title += length * x[Row.TOKENS_IN_TITLE, other]
                seeded += length * x[Row.SEEDED, other]
                repeated += length * x[Row.REPEATED, other]
                room -= length
                other += 1
            scale = 1 / (_AHEAD - room / 2)
            x[Row.AHEAD_IN_NEWS, c] = in_news / (_AHEAD - room)
            x[Row.AHEAD_PAIRS_IN_TITLE, c] = pairs_in_title * scale
            x[Row.AHEAD_TOKENS_IN_TITLE, c] = tokens_in_title * scale
            x[Row.AHEAD_SEEDED, c] = seeded * scale
            x[Row.AHEAD_REPEATED, c] = repeated * scale


@inline
def _describe_context(first: int, end: int, x: Singles) -> None:
    """For the clauses of one document."""
    for n in range(len(_COMPARED) if end > first else 0):
        row = _COMPARED[n]
        best = x[row, first]
        for c in range(first, end):
            x[_COMPARED_ROW + 2 * n, c] = x[row, c] - best
            best = max(best, x[row, c])
        for c in range(first, end):
            x[_COMPARED_ROW + 2 * n + 1, c] = x[row, c] - best
