"""The signature of a score: one line that names every setting that can move it."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache

from zhaiyao.analysis.dictionary import segmenter_name
from zhaiyao.scoring.settings import Settings, Tokenize
from zhaiyao.scoring.units import stop_list, tokens_from
from zhaiyao.version import __version__

# Raised whenever a unit starts to find other tokens in some text. A unit that is not listed never changed.
UNIT_VERSIONS = {"char": 2, "word": 2, "space": 2}

# Two tokenizers that have one name, such as two lambdas, are told apart by what they make of this.
_PROBE = "The U.S. café's well-known bridges cost $12.80 in 2024; 城南大桥今天正式通车，研究生命起源。"


@lru_cache(maxsize=64)
def signature(settings: Settings) -> str:
    """Scores with the same signature can be compared."""
    parts = {
        "unit": _unit(settings),
        "segmenter": _segmenter(settings),
        "stem": "perl" if settings.stem is True else settings.stem or "no",
        "stopwords": _digest(sorted(stop_list(settings))) if stop_list(settings) else "no",
        "distinct": "yes" if settings.distinct else "no",
        "references": settings.multi_reference,
        "words": settings.max_words or "all",
        "chars": settings.max_chars or "all",
    }
    if settings.user_words:
        parts["user_words"] = _digest(sorted(settings.user_words))
    if settings.tokenizer:
        parts["tokenizer"] = _tokenizer(settings.tokenizer)
    parts["zhaiyao"] = __version__
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def _unit(settings: Settings) -> str:
    if settings.tokenizer:
        return "custom"
    version = UNIT_VERSIONS.get(settings.unit)
    return f"{settings.unit}-v{version}" if version else settings.unit


def _segmenter(settings: Settings) -> str:
    counts_chinese_words = settings.max_words and settings.takes_raw_text
    return segmenter_name() if settings.unit == "word" or counts_chinese_words else "none"


def _tokenizer(tokenize: Tokenize) -> str:
    name = getattr(tokenize, "__qualname__", type(tokenize).__qualname__)
    return f"{name}-{_digest(tokens_from(tokenize, _PROBE))}"


def _digest(words: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(words).encode("utf-8", "surrogatepass")).hexdigest()[:8]
