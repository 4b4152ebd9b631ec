"""What a dictionary says of a word's part of speech, as shares. A word that it lacks has all zeros."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
import rjieba

from zhaiyao.jit import Floats

Tagger = Callable[[str], Floats]

WORDNET = Path("/usr/share/wordnet")  # Debian's wordnet-base
# rjieba's tags, in groups: people, places, other names, nouns, and so on. The last group is all the rest.
_GROUPS = [
    "nr nrt nrfg",
    "ns",
    "nt nz j",
    "n ng",
    "vn",
    "v",
    "a ad an b z",
    "d",
    "m q mq",
    "t f s",
    "i l",
    "",
]
_GROUP_OF = {tag: n for n, tags in enumerate(_GROUPS) for tag in tags.split()}

_CLASSES = ("noun", "verb", "adj", "adv")
_CLASS_OF_SENSE = {"1": 0, "2": 1, "3": 2, "4": 3, "5": 2}
_NOUN_OR_VERB = np.array([1, 1, 0, 0])
_VERB = np.array([0, 1, 0, 0])
# An ending, what the dictionary's form has in its place, and the classes that take it.
_INFLECTIONS = [
    *((ending, base, _NOUN_OR_VERB) for ending, base in [("s", ""), ("es", ""), ("ies", "y")]),
    *((ending, base, _VERB) for ending in ("ed", "ing") for base in ("", "e")),
    ("ied", "y", _VERB),
]


def chinese(word: str) -> Floats:
    shares = np.zeros(len(_GROUPS))
    if rjieba.has_word(word):
        (_, tag), *_ = rjieba.tag(word, False)
        shares[_GROUP_OF.get(tag, -1)] = 1
    return shares


def english(word: str) -> Floats:
    uses = _wordnet_uses()
    total = uses[word].copy()
    for ending, base, classes in _INFLECTIONS:
        if word.endswith(ending):
            total += uses[word.removesuffix(ending) + base] * classes
    return total / (total.sum() or 1)


@cache
def _wordnet_uses() -> dict[str, Floats]:
    """How often each word was tagged with each class. Being listed in a class counts as half a use."""
    uses: dict[str, Floats] = defaultdict(lambda: np.zeros(len(_CLASSES)))
    for n, name in enumerate(_CLASSES):
        for line in (WORDNET / f"index.{name}").read_text().splitlines():
            uses[line.partition(" ")[0]][n] += 0.5
    for line in (WORDNET / "cntlist.rev").read_text().splitlines():
        sense, _, count = line.split()
        word, _, code = sense.partition("%")
        uses[word][_CLASS_OF_SENSE[code[0]]] += int(count)
    for line in (WORDNET / "verb.exc").read_text().splitlines():
        form, word, *_ = line.split()
        uses[form] += uses[word] * _VERB
    return uses


TAGGERS: dict[str, Tagger] = {"zh": chinese, "en": english}
