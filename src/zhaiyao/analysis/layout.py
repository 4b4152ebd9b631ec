"""What a document's blocks mean for its sentences."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import SYMBOL
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.blocks import Block
from zhaiyao.jit import Bytes, Ints, helper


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

BlockRow = tuple[int, int, int]
_START, _END, _ROLE = range(3)


class Layout(NamedTuple):
    """For each sentence."""

    roles: Ints
    blocks: Ints  # the index in its document's `structure` of the block in which it starts, or -1
    sections: Ints  # equal under one heading, and 0 before a document's first heading


def block_rows(blocks: Iterable[Block], offset: int) -> list[BlockRow]:
    """`offset` is where their document starts in its batch."""
    return [(offset + b.start, offset + b.end, _ROLES.get(b.kind, Role.FURNITURE)) for b in blocks]


@helper
def masked(kinds: Bytes, blocks: Ints) -> Bytes:
    """The kinds, with no marks inside a heading, a row or code. Such a block is one sentence."""
    if not len(blocks):
        return kinds
    kinds = kinds.copy()
    for b in range(len(blocks)):
        if Role.HEADING <= blocks[b, _ROLE] <= Role.CODE:
            kinds[blocks[b, _START] : blocks[b, _END]] = SYMBOL
    return kinds


@helper
def lay_out(blocks: Ints, offsets: Ints, sentences: Sentences) -> Layout:
    """`blocks` has the rows of all documents, and `offsets` says where each document starts."""
    columns = np.zeros((3, len(sentences.starts)), np.int64)
    layout = Layout(columns[0], columns[1], columns[2])
    end = 0  # of the blocks that have started
    for d in range(len(offsets) - 1):
        while end < len(blocks) and blocks[end, _START] < offsets[d]:
            end += 1
        first = end
        section = 0
        for s in range(sentences.bounds[d], sentences.bounds[d + 1]):
            while end < len(blocks) and blocks[end, _START] <= sentences.starts[s]:
                if blocks[end, _ROLE] == Role.HEADING:
                    section = blocks[end, _START]  # which is unique in the batch
                end += 1
            layout.sections[s] = section
            layout.blocks[s] = -1
            if end > first and sentences.starts[s] < blocks[end - 1, _END]:
                layout.blocks[s] = end - 1 - first
                layout.roles[s] = blocks[end - 1, _ROLE]
    return layout
