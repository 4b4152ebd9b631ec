"""The settings of a ROUGE score."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any, Literal

import msgspec

from zhaiyao.errors import ZhaiyaoError, unknown
from zhaiyao.options import Count, convert

METRICS = ("rouge1", "rouge2", "rouge3", "rouge4", "rougeL", "rougeLsum", "rougeW", "rougeS4", "rougeSU4")
DEFAULT_METRICS = ("rouge1", "rouge2", "rougeL")

Unit = Literal["char", "word", "space", "ascii", "verbatim"]
Stem = bool | Literal["nltk"]
MultiReference = Literal["pool", "best", "best-recall"]
Tokenize = Callable[[str], Iterable[object]]


class Settings(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """docs/rouge.md describes each."""

    metrics: tuple[str, ...] = DEFAULT_METRICS
    unit: Unit = "char"
    tokenizer: Any = None  # a Tokenize function; its tokens are then read as the unit `verbatim`
    user_words: frozenset[str] = frozenset()
    stem: Stem = False
    stopwords: bool | frozenset[str] = False
    distinct: bool = False
    multi_reference: MultiReference = "pool"
    max_words: Count | None = None
    max_chars: Count | None = None

    @property
    def takes_raw_text(self) -> bool:
        """Whether we find the words and sentences of Chinese, or take the user's spaces and lines."""
        return self.unit in ("char", "word")


def settings_from(metrics: str | Iterable[str] | None, options: dict[str, Any]) -> Settings:
    """Check what the user passed. The result is cached, because a call for one pair would mostly be this."""
    names = _frozen(metrics)
    hashable = {name: _frozen(value) if name != "tokenizer" else value for name, value in options.items()}
    try:
        return _checked(names, **hashable)
    except TypeError:  # a value that cannot be hashed
        return _checked.__wrapped__(names, **hashable)


def _frozen(value: Any) -> Any:
    is_collection = value is not None and not isinstance(value, str | int) and isinstance(value, Iterable)
    return tuple(value) if is_collection else value


@lru_cache(maxsize=64, typed=True)
def _checked(metrics: object, /, **options: Any) -> Settings:
    given = {name: value for name, value in options.items() if value is not None}
    if "tokenizer" in given:
        if "unit" in given:
            raise ZhaiyaoError("Give unit or tokenizer, not both: the tokenizer decides what a token is.")
        given |= {"unit": "verbatim", "tokenizer": _tokenize_function(given["tokenizer"])}
    settings = convert(given | {"metrics": _metric_names(metrics)}, Settings)
    if settings.user_words and settings.unit != "word":
        raise ZhaiyaoError(
            "user_words are for the segmenter, which only the unit 'word' uses. Choose that unit."
        )
    return settings


def _tokenize_function(tokenizer: Any) -> Tokenize:
    """The tokenizers of jieba, `rouge_score` and Hugging Face are objects, which have such a method."""
    function = getattr(tokenizer, "lcut", None) or getattr(tokenizer, "tokenize", tokenizer)
    if not callable(function):
        raise ZhaiyaoError(f"tokenizer is a function from a text to its tokens, not {tokenizer!r:.40}.")
    # Settings are keys of caches. An object that cannot be hashed, such as a dataclass, has a method that can.
    tokenize: Any = function if isinstance(function, Hashable) else function.__call__
    return tokenize


def _metric_names(metrics: object) -> tuple[str, ...]:
    if metrics is None:
        return DEFAULT_METRICS
    names = metrics if isinstance(metrics, tuple) else str(metrics).split(",")
    if not names:
        raise ZhaiyaoError(f"Name at least one metric: {', '.join(METRICS)}.")
    return tuple(dict.fromkeys(map(_metric_name, names)))


def _metric_name(name: object) -> str:
    """Also takes the spellings ROUGE-1, rouge-l and SU4."""
    plain = "rouge" + str(name).strip().lower().replace("-", "").replace("_", "").removeprefix("rouge")
    for metric in METRICS:
        if metric.lower() == plain:
            return metric
    raise unknown("metric", name, METRICS)
