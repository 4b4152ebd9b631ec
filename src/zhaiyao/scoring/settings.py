"""The settings of a ROUGE score, and the signature that names them."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal

import msgspec

from zhaiyao.errors import ZhaiyaoError, unknown
from zhaiyao.options import Count, convert
from zhaiyao.version import __version__

METRICS = ("rouge1", "rouge2", "rouge3", "rouge4", "rougeL", "rougeLsum", "rougeW", "rougeS4", "rougeSU4")
DEFAULT_METRICS = ("rouge1", "rouge2", "rougeL")


class Settings(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """docs/rouge.md describes each."""

    metrics: tuple[str, ...] = DEFAULT_METRICS
    unit: Literal["char", "word", "space", "ascii", "verbatim"] = "char"
    stem: bool | Literal["nltk"] = False
    stopwords: bool | frozenset[str] = False
    distinct: bool = False
    multi_reference: Literal["pool", "best", "best-recall"] = "pool"
    max_words: Count | None = None
    max_chars: Count | None = None


def settings_from(metrics: str | Iterable[str] | None, options: dict[str, Any]) -> Settings:
    words = options.get("stopwords")
    if isinstance(words, Iterable) and not isinstance(words, str):
        options = options | {"stopwords": tuple(words)}
    names = tuple(metrics) if isinstance(metrics, Iterable) and not isinstance(metrics, str) else metrics
    try:
        return _settings(names, **options)
    except TypeError:  # a value that cannot be hashed, and so is no option's
        return _settings.__wrapped__(names, **options)


@lru_cache(maxsize=64, typed=True)
def _settings(metrics: str | tuple[str, ...] | None, /, **options: Any) -> Settings:
    names = (
        DEFAULT_METRICS
        if metrics is None
        else metrics
        if isinstance(metrics, tuple)
        else str(metrics).split(",")
    )
    if not names:
        raise ZhaiyaoError(f"Name at least one metric: {', '.join(METRICS)}.")
    given = {name: value for name, value in options.items() if value is not None}
    return convert(given | {"metrics": tuple(dict.fromkeys(map(_metric, names)))}, Settings)


def _metric(name: object) -> str:
    """Also takes the spellings ROUGE-1, rouge-l and SU4."""
    plain = "rouge" + str(name).strip().lower().replace("-", "").replace("_", "").removeprefix("rouge")
    for metric in METRICS:
        if metric.lower() == plain:
            return metric
    raise unknown("metric", name, METRICS)


@lru_cache(maxsize=64)
def signature(settings: Settings) -> str:
    """Scores with the same signature can be compared."""
    from zhaiyao.analysis.words import segmenter_name
    from zhaiyao.scoring.tokens import stop_list

    segments = settings.unit == "word" or (settings.unit == "char" and settings.max_words)
    stops = "\n".join(sorted(stop_list(settings))).encode("utf-8", "surrogatepass")
    parts = {
        "unit": settings.unit,
        "segmenter": segmenter_name() if segments else "none",
        "stem": {False: "no", True: "perl"}.get(settings.stem, settings.stem),  # type: ignore[arg-type]
        "stopwords": hashlib.sha256(stops).hexdigest()[:8] if stops else "no",
        "distinct": "yes" if settings.distinct else "no",
        "references": settings.multi_reference,
        "words": settings.max_words or "all",
        "chars": settings.max_chars or "all",
        "zhaiyao": __version__,
    }
    return "|".join(f"{name}:{value}" for name, value in parts.items())
