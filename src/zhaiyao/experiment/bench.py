"""A corpus that is split and segmented once, on which any system can be run and scored."""

import hashlib
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.document import Document
from zhaiyao.experiment.results import Plan
from zhaiyao.experiment.run import SystemRun
from zhaiyao.experiment.summarizers import Setup, Summarizers
from zhaiyao.files.corpora.records import Record
from zhaiyao.jit import Flags, Floats, Ints
from zhaiyao.jit.workload import WORKLOAD
from zhaiyao.lazy import lazy
from zhaiyao.methods import ORACLE, method_type
from zhaiyao.models import training_documents
from zhaiyao.options import parse_method
from zhaiyao.parallel import batches, ordered_map, worker_count
from zhaiyao.runs.prepared import analyze
from zhaiyao.scoring.scorer import score
from zhaiyao.scoring.settings import Settings, settings_from
from zhaiyao.scoring.signature import signature
from zhaiyao.summary import Summary

_TIMED = 100  # documents
_EXTRACT = 0.8  # a reference is an extract if whole sentences of the source make up this share of it


class Bench:
    def __init__(self, records: Sequence[Record], plan: Plan) -> None:
        self.records = records
        self.plan = plan
        WORKLOAD.expect(sum(len(record.text) for record in records) * len(plan.methods))
        self._summarizers = Summarizers(plan, records)
        self._base = self._summarizers.setup({})
        self._groups = list(batches(records, lambda record: len(record.text)))
        self.batches = [analyze(self._base.summarizer, group, self._base.options) for group in self._groups]
        languages = Counter(language.code for batch in self.batches for language in batch.languages)
        self.language = languages.most_common(1)[0][0]
        # Document d has the sentences bounds[d] : bounds[d + 1] of the corpus.
        self.bounds = np.concatenate([[0], *(batch.sizes for batch in self.batches)]).cumsum()
        units = plan.units or (["char", "word"] if self.language == "zh" else ["char"])
        self._rouge = {unit: self._rouge_settings(unit, units) for unit in units}
        self.signatures = {unit: signature(settings) for unit, settings in self._rouge.items()}
        lines = iter(_as_lines([text for record in records for text in record.references]))
        self._references = [[next(lines) for _ in record.references] for record in records]
        self._runs: dict[Setup, SystemRun] = {}

    def _rouge_settings(self, unit: str, units: list[str]) -> Settings:
        options = self._base.options
        limits = {"max_words": options.max_words, "max_chars": options.max_chars} if options.overshoot else {}
        given = limits | self.plan.rouge | {"unit": unit}
        if unit != "word" and "word" in units:
            given.pop("user_words", None)
        return settings_from(self.plan.metrics, given)

    def run(self, method: str, settings: Mapping[str, Any] | None = None) -> SystemRun:
        given = parse_method(method) | dict(settings or {})
        if given["method"] == ORACLE:
            given = {"stem": self.plan.rouge.get("stem")} | given
        setup = self._summarizers.setup(given)
        if setup not in self._runs:
            self._runs[setup] = self._run(setup)
        return self._runs[setup]

    def _run(self, setup: Setup) -> SystemRun:
        parts = ordered_map(lambda n: self._summarize(setup, n), range(len(self.batches)), worker_count(None))
        summaries = list(chain.from_iterable(parts))
        picks = [[sentence.index for sentence in summary.sentences] for summary in summaries]
        has_our_sentences = self._splits_alike(setup)
        return SystemRun(
            digest=_digest([setup.summarizer.identity(), setup.options]),
            texts=[summary.text for summary in summaries],
            picks=picks,
            chosen=self._flags(picks) if has_our_sentences else np.zeros(self.bounds[-1], np.bool_),
            sentence_counts=np.array([len(own) for own in picks]),
            rounds=np.array([summary.rounds for summary in summaries]),
            scores=self._scores(["\n".join(summary.lines) for summary in summaries]),
            trained_on=self._trained_on(setup),
        )

    def _splits_alike(self, setup: Setup) -> bool:
        names = ("language", "split_quotes")
        return all(getattr(setup.options, name) == getattr(self._base.options, name) for name in names)

    def _summarize(self, setup: Setup, n: int) -> list[Summary]:
        summarizer, options = setup
        if not self._splits_alike(setup) or summarizer.user_words != self._base.summarizer.user_words:
            return summarizer.summaries(analyze(summarizer, self._groups[n], options), options)
        batch = summarizer.adopt(self.batches[n])
        summaries = summarizer.summaries(batch, options)
        if "words" in vars(batch):  # this method needed them, so keep them for the next
            self.batches[n].words = batch.words
        return summaries

    def _trained_on(self, setup: Setup) -> Flags:
        if not method_type(setup.options.method).is_trained:
            return np.zeros(len(self.records), np.bool_)
        return np.isin(self._digests, training_documents.seen_by(setup.summarizer.model))

    @lazy
    def _digests(self) -> Ints:
        return training_documents.digests_of(record.text for record in self.records)

    def outside(self, texts: list[str]) -> SystemRun:
        """Another system's summaries. A sentence of the source counts as chosen if the summary holds it."""
        lines = _as_lines(texts)
        picks = [self._sentences_within(d, text) for d, text in enumerate(texts)]
        return SystemRun(
            digest=_digest(texts),
            texts=texts,
            picks=picks,
            chosen=self._flags(picks),
            sentence_counts=np.array([len(text.splitlines()) for text in lines]),
            rounds=np.zeros(len(texts), np.int64),
            scores=self._scores(lines),
            trained_on=np.zeros(len(texts), np.bool_),
        )

    def right_sentences(self) -> Flags:
        """The sentences of each document's references if those are extracts, and else the oracle's.

        The oracle stops when no sentence helps, because what only fills its budget is not in the reference.
        """
        oracle = self.run(ORACLE, {"stop_early": True})
        picks = []
        for d, record in enumerate(self.records):
            held = [self._sentences_within(d, reference) for reference in record.references]
            copied = sum(len(self._unspaced_sentences[d][s]) for own in held for s in own)
            is_extract = copied >= _EXTRACT * len(_unspaced("".join(record.references)))
            picks.append(list(chain.from_iterable(held)) if is_extract else oracle.picks[d])
        return self._flags(picks)

    def _sentences_within(self, d: int, text: str) -> list[int]:
        unspaced = _unspaced(text)
        return [
            s for s, sentence in enumerate(self._unspaced_sentences[d]) if sentence and sentence in unspaced
        ]

    @lazy
    def _unspaced_sentences(self) -> list[list[str]]:
        sentences = [_unspaced(text) for batch in self.batches for text in batch.shown.texts()]
        return [sentences[first:end] for first, end in pairwise(self.bounds.tolist())]

    def _flags(self, picks: list[list[int]]) -> Flags:
        flags = np.zeros(self.bounds[-1], np.bool_)
        picked = [first + s for first, own in zip(self.bounds.tolist(), picks, strict=False) for s in own]
        flags[picked] = True
        return flags

    def microseconds(self, method: str) -> float | None:
        """The time for one document, from raw text. It is the better of two passes, as the first may compile.

        A corpus too small to repay compiling runs as plain Python, whose time says nothing of the method's.
        """
        summarizer, options = self._summarizers.setup(parse_method(method))
        if options.method == ORACLE:
            return None
        documents = [record.document for record in self.records[:_TIMED]]
        seconds = []
        for _ in range(2):
            plain_seconds = WORKLOAD.plain_seconds
            start = time.perf_counter()
            summarizer.summaries(summarizer.analyze(documents, options), options)
            seconds.append(time.perf_counter() - start)
            if WORKLOAD.plain_seconds > plain_seconds:
                return None
        return 1e6 * min(seconds) / len(documents)

    def _scores(self, lines: list[str]) -> dict[str, Floats]:
        found = {
            unit: score(lines, self._references, settings, place_of=lambda d: str(self.records[d].place))
            for unit, settings in self._rouge.items()
        }
        metrics = next(iter(found.values()))
        return {f"{metric} {unit}": np.array(found[unit][metric]) for metric in metrics for unit in found}


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _as_lines(texts: list[str]) -> list[str]:
    """A sentence on each line, for ROUGE-Lsum and W. A text that has line breaks keeps its own."""
    lines = []
    for group in batches(texts, len):
        batch = Batch([Document(text) for text in group], Analyzer())
        sentences = batch.shown.texts()
        for text, (first, end) in zip(group, pairwise(batch.bounds.tolist()), strict=True):
            lines.append(text if "\n" in text.strip() else "\n".join(sentences[first:end]))
    return lines
