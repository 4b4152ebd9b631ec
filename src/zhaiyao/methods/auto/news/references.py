"""Words that point back to an earlier sentence, in the middle of a sentence too: 对此, "she says", a bare surname."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import HAN, LOWER, OPEN, QUOTE, SPACE, UPPER
from zhaiyao.analysis.keys import Table, room_for, slot_of
from zhaiyao.analysis.phrases import phrases_at
from zhaiyao.jit import Ints, Singles, helper, inline
from zhaiyao.methods.auto.news import connectives as word
from zhaiyao.methods.auto.news.clause_features import Row, is_chinese
from zhaiyao.methods.auto.news.clauses import Clauses, depth_after_mark
from zhaiyao.methods.auto.news.wording import Text

NONE = -1
_REACH = 12  # sentences in which the thing that is meant is looked for, besides the first
_SHORT_SPEAKER = 3  # tokens: a name with no title, or 报道 or 会议
_PRONOUN_PLACE = 2  # further into its clause, a pronoun can stand for that clause's subject
_T, _H, _E = map(ord, "the")


class Prose(NamedTuple):
    text: Text
    clauses: Clauses
    x: Singles  # the clauses' features
    connectives: Table


@helper
def find_antecedents(prose: Prose) -> Ints:
    """For each sentence, the earlier one that it cannot be read without, or NONE."""
    bounds = prose.text.sentences.bounds
    clauses = prose.clauses
    antecedents = np.full(bounds[-1], NONE)
    for d in range(len(bounds) - 1):
        lead = NONE
        for s in range(bounds[d], bounds[d + 1]):
            if clauses.bounds[s] == clauses.bounds[s + 1]:
                continue
            if lead == NONE:
                lead = s
            else:
                antecedents[s] = antecedent_of(prose, lead, s, clauses.bounds[s])
        if lead != NONE and not is_chinese(
            prose.text, clauses.firsts[clauses.bounds[lead]], clauses.ends[clauses.bounds[lead]]
        ):
            _find_bare_surnames(prose, lead, bounds[d + 1], antecedents)
    return antecedents


@inline
def antecedent_of(prose: Prose, lead: int, s: int, first_clause: int) -> int:
    """Of sentence s as read from this clause on. Only its opening counts, up to the clause that has the subject."""
    text, clauses, x, table = prose
    tokens = text.tokens
    opening = clauses.firsts[first_clause]
    for c in range(first_clause, clauses.bounds[s + 1]):
        depth = unquoted = flags = 0
        scanned = clauses.starts[c]
        t = clauses.firsts[c]
        while t < clauses.ends[c]:
            for i in range(scanned, tokens.starts[t]):
                if OPEN <= text.kinds[i] <= QUOTE:
                    depth = depth_after_mark(text, i, depth)
            _, found, end = phrases_at(text.folded, tokens, table, t, clauses.ends[c], word.ANY)
            if depth == 0 and found:
                antecedent = _meant_by(prose, found, lead, s, opening, t, end, unquoted)
                if antecedent != NONE:
                    return antecedent
                flags |= found
            unquoted += (end - t) * int(depth == 0)
            scanned = tokens.ends[end - 1]
            t = end
        if x[Row.HAS_SUBJECT, c] > 0 and unquoted > 1 and not flags & word.SOURCE:
            break
    return NONE


@inline
def _meant_by(prose: Prose, found: int, lead: int, s: int, opening: int, t: int, end: int, place: int) -> int:
    """The sentence to which the phrase t : end points, if any. `place` counts the clause's tokens before it."""
    text = prose.text
    is_han = text.kinds[text.tokens.starts[t]] == HAN
    if found & word.BACK_REFERENCE or (
        found & word.PRONOUN and place <= _PRONOUN_PLACE * int(is_han) and _is_unnamed(text, opening, t)
    ):
        return previous_prose(prose.clauses, lead, s)
    if found & word.DEMONSTRATIVE and (is_han or place == 0) and end < text.tokens.bounds[s + 1]:
        if _has(text, opening, t, end, 1):
            return NONE
        mention = _first_mention(prose, lead, s, end, 1)
        return previous_prose(prose.clauses, lead, s) if mention == NONE else mention
    if found & word.SHORT_NAME and place == 1:
        return _first_mention(prose, lead, s, t - 1, 2)
    if found & word.SPEECH and is_han and 2 <= place <= _SHORT_SPEAKER:
        return _first_mention(prose, lead, s, t - place, 2)
    return NONE


