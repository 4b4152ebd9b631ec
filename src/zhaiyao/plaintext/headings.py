"""Headings that only their number or name shows: in plain text, and where an author used no heading style.

A heading is not prose, so a line in doubt stays a paragraph or an item.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from zhaiyao.blocks import PROSE, Block
from zhaiyao.plaintext.lines import display_width
from zhaiyao.plaintext.numbering import (
    ABSTRACT,
    DECIMAL_STYLES,
    WORDED_STYLES,
    Label,
    Nesting,
    is_section_name,
    label_of,
)

_WIDEST_HEADING = 90  # columns
_SENTENCE = re.compile(r"[。；;！]|[a-z]{3}[.!]\s+\S|[，,、：:.!]$")
_RUN_IN = re.compile(r"[^。！？\n]{4,45}。")
_NUMBERS = re.compile(r"\d+")
_QUANTITY = re.compile(r"\s*(?:[a-z\d%]|[万亿萬億元年月日时点个名人倍岁米吨]|$)")


def could_be_heading(line: str) -> bool:
    """Whether it is short, and no sentence."""
    return (
        len(line) <= _WIDEST_HEADING and display_width(line) <= _WIDEST_HEADING and not _SENTENCE.search(line)
    )


def with_headings(text: str, blocks: Sequence[Block]) -> list[Block]:
    """The blocks, with numbered and named headings marked. They nest under the headings already known."""
    lines = [text[block.start : block.end] for block in blocks]
    labels = [
        label_of(line) if block.kind in PROSE and not block.continues else None
        for block, line in zip(blocks, lines, strict=True)
    ]
    whole = _whole_line_headings(blocks, lines, labels)
    has_sections = len(whole) + sum(block.kind == "heading" for block in blocks) > 2
    run_in = _run_in_headings(lines, labels)
    marked = []
    nesting = Nesting()
    known_level = 0
    for n, (block, label) in enumerate(zip(blocks, labels, strict=True)):
        if block.kind == "heading":
            known_level = block.level
            nesting = Nesting()
        if label and n in whole:
            marked.append(replace(block, kind="heading", level=known_level + nesting.enter(label.style)))
        elif label and n in run_in:
            level = known_level + nesting.enter(label.style)
            marked += _split_run_in(block, lines[n], run_in[n], level)
        elif block.kind == "paragraph" and is_section_name(lines[n]) and n + 1 < len(blocks):
            marked.append(replace(block, kind="heading", level=known_level or 1))
        elif block.kind == "paragraph" and has_sections and (word := ABSTRACT.match(lines[n])):
            marked += _split_run_in(block, lines[n], word.end(), known_level or 1)
        else:
            marked.append(block)
    return marked


def _whole_line_headings(
    blocks: Sequence[Block], lines: Sequence[str], labels: Sequence[Label | None]
) -> set[int]:
    has_known_headings = sum(block.kind == "heading" for block in blocks) > 1
    found = set()
    for n, label in enumerate(labels[:-1]):
        if not label or not _is_title(lines[n], label) or blocks[n + 1].continues:
            continue
        # In a list, one number follows another with nothing under it.
        is_listed = any(
            other and other.style == label.style for other in (labels[n + 1], n and labels[n - 1])
        )
        is_step = has_known_headings and label.style in ("1", "（1）")
        if label.style in WORDED_STYLES or not (is_listed or is_step):
            found.add(n)
    decimal = [n for n in sorted(found) if (label := labels[n]) and label.style in DECIMAL_STYLES]
    return found - set(decimal) | _in_series(decimal, lines, labels)


def _is_title(line: str, label: Label) -> bool:
    words = line[label.end :].lstrip(".:： ")
    if label.style in WORDED_STYLES:
        is_subject = line[0].isascii() and words[:1].islower()  # Chapter 2 describes the method
        return could_be_heading(words.rstrip(".")) and not is_subject
    if label.style in DECIMAL_STYLES and line[label.end - 1] not in ".．、" and _QUANTITY.match(words):
        return False
    return bool(words) and words[0] not in ",;，；、" and could_be_heading(words)


def _in_series(indexes: list[int], lines: Sequence[str], labels: Sequence[Label | None]) -> set[int]:
    """Those whose number follows on from a neighbour's. A lone 3.5 is more likely an amount or a date."""
    numbers = {
        n: [int(digits) for digits in _NUMBERS.findall(lines[n], 0, label.end)]
        for n in indexes
        if (label := labels[n])
    }
    found = set()
    for first, second in pairwise(indexes):
        if _follows(numbers[first], numbers[second]):
            found |= {first, second}
    return found


def _follows(before: list[int], after: list[int]) -> bool:
    """As 2.2, 2.1.1, 3 and 3.1 follow 2.1."""
    for old, new in zip(before, after, strict=False):
        if old != new:
            return new == old + 1
    return len(after) > len(before)


def _run_in_headings(lines: Sequence[str], labels: Sequence[Label | None]) -> dict[int, int]:
    """Chinese reports open a section with its heading as a first sentence: （一）稳定经济。继续做好…

    Gives each one's length. They are headings only if most have further paragraphs under them.
    """
    lengths = {}
    with_body = 0
    for n, label in enumerate(labels):
        if label and label.style in ("一、", "（一）") and (opening := _RUN_IN.match(lines[n])):
            lengths[n] = opening.end()
            with_body += n + 2 < len(labels) and not labels[n + 1] and not labels[n + 2]
    return lengths if with_body >= max(3, len(lengths) / 2) else {}


def _split_run_in(block: Block, line: str, length: int, level: int) -> list[Block]:
    heading = replace(block, kind="heading", end=block.start + length, level=level)
    rest = line[length:].lstrip()
    return [heading, replace(block, kind="paragraph", start=block.end - len(rest))] if rest else [heading]
