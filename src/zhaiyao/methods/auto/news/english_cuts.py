"""Where an English sentence can start late or end early, and whether it can do without its ", police said"."""

from enum import IntEnum, auto
from typing import NamedTuple

from zhaiyao.jit import inline
from zhaiyao.methods.auto.news import connectives as word
from zhaiyao.methods.auto.news import english
from zhaiyao.methods.auto.news.pieces import BAR_MARK, COLON_MARK, COMMA_MARK, QUOTE_MARK
from zhaiyao.methods.auto.news.segments import Segments

_LONGEST_ATTRIBUTION = 14  # tokens
_SHORTEST_PHRASE = 4  # tokens; less between two commas may be an item of a list
_JOINING = word.RELATIVE | word.ADVERBIAL | word.LINK | word.NEW_CLAUSE | word.PREPOSITION | word.ING_FORM


class Ending(IntEnum):
    """From the best place to stop to the worst."""

    AT_COMMA = 0
    BEFORE_CLAUSE = auto()
    BEFORE_PHRASE = auto()
    WEAK = auto()  # what follows may be needed to complete a phrase
    UNSAFE = auto()


class Attribution(NamedTuple):
    """The segments first : end say whose words went before them. Where none do, both are the count of segments."""

    first: int
    end: int


@inline
def english_attribution(segments: Segments) -> Attribution:
    """A short clause after the main one, as far as its verb of speech: ", police said" but not "on Monday"."""
    count = len(segments.ends)
    for first in range(1, count):
        opening = segments.opening[first]
        if not segments.marks[first] & (COMMA_MARK | QUOTE_MARK) or opening & (word.LINK | word.RELATIVE):
            continue
        if not segments.states[first - 1] & english.HAS_MAIN_VERB and not segments.marks[first] & QUOTE_MARK:
            continue
        for n in range(first, count):
            is_long = segments.ends[n] - segments.firsts[first] > _LONGEST_ATTRIBUTION
            if is_long or segments.clauses[n] != segments.clauses[first]:
                break
            if segments.anywhere[n] & (word.SPEECH | word.REPORT):
                return Attribution(first, _attribution_end(segments, n))
    return Attribution(count, count)


@inline
def _attribution_end(segments: Segments, n: int) -> int:
    """Past segment n, or past its clause if it stops short, as "according to a message purported" does."""
    closing = segments.closing[n]
    is_unfinished = closing & (word.VERB | word.UNFINISHING) and not closing & (word.SPEECH | word.REPORT)
    return 1 + (_clause_end(segments, n) if is_unfinished else n)


@inline
def may_be_allegation(segments: Segments, attribution: Attribution) -> bool:
    """Any claim may be, unless it tells of an accident, or of what befell somebody with nobody to blame."""
    claim = 0
    for n in range(attribution.first):
        claim |= segments.anywhere[n]
    if claim & word.CRIME:
        return segments.anywhere[0] & word.ACCIDENT == 0
    return claim & (word.COMPLETE | word.EVENT) == 0


@inline
def opens_main_clause(segments: Segments, k: int) -> bool:
    """Whether segment k starts the main clause's subject, and only adverbials that limit nothing go before it."""
    if not segments.states[0] & english.IN_FRONTED or segments.states[k - 1] & english.HAS_MAIN_VERB:
        return False
    for j in range(k):
        found = segments.anywhere[j]
        if found & word.NEGATION or (found & word.SUBORDINATOR and not found & word.ED_FORM):
            return False  # "when" is a condition, unless it is of the past
        if segments.opening[j] & word.COMPLEMENT:  # as in "By 2050" or "Under the plan"
            return False
    if k > 1 and segments.ends[k - 1] - segments.firsts[k - 1] == 1:  # as in "Leeds, Maine, police"
        return False
    may_end_list = segments.anywhere[k] & word.AND and not segments.states[k - 1] & english.IN_FRONTED
    if may_end_list or segments.opening[k] & word.PREPOSITION:
        return False
    return segments.states[_clause_end(segments, k)] & english.HAS_MAIN_VERB != 0


@inline
def ending_after(segments: Segments, j: int, attribution: Attribution) -> Ending:
    """What is kept needs its verbs, and no verb may follow whose subject it has."""
    state = segments.states[j]
    closing = segments.closing[j]
    if j + 1 == attribution.end:
        return Ending.UNSAFE if _verb_to_come(segments, j) else Ending.BEFORE_CLAUSE
    if attribution.first <= j < attribution.end or closing & (word.SPEECH | word.UNFINISHING):
        return Ending.UNSAFE
    if not state & english.HAS_MAIN_VERB or state & english.LACKS_VERB:
        return Ending.UNSAFE
    # After a listed verb and a comma, a word in -ed is a participle.
    is_sure = state & english.HAS_SURE_VERB and segments.marks[j + 1] & COMMA_MARK
    verbs = word.LISTED_VERB if is_sure else word.VERB
    if segments.opening[j + 1] & verbs or _has_verb_after_aside(segments, j):
        return Ending.UNSAFE
    if segments.marks[j + 1] & COLON_MARK:
        is_announcing = _may_lack_object(closing, 0) or closing & word.NEW_CLAUSE or state & english.NEGATED
        return Ending.UNSAFE if is_announcing else Ending.WEAK
    if j + 1 == attribution.first:
        return Ending.AT_COMMA
    if segments.marks[j + 1]:
        return Ending.UNSAFE if _is_inside_phrase(segments, j) else Ending.AT_COMMA
    if segments.ends[j] - segments.firsts[j] == 1 or _is_limited_by_the_rest(state, segments.opening[j + 1]):
        return Ending.UNSAFE
    is_bare_aside = segments.marks[j] & BAR_MARK and not segments.anywhere[j] & word.VERB  # "-- this time"
    if is_bare_aside or _may_lack_object(closing, segments.opening[j + 1]):
        return Ending.UNSAFE
    return _ending_inside_clause(segments, j)


