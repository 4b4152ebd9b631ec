"""From the options that say how to read, as users write them, to an open corpus."""

from collections.abc import Iterable
from typing import Any

from zhaiyao.errors import ZhaiyaoError, unknown
from zhaiyao.files.corpora.fields import Fields
from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.files.paths import Paths, as_paths

READING = ("text_field", "reference_field", "title_field", "id_field", "encoding", "markup")


def take_reading(options: dict[str, Any]) -> dict[str, Any]:
    """Takes out of the options those that say how to read."""
    return {name: options.pop(name) for name in READING if name in options}


def open_corpus(
    inputs: Paths, reading: dict[str, Any], keep: str | Iterable[str] = (), references_matter: bool = False
) -> Corpus:
    for name, value in reading.items():
        if name not in READING:
            raise unknown("option", name, READING)
        if not isinstance(value, str | None):
            raise ZhaiyaoError(f"{name} takes a name, not {type(value).__name__}.")
    fields = Fields(
        text=reading.get("text_field"),
        reference=reading.get("reference_field"),
        title=reading.get("title_field"),
        id=reading.get("id_field"),
        references_matter=references_matter,
        keep=_column_names(keep),
        markup=reading.get("markup"),
    )
    return Corpus.open(as_paths(inputs), fields, reading.get("encoding"))


def _column_names(keep: object) -> tuple[str, ...]:
    if keep is None:
        return ()
    names = tuple(keep) if isinstance(keep, Iterable) and not isinstance(keep, str) else (keep,)
    if not all(isinstance(name, str) for name in names):
        raise ZhaiyaoError(f'keep takes the names of columns, or "*"; got {keep!r}.')
    return tuple(map(str, names))
