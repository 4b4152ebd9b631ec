"""Find every place where a sentence may end, minding brackets and quotations."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import (
    APOSTROPHE,
    CLOSE,
    COLON,
    COMMA,
    DIGIT,
    DOT,
    DOUBLE_QUOTE,
    ELLIPSIS,
    FULL_STOP,
    HAN,
    INVISIBLE,
    LOWER,
    NEWLINE,
    OPEN,
    QUOTE,
    SPACE,
    STOP,
    UPPER,
    WORD_KINDS,
)
from zhaiyao.analysis.keys import Table, key_of, keys_of, table_of, value_of
from zhaiyao.jit import Bytes, Codes, Flags, Ints, helper, inline, signed
from zhaiyao.jit.search import count_between, find_any
from zhaiyao.languages import Abbreviations, Language

# A row for each mark: where it starts and ends, where the quotation that it closes began (or -1), its verdict.
START, END, QUOTED, VERDICT = range(4)
NO, DOUBTFUL, YES, PARAGRAPH, EDGE = range(5)  # an edge is that of a block
_UNLISTED, _OTHER, _TITLE = range(3)  # what the table of abbreviations says of a word

LONGEST = 1000  # past this, text with no full stops is cut at a comma or a space
_LONGEST_ASIDE = 120  # brackets further apart than this do not hold a sentence together
_LONGEST_PHRASE = 12  # nor do quotation marks further apart than this
_LONGEST_QUOTE = 600  # nor these, when quotations are kept whole

_LONGEST_LABEL = 4  # characters before the bracket of a list's label, as in • 12)

_MARK_KINDS = ~(WORD_KINDS | 1 << SPACE | 1 << COMMA)

_QUOTATION_MARKS = tuple(map(ord, "“‘「『«»„"))
_LEFT_GUILLEMET, _RIGHT_GUILLEMET, _LEFT_QUOTE, _RIGHT_QUOTE, _LOW_QUOTE = map(ord, "«»“”„")
_TITLE_MARK, _BRACKET, _BRACE, _PARENTHESIS, _BAR = map(ord, "《[{)|")


class Rules(NamedTuple):
    """How to split each of a batch's languages, which go by their numbers."""

    abbreviations: Table  # a word's key is offset by the number of its language
    doubts_dots: Flags  # no table has its abbreviations, so any dot may be theirs
    is_spaced: Flags
    quote_reach: int


def rules_for(languages: Sequence[Language], split_quotes: bool) -> Rules:
    keys, values = zip(*(_listed(language.abbreviations) for language in languages), strict=True)
    numbered_keys = [own + number for number, own in enumerate(keys)]
    return Rules(
        table_of(np.concatenate(numbered_keys), np.concatenate(values)),
        np.array([language.is_abbreviation is not None for language in languages]),
        np.array([language.is_spaced for language in languages]),
        _LONGEST_PHRASE if split_quotes else _LONGEST_QUOTE,
    )


@cache
def _listed(abbreviations: Abbreviations) -> tuple[Ints, Ints]:
    """The key of each, and what it is."""
    listed = dict.fromkeys(abbreviations.others | abbreviations.numbered, _OTHER)
    listed |= dict.fromkeys(abbreviations.titles, _TITLE)
    return keys_of(list(listed)), np.array(list(listed.values()), np.int64)


@helper
def find_marks(folded: Codes, kinds: Bytes, bounds: Ints, languages: Ints, rules: Rules) -> Ints:
    """A row for each mark of a batch. `bounds` and `languages` are those of its documents."""
    marks = np.empty((len(kinds), 4), np.int64)
    count = first = 0
    for end in range(1, len(bounds)):
        if end == len(languages) or languages[end] != languages[first]:
            count += _mark_run(
                folded, kinds[: bounds[end]], bounds[first], rules, languages[first], marks[count:]
            )
            first = end
    return marks[:count]


