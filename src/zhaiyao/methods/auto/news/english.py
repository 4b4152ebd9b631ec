"""A shallow parse of English, a phrase at a time: enough to tell whether a sentence could stop at each place."""

from typing import NamedTuple

from zhaiyao.analysis.characters import DIGIT, LOWER, UPPER
from zhaiyao.jit import Bytes, Codes, inline
from zhaiyao.methods.auto.news import connectives as word

(
    HAS_MAIN_VERB,
    HAS_SURE_VERB,  # the latest clause has a listed verb; one in -ed may be a participle
    IN_FRONTED,  # in an adverbial that comes before the main clause
    IN_RELATIVE,
    NEGATED,
    RANKED,  # by a superlative, which the rest of its clause limits
    AFTER_THE,  # the latest noun has "the", so what follows may say which
    LACKS_COMPLEMENT,  # as "linked the attack" does
    LACKS_VERB,  # a clause has begun, and its verb is still to come
    MAY_BE_ADJECTIVE,  # the latest word is the first of a noun phrase
) = (1 << bit for bit in range(10))

_UNTIL_COMMA = IN_FRONTED | IN_RELATIVE | NEGATED | RANKED | AFTER_THE
_HEDGING = word.HEDGE | word.PROVISO  # as "allegedly" has
_D, _E, _G, _I, _N, _S, _HYPHEN = map(ord, "degins-")
_APOSTROPHES = (ord("'"), ord("’"))
_BEFORE_OTHER_S = tuple(map(ord, "'’isu"))  # as in "city's", "crisis", "across" and "versus"


class Parse(NamedTuple):
    state: int  # the flags above
    open_clauses: int  # that lack their verbs, other than the main one
    previous: int  # the flags of the latest phrase


@inline
def form_of(folded: Codes, kinds: Bytes, start: int, end: int) -> int:
    """The flags that a word's spelling gives it."""
    form = word.CAPITALISED * (kinds[start] == UPPER or kinds[start] == DIGIT)
    if end - start <= 3:
        return form
    is_own_word = kinds[start] == LOWER and folded[start - 1] != _HYPHEN  # unlike in "brightly-colored"
    if is_own_word and folded[end - 3] != _E and folded[end - 2] == _E and folded[end - 1] == _D:
        return form | word.ED_FORM
    if end - start > 5 and folded[end - 3] == _I and folded[end - 2] == _N and folded[end - 1] == _G:
        return form | word.ING_FORM
    if folded[end - 2] in _APOSTROPHES and folded[end - 1] == _S:
        return form | word.POSSESSIVE
    return form


@inline
def is_present_tense(folded: Codes, kinds: Bytes, start: int, end: int) -> bool:
    """Of a word before a determiner, where a plural is rare: "poses a danger"."""
    is_long = end - start > 4 and kinds[start] == LOWER
    return is_long and folded[end - 1] == _S and folded[end - 2] not in _BEFORE_OTHER_S


@inline
def in_context(found: int, previous: int, following: int) -> int:
    """A phrase's flags, given those of its neighbours in its clause."""
    if found & word.AND and (following & (word.VERB | word.ED_FORM) or following & _HEDGING == _HEDGING):
        found |= word.NEW_CLAUSE
    if found & word.HEDGE and following & (word.VERB | word.ED_FORM | word.ING_FORM | word.PREPOSITION):
        found &= ~word.PROVISO  # "after allegedly posting" takes back nothing that went before
    if found & word.CAPITALISED and previous:  # as in "Theresa May"
        found &= ~word.VERB
    if found & word.VERB:
        found |= word.LISTED_VERB
    if previous & word.DETERMINER:  # as in "a planned boycott" or "the shot"
        found &= ~(word.VERB | word.LISTED_VERB | word.COMPLETE | word.SPEECH)
    elif found & word.ED_FORM and not previous & (word.PREPOSITION | word.POSSESSIVE):
        found |= word.VERB
        if following & word.DETERMINER:  # a participle seldom has an object, as "lodged a complaint" has
            found |= word.LISTED_VERB
    if previous & word.BEFORE_VERB and not found & (word.CAPITALISED | word.DETERMINER):
        found |= word.PREDICATE
    if previous & word.POSSESSIVE:  # "the world's largest" has its limit already
        found &= ~word.SUPERLATIVE
    if found & word.COMPLETE and found & word.CRIME:  # "was killed" accuses nobody; "killed" needs an object
        found &= ~(word.CRIME if previous & word.BE else word.COMPLETE)
    if following & word.DETERMINER and not previous & word.BE:  # in "crashed the plane", somebody is to blame
        found &= ~(word.COMPLETE | word.EVENT)
    return found


@inline
def parsed(parse: Parse, found: int, opens_clause: bool) -> Parse:
    """After one more phrase."""
    state, open_clauses, previous = parse
    if opens_clause:
        goes_on = state & IN_FRONTED and found & word.ED_FORM  # as in "In a small, rented room"
        state &= ~_UNTIL_COMMA
        previous = 0
        if not state & HAS_MAIN_VERB and (goes_on or found & (word.ADVERBIAL | word.ING_FORM)):
            state |= IN_FRONTED
    if not state & HAS_MAIN_VERB and found & (word.NEW_CLAUSE | word.AND) == word.NEW_CLAUSE:
        state |= IN_FRONTED  # as in "Today, 20 years after it opened"
    if found & word.VERB and not previous & (word.VERB | word.BE):
        state = _after_verb(state, found, previous, open_clauses)
        open_clauses = max(0, open_clauses - 1)
    if found & (word.SPEECH | word.RELATIVE | word.NEW_CLAUSE):
        state &= ~HAS_SURE_VERB
    # "said that" opens one clause, not two.
    is_opened = open_clauses > 0 and previous & (word.SPEECH | word.TIME)
    if found & word.RELATIVE and not is_opened:
        state |= IN_RELATIVE
        open_clauses += 1
    elif found & (word.SPEECH | word.SUBORDINATOR) and not state & IN_FRONTED and not previous & word.BE:
        open_clauses += 1
    state = _with_limits(state, found) & ~(LACKS_VERB | MAY_BE_ADJECTIVE)
    if open_clauses:
        state |= LACKS_VERB
    if opens_clause or previous & (word.DETERMINER | word.PREPOSITION | word.UNFINISHING | word.VERB):
        state |= MAY_BE_ADJECTIVE
    return Parse(state, open_clauses, found)


@inline
def _after_verb(state: int, found: int, previous: int, open_clauses: int) -> int:
    if found & word.LISTED_VERB:
        state |= HAS_SURE_VERB
        # In "a man who stole a car was …", the second verb is the main one.
        if not open_clauses and not previous & (word.BEFORE_VERB | word.AND):
            state &= ~IN_RELATIVE
    return state if state & (IN_FRONTED | IN_RELATIVE) else state | HAS_MAIN_VERB


@inline
def _with_limits(state: int, found: int) -> int:
    """Note the words that make what follows them necessary."""
    if found & word.NEGATION:
        state |= NEGATED
    if found & word.SUPERLATIVE and state & HAS_MAIN_VERB:
        state |= RANKED
    if found & (word.DETERMINER | word.CAPITALISED | word.VERB | word.PREPOSITION):
        state &= ~AFTER_THE
    if found & word.THE:
        state |= AFTER_THE
    if found & word.COMPLETING:
        state &= ~LACKS_COMPLEMENT
    if found & word.DEMANDING:
        state |= LACKS_COMPLEMENT
    return state
