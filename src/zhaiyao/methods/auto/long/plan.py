"""Everything that is settled about a long document before the first sentence is taken."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Floats, Ints
from zhaiyao.methods.auto.long.balance import balance
from zhaiyao.methods.auto.long.choice import RESERVE, Plan
from zhaiyao.methods.auto.long.figures import find_figures
from zhaiyao.methods.auto.long.forecast import Gains, forecast
from zhaiyao.methods.auto.long.outline import SectionKind, find_outline
from zhaiyao.methods.auto.long.prose import prose_of
from zhaiyao.methods.auto.long.scope import sentences_wanted
from zhaiyao.methods.auto.long.shares import share_out
from zhaiyao.methods.auto.long.weights import read_weights
from zhaiyao.methods.auto.long.wording import AMOUNT, FINDING, find_wording
from zhaiyao.methods.auto.long.worth import Traits, worth_of
from zhaiyao.selection.greedy import min_chars_asked
from zhaiyao.task import Task

_REASONS = (
    "gives a key figure",
    "is in a summary, results or conclusions",
    "states an aim, a finding or a decision",
    "gives an amount",
    "holds the main terms",
)
_CENTRAL = 0.7  # of the best score
# Parts already keep a summary varied. At the full decay, a late pick would be made for its unused small words.
_DECAY_IN_PARTS = 0.4
_FILLER_WORDS = 4  # a shorter sentence is not worth the room that is left under a limit


class Appraisal(NamedTuple):
    plan: Plan
    scores: Floats  # from 0 to 1: each sentence's merit by itself
    reasons: Ints


def appraise(task: Task, d: int) -> Appraisal:
    batch = task.batch
    text = prose_of(batch, np.arange(batch.bounds[d], batch.bounds[d + 1]))
    roles = batch.layout.roles[text.sentences]
    traits = Traits(text, roles, find_wording(batch, d), find_outline(batch, d, text.lengths))
    is_prose = roles <= Role.ITEM
    figures, emphasis = find_figures(batch, d, traits)
    worth = worth_of(batch, traits)
    if not worth.any():  # in a text that is all notices, they are the content
        worth = is_prose.astype(float)
    unigrams, bigrams = forecast(task, d, prose_of(batch, text.sentences[worth > 0]))
    hits = expected_hits(unigrams, bigrams)
    parts, sections = share_out(traits.outline, worth * text.lengths, sentences_wanted(task, d))
    if len(parts.due) > 1:
        unigrams = unigrams._replace(decay=unigrams.decay**_DECAY_IN_PARTS)
    values = emphasis * value_of_a_hit(task, text.sentences, text.lengths)
    values *= worth * balance(values * hits, parts, sections)
    scores = values * hits
    best = max(scores.max(), RESERVE)
    floors = np.maximum(figures, RESERVE * _reserves(traits, worth, figures))
    scores = np.maximum(scores / best, np.minimum(figures, 1))
    plan = Plan(d, values / best, floors, unigrams, bigrams, parts, sections)
    return Appraisal(plan, scores, _reason_codes(traits, figures, scores))


def value_of_a_hit(task: Task, sentences: Ints, lengths: Floats) -> Floats:
    """In a summary of n sentences like this one, F1 = 2 n hits / (n length + the reference's length)."""
    options = task.options
    constants = task.resources.load(read_weights).constants
    shortest = min_chars_asked(options)
    is_too_short = task.batch.shown.lengths[sentences] < shortest
    if options.limit:
        return ~(is_too_short | (lengths < _FILLER_WORDS)) / (lengths + constants.limit_words)
    return ~is_too_short / (lengths + constants.reference_words)


def _reserves(traits: Traits, worth: Floats, figures: Floats) -> Floats:
    """From 0 to 1: what is taken first when only the count is left to meet.

    A quarterly report is mostly tables, and the rows beside its key figures say more than its notices.
    """
    is_row = traits.roles == Role.ROW
    beside_figures = np.isin(traits.outline.sections, traits.outline.sections[is_row & (figures > 0)])
    is_useful_row = is_row & beside_figures & (traits.wording & AMOUNT != 0)
    return np.select([worth > 0, is_useful_row, traits.roles <= Role.ITEM], [1, 0.5, 0.25])


def expected_hits(*gains: Gains) -> Floats:
    """The expected count of hits of each sentence by itself."""
    return np.sum([matrix.row_sums(first_use[matrix.columns]) for matrix, _, first_use, _ in gains], axis=0)


def _reason_codes(traits: Traits, figures: Floats, scores: Floats) -> Ints:
    """A bit for each of the reasons that holds."""
    holds = (
        figures > 0,
        traits.outline.kinds == SectionKind.KEY,
        traits.wording & FINDING != 0,
        traits.wording & AMOUNT != 0,
        scores > _CENTRAL,
    )
    return (1 << np.arange(len(_REASONS))) @ np.array(holds)


def in_words(code: int) -> str:
    reasons = [reason for bit, reason in enumerate(_REASONS) if code >> bit & 1]
    return "; ".join(reasons[:3]) or "speaks for its part of the document"
