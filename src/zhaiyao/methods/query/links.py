"""How a sentence's wording ties it to its neighbours. Each function takes the folded sentence."""

import re
from functools import cache

from zhaiyao.languages import CHINESE, ENGLISH

_OPENING_MARKS = r"[\s\"'“‘(「*•-]*"
_SHORT_CLAUSE = r"[^,]{1,24}, ?"  # as in "In 1990, she"


def opens_with_pronoun(sentence: str) -> bool:
    opening = _pattern("pronouns", f"{_OPENING_MARKS}(?:{_SHORT_CLAUSE})??").match(sentence)
    return bool(opening) and not _pattern("false_pronouns").match(sentence, opening.start(1))  # type: ignore[union-attr]


def opens_with_contrast(sentence: str) -> bool:
    return bool(_pattern("contrasts", _OPENING_MARKS).match(sentence))


def states_exception(sentence: str) -> bool:
    return bool(_pattern("exceptions").search(sentence))


def introduces(sentence: str) -> bool:
    """Whether it can lead into a list, a table or code."""
    return sentence.rstrip("*").endswith(":") or bool(_pattern("lead_ins").search(sentence))


@cache
def _pattern(field: str, before: str = "") -> re.Pattern[str]:
    """For the phrases in this field of each language's `Links`. Those in Latin letters match whole words."""
    phrases = [
        phrase.replace("_", " ")
        for language in (CHINESE, ENGLISH)
        for phrase in getattr(language.links, field).split()
    ]
    latin = "|".join(re.escape(phrase).replace("'", "['’]") for phrase in phrases if phrase.isascii())
    others = "|".join(phrase for phrase in phrases if not phrase.isascii())
    return re.compile(rf"{before}(\b(?:{latin})(?![a-z])|{others})")
