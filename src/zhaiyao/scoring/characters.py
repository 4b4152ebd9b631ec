"""How ROUGE reads each character, and the rewriting that makes text that looks the same match.

The data is written by scripts/build_rouge_characters.py, so scores do not move with Python's Unicode version.
"""

import json
import re
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zhaiyao.jit import Codes

DATA_FILE = "data/rouge_characters.npz"

# An entry of a table is a character's code, with width and case folded, and these flags.
CODE = (1 << 21) - 1
LETTER = 1 << 21  # forms one token with the letters beside it
ALONE = 1 << 22  # is a token by itself
HAN = 1 << 23
NEEDS_REWRITE = 1 << 24  # the text must go through `normalized` and `spaced_clusters` first

HAN_RANGES = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003fffd"
KANA_RANGES = "\u3005\u3041-\u30ff\u31f0-\u31ff"  # with the mark of repetition, 々
CLUSTERED_RANGES = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Myanmar and Khmer

# A cluster is a consonant with the vowels and marks that cannot stand without it.
_VOWEL_BEFORE = "[\u0e40-\u0e44\u0ec0-\u0ec4]"
_CONSONANT = "[\u0e01-\u0e2f\u0e46\u0e81-\u0eaf\u0ec6\u0edc-\u0edf\u1000-\u102a\u1780-\u17b3]"
_STACKED_CONSONANT = f"[\u1039\u17d2]{_CONSONANT}"
_MARK = "[\u0e30-\u0e3a\u0e45\u0e47-\u0e4e\u0eb0-\u0ebd\u0ec8-\u0ecd\u102b-\u103e\u17b4-\u17d3]"
_CLUSTER = re.compile(f"{_VOWEL_BEFORE}?{_CONSONANT}(?:{_STACKED_CONSONANT}|{_MARK})*")


def entries(unit: str) -> Codes:
    """The entry of every code point under a unit. A character that separates tokens is neither LETTER nor ALONE."""
    stored = _stored("entries")
    stored ^= np.arange(len(stored), dtype=np.uint32)
    table = np.zeros(0x110000, np.uint32)
    if unit == "char":
        table[: len(stored)] = stored
    elif unit == "ascii":
        table[:128] = stored[:128]
    elif unit == "word":  # the segmenter has put spaces between the words, so Han characters run on
        table[: len(stored)] = np.where(
            stored & HAN, stored & CODE | LETTER, stored & (CODE | LETTER | ALONE)
        )
    else:
        table[:] = np.arange(len(table)) | LETTER
        if unit == "space":
            table[: len(stored)] = stored & CODE | LETTER
        table[[code for code in range(0x3001) if code == 0 or chr(code).isspace()]] = 0
    return table


def normalized(text: str) -> str:
    """With radicals and ligatures as ordinary characters, accents composed, and no soft hyphens."""
    if text.isascii():
        return text
    pattern, replacements = _replacements()
    return unicodedata.normalize("NFC", pattern.sub(lambda found: replacements[found[0]], text))


def spaced_clusters(text: str) -> str:
    """With spaces around each character cluster of Thai, and of the scripts that are written like it."""
    return text if text.isascii() else _CLUSTER.sub(r" \g<0> ", text)


@cache
def _replacements() -> tuple[re.Pattern[str], dict[str, str]]:
    replacements = json.loads(_stored("replacements").tobytes())
    return re.compile(f"[{''.join(replacements)}]"), replacements


def _stored(name: str) -> NDArray[Any]:
    with files("zhaiyao").joinpath(DATA_FILE).open("rb") as file:
        return np.load(file)[name]
