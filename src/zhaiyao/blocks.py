"""The parts of a document's layout."""

from collections.abc import Iterable
from numbers import Integral, Real
from typing import Literal

import msgspec

from zhaiyao.errors import ZhaiyaoError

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
DEEPEST_LEVEL = 100
_LARGEST_NUMBER = 10**9  # for a page or a time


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


def checked_blocks(given: Iterable[Block], length: int) -> list[Block]:
    """The blocks of a text of this length. Kernels trust their numbers, and check no bounds."""
    try:  # a struct checks its fields only when it is decoded
        packed = msgspec.msgpack.encode(list(given), enc_hook=_plain_number)
        blocks = msgspec.msgpack.decode(packed, type=list[Block])
    except (TypeError, ValueError, OverflowError, msgspec.ValidationError) as error:
        raise ZhaiyaoError(f"blocks takes a list of Block(kind, start, end): {error}.") from None
    previous_end = 0
    for number, block in enumerate(blocks):
        if not 0 <= block.start < block.end <= length:
            raise ZhaiyaoError(
                f"Block {number} is {block.start}:{block.end}, which is not a stretch of the text (0:{length})."
            )
        if block.start < previous_end:
            raise ZhaiyaoError(
                f"Block {number} starts at {block.start}, and the one before it ends at {previous_end}. "
                "Blocks must be in order and must not overlap."
            )
        is_placed = 0 <= (block.page or 0) <= _LARGEST_NUMBER and 0 <= (block.time or 0) <= _LARGEST_NUMBER
        if not (is_placed and 0 <= block.level <= DEEPEST_LEVEL):
            raise ZhaiyaoError(f"Block {number} has a level, a page or a time that is out of range.")
        previous_end = block.end
    return blocks


def _plain_number(value: object) -> int | float:
    """NumPy's numbers as Python's."""
    if not isinstance(value, Real):
        raise TypeError(f"got {type(value).__name__}")
    return int(value) if isinstance(value, Integral) else float(value)
