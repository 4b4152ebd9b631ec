"""`compare` and `sweep`."""

import hashlib
import logging
import os
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from zhaiyao.analysis.words import segmenter_name
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.experiment import comparison, log, sweeps
from zhaiyao.experiment.bench import Bench
from zhaiyao.experiment.report import Report
from zhaiyao.experiment.results import FILES, Plan, Result
from zhaiyao.files.corpora.fields import Fields
from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.files.corpora.records import Record
from zhaiyao.files.output import json_line
from zhaiyao.files.source import Source
from zhaiyao.methods import configure
from zhaiyao.options import Options, convert, parse_method
from zhaiyao.summarizer import PathLike
from zhaiyao.version import __version__

Input = PathLike | Iterable[PathLike] | Iterable[Mapping[str, Any]]
DEFAULT_METHODS = ("auto", "tfidf", "textrank", "lsa", "wsrank")
_PLANNED = ("encoding", "skip", "limit", "titles", "metrics", "units", "rouge", "measure", "grid", "seed")


def compare(
    corpus: Input,
    methods: str | Iterable[str] | None = None,
    *,
    systems: Mapping[str, PathLike] | None = None,
    vary: Mapping[str, str | Iterable[Any]] | None = None,
    **settings: Any,
) -> Report:
    """Run methods side by side on a corpus that has references: paths, or records as dicts.

    `systems` names files of other systems' summaries. `vary` adds sweeps, one setting at a time.
    docs/experiments.md has the other settings. The run is logged.
    """
    if not isinstance(vary or {}, Mapping) or not isinstance(systems or {}, Mapping):
        raise ZhaiyaoError(
            'vary and systems are dicts, as in vary={"k": "1..3"} and systems={"mine": "out.jsonl"}.'
        )
    if hasattr(corpus, "columns"):
        raise ZhaiyaoError('Pass a DataFrame as frame.to_dict("records").')
    items: list[Any] = (
        [corpus]
        if isinstance(corpus, str | os.PathLike) or not isinstance(corpus, Iterable)
        else list(corpus)
    )
    in_memory = all(isinstance(item, Mapping) for item in items)
    given = {name: value for name, value in settings.items() if value is not None}
    planned = {name: given.pop(name) for name in _PLANNED if name in given}
    fields = {role: given.pop(f"{role}_field", None) for role in ("text", "reference", "title", "id")}
    planned |= {name: _listed(planned[name]) for name in ("metrics", "units") if name in planned}
    planned |= {
        "corpus": [] if in_memory else list(map(_absolute, items)),
        "fields": fields | {"references_matter": True},
        "methods": _listed(DEFAULT_METHODS if methods is None else methods),
        "systems": {name: _absolute(path) for name, path in (systems or {}).items()},
        "options": {name: _portable(name, value) for name, value in given.items()},
        "vary": {name.replace("-", "_"): _values(values) for name, values in (vary or {}).items()},
    }
    plan = convert(planned, Plan)
    return conduct(plan, _from_dicts(items, plan.fields) if in_memory else None)


def sweep(
    corpus: Input, method: str, vary: Mapping[str, str | Iterable[Any]], *, grid: bool = True, **settings: Any
) -> Report:
    """Try a method at every combination of these values, or with `grid=False` at each singly."""
    return compare(corpus, method, vary=vary, grid=grid, **settings)


def conduct(plan: Plan, corpus: Corpus | None = None) -> Report:
    for method in plan.methods:  # a slip of the pen should not wait for the corpus to be read
        given = parse_method(method).items()
        configure(Options(), {name: value for name, value in given if name not in (*FILES, "query")})
    series = list(sweeps.series(plan))
    records, notes = _read(corpus or Corpus.open(plan.corpus, plan.fields, plan.encoding), plan)
    bench = Bench(records, plan)
    runs = {"lead": bench.run("lead")}
    for method in plan.methods:
        runs[method] = bench.run(method)
    for name, path in plan.systems.items():
        if name in runs:
            raise ZhaiyaoError(f"Two systems are called {name}. Give the outside one another name.")
        runs[name] = bench.outside(path)
    content = hashlib.sha256()
    for record in records:
        content.update(json_line([record.text, record.title, record.references]))
    result = Result(
        plan=plan,
        version=__version__,
        segmenter=segmenter_name(),
        corpus_hash=content.hexdigest()[:16],
        documents=len(records),
        held_out=sweeps.held_out_count(len(records)) if series else 0,
        language=bench.language,
        signatures=bench.signatures,
        systems=comparison.systems(bench, runs),
        pairs=comparison.pairs(bench, runs),
        sweeps=[sweeps.sweep(bench, method, points) for method, points in series],
    )
    number = None
    try:
        number = log.append(result)
    except OSError as error:
        logging.getLogger("zhaiyao").warning(
            "The run was not logged: %s. Set ZHAIYAO_LOG to a file that can be written.", error
        )
    return Report(result, comparison.samples(bench, runs), number, notes)


def _read(corpus: Corpus, plan: Plan) -> tuple[list[Record], list[str]]:
    """The records that can be scored, and a line for each that is bad."""
    if plan.skip < 0 or (plan.limit is not None and plan.limit < 1) or plan.seed < 0:
        raise ZhaiyaoError("skip and seed must be 0 or more, and limit 1 or more.")
    items = list(islice(corpus, plan.skip, plan.limit and plan.skip + plan.limit))
    good = [item for item in items if isinstance(item, Record)]
    for record in good:
        record.document.title = record.title if plan.titles else None
    records = [r for r in good if r.references and all(any(map(str.isalnum, text)) for text in r.references)]
    if not records:
        problem = "no reference summaries to score against" if good else "no records"
        raise ZhaiyaoError(
            f"The corpus has {problem}. If its references are in an unusual field, give --reference-field."
        )
    if len(records) < len(good):
        logging.getLogger("zhaiyao").warning(
            "Documents left out for having no reference: %d.", len(good) - len(records)
        )
    return records, [str(item) for item in items if not isinstance(item, Record)]


def _from_dicts(rows: list[Mapping[str, Any]], fields: Fields) -> Corpus:
    try:
        data = b"".join(json_line(dict(row)) for row in rows)
    except TypeError as error:
        raise ZhaiyaoError(f"Records must hold only what JSON can: {error}.") from None
    return Corpus([Source(Path("records.jsonl"), "utf-8", data=data)], fields)


def _listed(names: str | Iterable[str]) -> list[str]:
    if callable(names) or (isinstance(names, list | tuple) and any(map(callable, names))):
        raise ZhaiyaoError(
            "A function cannot be logged. Save its summaries to a file, and name that in systems=."
        )
    return (
        [name.strip() for name in names.split(",") if name.strip()] if isinstance(names, str) else list(names)
    )


def _values(values: str | Iterable[Any]) -> list[Any]:
    listed = (
        sweeps.parse_range(values)
        if isinstance(values, str)
        else values
        if isinstance(values, Iterable)
        else [values]
    )
    return [
        value.item() if hasattr(value, "item") else str(value) if isinstance(value, Path) else value
        for value in listed
    ]


def _absolute(path: object) -> str:
    """So that a run can be repeated from another folder."""
    if not isinstance(path, str | os.PathLike):
        raise ZhaiyaoError(
            f"An experiment has to be repeatable, so it takes a file's path here, not {path!r:.40}."
        )
    return "-" if str(path) == "-" else str(Path(path).absolute())


def _portable(name: str, value: Any) -> Any:
    return _absolute(value) if name in FILES and value not in ("default", "none") else _values([value])[0]
