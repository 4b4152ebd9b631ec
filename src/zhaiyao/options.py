"""Every setting of a summary, in one frozen object that the library, command line and server share."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta

from zhaiyao.errors import ZhaiyaoError, unknown

_WALK = ("damping", "epsilon", "max_rounds")

# Each method, and the settings that are its own.
METHODS: dict[str, tuple[str, ...]] = {
    "auto": (),
    "lead": (),
    "tfidf": ("digit_penalty",),
    "textrank": ("similarity", "threshold", *_WALK),
    "lsa": ("k", "scaled"),
    "wsrank": ("alpha", "form", *_WALK),
    "textrank-ext": ("position_weight", "title_weight", "decay", "similarity", "threshold", *_WALK),
    "lexrank": ("threshold", *_WALK),
    "pacsum": ("beta", "backward"),
}
CUSTOM = "custom"  # the name under which a function of the user's is reported
ORACLE = "oracle"  # needs the references, so only experiments have it
DEFAULT_METHOD = "auto"
DEFAULT_SENTENCES = 3
MIN_CHARS = 8
BUDGETS = ({"sentences", "ratio"}, {"max_chars", "max_words"})  # the ways to give a count, and a length

Count = Annotated[int, Meta(ge=1, le=10**12)]
Share = Annotated[float, Meta(ge=0, le=1)]
Language = Literal["zh", "en", "other"]
S = TypeVar("S", bound=msgspec.Struct)


class Options(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """docs/api.md describes each. None leaves the choice to the method."""

    method: str = DEFAULT_METHOD
    query: Annotated[str, Meta(max_length=10_000)] | None = None
    # The budget: a count, a length, or one of each.
    sentences: Count | None = None
    ratio: Annotated[float, Meta(gt=0, le=1)] | None = None
    max_chars: Count | None = None
    max_words: Count | None = None
    overshoot: bool = False
    # Text
    language: Language | None = None
    split_quotes: bool = True
    # Selection
    min_chars: Annotated[int, Meta(ge=0, le=10**6)] | None = None
    redundancy: Literal["cosine", "jaccard", "mmr", "off"] | None = None
    theta: Share | None = None
    diversity: Share = 0.3
    # Rankers
    similarity: Literal["cosine", "jaccard", "overlap"] = "cosine"
    threshold: Share | None = None
    damping: Share = 0.85
    epsilon: Share | None = None
    max_rounds: Annotated[int, Meta(ge=1, le=1000)] | None = None
    alpha: Share = 0.75
    form: Literal["equations", "matrix"] = "equations"
    k: Annotated[int, Meta(ge=1, le=100)] = 10
    scaled: bool = True
    digit_penalty: Share = 0.5
    position_weight: Share = 0.4
    title_weight: Share = 0.3
    decay: Share = 0.5
    beta: Share = 0.0
    backward: Annotated[float, Meta(ge=-10, le=10)] = -1.0

    def changed(self, settings: Mapping[str, Any]) -> "Options":
        """These options with some replaced. A count replaces a count, and a length a length."""
        try:
            return self._changed(**settings)
        except TypeError:  # a value that cannot be hashed, and so is no option's
            return self._changed.__wrapped__(self, **settings)

    @lru_cache(maxsize=256, typed=True)  # noqa: B019
    def _changed(self, /, **settings: Any) -> "Options":
        given = {name: value for name, value in settings.items() if value is not None}
        if isinstance(method := given.get("method"), str) and ":" in method:
            given |= parse_method(method)
        kept: dict[str, Any] = msgspec.to_builtins(self)
        dropped = {name for ways in BUDGETS if not ways.isdisjoint(given) for name in ways}
        if given.get("method", self.method) != self.method:
            dropped.update(METHODS.get(self.method, ()))
        if given.get("redundancy") in ("on", True, False):
            given["redundancy"] = "off" if given["redundancy"] is False else None
        options = convert({name: kept[name] for name in kept if name not in dropped} | given, Options)
        options._check(given)
        return options

    def _check(self, given: Mapping[str, Any]) -> None:
        if self.method not in METHODS and self.method not in (CUSTOM, ORACLE):
            raise unknown("method", self.method, METHODS)
        for name in METHOD_SETTINGS.intersection(given).difference(METHODS.get(self.method, ())):
            owners = ", ".join(method for method, own in METHODS.items() if name in own)
            raise ZhaiyaoError(f"{name} is a setting of {owners}, not of {self.method}.")
        if self.sentences and self.ratio:
            raise ZhaiyaoError("Give sentences or ratio, not both.")
        if self.max_chars and self.max_words:
            raise ZhaiyaoError("Give max_chars or max_words, not both.")
        if self.overshoot and not (self.max_chars or self.max_words):
            raise ZhaiyaoError("overshoot needs a limit: give max_words or max_chars.")


METHOD_SETTINGS = frozenset(name for own in METHODS.values() for name in own)


def parse_method(spec: str) -> dict[str, str]:
    """The settings in a string such as `wsrank:alpha=0.7:redundancy=off`."""
    method, _, settings = spec.partition(":")
    pairs = [
        setting.partition("=") for setting in re.split(r":(?![\\/])", settings) if setting
    ]  # but not at C:\
    for name, equals, _ in pairs:
        if not equals:
            raise ZhaiyaoError(f"Write a setting as name=value, as in alpha=0.7; got {name!r}.")
    return {name.strip().replace("-", "_"): value.strip() for name, _, value in pairs} | {
        "method": method.strip()
    }


def convert(settings: Mapping[str, Any], kind: type[S]) -> S:
    """Check settings against a struct. Numbers and switches may be given as text."""
    for name in settings.keys() - set(kind.__struct_fields__):
        raise unknown("option", name, kind.__struct_fields__)
    plain = {name: _plain(value) for name, value in settings.items()}
    try:
        return msgspec.convert(plain, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        problem, _, place = str(error).partition(" - at `$.")
        name = place.rstrip("`").partition("[")[0]
        if problem.startswith("Invalid enum"):
            raise unknown(name, settings[name], _choices(kind, name)) from None
        problem = problem.replace("`", "").replace(" | null", "").replace("Expected", "expected")
        raise ZhaiyaoError(f"Cannot use {name}={repr(settings.get(name))[:60]}: {problem}.") from None


def _plain(value: object) -> object:
    """NumPy's scalars as Python's."""
    return value.item() if hasattr(value, "item") and getattr(value, "shape", None) == () else value


def _choices(kind: type[msgspec.Struct], name: str) -> list[str]:
    field = next(field.type for field in msgspec.inspect.type_info(kind).fields if field.name == name)  # type: ignore[attr-defined]
    return [str(value) for part in getattr(field, "types", [field]) for value in getattr(part, "values", [])]
