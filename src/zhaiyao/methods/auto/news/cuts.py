"""What it costs to cut a sentence at a place. A cut that could change its meaning is FORBIDDEN.

Costs are in the unit of a summary's merit, in which telling the main news is worth about 1.
"""

from typing import NamedTuple

from zhaiyao.jit import Codes, Singles, inline
from zhaiyao.jit.search import count_between
from zhaiyao.methods.auto.news import connectives as word
from zhaiyao.methods.auto.news.cut_features import Cut
from zhaiyao.methods.auto.news.english_cuts import (
    Attribution,
    Ending,
    ending_after,
    english_attribution,
    may_be_allegation,
    opens_main_clause,
)
from zhaiyao.methods.auto.news.pieces import (
    BAR_MARK,
    CLOSING_MARK,
    COLON_MARK,
    COMMA_MARK,
    OPENING_MARK,
    QUOTE_MARK,
    SPACE_MARK,
)
from zhaiyao.methods.auto.news.segments import Segments

FORBIDDEN = 100.0


class Costs(NamedTuple):
    """The constants of a model's `news` part."""

    cut: float  # for each end that is cut
    inside_clause: float
    before_preposition: float
    weak: float  # in English, before what may be needed to complete a phrase
    no_comma: float  # a space, a colon or a seam may not end a clause at all
    lost_period: float
    lost_contrast: float
    lost_subject: float  # which the rest may share
    lost_source: float  # for leaving out ", police said"
    lost_report: float  # for leaving out 据…报道
    aside: float
    doubtful_start: float  # times the chance that a run starts at a false seam
    seam: float  # times the chance that it has a seam, or a part of a list
    stray: float  # times the chance that some of it is no part of the article
    doubt: float  # times the chance that a sentence cannot start or end there
    unlikely: float  # a cut with a lower chance than this is a last resort
    last_resort: float
    part_worth: float  # a part of the main news is worth this times its share


class Evidence(NamedTuple):
    """What cuts are judged by."""

    folded: Codes
    chances: Singles  # the cut network's, for each clause
    subjects: Singles  # the log-odds that each clause has one
    costs: Costs


_SHORTEST_HEAD = 12  # tokens before a cut inside a Chinese clause
_LONGEST_ATTRIBUTION = 10  # tokens
_BY, _MODIFYING, _QUESTION_MARK = map(ord, "由的?")


@inline
def start_cost(evidence: Evidence, segments: Segments, k: int, is_chinese: bool) -> float:
    """Of leaving out the segments before k."""
    if k == 0:
        return 0.0
    folded, chances, subjects, costs = evidence
    after_organisers = segments.closing[k - 1] & word.ORGANISERS != 0
    if after_organisers and not count_between(folded, segments.starts[0], segments.starts[k], _BY, _BY):
        return FORBIDDEN  # without 由, as in 赛事举办的保障, they are no organisers
    if not after_organisers and segments.clauses[k] == segments.clauses[k - 1]:
        return FORBIDDEN
    if segments.opening[k] & (word.LINK | word.RELATIVE | word.VERB) or segments.marks[k] & BAR_MARK:
        return FORBIDDEN
    if _is_attribution(segments, k, is_chinese) or segments.marks[k] == CLOSING_MARK:
        return FORBIDDEN
    cost = costs.cut
    for j in range(k):
        if _governs_the_rest(segments, j):
            return FORBIDDEN
        has_subject = subjects[segments.clauses[j]] > 0
        if has_subject and not segments.anywhere[j] & word.SOURCE and not after_organisers:
            cost += costs.lost_subject * is_chinese
        if segments.closing[j] & word.PERIOD or segments.anywhere[j] & word.RANGE:
            cost += costs.lost_period
        if is_chinese and segments.opening[j] & word.ADVERBIAL and segments.closing[j] & word.SOURCE:
            cost += costs.lost_report
    if after_organisers:
        return cost + costs.inside_clause
    if is_chinese:
        return cost + _doubt(costs, chances[Cut.CAN_START, segments.clauses[k]])
    has_small_letter = segments.opening[k] & word.CAPITALISED == 0
    return cost + costs.before_preposition * has_small_letter if opens_main_clause(segments, k) else FORBIDDEN


@inline
def _doubt(costs: Costs, chance: float) -> float:
    return costs.doubt * (1 - chance) + costs.last_resort * (chance < costs.unlikely)


@inline
def _governs_the_rest(segments: Segments, j: int) -> bool:
    """Whether what follows is true only under a condition, or only in someone's words."""
    qualifiers = segments.closing[j] if segments.opening[j] & word.BACKDROP else segments.anywhere[j]
    if segments.anywhere[j] & word.CONDITION or qualifiers & (word.HEDGE | word.SPEECH):
        return True
    names_speaker = segments.marks[j + 1] & COLON_MARK != 0 and not segments.anywhere[j] & word.SOURCE
    return names_speaker


@inline
def end_cost(
    evidence: Evidence, segments: Segments, run: tuple[int, int], attribution: Attribution, is_chinese: bool
) -> float:
    """Of leaving out the segments after a run, which is given by its first segment and its last."""
    k, j = run
    costs = evidence.costs
    if j == len(segments.ends) - 1:
        only_names_speaker = is_chinese and attribution.first == j and not _has_quotation(segments, k, j)
        return FORBIDDEN if only_names_speaker else 0.0
    if segments.opening[j + 1] & word.REVERSAL or _awaits_sequel(segments, k, j):
        return FORBIDDEN
    cost = costs.cut
    limiting = word.PROVISO | word.LIMIT
    for later in range(j + 1, len(segments.ends)):
        if segments.opening[later] & (word.NEW_CLAUSE | word.RELATIVE):
            limiting = word.PROVISO
        if segments.anywhere[later] & limiting:
            return FORBIDDEN
        if _is_attribution(segments, later, is_chinese) and later != attribution.first:
            return FORBIDDEN
        if segments.anywhere[later] & word.REVERSAL:
            cost += costs.lost_contrast
        if not is_chinese and segments.opening[later] & word.PERIOD:
            cost += costs.lost_period
    if is_chinese:
        return (
            cost
            + _chinese_end_cost(evidence, segments, j)
            + costs.last_resort * _is_backdrop(evidence, segments, k, j)
        )
    if evidence.folded[segments.stops[-1] - 1] == _QUESTION_MARK:  # it puts its verb first
        return FORBIDDEN
    return cost + _english_end_cost(costs, ending_after(segments, j, attribution))


