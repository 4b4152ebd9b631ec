"""From a corpus to a model file's content."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zhaiyao.analysis.words import segmenter_name
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.records import Record
from zhaiyao.jit import Floats, Ints
from zhaiyao.methods.auto.weights import MODEL_LANGUAGES, read_weights
from zhaiyao.models.file import Model, shipped
from zhaiyao.parallel import batches, ordered_map, worker_count
from zhaiyao.runs.prepared import analyze
from zhaiyao.scoring.results import RougeScores
from zhaiyao.scoring.scorer import rouge_many
from zhaiyao.summarizer import Summarizer
from zhaiyao.training.auto import Example, train_auto
from zhaiyao.training.frequencies import Frequencies
from zhaiyao.version import __version__

FEWEST_EXAMPLES = 30  # with references, in a language, for `auto` to be fitted
MOST_EXAMPLES = 30_000  # beyond these, a random sample is used
_MOST_TERMS = 80_000


class Trainer:
    def __init__(
        self, seed: int = 0, from_scratch: bool = False, user_words: Iterable[str] | None = None
    ) -> None:
        self._seed, self._from_scratch, self._random = seed, from_scratch, random.Random(seed)
        self._summarizer = Summarizer(stopwords=[], user_words=user_words)
        self.frequencies = {language: Frequencies() for language in MODEL_LANGUAGES}
        self.samples: dict[str, list[Record]] = {language: [] for language in MODEL_LANGUAGES}
        self._offered = dict.fromkeys(MODEL_LANGUAGES, 0)

    def read(self, records: Iterable[Record]) -> None:
        """Count terms in every record, and sample those that have references."""
        for batch, languages, keys, owners in ordered_map(
            self._terms, batches(records, lambda r: len(r.text)), worker_count(None)
        ):
            for index, language in enumerate(MODEL_LANGUAGES):
                self.frequencies[language].add(
                    keys[languages[owners] == index], int((languages == index).sum())
                )
            for record, index in zip(batch, languages.tolist(), strict=True):
                if index >= 0 and any(map(str.isalnum, "".join(record.references[:1]))):
                    self._offer(record, MODEL_LANGUAGES[index])

    def _terms(self, batch: list[Record]) -> tuple[list[Record], Ints, Ints, Ints]:
        documents = analyze(self._summarizer, batch)
        widths = np.diff(documents.counts.vocabularies)
        languages = np.where(widths > 0, np.minimum(documents.text.languages, 1), -1)
        return (
            batch,
            languages,
            documents.keys,
            np.arange(len(batch)).repeat(widths),
        )

    def _offer(self, record: Record, language: str) -> None:
        """Reservoir sampling."""
        sample, record.prepared = self.samples[language], None  # auto needs no segmenter
        self._offered[language] += 1
        if len(sample) < MOST_EXAMPLES:
            sample.append(record)
        elif (place := self._random.randrange(self._offered[language])) < MOST_EXAMPLES:
            sample[place] = record

    def hold_back(self) -> tuple[dict[str, list[Example]], list[Record]]:
        """The examples to fit on, by language, and a tenth to compare on. Copies of a text stay together."""
        examples, held = {}, []
        for language, sample in self.samples.items():
            texts = list(dict.fromkeys(record.text for record in sample))
            if len(texts) >= FEWEST_EXAMPLES:
                chosen = set(self._random.sample(texts, min(1000, len(texts) // 10)))
                held += [record for record in sample if record.text in chosen]
                examples[language] = [
                    Example(r.text, r.references[0], r.title) for r in sample if r.text not in chosen
                ]
        return examples, held

    def build(
        self, examples: dict[str, list[Example]], advance: Callable[[], object] = lambda: None
    ) -> Model:
        arrays: dict[str, NDArray[Any]] = {}
        for language, frequencies in self.frequencies.items():
            if frequencies.documents:
                keys, counts = frequencies.commonest(_MOST_TERMS)
                arrays[f"idf/{language}/keys"] = keys
                arrays[f"idf/{language}/frequencies"] = counts.astype(np.uint32)
                arrays[f"idf/{language}/documents"] = np.array([frequencies.documents])
        if not arrays:
            raise ZhaiyaoError("The corpus has no text to learn from.")
        base = None if self._from_scratch else read_weights(shipped())
        for language, own in examples.items():
            arrays |= train_auto(own, language, base, self._seed, advance)
        header = {
            "zhaiyao": __version__,
            "segmenter": segmenter_name(),
            "seed": self._seed,
            "from_scratch": self._from_scratch,
        }
        return Model.build(
            header | {"examples": {language: len(own) for language, own in examples.items()}}, arrays
        )


def compare_models(model: Model, held: Sequence[Record]) -> dict[str, RougeScores[Floats]]:
    texts, references = [record.text for record in held], [record.references for record in held]
    systems = {
        "new model": Summarizer(model=model),
        "shipped model": Summarizer(),
        "lead": Summarizer("lead"),
    }
    return {
        name: rouge_many([s.text for s in system.summarize_many(texts)], references)
        for name, system in systems.items()
    }
