"""The parts of a document's layout."""

from typing import Literal

import msgspec

Kind = Literal["paragraph", "heading", "item", "row", "code", "caption", "furniture"]


class Block(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """A stretch of a document's text. Blocks are in order and do not overlap."""

    kind: Kind
    start: int
    end: int
    level: int = 0  # of a heading, from 1
    page: int | None = None  # from 1
    time: float | None = None  # in seconds
