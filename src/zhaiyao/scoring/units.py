"""What a token is under each unit, and how a text is cut to a limit."""

import re
import unicodedata
from functools import cache
from itertools import islice

import numpy as np

from zhaiyao.analysis import characters
from zhaiyao.jit import Codes
from zhaiyao.scoring.settings import Settings

LETTER, HAN = 1 << 24, 1 << 25  # flags beside the folded code in the stored table
CODE = LETTER - 1

_HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003fffd"
# To Perl, the indent of a line is a word too.
_SPACED_WORD = re.compile(r"\S+|^(?=[^\S\n]+\S)", re.MULTILINE | re.ASCII)
_HAN_RUN = re.compile(f"([{_HAN}]+)")


@cache
def table(unit: str) -> Codes:
    """For each code point: its folded code with LETTER if it runs on, with HAN if it stands alone, else 0."""
    stored, entries = characters.table("rouge"), np.zeros(0x110000, np.uint32)
    if unit in ("space", "verbatim"):
        entries[:] = np.arange(len(entries)) | LETTER
        if unit == "space":
            entries[: len(stored)] = stored & CODE | LETTER
        entries[[code for code in range(0x3001) if code == 0 or chr(code).isspace()]] = 0
    else:
        known = stored[:128] if unit == "ascii" else stored
        entries[: len(known)] = (known if unit == "char" else known & CODE | LETTER) * (known >= LETTER)
    return entries


def prepared(texts: list[str], settings: Settings) -> list[str]:
    """The texts cut to their limits, and spaced so that the unit's table finds their tokens."""
    if settings.max_chars:
        texts = [text[: settings.max_chars] for text in texts]
    if settings.max_words:
        texts = [_first_words(text, settings.max_words, settings.unit in ("char", "word")) for text in texts]
    if settings.unit == "word":
        return list(map(_segmented, texts))
    if settings.unit == "space":
        return [_loose_punctuation().sub("", text) for text in texts]
    return texts


def _segmented(text: str) -> str:
    """With a space around each Chinese word. rjieba sees only the Han runs, since it would cut café in two."""
    import rjieba

    parts = _HAN_RUN.split(text)
    if len(parts) > 1:
        parts[1::2] = " ".join(rjieba.cut("/".join(parts[1::2]))).split("/")
    return " ".join(parts)


def _first_words(text: str, limit: int, segment: bool) -> str:
    """A word is what stands between spaces, as for Perl's -l; in raw Chinese it is the segmenter's."""
    if segment and _HAN_RUN.search(text):
        counted, end = [], 0
        for word in _segmented(text).split():
            end = text.index(word, end) + len(word)
            if any(map(str.isalnum, word)):
                counted.append(end)
    else:
        counted = [word.end() for word in islice(_SPACED_WORD.finditer(text), limit + 1)]
    return text[: counted[limit - 1]] if len(counted) > limit else text


@cache
def _loose_punctuation() -> re.Pattern[str]:
    """Matches a token with no letter or digit, or the punctuation at a token's edge. C++, -5 and 8% stay."""
    blocks = [*range(0xC0), *range(0x2000, 0x2070), *range(0x3000, 0x3040), *range(0xFE10, 0xFF66)]
    marks = re.escape(
        "".join(c for c in map(chr, blocks) if unicodedata.category(c)[0] == "P" and c not in "#%＃％")
    )
    alone, leading = r"(?<!\S.)[^\w\s]*+(?!\S)", rf"(?<!\S.)(?<=[{marks}])(?!(?<=[-.－．])\d)[{marks}]*"
    trailing = rf"(?<=[{marks}])(?<![{marks}].)[{marks}]*+(?!\S)"
    return re.compile(
        rf"[^\w\s](?:{alone}|{leading}|{trailing})"
    )  # a plain first class lets the search skip ahead
