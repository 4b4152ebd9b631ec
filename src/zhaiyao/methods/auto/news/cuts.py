"""What it costs to cut a sentence at a place. A cut that could change its meaning is FORBIDDEN.

Costs are in the unit of a summary's merit, in which telling the main news is worth about 1.
"""

from zhaiyao.jit import Singles, inline
from zhaiyao.methods.auto.news import connectives as word
from zhaiyao.methods.auto.news.clause_features import Row
from zhaiyao.methods.auto.news.cut_features import Cut
from zhaiyao.methods.auto.news.pieces import BAR_MARK, COLON_MARK, COMMA_MARK, QUOTE_MARK
from zhaiyao.methods.auto.news.references import Prose
from zhaiyao.methods.auto.news.segments import Segments

FORBIDDEN = 100.0

_CUT = 0.02
_INSIDE_CLAUSE = 0.06
_BEFORE_PREPOSITION = 0.14
_NO_COMMA = 0.1  # a space, a colon or a seam may not end a clause at all
_LOST_PERIOD = 0.15
_LOST_CONTRAST = 0.15
_LOST_SUBJECT = 0.1  # which the rest may share
_DOUBT = 0.3  # times the chance that a sentence cannot start or end there
_UNLIKELY = 0.55  # a cut with a lower chance is a last resort
_LAST_RESORT = 1.5

_SHORTEST_HEAD = 12  # tokens before a cut inside a Chinese clause
_LONGEST_ATTRIBUTION = 10  # tokens
_MODIFYING = ord("的")


@inline
def start_cost(prose: Prose, chances: Singles, segments: Segments, k: int, is_chinese: bool) -> float:
    """Of leaving out the segments before k. `chances` are the cut network's."""
    if k == 0:
        return 0.0
    x = prose.x
    after_organisers = segments.closing[k - 1] & word.ORGANISERS != 0
    if not after_organisers and segments.clauses[k] == segments.clauses[k - 1]:
        return FORBIDDEN
    if segments.opening[k] & (word.LINK | word.RELATIVE | word.VERB) or segments.marks[k] & BAR_MARK:
        return FORBIDDEN
    cost = _CUT
    for j in range(k):
        if _governs_the_rest(segments, j):
            return FORBIDDEN
        has_subject = x[Row.HAS_SUBJECT, segments.clauses[j]] > 0
        if has_subject and not segments.anywhere[j] & word.SOURCE and not after_organisers:
            cost += _LOST_SUBJECT if is_chinese else FORBIDDEN
        if segments.closing[j] & word.PERIOD:
            cost += _LOST_PERIOD
    if after_organisers:
        return cost + _INSIDE_CLAUSE
    if is_chinese:
        return cost + _doubt(chances[Cut.CAN_START, segments.clauses[k]])
    return cost if x[Row.HAS_SUBJECT, segments.clauses[k]] > 0 else FORBIDDEN


@inline
def _doubt(chance: float) -> float:
    return _DOUBT * (1 - chance) + _LAST_RESORT * (chance < _UNLIKELY)


@inline
def _governs_the_rest(segments: Segments, j: int) -> bool:
    """Whether what follows is true only under a condition, or only in someone's words."""
    if segments.anywhere[j] & (word.CONDITION | word.HEDGE | word.SPEECH):
        return True
    names_speaker = segments.marks[j + 1] & COLON_MARK != 0 and not segments.anywhere[j] & word.SOURCE
    return names_speaker