@inline
def _mark_run(folded: Codes, kinds: Bytes, first: int, rules: Rules, language: int, marks: Ints) -> int:
    """Note the marks from character `first` on, which are all in one language. Returns their count."""
    count = 0
    start = first - 1  # of the sentence; in any paragraph it is first taken from the line break
    quote = -1  # where the quotation that is open now began
    cased = False  # the paragraph has had a capital
    i = first
    while i < len(kinds):
        passed = i
        i = find_any(kinds, i, min(start + LONGEST, len(kinds)), _MARK_KINDS)
        if i == start + LONGEST:
            i = find_any(kinds, max(i, passed), len(kinds), ~WORD_KINDS)
        cased = cased or count_between(kinds, passed, i, UPPER, UPPER) > 0
        kind = signed(kinds[i])
        end = i + 1
        closed_quote = -1
        verdict = NO
        if kind == NEWLINE:
            end = i
            verdict = PARAGRAPH
            quote = -1
            cased = False
        elif STOP <= kind <= ELLIPSIS:
            end, is_closed = _after_marks(folded, kinds, i, signed(folded[quote]) if quote >= 0 else 0)
            verdict = _verdict(folded, kinds, rules, language, i, end, cased)
            # The commonest doubt, 。” before more text, is none if the speaker was named first.
            named = not is_closed or kinds[quote - 1] == COLON
            if folded[i] == FULL_STOP and (kinds[end] == OPEN or (named and HAN <= kinds[end] <= DIGIT)):
                verdict = YES
            if is_closed:
                closed_quote = quote
                quote = -1
        elif quote >= 0 and _closes(folded[quote], folded[i], kind) and not LOWER <= kinds[end] <= UPPER:
            quote = -1
        elif kind == OPEN or (kind == QUOTE and _may_open(folded, kinds, i, start)):
            is_quote = kind == QUOTE or folded[i] in _QUOTATION_MARKS
            if is_quote and (quote < 0 or folded[quote] == folded[i]):
                quote = i
            end = _skip_aside(folded, kinds, i, rules.quote_reach if is_quote else _LONGEST_ASIDE, is_quote)
            opens_sentence = not is_quote and i - start <= 2
            if opens_sentence and end > i + 4 and kinds[end - 1] == CLOSE and kinds[i + 1] == HAN:
                verdict = DOUBTFUL  # it may be an editor's note, run together with the text
        elif kind == CLOSE and folded[i] == _PARENTHESIS and _ends_label(kinds, i, start):
            verdict = DOUBTFUL  # a list may run on from here
        elif i - start >= LONGEST and (kind == SPACE or kind == COMMA):
            verdict = YES
        if verdict == YES and kind == DOT and rules.doubts_dots[language]:
            verdict = DOUBTFUL
        if verdict != NO:
            marks[count, START] = i
            marks[count, END] = end
            marks[count, QUOTED] = closed_quote
            marks[count, VERDICT] = verdict
            count += 1
            start = end
        i = max(end, i + 1)
    return count


@inline
def _may_open(folded: Codes, kinds: Bytes, i: int, start: int) -> bool:
    """A single straight quote is mostly an apostrophe, except at the start of a sentence or after a colon."""
    return folded[i] == DOUBLE_QUOTE or i - start <= 1 or kinds[i - 2] == COLON


@inline
def _ends_label(kinds: Bytes, i: int, start: int) -> bool:
    opens = i - start <= _LONGEST_LABEL or kinds[i - 3] == COLON
    return opens and DIGIT <= kinds[i - 1] <= LOWER and kinds[i + 1] == SPACE and kinds[i + 2] == UPPER


@inline
def _after_marks(folded: Codes, kinds: Bytes, i: int, opener: int) -> tuple[int, bool]:
    """Pass a run of final marks and their closers. Also says whether that of `opener` was among them."""
    end = i
    closed = False
    while kinds[i] != NEWLINE:
        closes = not closed and _closes(opener, folded[i], kinds[i])
        if kinds[i] == QUOTE:  # it may be opening the next sentence
            loose = kinds[i + 1] <= INVISIBLE or (kinds[i + 1] == QUOTE and i == end)
            doubled = folded[i + 1] == folded[i] == APOSTROPHE  # '' closes in tokenised text
            if not (loose or closes if i == end else doubled or (loose and closes)):
                break
        elif folded[i] == _BRACKET and i == end and kinds[i + 1] == DIGIT:  # a footnote, as in .[12]
            while kinds[i + 1] == DIGIT:
                i += 1
            if kinds[i + 1] != CLOSE:
                break
        elif kinds[i] > INVISIBLE and not CLOSE <= kinds[i] <= ELLIPSIS:
            break
        i += 1
        if kinds[i - 1] > INVISIBLE:
            end = i
            closed |= closes
    return end, closed


