"""From words to the terms that are counted: stop words out, English stemmed."""

import threading
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

import numpy as np
import Stemmer

from zhaiyao.analysis.characters import DIGIT, Characters, fold
from zhaiyao.analysis.keys import EMPTY, Table, empty_table, insert_all, keys_of, table_of, value_of
from zhaiyao.analysis.words import Words, spellings
from zhaiyao.jit import Bytes, Ints, kernel

_MOST_STEMS = 60_000
_LONGEST_STEMMED = 40


@cache
def default_stopwords() -> frozenset[str]:
    lines = files("zhaiyao").joinpath("data/stopwords.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def stop_table(stopwords: Iterable[str]) -> Table:
    words = [form for word in stopwords for form in {word.strip(), word.strip().replace("'", "’")}]
    return table_of(keys_of(words), np.ones(len(words), np.int64))


class _Stems(threading.local):
    """The key of the stem of each word that this thread has met."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.table, self.count = empty_table(_MOST_STEMS), 0

    def remember(self, words: Ints, stems: Ints) -> None:
        if self.count + len(words) > _MOST_STEMS:
            self.forget()
        insert_all(self.table, words[:_MOST_STEMS], stems[:_MOST_STEMS])
        self.count += len(words)


_stems = _Stems()


def terms_of(batch: Characters, words: Words, stop: Table) -> Ints:
    """The key of each word's stem, or EMPTY for a stop word."""
    terms, unmet = np.empty_like(words.keys), np.empty_like(words.keys)
    if count := _known_terms(words, batch.kinds, stop, _stems.table, terms, unmet):
        keys, firsts, places = np.unique(words.keys[unmet[:count]], return_index=True, return_inverse=True)
        stems = keys_of(stem(list(spellings(batch.folded, batch.kinds, words, unmet[firsts]))))
        terms[unmet[:count]] = stems[places]
        _stems.remember(keys, stems)
    return terms


def term_keys(words: Sequence[str]) -> Ints:
    """The keys that these words would have as terms."""
    return keys_of(stem(fold("\0".join(words)).split("\0"))[: len(words)])


def stem(words: Sequence[str]) -> list[str]:
    # A stemmer serves one thread, and takes a microsecond to make.
    return Stemmer.Stemmer("english", 0).stemWords([word.replace("’", "'") for word in words])


@kernel
def _known_terms(words: Words, kinds: Bytes, stop: Table, stems: Table, terms: Ints, unmet: Ints) -> int:
    """Fill in `terms`, listing in `unmet` the words whose stem is not yet known."""
    starts, ends, keys, _ = words
    count = 0
    for w in range(len(terms)):
        terms[w] = keys[w] * (1 - value_of(stop, keys[w]))
        if kinds[starts[w]] > DIGIT and terms[w] != EMPTY and ends[w] - starts[w] <= _LONGEST_STEMMED:
            terms[w], unmet[count] = value_of(stems, keys[w]), w
            count += terms[w] == EMPTY
    return count
