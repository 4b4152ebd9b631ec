"""The text as its author typed it, from the way a PDF stores it."""

import re
import unicodedata
from collections.abc import Iterable

from zhaiyao.markup.drafts import space_between
from zhaiyao.unicode import FIRST_CJK, HAN_RANGES, UNSPACED_RANGES

HYPHENS = ("-", "\ufffe", "\x02", "\xad", "\u2010", "－")

# A font that draws a character and its radical alike may name the radical. Unicode folds only the Kangxi ones.
_RADICALS = "⺟⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻗⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳⼾"
_CHARACTERS_FOR_RADICALS = "母民虎西见角贝车長长门雨青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟户"
_FOLDED = [*range(0x2F00, 0x2FD6), *range(0xF900, 0xFA6E), *range(0xFB00, 0xFB07)]  # the last are ligatures
_MENDED = {
    **{chr(code): unicodedata.normalize("NFKC", chr(code)) for code in _FOLDED},
    **dict(zip(_RADICALS, _CHARACTERS_FOR_RADICALS, strict=True)),
    **dict.fromkeys(map(chr, range(32)), ""),
    **dict.fromkeys("\ufffe\x02", "-"),
    **dict.fromkeys("\uf052\uf0fe", "☑"),  # in Wingdings
    **dict.fromkeys("\uf0a3\uf0a8\uf06f", "□"),
    **dict.fromkeys("\uf06c\uf06e\uf075\uf0a7\uf0b7\uf0d8\uf0fc", "•"),
}
_ODD = re.compile(
    "[\0-\x08\x0b-\x1f\u2e80-\u2fd5\ud800-\ufb06\ufffe](?:(?<=[\ud800-\udbff])[\udc00-\udfff])?"
)
# Chinese journals store letters and digits as full-width ones, though they print them as usual.
_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ][０-９Ａ-Ｚａ-ｚ]*(?:[．－＠／][０-９Ａ-Ｚａ-ｚ]+)*％?")
_ODD_OR_WIDE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\u2e80-\u2fd5\ud800-\ufb06０-９Ａ-Ｚａ-ｚ\ufffe]")
_FULL_WIDTH_ENGLISH = re.compile(rf"^(?=.*[ａ-ｚ] [Ａ-Ｚａ-ｚ])[^\n{HAN_RANGES}]+$", re.MULTILINE)
_SPACE_IN_CHINESE = re.compile(
    rf" (?:(?<=[{UNSPACED_RANGES}] )(?=[{UNSPACED_RANGES}\d“”])|(?<=[\d%“”] )(?=[{UNSPACED_RANGES}]))"
)
_SPACED_OUT = re.compile(rf"(?<!\S)(?:[{UNSPACED_RANGES}] )+[{UNSPACED_RANGES}](?![^\s：:])")
_LAST_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*$")
_FIRST_WORD = re.compile(r"[^\W\d_]+")

# Words that make compounds, and are seldom a syllable at which another word is broken.
_FIRST_PARTS = frozenset(
    """all cross eight first five four full half high ill large long low nine non one open real second self
    seven short six small so state third three two well world year""".split()
)
_LAST_PARTS = frozenset(
    """aware based class dependent driven free friendly grained known level made old oriented owned related
    scale specific style term time tuned tuning wide year""".split()
)


def needs_mending(text: str) -> bool:
    return bool(_ODD_OR_WIDE.search(text))


def mended(text: str) -> str:
    """With characters in place of radicals, ligatures, full-width letters and the codes of symbol fonts."""
    text = _ODD.sub(_mend, text)
    if not _FULL_WIDTH.search(text):
        return text
    return _FULL_WIDTH.sub(_folded, _FULL_WIDTH_ENGLISH.sub(_folded, text))


def _folded(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", found[0])


def _mend(found: re.Match[str]) -> str:
    if "\ud800" <= found[0] < "\ue000":
        return found[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _MENDED.get(found[0], found[0])


def without_han_spaces(text: str, keep: int = 0) -> str:
    """Without the spaces that justifying puts into Chinese, but for those in the first `keep` characters."""
    return text if text.isascii() else text[:keep] + _SPACE_IN_CHINESE.sub("", text[keep:])


def without_letter_spacing(text: str) -> str:
    """目 录 becomes 目录, but 第一节 释义 keeps its space."""
    return _SPACED_OUT.sub(lambda spaced: spaced[0].replace(" ", ""), text)


class Joiner:
    """Joins lines. The document's own words say whether a hyphen at a line's end belongs to the word."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = lines
        self._words: set[str] | None = None

    def join(self, lines: Iterable[str]) -> str:
        parts: list[str] = []
        for line in lines:
            if parts:
                parts[-1] = self.ending(parts[-1], line)
            parts.append(line)
        return "".join(parts)

    def ending(self, line: str, following: str) -> str:
        """The line as it stands before the next: with a space, with its hyphen, or without."""
        if not line.endswith(HYPHENS) or line[-2:-1].isspace():
            return line + space_between(line, following)
        before = _LAST_WORD.search(line[-31:-1].rpartition(" ")[2])
        after = _FIRST_WORD.match(following)
        if line[-1] == "\xad" or (before and after and self._is_one_word(before[0], after[0])):
            return line[:-1]
        return line + " " * following.startswith(("and ", "or "))

    def _is_one_word(self, before: str, after: str) -> bool:
        if self._words is None:
            tokens = set(" ".join(self._lines).lower().split())
            self._words = {token.strip(".,;:!?()[]\"'“”’") for token in tokens}
        first = before.lower()
        second = after.lower()
        if f"{first}-{second}" in self._words or max(first + second) > FIRST_CJK > min(first + second):
            return False
        if first + second in self._words:
            return True
        if before.isupper() != after.isupper() or after.istitle() or FIRST_CJK < first < "\uff00":
            return False
        return not ("-" in first or first in _FIRST_PARTS or second in _LAST_PARTS or after in ("and", "or"))
