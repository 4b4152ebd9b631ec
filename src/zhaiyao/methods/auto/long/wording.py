"""Which kinds of set phrase each sentence has."""

from functools import cache

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import DIGIT
from zhaiyao.analysis.phrases import PhraseTable, may_start, phrase_table, phrases_at
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Codes, Ints, inline, kernel
from zhaiyao.methods.auto.long import phrases

FORMALITY, POINTER, FINDING, TARGET, OF_OTHERS, FORMULA, _NUMBERED, AMOUNT = (1 << bit for bit in range(8))
# A measure counts only where it is named just before a number.
MEASURES = {name: AMOUNT << bit for bit, name in enumerate(phrases.MEASURES, 1)}

_ANY_MEASURE = sum(MEASURES.values())
_ANYWHERE = FORMALITY | POINTER | FINDING | TARGET | OF_OTHERS | AMOUNT
_CURRENCIES = tuple(map(ord, "$€£¥"))
_RELATIONS = tuple(map(ord, "=∈≤≥∑"))
_PERCENT = ord("%")
_REACH = 12  # tokens from the name of a measure to its value


def find_wording(batch: Batch, d: int) -> Ints:
    """The flags of each sentence of document d."""
    _, folded, kinds, _ = batch.characters
    tokens = batch.tokens.of_sentences(batch.bounds[d], batch.bounds[d + 1])
    return _find(folded, kinds, tokens, _table(), batch.characters.bounds.item(d))


@cache
def _table() -> PhraseTable:
    lists = {
        FORMALITY: phrases.FORMALITIES,
        POINTER: phrases.POINTERS,
        _NUMBERED: phrases.NUMBERED,
        FINDING: phrases.FINDINGS,
        TARGET: phrases.TARGETS,
        OF_OTHERS: phrases.OTHERS,
        AMOUNT: phrases.AMOUNTS,
        **{flag: phrases.MEASURES[name] for name, flag in MEASURES.items()},
    }
    return phrase_table((phrase, flag) for flag, listed in lists.items() for phrase in listed.split())


@kernel
def _find(folded: Codes, kinds: Bytes, tokens: Words, table: PhraseTable, offset: int) -> Ints:
    """`offset` is where the document starts in the batch."""
    wording = np.zeros(len(tokens.bounds) - 1, np.int64)
    for s in range(len(wording)):
        end = tokens.bounds[s + 1]
        for w in range(tokens.bounds[s], end):
            wording[s] |= _signs_around(folded, kinds, tokens, w, offset)
            if not may_start(table, tokens.keys, w):
                continue
            match = phrases_at(folded, tokens, table, w, end, _ANY_MEASURE | _NUMBERED)
            wording[s] |= match.flags & _ANYWHERE
            if match.longest == _NUMBERED:
                wording[s] |= POINTER * _has_number(kinds, tokens, w, min(end, match.end + 1))
            elif match.longest and _has_number(kinds, tokens, w, min(end, match.end + _REACH)):
                wording[s] |= match.longest
    return wording


@inline
def _signs_around(folded: Codes, kinds: Bytes, tokens: Words, w: int, offset: int) -> int:
    start = tokens.starts[w]
    if folded[start - 1] in _RELATIONS or (start > offset and folded[start - 2] in _RELATIONS):
        return FORMULA
    is_amount = folded[start - 1] in _CURRENCIES or folded[tokens.ends[w]] == _PERCENT
    return AMOUNT if is_amount and kinds[start] == DIGIT else 0


@inline
def _has_number(kinds: Bytes, tokens: Words, first: int, end: int) -> bool:
    while first < end and kinds[tokens.starts[first]] != DIGIT:
        first += 1
    return first < end
