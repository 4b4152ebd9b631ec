"""Whether two sentences that look alike state different facts.

They conflict if one negates the other, or has a fall for its rise, or another name or number in the same
place, or the same parties in swapped roles. Chinese has no capitals, so a character counts as part of a name
unless it is in a common word.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import DIGIT, HAN, LOWER, SYMBOL, UPPER, Characters
from zhaiyao.analysis.cues import HAS_ANTECEDENT, listed_phrases
from zhaiyao.analysis.keys import Table, extend, key_of, keys_of, room_for, slot_of, table_of, value_of
from zhaiyao.analysis.ngrams import pair_key
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Codes, Flags, Ints, helper, inline, signed
from zhaiyao.languages import STOPWORDS

# What a token can be.
_NEGATION, _NUMBER, _RISE, _FALL, _NAME, _PERHAPS_NAME, _FUNCTION_WORD = (1 << bit for bit in range(7))
_LISTS = {"negations": _NEGATION, "numbers": _NUMBER, "rises": _RISE, "falls": _FALL}

CODE_BITS = 21  # a pair of characters is first << CODE_BITS | second
_PLUS = ord("+")
_SEVERAL = -1  # in place of the position of a token that a sentence has more than once
_NEARLY_ALL = 0.75  # of the tokens are shared by sentences that differ in a detail
_LONGEST_REPLACED = 6  # tokens


class Wording(NamedTuple):
    tokens: Words
    cues: Ints
    has_lists: Flags  # for each sentence: its language's negations and numbers are known
    listed: Table  # from a token's key to what it is
    common: Ints  # in order: the Han characters, and pairs of them, that common words are made of


class _Difference(NamedTuple):
    """What one sentence has that another lacks."""

    kinds: int
    is_small: bool
    replaces_fact: bool  # the other has a different name or number between the same two tokens


def wording_of(batch: Batch) -> Wording:
    return Wording(batch.tokens, batch.cues, batch.has_phrases, *_tables())


@cache
def no_wording() -> Wording:
    """For a kernel that will not read it."""
    none = np.empty(0, np.int64)
    return Wording(Words(none, none, none, none), none, np.empty(0, np.bool_), Table(none, none), none)


@cache
def _tables() -> tuple[Table, Ints]:
    listed = listed_phrases(_LISTS) + [(word, _FUNCTION_WORD) for word in STOPWORDS]
    listed += [(word.replace("'", "’"), kind) for word, kind in listed if "'" in word]
    words, kinds = zip(*listed, strict=True)
    with files("zhaiyao").joinpath("data/common_words.npz").open("rb") as file:
        common = np.load(file)["steps"].cumsum()
    return table_of(keys_of(words), np.array(kinds)), common


@helper
def states_other_fact(
    characters: Characters, wording: Wording, s: int, other: int, or_adds_one: bool
) -> bool:
    """Whether sentence s conflicts with the other, or if that is asked, has a name or number that it lacks.

    Two that open with "It" are about different things if the sentences before them are.
    """
    if _differs(characters, wording, s, other, or_adds_one):
        return True
    both_refer_back = wording.cues[s] & wording.cues[other] & HAS_ANTECEDENT != 0
    return both_refer_back and _differs(characters, wording, s - 1, other - 1, or_adds_one)


@helper
def _differs(characters: Characters, wording: Wording, s: int, other: int, or_adds_fact: bool) -> bool:
    own_index = _index(characters, wording.tokens, s)
    other_index = _index(characters, wording.tokens, other)
    own = _difference(characters, wording, s, own_index, other_index)
    theirs = _difference(characters, wording, other, other_index, own_index)
    either = own.kinds | theirs.kinds
    if either & _NEGATION or theirs.replaces_fact or (or_adds_fact and own.kinds & (_NUMBER | _NAME)):
        return True
    if (own.kinds & _RISE and theirs.kinds & _FALL) or (own.kinds & _FALL and theirs.kinds & _RISE):
        return True
    # A looser restatement nearly always names a source or a date, and moves phrases about.
    if not (own.is_small and theirs.is_small):
        return False
    return either & (_NUMBER | _NAME) != 0 or _has_swap(characters, wording, s, own_index, other_index)


@helper
def _index(characters: Characters, tokens: Words, s: int) -> Table:
    """From each token of a sentence to its position from 1, and from each pair of tokens to 1."""
    first = tokens.bounds[s]
    end = tokens.bounds[s + 1]
    size = room_for(3 * (end - first))
    index = Table(np.zeros(size, np.int64), np.zeros(size, np.int64))
    for w in range(first, end):
        key = _key(characters, tokens, w)
        _put(index, key, _SEVERAL if value_of(index, key) else w - first + 1)
        if w > first:
            _put(index, pair_key(tokens.keys[w - 1], tokens.keys[w]), 1)
    return index


@inline
def _put(table: Table, key: int, value: int) -> None:
    slot = slot_of(table.keys, key)
    table.keys[slot] = key
    table.values[slot] = value


@inline
def _key(characters: Characters, tokens: Words, w: int) -> int:
    """A number's key takes in the symbols around it, as in −5% and $5."""
    _, folded, kinds, _ = characters
    key = tokens.keys[w]
    before = tokens.starts[w] - 1
    if kinds[before + 1] == DIGIT:
        if kinds[before] == SYMBOL and folded[before] != _PLUS and kinds[before - 1] <= HAN:
            key = extend(key, signed(folded[before]))
        if kinds[tokens.ends[w]] == SYMBOL and kinds[tokens.ends[w] + 1] <= HAN:
            key = extend(key, signed(folded[tokens.ends[w]]))
    return key


