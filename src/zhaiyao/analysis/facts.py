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
from zhaiyao.analysis.characters import DIGIT, HAN, SYMBOL, UPPER, Characters
from zhaiyao.analysis.cues import HAS_ANTECEDENT, listed_phrases
from zhaiyao.analysis.keys import EMPTY, Table, extend, key_of, keys_of, room_for, slot_of, table_of, value_of
from zhaiyao.analysis.ngrams import pair_key
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Codes, Flags, Ints, helper, inline, signed
from zhaiyao.languages import STOPWORDS

# What a token can be. A word that opens its sentence has a capital whether or not it is a name.
_NEGATION, _NUMBER, _RISE, _FALL, _NAME, _PERHAPS_NAME, _FUNCTION_WORD, _HAN, _SHARED = (
    1 << bit for bit in range(9)
)
_LISTS = {"negations": _NEGATION, "numbers": _NUMBER, "rises": _RISE, "falls": _FALL}

_PLUS = ord("+")
_SEVERAL = -1  # in place of the position of a token that a sentence has more than once
_NEARLY_ALL = 0.75  # of the tokens are shared by sentences that differ in a detail
_LONGEST_REPLACED = 6  # tokens


class Wording(NamedTuple):
    tokens: Words
    cues: Ints
    has_lists: Flags  # for each sentence: its language's negations and numbers are known
    listed: Table  # from a token's key to what it is
    common: Ints  # the keys of a Table: the Han characters, and pairs of them, that common words are made of


class _Side(NamedTuple):
    """One of the two sentences. Each array has an item for each token."""

    keys: Ints
    kinds: Ints
    # Two rows: the key of the token without its first two letters, and without three. So "unsafe" finds "safe".
    stems: Ints
    table: Table  # from each token to its position from 1, and from each pair of tokens to 1


class _Difference(NamedTuple):
    """What one sentence has that the other lacks."""

    kinds: int
    is_small: bool
    replaces_fact: bool  # the other has a different name or number between the same two tokens


def wording_of(batch: Batch) -> Wording:
    return Wording(batch.tokens, batch.cues, batch.has_phrases, *fact_tables())


@cache
def no_wording() -> Wording:
    """An empty stand-in, for a kernel that does not compare facts."""
    none = np.empty(0, np.int64)
    return Wording(Words(none, none, none, none), none, np.empty(0, np.bool_), Table(none, none), none)


@cache
def fact_tables() -> tuple[Table, Ints]:
    """The last two fields of a `Wording`."""
    listed = listed_phrases(_LISTS) + [(word, _FUNCTION_WORD) for word in STOPWORDS]
    listed += [(word.replace("'", "’"), kind) for word, kind in listed if "'" in word]
    words, kinds = zip(*listed, strict=True)
    with files("zhaiyao").joinpath("data/common_words.npz").open("rb") as file:
        common = np.load(file)["keys"]
    return table_of(keys_of(words), np.array(kinds)), common


@inline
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
    own_side = _side(characters, wording, s)
    other_side = _side(characters, wording, other)
    own = _difference(own_side, other_side.table, wording.common)
    theirs = _difference(other_side, own_side.table, wording.common)
    either = own.kinds | theirs.kinds
    if either & _NEGATION or theirs.replaces_fact or (or_adds_fact and own.kinds & (_NUMBER | _NAME)):
        return True
    if (own.kinds & _RISE and theirs.kinds & _FALL) or (own.kinds & _FALL and theirs.kinds & _RISE):
        return True
    # A looser restatement nearly always names a source or a date, and moves phrases about.
    if not (own.is_small and theirs.is_small):
        return False
    return either & (_NUMBER | _NAME) != 0 or _has_swap(own_side, other_side.table)


@helper
def _side(characters: Characters, wording: Wording, s: int) -> _Side:
    _, folded, kinds, _ = characters
    starts, ends, keys, bounds = wording.tokens
    count = bounds[s + 1] - bounds[s]
    own = np.zeros((4, count), np.int64)
    slots = np.zeros((2, room_for(3 * count)), np.int64)
    side = _Side(own[0], own[1], own[2:], Table(slots[0], slots[1]))
    for n in range(count):
        w = bounds[s] + n
        start = starts[w]
        key = keys[w]
        kind = value_of(wording.listed, key)
        is_unit = n > 0 and kinds[starts[w - 1]] == DIGIT and start - ends[w - 1] <= 1
        if kinds[start] == DIGIT:
            key = _with_symbols(folded, kinds, key, start, ends[w])
        if kinds[start] == DIGIT or kinds[ends[w] - 1] == DIGIT or is_unit:
            kind = _NUMBER
        elif kinds[start] != HAN and not kind:
            if not wording.has_lists[s]:  # any word may be a negation or a number
                kind = _NAME
            elif kinds[start] == UPPER:
                kind = _NAME if n else _PERHAPS_NAME
            if ends[w] - start >= 6:
                side.stems[0, n] = key_of(folded, start + 2, ends[w])
                side.stems[1, n] = key_of(folded, start + 3, ends[w])
        side.keys[n] = key
        side.kinds[n] = kind | _HAN if kinds[start] == HAN else kind
        _put(side.table, key, _SEVERAL if value_of(side.table, key) else n + 1)
        if n:
            _put(side.table, pair_key(side.keys[n - 1], key), 1)
    return side


