"""`summarize`."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from zhaiyao.cli import arguments as a
from zhaiyao.cli.groups import with_option_groups
from zhaiyao.cli.outcome import report
from zhaiyao.cli.shared import Choice, Input, Machines, Resources
from zhaiyao.cli.terminal import print_json, tell
from zhaiyao.console import printable
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.methods import configure
from zhaiyao.options import Options

if TYPE_CHECKING:
    from zhaiyao.files.corpora.reader import Corpus
    from zhaiyao.summarizer import Summarizer


@dataclass
class Result:
    """What to make, and where it goes."""

    output: Annotated[
        Path | None, Option("-o", "--output", help="Write a .jsonl, .csv, .xlsx or .parquet file.")
    ] = None
    keep: Annotated[
        list[str] | None,
        Option(metavar="COLUMNS", help="Carry these input columns through: url,date or '*'."),
    ] = None
    title: Annotated[str | None, Option(help="The document's title, which guides auto.")] = None
    together: Annotated[bool, Option("--together", help="One summary of all the documents.")] = False
    as_json: a.Json = False
    markdown: Annotated[
        bool, Option("--markdown", help="Print bullets under their headings, with pages.")
    ] = False
    explain: Annotated[bool, Option("--explain", help="Show the choice in the source, with scores.")] = False

    def __post_init__(self) -> None:
        if self.together and (self.output or self.title or self.keep):
            raise ZhaiyaoError("--together prints one summary, and takes no --output, --title or --keep.")
        if self.markdown and (self.output or self.as_json or self.explain or self.keep):
            raise ZhaiyaoError(
                "--markdown prints bullets, and takes no --output, --json, --explain or --keep."
            )

    @property
    def columns(self) -> list[str]:
        return [
            name.strip() for names in self.keep or () for name in re.split("[,，]", names) if name.strip()
        ]


@with_option_groups
def summarize(
    *,
    files: a.Files = None,
    choice: Choice,
    result: Result,
    resources: Resources,
    machines: Machines,
    reading: Input,
) -> None:
    """Pick the key sentences of a document, or of each document in a corpus."""
    # Report a mistyped option now, before waiting for standard input.
    configure(Options(), choice.given() | {"query": None})
    if result.output:
        from zhaiyao.runs.api import summarize_corpus

        _refuse_title(result)
        options = choice.given() | resources.given() | machines.given() | reading.given()
        counts = summarize_corpus(
            files or "-", result.output, keep=result.columns, explain=result.explain, progress=True, **options
        )
        report(counts, result.output)
        return

    from zhaiyao.summarizer import Summarizer

    corpus = reading.open(files, result.columns)
    summarizer = Summarizer(**resources.loaded(), **choice.given())
    if result.together:
        _print_together(summarizer, corpus, result)
    elif corpus.is_one_document:
        _print_one(summarizer, corpus, result)
    else:
        _refuse_title(result)
        _print_each(summarizer, corpus, result, machines)


def _refuse_title(result: Result) -> None:
    if result.title:
        raise ZhaiyaoError("--title is for one document on the terminal. For a corpus, use --title-field.")


def _print_one(summarizer: "Summarizer", corpus: "Corpus", result: Result) -> None:
    if result.keep:
        raise ZhaiyaoError("--keep is for a table. This file is one document, and has no columns.")
    (record,) = corpus.strictly()
    summary = summarizer.summarize(record.document, title=result.title)
    if not summary.text:
        tell("The document has no text.")
    if result.as_json:
        print_json(summary.to_dict(result.explain))
    elif result.explain:
        from zhaiyao.cli.explain import explain

        explain(summary)
    elif summary.text:
        print(printable(summary.to_markdown() if result.markdown else summary.text))


def _print_each(summarizer: "Summarizer", corpus: "Corpus", result: Result, machines: Machines) -> None:
    from zhaiyao.runs.executors import executor
    from zhaiyao.runs.jobs import Job
    from zhaiyao.runs.run import Run

    job = Job(summarizer, "markdown" if result.markdown else "lines", result.explain)
    run = Run(corpus, job, executor(machines.workers, machines.ray), progress=True)
    report(run.to_stream(sys.stdout.buffer), None)


def _print_together(summarizer: "Summarizer", corpus: "Corpus", result: Result) -> None:
    documents = [record.document for record in corpus.strictly()]
    summary = summarizer.summarize_together(documents)
    ids = [document.id for document in documents]
    if result.as_json:
        print_json(summary.to_dict(result.explain) | {"documents": ids})
    elif result.explain:
        from zhaiyao.cli.explain import explain

        explain(summary, list(map(str, ids)))
    elif result.markdown:
        print(printable(summary.to_markdown()))
    else:
        for sentence in summary.sentences:
            text = " … ".join(" ".join(part.text.split()) for part in sentence.parts)
            print(printable(f"{text}  [{ids[sentence.document]} {sentence.start}:{sentence.end}]"))
