"""Documents as JSON. The service keeps none: a client sends back what `/v1/text` gave it."""

import msgspec

from zhaiyao.blocks import Block
from zhaiyao.document import Document
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.outline import Heading, outline_of

_LARGEST_NUMBER = 10**9  # for a page or a time
_DEEPEST_LEVEL = 100


class JsonDocument(msgspec.Struct, forbid_unknown_fields=True):
    """Its text is not parsed for markup. Without `blocks`, they are found in the text. `outline` is not read."""

    text: str
    title: str | None = None
    blocks: list[Block] | None = None
    outline: list[Heading] = []


JsonText = str | JsonDocument


def as_json(document: Document) -> JsonDocument:
    blocks = None if document.is_plain else document.blocks
    return JsonDocument(document.text, document.title, blocks, outline_of(document))


def as_text(sent: JsonText) -> str | Document:
    if isinstance(sent, str):
        return sent
    _check_blocks(sent.blocks or [], len(sent.text))
    return Document(sent.text, sent.title, blocks=sent.blocks)


def _check_blocks(blocks: list[Block], length: int) -> None:
    """Kernels trust these numbers, and check no bounds."""
    previous_end = 0
    for number, block in enumerate(blocks):
        if not previous_end <= block.start < block.end <= length:
            raise ZhaiyaoError(f"Block {number} must be a stretch of the text, after the block before it.")
        places = (block.page or 0, block.time or 0)
        if not (0 <= block.level <= _DEEPEST_LEVEL and all(0 <= n <= _LARGEST_NUMBER for n in places)):
            raise ZhaiyaoError(f"Block {number} has a level, a page or a time that is out of range.")
        previous_end = block.end
