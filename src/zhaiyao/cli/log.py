"""`runs`: the log of experiments."""

from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import typer

from zhaiyao.cli import arguments as a
from zhaiyao.cli.experiment import Format, check_format, print_report
from zhaiyao.cli.terminal import print_json, print_table, tell
from zhaiyao.errors import ZhaiyaoError

if TYPE_CHECKING:
    from zhaiyao.experiment.log import Entry

runs = typer.Typer(help="List the logged experiments; show, compare or repeat them.", rich_markup_mode=None)


@runs.callback(invoke_without_command=True)
def list_runs(context: typer.Context, as_json: a.Json = False) -> None:
    if context.invoked_subcommand:
        return
    from zhaiyao.experiment import log

    entries = []
    for entry in log.entries():
        if isinstance(entry, str):
            tell(entry)
        else:
            entries.append(entry)
    if as_json:
        print_json(msgspec.to_builtins(entries))
    else:
        print_table(["run", "time", "corpus", "documents", "methods", "varied"], map(_row, entries))
        tell(f"The log is {log.log_path()}.")


def _row(entry: "Entry") -> list[str]:
    plan = entry.result.plan
    corpus = ", ".join(Path(path).name for path in plan.corpus) or "(in memory)"
    systems = ",".join([*plan.methods, *plan.systems])
    return [
        str(entry.number),
        entry.time[:16],
        corpus,
        f"{entry.result.documents:,}",
        systems,
        ",".join(plan.vary),
    ]


@runs.command()
def show(run: int, output_format: Format = "text") -> None:
    """Print a run's results again."""
    from zhaiyao.experiment import log
    from zhaiyao.experiment.report import Report

    check_format(output_format)
    print_report(Report(log.find(run)), output_format)


@runs.command()
def diff(first: int, second: int) -> None:
    """Show what differs between two runs."""
    from zhaiyao.experiment import log

    results = (log.find(first), log.find(second))
    changes = log.changed_conditions(*results) + log.changed_scores(*results)
    if changes:
        rows = [["" if cell is None else str(cell) for cell in change] for change in changes]
        print_table(["", f"run {first}", f"run {second}"], rows)
    else:
        print("Nothing differs but the timings.")


@runs.command()
def repeat(run: int, output_format: Format = "text") -> None:
    """Run an experiment again, and say whether the figures are the same."""
    from zhaiyao.experiment import log
    from zhaiyao.experiment.api import run_experiment
    from zhaiyao.experiment.results import IN_MEMORY

    check_format(output_format)
    earlier = log.find(run)
    if not earlier.plan.corpus or {"-", IN_MEMORY} & {*earlier.plan.corpus, *earlier.plan.systems.values()}:
        raise ZhaiyaoError(
            f"Run {run} read its input from memory or a pipe, so there is no file to read again."
        )
    report = run_experiment(earlier.plan)
    conditions = log.changed_conditions(earlier, report.result)
    scores = log.changed_scores(earlier, report.result)
    tell(
        f"The figures differ from those of run {run}."
        if scores
        else f"The figures are the same as in run {run}."
    )
    if conditions:
        tell(f"What has changed since: {', '.join(change.name for change in conditions[:3])}.")
    if report.number and (conditions or scores):
        tell(f"See: zhaiyao runs diff {run} {report.number}")
    print_report(report, output_format)
