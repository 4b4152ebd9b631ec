"""Documents as JSON. The service keeps none: a client sends back what `/v1/text` gave it."""

import msgspec

from zhaiyao.blocks import Block
from zhaiyao.document import Document
from zhaiyao.outline import Heading, outline_of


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
    return Document(sent.text, sent.title, blocks=sent.blocks)
