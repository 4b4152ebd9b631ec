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
from zhaiyao.cli.shared import Input, Machines, ResourceFiles, Selection
from zhaiyao.cli.terminal import print_json, tell
from zhaiyao.console import printable
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.methods import configure
from zhaiyao.options import Options

if TYPE_CHECKING:
    from zhaiyao.files.corpora.reader import Corpus
    from zhaiyao.summarizer import Summarizer


@dataclass
class Output:
    """What to make, and where it goes."""

    path: Annotated[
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
        if self.together and (self.path or self.title or self.keep):
            raise ZhaiyaoError("--together prints one summary, and takes no --output, --title or --keep.")
        if self.markdown and (self.path or self.as_json or self.explain or self.keep):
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
    selection: Selection,
    output: Output,
    resources: ResourceFiles,
    machines: Machines,
    reading: Input,
) -> None:
    """Pick the key sentences of a document, or of each document in a corpus."""
    # Report a mistyped option now, before waiting for standard input.
    configure(Options(), selection.given() | {"query": None})
    if output.path:
        from zhaiyao.runs.api import summarize_corpus

        _refuse_title(output)
        options = selection.given() | resources.given() | machines.given() | reading.given()
        counts = summarize_corpus(
            files or "-", output.path, keep=output.columns, explain=output.explain, progress=True, **options
        )
        report(counts, output.path)
        return

    from zhaiyao.summarizer import Summarizer

    corpus = reading.open(files, output.columns)
    summarizer = Summarizer(**resources.loaded(), **selection.given())
    if output.together:
        _print_together(summarizer, corpus, output)
    elif corpus.is_one_document:
        _print_one(summarizer, corpus, output)
    else:
        _refuse_title(output)
        _print_each(summarizer, corpus, output, machines)


def _refuse_title(output: Output) -> None:
    if output.title:
        raise ZhaiyaoError("--title is for one document on the terminal. For a corpus, use --title-field.")


def _print_one(summarizer: "Summarizer", corpus: "Corpus", output: Output) -> None:
    if output.keep:
        raise ZhaiyaoError("--keep is for a table. This file is one document, and has no columns.")
    (record,) = corpus.strictly()
    summary = summarizer.summarize(record.document, title=output.title)
    if not summary.text:
        tell("The document has no text.")
    if output.as_json:
        print_json(summary.to_dict(output.explain))
    elif output.explain:
        from zhaiyao.cli.explain import explain

        explain(summary)
    elif summary.text:
        print(printable(summary.to_markdown() if output.markdown else summary.text))


def _print_each(summarizer: "Summarizer", corpus: "Corpus", output: Output, machines: Machines) -> None:
    from zhaiyao.runs.executors import executor
    from zhaiyao.runs.jobs import Job
    from zhaiyao.runs.run import Run

    job = Job(summarizer, "markdown" if output.markdown else "lines", output.explain)
    run = Run(corpus, job, executor(machines.workers, machines.ray), progress=True)
    report(run.to_stream(sys.stdout.buffer), None)


def _print_together(summarizer: "Summarizer", corpus: "Corpus", output: Output) -> None:
    documents = [record.document for record in corpus.strictly()]
    summary = summarizer.summarize_together(documents)
    ids = [document.id for document in documents]
    if output.as_json:
        print_json(summary.to_dict(output.explain) | {"documents": ids})
    elif output.explain:
        from zhaiyao.cli.explain import explain

        explain(summary, list(map(str, ids)))
    elif output.markdown:
        print(printable(summary.to_markdown()))
    else:
        for sentence in summary.sentences:
            text = " … ".join(" ".join(part.text.split()) for part in sentence.parts)
            print(printable(f"{text}  [{ids[sentence.document]} {sentence.start}:{sentence.end}]"))
