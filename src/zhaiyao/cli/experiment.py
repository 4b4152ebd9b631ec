"""`compare` and `sweep`, which differ only in their defaults."""

import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from zhaiyao.cli import arguments as a
from zhaiyao.cli.groups import with_option_groups
from zhaiyao.cli.outcome import exit_for
from zhaiyao.cli.terminal import print_json, tell
from zhaiyao.console import printable
from zhaiyao.errors import ZhaiyaoError, unknown
from zhaiyao.methods import METHODS

if TYPE_CHECKING:
    from zhaiyao.experiment.report import Report

_FORMATS = ("text", "json", "csv", "markdown", "latex")
_METHODS_HELP = f"Any of {', '.join(METHODS)}, oracle; with settings, as in lsa:k=5,tfidf."
Format = Annotated[str, Option("--format", help=f"What to print: {', '.join(_FORMATS)}.")]


@dataclass
class Systems:
    """What is compared."""

    methods: Annotated[list[str] | None, Option("-m", "--methods", "--method", help=_METHODS_HELP)] = None
    system: Annotated[
        list[str] | None, Option(metavar="NAME=FILE", help="An outside system's summaries.")
    ] = None
    vary: Annotated[
        list[str] | None, Option(metavar="NAME=VALUES", help="As in sentences=1..6 or redundancy=on,off.")
    ] = None
    grid: Annotated[
        bool | None,
        Option("--grid/--singly", help="Try every combination, as sweep does, or each setting alone."),
    ] = None

    def keywords(self, is_sweep: bool) -> dict[str, Any]:
        if is_sweep and not self.vary:
            raise ZhaiyaoError("Say what to sweep, as in --vary sentences=1..6.")
        default = "auto" if is_sweep else None
        return {
            "methods": ",".join(self.methods) if self.methods else default,
            "systems": _named(self.system, "--system lm=summaries.jsonl"),
            "vary": _named(self.vary, "--vary sentences=1..6"),
            "grid": is_sweep if self.grid is None else self.grid,
        }


@dataclass
class MethodOptions:
    """What every method is given."""

    sentences: a.Sentences = None
    ratio: a.Ratio = None
    max_chars: a.MaxChars = None
    max_words: a.MaxWords = None
    overshoot: Annotated[
        bool | None, Option("--overshoot", help="As in DUC: pass the limit, and let ROUGE cut the excess.")
    ] = None
    titles: Annotated[bool, Option(help="Show the methods the records' titles.")] = True
    language: a.Language = None
    model: a.ModelFile = None
    idf: Annotated[str | None, Option(help="corpus, to count IDF on these documents; or a model file.")] = (
        None
    )
    stopwords: a.Stopwords = None
    user_words: a.UserWords = None
    thesaurus: a.Thesaurus = None


@dataclass
class Scoring:
    metrics: a.Metrics = a.DEFAULT_METRICS
    units: Annotated[
        str | None, Option("--units", "--unit", help="As in word,char. For Chinese, both by default.")
    ] = None
    measure: Annotated[str, Option(help="What tests, wins and sweeps go by: f1, recall or precision.")] = "f1"
    best_among: Annotated[
        str | None, Option(metavar="NAMES", help="The systems that compete in the column 'best on'.")
    ] = None
    stem: a.Stem = False
    multi_reference: a.MultiReference = "pool"
    seed: a.Seed = 0

    def keywords(self) -> dict[str, Any]:
        keywords = asdict(self)
        keywords["rouge"] = {name: keywords.pop(name) for name in ("stem", "multi_reference")}
        return keywords


@dataclass
class Records:
    """Which records are read, and how."""

    skip: Annotated[int, Option(help="Leave out the first so many records.")] = 0
    limit: Annotated[int | None, Option(help="Use at most so many records.")] = None
    text_field: a.TextField = None
    reference_field: a.ReferenceField = None
    title_field: a.TitleField = None
    id_field: a.IdField = None
    candidate_field: a.CandidateField = None
    encoding: a.Encoding = None
    markup: a.Markup = None


@dataclass
class Outputs:
    report: Annotated[Path | None, Option(help="Also write an HTML report here.")] = None
    report_language: Annotated[str | None, Option(help="zh or en; the corpus's own if not given.")] = None
    per_document: Annotated[
        Path | None, Option(help="Write each system's summary, picks and scores to this .jsonl or .csv.")
    ] = None
    output_format: Format = "text"
    as_json: a.Json = False

    def check(self, inputs: list[str]) -> None:
        """Before the work starts, so that none is wasted."""
        from zhaiyao.experiment.log import log_path
        from zhaiyao.experiment.page import check_language
        from zhaiyao.files.output import check_output

        check_format(self.output_format)
        if self.report:
            check_language(self.report_language or "en")
        files = [path for path in (self.report, self.per_document) if path]
        for path in files:
            check_output(path, [*inputs, log_path()])
        if len({path.resolve() for path in [*files, log_path()]}) <= len(files):
            raise ZhaiyaoError(
                "The report, the per-document scores and the log each need a file of their own."
            )

    def write(self, report: "Report") -> None:
        from zhaiyao.files.output import write_rows, write_whole

        if self.report:
            write_whole(self.report, report.to_html(self.report_language).encode())
        if self.per_document:
            write_rows(self.per_document, report.per_document())
        print_report(report, "json" if self.as_json else self.output_format)


@with_option_groups
def experiment(
    context: typer.Context,
    corpus: a.Corpus,
    systems: Systems,
    options: MethodOptions,
    scoring: Scoring,
    records: Records,
    outputs: Outputs,
) -> None:
    from zhaiyao.experiment.api import run_experiment
    from zhaiyao.experiment.plans import files_read, plan_from

    keywords = systems.keywords(is_sweep=context.info_name == "sweep")
    plan = plan_from(corpus, keywords | asdict(options) | scoring.keywords() | asdict(records))
    outputs.check(files_read(plan))
    outputs.write(run_experiment(plan))


def _named(items: list[str] | None, example: str) -> dict[str, str]:
    named = {}
    for item in items or ():
        name, equals, value = item.partition("=")
        if not (name and equals and value):
            raise ZhaiyaoError(f"Write a name, = and its value, as in {example}.")
        if name in named:
            raise ZhaiyaoError(f"{name} is given twice. Each name goes with one value, as in {example}.")
        named[name] = value
    return named


def check_format(name: str) -> None:
    if name not in _FORMATS:
        raise unknown("format", name, _FORMATS)


def print_report(report: "Report", output_format: str) -> None:
    if output_format == "json":
        print_json(report.to_dict())
    elif output_format == "csv":
        sys.stdout.buffer.write(printable(report.to_csv()).encode("utf-8-sig"))
    else:
        print(printable(getattr(report, f"to_{output_format}")()), end="")
    for problem in report.bad_records:
        tell(problem)
    if report.number:
        tell(f"Logged as run {report.number}.")
    exit_for(len(report.bad_records))
