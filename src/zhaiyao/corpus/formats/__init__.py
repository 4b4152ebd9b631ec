"""Each format turns a `Source` into rows."""

from collections.abc import Iterator
from contextlib import contextmanager

from zhaiyao.corpus.source import Source
from zhaiyao.errors import ZhaiyaoError


@contextmanager
def parsing(source: Source, kind: str) -> Iterator[None]:
    """Libraries that parse binary formats raise all kinds of exception on a damaged file."""
    try:
        yield
    except (ZhaiyaoError, MemoryError):
        raise
    except Exception as error:
        reason = " ".join(str(error).split())[:160]
        raise ZhaiyaoError(
            f"{source.name} cannot be read as {kind}: it is damaged or locked ({reason})."
        ) from None