@inline
def _has_verb_after_aside(segments: Segments, j: int) -> bool:
    """As in "The video, released on Monday, shows", where "released" only looks like the main verb."""
    for later in range(j + 1, len(segments.ends)):
        opening = segments.opening[later]
        if segments.marks[later] and opening & word.LISTED_VERB and not opening & word.SPEECH:
            return True
    return False


@inline
def _may_lack_object(closing: int, following: int) -> bool:
    if closing & word.COMPLETE or not closing & (word.VERB | word.PREDICATE | word.ING_FORM):
        return False
    is_before_clause = following & word.NEW_CLAUSE != 0 and following & word.AND == 0
    return not (is_before_clause and closing & word.ED_FORM)


@inline
def _is_limited_by_the_rest(state: int, following: int) -> bool:
    if state & english.LACKS_COMPLEMENT:
        return True
    if state & english.NEGATED:
        return not following & word.BACKGROUND
    return state & english.RANKED != 0 and not following & (word.BACKGROUND | word.SEQUENCE)


@inline
def _ending_inside_clause(segments: Segments, j: int) -> Ending:
    state = segments.states[j]
    following = segments.opening[j + 1]
    if following & word.RELATIVE:
        if not state & english.HAS_SURE_VERB and _verb_to_come(segments, j + 1) & word.LISTED_VERB:
            return Ending.UNSAFE
        return Ending.UNSAFE if state & english.AFTER_THE else Ending.BEFORE_PHRASE
    if following & word.AND:
        return Ending.BEFORE_CLAUSE if segments.anywhere[j + 1] & word.VERB else Ending.UNSAFE
    if following & word.NEW_CLAUSE:
        return Ending.BEFORE_CLAUSE
    if segments.opening[j] & word.ORIGIN and following & word.COMPLEMENT:  # as in "from 100 to 17"
        return Ending.UNSAFE
    verb = _verb_to_come(segments, j)
    if verb & word.LISTED_VERB or (verb and not state & english.HAS_SURE_VERB):
        return Ending.UNSAFE
    if verb or following & (word.COMPLEMENT | word.ING_FORM):
        return Ending.WEAK
    return Ending.WEAK if state & english.AFTER_THE and not following & word.TIME else Ending.BEFORE_PHRASE


@inline
def _verb_to_come(segments: Segments, j: int) -> int:
    """The flags of the verbs that segment j's clause has after it."""
    verbs = 0
    for later in range(j + 1, len(segments.ends)):
        if segments.marks[later] or segments.opening[later] & (word.NEW_CLAUSE | word.RELATIVE):
            break
        verbs |= segments.anywhere[later] & (word.VERB | word.LISTED_VERB)
        if segments.anywhere[later] & word.RELATIVE:
            break
    return verbs


@inline
def _is_inside_phrase(segments: Segments, j: int) -> bool:
    """Whether the comma after segment j may part adjectives, items of a list, or a subject from its verb."""
    for n in range(1, j + 1):
        if segments.marks[n] & segments.marks[j + 1] & BAR_MARK:  # the second dash of a pair
            return True
    following = segments.opening[j + 1]
    if following & _JOINING:
        is_last = j + 2 == len(segments.ends)
        return not is_last and segments.opening[j + 2] & word.VERB != 0 and segments.marks[j + 2] != 0
    if segments.marks[j] and segments.ends[j] - segments.firsts[j] == 1:  # as in "a Leeds, Maine, teacher"
        return True
    if segments.marks[j + 1] & QUOTE_MARK and segments.closing[j] & word.VERB:
        return True
    is_between_nouns = following & word.DETERMINER or segments.closing[j] & word.CAPITALISED
    if segments.states[j] & english.MAY_BE_ADJECTIVE and not is_between_nouns:
        return True
    if segments.anywhere[j + 1] & word.AND and not segments.anywhere[j + 1] & word.VERB:
        return True
    for later in range(j + 2, len(segments.ends)):
        if segments.marks[later] and segments.opening[later] & word.VERB:
            return True
    return segments.ends[_clause_end(segments, j + 1)] - segments.firsts[j + 1] < _SHORTEST_PHRASE


@inline
def _clause_end(segments: Segments, j: int) -> int:
    """The last segment of segment j's clause."""
    while j + 1 < len(segments.ends) and segments.clauses[j + 1] == segments.clauses[j]:
        j += 1
    return j
