"""The ways to show a sentence under a tight limit: whole, or as a run of its clauses that can stand alone."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import CLOSE, HAN, OPEN
from zhaiyao.analysis.cues import IN_QUOTATION
from zhaiyao.analysis.excerpts import Excerpts
from zhaiyao.analysis.phrases import phrases_at
from zhaiyao.jit import Floats, Ints, Singles, helper, inline, kernel
from zhaiyao.methods.auto.news import connectives as word
from zhaiyao.methods.auto.news.body import Spans, append_parts
from zhaiyao.methods.auto.news.clause_features import is_chinese
from zhaiyao.methods.auto.news.cut_features import describe_cuts
from zhaiyao.methods.auto.news.cuts import FORBIDDEN, end_cost, is_attribution, start_cost
from zhaiyao.methods.auto.news.pieces import COMMA_MARK, QUOTE_MARK
from zhaiyao.methods.auto.news.reading import Reading, predicted
from zhaiyao.methods.auto.news.references import NONE, antecedent_of
from zhaiyao.methods.auto.news.segments import Segments, find_segments
from zhaiyao.methods.auto.news.weights import Main
from zhaiyao.models.network import Network

_ENOUGH = 0.8  # of the main news, to tell it
_PART_WORTH = 0.4  # the opening of the main news is worth this times the share that is shown
_LEAST_CHANCE = 0.004
_SHORTEST = 8  # tokens, of a run that is not the whole sentence; half as many in English
_ASIDE_COST = 0.015
_LOST_SOURCE_COST = 0.3  # for leaving out ", police said"
_LONGEST_ASIDE = 60  # characters
_PARENTHESIS, _TITLE_OPENS, _TITLE_CLOSES = map(ord, "(《》")


class Runs(NamedTuple):
    excerpts: Excerpts  # in source order of their sentences
    news: Floats  # how much of the main news each is expected to tell
    costs: Floats  # of its cuts
    has_opening: Ints  # whether it starts where its sentence does
    has_end: Ints


class _Lists(NamedTuple):
    """Runs as they are gathered. Each run has a span for each of its parts."""

    sentences: list[int]
    spans: list[tuple[int, int]]
    bounds: list[int]
    facts: list[tuple[float, float, bool, bool, bool]]  # news, cost, has the opening, has the end, is whole


class _Sentence(NamedTuple):
    number: int
    segments: Segments
    is_chinese: bool
    asides: Spans  # as of sentence 0: its insets, and whatever else inside it can go
    parts: Spans  # work space
    longest: int  # characters


@kernel
def list_runs(reading: Reading, cuts: Network, cues: Ints, pool: Ints, longest: int) -> Runs:
    """Of the sentences in the pool, leaving out the runs that have more characters than `longest`."""
    lists = _Lists([0], [(0, 0)], [0], [(0.0, 0.0, True, True, True)])
    lists.sentences.clear()
    lists.spans.clear()
    lists.facts.clear()
    starts, ends, _, _ = reading.body.sentences
    chances = predicted(cuts, describe_cuts(reading.prose))
    for s in pool:
        segments = find_segments(reading.prose, s, ends[s])
        chinese = is_chinese(reading.prose.text, segments.firsts[0], segments.ends[-1])
        asides = _new_spans(ends[s] - starts[s])
        sentence = _Sentence(s, segments, chinese, asides, _new_spans(ends[s] - starts[s]), longest)
        _find_asides(reading, sentence)
        _list_runs_of(reading, chances, sentence, cues[s] & IN_QUOTATION != 0, lists)
    return _as_arrays(lists)


@helper
def _new_spans(characters: int) -> Spans:
    return Spans(
        np.empty(characters + 2, np.int64), np.empty(characters + 2, np.int64), np.zeros(2, np.int64)
    )


@helper
def _list_runs_of(
    reading: Reading, chances: Singles, sentence: _Sentence, is_quoted: bool, lists: _Lists
) -> None:
    """The end of a quotation that an earlier sentence began is never cut."""
    s, segments, chinese, _, _, _ = sentence
    prose = reading.prose
    last = len(segments.ends) - 1
    attribution = last if is_attribution(segments, last, chinese) else NONE
    for k in range(1 if is_quoted else len(segments.ends)):
        opening_cost = start_cost(prose, chances, segments, k, chinese)
        if opening_cost >= FORBIDDEN or (k > 0 and antecedent_of(prose, s, s, segments.clauses[k]) != NONE):
            continue
        for j in range(last if is_quoted else k, len(segments.ends)):
            cost = opening_cost + end_cost(prose, chances, segments, (k, j), chinese)
            is_short = segments.ends[j] - segments.firsts[k] < (_SHORTEST if chinese else _SHORTEST // 2)
            if cost >= FORBIDDEN or (is_short and (k > 0 or j < last)):
                continue
            if attribution == NONE or j == last:
                _add(reading, sentence, (k, j, False), cost, lists)
                continue
            if j < last - 1 and segments.marks[last] & (COMMA_MARK | QUOTE_MARK) == COMMA_MARK:
                _add(reading, sentence, (k, j, True), cost, lists)
            if _is_plain_fact(segments):
                _add(reading, sentence, (k, j, False), cost + _LOST_SOURCE_COST, lists)


@inline
def _is_plain_fact(segments: Segments) -> bool:
    """Whether the last segment names an authority, and the sentence neither quotes nor accuses."""
    for n in range(len(segments.ends)):
        if segments.anywhere[n] & word.HEDGE or segments.marks[n] & QUOTE_MARK:
            return False
    return segments.anywhere[-1] & word.SOURCE != 0


@helper
def _add(
    reading: Reading, sentence: _Sentence, run: tuple[int, int, bool], cost: float, lists: _Lists
) -> None:
    """The run from segment k to j, perhaps with the attribution at the end: with its asides, and without."""
    s, segments, _, asides, parts, longest = sentence
    k, j, is_attributed = run
    kinds = reading.prose.text.kinds
    start = segments.starts[k]
    stop = segments.stops[j]
    fullest = 0
    for is_lean in (False, True):
        holes = asides if is_lean else reading.body.insets
        size = append_parts(kinds, start, stop, holes, 0 if is_lean else s, parts, 0)
        if is_attributed:
            size = append_parts(kinds, segments.stops[-2], segments.stops[-1], asides, 0, parts, size)
        length = 0
        for p in range(size):
            length += parts.ends[p] - parts.starts[p]
        if 0 < length <= longest and length != fullest:
            lists.sentences.append(s)
            for p in range(size):
                lists.spans.append((parts.starts[p], parts.ends[p]))
            lists.bounds.append(len(lists.spans))
            has_end = j == len(segments.ends) - 1
            news = _expected_news(reading, s, parts, size)
            lists.facts.append(
                (news, cost + _ASIDE_COST * is_lean, k == 0, has_end, k == 0 and has_end and not is_lean)
            )
        fullest = length


@inline
def _expected_news(reading: Reading, s: int, parts: Spans, size: int) -> float:
    """The sum, over the spans of clauses, of the chance that the span is the main news times what it is worth.

    A span starts at a clause with that clause's chance, and then ends at each with the chance that the main
    news ends there if it gets there.
    """
    text, clauses, _, _ = reading.prose
    main = reading.main
    end = clauses.bounds[s + 1]
    expected = 0.0
    for first in range(clauses.bounds[s], end):
        chance = main[Main.STARTS, first]
        start = text.tokens.starts[clauses.firsts[first]]
        for last in range(first, end):
            if chance < _LEAST_CHANCE:
                break
            ending = 1.0 if last == end - 1 else min(1.0, main[Main.ENDS, last] / main[Main.IS_INSIDE, last])
            stop = text.tokens.ends[clauses.ends[last] - 1]
            shown = 0
            for p in range(size):
                shown += max(0, min(stop, parts.ends[p]) - max(start, parts.starts[p]))
            share = shown / (stop - start)
            part_worth = _PART_WORTH * share * (1.0 if parts.starts[0] <= start else 0.5)
            expected += chance * ending * (part_worth + (1 - _PART_WORTH) * (share >= _ENOUGH))
            chance *= 1 - ending
    return expected


@inline
def _find_asides(reading: Reading, sentence: _Sentence) -> None:
    """Insets; in Chinese, brackets that give another name; in English, what parts a subject from its verb."""
    s, segments, chinese, asides, _, _ = sentence
    text = reading.prose.text
    insets = reading.body.insets
    verb = 0 if chinese else _verb_after_aside(segments)
    inset = insets.bounds[s]
    in_title = False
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
            end = _other_name_end(reading, segments, i)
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
    for n in range(len(segments.ends)):
        commas = segments.clauses[n] - segments.clauses[0]
        if segments.anywhere[n] & (word.HEDGE | word.SPEECH) or (
            commas == 0 and segments.anywhere[n] & word.VERB
        ):
            return 0
        if commas > 1 and segments.marks[n] == COMMA_MARK and segments.opening[n] & word.VERB:
            return n
    return 0


@inline
def _other_name_end(reading: Reading, segments: Segments, opener: int) -> int:
    """Just past this bracket, if it has no Chinese in it or gives an abbreviation; else 0."""
    text, _, _, table = reading.prose
    depth = 0
    has_han = False
    for i in range(opener, min(opener + _LONGEST_ASIDE, segments.stops[-1])):
        depth += int(text.kinds[i] == OPEN) - int(text.kinds[i] == CLOSE)
        has_han |= text.kinds[i] == HAN
        if depth > 0:
            continue
        end = segments.ends[-1]
        for t in range(segments.firsts[0], end if has_han else 0):
            if (
                opener < text.tokens.starts[t] < i
                and phrases_at(text.folded, text.tokens, table, t, end, word.ABBREVIATING).longest
            ):
                return i + 1
        return 0 if has_han else i + 1
    return 0


@helper
def _as_arrays(lists: _Lists) -> Runs:
    count = len(lists.sentences)
    spans = np.empty((2, len(lists.spans)), np.int64)
    for p in range(len(lists.spans)):
        spans[0, p], spans[1, p] = lists.spans[p]
    excerpts = Excerpts(
        np.array(lists.sentences), np.empty(count, np.bool_), np.array(lists.bounds), spans[0], spans[1]
    )
    runs = Runs(
        excerpts, np.empty(count), np.empty(count), np.empty(count, np.int64), np.empty(count, np.int64)
    )
    for r in range(count):
        runs.news[r], runs.costs[r], runs.has_opening[r], runs.has_end[r], is_whole = lists.facts[r]
        excerpts.fragments[r] = not is_whole
    return runs
