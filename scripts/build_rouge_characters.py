"""Write src/zhaiyao/data/rouge_characters.npz: how ROUGE reads every character.

python scripts/build_rouge_characters.py /usr/share/unicode/EquivalentUnifiedIdeograph.txt

ROUGE has a table of its own, so that tuning the summarizer moves no score. A change to it must raise
UNIT_VERSIONS in scoring/signature.py.

Source: the Unicode Character Database (Unicode licence), through `unicodedata` and the file named above,
which is in Debian's `unicode-data`.
"""

import json
import re
import sys
import unicodedata
from pathlib import Path

import numpy as np

from zhaiyao.scoring import characters

SIZE = 0x40000  # the planes that hold letters
HAN = re.compile(f"[{characters.HAN_RANGES}]")
KANA = re.compile(f"[{characters.KANA_RANGES}]")
CLUSTERED = re.compile(f"[{characters.CLUSTERED_RANGES}]")
# The soft hyphen, the joiners and the marks of direction. A zero-width space does part two words.
INVISIBLE = "\u00ad\u200c\u200d\u200e\u200f\u2060\ufeff"
# Latin digraphs and ligatures; Armenian, Hebrew and Arabic presentation forms; half-width katakana.
PRESENTATION_FORMS = re.compile("[\u0132\u0133\u01c4-\u01cc\ufb00-\ufdf9\ufe70-\ufefc\uff66-\uff9f]")


def folded(char: str) -> str:
    """One character for one: width and case."""
    narrow = unicodedata.normalize("NFKC", char)
    is_wide = unicodedata.decomposition(char).startswith(("<wide>", "<narrow>", "<small>", "<font>"))
    if len(narrow) == 1 and (is_wide or HAN.match(char)):
        char = narrow
    return char.lower()[0]


def radicals(path: Path) -> dict[str, str]:
    """The ordinary character that each Kangxi or supplement radical looks like."""
    found = {}
    for first, last, ideograph in re.findall(
        r"(?m)^(2[EF]\w\w)(?:\.\.(\w+))? *; (\w+)", path.read_text("utf-8")
    ):
        for code in range(int(first, 16), int(last or first, 16) + 1):
            found[chr(code)] = chr(int(ideograph, 16))
    return found


def presentation_forms(chars: list[str]) -> dict[str, str]:
    forms = {char: unicodedata.normalize("NFKC", char) for char in filter(PRESENTATION_FORMS.match, chars)}
    return {char: letters for char, letters in forms.items() if letters != char}


def changed_by_composition(chars: list[str]) -> set[str]:
    """The characters that NFC may replace, move, or join to the one before."""
    found = {char for char in chars if unicodedata.combining(char)}
    for char in chars:
        found.update(unicodedata.normalize("NFD", char)[1:])
        if unicodedata.normalize("NFC", char) != char:
            found.add(char)
    return found


def kind_of(char: str) -> int:
    category = unicodedata.category(char)
    if HAN.match(char):
        return characters.ALONE | characters.HAN
    if KANA.match(char) and category[0] == "L":
        return characters.ALONE
    is_variation_selector = "\ufe00" <= char <= "\ufe0f"
    if (category[0] == "L" or category in ("Nd", "Mn", "Mc")) and not is_variation_selector:
        return characters.LETTER
    return 0


def main(equivalent_ideographs: Path) -> None:
    chars = [chr(code) for code in range(SIZE)]
    replacements = radicals(equivalent_ideographs) | presentation_forms(chars) | dict.fromkeys(INVISIBLE, "")
    entries = np.array([ord(folded(char)) | kind_of(char) for char in chars], np.uint32)
    for char in {*replacements, *changed_by_composition(chars), *filter(CLUSTERED.match, chars)}:
        entries[ord(char)] |= characters.NEEDS_REWRITE
    np.savez_compressed(
        Path(__file__).parents[1] / "src/zhaiyao" / characters.DATA_FILE,
        entries=entries ^ np.arange(SIZE, dtype=np.uint32),  # this leaves zeros, which compress away
        replacements=np.frombuffer(json.dumps(replacements).encode(), np.uint8),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
