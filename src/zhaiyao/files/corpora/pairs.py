"""Saved summaries and their references, paired by line or by id."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from zhaiyao.document import Document
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.fields import Fields
from zhaiyao.files.corpora.formats import format_of
from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.files.corpora.records import Place, Record
from zhaiyao.files.source import LARGEST_UNSTREAMED


def read_summaries(path: Path, fields: Fields, role: str, encoding: str | None = None) -> list[Record]:
    """A text file has a summary on each line, in which <n> stands for a line break."""
    corpus = Corpus.open([path], replace(fields, main=role), encoding)
    if not _is_lines(corpus):
        return list(corpus.strictly())
    source = corpus.sources[0]
    content = source.text(LARGEST_UNSTREAMED).replace("\r\n", "\n").replace("\r", "\n")
    texts = [line.replace("<n>", "\n") for line in content.removesuffix("\n").split("\n")]
    return [
        Record(Document(text, id=n, references=(text,)), Place(source.name, n), has_id=False)
        for n, text in enumerate(texts, 1)
    ]


def _is_lines(corpus: Corpus) -> bool:
    return corpus.is_one_document and format_of(corpus.sources[0]) == ".txt"


def have_ids(ours: Sequence[Record], theirs: Sequence[Record]) -> bool:
    """Whether the two sides are paired by id. Otherwise they are paired by line."""
    return any(record.has_id for record in ours) and any(record.has_id for record in theirs)


def align(ours: Sequence[Record], theirs: Sequence[Record]) -> list[Record]:
    """The record of `theirs` for each of `ours`. Nothing may be left over on either side."""
    if have_ids(ours, theirs):
        return _align_by_id(ours, theirs)
    _check_same_count(ours, theirs)
    return list(theirs[: len(ours)])


def reference_rows(ours: Sequence[Record], files: Sequence[Sequence[Record]]) -> list[tuple[Record, ...]]:
    """For each of `ours`, its record in each file. Last lines that are blank in every file are left out."""
    aligned = [align(ours, records) for records in files]
    shortest = min(aligned, key=len)
    for records in aligned:
        _check_same_count(shortest, records)
    rows = list(zip(*aligned, strict=False))
    while rows and _is_blank_line(ours[len(rows) - 1], rows[-1]):
        rows.pop()
    return rows


def _is_blank_line(candidate: Record, row: Sequence[Record]) -> bool:
    return not (candidate.text.strip() or any(record.has_id or any(record.references) for record in row))


def _check_same_count(ours: Sequence[Record], theirs: Sequence[Record]) -> None:
    shorter, longer = sorted([ours, theirs], key=len)
    for record in longer[len(shorter) :]:
        if record.text.strip() or any(record.references):  # blank lines at the end of a file are no records
            counts = f"one side has {len(longer)} records and the other {len(shorter)}"
            raise ZhaiyaoError(f"{record.place} has no partner: {counts}.")


def _align_by_id(ours: Sequence[Record], theirs: Sequence[Record]) -> list[Record]:
    """A record with no id still has a partner in what `summarize` wrote, which holds the id that it made up."""
    own_ids = _by_id(ours)
    other_ids = _by_id(theirs)
    unpaired = [record for doc_id, record in own_ids.items() if doc_id not in other_ids]
    unpaired += [record for doc_id, record in other_ids.items() if doc_id not in own_ids]
    for record in unpaired:
        if not record.has_id:
            raise ZhaiyaoError(f"{record.place} has no id, though the other records are paired by theirs.")
    if unpaired:
        raise ZhaiyaoError(f"{unpaired[0].place}: the id {id_of(unpaired[0])!r} is on this side only.")
    return [other_ids[doc_id] for doc_id in own_ids]


def id_of(record: Record) -> str:
    """The id in the form in which ids are compared: 7 in a workbook is "7" in a CSV."""
    return str(record.doc_id).strip()


def _by_id(records: Sequence[Record]) -> dict[str, Record]:
    found: dict[str, Record] = {}
    for record in records:
        first = found.setdefault(id_of(record), record)
        if first is not record:
            raise ZhaiyaoError(
                f"{record.place}: the id {record.doc_id!r} is also on line {first.place.line}."
            )
    return found


def check_not_references(
    path: Path, candidates: Sequence[Record], references: Sequence[Record], encoding: str | None = None
) -> None:
    """Refuse candidates whose field was guessed wrongly, and is the reference's. They would score 100.

    Two files of bare summaries may well be equal. A file set against itself, or a copy of the corpus, is a mistake.
    """
    if not all(ours.text in theirs.references for ours, theirs in zip(candidates, references, strict=False)):
        return
    corpus = Corpus.open([path], Fields(), encoding)
    reference_file = Path(references[0].place.file)
    is_same_file = path.exists() and reference_file.exists() and path.samefile(reference_file)
    if not corpus.is_one_document and (is_same_file or _has_articles(corpus, candidates)):
        raise ZhaiyaoError(
            f"The summaries in {path} are the references themselves. "
            "Name the field that holds the system's summary with --candidate-field."
        )


def _has_articles(corpus: Corpus, candidates: Sequence[Record]) -> bool:
    try:
        first = next(corpus.strictly())
    except ZhaiyaoError:  # it has no field for the text
        return False
    return bool(first.references) and all(first.text != candidate.text for candidate in candidates)
