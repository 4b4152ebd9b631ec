"""What can go from the middle of an English sentence, and leave it grammatical and true."""

from zhaiyao.analysis.characters import COMMA, DOT, SPACE, UPPER
from zhaiyao.jit import helper, inline
from zhaiyao.methods.auto.news import connectives as word
from zhaiyao.methods.auto.news import english
from zhaiyao.methods.auto.news.asides import DETAIL, FACT, TRIFLE, Aside, insert
from zhaiyao.methods.auto.news.pieces import BAR_MARK, COMMA_MARK, OPENING_MARK, QUOTE_MARK
from zhaiyao.methods.auto.news.segments import Phrases, Segments
from zhaiyao.methods.auto.news.wording import HashedText

_QUALIFYING = word.HEDGE | word.PROVISO | word.CONDITION | word.NEGATION | word.SPEECH
_NEEDS_ITS_NOUN = (
    word.PREPOSITION | word.UNFINISHING | word.ADVERBIAL | word.SUPERLATIVE | word.POSSESSIVE | word.LIMIT
)
_AFTER_DAY = word.PREPOSITION | word.NEW_CLAUSE | word.VERB | word.DETERMINER
_AUXILIARY = word.VERB | word.BEFORE_VERB  # it has both
_LEADS_TO_VERB = word.VERB | word.UNFINISHING | word.BEFORE_VERB
_A, _O, _N = map(ord, "aon")
_NONE = Aside(0, 0, 0)


@helper
def add_english_asides(text: HashedText, segments: Segments, phrases: Phrases, asides: list[Aside]) -> None:
    verb = _verb_after_aside(segments)
    if verb:
        asides.append(Aside(segments.stops[_subject_end(segments)], segments.starts[verb], TRIFLE))
    for n in range(1, len(segments.ends)):
        following = _after_apposition(segments, n)
        if following and text.kinds[segments.starts[following] - 1] == SPACE:
            insert(asides, Aside(segments.stops[n - 1], segments.starts[following], DETAIL))
    for aside in (_day(text, phrases), _modifier_of_subject(text, phrases)):
        if aside.stop:
            insert(asides, aside)


@inline
def _after_apposition(segments: Segments, n: int) -> int:
    """In "in Leeds, Maine, after a fire", or after a pair of dashes, the segment that goes on; else 0."""
    mark = segments.marks[n]
    following = n + 1
    found = segments.anywhere[n]
    while following < len(segments.ends) and not segments.marks[following]:
        found |= segments.anywhere[following]
        following += 1
    if following == len(segments.ends) or found & _QUALIFYING or segments.states[n - 1] & english.IN_FRONTED:
        return 0
    if mark & segments.marks[following] & BAR_MARK and not mark & (QUOTE_MARK | OPENING_MARK):
        return following
    is_between_commas = mark == COMMA_MARK == segments.marks[following]
    is_after_name = is_between_commas and segments.closing[n - 1] & word.CAPITALISED
    opens_noun = segments.opening[n] & (word.CAPITALISED | word.DETERMINER)
    is_noun = opens_noun and not found & (word.VERB | word.AND)
    goes_on = segments.opening[following] & (word.VERB | word.PREPOSITION | word.NEW_CLAUSE)
    is_plain = not segments.opening[following] & (word.CAPITALISED | word.SPEECH | word.AND)
    return following if is_after_name and is_noun and goes_on and is_plain else 0


@inline
def _day(text: HashedText, phrases: Phrases) -> Aside:
    """The first "on Monday" or "last week", if it only says when something was done."""
    starts, stops, flags = phrases
    n = 1
    while n < len(flags) and not flags[n] & (word.TIME | word.NEGATION | word.SUPERLATIVE):
        n += 1
    if n == len(flags) or not flags[n] & word.TIME:
        return _NONE
    before = text.folded[starts[n - 1] : stops[n - 1]]
    has_on = len(before) == 2 and before[0] == _O and before[1] == _N
    first = n - int(has_on)
    following = flags[n + 1] if n + 1 < len(flags) else 0
    if first == 0 or flags[first - 1] & _NEEDS_ITS_NOUN or starts[first] > stops[first - 1] + 1:
        return _NONE
    is_weekday = not flags[n] & word.PREPOSITION
    may_be_name = text.kinds[starts[n]] != UPPER or flags[n - 1] & word.CAPITALISED  # as "Good Friday" is
    if is_weekday and not has_on and may_be_name and not following & word.ED_FORM:
        return _NONE
    is_last = text.kinds[stops[n]] in (COMMA, DOT)
    ends_phrase = is_last or following & _AFTER_DAY or flags[first - 1] & word.SPEECH
    return Aside(stops[first - 1], stops[n], DETAIL) if ends_phrase else _NONE


@inline
def _modifier_of_subject(text: HashedText, phrases: Phrases) -> Aside:
    """In "A driver who fled the crash has been jailed", from "who" to the main verb. After "The", it says which."""
    starts, stops, flags = phrases
    if not flags[0] & word.DETERMINER or text.folded[starts[0]] != _A:
        return _NONE
    first = verbs = 0
    for n in range(1, len(flags)):
        if text.kinds[stops[n - 1]] == COMMA or flags[n] & (word.SPEECH | word.NEGATION):
            break
        if not first and flags[n] & word.TRAILING_RELATIVE and n > 1:
            first = n
        elif flags[n] & _AUXILIARY == _AUXILIARY and verbs and not flags[n - 1] & _LEADS_TO_VERB:
            return Aside(stops[first - 1], stops[n - 1], FACT)
        elif flags[n] & (word.RELATIVE | word.SUBORDINATOR | word.NEW_CLAUSE) or (
            flags[n] & word.VERB and not first
        ):
            break
        verbs += int(flags[n] & word.VERB != 0)
    return _NONE


@inline
def _subject_end(segments: Segments) -> int:
    """The last segment of the first clause."""
    n = 0
    while segments.clauses[n + 1] == segments.clauses[0]:
        n += 1
    return n


@inline
def _may_be_subject(segments: Segments, n: int) -> bool:
    """As the second clause is in "Native to China, this mammal, known as the pika, is rare"."""
    is_noun = segments.opening[n] & (word.CAPITALISED | word.DEMONSTRATIVE) != 0
    return is_noun and segments.ends[n] - segments.firsts[n] > 1


@inline
def _verb_after_aside(segments: Segments) -> int:
    """In "Ann Lee, 45, of Leeds, was …", the segment that starts with the verb; else 0."""
    if segments.opening[0] & (word.ADVERBIAL | word.ING_FORM):
        return 0
    is_relative = False  # a hedge in "who is alleged to have …" goes with all that it qualifies
    for n in range(len(segments.ends)):
        commas = segments.clauses[n] - segments.clauses[0]
        if commas > 1 and segments.marks[n] & COMMA_MARK and segments.opening[n] & word.VERB:
            return n
        if commas == 2 and segments.marks[n] and _may_be_subject(segments, _subject_end(segments) + 1):
            return 0
        if segments.marks[n]:
            is_relative = commas > 0 and segments.opening[n] & word.RELATIVE != 0
        if segments.anywhere[n] & (word.HEDGE | word.SPEECH) and not is_relative:
            return 0
        if commas == 0 and segments.anywhere[n] & word.VERB:
            return 0
    return 0
