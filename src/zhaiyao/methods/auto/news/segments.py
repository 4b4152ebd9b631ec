"""A sentence as the segments between the places where it might be cut, with the connectives in each."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import HAN, LOWER, OPEN, QUOTE, SYMBOL, trim_blanks
from zhaiyao.analysis.keys import Table
from zhaiyao.analysis.phrases import phrases_at
from zhaiyao.jit import Bytes, Codes, Ints, helper, inline
from zhaiyao.methods.auto.news import connectives as word
from zhaiyao.methods.auto.news.body import end_before
from zhaiyao.methods.auto.news.clause_features import Prose
from zhaiyao.methods.auto.news.clauses import depth_after_mark
from zhaiyao.methods.auto.news.pieces import BAR_MARK
from zhaiyao.methods.auto.news.wording import Text

_MOST_SEGMENTS = 16  # the last takes in the rest of a longer sentence
_CUTS_BEFORE = word.NEW_CLAUSE | word.PREPOSITION
_E, _D, _PERCENT = map(ord, "ed%")


class Segments(NamedTuple):
    clauses: Ints  # that each is in
    marks: Ints  # before it; 0 inside a clause
    firsts: Ints  # its tokens
    ends: Ints
    starts: Ints  # its characters, less the comma after it
    stops: Ints
    # Connectives outside quotations
    opening: Ints
    closing: Ints
    anywhere: Ints  # has VERB only if that is in no relative clause


_FIELDS = len(Segments._fields)


@helper
def _as_segments(rows: Ints, count: int) -> Segments:
    own = [rows[n, :count] for n in range(len(rows))]
    return Segments(own[0], own[1], own[2], own[3], own[4], own[5], own[6], own[7], own[8])


@helper
def find_segments(prose: Prose, table: Table, s: int, sentence_start: int, sentence_end: int) -> Segments:
    rows = np.empty((_FIELDS, _MOST_SEGMENTS), np.int64)
    out = _as_segments(rows, _MOST_SEGMENTS)
    text, clauses, _ = prose
    tokens = text.tokens
    n = -1
    for c in range(clauses.bounds[s], clauses.bounds[s + 1]):
        depth = 0
        scanned = clauses.starts[c]
        t = clauses.firsts[c]
        while t < clauses.ends[c]:
            for i in range(scanned, tokens.starts[t]):
                if OPEN <= text.kinds[i] <= QUOTE:
                    depth = depth_after_mark(text.folded, text.kinds, i, depth)
            _, found, end = phrases_at(text.folded, tokens, table, t, clauses.ends[c], word.ANY)
            found = (
                0
                if depth
                else found
                | word.VERB * _is_past_tense(text.folded, text.kinds, tokens.starts[t], tokens.ends[t])
            )
            if found & word.AND and end < clauses.ends[c] and _is_verb(text, table, end):
                found |= word.NEW_CLAUSE
            opens_clause = t == clauses.firsts[c]
            is_cut = opens_clause or (
                depth == 0
                and (found & _CUTS_BEFORE or out.closing[n] & word.ORGANISERS)
                and _is_plain_gap(text, t)
            )
            if is_cut and n + 1 < _MOST_SEGMENTS:
                n += 1
                out.clauses[n] = c
                out.marks[n] = clauses.marks[c] if opens_clause else 0
                out.firsts[n] = t
                out.starts[n] = clauses.starts[c] if opens_clause else tokens.starts[t]
                out.opening[n] = found
                out.anywhere[n] = 0
            out.anywhere[n] |= found & ~word.VERB if out.anywhere[n] & word.RELATIVE else found
            out.closing[n] = found
            out.ends[n] = end
            scanned = tokens.ends[end - 1]
            t = end
    for k in range(n):
        out.stops[k] = _stop_before(text, out, k + 1)
    out.starts[0] = sentence_start
    out.stops[n] = sentence_end
    return _as_segments(rows, n + 1)


@inline
def _is_verb(text: Text, table: Table, t: int) -> bool:
    is_listed = phrases_at(text.folded, text.tokens, table, t, t + 1, word.VERB).longest != 0
    return is_listed or _is_past_tense(text.folded, text.kinds, text.tokens.starts[t], text.tokens.ends[t])


@inline
def _is_past_tense(folded: Codes, kinds: Bytes, start: int, end: int) -> bool:
    is_long = end - start > 3 and kinds[start] == LOWER
    return is_long and folded[end - 2] == _E and folded[end - 1] == _D and folded[end - 3] != _E


@inline
def _is_plain_gap(text: Text, t: int) -> bool:
    """Whether only blanks stand before token t, and it is not part of a name such as "Mexico In Focus"."""
    start = text.tokens.starts[t]
    is_small = text.kinds[start] == LOWER or text.kinds[start] == HAN
    return is_small and trim_blanks(text.kinds, 0, start) == text.tokens.ends[t - 1]


@inline
def _stop_before(text: Text, segments: Segments, k: int) -> int:
    stop = segments.starts[k]
    floor = text.tokens.ends[segments.firsts[k] - 1]
    if segments.marks[k] & BAR_MARK:
        stop = trim_blanks(text.kinds, floor, stop)
        while stop > floor and text.kinds[stop - 1] == SYMBOL and text.folded[stop - 1] != _PERCENT:
            stop -= 1
    return end_before(text.kinds, floor, stop)
