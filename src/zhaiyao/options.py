"""The settings that every method has, in one frozen object that the library, command line and server share."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta

from zhaiyao.errors import ZhaiyaoError, unknown

DEFAULT_METHOD = "auto"
DEFAULT_SENTENCES = 3
LARGEST_COUNT = 10**12
_BUDGETS = ({"sentences", "ratio"}, {"max_chars", "max_words"})  # the ways to give a count, and a length

Count = Annotated[int, Meta(ge=1, le=LARGEST_COUNT)]
Share = Annotated[float, Meta(ge=0, le=1)]
Markup = Literal["text", "html", "markdown"]
Redundancy = Literal["cosine", "jaccard", "mmr", "off"]
S = TypeVar("S", bound=msgspec.Struct)


class Options(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """docs/api.md describes each. None leaves the choice to the method. `methods.configure` makes them."""

    method: str = DEFAULT_METHOD
    settings: tuple[tuple[str, Any], ...] = ()  # those of the method's own that were given
    # The budget: a count, a length, or one of each.
    sentences: Count | None = None
    ratio: Annotated[float, Meta(gt=0, le=1)] | None = None
    max_chars: Count | None = None
    max_words: Count | None = None
    overshoot: bool = False
    # Text
    markup: Markup | None = None
    language: str | None = None
    split_quotes: bool = True
    # Selection
    trim: bool | None = None
    min_chars: Annotated[int, Meta(ge=0, le=10**6)] | None = None
    redundancy: Redundancy | None = None
    theta: Share | None = None
    diversity: Share | None = None

    @property
    def limit(self) -> int | None:
        """The limit on length, in characters or words."""
        return self.max_chars or self.max_words

    def changed(self, given: Mapping[str, Any]) -> "Options":
        """These options with some replaced. What a new value contradicts is dropped from the old ones."""
        given = dict(given)
        if given.get("redundancy") in ("on", True, False):
            given["redundancy"] = None if given["redundancy"] else "off"
        dropped = budgets_replaced_by(given)
        if given.get("method", self.method) != self.method:
            dropped.add("settings")
        if given.get("redundancy") not in (None, "mmr"):
            dropped.add("diversity")
        if given.get("redundancy") == "off":
            dropped.add("theta")
        kept = {name: value for name, value in msgspec.to_builtins(self).items() if name not in dropped}
        options = convert(kept | given, Options)
        options._check()
        return options

    def _check(self) -> None:
        if self.sentences and self.ratio:
            raise ZhaiyaoError("Give sentences or ratio, not both.")
        if self.max_chars and self.max_words:
            raise ZhaiyaoError("Give max_chars or max_words, not both.")
        if self.overshoot and not self.limit:
            raise ZhaiyaoError("overshoot needs a limit: give max_words or max_chars.")
        if self.diversity is not None and self.redundancy not in (None, "mmr"):
            raise ZhaiyaoError(
                f"diversity is a setting of redundancy=mmr, not of redundancy={self.redundancy}."
            )
        if self.theta is not None and self.redundancy == "off":
            raise ZhaiyaoError("theta says what counts as a repeat, so it cannot go with redundancy=off.")


OPTION_NAMES = tuple(name for name in Options.__struct_fields__ if name != "settings")


def budgets_replaced_by(given: Collection[str]) -> set[str]:
    """The options that these override: a new count replaces any count, and a new length any length."""
    return {name for ways in _BUDGETS if not ways.isdisjoint(given) for name in ways}


def parse_method(spec: str) -> dict[str, str]:
    """The settings in a string such as `wsrank:alpha=0.7:redundancy=off`."""
    method, _, settings = spec.partition(":")
    parsed = {}
    for setting in filter(None, re.split(r":(?![\\/])", settings)):  # but not at C:\
        name, equals, value = setting.partition("=")
        if not equals:
            raise ZhaiyaoError(f"Write a setting as name=value, as in alpha=0.7; got {name!r}.")
        parsed[name.strip().replace("-", "_")] = value.strip()
    return parsed | {"method": method.strip()}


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
    """Convert a NumPy scalar to a Python one."""
    return value.item() if hasattr(value, "item") and getattr(value, "shape", None) == () else value


def _choices(kind: type[msgspec.Struct], name: str) -> list[str]:
    field = next(field.type for field in msgspec.inspect.type_info(kind).fields if field.name == name)  # type: ignore[attr-defined]
    return [str(value) for part in getattr(field, "types", [field]) for value in getattr(part, "values", [])]
