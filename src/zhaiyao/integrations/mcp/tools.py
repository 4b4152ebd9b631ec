"""The tools. Their docstrings are what a language model reads to choose among them."""

from itertools import islice
from typing import Annotated

from pydantic import Field

from zhaiyao.citations import Citation, place_of
from zhaiyao.compression.api import compress
from zhaiyao.integrations.mcp.folders import Folders
from zhaiyao.outline import outline_of
from zhaiyao.summarizer import Summarizer

_MOST_LINES = 300  # of a list of files or headings, to spare the model's context
_DEFAULT_SENTENCES = 10

FileName = Annotated[str, Field(description="As list_files gives it, or a full path inside the folders.")]
MaxChars = Annotated[int | None, Field(ge=1, description="A ceiling on the characters that are quoted.")]


class Tools:
    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._summarizer = Summarizer()

    def list_files(
        self, containing: Annotated[str, Field(description="Only paths that have this, in any case.")] = ""
    ) -> str:
        """List the documents that can be read: PDF, Word, PowerPoint, EPUB, web pages, subtitles and text."""
        matching = (name for name in self._folders.names() if containing.lower() in name.lower())
        names = list(islice(matching, _MOST_LINES + 1))
        return (
            _listed(names, "There are more. Narrow the list with `containing`.") or "There are no such files."
        )

    def outline(
        self,
        path: FileName,
        depth: Annotated[int, Field(ge=1, description="How many levels of heading to show.")] = 3,
    ) -> str:
        """Give a document's title, size and headings, with their pages. Use it to see what a long file covers."""
        document = self._folders.read(path)
        facts = [f"Title: {document.title}"] if document.title else []
        facts.append(f"Characters: {len(document.text):,}")
        if pages := max((block.page or 0 for block in document.structure), default=0):
            facts.append(f"Pages: {pages:,}")
        headings = [
            f"{'  ' * (heading.depth - 1)}- {heading.text}{place_of(Citation(page=heading.page))}"
            for heading in outline_of(document)
            if heading.depth <= depth
        ]
        listed = _listed(headings, "There are more. Ask for a smaller `depth`.")
        return "\n".join([*facts, "", listed or "It has no headings."])

    def summarize(
        self,
        path: FileName,
        sentences: Annotated[int | None, Field(ge=1, description="10, unless max_chars is given.")] = None,
        max_chars: MaxChars = None,
    ) -> str:
        """Quote a document's key sentences, under their headings and with their pages. Nothing is reworded."""
        if sentences is None and max_chars is None:
            sentences = _DEFAULT_SENTENCES
        summary = self._summarizer.summarize(self._folders.read(path), sentences, max_chars=max_chars)
        return summary.to_markdown() or "The file has no sentence to quote within this length."

    def ask(
        self,
        paths: Annotated[list[FileName], Field(min_length=1, max_length=100)],
        question: Annotated[str, Field(description="One question, in the language of the documents.")],
        max_chars: MaxChars = None,
    ) -> str:
        """Quote what answers a question in one or more documents, with the file, page and section to cite.

        Without max_chars, only likely evidence is quoted. With it, less likely sentences fill the room.
        A … marks a gap. The question is matched by its words, so if nothing is found, try other words.
        """
        compression = compress(map(self._folders.read, paths), question, max_chars=max_chars)
        quoted = [passage.cited(paths[passage.index]) for passage in compression.passages]
        return "\n\n".join(quoted) or "Nothing in these files answers the question."


def _listed(lines: list[str], advice: str) -> str:
    return "\n".join([*lines[:_MOST_LINES], f"({advice})"] if len(lines) > _MOST_LINES else lines)
