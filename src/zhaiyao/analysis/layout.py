"""What a document's blocks mean for its sentences."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.splitting import Sentences
from zhaiyao.document import Document
from zhaiyao.jit import Ints


class Role(IntEnum):
    """Up to ITEM, a sentence is prose."""

    PARAGRAPH = 0
    ITEM = 1
    HEADING = 2
    ROW = 3
    CODE = 4
    CAPTION = 5
    FURNITURE = 6  # and every other kind of block that is no part of the content


_ROLES = {role.name.lower(): role for role in Role}


class Layout(NamedTuple):
    """For each sentence."""

    roles: Ints
    blocks: Ints  # the index in its document's `structure` of the block in which it starts, or -1
    sections: Ints  # equal under one heading, and 0 before a document's first heading


def lay_out(documents: Sequence[Document], offsets: Ints, sentences: Sentences) -> Layout:
    count = len(sentences.starts)
    layout = Layout(np.zeros(count, np.int64), np.empty(count, np.int64), np.zeros(count, np.int64))
    layout.blocks.fill(-1)
    for d, document in enumerate(documents):
        if not (blocks := document.structure):
            continue
        own = slice(sentences.bounds[d], sentences.bounds[d + 1])
        starts, ends, roles = np.array(
            [(block.start, block.end, _ROLES.get(block.kind, Role.FURNITURE)) for block in blocks]
        ).T
        places = sentences.starts[own] - offsets[d]
        latest = starts.searchsorted(places, "right") - 1
        is_inside = (latest >= 0) & (places < ends[latest])
        layout.blocks[own] = np.where(is_inside, latest, -1)
        layout.roles[own] = np.where(is_inside, roles[latest], Role.PARAGRAPH)
        # A section is numbered by the offset of its heading, which is unique in the batch.
        headings = np.maximum.accumulate(np.where(roles == Role.HEADING, starts + offsets[d], 0))
        layout.sections[own] = np.where(latest >= 0, headings[latest], 0)
    return layout