@inline
def _verdict(
    folded: Codes, kinds: Bytes, rules: Rules, language: int, mark: int, end: int, cased: bool
) -> int:
    """Settle the plain cases, and leave the rest to `doubts`."""
    after = kinds[end]
    if after == NEWLINE:
        return NO  # the paragraph's end will do
    if kinds[mark] == DOT and kinds[mark - 1] == kinds[mark + 1] and kinds[mark + 1] > HAN:
        return NO  # 3.5, U.S, example.com
    if kinds[mark] == STOP and end == mark + 1:
        return YES if _stop_ends(folded, kinds, mark) else DOUBTFUL
    if kinds[mark] != DOT or after != SPACE or kinds[mark + 1] == DOT:
        return DOUBTFUL
    word = mark
    while kinds[word - 1] > HAN:
        word -= 1
    following = kinds[end + 1]
    listed = value_of(rules.abbreviations, key_of(folded, word, mark) + language)
    if kinds[word - 1] == DOT and mark - word == 1 and kinds[word] > DIGIT and following == LOWER:
        return NO  # the U.S. army
    if listed == _TITLE and kinds[word - 1] != DOT and following > HAN:
        return NO
    is_word = mark - word > 1 and kinds[mark - 1] > DIGIT and kinds[mark - 2] > DIGIT and listed == _UNLISTED
    is_year = mark - word == 4 and kinds[word] == kinds[mark - 1] == DIGIT and following == UPPER
    if following == LOWER:  # tokenised text has a space before its full stop
        return YES if not cased and (is_word or kinds[mark - 1] == SPACE) else DOUBTFUL
    starts = following == UPPER or following == QUOTE or following == OPEN
    return (
        YES if starts and (is_word or is_year or (kinds[mark - 1] == SPACE and end == mark + 1)) else DOUBTFUL
    )


@inline
def _stop_ends(folded: Codes, kinds: Bytes, mark: int) -> bool:
    """Whether a lone 。, ? or ! plainly ends its sentence."""
    i = mark + 1
    while kinds[i] == SPACE:
        i += 1
    if folded[mark] == FULL_STOP:
        return kinds[i] >= HAN or kinds[i] == OPEN or folded[i] == _BAR
    return kinds[i] == HAN or (i > mark + 1 and (kinds[i] == UPPER or kinds[i] == DIGIT))


@inline
def _skip_aside(folded: Codes, kinds: Bytes, opener: int, reach: int, is_quote: bool) -> int:
    """Go to the end of this bracket or quotation if that is near; else just step inside."""
    closer = _closer(folded[opener])
    depth = 1
    i = opener
    while depth and i - opener <= reach and kinds[i] != NEWLINE:
        i += 1
        depth += -1 if folded[i] == closer else int(folded[i] == folded[opener])
    if depth:
        return opener + 1
    before = kinds[opener - 1 - (kinds[opener - 1] == SPACE)]
    if not is_quote and (
        folded[opener] == _TITLE_MARK or not (before == NEWLINE or before == STOP or before == DOT)
    ):
        return i + 1
    while CLOSE <= kinds[i - 1] <= ELLIPSIS and i > opener + 1:  # its own marks may end the outer sentence
        i -= 1
    return i


@inline
def _closes(opener: int, code: int, kind: int) -> bool:
    """Whether a mark ends a quotation. Straight and curly double quotes are often mixed."""
    if opener == DOUBLE_QUOTE or opener == _LEFT_QUOTE or opener == _LOW_QUOTE:
        return code == DOUBLE_QUOTE or code == _RIGHT_QUOTE or (code == _LEFT_QUOTE and kind == CLOSE)
    return code == _closer(opener) and kind != OPEN


@inline
def _closer(opener: int) -> int:
    """In Unicode most closing marks come straight after their opening ones."""
    if opener == DOUBLE_QUOTE or opener == APOSTROPHE:
        return signed(opener)
    if opener == _LEFT_GUILLEMET:
        return _RIGHT_GUILLEMET
    if opener == _RIGHT_GUILLEMET:
        return _LEFT_GUILLEMET
    if opener == _LOW_QUOTE:
        return _LEFT_QUOTE
    return signed(opener) + (2 if opener == _BRACKET or opener == _BRACE else 1)
