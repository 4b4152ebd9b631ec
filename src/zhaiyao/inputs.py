"""Whatever a caller passes as a text, as a Document."""

import os
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import repeat, zip_longest
from typing import Any, NamedTuple

from zhaiyao.document import Document, check_text
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.markup import parse
from zhaiyao.parallel import check_many

Text = str | Document | os.PathLike[str]  # a str is never a file's name
PerText = Iterable[str | None] | None

LONGEST_QUERY = 10_000  # characters


class Item(NamedTuple):
    """One document of a batch, with what it is asked."""

    document: Document
    query: str | None = None


def as_document(
    text: Text, markup: str | None = None, title: str | None = None, name: str = "The text"
) -> Document:
    """Only a string and a file are parsed for markup. A title that is given replaces the document's own."""
    if isinstance(text, Document):
        document = text if title is None else copy(text)
    elif not isinstance(text, str) and isinstance(text, os.PathLike):  # the second test is slow
        from zhaiyao.files.documents import read

        document = read(text, markup=markup)
    else:
        document = parse(text, markup, name)
    if title is not None:
        document.title = check_text(title, "A title")
    return document


def checked_query(query: str | None) -> str | None:
    """The query, or None if it is blank."""
    if query is not None and len(check_text(query, "The query")) > LONGEST_QUERY:
        raise ZhaiyaoError(f"The query has {len(query):,} characters, and the limit is {LONGEST_QUERY:,}.")
    return query if query and query.strip() else None


def as_items(texts: Iterable[Text], markup: str | None, titles: PerText, queries: PerText) -> Iterator[Item]:
    """Texts are read lazily, but an argument of the wrong type raises at once."""
    check_many(texts, "texts", "summarize")
    titled = _beside(texts, titles, "titles")
    return (
        Item(as_document(text, markup, title, f"Text {number}"), checked_query(query))
        for number, ((text, title), query) in enumerate(_beside(titled, queries, "queries"))
    )


def _beside(items: Iterable[Any], others: PerText, name: str) -> Iterator[tuple[Any, Any]]:
    if others is None:
        return zip(items, repeat(None))
    check_many(others, name, "summarize")
    return paired(items, others, f"{name} must have one item for each text. Use None where a text has none.")


def paired(items: Iterable[Any], others: Iterable[Any], message: str) -> Iterator[tuple[Any, Any]]:
    """`zip`, with this error if one side runs out before the other."""
    for item, other in zip_longest(items, others, fillvalue=...):
        if item is ... or other is ...:
            raise ZhaiyaoError(message)
        yield item, other
