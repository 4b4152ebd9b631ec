"""The article's own text: its sentences and tokens without the furniture and the headline."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import COLON, COMMA, ELLIPSIS, INVISIBLE, STOP, skip_blanks, trim_blanks
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Flags, Ints, elementwise, helper, inline, kernel
from zhaiyao.methods.auto.news.furniture import BODY, HEADLINE
from zhaiyao.methods.auto.news.pieces import Pieces
from zhaiyao.methods.auto.news.wording import HashedText

_CLOSE_BOX = ord("×")  # of an advert


class Spans(NamedTuple):
    """Spans of characters, in order. Sentence s has those from bounds[s] to bounds[s + 1]."""

    starts: Ints
    ends: Ints
    bounds: Ints


class Body(NamedTuple):
    sentences: Sentences  # one that is all furniture keeps its span, and has no tokens
    tokens: Words
    is_furniture: Flags  # for each sentence: all of it is, or is a headline
    insets: Spans  # brackets to leave out of the sentences


class Titles(NamedTuple):
    """Document d has the tokens of the sentences from sentence_bounds[d] to sentence_bounds[d + 1]."""

    tokens: Words
    sentence_bounds: Ints  # it may be empty where no document was given a title


@helper
def find_body(text: HashedText, pieces: Pieces, labels: Bytes) -> Body:
    starts, ends, paragraphs, bounds = text.sentences
    sentences = Sentences(starts.copy(), ends.copy(), paragraphs, bounds)
    insets = Spans(np.empty_like(pieces.starts), np.empty_like(pieces.starts), np.zeros_like(pieces.bounds))
    is_furniture = np.zeros(len(starts), np.bool_)
    for s in range(len(starts)):
        first = pieces.bounds[s]
        end = pieces.bounds[s + 1]
        while first < end and labels[first] != BODY:
            first += 1
        is_furniture[s] = first == end > pieces.bounds[s]
        if pieces.bounds[s] < first < end:
            sentences.starts[s] = pieces.starts[first]
        elif first < end and _closes_advert(text, pieces, labels, s):
            sentences.starts[s] = skip_blanks(text.kinds, starts[s] + 1, ends[s])
        count = insets.bounds[s]
        for p in range(first, end):
            if labels[p] == BODY:
                continue
            if not pieces.bracket_ends[p] or not _goes_on(text, pieces, labels, s, p):
                sentences.ends[s] = end_before(text.kinds, sentences.starts[s], pieces.starts[p])
                break
            insets.starts[count] = pieces.starts[p]
            insets.ends[count] = pieces.bracket_ends[p]
            count += 1
        insets.bounds[s + 1] = count
    return Body(sentences, _own_tokens(text.tokens, pieces, labels), is_furniture, insets)


@inline
def _closes_advert(text: HashedText, pieces: Pieces, labels: Bytes, s: int) -> bool:
    """Whether sentence s starts with the close box of the furniture before it, in the same document."""
    start = text.sentences.starts[s]
    if text.folded[start] != _CLOSE_BOX or text.folded[start + 1] == _CLOSE_BOX:
        return False
    first = 0
    for bound in text.sentences.bounds:
        first = bound if bound <= s else first
    return pieces.bounds[s] > pieces.bounds[first] and labels[pieces.bounds[s] - 1] != BODY


@inline
def _goes_on(text: HashedText, pieces: Pieces, labels: Bytes, s: int, bracket: int) -> bool:
    """Whether more of the sentence, if only its full stop, follows a bracket of furniture."""
    for p in range(bracket + 1, pieces.bounds[s + 1]):
        if labels[p] == BODY:
            return True
    following = skip_blanks(text.kinds, pieces.bracket_ends[bracket], text.sentences.ends[s])
    return following < text.sentences.ends[s] and STOP <= text.kinds[following] <= ELLIPSIS


@inline
def end_before(kinds: Bytes, start: int, end: int) -> int:
    """Where a text ends once the blanks, commas and colons at its end are gone."""
    while end > start and (kinds[end - 1] <= INVISIBLE or COMMA <= kinds[end - 1] <= COLON):
        end -= 1
    return end


@helper
def _own_tokens(tokens: Words, pieces: Pieces, labels: Bytes) -> Words:
    columns = np.empty((3, len(tokens.keys)), np.int64)
    bounds = np.zeros_like(tokens.bounds)
    count = 0
    copied = 0  # the tokens before this one are copied or passed over
    for s in range(len(bounds) - 1):
        for p in range(pieces.bounds[s], pieces.bounds[s + 1]):
            if labels[p] != BODY:
                count = _copy_tokens(tokens, copied, pieces.firsts[p], columns, count)
                copied = pieces.firsts[p + 1]
        bounds[s + 1] = count + tokens.bounds[s + 1] - copied
    _copy_tokens(tokens, copied, len(tokens.keys), columns, count)
    return _as_words(columns, bounds)


@kernel
def with_headlines(given: Titles, text: HashedText, pieces: Pieces, labels: Bytes) -> Titles:
    """A document that was given no title takes the first headline in its text. Each has one sentence here."""
    bounds = text.sentences.bounds
    columns = np.empty((3, len(given.tokens.keys) + len(text.singles)), np.int64)
    token_bounds = np.zeros_like(bounds)
    for d in range(len(bounds) - 1):
        tokens = given.tokens
        first = end = 0
        if len(given.sentence_bounds):
            first = tokens.bounds[given.sentence_bounds[d]]
            end = tokens.bounds[given.sentence_bounds[d + 1]]
        if first == end:
            tokens = text.tokens
            p = pieces.bounds[bounds[d]]
            last = pieces.bounds[bounds[d + 1]]
            while p < last and labels[p] != HEADLINE:
                p += 1
            first = pieces.firsts[p]
            while p < last and labels[p] == HEADLINE:
                p += 1
            end = pieces.firsts[p]
        token_bounds[d + 1] = _copy_tokens(tokens, first, end, columns, token_bounds[d])
    return Titles(_as_words(columns, token_bounds), np.arange(len(bounds)))


@inline
def _copy_tokens(tokens: Words, first: int, end: int, columns: Ints, count: int) -> int:
    """After the `count` that are there. Returns their new count."""
    for row, values in enumerate((tokens.starts, tokens.ends, tokens.keys)):
        source = values[first:end]
        target = columns[row, count:]
        for n in elementwise(len(source)):
            target[n] = source[n]
    return count + end - first


@helper
def _as_words(columns: Ints, bounds: Ints) -> Words:
    return Words(columns[0, : bounds[-1]], columns[1, : bounds[-1]], columns[2, : bounds[-1]], bounds)


@inline
def append_parts(kinds: Bytes, start: int, end: int, holes: Spans, s: int, parts: Spans, count: int) -> int:
    """Add what sentence s's holes leave of a span to the `count` parts so far. Returns their new count."""
    for h in range(holes.bounds[s], holes.bounds[s + 1]):
        if start < holes.starts[h] and holes.ends[h] <= end:
            parts.starts[count] = start
            parts.ends[count] = trim_blanks(kinds, start, holes.starts[h])
            count += 1
        if start <= holes.starts[h] and holes.ends[h] <= end:
            start = skip_blanks(kinds, holes.ends[h], end)
    if start < end:
        parts.starts[count] = start
        parts.ends[count] = end
        count += 1
    return count
