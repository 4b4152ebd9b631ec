"""Chinese words for ROUGE. Unlike the summarizer's words, these leave traditional script as it is."""

import re
from functools import lru_cache

from zhaiyao.analysis.dictionary import any_whole_word, jieba_with
from zhaiyao.scoring.characters import HAN_RANGES, normalized

HAN_RUN = re.compile(f"([{HAN_RANGES}]+)")
_SPELLING_MARK = "ǁ"  # a letter that no ordinary word starts with


class Segmenter:
    """A user's word in Han characters joins rjieba's dictionary. Any other, such as 5G网络, is searched for."""

    def __init__(self, user_words: frozenset[str]) -> None:
        words = {normalized(word.strip()).lower() for word in user_words} - {""}
        han_words = set(filter(HAN_RUN.fullmatch, words))
        others = words - han_words
        self._jieba = jieba_with(han_words)
        self._others = re.compile(f"({any_whole_word(others)})", re.IGNORECASE) if others else None

    def spaced(self, text: str) -> str:
        """With spaces around each word. A user's word such as C++ is spelt in letters, to stay one token."""
        parts = self._split_at_user_words(text)
        parts[::2] = map(self._spaced_han, parts[::2])
        parts[1::2] = [_SPELLING_MARK + word.lower().encode().hex() for word in parts[1::2]]
        return " ".join(parts)

    def word_ends(self, text: str) -> list[int]:
        """Where each word ends. Punctuation is no word."""
        ends = []
        end = 0
        for n, part in enumerate(self._split_at_user_words(text)):
            for word in [part] if n % 2 else self._spaced_han(part).split():
                end = text.index(word, end) + len(word)
                if any(map(str.isalnum, word)):
                    ends.append(end)
        return ends

    def _split_at_user_words(self, text: str) -> list[str]:
        """Every second part is one of the words that are searched for."""
        return self._others.split(text) if self._others else [text]

    def _spaced_han(self, text: str) -> str:
        """rjieba sees only the runs of Han characters, since it would cut café in two."""
        parts = HAN_RUN.split(text)
        if len(parts) > 1:
            parts[1::2] = " ".join(self._jieba.cut("/".join(parts[1::2]))).split("/")
        return " ".join(parts)


@lru_cache(maxsize=4)
def segmenter_for(user_words: frozenset[str] = frozenset()) -> Segmenter:
    return Segmenter(user_words)
