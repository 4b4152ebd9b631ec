"""What `compare` and `sweep` return: a result that renders several ways."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from zhaiyao.console import aligned
from zhaiyao.experiment.results import FILES, Result, Sample
from zhaiyao.experiment.tables import every_table
from zhaiyao.files.output import csv_rows

_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "±": r"$\pm$",
    "κ": r"$\kappa$",
}
_LATEX |= {"×": r"$\times$", "≤": r"$\leq$", "µ": r"$\mu$", "<": "$<$", ">": "$>$", "[": "{[}"} | {
    c: f"\\{c}" for c in "&%$#_{}"
}


@dataclass(repr=False)
class Report:
    result: Result
    samples: list[Sample] = field(default_factory=list)
    number: int | None = None  # in the log
    bad_records: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return msgspec.to_builtins(self.result)

    def to_text(self) -> str:
        tables = (f"{table.title}\n{aligned(table.header, table.rows)}" for table in every_table(self.result))
        return "\n".join([*tables, *self._notes()]) + "\n"

    def to_markdown(self) -> str:
        def line(cells: list[str]) -> str:
            return "| " + " | ".join(re.sub(r"([|<\\`_*])", r"\\\1", cell) for cell in cells) + " |\n"

        tables = (
            f"### {table.title}\n\n{line(table.header)}{'|---' * len(table.header)}|\n{''.join(map(line, table.rows))}"
            for table in every_table(self.result)
        )
        return "\n".join([*tables, *(f"- {note}" for note in self._notes())]) + "\n"

    def to_latex(self) -> str:
        """Needs the booktabs package."""

        def line(cells: list[str]) -> str:
            return " & ".join(cell.translate(str.maketrans(_LATEX)) for cell in cells)

        tables = [f"% {note}" for note in self._notes()]
        for title, header, rows in every_table(self.result):
            body = "".join(f"{line(row)} \\\\\n" for row in rows)
            tables.append(
                f"\\begin{{table}}\n\\caption{{{line([title])}}}\n\\begin{{tabular}}{{l{'r' * (len(header) - 1)}}}\n"
                f"\\toprule\n{line(header)} \\\\\n\\midrule\n{body}\\bottomrule\n\\end{{tabular}}\n\\end{{table}}\n"
            )
        return "\n".join(tables)

    def to_csv(self) -> str:
        """A row for each figure of each system and of each point of a sweep, unrounded."""
        rows: list[list[object]] = [
            ["system", "settings", "metric", "unit", "measure", "mean", "std", "low", "high"]
        ]
        for system in self.result.systems:
            for key, scores in system.scores.items():
                for part in ("precision", "recall", "f1"):
                    rows.append(
                        [system.name, "", *key.split(), part, *msgspec.structs.astuple(getattr(scores, part))]
                    )
        for sweep in self.result.sweeps:
            for point in sweep.points:
                for key, estimate in point.scores.items():
                    rows.append(
                        [
                            sweep.method,
                            point.label,
                            *key.split(),
                            self.result.plan.measure,
                            *msgspec.structs.astuple(estimate),
                        ]
                    )
        return csv_rows(rows).decode()

    def to_html(self, language: str | None = None) -> str:
        """One file that needs no network, in `zh` or `en`; by default, in the corpus's language."""
        from zhaiyao.experiment.page import render

        return render(self.result, self.samples, language or ("zh" if self.result.language == "zh" else "en"))

    def _notes(self) -> list[str]:
        result = self.result
        return [
            f"{result.documents:,} documents, hash {result.corpus_hash}; {result.segmenter}.",
            f"Intervals, tests and wins go by {result.plan.measure}. ± is the standard deviation.",
            "p is from a paired permutation test, Holm-corrected over the pairs; * is p < 0.05.",
            *(f"{name}: {Path(path).name}" for name, path in result.plan.options.items() if name in FILES),
            *result.signatures.values(),
        ]

    __repr__ = to_text
    _repr_markdown_ = to_markdown
