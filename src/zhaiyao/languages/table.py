"""The languages that need no file of their own: libraries give their stop words, abbreviations and stems."""

import re
from collections.abc import Iterator

from zhaiyao.languages.language import Cut, words
from zhaiyao.languages.libraries import from_libraries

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
_UNSTEMMED = words("af bg bn gl gu he hr lv mr ms sk sl sw tl uk ur vi")
_DOTTED_ORDINALS = words("cs da de et eu fi hr hu lv no pl sk sl sr tr")
_SPLIT_AT_APOSTROPHES = words("ca fr it")  # l'eau is two words

_APOSTROPHE = re.compile("['’]")
_AFTER_SEMICOLON = re.compile(r"(?<=[;\u037e])\s")


def _cut_at_apostrophes(text: str) -> Iterator[Cut]:
    return (Cut(found.start()) for found in _APOSTROPHE.finditer(text))


def _after_greek_questions(text: str) -> Iterator[int]:
    return (found.start() for found in _AFTER_SEMICOLON.finditer(text))


LANGUAGES = [
    from_libraries(
        code,
        stemmer=_STEMMERS.get(code),
        has_dotted_ordinals=code in _DOTTED_ORDINALS,
        cut_words=_cut_at_apostrophes if code in _SPLIT_AT_APOSTROPHES else None,
        find_breaks=_after_greek_questions if code == "el" else None,
    )
    for code in _STEMMERS.keys() | _UNSTEMMED
]
