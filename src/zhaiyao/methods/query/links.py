"""How a sentence's wording ties it to its neighbours. Each tie is a bit, beside those of `analysis.cues`."""

from functools import cache

from zhaiyao.analysis.characters import COLON, COMMA, Characters
from zhaiyao.analysis.cues import NEEDS_PREVIOUS, QUESTION, UNFINISHED, listed_phrases
from zhaiyao.analysis.phrases import PhraseTable, phrase_table, phrases_at
from zhaiyao.analysis.splitting import is_finished
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Codes, inline, kernel
from zhaiyao.languages import CHINESE, ENGLISH

(
    PRONOUN,  # opens with one, perhaps after a short clause: "In 1990, she"
    CONTRAST,  # opens with a word that qualifies the sentence before
    EXCEPTION,
    LEAD_IN,  # can lead into a list, a table or code
    ENDS_WITH_COLON,
    _FALSE_PRONOUN,
    _STANDS_ALONE,
) = (1 << bit for bit in range(40, 47))

_LISTS = {
    "pronouns": PRONOUN,
    "false_pronouns": _FALSE_PRONOUN,
    "contrasts": CONTRAST,
    "exceptions": EXCEPTION,
    "lead_ins": LEAD_IN,
}
_SHORT_CLAUSE = 24  # characters
_QUESTION_MARKS = tuple(map(ord, "?؟"))
_ASTERISK = ord("*")


@cache
def link_table() -> PhraseTable:
    links = {
        (spelling, flag)
        for language in (CHINESE, ENGLISH)
        for field, flag in _LISTS.items()
        for phrase in getattr(language.links, field).split()
        for spelling in (phrase, phrase.replace("'", "’"))
    }
    openers = listed_phrases({"needs_previous": NEEDS_PREVIOUS, "stands_alone": _STANDS_ALONE})
    return phrase_table([*links, *openers])


@inline
def ending_cues(characters: Characters, start: int, end: int) -> int:
    if characters.folded[end - 1] in _QUESTION_MARKS:
        return QUESTION
    if is_finished(characters.kinds, start, end):
        return 0
    while end > start + 1 and characters.folded[end - 1] == _ASTERISK:  # Markdown's emphasis
        end -= 1
    return UNFINISHED | (ENDS_WITH_COLON | LEAD_IN if characters.kinds[end - 1] == COLON else 0)


@inline
def opening_cues(characters: Characters, tokens: Words, table: PhraseTable, s: int) -> int:
    folded = characters.folded
    first = tokens.bounds[s]
    end = tokens.bounds[s + 1]
    if first == end:
        return 0
    opener = phrases_at(folded, tokens, table, first, end, NEEDS_PREVIOUS | _STANDS_ALONE)
    cues = opener.longest & NEEDS_PREVIOUS | opener.flags & CONTRAST
    for t in (first, _after_short_clause(characters, tokens, first, end)):
        cues |= phrases_at(folded, tokens, table, t, end, PRONOUN | _FALSE_PRONOUN).longest & PRONOUN
    return cues


@kernel
def inner_cues(folded: Codes, tokens: Words, table: PhraseTable, s: int) -> int:
    """EXCEPTION and LEAD_IN. They take a reading of the whole sentence, so they are found only where needed."""
    cues = 0
    end = tokens.bounds[s + 1]
    for t in range(tokens.bounds[s], end):
        cues |= phrases_at(folded, tokens, table, t, end, 0).flags
    return cues & (EXCEPTION | LEAD_IN)


@inline
def _after_short_clause(characters: Characters, tokens: Words, first: int, end: int) -> int:
    """The token after the first comma, if that comes early; or else the first token."""
    for t in range(first, end - 1):
        if tokens.ends[t] - tokens.starts[first] > _SHORT_CLAUSE:
            break
        if characters.kinds[tokens.ends[t]] == COMMA:
            return t + 1
    return first
