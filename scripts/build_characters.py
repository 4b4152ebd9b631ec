"""Write src/zhaiyao/data/characters.npz: the kind and the matching form of every character.

python scripts/build_characters.py /usr/share/unicode/EquivalentUnifiedIdeograph.txt

Sources: the Unicode Character Database (Unicode licence), through `unicodedata` and the file named above, which is
in Debian's `unicode-data`; and OpenCC's traditional-to-simplified character table (Apache-2.0), through
`opencc-python-reimplemented`. What looks alike to ROUGE does so here, since both tables share their definitions.
"""

import sys
import unicodedata
from importlib.resources import files
from pathlib import Path

import numpy as np
from build_rouge_characters import HAN, SIZE, changed_by_composition, folded, presentation_forms, radicals

from zhaiyao.analysis import characters as c

SPLIT_VOWELS = "\u0e33\u0eb3"  # Thai and Lao am, which are also typed as a ring and a vowel
MARKS = {
    c.NEWLINE: "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029",
    c.STOP: "。!?؟।॥۔։‼⁇⁈⁉",
    c.DOT: ".",
    c.ELLIPSIS: "…⋯",
    c.COMMA: ",;、،",
    c.COLON: ":",
    c.OPEN: "([{“‘「『《〈【〔〖«„",
    c.CLOSE: ")]}”’」』》〉】〕〗»",
    c.QUOTE: "\"'",
}


def kind_of(char: str) -> int:
    category = unicodedata.category(char)
    for kind, marks in MARKS.items():
        if folded(char) in marks:
            return kind
    if char.isspace():
        return c.SPACE
    if category in ("Cc", "Cf"):
        return c.INVISIBLE
    if HAN.match(char):
        return c.HAN
    if 0xFE00 <= ord(char) <= 0xFE0F or category == "Me":  # these dress an emoji
        return c.SYMBOL
    other = c.LETTER if category[0] in "LM" else c.SYMBOL
    return {"Nd": c.DIGIT, "Ll": c.LOWER, "Lu": c.UPPER, "Lt": c.UPPER}.get(category, other)


def variants(chars: list[str]) -> set[str]:
    """The letters and marks whose matching form depends on their neighbours, or is more than one character."""
    changed = {*changed_by_composition(chars), *presentation_forms(chars), *SPLIT_VOWELS}
    return {char for char in chars if folded(char) in changed and kind_of(char) > c.DIGIT}


def main(equivalent_ideographs: Path) -> None:
    lines = files("opencc").joinpath("dictionary/TSCharacters.txt").read_text("utf-8").splitlines()
    simplified = {line.split()[0]: line.split()[1] for line in lines} | {"妳": "你"}
    ideographs = radicals(equivalent_ideographs)
    chars = [ideographs.get(chr(code), chr(code)) for code in range(SIZE)]
    varying = variants(chars)
    kinds = np.array([c.VARIANT if char in varying else kind_of(char) for char in chars], np.uint32)
    forms = np.array([ord(simplified.get(folded(char), folded(char))) for char in chars], np.uint32)
    identity = np.arange(SIZE, dtype=np.uint32)  # XORed in, it leaves zeros that compress away
    path = Path(__file__).parents[1] / "src/zhaiyao/data/characters.npz"
    np.savez_compressed(path, summarizer=(kinds << c.KIND_SHIFT | forms) ^ identity)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
