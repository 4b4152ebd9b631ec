"""The languages that need no file of their own: libraries give their stop words, abbreviations and stems."""

import re
from collections.abc import Iterator
from typing import Any

from zhaiyao.languages.language import WordStart, words
from zhaiyao.languages.libraries import commonest_words, from_libraries, stopwords_of

# PyStemmer's name for each language that it stems.
_STEMMERS = {
    "ar": "arabic",
    "ca": "catalan",
    "cs": "czech",
    "da": "danish",
    "de": "german",
    "el": "greek",
    "eo": "esperanto",
    "es": "spanish",
    "et": "estonian",
    "eu": "basque",
    "fa": "persian",
    "fi": "finnish",
    "fr": "french",
    "ga": "irish",
    "hi": "hindi",
    "hu": "hungarian",
    "hy": "armenian",
    "id": "indonesian",
    "it": "italian",
    "lt": "lithuanian",
    "ne": "nepali",
    "nl": "dutch",
    "no": "norwegian",
    "pl": "polish",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sr": "serbian",
    "st": "sesotho",
    "sv": "swedish",
    "ta": "tamil",
    "tr": "turkish",
    "yi": "yiddish",
}
_UNSTEMMED = words("af bg bn gl gu he hr lv mr ms sk sl sw tl uk ur")
_DOTTED_ORDINALS = words("cs da de et eu fi hr hu lv no pl sk sl sr tr")

# Articles and pronouns that lose their vowel, and are written with the next word: l'eau, dell'arte.
_ELIDED = "c d j l m n s t qu jusqu lorsqu puisqu un all coll dall dell nell sull quell quest".split()
_ELISION = re.compile(rf"\b(?:{'|'.join(_ELIDED)})['’]", re.IGNORECASE)
_SUFFIX = re.compile(r"(?<=\w)['’]\w+")
_AFTER_SEMICOLON = re.compile(r"(?<=[;\u037e])\s")


def _cut_after_elisions(text: str) -> Iterator[WordStart]:
    return (WordStart(found.end()) for found in _ELISION.finditer(text) if found.end() < len(text))


def _cut_off_suffixes(text: str) -> Iterator[WordStart]:
    """Turkish puts an apostrophe between a name and its suffixes: Afrika'daki."""
    for found in _SUFFIX.finditer(text):
        yield WordStart(found.start(), is_term=False)
        if found.end() < len(text):
            yield WordStart(found.end())


def _after_greek_questions(text: str) -> Iterator[int]:
    return (found.start() for found in _AFTER_SEMICOLON.finditer(text))


_ELIDING = {"cut_words": _cut_after_elisions, "more_stopwords": [f"{word}'" for word in _ELIDED]}
_PECULIAR: dict[str, dict[str, Any]] = {
    "ca": _ELIDING,
    "el": {"find_breaks": _after_greek_questions},
    "fr": _ELIDING,
    "it": _ELIDING,
    "ne": {"more_stopwords": commonest_words("Nepali")},
    "sr": {"more_stopwords": [*commonest_words("Serbian"), *stopwords_of("hr")]},  # it has two alphabets
    "ta": {"more_stopwords": commonest_words("Tamil")},
    "tr": {"cut_words": _cut_off_suffixes},
}

LANGUAGES = [
    from_libraries(
        code,
        stemmer=_STEMMERS.get(code),
        has_dotted_ordinals=code in _DOTTED_ORDINALS,
        **_PECULIAR.get(code, {}),
    )
    for code in _STEMMERS.keys() | _UNSTEMMED
]
