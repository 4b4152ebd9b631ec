"""Words, as offsets and keys: rjieba cuts each run of Han characters, and other scripts split themselves."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from zhaiyao.analysis import characters
from zhaiyao.analysis.characters import (
    APOSTROPHE,
    BLANK,
    CURLY_APOSTROPHE,
    DIGIT,
    DOT,
    HAN,
    INVISIBLE,
    LETTER,
    Characters,
)
from zhaiyao.analysis.keys import SEED, extend
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.jit import Bytes, Codes, Ints, inline, kernel, signed

if TYPE_CHECKING:
    from rjieba import Jieba

_PIECE = 2048  # rjieba is fastest when the words that it returns stay in the processor's cache
_LONGEST_RUN = 200  # Han characters with no punctuation; also the longest word


class Words(NamedTuple):
    starts: Ints
    ends: Ints
    keys: Ints  # of the folded form
    bounds: Ints  # sentence s has the words bounds[s] : bounds[s + 1]


@cache
def segmenter_name() -> str:
    from importlib.metadata import version

    return f"rjieba-{version('rjieba')}"


class Segmenter:
    """Finds words, keeping the user's own whole."""

    def __init__(self, user_words: Iterable[str] = ()) -> None:
        words = {characters.fold(word.strip()) for word in user_words} - {""}
        self._han_words = sorted(word for word in words if (characters.read([word]).kinds[1:-1] == HAN).all())
        others = sorted(words.difference(self._han_words), key=lambda word: (-len(word), word))
        self._others = re.compile("|".join(map(_whole_word, others))) if others else None
        self._jieba: Jieba | None = None

    def __call__(self, batch: Characters, sentences: Sentences) -> Words:
        kinds = batch.kinds
        if self._others:  # 5G网络, C++, New York: each becomes one run of letters
            kinds = kinds.copy()
            for match in self._others.finditer(characters.decode(batch.folded)):
                kinds[match.start() : match.end()] = LETTER
        runs = np.empty(2 * len(kinds), np.uint32)
        size = _han_runs(batch.folded, kinds, sentences, runs)
        return find_words(batch.folded, kinds, sentences, self._lengths(characters.decode(runs[:size])))

    def _lengths(self, runs: str) -> bytes:
        """The length of each word, and a 1 for the space after each run."""
        pieces, start = [], 0
        while start < len(runs):
            end = runs.find(" ", start + _PIECE) + 1 or len(runs)
            pieces.append(bytes(map(len, self._dictionary().cut(runs[start:end]))))
            start = end
        return b"".join(pieces)

    def _dictionary(self) -> "Jieba":
        if self._jieba is None:
            import rjieba

            jieba = rjieba.Jieba() if self._han_words else rjieba._DEFAULT_JIEBA
            for word in self._han_words:
                jieba.add_word(word, max(jieba.suggest_freq(word), 2000), None)
            self._jieba = jieba
        return self._jieba


def spellings(codes: Codes, kinds: Bytes, words: Words, chosen: Ints) -> Iterator[str]:
    """The chosen words as strings, less anything invisible."""
    text = characters.decode(codes * (kinds != INVISIBLE))
    spans = zip(words.starts[chosen].tolist(), words.ends[chosen].tolist(), strict=True)
    return (text[start:end].replace("\0", "") for start, end in spans)


def _whole_word(word: str) -> str:
    edge = "[a-z0-9]"
    before = f"(?<!{edge})" if re.match(edge, word[0]) else ""
    return before + re.escape(word) + (f"(?!{edge})" if re.match(edge, word[-1]) else "")


def find_words(folded: Codes, kinds: Bytes, sentences: Sentences, lengths: bytes = b"") -> Words:
    """Without the segmenter's `lengths`, each Han character is a word."""
    spans = np.empty((3, len(kinds)), np.int64)
    bounds = np.zeros(len(sentences.starts) + 1, np.int64)
    out = Words(spans[0], spans[1], spans[2], bounds)
    count = _find_words(folded, kinds, sentences, np.frombuffer(lengths, np.uint8), out)
    return Words(spans[0, :count], spans[1, :count], spans[2, :count], bounds)


@kernel
def fingerprints(words: Words) -> Ints:
    """Equal for sentences that have the same words, in any order."""
    sums = np.zeros(len(words.bounds) - 1, np.int64)
    for s in range(len(sums)):
        for w in range(words.bounds[s], words.bounds[s + 1]):
            sums[s] += words.keys[w] >> 12
    return sums


@kernel
def _han_runs(folded: Codes, kinds: Bytes, sentences: Sentences, runs: Codes) -> int:
    """Copy out the runs of Han characters, each followed by a space. A lone character needs no cutting."""
    at = 0
    for s in range(len(sentences.starts)):
        i, end = sentences.starts[s], sentences.ends[s]
        while i < end:
            if kinds[i] != HAN:
                i += 1
                continue
            full = at + _LONGEST_RUN
            while i < end and at < full and (kinds[i] == HAN or kinds[i] == INVISIBLE):
                runs[at] = folded[i]
                at += kinds[i] == HAN
                i += 1
            runs[at] = BLANK
            at += 1 if full - at < _LONGEST_RUN - 1 else -1
    return at


@kernel
def _find_words(folded: Codes, kinds: Bytes, sentences: Sentences, lengths: Bytes, out: Words) -> int:
    starts, ends, keys, bounds = out
    count = cut = run = 0
    for s in range(len(sentences.starts)):
        i, end = sentences.starts[s], sentences.ends[s]
        while i < end:
            if kinds[i] < HAN:
                i += 1
                continue
            starts[count], key = i, SEED
            if kinds[i] == HAN:
                alone = len(lengths) == 0 or (run == 0 and not _han_follows(kinds, i + 1, end))
                left = 1 if alone else lengths[cut]
                run += left
                while left:
                    if kinds[i] == HAN:
                        key, left = extend(key, signed(folded[i])), left - 1
                    i += 1
                ends[count] = i
                if alone or run == _LONGEST_RUN or not _han_follows(kinds, i, end):
                    cut, run = cut + 2 * (not alone), 0  # this word, and the space after the run
                else:
                    cut += 1
            else:
                while i < end and (kinds[i] > HAN or _joins(folded, kinds, i)):
                    if kinds[i] != INVISIBLE:
                        key = extend(key, signed(folded[i]))
                    i += 1
                ends[count] = i
            keys[count] = key
            count += 1
        bounds[s + 1] = count
    return count


@inline
def _han_follows(kinds: Bytes, i: int, end: int) -> bool:
    while kinds[i] == INVISIBLE:
        i += 1
    return i < end and kinds[i] == HAN


@inline
def _joins(folded: Codes, kinds: Bytes, i: int) -> bool:
    """Whether a mark inside a word keeps it whole: 12.8, don't, a soft hyphen."""
    if kinds[i] == DOT:
        return kinds[i - 1] == DIGIT and kinds[i + 1] == DIGIT
    return kinds[i + 1] > HAN and (
        kinds[i] == INVISIBLE or folded[i] == APOSTROPHE or folded[i] == CURLY_APOSTROPHE
    )
