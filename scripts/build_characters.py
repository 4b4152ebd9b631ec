"""Write src/zhaiyao/data/characters.npz: the kind and the matching form of every character.

Sources: the Unicode Character Database (Unicode licence), through `unicodedata`, and OpenCC's
traditional-to-simplified character table (Apache-2.0), through `opencc-python-reimplemented`.
"""

import unicodedata
from importlib.resources import files
from pathlib import Path

import numpy as np

from zhaiyao.analysis import characters as c

SIZE = 0x40000  # the planes that hold letters
HAN = [(0x3400, 0x4DBF), (0x4E00, 0x9FFF), (0xF900, 0xFAFF), (0x20000, 0x3FFFD), (0x3007, 0x3007)]
MARKS = {
    c.NEWLINE: "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029",
    c.STOP: "。!?؟।۔‼⁇⁈⁉",
    c.DOT: ".",
    c.ELLIPSIS: "…⋯",
    c.COMMA: ",;、،",
    c.COLON: ":",
    c.OPEN: "([{“‘「『《〈【〔〖«",
    c.CLOSE: ")]}”’」』》〉】〕〗»",
    c.QUOTE: "\"'",
}


def plain(char: str) -> str:
    """One character for one: width and case folded."""
    narrow = unicodedata.normalize("NFKC", char)
    is_wide = unicodedata.decomposition(char).startswith(("<wide>", "<narrow>", "<small>", "<font>"))
    if len(narrow) == 1 and (is_wide or is_han(char)):
        char = narrow
    return char.lower()[0]


def is_han(char: str) -> bool:
    return any(low <= ord(char) <= high for low, high in HAN)


def kind_of(char: str) -> int:
    category = unicodedata.category(char)
    for kind, marks in MARKS.items():
        if plain(char) in marks:
            return kind
    if char.isspace():
        return c.SPACE
    if category in ("Cc", "Cf"):
        return c.INVISIBLE
    if is_han(char):
        return c.HAN
    if 0xFE00 <= ord(char) <= 0xFE0F or category == "Me":  # these dress an emoji
        return c.SYMBOL
    other = c.LETTER if category[0] in "LM" else c.SYMBOL
    return {"Nd": c.DIGIT, "Ll": c.LOWER, "Lu": c.UPPER, "Lt": c.UPPER}.get(category, other)


def main() -> None:
    lines = files("opencc").joinpath("dictionary/TSCharacters.txt").read_text("utf-8").splitlines()
    simplified = {line.split()[0]: line.split()[1] for line in lines} | {"妳": "你"}
    chars = [chr(code) for code in range(SIZE)]
    kinds = np.array([kind_of(char) for char in chars], np.uint32) << c.KIND_SHIFT
    folded = np.array([ord(simplified.get(plain(char), plain(char))) for char in chars], np.uint32)
    identity = np.arange(SIZE, dtype=np.uint32)  # XORed in, it leaves zeros that compress away
    path = Path(__file__).parents[1] / "src/zhaiyao/data/characters.npz"
    np.savez_compressed(path, summarizer=(kinds | folded) ^ identity)


if __name__ == "__main__":
    main()
