"""`prepare` and `inspect`."""

from pathlib import Path
from typing import Annotated

import msgspec
from typer import Option

from zhaiyao.cli import arguments as a
from zhaiyao.cli.groups import with_option_groups
from zhaiyao.cli.outcome import report
from zhaiyao.cli.shared import InputWithReferences, Machines, WordFiles
from zhaiyao.cli.terminal import print_json, print_table
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.options import LARGEST_COUNT


@with_option_groups
def prepare(
    *,
    corpus: a.Corpus,
    output: Annotated[Path, Option("-o", "--output", help="The .jsonl file to write.")],
    dedupe: Annotated[
        bool, Option("--dedupe", help="Leave out copies of a text that add no reference.")
    ] = False,
    user_words: a.UserWords = None,
    machines: Machines,
    reading: InputWithReferences,
) -> None:
    """Clean, split and segment a corpus once, for every later run."""
    from zhaiyao.files.output import check_output
    from zhaiyao.runs.executors import executor
    from zhaiyao.runs.jobs import Job
    from zhaiyao.runs.run import Run
    from zhaiyao.summarizer import Summarizer

    if output.suffix.lower() != ".jsonl":
        raise ZhaiyaoError(f"A prepared corpus is JSON Lines. Name it {output.stem}.jsonl.")
    check_output(output, [*corpus, user_words])
    job = Job(Summarizer(**WordFiles(user_words=user_words).loaded()), "prepare")
    run = Run(reading.open(corpus), job, executor(machines.workers, machines.ray), dedupe, progress=True)
    report(run.to_file(output), output)


@with_option_groups
def inspect(
    *,
    corpus: a.Corpus,
    sample: Annotated[
        int, Option(min=1, max=LARGEST_COUNT, help="How many records to look at, from the top.")
    ] = 5000,
    as_json: a.Json = False,
    reading: InputWithReferences,
) -> None:
    """Say what is in a corpus and what is wrong with it."""
    from zhaiyao.files.corpora.opening import open_corpus
    from zhaiyao.runs.inspection import Inspection
    from zhaiyao.scoring.extractiveness import COLUMNS

    found = Inspection(open_corpus(corpus, reading.given()), sample).to_dict()
    if as_json:
        print_json(msgspec.to_builtins(found))
        return
    print(f"{'All' if found['whole'] else 'The first'} {found['records']:,} records")
    for name in ("formats", "encodings"):
        print(f"{name}: {', '.join(found[name]) or 'none'}")
    print()
    rows = [
        [name, *(f"{value:,}" for value in percentiles.values())]
        for name, percentiles in found["lengths"].items()
    ]
    print_table(["length in", "least", "median", "95th percentile", "most"], rows)
    if "extractiveness" in found:
        print_table(["copying in", *COLUMNS], [["the references", *found["extractiveness"].cells()]])
    for kind, label in (("languages", "language"), ("problems", "problem")):
        rows = [[name, f"{f.count:,}", f.place, f.example] for name, f in found[kind].items()]
        print_table([label, "records", "the first", "example"], rows)
