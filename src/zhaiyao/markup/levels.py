"""The levels of headings whose format gives none, from their numbers and their font sizes."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from zhaiyao.blocks import Block
from zhaiyao.plaintext.numbering import WORDED_STYLES, is_section_name, label_of, rank_of

_DECIMAL = re.compile(r"\d+(?:\.\d+)*")


class _Section(NamedTuple):
    level: int
    size: float
    rank: int | None  # of its number's style
    is_named: bool  # as Abstract and References are
    is_bookmarked: bool


def with_levels(
    text: str, blocks: Sequence[Block], sizes_and_levels: Mapping[int, tuple[float, int]]
) -> list[Block]:
    """`sizes_and_levels` has each block's font size and its level, or 0, by where the block starts."""
    levelled = []
    sections: list[_Section] = []
    for block in blocks:
        if block.kind != "heading":
            levelled.append(block)
            continue
        heading = text[block.start : block.end]
        label = label_of(heading)
        size, level = sizes_and_levels.get(block.start, (0, 0))
        section = _Section(
            level,
            size,
            rank_of(label.style) if label else None,
            is_section_name(heading),
            bool(level and size),
        )
        del sections[_depth(sections, section) :]
        level = level or (sections[-1].level + 1 if sections else 1)
        sections.append(section._replace(level=level))
        levelled.append(replace(block, level=level))
    return levelled


def nested_by_number(text: str, blocks: Sequence[Block]) -> list[Block]:
    """2.1.1 is under 2.1, even if its author gave the two one style."""
    nested = []
    levels: dict[str, int] = {}
    for block in blocks:
        if block.kind == "heading" and (number := _DECIMAL.match(text, block.start, block.end)):
            parent = number[0].rpartition(".")[0]
            block = replace(block, level=max(block.level, levels.get(parent, 0) + 1))
            levels[number[0]] = block.level
        nested.append(block)
    return nested


def _depth(sections: Sequence[_Section], new: _Section) -> int:
    """How many of the open sections the new one is inside."""
    if new.level:
        return sum(section.level < new.level for section in sections)
    if new.rank is not None:
        for depth, section in enumerate(sections):
            if section.rank is not None and section.rank >= new.rank and section.size <= new.size + 0.5:
                return depth
    depth = len(sections)
    while depth and not _contains(sections[depth - 1], new):
        depth -= 1
    return depth


def _contains(outer: _Section, inner: _Section) -> bool:
    if outer.rank is not None and inner.rank is not None and outer.rank < inner.rank:
        return True
    is_chapter = outer.rank is not None and outer.rank < len(WORDED_STYLES)
    if (outer.is_bookmarked or is_chapter) and inner.rank is None and not inner.is_named:
        return True  # it may only be large text in a figure, or the cover of an auditor's report
    if abs(outer.size - inner.size) > 0.5:
        return outer.size > inner.size
    return outer.rank is not None and inner.rank is None and not inner.is_named
