"""A corpus that is split and segmented once, on which any system can be run and scored."""

import hashlib
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.document import Document
from zhaiyao.experiment.oracle import oracle
from zhaiyao.experiment.results import FILES, Plan, Rounds
from zhaiyao.files.corpora.pairs import align, read_summaries
from zhaiyao.files.corpora.records import Record
from zhaiyao.files.wordlists import read_words
from zhaiyao.jit import Flags, Floats
from zhaiyao.methods import ORACLE, configure
from zhaiyao.options import BUDGETS, Options, parse_method
from zhaiyao.parallel import batches, ordered_map, worker_count
from zhaiyao.runs.prepared import analyze
from zhaiyao.scoring.scorer import score
from zhaiyao.scoring.settings import settings_from
from zhaiyao.scoring.signature import signature
from zhaiyao.summarizer import Summarizer
from zhaiyao.summary import Summary

_TIMED = 100  # documents


class Run(NamedTuple):
    """One system's summaries, and how they scored."""

    digest: str
    texts: list[str]
    chosen: Flags  # for every sentence of the corpus
    sentences: float
    rounds: Rounds | None
    scores: dict[str, Floats]  # by "metric unit": precision, recall and F1 for each document

    @property
    def characters(self) -> float:
        return sum(map(len, self.texts)) / len(self.texts)


