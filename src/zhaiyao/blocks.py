"""The parts of a document's layout."""

from typing import Literal

import msgspec

Kind = Literal[
    "paragraph",
    "item",  # of a list
    "heading",
    "row",  # of a table
    "code",  # or a formula
    "caption",
    "contents",  # a line of a table of contents or an index
    "footnote",
    "reference",  # an entry of a bibliography
    "furniture",  # running heads, tick boxes, author notes, licences and the like
]
PROSE: tuple[Kind, ...] = ("paragraph", "item")


class Block(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """A stretch of a document's text. Blocks are in order and do not overlap."""

    kind: Kind
    start: int
    end: int
    level: int = 0  # of a heading, from 1
    page: int | None = None  # from 1
    time: float | None = None  # in seconds
    continues: bool = False  # it carries on the block before, as after a page break, perhaps in mid-sentence
    header: bool = False  # a row that names the columns of the rows after it
