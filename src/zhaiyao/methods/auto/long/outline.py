"""A document's main parts and their sections, and what their headings say that they are."""

import re
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import decode
from zhaiyao.analysis.layout import Role
from zhaiyao.blocks import Block
from zhaiyao.document import Document
from zhaiyao.jit import Floats, Ints
from zhaiyao.methods.auto.long import phrases
from zhaiyao.plaintext.numbering import is_section_name, label_of, name_of

_DEEPEST = 6  # levels of heading
_NEARLY_ALL = 0.9  # a heading over this share of the prose is a title, and those under it are the parts
_LONGEST_HEADING = 120  # characters that are read of one


class SectionKind(IntEnum):
    ORDINARY = 0
    KEY = 1  # an abstract, results, conclusions
    MINOR = 2  # related work, an appendix, governance
    FORMAL = 3  # notices, thanks, notes to the accounts


class Outline(NamedTuple):
    """For each sentence of a document. Parts and sections are numbered from 0."""

    parts: Ints
    sections: Ints
    kinds: Ints
    part_kinds: Ints


def headings_of(document: Document) -> list[Block]:
    """The heading blocks, without the one that is the document's title."""
    headings = [block for block in document.structure if block.kind == "heading"]
    return headings[1:] if headings and _is_title(document, headings) else headings


def _is_title(document: Document, headings: list[Block]) -> bool:
    first = headings[0]
    line = document.text[first.start : first.end].strip("# ")
    if label_of(line) or is_section_name(line):
        return False
    return line == document.title or all(other.level > first.level for other in headings[1:])


def find_outline(batch: Batch, d: int, lengths: Floats) -> Outline:
    """`lengths` has one for each sentence of document d."""
    own = slice(batch.bounds[d], batch.bounds[d + 1])
    offset = batch.characters.bounds[d]
    headings = headings_of(batch.documents[d])
    starts = np.array([offset + heading.start for heading in headings], np.int64)
    latest = starts.searchsorted(batch.sentences.starts[own], "right")
    folded = batch.characters.folded[offset:]
    names = [name_of(decode(folded[block.start : block.end][:_LONGEST_HEADING])) for block in headings]
    paths, kinds = _nest(headings, names)
    paths = paths[latest]
    depth = _depth_of_parts(paths, lengths * (batch.layout.roles[own] <= Role.ITEM))
    part_headings, parts = np.unique(paths[:, depth], return_inverse=True)
    _, sections = np.unique(paths[:, depth + 1], return_inverse=True)
    return Outline(parts, sections, kinds[latest], kinds[part_headings][parts])


def _nest(headings: list[Block], names: list[str]) -> tuple[Ints, Ints]:
    """For each heading, the path to it from the outermost, padded with itself; and its kind.

    Headings are numbered from 1, and 0 stands for what comes before the first.
    """
    paths = np.zeros((len(headings) + 1, _DEEPEST), np.int64)
    kinds = np.zeros(len(headings) + 1, np.int64)
    above: list[int] = []
    for n, (heading, name) in enumerate(zip(headings, names, strict=True), 1):
        above = [other for other in above if headings[other - 1].level < heading.level]
        inherited = kinds[above[-1]] if above else SectionKind.ORDINARY
        kinds[n] = max(inherited, kind_of(name))
        above.append(n)
        paths[n] = (above + [n] * _DEEPEST)[:_DEEPEST]
    return paths, kinds


def _depth_of_parts(paths: Ints, lengths: Floats) -> int:
    depth = 0
    while depth < _DEEPEST - 2 and np.bincount(paths[:, depth], lengths).max() > _NEARLY_ALL * lengths.sum():
        depth += 1
    return depth


def kind_of(name: str) -> SectionKind:
    """From a heading's letters. A formal or minor phrase must be most of them: "Passing references" is a topic."""
    for kind, listed in (
        (SectionKind.FORMAL, phrases.FORMAL_SECTIONS),
        (SectionKind.MINOR, phrases.MINOR_SECTIONS),
    ):
        if sum(map(len, _pattern(listed).findall(name))) > 0.6 * len(name):
            return kind
    return SectionKind.KEY if _pattern(phrases.KEY_SECTIONS).search(name) else SectionKind.ORDINARY


@cache
def _pattern(listed: str) -> re.Pattern[str]:
    return re.compile("|".join(sorted(map(name_of, listed.split()), key=len, reverse=True)))
