"""The ways to show a sentence under a tight limit: whole, or as a run of its clauses that can stand alone."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import FULL_STOP
from zhaiyao.analysis.cues import IN_QUOTATION
from zhaiyao.analysis.excerpts import Excerpts
from zhaiyao.analysis.phrases import PhraseTable
from zhaiyao.jit import Bytes, Flags, Floats, Ints, Singles, helper, inline, kernel
from zhaiyao.jit.held import Held
from zhaiyao.methods.auto.news.asides import find_asides
from zhaiyao.methods.auto.news.body import Spans, append_parts
from zhaiyao.methods.auto.news.clause_features import Row
from zhaiyao.methods.auto.news.clauses import is_chinese
from zhaiyao.methods.auto.news.cut_features import describe_cuts
from zhaiyao.methods.auto.news.cuts import (
    FORBIDDEN,
    Costs,
    Evidence,
    end_cost,
    find_attribution,
    is_plain_fact,
    start_cost,
)
from zhaiyao.methods.auto.news.english_cuts import Attribution
from zhaiyao.methods.auto.news.pieces import COMMA_MARK, QUOTE_MARK
from zhaiyao.methods.auto.news.reading import Reading, predicted
from zhaiyao.methods.auto.news.references import NONE, Passage, Place, antecedent_of
from zhaiyao.methods.auto.news.segments import Segments, find_segments
from zhaiyao.methods.auto.news.weights import Main, NewsWeights

_ENOUGH = 0.8  # of the main news, to tell it
# An English run has the subject and the main verb, so a smaller share of the main news mostly tells it.
_ENOUGH_FOR_GIST = 0.25
_GIST_WORTH = 0.7
_RUNNING_ON = 0.5  # the worth of the later sentence of main news that has two
_LEAST_CHANCE = 0.004
_WORTH_CUTTING = 0.01  # a sentence with less chance of having the main news is shown whole or not at all
_SHORTEST = 8  # tokens, of a run that is not the whole sentence; half as many in English


class Runs(NamedTuple):
    excerpts: Excerpts  # in source order of their sentences
    news: Floats  # how much of the main news each is expected to tell
    costs: Floats  # of its cuts
    has_opening: Flags  # whether it starts where its sentence does
    has_end: Flags


class _Cut(NamedTuple):
    """A run as a span of characters, and then that of the attribution which it keeps from the end, if any."""

    start: int
    stop: int
    attribution_start: int
    attribution_stop: int
    cost: float


class _Run(NamedTuple):
    """A row of `Runs`."""

    sentence: int
    parts_end: int  # in the list of all runs' parts
    news: float
    cost: float
    has_opening: bool
    has_end: bool
    is_whole: bool


class _Listing(NamedTuple):
    """The runs so far, and work space for one sentence."""

    runs: list[_Run]
    spans: list[tuple[int, int]]  # of their parts
    asides: Spans
    parts: Spans


class _News(NamedTuple):
    """For each clause."""

    starts: Ints  # its characters
    stops: Ints
    main: Singles
    part_worth: float


@kernel
def list_runs(
    held: Held[Reading],
    model: Held[NewsWeights],
    connectives: PhraseTable,
    cues: Ints,
    pool: Ints,
    longest: int,
) -> Runs:
    """Of the sentences in the pool, leaving out the runs that have more characters than `longest`.

    The end of a quotation that an earlier sentence began is never cut.
    """
    reading = held.value
    weights = model.value
    prose = reading.prose
    text, clauses, x = prose
    starts, ends, _, _ = reading.body.sentences
    costs = weights.costs
    evidence = Evidence(
        text.folded,
        predicted(weights.cuts, describe_cuts(prose, weights.table, connectives)),
        x[Row.HAS_SUBJECT],
        costs,
    )
    passage = Passage(text.folded, text.kinds, reading.body.tokens, weights.table, connectives)
    news = _News(
        text.tokens.starts[clauses.firsts], text.tokens.ends[clauses.ends - 1], reading.main, costs.part_worth
    )
    room = 0
    for s in pool:
        room = max(room, ends[s] - starts[s])
    # Numba learns the type of an empty list from a slice.
    no_runs = [_Run(0, 0, 0.0, 0.0, True, True, True)][:0]
    listing = _Listing(no_runs, [(0, 0)][:0], _new_spans(room), _new_spans(room))
    for s in pool:
        cuts = [_Cut(starts[s], ends[s], 0, 0, 0.0)]
        listing.asides.bounds[1] = 0
        if reading.news[s] > _WORTH_CUTTING and not cues[s] & IN_QUOTATION:
            segments = find_segments(prose, connectives, s, starts[s], ends[s])
            chinese = is_chinese(text.kinds, text.tokens.starts, segments.firsts[0], segments.ends[-1])
            find_asides(text, connectives, reading.body.insets, s, segments, chinese, listing.asides)
            _add_cuts(evidence, passage, segments, s, chinese, cuts)
            if text.folded[ends[s] - 1] == FULL_STOP:
                _add_without_full_stop(cuts, ends[s], costs.cut)
        _add_runs(listing, reading, news, costs, s, cuts, longest)
    return _as_arrays(listing.runs, listing.spans)


@helper
def _add_without_full_stop(cuts: list[_Cut], end: int, cost: float) -> None:
    """It may be the one character too many."""
    for n in range(len(cuts)):
        if cuts[n].stop == end:
            cuts.append(_Cut(cuts[n].start, end - 1, 0, 0, cuts[n].cost + cost))


@helper
def _add_runs(
    listing: _Listing, reading: Reading, news: _News, costs: Costs, s: int, cuts: list[_Cut], longest: int
) -> None:
    """Each cut of sentence s with its asides, and then without them if that is shorter."""
    runs, spans, asides, parts = listing
    text, clauses, _ = reading.prose
    starts, ends, _, _ = reading.body.sentences
    insets = reading.body.insets
    tokens = reading.body.tokens
    gist_worth = (
        0.0 if is_chinese(text.kinds, tokens.starts, tokens.bounds[s], tokens.bounds[s + 1]) else _GIST_WORTH
    )
    for cut in cuts:
        has_opening = cut.start == starts[s]
        has_end = cut.stop >= ends[s] - 1
        fullest = 0
        for is_lean in range(1 + int(asides.bounds[1] > 0)):
            size = _parts_of(text.kinds, cut, asides if is_lean else insets, 0 if is_lean else s, parts)
            length = _length_of(parts, size)
            if not 0 < length <= longest or length == fullest:
                continue
            fullest = length
            for p in range(size):
                spans.append((parts.starts[p], parts.ends[p]))
            told = _expected_news(news, clauses.bounds[s], clauses.bounds[s + 1], parts, size, gist_worth)
            cost = cut.cost + costs.aside * is_lean + costs.doubtful_start * reading.doubts[s] * has_opening
            is_whole = has_opening and cut.stop == ends[s] and not is_lean
            runs.append(_Run(s, len(spans), told, cost, has_opening, has_end, is_whole))


@inline
def _length_of(parts: Spans, size: int) -> int:
    length = 0
    for p in range(size):
        length += parts.ends[p] - parts.starts[p]
    return length


@helper
def _new_spans(characters: int) -> Spans:
    return Spans(
        np.empty(characters + 2, np.int64), np.empty(characters + 2, np.int64), np.zeros(2, np.int64)
    )


@inline
def _parts_of(kinds: Bytes, cut: _Cut, holes: Spans, s: int, parts: Spans) -> int:
    """Write what sentence s's holes leave of the run to `parts`. Returns their count."""
    size = append_parts(kinds, cut.start, cut.stop, holes, s, parts, 0)
    return append_parts(kinds, cut.attribution_start, cut.attribution_stop, holes, s, parts, size)