class Bench:
    def __init__(self, records: Sequence[Record], plan: Plan) -> None:
        self.records, self.plan = records, plan
        self._summarizer = cache(_summarizer)
        base, self._options = self.configured({})
        self._groups = list(batches(records, lambda record: len(record.text)))
        self.parts = [analyze(base, group, self._options) for group in self._groups]
        codes = Counter(language.code for part in self.parts for language in part.languages)
        self.language = codes.most_common(1)[0][0]
        self.firsts = np.cumsum([0, *np.concatenate([part.sizes for part in self.parts])])
        units = plan.units or ["char", "word"][: 1 + (self.language == "zh")]
        cut = (
            {name: getattr(self._options, name) for name in ("max_words", "max_chars")}
            if self._options.overshoot
            else {}
        )
        self._settings = {
            unit: settings_from(plan.metrics, cut | plan.rouge | {"unit": unit}) for unit in units
        }
        self.signatures = {unit: signature(settings) for unit, settings in self._settings.items()}
        lines = iter(_as_lines([text for record in records for text in record.references]))
        self._references = [[next(lines) for _ in record.references] for record in records]
        self._runs: dict[tuple[Summarizer, Options], Run] = {}

    def configured(self, settings: Mapping[str, Any]) -> tuple[Summarizer, Options]:
        """The plan's options under these settings. A count replaces a count, and a length a length."""
        rivals = [pair for pair in BUDGETS if not pair.isdisjoint(settings)]
        merged = {
            name: value
            for name, value in self.plan.options.items()
            if not any(name in pair for pair in rivals)
        }
        merged |= settings
        files = tuple(None if (path := merged.pop(name, None)) is None else str(path) for name in FILES)
        return self._summarizer(*files, merged.pop("query", None)), configure(Options(), merged)

    def run(self, method: str, settings: Mapping[str, Any] | None = None) -> Run:
        key = self.configured(parse_method(method) | dict(settings or {}))
        if key not in self._runs:
            self._runs[key] = self._run(*key)
        return self._runs[key]

    def _run(self, summarizer: Summarizer, options: Options) -> Run:
        alike = summarizer.user_words == self.configured({})[0].user_words and all(
            getattr(options, name) == getattr(self._options, name) for name in ("language", "split_quotes")
        )

        def summarize(n: int) -> tuple[list[Summary], list[str]]:
            if options.method not in (ORACLE, "auto", "lead") and alike:
                self.parts[n].words  # noqa: B018  (segmented here, it is there for the next system)
            documents = (
                summarizer.adopt(self.parts[n]) if alike else analyze(summarizer, self._groups[n], options)
            )
            if options.method == ORACLE:
                references = [record.references for record in self._groups[n]]
                summaries = oracle(
                    summarizer.task(documents, options), references, self.plan.rouge.get("stem", False)
                )
            else:
                summaries = summarizer.summaries(documents, options)
            return summaries, ["\n".join(summary.lines) for summary in summaries]

        parts = list(ordered_map(summarize, range(len(self.parts)), worker_count(None)))
        summaries = [summary for own, _ in parts for summary in own]
        picked = [summary.sentences for summary in summaries]
        chosen = np.zeros(self.firsts[-1], np.bool_)
        if options.split_quotes == self._options.split_quotes:
            chosen[
                [
                    first + s.index
                    for first, own in zip(self.firsts.tolist(), picked, strict=False)
                    for s in own
                ]
            ] = True
        taken = [summary.rounds for summary in summaries if summary.rounds]
        digest = hashlib.sha256(ascii([summarizer.identity(), options]).encode()).hexdigest()[:12]
        lines = [line for _, own in parts for line in own]
        rounds = Rounds(float(np.median(taken)), max(taken)) if taken else None
        return Run(
            digest,
            [s.text for s in summaries],
            chosen,
            sum(map(len, picked)) / len(picked),
            rounds,
            self._scored(lines),
        )

    def outside(self, path: str) -> Run:
        """A file of summaries. A sentence of the source counts as chosen if the summary holds it."""
        theirs = read_summaries(
            Path(path), replace(self.plan.fields, text=None, title=None, reference=None), "candidate"
        )
        if self.records[0].has_id and all(record.has_id for record in theirs):
            wanted = {str(record.doc_id) for record in self.records}
            theirs = [record for record in theirs if str(record.doc_id) in wanted]
        elif self.plan.skip or self.plan.limit:
            theirs = theirs[self.plan.skip :][: self.plan.limit]
        texts = [record.text for record in align(self.records, theirs)]
        shown = [sentence for part in self.parts for sentence in part.shown.texts()]
        held = np.repeat(np.array(["".join(text.split()) for text in texts], object), np.diff(self.firsts))
        chosen = np.array(
            ["".join(sentence.split()) in text for sentence, text in zip(shown, held, strict=True)], np.bool_
        )
        lines = _as_lines(texts)
        digest = hashlib.sha256(ascii(texts).encode()).hexdigest()[:12]
        return Run(
            digest,
            texts,
            chosen,
            sum(len(text.splitlines()) for text in lines) / len(texts),
            None,
            self._scored(lines),
        )

    def microseconds(self, method: str) -> float | None:
        summarizer, options = self.configured(parse_method(method))
        if options.method == ORACLE:
            return None
        texts, start = [record.document for record in self.records[:_TIMED]], time.perf_counter()
        summarizer.summaries(summarizer.analyze(texts, options), options)
        return 1e6 * (time.perf_counter() - start) / len(texts)

    def _scored(self, lines: list[str]) -> dict[str, Floats]:
        found = {
            unit: score(
                lines, list(self._references), settings, place_of=lambda n: str(self.records[n].place)
            )
            for unit, settings in self._settings.items()
        }
        metrics = next(iter(found.values()))
        return {f"{metric} {unit}": np.array(found[unit][metric]) for metric in metrics for unit in found}


def _summarizer(
    stopwords: str | None,
    user_words: str | None,
    idf: str | None,
    model: str | None,
    thesaurus: str | None,
    query: str | None,
) -> Summarizer:
    """Besides a file, the stop words can be `default` or `none`."""
    stop = (
        None
        if stopwords in (None, "default")
        else []
        if stopwords == "none"
        else read_words(Path(stopwords or ""))
    )
    own = read_words(Path(user_words)) if user_words else None
    return Summarizer(stopwords=stop, user_words=own, idf=idf, model=model, thesaurus=thesaurus, query=query)


def _as_lines(texts: list[str]) -> list[str]:
    """A sentence on each line, for ROUGE-Lsum and W. A text that has line breaks keeps its own."""
    lines = []
    for group in batches(texts, len):
        batch = Batch(list(map(Document, group)), Analyzer())
        for text, (first, end) in zip(group, pairwise(batch.sentences.bounds.tolist()), strict=True):
            lines.append(text if "\n" in text.strip() else "\n".join(batch.shown.texts(first, end)))
    return lines
