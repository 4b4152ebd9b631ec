"""The prepared corpus: JSON Lines in which each record has been cleaned, split and segmented."""

import hashlib
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np

from zhaiyao.analysis.stored import Stored
from zhaiyao.analysis.words import segmenter_name
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.records import Record
from zhaiyao.options import Options
from zhaiyao.summarizer import Summarizer
from zhaiyao.task import Documents

FORMAT = 1
T = TypeVar("T")
_Offset = Annotated[int, msgspec.Meta(ge=0, le=1 << 40)]


class Mismatch(ZhaiyaoError):
    """The corpus was prepared in a way that would change the results."""


def stamp(summarizer: Summarizer, options: Options) -> dict[str, Any]:
    """All that the sentences and tokens depend on. Every record carries it, so files can be cut and joined."""
    words = "\n".join(sorted(summarizer.user_words)).encode("utf-8", "surrogatepass")
    digest = hashlib.sha256(words).hexdigest()[:12] if words else None
    return {
        "format": FORMAT,
        "segmenter": segmenter_name(),
        "user_words": digest,
        "split_quotes": options.split_quotes,
    }


def prepare(summarizer: Summarizer, records: Sequence[Record]) -> list[dict[str, Any]]:
    text = summarizer.analyze([record.text for record in records], summarizer.options).text
    starts, ends, paragraphs, bounds = text.sentences
    offsets = text.characters.bounds[:-1].repeat(np.diff(bounds))
    spans = np.column_stack([starts - offsets, ends - offsets, paragraphs]).tolist()
    words = list(text.spellings(np.arange(len(text.words.keys))))
    tokens = [words[first:end] for first, end in pairwise(text.words.bounds.tolist())]
    rows, own_stamp = [], stamp(summarizer, summarizer.options)
    for record, source, (first, end) in zip(records, text.sources, pairwise(bounds.tolist()), strict=True):
        row: dict[str, Any] = {"prepared": own_stamp, "doc_id": record.doc_id, "raw_text": source}
        if record.extracted or source is not record.text:
            row["extracted"] = True
        if record.title:
            row["title"] = record.title
        references = record.references
        row["reference_summary"] = references[0] if len(references) == 1 else references or None
        row["sentences"] = [source[start:stop] for start, stop, _ in spans[first:end]]
        rows.append(row | {"spans": spans[first:end], "tokens": tokens[first:end]})
    return rows


def analyze(summarizer: Summarizer, records: Sequence[Record], options: Options | None = None) -> Documents:
    """As `Summarizer.analyze`, skipping what `prepare` has done."""
    options, stored = options or summarizer.options, None
    if all(record.prepared for record in records):
        wanted = stamp(summarizer, options)
        stored = [_stored(record, wanted) for record in records]
    return summarizer.analyze([r.text for r in records], options, [r.title for r in records], stored)


def _stored(record: Record, wanted: dict[str, Any]) -> Stored:
    row = record.prepared or {}
    if (found := row["prepared"]) != wanted:
        found = found if isinstance(found, dict) else {}
        if isinstance(found.get("format"), int) and found["format"] > FORMAT:
            raise Mismatch(f"{record.place} was prepared by a newer zhaiyao. Upgrade to read it.")
        for name, value in wanted.items():
            if found.get(name) != value:
                difference = f"{name}={found.get(name)}, and this run has {value}"
                raise Mismatch(
                    f"{record.place} was prepared with {difference}. Match it, or run prepare on this file."
                )
    return Stored(
        _field(row, "spans", list[tuple[_Offset, _Offset, _Offset]]),
        partial(_field, row, "tokens", list[list[str]]),
    )


def _field(row: dict[str, Any], name: str, kind: type[T]) -> T:
    try:
        value = row.get(name)
        return (
            msgspec.json.decode(value, type=kind)
            if isinstance(value, msgspec.Raw)
            else msgspec.convert(value, kind)
        )
    except msgspec.DecodeError as error:
        raise ZhaiyaoError(f"The prepared {name} are damaged ({error}).") from None
