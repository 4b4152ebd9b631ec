"""`compare` and `sweep`."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from zhaiyao.analysis.dictionary import segmenter_name
from zhaiyao.errors import ZhaiyaoError, unknown
from zhaiyao.experiment import comparison, log, sweeps
from zhaiyao.experiment.bench import Bench
from zhaiyao.experiment.corpus import ScoredCorpus
from zhaiyao.experiment.findings import trained_on_warnings
from zhaiyao.experiment.plans import files_read, is_path, plan_from
from zhaiyao.experiment.report import Report
from zhaiyao.experiment.results import BASELINE, IN_MEMORY, Plan, Result
from zhaiyao.experiment.samples import samples
from zhaiyao.experiment.summarizers import split_settings
from zhaiyao.files.paths import PathLike
from zhaiyao.options import parse_method
from zhaiyao.parallel import check_many
from zhaiyao.summary import Summary
from zhaiyao.version import __version__

Input = PathLike | Iterable[PathLike] | Iterable[Mapping[str, Any]]
Summaries = Iterable[str | Summary]
Vary = Mapping[str, str | Iterable[Any]]

_logger = logging.getLogger("zhaiyao")


def compare(
    corpus: Input,
    methods: str | Iterable[str] | None = None,
    *,
    systems: Mapping[str, PathLike | Summaries] | None = None,
    vary: Vary | None = None,
    **settings: Any,
) -> Report:
    """Run methods side by side on a corpus that has references: paths, or records as dicts.

    `systems` has other systems' summaries, each as a file or as a list in the corpus's order. `vary` adds sweeps,
    one setting at a time. docs/experiments.md has the other settings. The run is logged.
    """
    if hasattr(corpus, "columns"):
        raise ZhaiyaoError('Pass a DataFrame as frame.to_dict("records").')
    items: list[Any] = list(corpus) if isinstance(corpus, Iterable) and not is_path(corpus) else [corpus]
    are_rows = all(isinstance(item, Mapping) for item in items)
    plan = plan_from(
        [] if are_rows else items, settings | {"methods": methods, "systems": systems, "vary": vary}
    )
    return run_experiment(plan, items if are_rows else (), systems)


def sweep(corpus: Input, method: str, vary: Vary, *, grid: bool = True, **settings: Any) -> Report:
    """Try a method at every combination of these values, or with `grid=False` at each singly."""
    return compare(corpus, method, vary=vary, grid=grid, **settings)


def run_experiment(
    plan: Plan, rows: Sequence[Mapping[str, Any]] = (), systems: Mapping[str, Any] | None = None
) -> Report:
    """`rows` and `systems` have what the plan leaves out because it was passed in memory."""
    all_series = sweeps.series_in(plan)
    _check(plan, all_series)
    corpus = ScoredCorpus(plan, rows)
    records = corpus.records
    outside = {}
    for name, path in plan.systems.items():
        if systems and path == IN_MEMORY:
            check_many(systems[name], f"summaries of {name}", "the path of a file")
            outside[name] = corpus.summaries_in_list(name, systems[name])
        else:
            outside[name] = corpus.summaries_in_file(Path(path))
    bench = Bench(records, plan)
    runs = {method: bench.run(method) for method in [BASELINE, *plan.methods]}
    runs |= {name: bench.outside(texts) for name, texts in outside.items()}
    result = Result(
        plan=plan,
        version=__version__,
        segmenter=segmenter_name(),
        stemmer=f"PyStemmer-{version('PyStemmer')}",
        corpus_hash=corpus.digest(),
        documents=len(records),
        held_out=sweeps.held_out_count(len(records)) if all_series else 0,
        language=bench.language,
        signatures=bench.signatures,
        systems=comparison.systems(bench, runs),
        pairs=comparison.pairs(bench, runs),
        sweeps=[sweeps.sweep(bench, series) for series in all_series],
        references=comparison.extractiveness_of_references(records) if outside else None,
    )
    result.warnings = trained_on_warnings(result)
    doc_ids = [record.doc_id for record in records]
    return Report(result, _logged(result), corpus.bad_records, samples(bench, runs), doc_ids, runs)


def _check(plan: Plan, all_series: list[sweeps.Series]) -> None:
    """A typing mistake should not wait for the corpus to be read."""
    for method in plan.methods:
        split_settings(plan, parse_method(method))
    for method, points in all_series:
        for settings in points:
            split_settings(plan, parse_method(method) | settings)
    own = [BASELINE, *plan.methods]
    for name in plan.systems.keys() & own:
        raise ZhaiyaoError(f"Two systems are called {name}. Give the outside one another name.")
    for name in plan.best_among or ():
        if name not in own and name not in plan.systems:
            raise unknown("system", name, [*own, *plan.systems])
    log.check_is_no_input(files_read(plan))


def _logged(result: Result) -> int | None:
    try:
        return log.append(result)
    except OSError as error:
        _logger.warning("The run was not logged: %s. Set ZHAIYAO_LOG to a file that can be written.", error)
        return None
