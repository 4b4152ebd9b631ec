"""From a method and its settings to the summarizer that runs it."""

from collections.abc import Mapping, Sequence
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple

from zhaiyao.experiment.plans import FILE_SETTINGS, names_a_file
from zhaiyao.experiment.results import Plan
from zhaiyao.files.corpora.records import Record
from zhaiyao.files.wordlists import read_words
from zhaiyao.methods import configure
from zhaiyao.models.file import Model
from zhaiyao.options import Options, budgets_replaced_by
from zhaiyao.summarizer import Summarizer
from zhaiyao.training.trainer import Trainer


class Setup(NamedTuple):
    summarizer: Summarizer
    options: Options


def split_settings(plan: Plan, settings: Mapping[str, Any]) -> tuple[dict[str, str], Options]:
    """The plan's options under these settings: what a Summarizer is made with, and the rest."""
    replaced = budgets_replaced_by(settings)
    merged = {name: value for name, value in plan.options.items() if name not in replaced} | dict(settings)
    resources = {name: merged.pop(name, None) for name in (*FILE_SETTINGS, "query")}
    given = {name: str(value) for name, value in resources.items() if value is not None}
    return given, configure(Options(), merged)


class Summarizers:
    """Each set of word lists and models is loaded once."""

    def __init__(self, plan: Plan, records: Sequence[Record]) -> None:
        self._plan = plan
        self._records = records
        self._made: dict[tuple[tuple[str, str], ...], Summarizer] = {}

    def setup(self, settings: Mapping[str, Any]) -> Setup:
        resources, options = split_settings(self._plan, settings)
        key = tuple(resources.items())
        if key not in self._made:
            self._made[key] = self._summarizer(resources)
        return Setup(self._made[key], options)

    def _summarizer(self, resources: dict[str, str]) -> Summarizer:
        given: dict[str, Any] = {
            name: value for name, value in resources.items() if names_a_file(name, value)
        }
        for name in given.keys() & {"stopwords", "user_words"}:
            given[name] = read_words(Path(given[name]))
        if resources.get("stopwords") == "none":
            given["stopwords"] = []
        if resources.get("idf") == "corpus":
            trainer = Trainer(user_words=given.get("user_words"))
            trainer.read(map(copy, self._records))  # it drops what `prepare` stored
            given["idf"] = Model.build(trainer.header(), trainer.idf())
        return Summarizer(query=resources.get("query"), **given)
