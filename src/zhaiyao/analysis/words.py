"""Words, as offsets and keys: rjieba cuts each run of Han characters, and other scripts split themselves."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from zhaiyao.analysis.bounds import joined_bounds
from zhaiyao.analysis.characters import (
    APOSTROPHE,
    BLANK,
    CURLY_APOSTROPHE,
    DIGIT,
    DOT,
    HAN,
    INVISIBLE,
    LETTER,
    SPACE,
    VARIANT,
    Characters,
    decode,
    fold,
    has_variants,
    read,
)
from zhaiyao.analysis.cutters import cut_pieces, inner_spaces
from zhaiyao.analysis.dictionary import any_whole_word, jieba_with
from zhaiyao.analysis.keys import SEED, extend, keys_of
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.jit import Bytes, Codes, Flags, Ints, elementwise, inline, kernel, signed, unsigned
from zhaiyao.languages import SpaceFinder, WordCutter
from zhaiyao.lazy import lazy, lazy_pattern
from zhaiyao.unicode import HAN_RANGES

if TYPE_CHECKING:
    from rjieba import Jieba

_PIECE = 2048  # rjieba is fastest when the words that it returns stay in the processor's cache
_LONGEST_RUN = 200  # Han characters with no punctuation; also the longest word
_AFTER_RUN = ord(",")  # rjieba passes a comma more quickly than a space
_UNSEGMENTED = np.empty(0, np.bool_)
_NO_SPANS = np.empty((0, 2), np.int64)
_HAN_OR_RADICAL = f"[{HAN_RANGES}\u2e80-\u2fd5]"
_SPACES_IN_HAN = lazy_pattern(rf"(?<={_HAN_OR_RADICAL})\s+(?={_HAN_OR_RADICAL})")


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


class CutWords(NamedTuple):
    """What a language's own cutter makes of some sentences."""

    words: Words
    tokens: Words
    function_words: Ints  # the starts of the words that are no terms


def joined(parts: list[Words]) -> Words:
    if len(parts) == 1:
        return parts[0]
    starts, ends, keys, bounds = zip(*parts, strict=True)
    return Words(np.concatenate(starts), np.concatenate(ends), np.concatenate(keys), joined_bounds(bounds))


class Segmenter:
    """Finds words, keeping the user's own whole."""

    def __init__(self, user_words: Iterable[str] = ()) -> None:
        words = {fold(word.strip()) for word in user_words} - {""}
        self._han_words = {word for word in words if (read([word]).kinds[1:-1] == HAN).all()}
        self._all_words = words
        self._others = _pattern(words - self._han_words)

    def __call__(self, characters: Characters, sentences: Sentences) -> Words:
        # 5G网络, C++, New York: each becomes one run of letters.
        kinds = _as_letters(characters.kinds, _occurrences(self._others, characters, sentences))
        runs, places = _han_runs(characters.folded, kinds, sentences)
        lengths = np.frombuffer(self._lengths(decode(runs)), np.uint8)
        return _words(characters, kinds, sentences, _inner_characters(places, lengths, len(kinds)))

    def join(self, characters: Characters, sentences: Sentences, find_inner_spaces: SpaceFinder) -> Words:
        """Find words in a language that puts spaces inside them, such as Vietnamese."""
        kinds = characters.kinds.copy()
        kinds[inner_spaces(characters, sentences, find_inner_spaces)] = LETTER
        return self(characters._replace(kinds=kinds), sentences)

    def cut(self, characters: Characters, sentences: Sentences, cut_words: WordCutter) -> CutWords:
        """Find words with the language's own cutter, such as MeCab for Japanese."""
        whole = _occurrences(self._any_word, characters, sentences)
        pieces, is_term = cut_pieces(characters, sentences, cut_words, whole)
        tokens = find_tokens(characters, pieces)
        kinds = _as_letters(np.where(characters.kinds == HAN, np.uint8(LETTER), characters.kinds), whole)
        words = _words(characters, kinds, pieces, _UNSEGMENTED)
        return CutWords(
            words._replace(bounds=words.bounds[pieces.bounds]),
            tokens._replace(bounds=tokens.bounds[pieces.bounds]),
            words.starts[~is_term.repeat(np.diff(words.bounds))],
        )

    @lazy
    def _any_word(self) -> re.Pattern[str] | None:
        return _pattern(self._all_words)

    def _lengths(self, runs: str) -> bytes:
        """The length of each word, and a 1 for the comma after each run."""
        pieces = []
        start = 0
        while start < len(runs):
            end = runs.find(chr(_AFTER_RUN), start + _PIECE) + 1 or len(runs)
            pieces.append(bytearray(map(len, self._jieba.cut(runs[start:end]))))
            start = end
        return b"".join(pieces)

    @lazy
    def _jieba(self) -> "Jieba":
        return jieba_with(self._han_words)


