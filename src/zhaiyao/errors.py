"""The one exception that users need to catch."""

from collections.abc import Iterable
from difflib import get_close_matches


class ZhaiyaoError(Exception):
    """Something that the caller can put right. The message says how."""


def unknown(what: str, name: object, known: Iterable[str]) -> ZhaiyaoError:
    """The error for a name that is not among the known ones."""
    choices = list(known)
    close = get_close_matches(str(name), choices, n=1)
    advice = f"Did you mean {close[0]!r}? " if close else ""
    return ZhaiyaoError(f"Unknown {what} {name!r}. {advice}Choose from: {', '.join(choices)}.")
