"""Attributes, functions and patterns that cost nothing until they are first used."""

import re
from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar, cast

T = TypeVar("T")


class lazy(Generic[T]):
    """functools.cached_property without its lock, which on Python 3.11 makes all threads take turns."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self._name = compute.__name__
        self.__doc__ = compute.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:  # help() and the like read it from the class
            return self  # type: ignore[return-value]
        value = self._compute(instance)
        setattr(instance, self._name, value)
        return value


def deferred(name: str) -> Callable[..., Any]:
    """The function "module:name" of this package, for a table of which a program uses few entries."""
    imported = cache(lambda: resolve_name(f"zhaiyao.{name}"))
    return lambda *args: imported()(*args)


def lazy_pattern(source: str) -> re.Pattern[str]:
    """`re.compile`, for a pattern that many texts never need. One with a range of Han characters takes milliseconds."""
    return cast(re.Pattern[str], _LazyPattern(source))


class _LazyPattern:
    def __init__(self, source: str) -> None:
        self.pattern = source

    def __getattr__(self, name: str) -> Any:
        value = vars(self)[name] = getattr(re.compile(self.pattern), name)
        return value
