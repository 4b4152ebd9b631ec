"""The one exception that users need to catch."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class ZhaiyaoError(Exception):
    """Something that the caller can put right. The message says how."""


class MissingExtra(ZhaiyaoError):
    """An optional dependency is not installed."""


class NoText(ZhaiyaoError):
    """A file has only pictures of its text."""


def unknown(what: str, name: object, known: Iterable[str]) -> ZhaiyaoError:
    """The error for a name that is not among the known ones."""
    from difflib import get_close_matches

    choices = list(known)
    close = get_close_matches(str(name), choices, n=1)
    advice = f"Did you mean {close[0]!r}? " if close else ""
    return ZhaiyaoError(f"Unknown {what} {name!r}. {advice}Choose from: {', '.join(choices)}.")


@contextmanager
def needs(extra: str, purpose: str) -> Iterator[None]:
    """Wraps the import of an optional dependency."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'In the zhaiyao folder, run: pip install ".[{extra}]"'
        raise MissingExtra(f"{purpose} needs {error.name}, from the extra {extra!r}. {advice}") from None
