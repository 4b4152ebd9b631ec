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
from zhaiyao.methods.auto.long.wording import AMOUNT, FINDING, FORMALITY, MEASURES, POINTER

_BY_CUE = {NEEDS_PREVIOUS: 0.8, IN_QUOTATION: 0.8, NEEDS_NEXT: 0.6}
_BY_WORDING = {POINTER: 0.7, FINDING: 1.2, AMOUNT: 1.2}
_BY_KIND = np.array([1.0, 1.25, 0.7, 0.0])  # in the order of Kind
_UNFINISHED = 0.4
_OPENS_SECTION = 1.25
_OTHER_SCRIPT = 0.3
_SHORTEST = 6  # words; worth fades below this
_LONGEST = 60  # and above this

# The first two measures, revenue and profit, come before any other sentence. The rest come before filler.
_FLOORS = (3.0, 2.0, *[0.1] * (len(MEASURES) - 2))
_FEWEST_STATEMENTS = 3  # of measures, in a financial report


class Reading(NamedTuple):
    """What is known of every sentence of one document."""

    text: Prose
    roles: Ints
    wording: Ints
    outline: Outline


def worth_of(batch: Batch, reading: Reading) -> Floats:
    """About 1 for an ordinary sentence, and 0 for a formality or what is not prose."""
    text, roles, wording, outline = reading
    is_content = (roles <= Role.ITEM) & _is_substance(reading) & (text.cues & BOILERPLATE == 0)
    worth = is_content * _BY_KIND[outline.kinds]
    for flags, factors in ((text.cues, _BY_CUE), (wording, _BY_WORDING)):
        for flag, factor in factors.items():
            worth[flags & flag != 0] *= factor
    worth *= np.minimum(1, text.lengths / _SHORTEST) * np.minimum(1, _LONGEST / np.maximum(text.lengths, 1))
    is_unfinished = text.cues & UNFINISHED != 0
    worth[is_unfinished] *= _UNFINISHED ** (1 - _share(is_unfinished, text.lengths * is_content))
    is_chinese = text.lengths < 0.9 * np.diff(text.tokens.bounds)
    if _share(is_chinese, text.lengths * is_content) > 0.5:  # a translated abstract, or pasted output
        worth[~is_chinese] *= _OTHER_SCRIPT
    content = np.flatnonzero(is_content)
    sections = batch.layout.sections[text.sentences[content]]
    worth[content[np.diff(sections, prepend=0) != 0]] *= _OPENS_SECTION
    return worth


def _is_substance(reading: Reading) -> Flags:
    return (reading.wording & FORMALITY == 0) & (reading.outline.kinds != Kind.FORMAL)


def _share(flags: Flags, weights: Floats) -> float:
    return float(weights[flags].sum() / max(weights.sum(), 1.0))


def key_figures(reading: Reading) -> Floats:
    """The least merit of each sentence: above 0 for the first statement of each measure in a financial report.

    The first is the whole company's, and later ones are of its divisions. A row of a table stands in for a
    measure that no prose gives.
    """
    text, roles, wording, _ = reading
    floors = np.zeros(len(roles))
    in_prose = (roles <= Role.ITEM) & (wording & AMOUNT != 0) & _is_substance(reading)
    in_prose &= (text.lengths <= 2 * _LONGEST) & (text.cues & NEEDS_NEXT == 0)
    in_table = (roles == Role.ROW) & (text.lengths <= _LONGEST)
    stated = wording[(in_prose | in_table) & (wording & sum(MEASURES) != 0)]
    if len(stated) < _FEWEST_STATEMENTS or sum((stated & measure).any() for measure in MEASURES) < 2:
        return floors
    for measure, floor in zip(MEASURES, _FLOORS, strict=True):
        states = wording & measure != 0
        first = np.concatenate([np.flatnonzero(states & in_prose), np.flatnonzero(states & in_table)])[:1]
        floors[first] = np.maximum(floors[first], floor)
    return floors
