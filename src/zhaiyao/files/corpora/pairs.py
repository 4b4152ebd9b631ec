"""Saved summaries and their references, paired by line or by id."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.fields import Fields
from zhaiyao.files.corpora.reader import Corpus, format_of
from zhaiyao.files.corpora.records import Place, Record
from zhaiyao.files.source import LARGEST_UNSTREAMED


def read_summaries(path: Path, fields: Fields, role: str, encoding: str | None = None) -> list[Record]:
    """A text file has a summary on each line, in which <n> stands for a line break."""
    corpus = Corpus.open([path], replace(fields, main=role), encoding)
    source = corpus.sources[0]
    if corpus.is_one_document and format_of(source) == ".txt":
        lines = (
            source.text(LARGEST_UNSTREAMED)
            .replace("\r\n", "\n")
            .replace("\r", "\n")
            .removesuffix("\n")
            .split("\n")
        )
        texts = enumerate((line.replace("<n>", "\n") for line in lines), 1)
        return [Record(n, text, Place(source.name, n), None, (text,), has_id=False) for n, text in texts]
    return list(corpus.strictly())


def align(ours: Sequence[Record], theirs: Sequence[Record]) -> list[Record]:
    """The record of `theirs` for each of `ours`. Nothing may be left over on either side."""
    if not all(record.has_id for record in (*ours, *theirs)):
        shorter, longer = sorted([ours, theirs], key=len)
        for record in longer[len(shorter) :]:
            if record.text.strip() or any(record.references):  # blank lines at the end of a file are nothing
                counts = f"one side has {len(longer)} records and the other {len(shorter)}"
                raise ZhaiyaoError(f"{record.place} has no partner: {counts}.")
        return list(theirs[: len(shorter)])
    own_ids, other_ids = _by_id(ours), _by_id(theirs)
    for ids, others in ((own_ids, other_ids), (other_ids, own_ids)):
        for doc_id, record in ids.items():
            if doc_id not in others:
                raise ZhaiyaoError(f"{record.place}: the id {doc_id!r} is on this side only.")
    return [other_ids[doc_id] for doc_id in own_ids]


def _by_id(records: Sequence[Record]) -> dict[str, Record]:
    found: dict[str, Record] = {}
    for record in records:
        if (first := found.setdefault(str(record.doc_id).strip(), record)) is not record:
            raise ZhaiyaoError(
                f"{record.place}: the id {record.doc_id!r} is also on line {first.place.line}."
            )
    return found
