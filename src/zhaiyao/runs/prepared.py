"""The prepared corpus: JSON Lines in which each record has been cleaned, split and segmented."""

import hashlib
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.dictionary import segmenter_name
from zhaiyao.analysis.stored import Stored
from zhaiyao.document import Document
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.records import Record
from zhaiyao.options import Options
from zhaiyao.summarizer import Summarizer

FORMAT = 2  # adds `blocks`; a record with none is still written as format 1
T = TypeVar("T")
_Offset = Annotated[int, msgspec.Meta(ge=0, le=1 << 40)]


class Mismatch(ZhaiyaoError):
    """The corpus was prepared in a way that would change the results."""


def stamp(summarizer: Summarizer, options: Options) -> dict[str, Any]:
    """The settings that the sentences and tokens depend on. Every record has them, so files can be joined.

    The splitter's rules are not among them: stored sentences are used as they stand, by every release.
    """
    words = "\n".join(sorted(summarizer.user_words)).encode("utf-8", "surrogatepass")
    digest = hashlib.sha256(words).hexdigest()[:12] if words else None
    return {"segmenter": segmenter_name(), "user_words": digest, "split_quotes": options.split_quotes}


def prepare(summarizer: Summarizer, records: Sequence[Record]) -> list[dict[str, Any]]:
    batch = summarizer.analyze([record.document for record in records], summarizer.options)
    sentences = batch.sentences
    offsets = batch.characters.bounds[:-1].repeat(np.diff(sentences.bounds))
    columns = [sentences.starts - offsets, sentences.ends - offsets, sentences.paragraphs]
    spans = np.column_stack(columns).tolist()
    words = list(batch.spellings(np.arange(len(batch.words.keys))))
    tokens = [words[first:end] for first, end in pairwise(batch.words.bounds.tolist())]
    settings = stamp(summarizer, summarizer.options)
    return [
        _row(record.document, settings, spans[first:end]) | {"tokens": tokens[first:end]}
        for record, (first, end) in zip(records, pairwise(sentences.bounds.tolist()), strict=True)
    ]


def _row(document: Document, settings: dict[str, Any], spans: list[list[int]]) -> dict[str, Any]:
    row: dict[str, Any] = {
        "prepared": {"format": 1 if document.is_plain else FORMAT, **settings},
        "doc_id": document.id,
        "raw_text": document.text,
    }
    if document.extracted:
        row["extracted"] = True
    if not document.is_plain:
        row["blocks"] = document.blocks
    if document.title:
        row["title"] = document.title
    references = document.references
    row["reference_summary"] = references[0] if len(references) == 1 else references or None
    row["sentences"] = [document.text[start:end] for start, end, _ in spans]
    row["spans"] = spans
    return row


def analyze(summarizer: Summarizer, records: Sequence[Record], options: Options | None = None) -> Batch:
    """As `Summarizer.analyze`, skipping what `prepare` has done."""
    options = options or summarizer.options
    stored = None
    if all(record.prepared for record in records):
        wanted = stamp(summarizer, options)
        stored = [_stored(record, wanted) for record in records]
    return summarizer.analyze([record.document for record in records], options, stored=stored)


def _stored(record: Record, wanted: dict[str, Any]) -> Stored:
    row = record.prepared or {}
    found = row["prepared"] if isinstance(row["prepared"], dict) else {}
    if found.get("format") not in range(1, FORMAT + 1):
        raise Mismatch(f"{record.place} is damaged, or was prepared by a newer zhaiyao. Upgrade to read it.")
    for name, value in wanted.items():
        if found.get(name) != value:
            raise Mismatch(
                f"{record.place} was prepared with {name}={found.get(name)}, and this run has {value}. "
                "Match it, or run prepare on this file."
            )
    spans = _field(row, "spans", list[tuple[_Offset, _Offset, _Offset]])
    return Stored(spans, partial(_field, row, "tokens", list[list[str]]))


def _field(row: dict[str, Any], name: str, kind: type[T]) -> T:
    value = row.get(name)
    try:
        if isinstance(value, msgspec.Raw):
            return msgspec.json.decode(value, type=kind)
        return msgspec.convert(value, kind)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise ZhaiyaoError(f"The prepared {name} are damaged ({error}).") from None
