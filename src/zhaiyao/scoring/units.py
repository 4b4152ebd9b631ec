"""Texts made ready for a unit: cut to their limits, and spaced so that the unit's table finds their tokens."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import islice

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.languages import STOPWORDS
from zhaiyao.scoring.characters import HAN_RANGES, normalized, spaced_clusters
from zhaiyao.scoring.segmenter import HAN_RUN, segmenter_for
from zhaiyao.scoring.settings import Settings, Tokenize

# To Perl, the indent of a line is a word too.
_SPACED_WORD = re.compile(r"\S+|^(?=[^\S\n]+\S)", re.MULTILINE | re.ASCII)
_SPACES_BETWEEN_HAN = re.compile(f"[^\\S\\n](?<=[{HAN_RANGES}].)[^\\S\\n]*(?=[{HAN_RANGES}])")
_NEEDS_ESCAPE = re.compile(r"[\s\0\\]")
_LINE_END = re.compile("\n")
_CHINESE_SENTENCE_END = re.compile(r"[。！？]|(?<=[\u3400-\u9fff])[!?]")


def prepared(texts: list[str], settings: Settings) -> list[str]:
    """Under `char`, few texts need normalizing, so that is left until the scan has met one."""
    if settings.max_chars:
        texts = [text[: settings.max_chars] for text in texts]
    if settings.unit in ("word", "space") or (settings.unit == "char" and settings.max_words):
        texts = [normalized(text) for text in texts]
    if settings.unit == "word":
        texts = [text if text.isascii() else _SPACES_BETWEEN_HAN.sub("", text) for text in texts]
    if settings.max_words:
        texts = [_first_words(text, settings.max_words, settings) for text in texts]
    if settings.tokenizer:
        return [_tokenized(text, settings.tokenizer) for text in texts]
    if settings.unit == "word":
        segmenter = segmenter_for(settings.user_words)
        return [spaced_clusters(segmenter.spaced(text)) for text in texts]
    if settings.unit == "space":
        return [_loose_punctuation().sub("", text) for text in texts]
    return texts


def sentence_ends(text: str, settings: Settings) -> list[int]:
    """A line is a sentence. Raw text with no line break is cut after Chinese final marks instead."""
    pattern = _CHINESE_SENTENCE_END if settings.takes_raw_text and "\n" not in text.strip() else _LINE_END
    return [mark.end() for mark in pattern.finditer(text)]


@lru_cache(maxsize=16)
def stop_list(settings: Settings) -> frozenset[str]:
    words = STOPWORDS if settings.stopwords is True else settings.stopwords or ()
    return frozenset(words if settings.unit == "verbatim" else map(str.lower, words))


def tokens_from(tokenize: Tokenize, text: str) -> list[str]:
    """The user's tokens, which may be numbers. Blank ones go, as jieba returns the spaces too."""
    tokens = tokenize(text)
    if isinstance(tokens, str | bytes) or not isinstance(tokens, Iterable):
        raise ZhaiyaoError(f"The tokenizer must return a list of tokens, not {type(tokens).__name__}.")
    return [token for token in map(str, tokens) if token.strip()]


def _tokenized(text: str, tokenize: Tokenize) -> str:
    """Line by line, so that the sentences stay. A space inside a token is escaped, to keep the token whole."""
    lines = []
    for line in text.split("\n"):
        tokens = tokens_from(tokenize, line)
        if _NEEDS_ESCAPE.search("".join(tokens)):
            tokens = [_NEEDS_ESCAPE.sub(lambda found: f"\\{ord(found[0]):04x}", token) for token in tokens]
        lines.append(" ".join(tokens))
    return "\n".join(lines)


def _first_words(text: str, limit: int, settings: Settings) -> str:
    """A word is what stands between spaces, as for Perl's -l; in raw Chinese it is the segmenter's."""
    if settings.takes_raw_text and HAN_RUN.search(text):
        ends = segmenter_for(settings.user_words).word_ends(text)
    else:
        ends = [word.end() for word in islice(_SPACED_WORD.finditer(text), limit + 1)]
    return text[: ends[limit - 1]] if len(ends) > limit else text


@cache
def _loose_punctuation() -> re.Pattern[str]:
    """Matches a token with no letter or digit, or the punctuation at a token's edge. C++, -5 and 8% stay."""
    codes = [*range(0xC0), *range(0x2000, 0x2070), *range(0x3000, 0x3040), *range(0xFE10, 0xFF66)]
    punctuation = [char for char in map(chr, codes) if unicodedata.category(char)[0] == "P"]
    marks = re.escape("".join(char for char in punctuation if char not in "#%＃％"))
    alone = r"(?<!\S.)[^\w\s]*+(?!\S)"
    leading = rf"(?<!\S.)(?<=[{marks}])(?!(?<=[-.－．])\d)[{marks}]*"
    trailing = rf"(?<=[{marks}])(?<![{marks}].)[{marks}]*+(?!\S)"
    # Opening with a plain class of characters lets the search skip ahead.
    return re.compile(rf"[^\w\s](?:{alone}|{leading}|{trailing})")
