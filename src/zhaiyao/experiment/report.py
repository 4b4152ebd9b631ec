"""What `compare` and `sweep` return: a result that renders several ways."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import astuple

from zhaiyao.console import aligned
from zhaiyao.experiment.findings import verdict
from zhaiyao.experiment.plans import FILE_SETTINGS
from zhaiyao.experiment.results import Result, Sample
from zhaiyao.experiment.run import SystemRun
from zhaiyao.experiment.tables import Table, Tables
from zhaiyao.files.output import csv_rows
from zhaiyao.scoring.results import Score

_LATEX_SYMBOLS = {"±": "pm", "κ": "kappa", "×": "times", "≤": "leq", "µ": "mu", "†": "dagger"}
_LATEX = str.maketrans(
    {symbol: f"$\\{name}$" for symbol, name in _LATEX_SYMBOLS.items()}
    | {char: f"\\{char}" for char in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": "$<$", ">": "$>$", "[": "{[}"}
)


@dataclass(repr=False)
class Report:
    result: Result
    number: int | None = None  # in the log
    bad_records: list[str] = field(default_factory=list)
    # The log keeps none of these.
    samples: list[Sample] = field(default_factory=list)
    doc_ids: Sequence[str | int] = ()
    runs: Mapping[str, SystemRun] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return msgspec.to_builtins(self.result)

    def per_document(self) -> list[dict[str, Any]]:
        """A row for each system on each document: its summary, the indexes of its sentences, and every score."""
        return [
            {"doc_id": doc_id, "system": name} | _row_of(run, d)
            for d, doc_id in enumerate(self.doc_ids)
            for name, run in self.runs.items()
        ]

    def to_text(self) -> str:
        tables = (
            f"{table.title}\n{aligned(table.header, table.rows)}" for table in Tables(self.result).every()
        )
        return "\n".join([*tables, *self._notes()]) + "\n"

    def to_markdown(self) -> str:
        notes = (f"- {_markdown_text(note)}" for note in self._notes())
        return "\n".join([*map(_markdown_table, Tables(self.result).every()), *notes]) + "\n"

    def to_latex(self) -> str:
        """Needs the booktabs package."""
        notes = (f"% {' '.join(note.split())}" for note in self._notes())
        return "\n".join([*notes, *map(_latex_table, Tables(self.result).every())])

    def to_csv(self) -> str:
        """A row for each figure of each system and of each point of a sweep, unrounded."""
        header = "system settings metric unit measure mean std low high trained_on"
        rows: list[Sequence[object]] = [header.split()]
        for system in self.result.systems:
            for key, scores in system.scores.items():
                for measure in Score._fields:
                    figures = astuple(getattr(scores, measure))
                    rows.append([system.name, "", *key.split(), measure, *figures, system.trained_on])
        measure = self.result.plan.measure
        for sweep in self.result.sweeps:
            for point in sweep.points:
                for key, estimate in point.scores.items():
                    figures = astuple(estimate)
                    rows.append(
                        [sweep.method, point.label, *key.split(), measure, *figures, point.trained_on]
                    )
        return csv_rows(rows).decode()

    def to_html(self, language: str | None = None) -> str:
        """One file that needs no network, in `zh` or `en`; by default, in the corpus's language."""
        from zhaiyao.experiment.page import render

        return render(self.result, self.samples, language or ("zh" if self.result.language == "zh" else "en"))

    def _notes(self) -> list[str]:
        result = self.result
        libraries = ", ".join(filter(None, [result.segmenter, result.stemmer]))
        return [
            *result.warnings,
            *verdict(result),
            f"{result.documents:,} documents, hash {result.corpus_hash}; {libraries}.",
            f"Intervals, tests and wins go by {result.plan.measure}. ± is the standard deviation.",
            "p is from a paired permutation test, Holm-corrected over the pairs; * is p < 0.05.",
            *(
                f"{name}: {Path(path).name}"
                for name, path in result.plan.options.items()
                if name in FILE_SETTINGS
            ),
            *result.signatures.values(),
        ]

    __repr__ = to_text
    _repr_markdown_ = to_markdown


def _row_of(run: SystemRun, d: int) -> dict[str, object]:
    row = {"summary": run.texts[d], "picks": run.picks[d], "trained_on": bool(run.trained_on[d])}
    for key, values in run.scores.items():
        for measure, value in zip(Score._fields, values[:, d].tolist(), strict=True):
            row["_".join([*key.split(), measure])] = value
    return row


def _markdown_text(text: str) -> str:
    return re.sub(r"([<\\`_*])", r"\\\1", text)


def _markdown_table(table: Table) -> str:
    def line(cells: list[str]) -> str:
        return "| " + " | ".join(_markdown_text(cell).replace("|", r"\|") for cell in cells) + " |\n"

    rule = "|---" * len(table.header) + "|\n"
    return f"### {_markdown_text(table.title)}\n\n{line(table.header)}{rule}{''.join(map(line, table.rows))}"


def _latex_table(table: Table) -> str:
    def line(cells: list[str]) -> str:
        return " & ".join(cell.translate(_LATEX) for cell in cells) + r" \\"

    alignment = ("l" * table.name_columns).ljust(len(table.header), "r")
    lines = [
        r"\begin{table}",
        rf"\caption{{{table.title.translate(_LATEX)}}}",
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\toprule",
        line(table.header),
        r"\midrule",
        *map(line, table.rows),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"
