"""The best phrases that do not repeat one another."""

import numpy as np

from zhaiyao.analysis.characters import HAN, Characters
from zhaiyao.analysis.keys import SEED, Table, extend, key_of, value_of
from zhaiyao.jit import Ints, helper, kernel, signed
from zhaiyao.methods.keyphrases.records import Records
from zhaiyao.methods.keyphrases.words import IS_HAN, IS_POSSESSIVE


@kernel
def choose(text: Characters, words: Records, candidates: Records, stopwords: Table, top: int) -> Ints:
    """A row for each phrase that is taken: its index among the candidates, which are best first, its start and its end.

    None is inside another, or occurs only where it overlaps another. A phrase that is itself listed as a stop word
    is not shown, and nor are its parts.
    """
    chosen = np.empty((min(top, len(candidates)), 3), np.int64)
    count = 0
    taken = {0}
    inside_taken = {0}
    is_covered = np.zeros(len(words), np.bool_)
    for p in range(len(candidates)):
        if count == len(chosen):
            break
        first = candidates[p].first
        end = first + candidates[p].width
        if candidates[p].count == 1 and (is_covered[first] or is_covered[end - 1]):
            continue
        parts = _parts(text, words[first:end])
        is_repeat = parts[-1] in inside_taken
        for part in parts:
            is_repeat |= part in taken
        if is_repeat:
            continue
        taken.add(parts[-1])
        for part in parts:
            inside_taken.add(part)
        is_covered[first:end] = True
        last = words[end - 1]
        # A name that recurs and always has its 's, such as Sotheby's, keeps it.
        drops_possessive = last.traits & IS_POSSESSIVE != 0 and candidates[p].count == 1
        chosen[count, 0] = p
        chosen[count, 1] = words[first].start
        chosen[count, 2] = last.end - 2 * int(drops_possessive)
        is_listed = value_of(stopwords, key_of(text.folded, chosen[count, 1], chosen[count, 2]))
        count += int(end - first == 1 or not is_listed)
    return chosen[:count]


@helper
def _parts(text: Characters, words: Records) -> list[int]:
    """The keys of what a phrase would repeat, with its own last. A unit is a Han character, or a word's stem.

    They are every run of its units, and the whole less one inner unit: 总领馆 for 总领事馆, John Kennedy for
    John F. Kennedy.
    """
    units = []
    for word in words:
        if not word.traits & IS_HAN:
            units.append(word.term)
            continue
        for i in range(word.start, word.end):
            if text.kinds[i] >= HAN:
                units.append(signed(text.folded[i]))
    keys = []
    for missing in range(1, len(units) - 1):
        key = SEED
        for n in range(len(units)):
            key = key if n == missing else extend(key, units[n])
        keys.append(key)
    for first in range(len(units) - 1, -1, -1):
        key = SEED
        for n in range(first, len(units)):
            key = extend(key, units[n])
            keys.append(key)
    return keys
