"""A file for each language, which defines its `LANGUAGE`. Files are found by being in this folder."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from zhaiyao.errors import unknown
from zhaiyao.languages import en, other, zh
from zhaiyao.languages.language import Abbreviations, Language, Phrases

__all__ = [
    "CHINESE",
    "ENGLISH",
    "MODEL_LANGUAGES",
    "OTHER",
    "STOPWORDS",
    "Abbreviations",
    "Language",
    "Phrases",
]

CHINESE = zh.LANGUAGE
ENGLISH = en.LANGUAGE
OTHER = other.LANGUAGE

MODEL_LANGUAGES = ("zh", "en")  # those that have learned parts
STOPWORDS = CHINESE.stopwords | ENGLISH.stopwords  # for every text, beside those of its own language


@cache
def every_language() -> dict[str, Language]:
    modules = (import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__))
    return {module.LANGUAGE.code: module.LANGUAGE for module in modules if hasattr(module, "LANGUAGE")}


def language_named(code: str) -> Language:
    if code not in every_language():
        raise unknown("language", code, every_language())
    return every_language()[code]


def recognize(text: str) -> Language:
    """The language of a text that is neither Chinese nor English."""
    for language in every_language().values():
        if language.recognizes and language.recognizes(text):
            return language
    return OTHER
