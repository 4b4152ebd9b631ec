"""What a reader thinks of a sentence, beyond the n-grams that it has.

No corpus of references shows this: none has headings, notices or tables. So these factors are not learned.
"""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.cues import BOILERPLATE, IN_QUOTATION, NEEDS_NEXT, NEEDS_PREVIOUS, UNFINISHED
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Flags, Floats, Ints
from zhaiyao.methods.auto.long.outline import Kind, Outline
from zhaiyao.methods.auto.long.prose import Prose
from zhaiyao.methods.auto.long.wording import (
    AMOUNT,
    ANY_MEASURE,
    FINDING,
    FORMALITY,
    FORMULA,
    OF_OTHERS,
    POINTER,
)

_BY_CUE = {NEEDS_PREVIOUS: 0.8, IN_QUOTATION: 0.8, NEEDS_NEXT: 0.6}
_BY_WORDING = {POINTER: 0.7, FORMULA: 0.7, FINDING: 1.2}
_IN_ANY_TEXT = {AMOUNT: 1.2}
_IN_REPORT = {
    AMOUNT: 2.4,
    ANY_MEASURE: 1.4,
    OF_OTHERS: 0.8,
}  # its sentences without figures are mostly slogans
_BY_KIND = np.array([1.0, 1.25, 0.7, 0.0])  # in the order of Kind
_KEY_FINDING = 1.4  # for a finding in an abstract or the conclusions
_UNFINISHED = 0.4
_UNPUNCTUATED = 0.8  # where more than this share of a section is unfinished, that is its style
# Under headings, an author states the topic first. These multiply.
_OPENS_SECTION = 1.2
_OPENS_PARAGRAPH = 1.15
_FADING = 0.1  # the power of its place in the section by which a paragraph's worth falls
_OTHER_SCRIPT = 0.15
_SHORTEST = 10  # words; worth fades below this
_LONGEST = 60  # and above this


class Reading(NamedTuple):
    """What is known of every sentence of one document."""

    text: Prose
    roles: Ints
    wording: Ints
    outline: Outline


def worth_of(batch: Batch, reading: Reading, is_report: bool) -> Floats:
    """About 1 for an ordinary sentence, and 0 for a formality or what is not prose."""
    text, roles, wording, outline = reading
    is_content = (roles <= Role.ITEM) & is_substance(reading) & (text.cues & BOILERPLATE == 0)
    worth = is_content * _BY_KIND[outline.kinds]
    by_wording = _BY_WORDING | (_IN_REPORT if is_report else _IN_ANY_TEXT)
    for flags, factors in ((text.cues, _BY_CUE), (wording, by_wording)):
        for flag, factor in factors.items():
            worth[flags & flag != 0] *= factor
    worth *= np.minimum(1, text.lengths / _SHORTEST) * np.minimum(1, _LONGEST / np.maximum(text.lengths, 1))
    is_unfinished = text.cues & UNFINISHED != 0
    lengths = np.bincount(outline.sections, text.lengths * is_content)
    is_list = (
        np.bincount(outline.sections, text.lengths * is_content * is_unfinished) > _UNPUNCTUATED * lengths
    )
    worth[is_unfinished & ~is_list[outline.sections]] *= _UNFINISHED
    worth[(wording & FINDING != 0) & (outline.kinds == Kind.KEY)] *= _KEY_FINDING
    worth /= np.sqrt(np.maximum(_copies(text) - 1, 1))
    is_chinese = text.lengths < 0.9 * np.diff(text.tokens.bounds)
    if _share(is_chinese, text.lengths * is_content) > 0.5:  # a translated abstract, or pasted output
        worth[~is_chinese] *= _OTHER_SCRIPT
    content = np.flatnonzero(is_content)
    worth[content] *= _by_place(batch, text.sentences[content])
    return worth


def _by_place(batch: Batch, sentences: Ints) -> Floats:
    sections = batch.layout.sections[sentences]
    paragraphs = batch.sentences.paragraphs[sentences]
    opens_section = np.diff(sections, prepend=-1) != 0
    opens_paragraph = np.diff(paragraphs, prepend=-1) != 0
    counts = opens_paragraph.cumsum()
    places = 1 + counts - np.maximum.accumulate(counts * opens_section)
    factors = _OPENS_SECTION**opens_section * _OPENS_PARAGRAPH**opens_paragraph / places**_FADING
    return np.where(sections > 0, factors, 1)


def _copies(text: Prose) -> Ints:
    """How often the document has each sentence's words. What it says again and again is part of a template."""
    sums = np.diff(np.concatenate(([0], text.tokens.keys.cumsum()))[text.tokens.bounds])
    _, groups, counts = np.unique(sums, return_inverse=True, return_counts=True)
    return counts[groups]


def is_substance(reading: Reading) -> Flags:
    return (reading.wording & FORMALITY == 0) & (reading.outline.kinds != Kind.FORMAL)


def _share(flags: Flags, weights: Floats) -> float:
    return float(weights[flags].sum() / max(weights.sum(), 1.0))
