"""What an experiment was asked and what it found. The log stores these, so their fields are a file format."""

from typing import Any, Literal

from msgspec import Struct, field

from zhaiyao.files.corpora.fields import Fields
from zhaiyao.scoring.settings import DEFAULT_METRICS
from zhaiyao.scoring.statistics import Difference, Estimate

FILES = ("stopwords", "user_words", "idf", "model", "thesaurus")  # the settings that name a file
Part = Literal["precision", "recall", "f1"]


class Plan(Struct, kw_only=True):
    """All that is needed to run an experiment again."""

    corpus: list[str] = []  # empty if the records were passed in memory
    fields: Fields = field(default_factory=Fields)
    encoding: str | None = None
    skip: int = 0
    limit: int | None = None
    titles: bool = True  # whether methods see them
    methods: list[str] = []
    systems: dict[str, str] = {}  # the file of each outside system's summaries
    options: dict[str, Any] = {}  # for every method; word lists, models and the thesaurus are paths
    metrics: list[str] = field(default_factory=lambda: list(DEFAULT_METRICS))
    units: list[str] = []  # if empty: char and word for Chinese, else char
    rouge: dict[str, Any] = {}
    measure: Part = "f1"  # what tests, wins and sweeps go by
    vary: dict[str, list[Any]] = {}
    grid: bool = False
    seed: int = 0


class Scores(Struct):
    precision: Estimate
    recall: Estimate
    f1: Estimate
    best: int  # documents on which no other system, the oracle apart, did better


class Rounds(Struct):
    median: float
    most: int


class System(Struct):
    name: str
    digest: str  # of its settings, word lists and model, or of its summaries
    scores: dict[str, Scores]  # by "metric unit"
    characters: float
    sentences: float
    microseconds: float | None  # for one document, from raw text, on one core
    rounds: Rounds | None


class Contest(Struct):
    difference: Difference  # first − second; its p-value is corrected for the count of pairs
    wins: int
    losses: int


class Agreement(Struct):
    kappa: float
    both: int  # of the oracle's sentences, those that both chose
    only_first: int
    only_second: int


class Pair(Struct):
    first: str
    second: str
    contests: dict[str, Contest]
    agreement: Agreement | None  # None where a system's sentences are not the source's


class Point(Struct):
    settings: dict[str, Any]
    scores: dict[str, Estimate]  # on the tuning documents
    characters: float
    rounds: Rounds | None

    @property
    def label(self) -> str:
        return ":".join(f"{name}={value}" for name, value in self.settings.items())


class Sweep(Struct):
    method: str
    points: list[Point]
    winner: int
    held_out: Estimate  # the winner's, on documents that it was not tuned on
    gain: Difference  # there, over the method as it was given


class Result(Struct, kw_only=True):
    plan: Plan
    version: str
    segmenter: str
    corpus_hash: str
    documents: int
    held_out: int  # documents that sweeps did not tune on
    language: str
    signatures: dict[str, str]
    systems: list[System]
    pairs: list[Pair]
    sweeps: list[Sweep]

    @property
    def keys(self) -> list[str]:
        """Each metric under each unit. The first is the objective of sweeps."""
        return list(self.systems[0].scores)


class Sample(Struct):
    """A document for the report. The log holds none of a corpus's text."""

    kind: Literal["best", "typical", "worst"]
    doc_id: str
    pieces: list[tuple[str, list[int]]]  # the source in order, each piece with the systems that chose it
    references: tuple[str, ...]
    summaries: list[tuple[str, float]]