@helper
def _add_cuts(
    evidence: Evidence, passage: Passage, segments: Segments, s: int, chinese: bool, cuts: list[_Cut]
) -> None:
    """Each run from a segment k to a segment j that can stand for sentence s, other than all of it."""
    last = len(segments.ends) - 1
    attribution = find_attribution(segments, chinese)
    token = passage.tokens.bounds[s]
    for k in range(last + 1):
        opening_cost = start_cost(evidence, segments, k, chinese)
        while token + 1 < passage.tokens.bounds[s + 1] and passage.tokens.starts[token] < segments.starts[k]:
            token += 1
        if opening_cost >= FORBIDDEN or (k > 0 and antecedent_of(passage, Place(s, s, s), token) != NONE):
            continue
        for j in range(k, last + int(k > 0)):
            if segments.ends[j] - segments.firsts[k] < (_SHORTEST if chinese else _SHORTEST // 2):
                continue
            cost = opening_cost + end_cost(evidence, segments, (k, j), attribution, chinese)
            if cost < FORBIDDEN:
                cut = _Cut(segments.starts[k], segments.stops[j], 0, 0, cost)
                if j < attribution.first <= last:
                    _add_attributed(cuts, cut, segments, attribution, evidence.costs, chinese)
                else:
                    cuts.append(cut)


@helper
def _add_attributed(
    cuts: list[_Cut], cut: _Cut, segments: Segments, attribution: Attribution, costs: Costs, chinese: bool
) -> None:
    """A cut that stops before the attribution: joined to that, and alone if it is a plain fact."""
    start, stop, _, _, cost = cut
    comma = segments.stops[attribution.first - 1]
    if stop < comma and segments.marks[attribution.first] & (COMMA_MARK | QUOTE_MARK) == COMMA_MARK:
        cuts.append(_Cut(start, stop, comma, segments.stops[attribution.end - 1], cost))
        if attribution.end == len(segments.ends) - 1 and not segments.marks[-1]:  # with its "on Monday."
            cuts.append(_Cut(start, stop, comma, segments.stops[-1], cost))
    if is_plain_fact(segments, attribution, chinese):
        cuts.append(_Cut(start, stop, 0, 0, cost + costs.lost_source))


@inline
def _expected_news(
    news: _News, first_clause: int, end: int, parts: Spans, size: int, gist_worth: float
) -> float:
    """The sum, over the spans of clauses, of the chance that the span is the main news times what it is worth.

    A span starts at a clause with that clause's chance, and then ends at each with the chance that the main
    news ends there if it gets there.
    """
    main = news.main
    expected = 0.0
    for first in range(first_clause, end):
        chance = main[Main.STARTS, first]
        if first == first_clause:  # the main news may run on from the sentence before
            chance += _RUNNING_ON * max(0.0, main[Main.IS_INSIDE, first] - chance)
        start = news.starts[first]
        for last in range(first, end):
            if chance < _LEAST_CHANCE:
                break
            ending = 1.0 if last == end - 1 else min(1.0, main[Main.ENDS, last] / main[Main.IS_INSIDE, last])
            stop = news.stops[last]
            shown = 0
            for p in range(size):
                shown += max(0, min(stop, parts.ends[p]) - max(start, parts.starts[p]))
            share = shown / (stop - start)
            part_worth = news.part_worth * share * (1.0 if parts.starts[0] <= start else 0.5)
            told = 1.0 if share >= _ENOUGH else gist_worth * (share >= _ENOUGH_FOR_GIST)
            expected += chance * ending * (part_worth + (1 - news.part_worth) * told)
            chance *= 1 - ending
    return expected


@helper
def _as_arrays(rows: list[_Run], spans: list[tuple[int, int]]) -> Runs:
    count = len(rows)
    edges = np.empty((2, len(spans)), np.int64)
    for p in range(len(spans)):
        edges[0, p], edges[1, p] = spans[p]
    excerpts = Excerpts(
        np.empty(count, np.int64),
        np.empty(count, np.bool_),
        np.zeros(count + 1, np.int64),
        edges[0],
        edges[1],
    )
    runs = Runs(
        excerpts, np.empty(count), np.empty(count), np.empty(count, np.bool_), np.empty(count, np.bool_)
    )
    for r, row in enumerate(rows):
        excerpts.sentences[r] = row.sentence
        excerpts.bounds[r + 1] = row.parts_end
        excerpts.fragments[r] = not row.is_whole
        runs.news[r] = row.news
        runs.costs[r] = row.cost
        runs.has_opening[r] = row.has_opening
        runs.has_end[r] = row.has_end
    return runs
