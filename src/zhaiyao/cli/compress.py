"""`compress`."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from zhaiyao.cli import arguments as a
from zhaiyao.cli.groups import with_option_groups
from zhaiyao.cli.shared import Group, Input
from zhaiyao.cli.terminal import print_json, tell
from zhaiyao.console import printable


@dataclass
class Ceiling(Group):
    max_chars: a.MaxChars = None
    max_words: a.MaxWords = None
    ratio: Annotated[float | None, Option(help="At most this share of the length.")] = None


@with_option_groups
def compress(
    *,
    files: a.Files = None,
    query: Annotated[str, Option("-q", "--query", help="The question.", show_default=False)],
    ceiling: Ceiling,
    language: a.Language = None,
    as_json: a.Json = False,
    reading: Input,
) -> None:
    """Keep what answers a question, from files or from the records of a corpus."""
    from zhaiyao.compression.api import Compressor

    compressor = Compressor.of({"language": language, **ceiling.given()})
    documents = (record.document for record in reading.open(files).strictly())
    request = compressor.request(documents, query, None)
    compression = compressor(request)
    ids = [document.id for document in request.documents]
    if not compression:
        tell("Nothing answers the question" + (" within the limit." if ceiling.given() else "."))
    if as_json:
        fields = compression.to_dict()
        fields["passages"] = [{"id": ids[passage["index"]], **passage} for passage in fields["passages"]]
        print_json(fields)
    elif compression:
        print(printable("\n\n".join(passage.cited(ids[passage.index]) for passage in compression.passages)))