@inline
def _difference(characters: Characters, wording: Wording, s: int, own: Table, other: Table) -> _Difference:
    """Also notes in the sentence's own index the places at which it has a name or number that the other lacks."""
    tokens = wording.tokens
    first = tokens.bounds[s]
    end = tokens.bounds[s + 1]
    kinds = shared = 0
    run_start = first  # of the tokens that are not shared
    run_kinds = 0
    replaces_fact = False
    for w in range(first, end + 1):
        if w < end and _negates(characters, wording, s, w, other):
            kinds |= _NEGATION
        if w < end and not _is_shared(characters, tokens, s, w, other):
            kind = _kind(characters, wording, s, w) & ~_NEGATION
            run_kinds |= kind & ~_NAME if value_of(other, tokens.keys[w]) else kind  # it has only moved
            continue
        is_short = w - run_start <= min(_LONGEST_REPLACED, end - first - 1)
        if is_short and run_kinds & (_NUMBER | _NAME | _PERHAPS_NAME):
            before = tokens.keys[run_start - 1] if run_start > first else 0
            place = pair_key(extend(before, run_kinds & _NUMBER), tokens.keys[w] if w < end else 0)
            replaces_fact |= value_of(other, place) != 0
            _put(own, place, 1)
        kinds |= run_kinds
        shared += w < end
        run_start = w + 1
        run_kinds = 0
    return _Difference(kinds, shared >= _NEARLY_ALL * (end - first), replaces_fact)


@inline
def _negates(characters: Characters, wording: Wording, s: int, w: int, other: Table) -> bool:
    """Whether token w negates something that the other sentence has without it."""
    tokens = wording.tokens
    is_shared = _is_shared(characters, tokens, s, w, other)
    if not value_of(wording.listed, tokens.keys[w]) & _NEGATION:
        return not is_shared and _negates_by_prefix(characters, tokens, w, other)
    for following in range(w + 1, min(w + 3, tokens.bounds[s + 1])):  # as in "did not really work"
        if _is_shared(characters, tokens, s, following, other):
            return not is_shared or (
                following == w + 1 and not value_of(other, pair_key(tokens.keys[w], tokens.keys[following]))
            )
    # The verb may have changed its form, as "did not approve" against "approved".
    return not is_shared and (w == tokens.bounds[s] or characters.kinds[tokens.starts[w]] != HAN)


@inline
def _is_shared(characters: Characters, tokens: Words, s: int, w: int, other: Table) -> bool:
    """A Han character is too common to count by itself, so a neighbour must match as well."""
    keys = tokens.keys
    if characters.kinds[tokens.starts[w]] != HAN or tokens.bounds[s + 1] - tokens.bounds[s] == 1:
        return value_of(other, _key(characters, tokens, w)) != 0
    if w > tokens.bounds[s] and value_of(other, pair_key(keys[w - 1], keys[w])):
        return True
    return w + 1 < tokens.bounds[s + 1] and value_of(other, pair_key(keys[w], keys[w + 1])) != 0


@inline
def _negates_by_prefix(characters: Characters, tokens: Words, w: int, other: Table) -> bool:
    """As "unsafe" and "disagree" do "safe" and "agree"."""
    start = tokens.starts[w]
    end = tokens.ends[w]
    if characters.kinds[start] < LOWER or end - start < 6:
        return False
    after_two = value_of(other, key_of(characters.folded, start + 2, end))
    return after_two != 0 or value_of(other, key_of(characters.folded, start + 3, end)) != 0


@inline
def _kind(characters: Characters, wording: Wording, s: int, w: int) -> int:
    _, folded, kinds, _ = characters
    starts, ends, keys, bounds = wording.tokens
    start = starts[w]
    listed = value_of(wording.listed, keys[w])
    is_unit = w > bounds[s] and kinds[starts[w - 1]] == DIGIT and start - ends[w - 1] <= 1
    if kinds[start] == DIGIT or kinds[ends[w] - 1] == DIGIT or is_unit:
        return _NUMBER
    if listed:
        return listed
    if kinds[start] == HAN:
        return 0 if _is_in_common_word(folded, start, wording.common) else _NAME
    if not wording.has_lists[s]:  # any word may be a negation or a number
        return _NAME
    if kinds[start] == UPPER:
        return _PERHAPS_NAME if w == bounds[s] else _NAME
    return 0


@inline
def _is_in_common_word(folded: Codes, i: int, common: Ints) -> bool:
    code = signed(folded[i])
    return (
        _contains(common, code)
        or _contains(common, signed(folded[i - 1]) << CODE_BITS | code)
        or _contains(common, code << CODE_BITS | signed(folded[i + 1]))
    )


@inline
def _contains(ordered: Ints, value: int) -> bool:
    low = 0
    high = len(ordered) - 1
    while low < high:
        middle = (low + high) // 2
        if ordered[middle] < value:
            low = middle + 1
        else:
            high = middle
    return ordered[low] == value


@inline
def _has_swap(characters: Characters, wording: Wording, s: int, own: Table, other: Table) -> bool:
    """Whether three tokens stand in the opposite order in the other sentence, as those of "A sued B" can.

    Moving one phrase, such as a date, turns no three around.
    """
    tokens = wording.tokens
    furthest = 0  # position in the other sentence so far
    furthest_overtaken = 0  # the same, among tokens that came after one which is further on there
    for w in range(tokens.bounds[s], tokens.bounds[s + 1]):
        key = _key(characters, tokens, w)
        position = value_of(other, key)
        if position <= 0 or value_of(own, key) == _SEVERAL:
            continue
        if not _is_shared(characters, tokens, s, w, other) and not _kind(characters, wording, s, w) & _NAME:
            continue
        if position < furthest_overtaken:
            return True
        if position < furthest:
            furthest_overtaken = position
        furthest = max(furthest, position)
    return False
