"""`prepare` and `inspect`, and the run that `summarize` shares with `prepare`."""

import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
from typer import Option

from zhaiyao.cli import arguments as a
from zhaiyao.cli.reading import exit_for, open_corpus, tracked
from zhaiyao.cli.terminal import print_json, print_table, tell
from zhaiyao.errors import ZhaiyaoError

if TYPE_CHECKING:
    from zhaiyao.files.corpora.reader import Corpus
    from zhaiyao.runs.jobs import Job


def prepare(
    corpus: a.Corpus,
    output: Annotated[Path, Option("-o", "--output", help="The .jsonl file to write.")],
    dedupe: Annotated[
        bool, Option("--dedupe", help="Keep only the first of documents with the same text.")
    ] = False,
    user_words: a.UserWords = None,
    workers: a.Workers = None,
    ray: a.Ray = None,
    text_field: a.TextField = None,
    reference_field: a.ReferenceField = None,
    title_field: a.TitleField = None,
    id_field: a.IdField = None,
    encoding: a.Encoding = None,
) -> None:
    """Clean, split and segment a corpus once, for every later run."""
    from zhaiyao.runs.jobs import Job
    from zhaiyao.summarizer import Summarizer

    if output.suffix.lower() != ".jsonl":
        raise ZhaiyaoError(f"A prepared corpus is JSON Lines. Name it {output.stem}.jsonl.")
    opened = open_corpus(
        corpus, encoding, text_field, reference_field, title_field, id_field, references_matter=True
    )
    run_job(
        opened, Job(Summarizer(**a.word_lists(None, user_words)), "prepare"), output, workers, ray, dedupe
    )


def run_job(
    corpus: "Corpus",
    job: "Job",
    output: Path | None,
    workers: int | None,
    ray: str | None,
    dedupe: bool = False,
) -> None:
    from zhaiyao.files.output import check_output
    from zhaiyao.parallel import worker_count
    from zhaiyao.runs.executors import on_ray, on_threads
    from zhaiyao.runs.jobs import Distinct, Item
    from zhaiyao.runs.run import identity_of, run, stream

    execute = partial(on_ray, ray) if ray else partial(on_threads, worker_count(workers))
    if output:
        check_output(output, [source.path for source in corpus.sources])
    job.summarizer.check()
    with tracked(corpus) as read:
        distinct = Distinct(read)
        items: Iterable[Item] = distinct if dedupe else read
        if output:
            tally = run(items, job, execute, output, identity_of(corpus, job, dedupe), tell)
        else:
            tally = stream(items, job, execute, sys.stdout.buffer, tell)
    if output:
        tell(f"Wrote {tally.items - tally.bad:,} records to {output}.")
    if distinct.removed:
        tell(f"Removed {distinct.removed:,} duplicates.")
    if tally.empty:
        tell(
            f"Warning: {tally.empty:,} {'record has' if tally.empty == 1 else 'records have'} an empty text."
        )
    exit_for(tally.bad)


def inspect(
    corpus: a.Corpus,
    sample: Annotated[int, Option(min=1, help="How many records to look at, from the top.")] = 5000,
    text_field: a.TextField = None,
    reference_field: a.ReferenceField = None,
    id_field: a.IdField = None,
    encoding: a.Encoding = None,
    as_json: a.Json = False,
) -> None:
    """Say what is in a corpus and what is wrong with it."""
    from zhaiyao.runs.inspection import Inspection

    found = Inspection(
        open_corpus(corpus, encoding, text_field, reference_field, None, id_field), sample
    ).to_dict()
    if as_json:
        print_json(msgspec.to_builtins(found))
        return
    print(f"{'All' if found['whole'] else 'The first'} {found['records']:,} records")
    for name in ("formats", "encodings"):
        print(f"{name}: {', '.join(found[name]) or 'none'}")
    print()
    rows = [[name, *(f"{value:,}" for value in marks.values())] for name, marks in found["lengths"].items()]
    print_table(["length in", "least", "median", "95th percentile", "most"], rows)
    for kind, label in (("languages", "language"), ("problems", "problem")):
        rows = [[name, f"{f.count:,}", f.place, f.example] for name, f in found[kind].items()]
        print_table([label, "records", "the first", "example"], rows)
