"""Markup, URLs and invisible characters out; every other character stays."""

import re

from zhaiyao.analysis import characters
from zhaiyao.markup import without_markup


def clean(text: str) -> str:
    """The text without tags, entities, URLs, invisible characters or odd spaces. Paragraphs stay apart."""
    codes, _, kinds, _ = characters.read([without_markup(text).replace("\r\n", "\n")])
    plain = codes.copy()
    plain[kinds == characters.SPACE] = ord(" ")
    plain[kinds == characters.NEWLINE] = ord("\n")
    kept = characters.decode(plain[(kinds != characters.INVISIBLE) & (kinds != characters.URL)])
    lines = "\n".join(" ".join(line.split()) for line in kept.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()
