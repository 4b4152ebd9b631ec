"""A file for each language, which defines its `LANGUAGE`. Files are found by being in this folder.

The languages that libraries serve alike share one file, table.py, which defines `LANGUAGES`.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from zhaiyao.errors import unknown
from zhaiyao.languages import en, libraries, other, zh
from zhaiyao.languages.language import Abbreviations, Language, Phrases, SpaceFinder, WordCutter, WordStart

__all__ = [
    "CHINESE",
    "ENGLISH",
    "MODEL_LANGUAGES",
    "OTHER",
    "STOPWORDS",
    "Abbreviations",
    "Language",
    "Phrases",
    "SpaceFinder",
    "WordCutter",
    "WordStart",
]

CHINESE = zh.LANGUAGE
ENGLISH = en.LANGUAGE
OTHER = other.LANGUAGE

MODEL_LANGUAGES = ("zh", "en")  # those that have learned parts
STOPWORDS = CHINESE.stopwords | ENGLISH.stopwords  # each is often met in the other's text

_ALWAYS_LOADED = {language.code: language for language in (CHINESE, ENGLISH, OTHER)}


@cache
def every_language() -> dict[str, Language]:
    """Keyed by language code. A language's own file overrides its row in table.py."""
    modules = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
    found = [language for module in modules for language in getattr(module, "LANGUAGES", ())]
    found += [module.LANGUAGE for module in modules if hasattr(module, "LANGUAGE")]
    return {language.code: language for language in sorted(found, key=lambda language: language.code)}


def language_named(code: str) -> Language:
    language = _ALWAYS_LOADED.get(code) or every_language().get(code)
    if language is None:
        raise unknown("language", code, every_language())
    if language.needs_extra:
        libraries.require(f"The language {code!r}")
    return language


def default_stopwords(language: Language) -> frozenset[str]:
    """English is quoted in any language, but "an" is a Vietnamese noun, and 本 a Japanese one."""
    if language.code in _ALWAYS_LOADED:
        return STOPWORDS
    return language.stopwords | en.COMMON_WORDS


def recognize(text: str) -> Language | None:
    """The language whose own file recognizes the text, if one does."""
    for language in every_language().values():
        if language.recognizes and language.recognizes(text):
            return language
    return None
