"""Which kinds of set phrase each sentence has."""

from functools import cache

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import DIGIT
from zhaiyao.analysis.keys import Table
from zhaiyao.analysis.phrases import phrase_table, phrases_at
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Codes, Ints, inline, kernel
from zhaiyao.methods.auto.long import phrases

FORMALITY, POINTER, FINDING, AMOUNT = (1 << bit for bit in range(4))
MEASURES = tuple(AMOUNT << bit for bit in range(1, len(phrases.MEASURES) + 1))  # named just before a number

_ANY_MEASURE = sum(MEASURES)
_CURRENCIES = tuple(map(ord, "$€£¥"))
_PERCENT = ord("%")
_REACH = 12  # tokens from the name of a measure to its value


def find_wording(batch: Batch, d: int) -> Ints:
    """The flags of each sentence of document d."""
    _, folded, kinds, _ = batch.characters
    tokens = batch.tokens.of_sentences(batch.bounds[d], batch.bounds[d + 1])
    return _find(folded, kinds, tokens, _table())


@cache
def _table() -> Table:
    lists = {
        FORMALITY: phrases.FORMALITIES,
        POINTER: phrases.POINTERS,
        FINDING: phrases.FINDINGS,
        AMOUNT: phrases.AMOUNTS,
        **dict(zip(MEASURES, phrases.MEASURES, strict=True)),
    }
    return phrase_table((phrase, flag) for flag, listed in lists.items() for phrase in listed.split())


@kernel
def _find(folded: Codes, kinds: Bytes, tokens: Words, table: Table) -> Ints:
    wording = np.zeros(len(tokens.bounds) - 1, np.int64)
    for s in range(len(wording)):
        end = tokens.bounds[s + 1]
        for w in range(tokens.bounds[s], end):
            match = phrases_at(folded, tokens, table, w, end, _ANY_MEASURE)
            wording[s] |= match.flags & (FORMALITY | POINTER | FINDING | AMOUNT)
            if match.longest and _has_number(kinds, tokens, w, min(end, match.end + _REACH)):
                wording[s] |= match.longest
            if folded[tokens.starts[w] - 1] in _CURRENCIES or folded[tokens.ends[w]] == _PERCENT:
                wording[s] |= AMOUNT
    return wording


@inline
def _has_number(kinds: Bytes, tokens: Words, first: int, end: int) -> bool:
    while first < end and kinds[tokens.starts[first]] != DIGIT:
        first += 1
    return first < end
