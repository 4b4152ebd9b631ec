"""A sentence as the segments between the places where it might be cut, with the connectives in each."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import HAN, LOWER, OPEN, QUOTE, SYMBOL, trim_blanks
from zhaiyao.analysis.phrases import PhraseTable, phrases_at
from zhaiyao.jit import Ints, helper, inline
from zhaiyao.methods.auto.news import connectives as word
from zhaiyao.methods.auto.news.body import end_before
from zhaiyao.methods.auto.news.clause_features import Prose
from zhaiyao.methods.auto.news.clauses import depth_after_mark
from zhaiyao.methods.auto.news.english import Parse, form_of, in_context, is_present_tense, parsed
from zhaiyao.methods.auto.news.pieces import BAR_MARK
from zhaiyao.methods.auto.news.wording import HashedText

_MOST_SEGMENTS = 16  # the last takes in the rest of a longer sentence
_CUTS_BEFORE = word.NEW_CLAUSE | word.PREPOSITION | word.TRAILING_RELATIVE
_VERBS = word.VERB | word.LISTED_VERB
_PERCENT = ord("%")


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
    states: Ints  # of the English parse, at its end


class Phrases(NamedTuple):
    """The words of a sentence, with a listed phrase as one."""

    starts: Ints  # its characters
    stops: Ints
    flags: Ints


_FIELDS = len(Segments._fields)


@helper
def _as_segments(rows: Ints, count: int) -> Segments:
    own = [rows[n, :count] for n in range(len(rows))]
    return Segments(own[0], own[1], own[2], own[3], own[4], own[5], own[6], own[7], own[8], own[9])


@helper
def find_segments(
    prose: Prose, table: PhraseTable, s: int, sentence_start: int, sentence_end: int
) -> tuple[Segments, Phrases]:
    rows = np.empty((_FIELDS, _MOST_SEGMENTS), np.int64)
    out = _as_segments(rows, _MOST_SEGMENTS)
    text, clauses, _ = prose
    tokens = text.tokens
    parse = Parse(0, 0, 0)
    starts, stops, flags = np.empty((3, tokens.bounds[s + 1] - tokens.bounds[s]), np.int64)
    count = 0
    n = -1
    for c in range(clauses.bounds[s], clauses.bounds[s + 1]):
        depth = 0
        scanned = clauses.starts[c]
        t = clauses.firsts[c]
        while t < clauses.ends[c]:
            for i in range(scanned, tokens.starts[t]):
                if OPEN <= text.kinds[i] <= QUOTE:
                    depth = depth_after_mark(text.folded, text.kinds, i, depth)
            opens_clause = t == clauses.firsts[c]
            _, found, end = phrases_at(text.folded, tokens, table, t, clauses.ends[c], word.ANY)
            previous = 0 if opens_clause else out.closing[n]
            following = 0
            if depth:
                found = 0
            elif text.kinds[tokens.starts[t]] != HAN:
                following = _flags_of_word(text, table, end) if end < clauses.ends[c] else 0
                found = in_context(_with_form(text, t, found, following), previous, following)
                parse = parsed(parse, found, opens_clause)
            is_cut = opens_clause or (depth == 0 and _parts_segments(text, t, previous, found, following))
            if is_cut and n + 1 < _MOST_SEGMENTS:
                n += 1
                out.clauses[n] = c
                out.marks[n] = clauses.marks[c] if opens_clause else 0
                out.firsts[n] = t
                out.starts[n] = clauses.starts[c] if opens_clause else tokens.starts[t]
                out.opening[n] = found
                out.anywhere[n] = 0
            out.anywhere[n] |= found & ~_VERBS if out.anywhere[n] & word.RELATIVE else found
            out.closing[n] = found
            out.states[n] = parse.state
            out.ends[n] = end
            scanned = tokens.ends[end - 1]
            starts[count] = tokens.starts[t]
            stops[count] = scanned
            flags[count] = found
            count += 1
            t = end
    for k in range(n):
        out.stops[k] = _stop_before(text, out, k + 1)
    out.starts[0] = sentence_start
    out.stops[n] = sentence_end
    return _as_segments(rows, n + 1), Phrases(starts[:count], stops[:count], flags[:count])


@inline
def _parts_segments(text: HashedText, t: int, previous: int, found: int, following: int) -> bool:
    """Whether the phrase at token t starts a segment inside its clause, by its flags and its neighbours'."""
    if found & word.TIME and previous & (word.SPEECH | word.REPORT):  # as in "police said Monday"
        return True
    is_participle = found & word.ING_FORM and following & word.DETERMINER  # as in "covering the area"
    return bool(found & _CUTS_BEFORE or previous & word.ORGANISERS or is_participle) and _is_plain_gap(
        text, t
    )


@inline
def _with_form(text: HashedText, t: int, found: int, following: int) -> int:
    may_be_verb = not found and following & word.DETERMINER != 0
    if may_be_verb and is_present_tense(text.folded, text.kinds, text.tokens.starts[t], text.tokens.ends[t]):
        return word.VERB
    return found | _form(text, t)


@inline
def _form(text: HashedText, t: int) -> int:
    return form_of(text.folded, text.kinds, text.tokens.starts[t], text.tokens.ends[t])


@inline
def _flags_of_word(text: HashedText, table: PhraseTable, t: int) -> int:
    return phrases_at(text.folded, text.tokens, table, t, t + 1, word.ANY).longest | _form(text, t)


@inline
def _is_plain_gap(text: HashedText, t: int) -> bool:
    """Whether only blanks stand before token t, and it is not part of a name such as "Mexico In Focus"."""
    start = text.tokens.starts[t]
    is_small = text.kinds[start] == LOWER or text.kinds[start] == HAN
    return is_small and trim_blanks(text.kinds, 0, start) == text.tokens.ends[t - 1]


@inline
def _stop_before(text: HashedText, segments: Segments, k: int) -> int:
    stop = segments.starts[k]
    floor = text.tokens.ends[segments.firsts[k] - 1]
    if segments.marks[k] & BAR_MARK:
        stop = trim_blanks(text.kinds, floor, stop)
        while stop > floor and text.kinds[stop - 1] == SYMBOL and text.folded[stop - 1] != _PERCENT:
            stop -= 1
    return end_before(text.kinds, floor, stop)
