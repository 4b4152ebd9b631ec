"""The figures that a reader of a company's or a government's report looks for before anything else."""

import re
from collections.abc import Sequence

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import decode
from zhaiyao.analysis.cues import NEEDS_NEXT, QUESTION
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Flags, Floats, Ints
from zhaiyao.methods.auto.long.wording import AMOUNT, MEASURES, OF_OTHERS, TARGET
from zhaiyao.methods.auto.long.worth import Reading, is_substance

# The least merit of each measure's best statement. Above 1, it comes before any ordinary sentence.
_COMPANY = {
    "revenue": 3.0,
    "profit": 2.0,
    "earnings_per_share": 0.6,
    "cash_flow": 0.1,
    "margin": 0.1,
    "assets": 0.1,
    "dividend": 0.2,
    "research": 0.1,
}
_ECONOMY = {"output": 3.0, "public_revenue": 0.2, "jobs": 0.2, "prices": 0.1, "income": 0.1}
_TARGET = 1.5
_HEADER = 0.15  # of the table that a figure is taken from
_LESSER_ROW = 0.1  # a row is harder to read than a sentence, so only the leading measures keep their merit

_FEWEST_STATEMENTS = 3
_LONGEST_SENTENCE = 160  # words
_LONGEST_ROW = 60
_MOST_COMPARED = 40  # statements of one measure
_NUMBER = re.compile(r"(?<![\d.,])(?!(?:19|20)\d\d(?![\d,.]))[1-9][\d,]*+(?:\.\d+)?+(?!%)")
_ROUNDING = 0.005


def key_figures(batch: Batch, d: int, reading: Reading) -> Floats:
    """The least merit of each sentence: 0 but for one statement of each measure, and one of the target.

    A row of a table stands in for a measure that no prose gives.
    """
    text, roles, wording, _ = reading
    floors = np.zeros(len(roles))
    in_prose = (roles <= Role.ITEM) & (wording & AMOUNT != 0) & is_substance(reading)
    in_prose &= (text.lengths <= _LONGEST_SENTENCE) & (text.cues & (NEEDS_NEXT | QUESTION) == 0)
    in_table = (roles == Role.ROW) & (text.lengths <= _LONGEST_ROW)
    measures = _measures_of_its_kind(wording[in_prose | in_table])
    for name, floor in measures.items():
        states = wording & MEASURES[name] != 0
        rows = np.flatnonzero(states & in_table)
        statement = _best_statement(batch, reading, states & in_prose & (wording & TARGET == 0), rows)
        if statement is not None:
            floors[statement] = max(floors[statement], floor)
        elif len(rows):
            floors[rows[0]] = max(floors[rows[0]], floor if floor > 1 else _LESSER_ROW)
            floors[_header_of(batch, d, reading, rows[0])] = _HEADER
    if measures:
        targets = np.flatnonzero(in_prose & (wording & TARGET != 0))
        is_measured = wording[targets] & sum(MEASURES[name] for name in measures) != 0
        floors[(targets[is_measured] if is_measured.any() else targets)[:1]] = _TARGET
    return floors


def _measures_of_its_kind(wording: Ints) -> dict[str, float]:
    """A report states its first measure and another. A company's may also open with the state of the economy."""
    for measures, others in ((_COMPANY, ("profit", "earnings_per_share", "cash_flow")), (_ECONOMY, _ECONOMY)):
        first = next(iter(measures))
        counts = {name: np.count_nonzero(wording & MEASURES[name]) for name in measures}
        has_another = any(counts[name] for name in others if name != first)
        if counts[first] and has_another and sum(counts.values()) >= _FEWEST_STATEMENTS:
            return measures
    return {}


def _best_statement(batch: Batch, reading: Reading, states: Flags, rows: Ints) -> int | None:
    """The industry's figure may come before the company's, and its divisions' come after.

    The first row that gives the measure is the company's, so a sentence that agrees with it is too.
    """
    statements = np.flatnonzero(states)[:_MOST_COMPARED].tolist()
    if not len(rows):
        return next((n for n in statements if not reading.wording[n] & OF_OTHERS), None)
    tabled = _amounts(batch, reading.text.sentences[rows[0]])
    agreeing = (n for n in statements if _agree(_amounts(batch, reading.text.sentences[n]), tabled))
    return next(agreeing, None)


def _amounts(batch: Batch, sentence: int) -> list[float]:
    """The first digits of each, as a fraction, so that 48.6亿元 is 4,861,250,000.00."""
    text = decode(batch.characters.folded[batch.sentences.starts[sentence] : batch.sentences.ends[sentence]])
    return [float("0." + re.sub(r"\D", "", number)) for number in _NUMBER.findall(text)]


def _agree(stated: Sequence[float], tabled: Sequence[float]) -> bool:
    """A table's first two amounts are this period's and the last's, in either order."""
    return any(abs(one - other) < _ROUNDING * other for one in stated for other in tabled[:2])


def _header_of(batch: Batch, d: int, reading: Reading, row: int) -> Ints:
    """The sentence, if there is one, that names the columns of this row."""
    blocks = batch.documents[d].structure
    places = batch.layout.blocks[reading.text.sentences]
    place = places[row]
    while place and not blocks[place].header and blocks[place - 1].kind == "row":
        place -= 1
    return np.flatnonzero(places == place)[: int(blocks[place].header)]
