"""`compare`, `sweep` and `runs`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer
from typer import Argument, Option

from zhaiyao.cli import arguments as a
from zhaiyao.cli.reading import exit_for
from zhaiyao.cli.terminal import print_json, print_table, tell
from zhaiyao.console import printable
from zhaiyao.errors import ZhaiyaoError, unknown
from zhaiyao.methods import METHODS

if TYPE_CHECKING:
    from zhaiyao.experiment.report import Report

_FORMATS = ("text", "json", "csv", "markdown", "latex")
Format = Annotated[str, Option("--format", help=f"What to print: {', '.join(_FORMATS)}.")]

runs = typer.Typer(help="List the logged experiments; show, compare or repeat them.", rich_markup_mode=None)


def experiment(
    context: typer.Context,
    corpus: a.Corpus,
    methods: Annotated[
        list[str] | None,
        Option(
            "-m",
            "--methods",
            "--method",
            help=f"Any of {', '.join(METHODS)}, oracle; with settings, as in lsa:k=5,tfidf.",
        ),
    ] = None,
    system: Annotated[
        list[str] | None, Option(metavar="NAME=FILE", help="An outside system's summaries.")
    ] = None,
    vary: Annotated[
        list[str] | None, Option(metavar="NAME=VALUES", help="As in sentences=1..6 or redundancy=on,off.")
    ] = None,
    grid: Annotated[
        bool | None,
        Option("--grid/--singly", help="Try every combination, as sweep does, or each setting alone."),
    ] = None,
    sentences: a.Sentences = None,
    ratio: a.Ratio = None,
    max_chars: a.MaxChars = None,
    max_words: a.MaxWords = None,
    overshoot: Annotated[
        bool, Option("--overshoot", help="As in DUC: pass the limit, and let ROUGE cut the excess.")
    ] = False,
    metrics: a.Metrics = "rouge1,rouge2,rougeL",
    units: Annotated[
        str | None, Option("--units", "--unit", help="As in word,char. For Chinese, both by default.")
    ] = None,
    measure: Annotated[
        str, Option(help="What tests, wins and sweeps go by: f1, recall or precision.")
    ] = "f1",
    stem: a.Stem = False,
    multi_reference: a.MultiReference = "pool",
    skip: Annotated[int, Option(help="Leave out the first so many records.")] = 0,
    limit: Annotated[int | None, Option(help="Use at most so many records.")] = None,
    titles: Annotated[bool, Option(help="Show the methods the records' titles.")] = True,
    language: a.Language = None,
    model: a.ModelFile = None,
    stopwords: a.Stopwords = None,
    user_words: a.UserWords = None,
    thesaurus: a.Thesaurus = None,
    report: Annotated[Path | None, Option(help="Also write an HTML report here.")] = None,
    report_language: Annotated[str | None, Option(help="zh or en; the corpus's own if not given.")] = None,
    output_format: Format = "text",
    as_json: a.Json = False,
    text_field: a.TextField = None,
    reference_field: a.ReferenceField = None,
    title_field: a.TitleField = None,
    id_field: a.IdField = None,
    encoding: a.Encoding = None,
    seed: a.Seed = 0,
) -> None:
    from zhaiyao.experiment.api import compare
    from zhaiyao.experiment.page import check_language
    from zhaiyao.files.output import check_output, write_whole

    is_sweep, systems = context.info_name == "sweep", _named(system, "--system lm=summaries.jsonl")
    if is_sweep and not vary:
        raise ZhaiyaoError("Say what to sweep, as in --vary sentences=1..6.")
    _check_format(output_format)
    if report:
        check_output(report, [*corpus, *map(Path, systems.values())])
        check_language(report_language or "en")
    passed = """sentences ratio max_chars max_words metrics units measure skip limit titles language model stopwords
        user_words thesaurus text_field reference_field title_field id_field encoding seed"""
    outcome = compare(
        corpus,
        ",".join(methods) if methods else "auto" if is_sweep else None,
        systems=systems,
        vary=_named(vary, "--vary sentences=1..6"),
        grid=is_sweep if grid is None else grid,
        overshoot=overshoot or None,
        rouge={"stem": stem, "multi_reference": multi_reference},
        **{name: context.params[name] for name in passed.split()},
    )
    if report:
        write_whole(report, outcome.to_html(report_language).encode())
    _print(outcome, "json" if as_json else output_format)


def _named(items: list[str] | None, example: str) -> dict[str, str]:
    if any("=" not in item for item in items or ()):
        raise ZhaiyaoError(f"Write a name, = and its value, as in {example}.")
    return dict(item.split("=", 1) for item in items or ())


def _check_format(name: str) -> None:
    if name not in _FORMATS:
        raise unknown("format", name, _FORMATS)


def _print(report: "Report", output_format: str) -> None:
    if output_format == "json":
        print_json(report.to_dict())
    elif output_format == "csv":
        sys.stdout.buffer.write(report.to_csv().encode("utf-8-sig"))
    else:
        print(printable(getattr(report, f"to_{output_format}")()), end="")
    for problem in report.bad_records:
        tell(problem)
    if report.number:
        tell(f"Logged as run {report.number}.")
    exit_for(len(report.bad_records))


@runs.callback(invoke_without_command=True)
def list_runs(context: typer.Context, as_json: a.Json = False) -> None:
    if context.invoked_subcommand:
        return
    from zhaiyao.experiment import log

    entries = []
    for entry in log.entries():
        tell(entry) if isinstance(entry, str) else entries.append(entry)
    if as_json:
        print_json(msgspec.to_builtins(entries))
        return
    rows = []
    for entry in entries:
        result, plan = entry.result, entry.result.plan
        corpus = ", ".join(Path(path).name for path in plan.corpus) or "(in memory)"
        rows.append(
            [
                str(entry.number),
                entry.time[:16],
                corpus,
                f"{result.documents:,}",
                ",".join([*plan.methods, *plan.systems]),
                ",".join(plan.vary),
            ]
        )
    print_table(["run", "time", "corpus", "documents", "methods", "varied"], rows)
    tell(f"The log is {log.log_path()}.")


@runs.command()
def show(run: Annotated[int, Argument()], output_format: Format = "text") -> None:
    """Print a run's results again."""
    from zhaiyao.experiment import log
    from zhaiyao.experiment.report import Report

    _check_format(output_format)
    _print(Report(log.find(run)), output_format)


@runs.command()
def diff(first: int, second: int) -> None:
    """Show what differs between two runs."""
    from zhaiyao.experiment import log

    rows = [
        ["" if cell is None else str(cell) for cell in row]
        for row in log.differences(log.find(first), log.find(second))
    ]
    print_table(["", f"run {first}", f"run {second}"], rows) if rows else print(
        "Nothing differs but the timings."
    )


@runs.command()
def repeat(run: int, output_format: Format = "text") -> None:
    """Run an experiment again, and say whether the figures are the same."""
    from zhaiyao.experiment import log
    from zhaiyao.experiment.api import conduct

    _check_format(output_format)
    earlier = log.find(run)
    if earlier.plan.corpus in ([], ["-"]):
        raise ZhaiyaoError(
            f"Run {run} read its records from memory or a pipe, so there is no file to read again."
        )
    outcome = conduct(earlier.plan)
    if changed := [name for name, *_ in log.differences(earlier, outcome.result)]:
        tell(
            f"This differs from run {run} in {', '.join(changed[:3])}. See: zhaiyao runs diff {run} {outcome.number}"
        )
    else:
        tell(f"The figures are the same as in run {run}.")
    _print(outcome, output_format)
