"""Words that point back to an earlier sentence, in the middle of a sentence too: 对此, "she says", a bare surname."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import (
    CLOSE,
    COLON,
    COMMA,
    HAN,
    LOWER,
    OPEN,
    QUOTE,
    SPACE,
    UPPER,
    trim_blanks,
)
from zhaiyao.analysis.keys import room_for, slot_of
from zhaiyao.analysis.layout import Role
from zhaiyao.analysis.phrases import PhraseTable, may_start, phrases_at
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Codes, Flags, Ints, helper, inline, unsigned
from zhaiyao.methods.auto.news import connectives as word
from zhaiyao.methods.auto.news import wording
from zhaiyao.methods.auto.news.clauses import depth_after_mark, is_chinese
from zhaiyao.methods.auto.news.pieces import LIST_COMMA
from zhaiyao.methods.auto.news.wording import WordingWeights

NONE = -1
_REACH = 12  # sentences in which the thing that is meant is looked for, besides the first
_SHORT_SPEAKER = 3  # tokens: a name with no title, or 报道 or 会议
_PRONOUN_PLACE = 2  # further into its clause, a pronoun can stand for that clause's subject
_SHORT_OPENING = 8  # tokens; so few do not name what a 该 or a 对此 after them points to
_LONGEST_OPENING = 40
_T, _H, _E = map(ord, "the")


class Passage(NamedTuple):
    """The articles' own text."""

    folded: Codes
    kinds: Bytes
    tokens: Words
    table: WordingWeights
    pointers: PhraseTable  # the connectives that can point back


class Place(NamedTuple):
    """A sentence, with the first one of its article's prose and the one before it."""

    sentence: int
    lead: int
    previous: int


class References(NamedTuple):
    """For each sentence."""

    antecedents: Ints  # the earlier one that it cannot be read without, or NONE
    names_speaker: Flags  # it ends with a Chinese verb of saying, and the words were in the sentence before


@helper
def find_references(passage: Passage, sentence_bounds: Ints, roles: Ints, links: Ints) -> References:
    """`links` says how many of each sentence's first tokens to pass over."""
    bounds = passage.tokens.bounds
    antecedents = np.full(len(roles), NONE)
    names_speaker = np.zeros(len(roles), np.bool_)
    for d in range(len(sentence_bounds) - 1):
        lead = previous = NONE
        for s in range(sentence_bounds[d], sentence_bounds[d + 1]):
            if bounds[s] == bounds[s + 1] or roles[s] > Role.ITEM:
                continue
            if lead == NONE:
                lead = s
            elif _ends_with_bare_attribution(passage, bounds[s], bounds[s + 1]):
                antecedents[s] = previous
                names_speaker[s] = passage.kinds[passage.tokens.starts[bounds[s + 1] - 1]] == HAN
            else:
                antecedents[s] = antecedent_of(passage, Place(s, lead, previous), bounds[s] + links[s])
            previous = s
        if lead != NONE and not is_chinese(
            passage.kinds, passage.tokens.starts, bounds[lead], bounds[lead + 1]
        ):
            _find_bare_surnames(passage, roles, lead, sentence_bounds[d + 1], antecedents)
    return References(antecedents, names_speaker)


@inline
def antecedent_of(passage: Passage, place: Place, opening: int) -> int:
    """Of a sentence as read from this token on. Only its start counts, up to the clause that has the subject."""
    folded, kinds, tokens, table, pointers = passage
    last = tokens.bounds[place.sentence + 1]
    depth = int(kinds[tokens.starts[opening] - 1] == OPEN) * 2
    depth += int(kinds[tokens.starts[opening] - 1] == QUOTE)
    clause = t = opening
    in_clause = in_sentence = 0  # tokens so far, outside quotations
    is_source = is_speech = has_subject = False
    while t < last and in_sentence < _LONGEST_OPENING:
        if depth == 0:
            passed = _count_plain(tokens, pointers, t, min(last, t + _LONGEST_OPENING - in_sentence) - 1)
            t += passed
            in_clause += passed
            in_sentence += passed
        end = t + 1
        if depth == 0 and may_start(pointers, tokens.keys, t):
            _, found, end = phrases_at(folded, tokens, pointers, t, last, word.ANY)
            is_source |= found & word.SOURCE != 0
            is_speech |= found & word.SPEECH != 0
            if found & (word.NAMING if has_subject else word.POINTING):
                antecedent = _meant_by(passage, place, found, opening, t, end, in_clause)
                if antecedent != NONE:
                    return antecedent
        in_clause += (end - t) * int(depth == 0)
        in_sentence += (end - t) * int(depth == 0)
        for i in range(tokens.ends[unsigned(end - 1)], tokens.starts[unsigned(min(end, last - 1))]):
            if OPEN <= kinds[i] <= QUOTE:
                depth = depth_after_mark(folded, kinds, i, depth)
            elif depth == 0 and COMMA <= kinds[i] <= COLON and folded[i] != LIST_COMMA:
                if in_clause > 1 and not is_source and not has_subject:
                    has_subject = wording.has_subject(table, kinds, tokens, clause, end)
                if has_subject and in_sentence > _SHORT_OPENING and not is_speech:
                    return NONE
                clause = end
                in_clause = 0
                is_source = is_speech = False
        t = end
    return NONE


@inline
def _count_plain(tokens: Words, pointers: PhraseTable, first: int, end: int) -> int:
    """How many of the tokens first : end in a row start no pointer, and are followed by no mark or space."""
    t = first
    while t < end and tokens.ends[unsigned(t)] == tokens.starts[unsigned(t + 1)]:
        if may_start(pointers, tokens.keys, t):
            break
        t += 1
    return t - first


