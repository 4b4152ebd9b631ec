"""The runs of words in a section that could be keyphrases, and where each occurs."""

from typing import Any, NamedTuple

import numpy as np

from zhaiyao.analysis.keys import SEED, extend, room_for, slot_of
from zhaiyao.jit import Ints, helper, inline
from zhaiyao.methods.keyphrases.gaps import Gap
from zhaiyao.methods.keyphrases.records import KEY, Records, record_type
from zhaiyao.methods.keyphrases.words import (
    IS_ALL_CAPITALS,
    IS_BANNED,
    IS_CAPITALISED,
    IS_HAN,
    IS_NUMBER,
    IS_OF,
    IS_OUTSIDE,
    IS_POSSESSIVE,
    IS_STOP,
    IS_WRAPPED,
)

MOST_WORDS = 8
_MOST_WORDS_UNMARKED = 5  # in a phrase that occurs once and has no quotes or capitals to mark it
_MOST_CHARACTERS = 80
_DEFECTS = IS_WRAPPED | IS_POSSESSIVE | IS_ALL_CAPITALS

CANDIDATE = record_type(
    [
        ("key", KEY),
        ("first", np.int32),  # the first word of the occurrence that is shown
        ("width", np.int32),  # in words
        ("count", np.int32),
        ("defects", np.int32),  # of the occurrence that is shown
    ]
)


class Runs(NamedTuple):
    """Every run of words that no punctuation interrupts. Equal runs have one number, from 1."""

    numbers: Ints  # [size, first word]; 0 where there is no run
    keys: Ints  # by number
    counts: Ints


@helper
def find_runs(words: Records) -> Runs:
    # The spare row and column let a run be extended by a word on either side with no test of bounds.
    numbers = np.zeros((MOST_WORDS + 2, len(words) + 1), np.int64)
    keys = np.zeros(MOST_WORDS * len(words) + 1, np.int64)
    counts = np.zeros(len(keys), np.int64)
    seen = np.zeros((2, room_for(len(keys) * 2 // 3)), np.int64)
    total = 0
    for first in range(len(words)):
        key = SEED
        for last in range(first, min(first + MOST_WORDS, len(words))):
            word = words[last]
            if last > first and word.before > Gap.LINK:
                break
            key = extend(key, word.term)
            slot = slot_of(seen[0], key)
            if seen[1, slot] == 0:
                total += 1
                seen[0, slot] = key
                seen[1, slot] = total
                keys[total] = key
            numbers[last - first + 1, first] = seen[1, slot]
            counts[seen[1, slot]] += 1
    return Runs(numbers, keys, counts)


@helper
def find_candidates(words: Records, runs: Runs) -> tuple[Records, Ints]:
    """The candidates, and a row for each occurrence, in the text's order: its candidate and its first word."""
    candidates = np.empty(len(runs.keys), CANDIDATE)
    occurrences = np.empty((len(runs.keys), 2), np.int64)
    places = np.full(len(runs.keys), -1)  # of each run among the candidates
    distinct = 0
    total = 0
    for first in range(len(words)):
        if not _can_open(words, first):
            continue
        defects = 0
        for size in range(1, MOST_WORDS + 1):
            number = runs.numbers[size, first]
            if number == 0:
                break
            traits = words[first + size - 1].traits
            if traits & IS_BANNED:
                break
            defects += _MOST_CHARACTERS if traits & IS_OUTSIDE else int(traits & _DEFECTS != 0)
            if not _is_candidate(words, first, first + size - 1, runs):
                continue
            if places[number] < 0:
                places[number] = distinct
                candidates[distinct].key = runs.keys[number]
                candidates[distinct].width = size
                candidates[distinct].count = 0
                distinct += 1
            candidate = candidates[places[number]]
            if candidate.count == 0 or defects < candidate.defects:
                candidate.first = first
                candidate.defects = defects
            candidate.count += 1
            occurrences[total, 0] = places[number]
            occurrences[total, 1] = first
            total += 1
    return candidates[:distinct], occurrences[:total]


@inline
def _can_open(words: Records, w: int) -> bool:
    """The rest of a bonded word cannot, and nor can the unit of a number: 1484|例."""
    word = words[w]
    if word.before != Gap.NONE:
        return word.before != Gap.BOND
    return not (_is_one_han(word) and w > 0 and words[w - 1].traits & IS_NUMBER != 0)


@inline
def _is_one_han(word: Any) -> bool:
    return word.traits & IS_HAN != 0 and word.end - word.start == 1


@inline
def _is_quoted(words: Records, first: int, last: int) -> bool:
    before = words[first].before
    return before == words[last].after and (before == Gap.QUOTE or before == Gap.TITLE_MARK)


@inline
def _is_candidate(words: Records, first: int, last: int, runs: Runs) -> bool:
    head = words[first]
    tail = words[last]
    if tail.after == Gap.BOND:
        return False
    if not 1 < tail.end - head.start <= _MOST_CHARACTERS or not _has_content(words, first, last):
        return False
    if _is_quoted(words, first, last):
        return True
    size = last - first + 1
    count = runs.counts[runs.numbers[size, first]]
    if not _can_be_edge(head, head.after, count, runs.counts[runs.numbers[size - 1, first + 1]]):
        return False
    if not _can_be_edge(tail, tail.before, count, runs.counts[runs.numbers[size - 1, first]]):
        return False
    if count > 1 or head.traits & tail.traits & IS_CAPITALISED:
        return True
    return size <= _MOST_WORDS_UNMARKED and _is_plain_term(words, first, last)


@inline
def _is_plain_term(words: Records, first: int, last: int) -> bool:
    """Whether its only stop words are "of" and bonded ones, and only a name has a number after it."""
    for w in range(first, last + 1):
        is_bonded = words[w].before == Gap.BOND or words[w].after == Gap.BOND
        if words[w].traits & (IS_STOP | IS_OF) == IS_STOP and not is_bonded:
            return False
    ends_with_number = words[last].traits & IS_NUMBER != 0 and words[last].before != Gap.BOND
    return not ends_with_number or words[first].traits & (IS_CAPITALISED | IS_HAN) != 0


@inline
def _can_be_edge(word: Any, inner_gap: int, count: int, count_without: int) -> bool:
    """A stop word cannot, unless it is bonded (in-situ) or the segmenter has cut it from a name (大运|会).

    The sign of such a cut is one Han character, without which the rest of the phrase hardly occurs.
    """
    if not word.traits & IS_STOP or inner_gap == Gap.BOND:
        return True
    return _is_one_han(word) and count > max(1, 0.7 * count_without)


@inline
def _has_content(words: Records, first: int, last: int) -> bool:
    for w in range(first, last + 1):
        traits = words[w].traits
        if not traits & IS_NUMBER and (not traits & IS_STOP or (traits & IS_CAPITALISED and first < last)):
            return True
    return False