@inline
def end_cost(
    prose: Prose, chances: Singles, segments: Segments, run: tuple[int, int], is_chinese: bool
) -> float:
    """Of leaving out the segments after a run, which is given by its first segment and its last."""
    k, j = run
    if j == len(segments.ends) - 1:
        return 0.0
    if segments.closing[j] & (word.SPEECH | word.SOURCE | word.UNFINISHING | word.ORGANISERS):
        return FORBIDDEN
    if segments.opening[j + 1] & word.REVERSAL or _awaits_sequel(segments, k, j):
        return FORBIDDEN
    cost = _CUT
    for later in range(j + 1, len(segments.ends)):
        if segments.anywhere[later] & word.PROVISO:
            return FORBIDDEN
        if is_attribution(segments, later, is_chinese) and later < len(segments.ends) - 1:
            return FORBIDDEN
        if segments.anywhere[later] & word.REVERSAL:
            cost += _LOST_CONTRAST
    if is_chinese:
        return cost + _chinese_end_cost(prose, chances, segments, j)
    return cost + _english_end_cost(segments, k, j)


@inline
def is_attribution(segments: Segments, j: int, is_chinese: bool) -> bool:
    """Whether the segment says whose words went before it, as in ", police said"."""
    if j == 0 or not (segments.anywhere[j] if not is_chinese else segments.closing[j]) & word.SPEECH:
        return False
    if is_chinese:
        return j == len(segments.ends) - 1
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
def _chinese_end_cost(prose: Prose, chances: Singles, segments: Segments, j: int) -> float:
    text = prose.text
    marks = segments.marks[j + 1]
    if segments.clauses[j + 1] == segments.clauses[j]:
        # 并 may join two verbs that share an object, or two modifiers of a noun.
        if segments.ends[j] - segments.firsts[j] < _SHORTEST_HEAD or segments.opening[j] & word.ADVERBIAL:
            return FORBIDDEN
        for i in range(segments.starts[j + 1], segments.stops[j + 1]):
            if text.folded[i] == _MODIFYING:
                return FORBIDDEN
        return _INSIDE_CLAUSE + _NO_COMMA
    if marks & BAR_MARK:
        return FORBIDDEN
    return _doubt(chances[Cut.CAN_END, segments.clauses[j]]) + _NO_COMMA * (not marks & COMMA_MARK)


@inline
def _english_end_cost(segments: Segments, k: int, j: int) -> float:
    """What is kept needs its verb, and no verb may follow whose subject it has."""
    has_verb = is_restricted = False
    for n in range(k, j + 1):
        found = segments.anywhere[n]
        is_subordinate = segments.opening[n] & (word.ADVERBIAL | word.RELATIVE) and segments.marks[n]
        if found & word.VERB and not is_subordinate and not (n == k and segments.opening[n] & word.ADVERBIAL):
            has_verb = True
        is_restricted = (is_restricted and not segments.marks[n]) or found & word.RESTRICTING != 0
    if not has_verb or segments.opening[j + 1] & word.VERB or segments.marks[j + 1] & COLON_MARK:
        return FORBIDDEN
    if segments.marks[j + 1]:
        return FORBIDDEN if _is_in_series(segments, j) else 0.0
    if is_restricted:
        return FORBIDDEN
    if segments.opening[j + 1] & word.NEW_CLAUSE:
        return _INSIDE_CLAUSE
    if segments.closing[j] & word.VERB:
        return FORBIDDEN
    for later in range(j + 1, len(segments.ends)):
        if segments.marks[later] or segments.opening[later] & word.NEW_CLAUSE:
            break
        if segments.anywhere[later] & (word.VERB | word.RELATIVE):
            return FORBIDDEN
    return _BEFORE_PREPOSITION


@inline
def _is_in_series(segments: Segments, j: int) -> bool:
    """Whether the comma after segment j may part items of a list, or a subject from its verb."""
    following = segments.opening[j + 1]
    if following & (word.RELATIVE | word.ADVERBIAL | word.LINK | word.NEW_CLAUSE):
        return (
            j + 2 < len(segments.ends)
            and segments.opening[j + 2] & word.VERB != 0
            and segments.marks[j + 2] != 0
        )
    for later in range(j + 2, len(segments.ends)):
        if segments.marks[later] and segments.opening[later] & word.VERB:
            return True
    return segments.ends[j + 1] - segments.firsts[j + 1] < 4 and not is_attribution(segments, j + 1, False)
