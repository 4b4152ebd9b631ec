"""The records that an experiment scores, and outside systems' summaries of them."""

import hashlib
import logging
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from zhaiyao.document import check_text
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.experiment.results import Plan
from zhaiyao.files.corpora import pairs
from zhaiyao.files.corpora.fields import Fields
from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.files.corpora.records import Record
from zhaiyao.files.output import json_line
from zhaiyao.files.source import Source
from zhaiyao.summary import Summary


class ScoredCorpus:
    """The plan's slice of a corpus. `records` are those of it that can be scored."""

    def __init__(self, plan: Plan, rows: Sequence[Mapping[str, Any]] = ()) -> None:
        """`rows` stand in for the files of a plan that has none."""
        self._plan = plan
        items = list(islice(_open(plan, rows), plan.skip, plan.limit and plan.skip + plan.limit))
        good = {n: item for n, item in enumerate(items) if isinstance(item, Record)}
        self._size = len(items)
        self._positions = [n for n, record in good.items() if _has_references(record)]
        self.records = [good[n] for n in self._positions]
        self.bad_records = [str(item) for item in items if not isinstance(item, Record)]
        if not self.records:
            problem = "no reference summaries to score against" if good else "no records"
            raise ZhaiyaoError(
                f"The corpus has {problem}. If its references are in an unusual field, give --reference-field."
            )
        if unscored := len(good) - len(self.records):
            logging.getLogger("zhaiyao").warning("Documents left out for having no reference: %d.", unscored)
        if not plan.titles:
            for record in self.records:
                record.document.title = None

    def digest(self) -> str:
        content = hashlib.sha256()
        for record in self.records:
            content.update(json_line([record.text, record.title, record.references]))
        return content.hexdigest()[:16]

    def summaries_in_file(self, path: Path) -> list[str]:
        """A summary for each of `records`, matched by id or else by line."""
        plan = self._plan
        fields = Fields(text=plan.candidate_field or None, id=plan.fields.id)
        theirs = pairs.read_summaries(path, fields, "candidate")
        if pairs.have_ids(self.records, theirs):
            wanted = set(map(pairs.id_of, self.records))
            theirs = pairs.align(
                self.records, [r for r in theirs if pairs.id_of(r) in wanted or not r.has_id]
            )
        else:
            # Blank lines at the end of the file are not summaries.
            while len(theirs) > self._size and not theirs[-1].text.strip():
                theirs.pop()
            theirs = [theirs[n] for n in self._places_among(len(theirs), str(path))]
        if not plan.candidate_field:
            pairs.check_not_references(path, theirs, self.records)
        return [record.text for record in theirs]

    def summaries_in_list(self, name: str, summaries: Iterable[str | Summary]) -> list[str]:
        listed = [summary.text if isinstance(summary, Summary) else summary for summary in summaries]
        places = self._places_among(len(listed), f"The system {name}")
        return [check_text(listed[n], f"Summary {n} of {name}") for n in places]

    def _places_among(self, count: int, name: str) -> Sequence[int]:
        """Summaries in order may cover the slice, the whole corpus, or only the records that are scored."""
        plan = self._plan
        if count == self._size:
            return self._positions
        if len(range(count)[plan.skip :][: plan.limit]) == self._size:
            return [plan.skip + n for n in self._positions]
        if count == len(self.records):
            return range(count)
        raise ZhaiyaoError(
            f"{name} has {count} summaries, for {self._size} records. Give one for each, in order."
        )


def _open(plan: Plan, rows: Sequence[Mapping[str, Any]]) -> Corpus:
    names = plan.fields
    markup = plan.options.get("markup")
    fields = Fields(names.text, names.reference, names.title, names.id, references_matter=True, markup=markup)
    if plan.corpus:
        return Corpus.open(plan.corpus, fields, plan.encoding)
    try:
        data = b"".join(json_line(dict(row)) for row in rows)
    except TypeError as error:
        raise ZhaiyaoError(f"Records must hold only what JSON can: {error}.") from None
    return Corpus([Source(Path("records.jsonl"), "utf-8", data=data)], fields)


def _has_references(record: Record) -> bool:
    return bool(record.references) and all(any(map(str.isalnum, text)) for text in record.references)
