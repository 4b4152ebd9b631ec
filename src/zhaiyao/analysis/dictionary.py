"""rjieba's dictionary, and the user's own words. The summarizer's segmenter and ROUGE's both start from these."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rjieba import Jieba

_LEAST_FREQUENCY = 2000  # of a user's word
_ALPHANUMERIC = "[a-z0-9]"


@cache
def segmenter_name() -> str:
    from importlib.metadata import version

    return f"rjieba-{version('rjieba')}"


def jieba_with(han_words: Collection[str]) -> "Jieba":
    """With no words to add, it is rjieba's own, which is loaded already."""
    import rjieba

    jieba = rjieba.Jieba() if han_words else rjieba._DEFAULT_JIEBA
    for word in sorted(han_words):
        jieba.add_word(word, max(jieba.suggest_freq(word), _LEAST_FREQUENCY), None)
    return jieba


def any_whole_word(words: Iterable[str]) -> str:
    """A pattern for the longest of these lower-case words, but not inside a longer run of Latin letters or digits."""
    return "|".join(map(_whole_word, sorted(words, key=lambda word: (-len(word), word))))


def _whole_word(word: str) -> str:
    before = f"(?<!{_ALPHANUMERIC})" if re.match(_ALPHANUMERIC, word[0]) else ""
    after = f"(?!{_ALPHANUMERIC})" if re.match(_ALPHANUMERIC, word[-1]) else ""
    return before + re.escape(word) + after