def spellings(codes: Codes, kinds: Bytes, words: Words, chosen: Ints) -> Iterator[str]:
    """The chosen words as strings, less anything invisible, and less the spaces inside a Chinese word."""
    text = decode(codes * (kinds != INVISIBLE))
    spans = zip(words.starts[chosen].tolist(), words.ends[chosen].tolist(), strict=True)
    spelled = (text[start:end].replace("\0", "") for start, end in spans)
    return (word if word.isalnum() else _without_spaces_in_han(word) for word in spelled)


def _without_spaces_in_han(word: str) -> str:
    return word if word.isascii() or len(word.split()) == 1 else _SPACES_IN_HAN.sub("", word)


def with_plain_keys(characters: Characters, words: Words) -> Words:
    """Give each word that has a variant, such as a ligature, the key of its plain spelling."""
    if has_variants(characters):
        variants = np.flatnonzero(characters.kinds == VARIANT)
        chosen = np.flatnonzero(variants.searchsorted(words.starts) < variants.searchsorted(words.ends))
        words.keys[chosen] = keys_of(list(spellings(characters.folded, characters.kinds, words, chosen)))
    return words


def _words(characters: Characters, kinds: Bytes, sentences: Sentences, is_inner: Flags) -> Words:
    return with_plain_keys(characters, find_words(characters.folded, kinds, sentences, is_inner))


def _pattern(words: set[str]) -> re.Pattern[str] | None:
    return re.compile(any_whole_word(words)) if words else None


def _occurrences(pattern: re.Pattern[str] | None, characters: Characters, sentences: Sentences) -> Ints:
    """A row with the start and the end of each match."""
    if pattern is None or not len(sentences.starts):
        return _NO_SPANS
    first = sentences.starts[0]
    text = decode(characters.folded[first : sentences.ends[-1]])
    return first + np.array([match.span() for match in pattern.finditer(text)], np.int64).reshape(-1, 2)


def _as_letters(kinds: Bytes, spans: Ints) -> Bytes:
    if len(spans):
        kinds = kinds.copy()
        for start, end in spans.tolist():
            kinds[start:end] = LETTER
    return kinds


def find_tokens(characters: Characters, sentences: Sentences) -> Words:
    """Each Han character, and each word of another script."""
    return _words(characters, characters.kinds, sentences, _UNSEGMENTED)


