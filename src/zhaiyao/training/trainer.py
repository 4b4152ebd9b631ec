"""From a corpus to a model file's content."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from zhaiyao.analysis.dictionary import segmenter_name
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.records import Record
from zhaiyao.jit import Floats, Ints
from zhaiyao.languages import MODEL_LANGUAGES
from zhaiyao.methods.auto.news.weights import LANGUAGE, read_news_weights
from zhaiyao.methods.auto.weights import Constants
from zhaiyao.models import training_documents
from zhaiyao.models.file import Learned, Model, find_part
from zhaiyao.parallel import batches, ordered_map, worker_count
from zhaiyao.runs.prepared import analyze
from zhaiyao.scoring.results import RougeScores
from zhaiyao.scoring.scorer import rouge_many
from zhaiyao.summarizer import Summarizer
from zhaiyao.training.auto import Example, Start, train_auto, without_priors
from zhaiyao.training.frequencies import Frequencies
from zhaiyao.training.keyword_sample import KeywordSample
from zhaiyao.training.news.labels import Labels
from zhaiyao.training.news.part import NewsPart, adapt, from_scratch
from zhaiyao.training.reservoir import Reservoir
from zhaiyao.version import __version__

FEWEST_EXAMPLES = 30  # with references, in a language, for `auto` to be fitted
MOST_EXAMPLES = 30_000  # beyond these, a random sample is used
_MOST_TERMS = 80_000


class Trainer:
    def __init__(
        self, seed: int = 0, from_scratch: bool = False, user_words: Iterable[str] | None = None
    ) -> None:
        self._seed = seed
        self._from_scratch = from_scratch
        self._random = random.Random(seed)
        self._summarizer = Summarizer(stopwords=[], user_words=user_words)
        self.keywords = KeywordSample(self._summarizer.user_words, seed)
        self.frequencies = {language: Frequencies() for language in MODEL_LANGUAGES}
        self._samples = {
            language: Reservoir[Record](MOST_EXAMPLES, self._random) for language in MODEL_LANGUAGES
        }
        self.labels = Labels(seed)

    def read(self, records: Iterable[Record]) -> None:
        """Count terms in every record, and sample those that have references or keywords."""
        groups = batches(records, lambda record: len(record.text))
        for group, languages, keys, owners in ordered_map(self._terms, groups, worker_count(None)):
            for index, language in enumerate(MODEL_LANGUAGES):
                is_in_language = languages == index
                self.frequencies[language].add(keys[is_in_language[owners]], int(is_in_language.sum()))
            for record, index in zip(group, languages.tolist(), strict=True):
                self.keywords.offer(record.document)
                self.labels.offer(record)
                if index >= 0 and record.references and _has_words(record.references[0]):
                    record.prepared = None  # auto needs no segmenter
                    self._samples[MODEL_LANGUAGES[index]].offer(record)

    def _terms(self, records: list[Record]) -> tuple[list[Record], Ints, Ints, Ints]:
        """The records; the index of each one's language, or -1 if it has no words; each term's key and record."""
        batch = analyze(self._summarizer, records)
        widths = np.diff(batch.counts.matrix.column_bounds)
        languages = [MODEL_LANGUAGES.index(language.model) for language in batch.languages]
        return (
            records,
            np.where(widths > 0, languages, -1),
            batch.counts.keys,
            np.arange(len(records)).repeat(widths),
        )

    def hold_back(self) -> tuple[dict[str, list[Example]], list[Record]]:
        """The examples to fit on, by language, and a tenth to compare on. Copies of a text stay together."""
        examples = {}
        held = []
        for language, reservoir in self._samples.items():
            sample = reservoir.items
            texts = list(dict.fromkeys(record.text for record in sample))
            if len(texts) >= FEWEST_EXAMPLES:
                chosen = set(self._random.sample(texts, min(1000, len(texts) // 10)))
                held += [record for record in sample if record.text in chosen]
                examples[language] = [
                    Example(r.text, r.references[0], r.title) for r in sample if r.text not in chosen
                ]
        self.labels.leave_out({record.text for record in held})
        return examples, held

    def idf(self) -> dict[str, Learned]:
        parts = {}
        for language, frequencies in self.frequencies.items():
            if frequencies.documents:
                keys, counts = frequencies.commonest(_MOST_TERMS)
                arrays: dict[str, Any] = {
                    "keys": keys,
                    "frequencies": counts.astype(np.uint32),
                    "documents": np.array([frequencies.documents]),
                }
                parts[f"idf/{language}"] = Learned(arrays)
        if not parts:
            raise ZhaiyaoError("The corpus has no text to learn from.")
        return parts

    def build(
        self, examples: dict[str, list[Example]], advance: Callable[[], object] = lambda: None
    ) -> Model:
        parts = self.idf() | self.keywords.parts(self._from_scratch)
        if news := self._news():
            parts[f"news/{LANGUAGE}"] = news.learned()
        for language, own in examples.items():
            start = self._start(language, news)
            parts[f"auto/{language}"] = train_auto(own, language, start, self._seed, advance)
        if examples:
            parts |= training_documents.as_parts(example.text for own in examples.values() for example in own)
        counts = {language: len(own) for language, own in examples.items()}
        return Model.build(self.header() | {"examples": counts}, parts)

    def header(self) -> dict[str, Any]:
        return {
            "zhaiyao": __version__,
            "segmenter": segmenter_name(),
            "seed": self._seed,
            "from_scratch": self._from_scratch,
        }

    def _news(self) -> NewsPart | None:
        """Either kind of label can adapt the shipped part. Training from scratch needs both."""
        furniture = self.labels.with_furniture()
        main = self.labels.with_main()
        has_enough = (furniture and main) if self._from_scratch else (furniture or main)
        if not has_enough:
            return None
        shipped = NewsPart.of(find_part(None, "news", LANGUAGE))
        if self._from_scratch:
            return from_scratch(furniture, main, shipped.costs, self._seed)
        return adapt(shipped, furniture, main, self._seed)

    def _start(self, language: str, news: NewsPart | None) -> Start:
        shipped = find_part(None, "auto", language)
        constants = shipped.constants(Constants)
        weights = news.weights() if news else None
        if self._from_scratch:
            return Start(without_priors(constants, reads_news=news is not None), weights)
        return Start(constants, weights or read_news_weights(None), shipped)


def compare_models(model: Model, held: Sequence[Record]) -> dict[str, RougeScores[Floats]]:
    texts = [record.document for record in held]
    references = [list(filter(_has_words, record.references)) for record in held]
    systems = {
        "new model": Summarizer(model=model),
        "shipped model": Summarizer(),
        "lead": Summarizer("lead"),
    }
    return {
        name: rouge_many([s.text for s in system.summarize_many(texts)], references)
        for name, system in systems.items()
    }


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))
