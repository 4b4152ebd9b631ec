"""What a reader thinks of a sentence, beyond the n-grams that it has.

No corpus of references shows this: none has headings, notices or tables. So these factors are not learned.
"""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.bounds import group_sums
from zhaiyao.analysis.cues import BOILERPLATE, IN_QUOTATION, NEEDS_NEXT, NEEDS_PREVIOUS, UNFINISHED
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Flags, Floats, Ints
from zhaiyao.methods.auto.long.outline import Outline, SectionKind
from zhaiyao.methods.auto.long.prose import Prose
from zhaiyao.methods.auto.long.topics import heading_shares
from zhaiyao.methods.auto.long.wording import AMOUNT, FINDING, FORMALITY, FORMULA, POINTER

_BY_CUE = {NEEDS_PREVIOUS: 0.75, IN_QUOTATION: 0.8, NEEDS_NEXT: 0.6}
_BY_WORDING = {POINTER: 0.7, FORMULA: 0.7, FINDING: 1.2, AMOUNT: 1.2}
_BY_KIND = np.array([1.0, 1.25, 0.7, 0.0])  # in the order of SectionKind
_KEY_FINDING = 1.4  # for a finding in an abstract or the conclusions
_SCRAP = 0.4
_UNPUNCTUATED = 0.8  # where more than this share of a text has no full stop, that is its style
_SHORTEST_LIST = 3
# Under headings, an author states the topic first. These multiply.
_OPENS_PART = 1.2  # for all of its first paragraph
_OPENS_SECTION = 1.15
_OPENS_PARAGRAPH = 1.15
_FADING = 0.1  # the power of its place in the section by which a paragraph's worth falls
_ON_TOPIC = 0.5  # what a sentence gains by having every word of its heading
_OTHER_SCRIPT = 0.15
_SHORTEST = 10  # words; worth fades below this
_LONGEST = 60  # and above this


class Traits(NamedTuple):
    """What is known of every sentence of one document."""

    text: Prose
    roles: Ints
    wording: Ints
    outline: Outline


def worth_of(batch: Batch, traits: Traits) -> Floats:
    """About 1 for an ordinary sentence, and 0 for a formality or what is not prose."""
    text, roles, wording, outline = traits
    is_content = (roles <= Role.ITEM) & is_substance(traits) & (text.cues & BOILERPLATE == 0)
    worth = is_content * _BY_KIND[outline.kinds]
    worth *= by_flags(text.cues, _BY_CUE) * by_flags(wording, _BY_WORDING)
    worth *= np.minimum(1, text.lengths / _SHORTEST) * np.minimum(1, _LONGEST / np.maximum(text.lengths, 1))
    worth[_is_scrap(traits, text.lengths * is_content)] *= _SCRAP
    worth[(wording & FINDING != 0) & (outline.kinds == SectionKind.KEY)] *= _KEY_FINDING
    worth /= np.sqrt(np.maximum(_copies(text) - 1, 1))
    is_chinese = text.lengths < 0.9 * np.diff(text.tokens.bounds)
    if _share(is_chinese, text.lengths * is_content) > 0.5:  # a translated abstract, or pasted output
        worth[~is_chinese] *= _OTHER_SCRIPT
    worth *= 1 + _ON_TOPIC * heading_shares(batch, text)
    content = np.flatnonzero(is_content)
    worth[content] *= _by_place(batch, text.sentences[content], outline.parts[content])
    return worth


def by_flags(flags: Ints, factors: dict[int, float]) -> Floats:
    """The product of the factors whose key has a flag that the sentence has."""
    return np.prod([np.where(flags & key, factor, 1.0) for key, factor in factors.items()], axis=0)


def _is_scrap(traits: Traits, lengths: Floats) -> Flags:
    """A line with no full stop is one, except on slides or in a list of requirements, where few have any."""
    sections = traits.outline.sections
    is_unfinished = traits.text.cues & UNFINISHED != 0
    if _share(is_unfinished, lengths) > _UNPUNCTUATED:
        return np.zeros_like(is_unfinished)
    is_list = np.bincount(sections, lengths * is_unfinished) > _UNPUNCTUATED * np.bincount(sections, lengths)
    is_list &= np.bincount(sections, lengths > 0) >= _SHORTEST_LIST
    return is_unfinished & ~is_list[sections]


def _by_place(batch: Batch, sentences: Ints, parts: Ints) -> Floats:
    sections = batch.layout.sections[sentences]
    paragraphs = batch.sentences.paragraphs[sentences]
    opens_section = np.diff(sections, prepend=-1) != 0
    opens_paragraph = np.diff(paragraphs, prepend=-1) != 0
    counts = opens_paragraph.cumsum()
    places = 1 + counts - np.maximum.accumulate(counts * opens_section)
    factors = _OPENS_SECTION**opens_section * _OPENS_PARAGRAPH**opens_paragraph / places**_FADING
    factors[np.isin(counts, counts[np.diff(parts, prepend=-1) != 0])] *= _OPENS_PART
    return np.where(sections > 0, factors, 1)


def _copies(text: Prose) -> Ints:
    """How often the document has each sentence's words. What it says again and again is part of a template."""
    sums = group_sums(text.tokens.keys, text.tokens.bounds)
    _, groups, counts = np.unique(sums, return_inverse=True, return_counts=True)
    return counts[groups]


def is_substance(traits: Traits) -> Flags:
    return (traits.wording & FORMALITY == 0) & (traits.outline.kinds != SectionKind.FORMAL)


def _share(flags: Flags, weights: Floats) -> float:
    return float(weights[flags].sum() / max(weights.sum(), 1.0))
