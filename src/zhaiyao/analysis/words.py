"""Words, as offsets and keys: rjieba cuts each run of Han characters, and other scripts split themselves."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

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
    decode,
    fold,
    read,
)
from zhaiyao.analysis.keys import SEED, extend
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.jit import Bytes, Codes, Ints, inline, kernel, signed

if TYPE_CHECKING:
    from rjieba import Jieba

_PIECE = 2048  # rjieba is fastest when the words that it returns stay in the processor's cache
_LONGEST_RUN = 200  # Han characters with no punctuation; also the longest word
_UNSEGMENTED = np.frombuffer(b"", np.uint8)


class Words(NamedTuple):
    starts: Ints
    ends: Ints
    keys: Ints  # of the folded form
    bounds: Ints  # sentence s has the words bounds[s] : bounds[s + 1]

    def of_sentences(self, first: int, end: int) -> "Words":
        if end - first == len(self.bounds) - 1:
            return self
        own = slice(self.bounds[first], self.bounds[end])
        return Words(
            self.starts[own], self.ends[own], self.keys[own], self.bounds[first : end + 1] - own.start
        )


@cache
def segmenter_name() -> str:
    from importlib.metadata import version

    return f"rjieba-{version('rjieba')}"


class Segmenter:
    """Finds words, keeping the user's own whole."""

    def __init__(self, user_words: Iterable[str] = ()) -> None:
        words = {fold(word.strip()) for word in user_words} - {""}
        self._han_words = sorted(word for word in words if (read([word]).kinds[1:-1] == HAN).all())
        others = sorted(words.difference(self._han_words), key=lambda word: (-len(word), word))
        self._others = re.compile("|".join(map(_whole_word, others))) if others else None
        self._jieba: Jieba | None = None

    def __call__(self, characters: Characters, sentences: Sentences) -> Words:
        kinds = characters.kinds
        if self._others:  # 5G网络, C++, New York: each becomes one run of letters
            kinds = kinds.copy()
            for match in self._others.finditer(decode(characters.folded)):
                kinds[match.start() : match.end()] = LETTER
        lengths = self._lengths(decode(_han_runs(characters.folded, kinds, sentences)))
        return Words(*_find_words(characters.folded, kinds, sentences, np.frombuffer(lengths, np.uint8)))

    def _lengths(self, runs: str) -> bytes:
        """The length of each word, and a 1 for the space after each run."""
        pieces = []
        start = 0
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
    text = decode(codes * (kinds != INVISIBLE))
    spans = zip(words.starts[chosen].tolist(), words.ends[chosen].tolist(), strict=True)
    return (text[start:end].replace("\0", "") for start, end in spans)


def _whole_word(word: str) -> str:
    edge = "[a-z0-9]"
    before = f"(?<!{edge})" if re.match(edge, word[0]) else ""
    return before + re.escape(word) + (f"(?!{edge})" if re.match(edge, word[-1]) else "")


def find_tokens(characters: Characters, sentences: Sentences) -> Words:
    """Each Han character, and each word of another script."""
    return Words(*_find_words(characters.folded, characters.kinds, sentences, _UNSEGMENTED))


@kernel
def _han_runs(folded: Codes, kinds: Bytes, sentences: Sentences) -> Codes:
    """The runs of Han characters, each followed by a space. A lone character needs no cutting."""
    runs = np.empty(2 * len(kinds), np.uint32)
    at = 0
    for s in range(len(sentences.starts)):
        i = sentences.starts[s]
        end = sentences.ends[s]
        while i < end:
            if kinds[i] != HAN:
                i += 1
                continue
            start = at
            while i < end and at - start < _LONGEST_RUN and (kinds[i] == HAN or kinds[i] == INVISIBLE):
                runs[at] = folded[i]
                at += kinds[i] == HAN
                i += 1
            runs[at] = BLANK
            at = at + 1 if at - start > 1 else start
    return runs[:at]


@kernel
def _find_words(
    folded: Codes, kinds: Bytes, sentences: Sentences, lengths: Bytes
) -> tuple[Ints, Ints, Ints, Ints]:
    """`lengths` are those of the segmenter's words in `_han_runs`. Without them each Han character is a word."""
    starts = np.empty(len(kinds), np.int64)
    ends = np.empty(len(kinds), np.int64)
    keys = np.empty(len(kinds), np.int64)
    bounds = np.zeros(len(sentences.starts) + 1, np.int64)
    count = 0
    next_length = 0
    run = 0  # Han characters passed in this run
    for s in range(len(sentences.starts)):
        i = sentences.starts[s]
        end = sentences.ends[s]
        while i < end:
            if kinds[i] < HAN:
                i += 1
                continue
            starts[count] = i
            key = SEED
            if kinds[i] > HAN:
                while i < end and (kinds[i] > HAN or _joins(folded, kinds, i)):
                    if kinds[i] != INVISIBLE:
                        key = extend(key, signed(folded[i]))
                    i += 1
            elif len(lengths) == 0 or (run == 0 and not _han_follows(kinds, i + 1, end)):
                key = extend(key, signed(folded[i]))
                i += 1
            else:
                left = signed(lengths[next_length])
                next_length += 1
                run += left
                while left:
                    if kinds[i] == HAN:
                        key = extend(key, signed(folded[i]))
                        left -= 1
                    i += 1
                if run == _LONGEST_RUN or not _han_follows(kinds, i, end):
                    next_length += 1  # that of the space after the run
                    run = 0
            ends[count] = i
            keys[count] = key
            count += 1
        bounds[s + 1] = count
    return starts[:count], ends[:count], keys[:count], bounds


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
