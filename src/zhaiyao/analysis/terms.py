"""From words to the terms that are counted: stop words out, and the rest stemmed."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
import Stemmer

from zhaiyao.analysis.characters import DIGIT, Characters, fold, plain_spelling
from zhaiyao.analysis.keys import EMPTY, Table, empty_table, insert_all, keys_of, set_of, value_of
from zhaiyao.analysis.words import Words, spellings
from zhaiyao.jit import Bytes, Ints, kernel, unsigned
from zhaiyao.languages import ENGLISH

_MOST_STEMS = 60_000
_LONGEST_STEMMED = 40


def stop_table(stopwords: Iterable[str]) -> Table:
    return set_of({form for word in stopwords for form in (word.strip(), word.strip().replace("'", "’"))})


class _KnownStems:
    """The key of the stem of each word that has been met."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.table = empty_table(_MOST_STEMS)
        self.count = 0

    def remember(self, words: Ints, stems: Ints) -> None:
        if self.count + len(words) > _MOST_STEMS:
            self.forget()
        insert_all(self.table, words[:_MOST_STEMS], stems[:_MOST_STEMS])
        self.count += len(words)


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.stems: dict[str | None, _KnownStems] = defaultdict(_KnownStems)


_thread = _PerThread()


def terms_of(characters: Characters, words: Words, stop: Table, stemmer: str | None) -> Ints:
    """The key of each word's stem, or EMPTY for a stop word."""
    known = _thread.stems[stemmer]
    terms, unmet = _known_terms(words, characters.kinds, stop, known.table)
    if len(unmet):
        keys, firsts, places = np.unique(words.keys[unmet], return_index=True, return_inverse=True)
        new_words = spellings(characters.folded, characters.kinds, words, unmet[firsts])
        stems = keys_of(stem(list(new_words), stemmer))
        terms[unmet] = stems[places]
        known.remember(keys, stems)
    return terms


def term_keys(words: Sequence[str], stemmer: str | None = ENGLISH.stemmer) -> Ints:
    """The keys that these words would have as terms; by default, of a Chinese or English text."""
    return keys_of(stem(fold("\0".join(words)).split("\0"), stemmer)[: len(words)])


def stem(words: Sequence[str], stemmer: str | None) -> list[str]:
    plain = [word if word.isascii() else plain_spelling(word).replace("’", "'") for word in words]
    # A stemmer serves one thread, and takes a microsecond to make.
    return Stemmer.Stemmer(stemmer, 0).stemWords(plain) if stemmer else plain


@kernel
def _known_terms(words: Words, kinds: Bytes, stop: Table, stems: Table) -> tuple[Ints, Ints]:
    """The terms, and the words whose stem is not yet known."""
    starts, ends, keys, _ = words
    terms = np.empty(len(keys), np.int64)
    unmet = np.empty(len(keys), np.int64)
    count = 0
    for w in range(len(terms)):  # with no branch, since stop words come at random
        is_term = 1 - value_of(stop, keys[w])
        terms[w] = keys[w] * is_term
        unmet[unsigned(count)] = w
        count += is_term & (kinds[unsigned(starts[w])] > DIGIT) & (ends[w] - starts[w] <= _LONGEST_STEMMED)
    to_stem = unmet[:count]
    count = 0
    for w in to_stem:
        terms[unsigned(w)] = value_of(stems, keys[unsigned(w)])
        unmet[unsigned(count)] = w
        count += terms[unsigned(w)] == EMPTY
    return terms, unmet[:count]