@kernel
def _han_runs(folded: Codes, kinds: Bytes, sentences: Sentences) -> tuple[Codes, Codes]:
    """The runs of Han characters, each followed by a comma; and the place of each character, or 0 for a comma.

    A lone character needs no cutting. Marks come at random, so there is no branch on them: each character is
    written down, and a counter moves on if it is wanted.
    """
    runs = np.empty(2 * len(kinds), np.uint32)
    places = np.empty(2 * len(kinds), np.uint32)
    at = 0
    for s in range(len(sentences.starts)):
        length = 0
        for i in range(unsigned(sentences.starts[s]), unsigned(sentences.ends[s])):
            is_han = int(kinds[i] == HAN)
            if is_han + length == 0 or _is_gap(folded, kinds, i):
                continue
            runs[unsigned(at)] = _AFTER_RUN + is_han * (signed(folded[i]) - _AFTER_RUN)
            places[unsigned(at)] = is_han * signed(i)
            at += is_han + (1 - is_han) * _step_after_run(length)
            length = is_han * (length + 1)
            if length == _LONGEST_RUN:
                runs[at] = _AFTER_RUN
                places[at] = length = 0
                at += 1
        runs[at] = _AFTER_RUN
        places[at] = 0
        at += _step_after_run(length)
    return runs[:at], places[:at]


@inline
def _step_after_run(length: int) -> int:
    """Past its comma, or back over a lone character."""
    return int(length > 1) - int(length == 1)


@kernel
def _inner_characters(places: Codes, lengths: Bytes, size: int) -> Flags:
    """For each character, whether its word goes on after it. `lengths` are those of the words in `_han_runs`."""
    is_inner = np.zeros(size, np.bool_)
    for j in elementwise(len(places)):
        is_inner[places[j]] = True
    end = 0
    for length in lengths:
        end += signed(length)
        is_inner[places[unsigned(end - 1)]] = False
    return is_inner


@kernel
def find_words(folded: Codes, kinds: Bytes, sentences: Sentences, is_inner: Flags) -> Words:
    """If `is_inner` is empty, each Han character is a word. As in `_han_runs`, there is no branch on marks."""
    columns = np.empty((3, len(kinds)), np.int64)
    starts, ends, keys = columns[0], columns[1], columns[2]
    bounds = np.zeros(len(sentences.starts) + 1, np.int64)
    count = 0
    for s in range(len(sentences.starts)):
        i = start = sentences.starts[s]
        end = sentences.ends[s]
        key = SEED  # of the Chinese word so far
        while i < end:
            at = unsigned(i)
            w = unsigned(count)
            kind = int(kinds[at])
            if kind > HAN:
                starts[w] = i
                i, keys[w] = _spelled_word(folded, kinds, i, end)
                ends[w] = i
                count += 1
                i = start = i + int(kinds[i] == SPACE)
                continue
            extended = extend(key, signed(folded[at]))
            is_last = (kind == HAN) & (len(is_inner) == 0 or not is_inner[at])
            i += 1
            starts[w] = start
            ends[w] = i
            keys[w] = extended
            count += int(is_last)
            key = SEED if is_last else extended if kind == HAN else key
            start = i if key == SEED else start
        bounds[s + 1] = count
    return Words(starts[:count], ends[:count], keys[:count], bounds)


@inline
def _spelled_word(folded: Codes, kinds: Bytes, i: int, end: int) -> tuple[int, int]:
    """The end and the key of the word of letters or digits that starts at i."""
    key = SEED
    while i < end and (kinds[i] > HAN or _joins(folded, kinds, i)):
        if kinds[i] != INVISIBLE:
            key = extend(key, signed(folded[i]))
        i += 1
    return i, key


@inline
def _is_gap(folded: Codes, kinds: Bytes, i: int) -> bool:
    """Whether a run of Han characters goes on past this one. OCR and PDFs put spaces inside words."""
    return kinds[i] == INVISIBLE or folded[i] == BLANK


@inline
def _joins(folded: Codes, kinds: Bytes, i: int) -> bool:
    """Whether a mark inside a word keeps it whole: 12.8, don't, a soft hyphen."""
    if kinds[i] == DOT:
        return kinds[i - 1] == DIGIT and kinds[i + 1] == DIGIT
    return kinds[i + 1] > HAN and (
        kinds[i] == INVISIBLE or folded[i] == APOSTROPHE or folded[i] == CURLY_APOSTROPHE
    )
