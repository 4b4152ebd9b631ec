"""The further features of the few candidates that the first network likes best."""

import math
from enum import IntEnum, auto
from itertools import accumulate

import numpy as np

from zhaiyao.jit import Ints, Singles, elementwise, inline, kernel
from zhaiyao.methods.keyphrases.candidates import MOST_WORDS
from zhaiyao.methods.keyphrases.context import add
from zhaiyao.methods.keyphrases.features import FEATURES, Section, transposed
from zhaiyao.methods.keyphrases.gaps import Gap
from zhaiyao.methods.keyphrases.lexicon import ENTRY_SIZE, TOPIC_SIZE, USAGE_SIZE, Entry
from zhaiyao.methods.keyphrases.words import IS_OUTSIDE
from zhaiyao.models.network import names

SHORTLIST = 64  # candidates


class Rivalry(IntEnum):
    """How the first network rates a candidate and those that share its words."""

    LOG_CHANCE = 0
    LOG_RANK = auto()
    SHARE = auto()
    BEST_LONGER = auto()  # of the candidates that have it inside them
    ALL_LONGER = auto()
    BEST_SHORTER = auto()
    ALL_SHORTER = auto()
    BEST_OVERLAPPING = auto()


_COLUMNS = (
    *names(Entry)[: Entry.USAGE],
    *(f"usage_{k}" for k in range(USAGE_SIZE)),
    *(f"topic_{k}" for k in range(TOPIC_SIZE)),
)
_OF_NEIGHBOUR = Entry.USAGE + USAGE_SIZE // 2
# How many columns of each word's entry are taken.
_PLACES = {
    "first_word": Entry.TOPIC.value,
    "last_word": ENTRY_SIZE,
    "mean_word": ENTRY_SIZE,
    "word_before": _OF_NEIGHBOUR,
    "word_after": _OF_NEIGHBOUR,
}
SHORTLIST_FEATURES = (
    *FEATURES,
    *names(Rivalry),
    *(f"section_topic_{k}" for k in range(TOPIC_SIZE)),
    *(f"{place}_{column}" for place, taken in _PLACES.items() for column in _COLUMNS[:taken]),
)
_RIVALRY = len(FEATURES)
_TOPIC = _RIVALRY + len(Rivalry)
_FIRST, _LAST, _MEAN, _BEFORE, _AFTER, _WIDTH = accumulate(_PLACES.values(), initial=_TOPIC + TOPIC_SIZE)
_CUTS_LEFT = FEATURES.index("left_cuts_name")
_CUTS_RIGHT = FEATURES.index("right_cuts_name")
_ALWAYS = 0.999  # a sum of shares, allowing for rounding


@kernel
def describe_shortlist(section: Section, chances: Singles, shortlist: Ints) -> Singles:
    """A row for each of SHORTLIST_FEATURES, and a column for each of the shortlist, which is best first."""
    words, entries, topic, candidates, occurrences, _ = section
    x = np.zeros((len(shortlist), _WIDTH), np.float32)
    ranks = np.full(len(candidates), -1)
    total_chance = chances.sum() + 1e-6
    for rank, p in enumerate(shortlist):
        ranks[p] = rank
        row = x[rank]
        for k in elementwise(_RIVALRY):
            row[k] = section.x[k, p]
        row[_RIVALRY + Rivalry.LOG_CHANCE] = math.log(chances[p] + 1e-4)
        row[_RIVALRY + Rivalry.LOG_RANK] = math.log(rank + 1)
        row[_RIVALRY + Rivalry.SHARE] = chances[p] / total_chance
        add(topic, 1.0, row[_TOPIC:_FIRST])
        first = candidates[p].first
        size = candidates[p].width
        add(entries[first], 1.0, row[_FIRST:_LAST])
        add(entries[first + size - 1], 1.0, row[_LAST:_MEAN])
        for w in range(first, first + size):
            add(entries[w], 1 / size, row[_MEAN:_BEFORE])
    for n in range(len(occurrences)):
        p, first = occurrences[n]
        if ranks[p] < 0:
            continue
        row = x[ranks[p]]
        end = first + candidates[p].width
        share = 1 / candidates[p].count
        if first > 0 and words[first].before <= Gap.LINK:
            add(entries[first - 1], share, row[_BEFORE:_AFTER])
        if end < len(words) and words[end].before <= Gap.LINK:
            add(entries[end], share, row[_AFTER:])
        _add_rivals(section, chances, n, row[_RIVALRY:])
    return transposed(x)


@inline
def _add_rivals(section: Section, chances: Singles, n: int, x: Singles) -> None:
    """From the occurrences that overlap occurrence n, which are near it in the list."""
    _, _, _, candidates, occurrences, _ = section
    p, first = occurrences[n]
    end = first + candidates[p].width
    share = 1 / candidates[p].count
    m = n
    while m > 0 and occurrences[m - 1, 1] > first - MOST_WORDS:
        m -= 1
    while m < len(occurrences) and occurrences[m, 1] < end:
        rival, rival_first = occurrences[m]
        rival_end = rival_first + candidates[rival].width
        m += 1
        if rival == p or rival_end <= first:
            continue
        if rival_first <= first and rival_end >= end:
            x[Rivalry.BEST_LONGER] = max(x[Rivalry.BEST_LONGER], chances[rival])
            x[Rivalry.ALL_LONGER] += share * chances[rival]
        elif rival_first >= first and rival_end <= end:
            x[Rivalry.BEST_SHORTER] = max(x[Rivalry.BEST_SHORTER], chances[rival])
            x[Rivalry.ALL_SHORTER] += share * chances[rival]
        else:
            x[Rivalry.BEST_OVERLAPPING] = max(x[Rivalry.BEST_OVERLAPPING], chances[rival])


@kernel
def best_candidates(section: Section, chances: Singles, size: int) -> Ints:
    """Best first. It passes over what is only ever a piece of a name, and what has no place in the text."""
    best = np.empty(min(size, len(chances)) + 1, np.int64)
    count = 0
    for p in range(len(chances)):
        if count == len(best) - 1 and (count == 0 or chances[p] <= chances[best[count - 1]]):
            continue
        if section.words[section.candidates[p].first].traits & IS_OUTSIDE:
            continue
        if max(section.x[_CUTS_LEFT, p], section.x[_CUTS_RIGHT, p]) > _ALWAYS:
            continue
        place = count
        while place > 0 and chances[best[place - 1]] < chances[p]:
            best[place] = best[place - 1]
            place -= 1
        best[place] = p
        count = min(count + 1, len(best) - 1)
    return best[:count]
