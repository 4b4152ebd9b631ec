"""What a sentence's wording and punctuation say about its place in a summary."""

from functools import cache

import numpy as np

from zhaiyao.analysis import characters, phrases
from zhaiyao.analysis.characters import COLON, DOUBLE_QUOTE, HAN, SPACE, Characters
from zhaiyao.analysis.keys import Table, extend, table_of, value_of
from zhaiyao.analysis.splitting import Sentences, is_finished
from zhaiyao.analysis.words import Words, find_words
from zhaiyao.jit import Bytes, Codes, Ints, inline, kernel, signed

(
    LEANS,  # opens with a connective or a pronoun, so it needs the sentence before
    BOILERPLATE,  # a caption, credit, disclaimer or call to subscribe
    DATED,
    DATELINE,
    SPEECH,
    CLAIM,  # announces the author's own point or result
    UNFINISHED,  # a heading, or another line without final punctuation
    QUESTION,
    IN_QUOTATION,  # began before this sentence, or is all of it; the speaker is elsewhere
    LEADS_ON,  # asks, leaves a quotation open or ends with a colon, so it needs the sentence after
    _STANDS,  # looks like an opener that leans, and does not
    _OPENS_BOILERPLATE,
    _PREFIX,  # the start of a longer phrase
) = (1 << bit for bit in range(13))
CUES = 10  # the public ones, which are the lowest bits

_ANYWHERE = BOILERPLATE | DATED | DATELINE | SPEECH | CLAIM
_OPENERS, _CLOSERS = tuple(map(ord, "“「")), tuple(map(ord, "”」"))
_QUESTION_MARK, _PHOTO_BY, _SHOOT, _PICTURE, _POINTER = map(ord, "?摄拍图▲")
_AFTER_SHE = tuple(map(ord, "影像氏制入取政录"))  # 摄 with one of these is a word, not a credit
_SHORT_CREDIT = 16  # characters


def find_cues(batch: Characters, sentences: Sentences, tokens: Words) -> Ints:
    """The flags of each sentence. `tokens` has each Han character as a word."""
    cues = np.zeros(len(sentences.starts), np.int64)
    _match_phrases(batch.folded, tokens, _phrase_table(), cues)
    _read_punctuation(batch.folded, batch.kinds, sentences, cues)
    return cues


@cache
def _phrase_table() -> Table:
    groups = {
        LEANS: phrases.LEANING,
        _STANDS: phrases.STANDING,
        BOILERPLATE: phrases.BOILERPLATE,
        _OPENS_BOILERPLATE: phrases.BOILERPLATE_OPENERS,
        DATED: phrases.DATES,
        DATELINE: phrases.DATELINES,
        SPEECH: phrases.SPEECH,
        CLAIM: phrases.CLAIMS,
    }
    listed = [(phrase, flag) for flag, text in groups.items() for phrase in text.split()]
    batch = characters.read([phrase for phrase, _ in listed])
    whole = Sentences(batch.bounds[:-1], batch.bounds[1:] - 1, batch.bounds[:-1], batch.bounds)
    tokens = find_words(batch.folded, batch.kinds, whole)
    marks = [0 if phrase[-1].isalnum() else ord(phrase[-1]) for phrase, _ in listed]
    keys, flags = np.full((2, len(tokens.keys) + len(listed)), _PREFIX, np.int64)
    _chain(tokens, np.array(marks, np.int64), np.array([flag for _, flag in listed], np.int64), keys, flags)
    return table_of(keys, flags)


@kernel
def _chain(tokens: Words, marks: Ints, meanings: Ints, keys: Ints, flags: Ints) -> None:
    """The key of every prefix of each phrase, and last of the whole, with its final mark if it has one."""
    for n in range(len(marks)):
        key = 0
        for w in range(tokens.bounds[n], tokens.bounds[n + 1]):
            key = keys[w + n] = extend(key, tokens.keys[w]) if key else tokens.keys[w]
        at = tokens.bounds[n + 1] + n
        keys[at], flags[at] = extend(key, marks[n]) if marks[n] else key, meanings[n]


@kernel
def _match_phrases(folded: Codes, tokens: Words, table: Table, cues: Ints) -> None:
    starts, ends, keys, bounds = tokens
    for s in range(len(cues)):
        first, end, found, opening = bounds[s], bounds[s + 1], 0, 0
        for w in range(first, end):
            key, last = keys[w], w
            flags = value_of(table, key)
            while flags:
                flags |= value_of(table, extend(key, signed(folded[ends[last]])))  # it may end with a mark
                found |= flags & _ANYWHERE
                if w == first and flags & (LEANS | _STANDS | _OPENS_BOILERPLATE):
                    opening = flags  # the longest match decides
                last += 1
                if last == end or starts[last] - ends[last - 1] > 1:
                    break
                key = extend(key, keys[last])
                flags = value_of(table, key)
        cues[s] = found | opening & LEANS | BOILERPLATE * (opening & _OPENS_BOILERPLATE != 0)


@kernel
def _read_punctuation(folded: Codes, kinds: Bytes, sentences: Sentences, cues: Ints) -> None:
    starts, ends, paragraphs, bounds = sentences
    for d in range(len(bounds) - 1):
        open_for = 0  # sentences since a quotation opened, or 0
        for s in range(bounds[d], bounds[d + 1]):
            start, end = starts[s], ends[s]
            if open_for > 6 or (open_for and paragraphs[s] != paragraphs[s - 1]):
                open_for = 0  # it was never closed
            began_open, inside, outside, credit = open_for > 0, open_for > 0, 0, end
            for i in range(start, end):
                if kinds[i] >= HAN:
                    outside += not inside
                    if folded[i] == _PHOTO_BY and folded[i - 1] != _SHOOT and folded[i + 1] not in _AFTER_SHE:
                        credit = min(credit, i)
                else:
                    if folded[i] == _POINTER or (
                        kinds[i] == SPACE and folded[i + 1] == _PICTURE and i + 2 == end
                    ):
                        credit = min(credit, i)
                    inside = _is_inside(folded, kinds, i, inside)
            open_for = open_for + 1 if inside else 0
            unattributed = began_open or (outside == 0 and kinds[start] < HAN)
            cues[s] |= IN_QUOTATION * unattributed | LEADS_ON * (inside or kinds[end - 1] == COLON)
            cues[s] |= UNFINISHED * (not is_finished(kinds, start, end))
            cues[s] |= (QUESTION | LEADS_ON) * (folded[end - 1] == _QUESTION_MARK) | BOILERPLATE * (
                credit < end
            )
            if (
                start < credit < min(end, start + _SHORT_CREDIT)
                and s > bounds[d]
                and paragraphs[s] == paragraphs[s - 1]
            ):
                cues[s - 1] |= BOILERPLATE  # the caption that this credits


@inline
def _is_inside(folded: Codes, kinds: Bytes, i: int, inside: bool) -> bool:
    """Whether the text after the mark at i is inside a quotation."""
    if folded[i] == DOUBLE_QUOTE:
        return not inside or (kinds[i - 1] <= SPACE and kinds[i + 1] > HAN)
    return folded[i] in _OPENERS or (inside and folded[i] not in _CLOSERS)
