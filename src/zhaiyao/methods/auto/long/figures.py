"""The figures that a reader of a company's or a government's report looks for before anything else."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import decode
from zhaiyao.analysis.cues import NEEDS_NEXT, QUESTION
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Flags, Floats, Ints
from zhaiyao.methods.auto.long.wording import AMOUNT, MEASURES, OF_OTHERS, TARGET
from zhaiyao.methods.auto.long.worth import Traits, by_flags, is_substance

# The least merit of each measure's best statement. Above 1, it comes before any ordinary sentence.
_LESSER = 0.01  # only before filler, so that figures do not crowd out the rest of a report
_COMPANY = {
    "revenue": 3.0,
    "profit": 2.0,
    "earnings_per_share": 1.2,
    "dividend": 0.2,
    **dict.fromkeys(("cash_flow", "margin", "assets", "research"), _LESSER),
}
_ECONOMY = {"output": 3.0, **dict.fromkeys(("public_revenue", "jobs", "prices", "income"), _LESSER)}
_OF_A_COMPANY = ("revenue", "profit", "earnings_per_share", "cash_flow")  # its report states two of these
_TARGET = 1.5
_LEADING = 2.0  # a row is harder to read than a sentence, so one keeps its merit only from here up
_HEADER = 0.25  # the share of its row's merit that a table's header has

# Factors of a sentence's worth
_AMOUNT = 2.0  # a report's sentences without one are mostly slogans
_MEASURE = 1.4
_BACKGROUND = 0.55  # the industry and the economy, in a company's report

_FEWEST_STATEMENTS = 3
_LONGEST_SENTENCE = 160  # words
_LONGEST_ROW = 60
_MOST_COMPARED = 40  # statements of one measure
_NUMBER = re.compile(r"(?<![\d.,])(?!(?:19|20)\d\d(?![\d,.]))[1-9][\d,]*+(?:\.\d+)?+(?!%)")
_DIGITS = 4  # that are compared


class Figures(NamedTuple):
    """For each sentence. In a document that is no report, they change nothing."""

    floors: Floats  # its least merit: 0 but for one statement of each measure, and one of the target
    factors: Floats  # of its worth


def find_figures(batch: Batch, d: int, traits: Traits) -> Figures:
    """A row of a table stands in for a measure that no prose gives."""
    text, roles, wording, _ = traits
    floors = np.zeros(len(roles))
    in_prose = (roles <= Role.ITEM) & (wording & AMOUNT != 0) & is_substance(traits)
    in_prose &= (text.lengths <= _LONGEST_SENTENCE) & (text.cues & (NEEDS_NEXT | QUESTION) == 0)
    in_table = (roles == Role.ROW) & (text.lengths <= _LONGEST_ROW)
    measures = _measures_of_its_kind(wording[in_prose | in_table])
    for name, floor in measures.items():
        states = wording & MEASURES[name] != 0
        rows = np.flatnonzero(states & in_table)
        statement = _best_statement(batch, traits, states & in_prose & (wording & TARGET == 0), rows)
        if statement is not None:
            floors[statement] = max(floors[statement], floor)
        elif len(rows):
            header = _header_of(batch, d, traits, rows[0])
            floors[rows[0]] = max(floors[rows[0]], floor if floor >= _LEADING else _LESSER)
            floors[header] = np.maximum(floors[header], _HEADER * floors[rows[0]])
    if not measures:
        return Figures(floors, np.ones(len(roles)))
    own_measures = sum(MEASURES[name] for name in measures)
    targets = np.flatnonzero(in_prose & (wording & TARGET != 0) & (wording & OF_OTHERS == 0))
    is_measured = wording[targets] & own_measures != 0
    floors[(targets[is_measured] if is_measured.any() else targets)[:1]] = _TARGET
    factors = {AMOUNT: _AMOUNT, own_measures: _MEASURE}
    if measures is _COMPANY:
        factors[OF_OTHERS | sum(MEASURES[name] for name in _ECONOMY)] = _BACKGROUND
    return Figures(floors, by_flags(wording, factors))


def _measures_of_its_kind(wording: Ints) -> dict[str, float]:
    """A company's report may also open with the state of the economy, so that kind is tried first."""
    counts = {name: np.count_nonzero(wording & flag) for name, flag in MEASURES.items()}
    for measures, telling in ((_COMPANY, _OF_A_COMPANY), (_ECONOMY, _ECONOMY)):
        stated = [counts[name] for name in telling if counts[name]]
        if len(stated) > 1 and sum(counts[name] for name in measures) >= _FEWEST_STATEMENTS:
            return measures
    return {}


def _best_statement(batch: Batch, traits: Traits, states: Flags, rows: Ints) -> int | None:
    """The industry's figure may come before the company's, and its divisions' come after.

    The first row that gives the measure is the company's, so a sentence that agrees with it is too.
    """
    statements = np.flatnonzero(states)[:_MOST_COMPARED].tolist()
    if not len(rows):
        return next((n for n in statements if not traits.wording[n] & OF_OTHERS), None)
    tabled = _amounts(batch, traits.text.sentences[rows[0]])
    agreeing = (n for n in statements if _agree(_amounts(batch, traits.text.sentences[n]), tabled))
    return next(agreeing, None)


def _amounts(batch: Batch, sentence: int) -> list[str]:
    """The first digits of each, whatever its unit."""
    text = decode(batch.characters.folded[batch.sentences.starts[sentence] : batch.sentences.ends[sentence]])
    return [re.sub(r"\D", "", number)[:_DIGITS] for number in _NUMBER.findall(text)]


def _agree(stated: Sequence[str], tabled: Sequence[str]) -> bool:
    """As 48.6亿 does with 4,861,250,000. A row starts with this period's amount and the last's, in either order."""
    return any(
        len(one) > 1 and abs(int(one) - int(other.ljust(_DIGITS, "0")[: len(one)])) <= 1
        for one in stated
        for other in tabled[:2]
    )


def _header_of(batch: Batch, d: int, traits: Traits, row: int) -> Ints:
    """The sentence, if there is one, that names the columns of this row."""
    blocks = batch.documents[d].structure
    places = batch.layout.blocks[traits.text.sentences]
    place = places[row]
    while place and not blocks[place].header and blocks[place - 1].kind == "row":
        place -= 1
    return np.flatnonzero(places == place)[: int(blocks[place].header)]
