"""Corpora, from Python. The commands call these."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from zhaiyao.document import Document
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.fields import OTHER_COLUMNS
from zhaiyao.files.corpora.opening import open_corpus, take_reading
from zhaiyao.files.corpora.records import BadRecord, Record
from zhaiyao.files.output import check_output
from zhaiyao.files.paths import PathLike, Paths, as_path, as_paths, system_errors
from zhaiyao.files.wordlists import with_words_read
from zhaiyao.files.writers import TABLES, writer_for
from zhaiyao.runs.executors import executor
from zhaiyao.runs.jobs import Job
from zhaiyao.runs.run import Counts, Run
from zhaiyao.summarizer import Summarizer

_FILES = ("stopwords", "user_words", "idf", "model", "thesaurus")  # the options that can be paths


def read_corpus(
    inputs: Paths, *, on_bad_record: Callable[[BadRecord], object] | None = None, **reading: str | None
) -> Iterator[Document]:
    """The documents in files, folders and patterns, lazily. Each has `.id`, `.references` and its other `.fields`.

    on_bad_record   is given each record that cannot be read, and reading goes on; by default one is an error
    reading         text_field, reference_field, title_field, id_field, encoding and markup
    """
    with system_errors():
        corpus = open_corpus(inputs, reading, keep=[OTHER_COLUMNS], references_matter=True)

    def documents() -> Iterator[Document]:
        with system_errors():
            for item in corpus if on_bad_record else corpus.strictly():
                if isinstance(item, Record):
                    yield item.document
                elif on_bad_record:
                    on_bad_record(item)

    return documents()


def summarize_corpus(
    inputs: Paths,
    output: PathLike,
    *,
    keep: str | Iterable[str] = (),
    explain: bool = False,
    workers: int | None = None,
    ray: str | None = None,
    progress: bool = False,
    **options: Any,
) -> Counts:
    """Write a summary of each document to a .jsonl, .csv, .xlsx or .parquet file. An interrupted run carries on.

    keep        the input's columns to carry through, or "*" for all but the text
    explain     add the ranking: every sentence with its score, best first
    ray         the address of a Ray cluster; a session that the caller has started is used, and left running
    options     those of `Summarizer` and of `read_corpus`

    A bad record is counted, and logged as a warning of the logger "zhaiyao".
    """
    output = as_path(output)
    inputs = as_paths(inputs)
    suffix = output.suffix.lower()
    if suffix not in (".jsonl", *TABLES):
        raise ZhaiyaoError(f"Cannot write {output}: its name must end with .jsonl, {', '.join(TABLES)}.")
    convert = writer_for(suffix) if suffix in TABLES else None
    with system_errors():
        check_output(output, [*inputs, *map(options.get, _FILES)])
        corpus = open_corpus(inputs, take_reading(options), keep)
        job = Job(Summarizer(**with_words_read(options)), "table" if convert else "lines", explain)
        run = Run(corpus, job, executor(workers, ray), progress=progress)
        return run.to_file(output, convert)
