"""What a sentence's wording and punctuation say about its place in a summary."""

from functools import cache

import numpy as np

from zhaiyao.analysis.characters import COLON, DOUBLE_QUOTE, HAN, PAIRED_KINDS, SPACE, WORD_KINDS, Characters
from zhaiyao.analysis.credits import first_photo_credit
from zhaiyao.analysis.phrases import PhraseTable, may_start, phrase_table, phrases_at
from zhaiyao.analysis.splitting import Sentences, is_finished
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Codes, Ints, inline, kernel
from zhaiyao.jit.search import find_any
from zhaiyao.languages import CHINESE, ENGLISH

# A cue is a bit. These are the names of those that are features, lowest bit first.
CUES = (
    "needs_previous",
    "boilerplate",
    "dated",
    "dateline",
    "speech",
    "claim",
    "unfinished",
    "question",
    "in_quotation",
    "needs_next",
)
(
    NEEDS_PREVIOUS,  # opens with a connective or a pronoun
    BOILERPLATE,  # a caption, credit, disclaimer or call to subscribe
    DATED,
    DATELINE,
    SPEECH,
    CLAIM,  # announces the author's own point or result
    UNFINISHED,  # a heading, or another line without final punctuation
    QUESTION,
    IN_QUOTATION,  # began before this sentence, or is all of it; the speaker is elsewhere
    NEEDS_NEXT,  # asks, leaves a quotation open or ends with a colon
    HAS_ANTECEDENT,  # needs the previous sentence, and its document has one
    HALF_QUOTATION,  # it has the opening mark or the closing one, and another sentence has the other
    NAMES_SPEAKER,  # of the quotation before it, with its last words; only reading it as news finds this
    # These are flags of the `cue_table` alone.
    STANDS_ALONE,
    CONNECTIVE,
    _OPENS_BOILERPLATE,
) = (1 << bit for bit in range(len(CUES) + 6))

_LISTS = {
    "needs_previous": NEEDS_PREVIOUS,
    "stands_alone": STANDS_ALONE,
    "connectives": CONNECTIVE,
    "boilerplate": BOILERPLATE,
    "boilerplate_openers": _OPENS_BOILERPLATE,
    "dates": DATED,
    "datelines": DATELINE,
    "speech": SPEECH,
    "claims": CLAIM,
}
_ANYWHERE = BOILERPLATE | DATED | DATELINE | SPEECH | CLAIM
_AT_THE_START = NEEDS_PREVIOUS | STANDS_ALONE | _OPENS_BOILERPLATE
_OPENERS = tuple(map(ord, "“「"))
_CLOSERS = tuple(map(ord, "”」"))
_QUESTION_MARK = ord("?")
_SHORT_CREDIT = 16  # characters
_LONGEST_QUOTATION = 6  # sentences; one that stays open longer was never closed


def listed_phrases(lists: dict[str, int]) -> list[tuple[str, int]]:
    """Each phrase of these fields of `Phrases`, with its field's flag."""
    return [
        (phrase, flag)
        for language in (CHINESE, ENGLISH)
        for field, flag in lists.items()
        for phrase in getattr(language.phrases, field).split()
    ]


@cache
def cue_table() -> PhraseTable:
    return phrase_table(listed_phrases(_LISTS), sought=_ANYWHERE)


@kernel
def find_cues(
    characters: Characters, sentences: Sentences, tokens: Words, has_full_stop: Ints, phrases: PhraseTable
) -> Ints:
    """`has_full_stop` says for each document whether its language has one. `phrases` is the `cue_table`."""
    cues = np.empty(len(sentences.starts), np.int64)
    for s in range(len(cues)):
        cues[s] = _match_phrases(characters.folded, tokens, s, phrases)
    for d in range(len(sentences.bounds) - 1):
        _read_punctuation(characters, sentences, d, has_full_stop[d] != 0, cues)
    return cues


@inline
def _match_phrases(folded: Codes, tokens: Words, s: int, phrases: PhraseTable) -> int:
    first = tokens.bounds[s]
    end = tokens.bounds[s + 1]
    if first == end:
        return 0
    opening = phrases_at(folded, tokens, phrases, first, end, _AT_THE_START).longest
    found = 0
    for w in range(first, end):
        if may_start(phrases, tokens.keys, w):
            found |= phrases_at(folded, tokens, phrases, w, end, 0).flags & _ANYWHERE
    if opening & _OPENS_BOILERPLATE:
        found |= BOILERPLATE
    return found | opening & NEEDS_PREVIOUS


@inline
def _read_punctuation(
    characters: Characters, sentences: Sentences, d: int, has_full_stop: bool, cues: Ints
) -> None:
    _, folded, kinds, _ = characters
    starts, ends, paragraphs, bounds = sentences
    open_for = 0  # sentences since a quotation opened, or 0
    for s in range(bounds[d], bounds[d + 1]):
        start = starts[s]
        end = ends[s]
        continues_paragraph = s > bounds[d] and paragraphs[s] == paragraphs[s - 1]
        if open_for > _LONGEST_QUOTATION or not continues_paragraph:
            open_for = 0
        is_quoted, has_own_words, unopened = _read_quotes(folded, kinds, start, end, open_for > 0)
        credit = first_photo_credit(folded, kinds, start, end)
        if open_for > 0 or unopened > 0 or (not has_own_words and kinds[start] < HAN):
            cues[s] |= IN_QUOTATION
        if is_quoted or kinds[end - 1] == COLON:
            cues[s] |= NEEDS_NEXT
        if has_full_stop and not is_finished(kinds, start, end):
            cues[s] |= UNFINISHED
        if folded[end - 1] == _QUESTION_MARK:
            cues[s] |= QUESTION | NEEDS_NEXT
        if cues[s] & NEEDS_PREVIOUS and s > bounds[d]:
            cues[s] |= HAS_ANTECEDENT
        if credit < end:
            cues[s] |= BOILERPLATE
        if continues_paragraph and start < credit < min(end, start + _SHORT_CREDIT):
            cues[s - 1] |= BOILERPLATE  # the caption that this credits
        if open_for > 0 and not is_quoted:
            cues[s - open_for] |= HALF_QUOTATION
            cues[s] |= HALF_QUOTATION
        open_for = open_for + 1 if is_quoted else 0


@inline
def _read_quotes(folded: Codes, kinds: Bytes, i: int, end: int, is_quoted: bool) -> tuple[bool, bool, int]:
    """Whether the span ends in a quotation; whether it has a word outside any; closing marks less opening ones."""
    has_own_words = False
    unopened = 0
    while i < end:
        mark = find_any(kinds, i, end, PAIRED_KINDS)
        if not (is_quoted or has_own_words):
            has_own_words = find_any(kinds, i, mark, WORD_KINDS) < mark
        if mark < end:
            is_quoted = _is_quoted_after(folded, kinds, mark, is_quoted)
            unopened += int(folded[mark] in _CLOSERS) - int(folded[mark] in _OPENERS)
        i = mark + 1
    return is_quoted, has_own_words, unopened


@inline
def _is_quoted_after(folded: Codes, kinds: Bytes, i: int, is_quoted: bool) -> bool:
    """Whether the text after the mark at i is inside a quotation."""
    if folded[i] == DOUBLE_QUOTE:
        return not is_quoted or (kinds[i - 1] <= SPACE and kinds[i + 1] > HAN)
    return folded[i] in _OPENERS or (is_quoted and folded[i] not in _CLOSERS)
