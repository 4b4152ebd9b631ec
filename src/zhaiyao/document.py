"""A text with its structure."""

from collections.abc import Mapping, Sequence
from typing import Any

from zhaiyao.blocks import Block, checked_blocks
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.lazy import lazy
from zhaiyao.plaintext.structure import find_blocks, find_structure

LONGEST_TEXT = 20_000_000  # characters


class Document:
    """A text, its title and its blocks. The text is never parsed for markup again.

    blocks      are found in the text, unless they are given: in order, inside the text, and none empty
    extracted   the text was drawn out of markup or a file, so the user has no copy for offsets to point into
    id, references and fields are those of a document from a corpus
    """

    def __init__(
        self,
        text: str,
        title: str | None = None,
        *,
        blocks: Sequence[Block] | None = None,
        extracted: bool = False,
        id: str | int | None = None,
        references: Sequence[str] = (),
        fields: Mapping[str, Any] | None = None,
    ) -> None:
        self.text = check_text(text)
        self.title = None if title is None else check_text(title, "A title")
        self.extracted = extracted
        self.id = id
        self.references = references
        self.fields = fields or {}
        self.is_plain = blocks is None  # so a line break may be a hard wrap
        if blocks is not None:
            self.blocks = self.structure = checked_blocks(blocks, len(text))

    @lazy
    def structure(self) -> list[Block]:
        """The blocks that analysis needs. For plain text that excludes paragraphs, which the splitter finds."""
        return find_structure(self.text)

    @lazy
    def blocks(self) -> list[Block]:
        return find_blocks(self.text)

    def __copy__(self) -> "Document":
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        return other

    def __getstate__(self) -> dict[str, Any]:
        """Pickle would leave a copy in UTF-8 inside the caller's string, which doubles a corpus's memory."""
        return vars(self) | {"text": self.text.encode("utf-8", "surrogatepass")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, text=state["text"].decode("utf-8", "surrogatepass"))

    def __repr__(self) -> str:
        opening = self.text[:40] + "…" * (len(self.text) > 40)
        return f"Document({opening!r}, title={self.title!r})"


def check_text(text: object, name: str = "The text") -> str:
    if not isinstance(text, str):
        raise ZhaiyaoError(f"{name} is {type(text).__name__}, not str. {_advice_for(text)}")
    if len(text) > LONGEST_TEXT:
        raise ZhaiyaoError(
            f"{name} has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}. Split it."
        )
    return text


def _advice_for(mistaken: object) -> str:
    """What the caller probably meant to do with something that is not a string."""
    if isinstance(mistaken, bytes):
        return "Decode it first."
    if isinstance(mistaken, Mapping):
        return "Pass the field that holds the text."
    if isinstance(mistaken, list | tuple):
        return "Pass one string. Batches go to summarize_many, compress_many and rouge_many."
    if isinstance(getattr(mistaken, "text", None), str):
        return "Pass its .text."
    if isinstance(getattr(mistaken, "page_content", None), str):  # a search result from LangChain
        return "Pass its .page_content."
    return 'Pass a string; in pandas, use fillna("").'