@inline
def _meant_by(passage: Passage, place: Place, found: int, opening: int, t: int, end: int, before: int) -> int:
    """The sentence to which the phrase t : end points, if any. `before` counts its clause's earlier tokens."""
    tokens = passage.tokens
    last = tokens.bounds[place.sentence + 1]
    is_han = passage.kinds[tokens.starts[t]] == HAN
    if found & word.BACK_REFERENCE:
        return place.previous
    if found & word.UNNAMED and before == 0:
        mention = _first_mention(tokens, place, end - 1 - int(is_han), 1 + int(is_han))
        return place.lead if mention == NONE else mention
    if found & word.PRONOUN and before <= _PRONOUN_PLACE * int(is_han) and _is_unnamed(passage, opening, t):
        return place.previous
    if found & word.DEMONSTRATIVE and (is_han or t == opening) and end < last:
        if _has(tokens.keys, opening, t, end, 1):
            return NONE
        mention = _first_mention(tokens, place, end, min(2, last - end))
        if mention == NONE:
            mention = _first_mention(tokens, place, end, 1)
        return place.previous if mention == NONE else mention
    if found & word.SHORT_NAME and before == 1:
        return _first_mention(tokens, place, t - 1, 2)
    if found & word.SPEECH and is_han and 2 <= before <= _SHORT_SPEAKER:
        return _first_mention(tokens, place, t - before, 2)
    return NONE


@inline
def _ends_with_bare_attribution(passage: Passage, first: int, end: int) -> bool:
    """As in "…, she says", or in a sentence that only names who spoke the quotation before it."""
    folded, kinds, tokens, _, pointers = passage
    for t in range(max(first + 1, end - 2), end):
        if not may_start(pointers, tokens.keys, t):
            continue
        match = phrases_at(folded, tokens, pointers, t, end, word.ANY)
        if match.end < end or not match.longest & word.SPEECH:
            continue
        if CLOSE <= kinds[trim_blanks(kinds, 1, tokens.starts[first]) - 1] <= QUOTE:
            return kinds[tokens.starts[t]] == HAN
        speaker = phrases_at(folded, tokens, pointers, t - 1, t, word.PRONOUN)
        is_set_off = tokens.starts[t - 1] - tokens.ends[max(t - 2, first)] > int(
            kinds[tokens.starts[t]] != HAN
        )
        return speaker.longest != 0 and is_set_off and _is_unnamed(passage, first, t - 1)
    return False


@inline
def _is_unnamed(passage: Passage, opening: int, t: int) -> bool:
    """False if an English name comes before token t, outside quotations."""
    folded, kinds, tokens, _, _ = passage
    start = tokens.starts[opening]
    depth = 0
    for i in range(start - 1, tokens.starts[t]):
        if OPEN <= kinds[i] <= QUOTE:
            depth = depth_after_mark(folded, kinds, i, depth)
        elif depth == 0 and i > start and kinds[i] == UPPER and kinds[i + 1] == LOWER:
            return False
    return True


@inline
def _first_mention(tokens: Words, place: Place, t: int, length: int) -> int:
    """The first earlier sentence that has these tokens."""
    other = place.lead
    while other < place.sentence:
        if _has(tokens.keys, tokens.bounds[other], tokens.bounds[other + 1], t, length):
            return other
        other = max(other + 1, place.sentence - _REACH)
    return NONE


@inline
def _has(keys: Ints, first: int, end: int, t: int, length: int) -> bool:
    """Whether the tokens first : end have the one or two from t."""
    wanted = keys[t]
    for other in range(first, end - length + 1):
        if keys[unsigned(other)] == wanted and keys[other + length - 1] == keys[t + length - 1]:
            return True
    return False


@helper
def _find_bare_surnames(passage: Passage, roles: Ints, lead: int, end: int, antecedents: Ints) -> None:
    """A capitalised word by itself needs the sentence in which it first ended a longer name."""
    folded, kinds, tokens, _, _ = passage
    starts, ends, keys, bounds = tokens
    surnames = np.zeros(room_for(bounds[end] - bounds[lead]), np.int64)
    introductions = np.empty_like(surnames)
    for s in range(lead, end):
        first = bounds[s]
        last = bounds[s + 1] - 1
        named = 0  # capitalised words in a row
        for t in range(first, last + 1 if roles[s] <= Role.ITEM else first):
            named = named + 1 if _is_capitalised(kinds, starts[t]) else 0
            if named == 0 or (t < last and _is_capitalised(kinds, starts[t + 1]) and kinds[ends[t]] == SPACE):
                continue
            slot = slot_of(surnames, keys[t])
            if not surnames[slot]:  # a word that first comes by itself is no surname
                surnames[slot] = keys[t]
                is_person = named > 1 and not _is_article(folded, kinds, starts[max(t - named, first)])
                introductions[slot] = s if is_person else NONE
            elif named == 1 and antecedents[s] == NONE and introductions[slot] != s:
                antecedents[s] = introductions[slot]
            named = 0


@inline
def _is_capitalised(kinds: Bytes, start: int) -> bool:
    return kinds[start] == UPPER and kinds[start + 1] == LOWER


@inline
def _is_article(folded: Codes, kinds: Bytes, start: int) -> bool:
    """A name after it is that of a thing, as in "the Supreme Court"."""
    return (
        folded[start] == _T
        and folded[start + 1] == _H
        and folded[start + 2] == _E
        and kinds[start + 3] == SPACE
    )
