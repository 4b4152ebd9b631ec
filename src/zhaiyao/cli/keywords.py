"""`keywords`."""

from typing import Annotated

import msgspec
from typer import Option

from zhaiyao.cli import arguments as a
from zhaiyao.cli.groups import with_option_groups
from zhaiyao.cli.outcome import exit_for
from zhaiyao.cli.shared import Input, WordFiles
from zhaiyao.cli.terminal import print_json
from zhaiyao.console import printable


@with_option_groups
def keywords(
    *,
    files: a.Files = None,
    top: Annotated[int, Option("-n", "--top", help="How many.")] = 10,
    method: Annotated[
        str, Option("-m", "--method", help="auto for names and phrases, or wsrank for single words.")
    ] = "auto",
    as_json: a.Json = False,
    language: a.Language = None,
    vocabulary: WordFiles,
    reading: Input,
) -> None:
    """List the names and phrases that a document is most about. A corpus gives a line of JSON for each."""
    from zhaiyao.runs.prepared import analyze
    from zhaiyao.runs.progress import GoodRecords
    from zhaiyao.summarizer import Summarizer

    corpus = reading.open(files)
    summarizer = Summarizer(language=language, **vocabulary.loaded())
    is_one_document = corpus.is_one_document
    records = GoodRecords(corpus, progress=not is_one_document)
    for record in records:
        found = summarizer.keywords_of(analyze(summarizer, [record]), top, method)
        if not is_one_document:
            print_json(msgspec.to_builtins({"doc_id": record.doc_id, "keywords": found}))
        elif as_json:
            print_json(msgspec.to_builtins(found))
        else:
            print("".join(f"{printable(keyword.text)}\t{keyword.score:.3f}\n" for keyword in found), end="")
    exit_for(records.bad)