@inline
def _has_quotation(segments: Segments, k: int, j: int) -> bool:
    marks = 0
    for n in range(k, j + 1):
        marks |= segments.marks[n]
    return marks & QUOTE_MARK != 0


@inline
def find_attribution(segments: Segments, is_chinese: bool) -> Attribution:
    if not is_chinese:
        return english_attribution(segments)
    count = len(segments.ends)
    return Attribution(count - int(_is_attribution(segments, count - 1, True)), count)


@inline
def is_plain_fact(segments: Segments, attribution: Attribution, is_chinese: bool) -> bool:
    """Whether the attribution names an authority, and the sentence neither quotes nor accuses."""
    has_authority = False
    for n in range(len(segments.ends)):
        is_hedged = segments.anywhere[n] & word.HEDGE and (is_chinese or n >= attribution.first)
        if is_hedged or segments.marks[n] & QUOTE_MARK:
            return False
        if attribution.first <= n < attribution.end:
            has_authority |= segments.anywhere[n] & (word.SOURCE | word.INSTITUTION) != 0
    return has_authority and (is_chinese or not may_be_allegation(segments, attribution))


@inline
def _is_attribution(segments: Segments, j: int, is_chinese: bool) -> bool:
    """Whether the segment says whose words went before it, as in ", police said"."""
    if j == 0 or not (segments.anywhere[j] if not is_chinese else segments.closing[j]) & word.SPEECH:
        return False
    if is_chinese:
        # As in 并回答提问 and 向部门反映
        is_action = segments.opening[j] & word.LINK or segments.closing[j] & word.HEDGE
        return j == len(segments.ends) - 1 and not is_action
    is_short = segments.ends[j] - segments.firsts[j] <= _LONGEST_ATTRIBUTION
    is_set_off = segments.marks[j] & (COMMA_MARK | QUOTE_MARK) != 0 and not segments.opening[j] & word.LINK
    return is_short and is_set_off


@inline
def _awaits_sequel(segments: Segments, k: int, j: int) -> bool:
    """Whether the run has the first half of 虽然…但是 or 如果…就 without the second."""
    waits = False
    for n in range(k, j + 1):
        if waits and segments.anywhere[n] & (word.SEQUEL | word.VERB):
            waits = False
        if segments.anywhere[n] & (word.CONDITION | word.CAUSE):
            waits = True
    return waits


@inline
def _chinese_end_cost(evidence: Evidence, segments: Segments, j: int) -> float:
    folded, chances, _, costs = evidence
    marks = segments.marks[j + 1]
    if segments.closing[j] & (word.SPEECH | word.SOURCE | word.UNFINISHING | word.ORGANISERS):
        return FORBIDDEN
    if segments.clauses[j + 1] == segments.clauses[j]:
        # 并 may join two verbs that share an object, or two modifiers of a noun.
        if segments.ends[j] - segments.firsts[j] < _SHORTEST_HEAD or segments.opening[j] & word.ADVERBIAL:
            return FORBIDDEN
        for i in range(segments.starts[j + 1], segments.stops[j + 1]):
            if folded[i] == _MODIFYING:
                return FORBIDDEN
        return costs.inside_clause + costs.no_comma
    is_at_bracket = marks & (OPENING_MARK | COMMA_MARK) == OPENING_MARK or marks & ~SPACE_MARK == CLOSING_MARK
    if marks & BAR_MARK or is_at_bracket or _awaits_its_verb(segments.anywhere[j]):
        return FORBIDDEN
    return _doubt(costs, chances[Cut.CAN_END, segments.clauses[j]]) + costs.no_comma * (
        not marks & COMMA_MARK
    )


@inline
def _is_backdrop(evidence: Evidence, segments: Segments, k: int, j: int) -> bool:
    """Whether the run gives a purpose or a reason, and stops before saying who acts on it."""
    waits = False
    for n in range(k, j + 1):
        if segments.opening[n] & word.BACKDROP and not segments.anywhere[n] & word.OUTCOME:
            waits |= n == k or evidence.chances[Cut.CAN_END, segments.clauses[n - 1]] < 0.5
        elif evidence.chances[Cut.CAN_START, segments.clauses[n]] > 0.5:
            waits = False
    return waits


@inline
def _awaits_its_verb(found: int) -> bool:
    """Whether a clause with these connectives only says with whom, or by what means, something was done."""
    lacks_action = found & word.JOINING != 0 and found & word.ACTION == 0
    return lacks_action or (found & word.MEANS != 0 and found & (word.OUTCOME | word.ACTION) == 0)


@inline
def _english_end_cost(costs: Costs, ending: Ending) -> float:
    if ending == Ending.AT_COMMA:
        return 0.0
    if ending == Ending.BEFORE_CLAUSE:
        return costs.inside_clause
    if ending == Ending.BEFORE_PHRASE:
        return costs.before_preposition
    return costs.weak if ending == Ending.WEAK else FORBIDDEN
