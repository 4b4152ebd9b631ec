"""What is in a corpus, and what is wrong with it."""

import re
from collections import Counter
from contextlib import suppress
from itertools import islice
from typing import Any

import msgspec
import numpy as np

from zhaiyao.analysis.characters import HAN, INVISIBLE
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.formats import format_of
from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.files.corpora.records import AnyRecord, BadRecord, Place, Record
from zhaiyao.files.decoding import encoding_name
from zhaiyao.files.documents.formats import UNSUPPORTED
from zhaiyao.files.source import Source
from zhaiyao.jit import Floats
from zhaiyao.runs.duplicates import fingerprint
from zhaiyao.scoring.extractiveness import mean_of, measure_pairs
from zhaiyao.summarizer import Summarizer

_BINARY = ".xlsx .xlsm .xls .ods .parquet .pdf .docx .pptx .epub".split()
_PATTERNS = {
    "markup residue": r"</?[A-Za-z][A-Za-z0-9]*(?:\s[^<>]{0,200})?/?>|&(?:[a-z]{2,8}|#\d{2,6});|\\u[0-9a-f]{4}",
    # Replacement characters; UTF-8 read as GBK or Latin-1; GBK read as Latin-1; bytes lost to question marks.
    "garbled text": r"[\ufffd\ud800-\udfff\ue000-\uf8ff]|锟斤拷|烫烫烫|[銆锛鐨]\S{0,30}[銆锛鐨]|â€|Ã[\x80-\xbf]|ï¼|ã€"
    r"|[¡-ÿ]{6}|\?{4}|(?:\?[^\x00-\x7f]{1,14}){3}",
    "invisible characters": "[\0-\x08\x0e-\x1f\u200b-\u200f\ufeff]",
}
_PROBLEMS = ("bad records", "empty texts", "empty references", "duplicate texts", "duplicate ids", *_PATTERNS)


class Finding(msgspec.Struct):
    """How many records have something, and the first that does."""

    count: int = 0
    place: str = ""
    example: str = ""


class Inspection:
    def __init__(self, corpus: Corpus, sample: int) -> None:
        self.problems = {name: Finding() for name in _PROBLEMS}
        self.languages: dict[str, Finding] = {}
        self.lengths: dict[str, list[int]] = {"characters": [], "sentences": [], "reference characters": []}
        self._extractiveness: list[Floats] = []
        self._texts: dict[bytes, Place] = {}
        self._ids: dict[str, Place] = {}
        self._summarizer = Summarizer()
        self.records = 0
        items = iter(corpus)
        for item in islice(items, sample):
            self.records += 1
            self._look_at(item)
        self.whole = next(items, None) is None
        self.formats = Counter[str]()
        self.encodings = Counter[str]()
        for source in corpus.sources[:sample]:
            self._count_format(source)

    def _count_format(self, source: Source) -> None:
        with suppress(ZhaiyaoError, OSError):  # the file is among the bad records
            kind = format_of(source)
            self.formats[kind.lstrip(".")] += 1
            if kind not in _BINARY and kind not in UNSUPPORTED:
                self.encodings[encoding_name(source.codec)] += 1
        source.forget_head()

    def _look_at(self, item: AnyRecord) -> None:
        if isinstance(item, BadRecord):
            _note(self.problems["bad records"], item.place, item.problem)
            return
        batch = self._summarizer.analyze([item.document], self._summarizer.options)
        codes, folded, kinds, _ = batch.characters
        self.lengths["characters"].append(len(item.text))
        self.lengths["sentences"].append(len(batch.sentences.starts))
        self.lengths["reference characters"] += map(len, item.references)
        if item.references:
            self._extractiveness.append(measure_pairs(item.references, [item.text] * len(item.references)))
        self._find_problems(item, is_empty=not (kinds > INVISIBLE).any())
        if len(batch.sentences.starts):
            language = batch.languages[0].code
            if language == "zh":  # about a third of traditional characters differ from their simplified forms
                is_traditional = (codes != folded)[kinds == HAN].mean() > 0.08
                language += ", traditional" if is_traditional else ", simplified"
            _note(self.languages.setdefault(language, Finding()), item.place, item.text.strip())

    def _find_problems(self, record: Record, is_empty: bool) -> None:
        place = record.place
        problems = self.problems
        if is_empty:
            _note(problems["empty texts"], place, f"doc_id {record.doc_id}")
        elif (first := self._texts.setdefault(fingerprint(record.text), place)) is not place:
            _note(problems["duplicate texts"], place, f"the same as {first}")
        if (first := self._ids.setdefault(str(record.doc_id), place)) is not place:
            _note(problems["duplicate ids"], place, f"{record.doc_id} is also at {first}")
        if not record.references:
            _note(problems["empty references"], place, f"doc_id {record.doc_id}")
        for name, pattern in _PATTERNS.items():
            if match := re.search(pattern, record.text):
                is_invisible = name.startswith("invisible")
                example = ascii(match[0]) if is_invisible else record.text[max(0, match.start() - 10) :]
                _note(problems[name], place, example)
            elif name == "markup residue" and record.had_markup:
                _note(problems[name], place, f"doc_id {record.doc_id} is read without its tags or entities")

    def to_dict(self) -> dict[str, Any]:
        percentiles = {"min": 0, "median": 50, "p95": 95, "max": 100}
        lengths = {
            name: {label: round(np.percentile(values, q)) for label, q in percentiles.items()}
            for name, values in self.lengths.items()
            if values
        }
        overview: dict[str, Any] = {
            "records": self.records,
            "whole": self.whole,
            "formats": dict(self.formats),
            "encodings": dict(self.encodings),
        }
        found = overview | {"languages": self.languages, "lengths": lengths, "problems": self.problems}
        if self._extractiveness:
            found["extractiveness"] = mean_of(np.concatenate(self._extractiveness))
        return found


def _note(finding: Finding, place: Place, example: str) -> None:
    if not finding.count:
        finding.place = str(place)
        finding.example = " ".join(example[:70].split())
    finding.count += 1