@inline
def _is_unnamed(text: Text, opening: int, t: int) -> bool:
    """False if an English name comes before token t, outside quotations."""
    depth = 0
    for i in range(text.tokens.starts[opening] - 1, text.tokens.starts[t]):
        if OPEN <= text.kinds[i] <= QUOTE:
            depth = depth_after_mark(text, i, depth)
        elif (
            depth == 0
            and i > text.tokens.starts[opening]
            and text.kinds[i] == UPPER
            and text.kinds[i + 1] == LOWER
        ):
            return False
    return True


@inline
def previous_prose(clauses: Clauses, lead: int, s: int) -> int:
    """The lead's is itself: what it points to is a clause of its own, or nowhere."""
    previous = max(s - 1, lead)
    while previous > lead and clauses.bounds[previous] == clauses.bounds[previous + 1]:
        previous -= 1
    return previous


@inline
def _first_mention(prose: Prose, lead: int, s: int, t: int, length: int) -> int:
    """The first earlier sentence that has these tokens."""
    clauses = prose.clauses
    other = lead
    while other < s:
        first = clauses.bounds[other]
        end = clauses.bounds[other + 1]
        if first < end and _has(prose.text, clauses.firsts[first], clauses.ends[end - 1], t, length):
            return other
        other = max(other + 1, s - _REACH)
    return NONE


@inline
def _has(text: Text, first: int, end: int, t: int, length: int) -> bool:
    """Whether the tokens first : end have the one or two from t."""
    keys = text.tokens.keys
    for other in range(first, end - length + 1):
        if keys[other] == keys[t] and keys[other + length - 1] == keys[t + length - 1]:
            return True
    return False


@helper
def _find_bare_surnames(prose: Prose, lead: int, end: int, antecedents: Ints) -> None:
    """A capitalised word by itself needs the sentence in which it first ended a longer name."""
    text, clauses, _, _ = prose
    tokens = text.tokens
    surnames = np.zeros(room_for(tokens.bounds[end] - tokens.bounds[lead]), np.int64)
    introductions = np.empty_like(surnames)
    for s in range(lead, end):
        if clauses.bounds[s] == clauses.bounds[s + 1]:
            continue
        first = clauses.firsts[clauses.bounds[s]]
        last = clauses.ends[clauses.bounds[s + 1] - 1] - 1
        named = 0  # capitalised words in a row
        for t in range(first, last + 1):
            named = named + 1 if _is_capitalised(text, t) else 0
            if named == 0 or (
                t < last and _is_capitalised(text, t + 1) and text.kinds[tokens.ends[t]] == SPACE
            ):
                continue
            slot = slot_of(surnames, tokens.keys[t])
            if not surnames[slot]:  # a word that first comes by itself is no surname
                surnames[slot] = tokens.keys[t]
                introductions[slot] = (
                    s if named > 1 and not _follows_article(text, t - named, first) else NONE
                )
            elif named == 1 and antecedents[s] == NONE and introductions[slot] != s:
                antecedents[s] = introductions[slot]
            named = 0


@inline
def _is_capitalised(text: Text, t: int) -> bool:
    start = text.tokens.starts[t]
    return text.kinds[start] == UPPER and text.kinds[start + 1] == LOWER


@inline
def _follows_article(text: Text, before: int, first: int) -> bool:
    """Whether a name is that of a thing, as in "the Supreme Court". At `first`, "The" is taken into the name."""
    start = text.tokens.starts[max(before, first)]
    return (
        text.folded[start] == _T
        and text.folded[start + 1] == _H
        and text.folded[start + 2] == _E
        and text.kinds[start + 3] == SPACE
    )