@inline
def _with_symbols(folded: Codes, kinds: Bytes, key: int, start: int, end: int) -> int:
    """A number's key takes in the symbols around it, as in −5% and $5, but not the dash of a range."""
    if kinds[start - 1] == SYMBOL and folded[start - 1] != _PLUS and kinds[start - 2] <= HAN:
        key = extend(key, signed(folded[start - 1]))
    if kinds[end] == SYMBOL and kinds[end + 1] <= HAN:
        key = extend(key, signed(folded[end]))
    return key


@inline
def _put(table: Table, key: int, value: int) -> None:
    slot = slot_of(table.keys, key)
    table.keys[slot] = key
    table.values[slot] = value


@inline
def _difference(side: _Side, other: Table, common: Ints) -> _Difference:
    """Also notes in the side's table the places at which it has a name or number that the other lacks."""
    keys, kinds, _, table = side
    shared = _mark_shared(keys, kinds, other, common)
    found = run_kinds = run_start = 0  # a run is of tokens that are not shared
    replaces_fact = False
    for n in range(len(keys) + 1):
        if n < len(keys) and not kinds[n] & _SHARED:
            has_moved = value_of(other, keys[n]) != 0
            run_kinds |= kinds[n] & ~_NAME if has_moved else kinds[n]
            continue
        is_short = n - run_start <= min(_LONGEST_REPLACED, len(keys) - 1)
        if is_short and run_kinds & (_NUMBER | _NAME | _PERHAPS_NAME):
            before = keys[run_start - 1] if run_start else EMPTY
            place = pair_key(extend(before, run_kinds & _NUMBER), keys[n] if n < len(keys) else EMPTY)
            replaces_fact |= value_of(other, place) != 0
            _put(table, place, 1)
        found |= run_kinds
        run_start = n + 1
        run_kinds = 0
    found = found | _NEGATION if _negates(side, other) else found & ~_NEGATION
    return _Difference(found, shared >= _NEARLY_ALL * len(keys), replaces_fact)


@inline
def _mark_shared(keys: Ints, kinds: Ints, other: Table, common: Ints) -> int:
    """Mark the tokens that the other sentence has too, and the names among the other Han characters.

    A Han character is too common to be shared by itself, so a neighbour must match as well. Returns the count.
    """
    count = 0
    for n in range(len(keys)):
        with_previous = pair_key(keys[n - 1] if n else EMPTY, keys[n])
        with_next = pair_key(keys[n], keys[n + 1] if n + 1 < len(keys) else EMPTY)
        if kinds[n] & _HAN and len(keys) > 1:
            is_shared = value_of(other, with_previous) != 0 or value_of(other, with_next) != 0
        else:
            is_shared = value_of(other, keys[n]) != 0
        if is_shared:
            kinds[n] |= _SHARED
            count += 1
        elif kinds[n] == _HAN and not (
            _has(common, with_next) or _has(common, with_previous) or _has(common, keys[n])
        ):
            kinds[n] |= _NAME
    return count


@inline
def _has(keys: Ints, key: int) -> bool:
    return keys[slot_of(keys, key)] == key


@inline
def _negates(side: _Side, other: Table) -> bool:
    """Whether the sentence negates something that the other has without the negation."""
    keys, kinds, stems, _ = side
    for n in range(len(keys)):
        is_shared = kinds[n] & _SHARED != 0
        if not kinds[n] & _NEGATION:
            if not is_shared and (value_of(other, stems[0, n]) or value_of(other, stems[1, n])):
                return True
        elif n + 1 < len(keys) and kinds[n + 1] & _SHARED:
            if not value_of(other, pair_key(keys[n], keys[n + 1])):
                return True
        elif not is_shared:
            # What it negates may have changed its form, as "did not approve" has from "approved".
            is_near_shared = n + 2 < len(keys) and kinds[n + 2] & _SHARED != 0
            if is_near_shared or n == 0 or not kinds[n] & _HAN:
                return True
    return False


@inline
def _has_swap(side: _Side, other: Table) -> bool:
    """Whether three tokens stand in the opposite order in the other sentence, as those of "A sued B" can.

    Moving one phrase, such as a date, turns no three around.
    """
    furthest = 0  # position in the other sentence so far
    furthest_overtaken = 0  # the same, among tokens that came after one which is further on there
    for n in range(len(side.keys)):
        position = value_of(other, side.keys[n])
        if (
            position <= 0
            or value_of(side.table, side.keys[n]) == _SEVERAL
            or not side.kinds[n] & (_SHARED | _NAME)
        ):
            continue
        if position < furthest_overtaken:
            return True
        if position < furthest:
            furthest_overtaken = position
        furthest = max(furthest, position)
    return False
