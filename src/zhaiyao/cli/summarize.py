"""`summarize`, `keywords` and `warmup`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
from typer import Option

from zhaiyao.cli import arguments as a
from zhaiyao.cli.corpus import run_job
from zhaiyao.cli.reading import Reading, open_corpus
from zhaiyao.cli.terminal import print_json, tell
from zhaiyao.console import printable
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.options import Options

if TYPE_CHECKING:
    from zhaiyao.files.corpora.records import Record
    from zhaiyao.summarizer import Summarizer
    from zhaiyao.summary import Summary

_OUTPUTS = {".jsonl": "jsonl", ".csv": "csv", ".parquet": "jsonl"}


def summarize(
    files: a.Files = None,
    output: Annotated[
        Path | None, Option("-o", "--output", help="Write a .jsonl, .csv or .parquet file.")
    ] = None,
    method: a.Method = None,
    sentences: a.Sentences = None,
    ratio: a.Ratio = None,
    max_chars: a.MaxChars = None,
    max_words: a.MaxWords = None,
    title: Annotated[str | None, Option(help="The document's title, which guides auto.")] = None,
    query: Annotated[str | None, Option("-q", "--query", help="Pick the sentences that answer this.")] = None,
    together: Annotated[bool, Option("--together", help="One summary of all the documents.")] = False,
    as_json: a.Json = False,
    explain: Annotated[bool, Option("--explain", help="Show the choice in the source, with scores.")] = False,
    language: a.Language = None,
    model: a.ModelFile = None,
    stopwords: a.Stopwords = None,
    user_words: a.UserWords = None,
    thesaurus: a.Thesaurus = None,
    workers: a.Workers = None,
    ray: a.Ray = None,
    text_field: a.TextField = None,
    title_field: a.TitleField = None,
    id_field: a.IdField = None,
    encoding: a.Encoding = None,
) -> None:
    """Pick the key sentences of a document, or of each document in a corpus."""
    budget = {"sentences": sentences, "ratio": ratio, "max_chars": max_chars, "max_words": max_words}
    options = Options().changed({"method": method, "language": language, "query": query, **budget})
    if output and output.suffix.lower() not in _OUTPUTS:
        raise ZhaiyaoError(f"Cannot write {output}: its name must end with {', '.join(_OUTPUTS)}.")
    corpus = open_corpus(files or [Path("-")], encoding, text_field, None, title_field, id_field)

    from zhaiyao.files.parquet import arrow
    from zhaiyao.runs.jobs import Job
    from zhaiyao.summarizer import Summarizer

    summarizer = Summarizer(
        model=model,
        thesaurus=thesaurus,
        **a.word_lists(stopwords, user_words),
        **msgspec.to_builtins(options),
    )
    if together:
        if output or title:
            raise ZhaiyaoError("--together prints one summary, and takes neither --output nor --title.")
        _show_together(summarizer, list(corpus.strictly()), as_json, explain)
        return
    if corpus.is_one_document and not output:
        (record,) = corpus.strictly()
        _show(
            summarizer.summarize(record.text, title=title or record.title), as_json, explain, record.extracted
        )
        return
    if title:
        raise ZhaiyaoError("--title is for one document on the terminal. For a corpus, use --title-field.")
    if output and output.suffix.lower() == ".parquet":
        arrow()
    run_job(
        corpus,
        Job(summarizer, _OUTPUTS[output.suffix.lower()] if output else "jsonl", explain),
        output,
        workers,
        ray,
    )


def _show(summary: "Summary", as_json: bool, explain: bool, extracted: bool) -> None:
    if not summary.text:
        tell("The document has no text.")
    if as_json:
        print_json(msgspec.to_builtins(summary.fields(explain, extracted)))
    elif explain:
        from zhaiyao.cli.explain import explain as show

        show(summary)
    elif summary.text:
        print(printable(summary.text))


def _show_together(summarizer: "Summarizer", records: "list[Record]", as_json: bool, explain: bool) -> None:
    summary = summarizer.summarize_together(
        [record.text for record in records], titles=[record.title for record in records]
    )
    ids = [record.doc_id for record in records]
    if as_json:
        print_json(summary.to_dict(explain, any(record.extracted for record in records)) | {"documents": ids})
    elif explain:
        from zhaiyao.cli.explain import explain as show

        show(summary, list(map(str, ids)))
    else:
        for s in summary.sentences:
            print(printable(f"{' '.join(s.text.split())}  [{ids[s.document]} {s.start}:{s.end}]"))


def keywords(
    files: a.Files = None,
    top: Annotated[int, Option("-n", "--top", help="How many.")] = 10,
    as_json: a.Json = False,
    language: a.Language = None,
    model: a.ModelFile = None,
    stopwords: a.Stopwords = None,
    user_words: a.UserWords = None,
    text_field: a.TextField = None,
    id_field: a.IdField = None,
    encoding: a.Encoding = None,
) -> None:
    """List the words that a document is most about. For a corpus, print a line of JSON for each document."""
    reading = Reading(open_corpus(files or [Path("-")], encoding, text_field, None, None, id_field))

    from zhaiyao.runs.prepared import analyze
    from zhaiyao.summarizer import Summarizer

    summarizer = Summarizer(model=model, language=language, **a.word_lists(stopwords, user_words))
    alone = reading.corpus.is_one_document
    for record in reading.corpus.strictly() if alone else reading:
        found = summarizer.keywords_of(analyze(summarizer, [record]), top)
        if as_json or not alone:
            print_json(msgspec.to_builtins(found if alone else {"doc_id": record.doc_id, "keywords": found}))
        else:
            print("".join(f"{printable(keyword.text)}\t{keyword.score:.3f}\n" for keyword in found), end="")
    reading.finish()


def warmup() -> None:
    """Compile every kernel now, as for an image build."""
    from zhaiyao.jit import cache_folder
    from zhaiyao.warmup import warm_up

    warm_up()
    tell(f"Ready. The kernels are in {cache_folder()}.")
