"""Notices when a unit cannot see most of a text, so that its score would be wrong.

`ascii` drops every other letter. `space` and `verbatim` take a whole clause of unsegmented Chinese for one token.
"""

import re

from zhaiyao.scoring.characters import CLUSTERED_RANGES, HAN_RANGES, KANA_RANGES
from zhaiyao.scoring.segmenter import segmenter_for
from zhaiyao.scoring.settings import Settings

_LETTERS = re.compile(r"[^\W_]+")
_NEEDS_SEGMENTING = f"[{HAN_RANGES}{KANA_RANGES}{CLUSTERED_RANGES}]"
_UNSEGMENTED_LETTER = re.compile(_NEEDS_SEGMENTING)
_UNSEGMENTED_RUN = re.compile(f"{_NEEDS_SEGMENTING}{{4}}")
_HAS_NO_SEGMENTER = re.compile(f"[{KANA_RANGES}{CLUSTERED_RANGES}]")
_MOST_PARTS = 2  # rjieba may cut another segmenter's word in two, but seldom in more
_LONGEST_KANA_WORD = 8
_LONGEST_CLUSTERED_WORD = 14


def can_be_blind(settings: Settings) -> bool:
    return not settings.takes_raw_text and not settings.tokenizer


def is_blind_to(unit: str, text: str) -> bool:
    if text.isascii():
        return False
    if unit == "ascii":
        letters = "".join(_LETTERS.findall(text))
        return 2 * len(letters.encode("ascii", "ignore")) < len(letters)
    tokens = text.split()
    is_finely_cut = len(text) < 3 * len(tokens)  # so long tokens cannot be half of it
    if is_finely_cut or not _UNSEGMENTED_RUN.search(text):
        return False
    tokens = [token for token in tokens if _LETTERS.search(token)]
    half = sum(map(len, tokens)) / 2
    suspects = [token for token in tokens if len(token) >= 4 and _UNSEGMENTED_LETTER.search(token)]
    # The first test spares the segmenter nearly every text that is segmented already.
    return sum(map(len, suspects)) > half and sum(map(len, filter(_is_several_words, suspects))) > half


def advice(unit: str) -> str:
    if unit == "ascii":
        return "The unit 'ascii' reads only A to Z and digits. Use the unit 'char'."
    return f"The unit {unit!r} is for text with spaces between its words. Use the unit 'char', or 'word'."


def _is_several_words(token: str) -> bool:
    if found := _HAS_NO_SEGMENTER.search(token):
        is_kana = found[0] >= "\u3005"
        return len(token) > (_LONGEST_KANA_WORD if is_kana else _LONGEST_CLUSTERED_WORD)
    return len(segmenter_for().word_ends(token)) > _MOST_PARTS
