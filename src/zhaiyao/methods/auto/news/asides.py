"""What can go from the middle of a sentence without changing what it says."""

from zhaiyao.analysis.characters import CLOSE, DIGIT, HAN, OPEN
from zhaiyao.analysis.phrases import PhraseTable, phrases_at
from zhaiyao.jit import Bytes, Codes, inline
from zhaiyao.methods.auto.news import connectives as word
from zhaiyao.methods.auto.news.body import Spans
from zhaiyao.methods.auto.news.pieces import COMMA_MARK, LIST_COMMA
from zhaiyao.methods.auto.news.segments import Segments
from zhaiyao.methods.auto.news.wording import HashedText

_LONGEST_ASIDE = 60  # characters
_LONGEST_ITEM = 10
_LIMITING = word.ESSENTIAL | word.HEDGE | word.PROVISO | word.CONDITION
_PARENTHESIS, _TITLE_OPENS, _TITLE_CLOSES, _ETCETERA = map(ord, "(《》等")
_AT, _MONTH, _DAY, _RECENT, _BEFORE = map(ord, "于月日近前")
# After these a date is still to come, or is part of a period or of a longer date.
_BEFORE_NEEDED_DATE = tuple(map(ord, "将定划拟计会于在至到自从止和与及年月间第的"))
_STARTS_VERB = tuple(map(ord, "在表发宣举召公称对报通印披正联说从"))
_BEFORE_NO_ETCETERA = tuple(map(ord, "平高中初同相对均优劣一二三特头"))


@inline
def find_asides(
    text: HashedText,
    table: PhraseTable,
    insets: Spans,
    s: int,
    segments: Segments,
    chinese: bool,
    asides: Spans,
) -> None:
    """Insets; in Chinese, brackets, dates and a list's later items; in English, an aside before the verb.

    They are written to `asides` as those of sentence 0.
    """
    verb = 0 if chinese else _verb_after_aside(segments)
    inset = insets.bounds[s]
    in_title = in_list = False
    n = 0
    i = segments.starts[0]
    while i < segments.stops[-1]:
        while inset < insets.bounds[s + 1] and insets.starts[inset] < i:
            inset += 1
        end = 0
        if verb and i == segments.stops[_subject_end(segments)]:
            end = segments.starts[verb]
        elif inset < insets.bounds[s + 1] and insets.starts[inset] == i:
            end = insets.ends[inset]
        elif chinese and text.folded[i] == _PARENTHESIS and not in_title:
            end = _bracket_end(text, table, segments, i)
        elif in_list and text.folded[i] == LIST_COMMA and not in_title:
            end = _later_items_end(text, table, segments, i)
        elif chinese and not in_title and i > segments.starts[0]:
            end = _date_end(text.folded, text.kinds, i)
        in_list = text.folded[i] == LIST_COMMA or (in_list and text.kinds[i] >= HAN)
        in_title = text.folded[i] == _TITLE_OPENS or (in_title and text.folded[i] != _TITLE_CLOSES)
        if end:
            asides.starts[n] = i
            asides.ends[n] = end
            n += 1
        i = max(i + 1, end)
    asides.bounds[1] = n


@inline
def _subject_end(segments: Segments) -> int:
    """The last segment of the first clause."""
    n = 0
    while segments.clauses[n + 1] == segments.clauses[0]:
        n += 1
    return n


@inline
def _verb_after_aside(segments: Segments) -> int:
    """In "Ann Lee, 45, of Leeds, was …", the segment that starts with the verb; else 0."""
    if segments.opening[0] & word.ADVERBIAL:
        return 0
    is_relative = False  # a hedge in "who is alleged to have …" goes with all that it qualifies
    for n in range(len(segments.ends)):
        commas = segments.clauses[n] - segments.clauses[0]
        if commas > 1 and segments.marks[n] & COMMA_MARK and segments.opening[n] & word.VERB:
            return n
        if segments.marks[n]:
            is_relative = commas > 0 and segments.opening[n] & word.RELATIVE != 0
        if segments.anywhere[n] & (word.HEDGE | word.SPEECH) and not is_relative:
            return 0
        if commas == 0 and segments.anywhere[n] & word.VERB:
            return 0
    return 0


@inline
def _bracket_end(text: HashedText, table: PhraseTable, segments: Segments, opener: int) -> int:
    """Just past this bracket, unless it limits what it follows or is too long; else 0."""
    depth = 0
    for i in range(opener, min(opener + _LONGEST_ASIDE, segments.stops[-1])):
        depth += int(text.kinds[i] == OPEN) - int(text.kinds[i] == CLOSE)
        if depth == 0:
            return 0 if _phrases_between(text, table, segments, opener, i) & _LIMITING else i + 1
    return 0


@inline
def _date_end(folded: Codes, kinds: Bytes, start: int) -> int:
    """Just past a date between a subject and its verb, as in 部门于7月21日发布, if it is only when that was; else 0."""
    if kinds[start - 1] != HAN or folded[start - 1] in _BEFORE_NEEDED_DATE:
        return 0
    first = i = start + int(folded[start] == _AT)
    while kinds[i] == DIGIT or (folded[i] == _MONTH and i > first):
        i += 1
    if i > first and folded[i] == _DAY:
        i += 1
    elif (i == first and folded[i] == _RECENT and folded[i + 1] == _DAY) or (
        i == first and folded[i] == _DAY and folded[i + 1] == _BEFORE
    ):
        i += 2
    else:
        return 0
    return i if folded[i] in _STARTS_VERB else 0


@inline
def _later_items_end(text: HashedText, table: PhraseTable, segments: Segments, comma: int) -> int:
    """In 甲、乙、丙等, from the comma before 丙: where the 等 is, which goes on standing for the rest; else 0."""
    item = comma
    for i in range(comma + 1, min(comma + _LONGEST_ASIDE, segments.stops[-1])):
        if text.folded[i] == _ETCETERA:
            is_other_word = _phrases_between(text, table, segments, i - 1, i + 1) & word.NO_ETCETERA
            return 0 if is_other_word or text.folded[i - 1] in _BEFORE_NO_ETCETERA or i == item + 1 else i
        if text.folded[i] == LIST_COMMA:
            item = i
        elif text.kinds[i] < HAN or i - item > _LONGEST_ITEM:
            break
    return 0


@inline
def _phrases_between(
    text: HashedText, table: PhraseTable, segments: Segments, after: int, before: int
) -> int:
    """The flags of those that start between these two characters."""
    end = segments.ends[-1]
    flags = 0
    for t in range(segments.firsts[0], end):
        if after < text.tokens.starts[t] < before:
            flags |= phrases_at(text.folded, text.tokens, table, t, end, word.ANY).flags
    return flags
