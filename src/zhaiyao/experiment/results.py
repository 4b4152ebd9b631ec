"""What an experiment was asked and what it found. The log stores these, so their fields are a file format.

A field that format 1 lacks has a default, and is left out of JSON where it says nothing.
"""

from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType, field

from zhaiyao.methods import ORACLE
from zhaiyao.scoring.extractiveness import Extractiveness
from zhaiyao.scoring.settings import DEFAULT_METRICS
from zhaiyao.scoring.statistics import Difference, Estimate

BASELINE = "lead"  # the first system of every experiment
IN_MEMORY = ""  # the file of an outside system whose summaries were passed as a list
Measure = Literal["precision", "recall", "f1"]


class FieldNames(Struct):
    """The names of the corpus's fields, where the user gave them."""

    text: str | None = None
    reference: str | None = None
    title: str | None = None
    id: str | None = None
    # The same in every run.
    main: str = "text"
    references_matter: bool = True


class Plan(Struct, kw_only=True):
    """All that is needed to run an experiment again."""

    corpus: list[str] = []  # empty if the records were passed in memory
    fields: FieldNames = field(default_factory=FieldNames)
    encoding: str | None = None
    skip: int = 0
    limit: int | None = None
    titles: bool = True  # whether methods see them
    methods: list[str] = []
    systems: dict[str, str] = {}  # the file of each outside system's summaries
    candidate_field: str | UnsetType = UNSET  # in those files
    options: dict[str, Any] = {}  # for every method; word lists, models and the thesaurus are paths
    metrics: list[str] = field(default_factory=lambda: list(DEFAULT_METRICS))
    units: list[str] = []  # if empty: char and word for Chinese, else char
    rouge: dict[str, Any] = {}
    measure: Measure = "f1"  # what tests, wins and sweeps go by
    best_among: list[str] | UnsetType = UNSET  # the systems that compete for each document; else all
    vary: dict[str, list[Any]] = {}
    grid: bool = False
    seed: int = 0


class Scores(Struct):
    precision: Estimate
    recall: Estimate
    f1: Estimate
    best: int  # documents on which no competing system did better


class Rounds(Struct):
    median: float
    most: int


class System(Struct, omit_defaults=True):
    name: str
    digest: str  # of its settings, word lists and model, or of its summaries
    scores: dict[str, Scores]  # by "metric unit"
    characters: float
    sentences: float
    microseconds: float | None  # for one document, from raw text, on one core
    rounds: Rounds | None
    trained_on: int = 0  # documents of the corpus that its model was fitted to
    extractiveness: Extractiveness | None = None  # of an outside system

    @property
    def is_oracle(self) -> bool:
        return self.name.partition(":")[0] == ORACLE and self.microseconds is None


class Contest(Struct):
    difference: Difference  # first − second; its p-value is corrected for the count of pairs
    wins: int
    losses: int


class Agreement(Struct, omit_defaults=True):
    """On which sentences to choose. The right sentences are the reference's if it is an extract, else the oracle's."""

    kappa: float  # over all sentences
    both: int  # of the right sentences, those that both chose
    only_first: int
    only_second: int
    neither: int | None = None
    kappa_on_right: float | None = None  # from those four counts


class Pair(Struct):
    first: str
    second: str
    contests: dict[str, Contest]
    agreement: Agreement | None  # None where a system's sentences are not the source's


class Point(Struct, omit_defaults=True):
    """One choice of settings, measured on the tuning documents."""

    settings: dict[str, Any]
    scores: dict[str, Estimate]
    characters: float
    rounds: Rounds | None
    trained_on: int = 0

    @property
    def label(self) -> str:
        return ":".join(f"{name}={value}" for name, value in self.settings.items())


class Sweep(Struct):
    method: str
    points: list[Point]
    winner: int
    held_out: Estimate  # the winner's, on documents that it was not tuned on
    gain: Difference  # there, over the method as it was given


class Result(Struct, kw_only=True, omit_defaults=True):
    plan: Plan
    version: str
    segmenter: str
    stemmer: str | None = None
    corpus_hash: str
    documents: int
    held_out: int  # documents that sweeps did not tune on
    language: str
    signatures: dict[str, str]
    systems: list[System]
    pairs: list[Pair]
    sweeps: list[Sweep]
    references: Extractiveness | None = None  # to set beside that of outside systems
    warnings: list[str] = []

    @property
    def keys(self) -> list[str]:
        """Each metric under each unit. The first is the objective of sweeps."""
        return list(self.systems[0].scores)

    def estimate(self, system: System, key: str) -> Estimate:
        """The system's precision, recall or F1, whichever the plan measures."""
        estimate: Estimate = getattr(system.scores[key], self.plan.measure)
        return estimate

    def system(self, name: str) -> System:
        return next(system for system in self.systems if system.name == name)

    def best(self, key: str) -> list[System]:
        """The systems with the highest mean. Any that has seen the references, as the oracle has, is left out."""
        fair = [system for system in self.systems if not (system.is_oracle or system.trained_on)]
        highest = max(self.estimate(system, key).mean for system in fair)
        return [system for system in fair if self.estimate(system, key).mean == highest]


class Sample(Struct):
    """A document for the report. The log holds none of a corpus's text."""

    kind: str  # how the first method does on it
    doc_id: str
    pieces: list[tuple[str, list[int]]]  # the source in order, each piece with the systems that chose it
    references: tuple[str, ...]
    summaries: list[tuple[str, float]]
