"""Markup, URLs and invisible characters out; every other character stays."""

import re

from zhaiyao.analysis import characters
from zhaiyao.jit.workload import WORKLOAD
from zhaiyao.markup.strings import without_markup

_SHARE_OF_ANALYSIS = 0.01  # the time to classify characters, over that to summarize them


def clean(text: str) -> str:
    """The text without tags, entities, URLs, invisible characters or odd spaces. Paragraphs stay apart."""
    text = without_markup(text).replace("\r\n", "\n")
    WORKLOAD.expect(len(text) * _SHARE_OF_ANALYSIS)
    codes, _, kinds, _ = characters.read([text])
    plain = codes.copy()
    plain[kinds == characters.SPACE] = ord(" ")
    plain[kinds == characters.NEWLINE] = ord("\n")
    kept = characters.decode(plain[(kinds != characters.INVISIBLE) & (kinds != characters.URL)])
    lines = "\n".join(" ".join(line.split()) for line in kept.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()
