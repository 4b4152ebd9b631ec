"""The ways to show a sentence under a tight limit: whole, or as a run of its clauses that can stand alone."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import FULL_STOP
from zhaiyao.analysis.cues import IN_QUOTATION, NAMES_SPEAKER
from zhaiyao.analysis.excerpts import Excerpts
from zhaiyao.analysis.phrases import PhraseTable
from zhaiyao.jit import Flags, Floats, Ints, helper, inline, kernel
from zhaiyao.jit.held import Held
from zhaiyao.methods.auto.news.aside_words import aside_table, find_phrases
from zhaiyao.methods.auto.news.asides import FACT, INSET, TRIFLE, Aside, add_chinese_asides, insert
from zhaiyao.methods.auto.news.clause_features import Row
from zhaiyao.methods.auto.news.clauses import is_chinese
from zhaiyao.methods.auto.news.connectives import connective_table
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
from zhaiyao.methods.auto.news.days import day_of_run
from zhaiyao.methods.auto.news.doubts import chances_of_flaws
from zhaiyao.methods.auto.news.english_asides import add_english_asides
from zhaiyao.methods.auto.news.english_cuts import Attribution
from zhaiyao.methods.auto.news.pieces import COMMA_MARK, QUOTE_MARK
from zhaiyao.methods.auto.news.reading import Reading
from zhaiyao.methods.auto.news.references import NONE, Passage, Place, antecedent_of
from zhaiyao.methods.auto.news.segments import Segments, find_segments
from zhaiyao.methods.auto.news.shortening import Run, Sentence, fewest_to_fit, sentence_of, up_to, write_parts
from zhaiyao.methods.auto.news.telling import MainNews, expected_news, main_news_of
from zhaiyao.methods.auto.news.weights import NewsWeights
from zhaiyao.models.network import predict
from zhaiyao.selection.budget import UNLIMITED

# A Chinese sentence with less chance of having the main news is cut only while no sound run has been found.
# Few English ones fit whole.
_WORTH_CUTTING = 0.01
_LONGEST_WITH_ASIDES = 600  # characters; their rules look along the whole sentence
_NOISE = 0.08  # a lower chance of a flaw costs nothing
_SHORTEST = 8  # tokens, of a run that is not the whole sentence; half as many in English


class Runs(NamedTuple):
    excerpts: Excerpts  # in source order of their sentences
    news: Floats  # how much of the main news each is expected to tell
    costs: Floats  # of its cuts
    has_opening: Flags  # whether it starts where its sentence does
    has_end: Flags
    days: Ints  # see `day_of_run`


class _Row(NamedTuple):
    """Of `Runs`."""

    sentence: int
    parts_end: int  # in the list of all runs' parts
    news: float
    cost: float
    has_opening: bool
    has_end: bool
    is_whole: bool
    day: int


class Tables(NamedTuple):
    connectives: PhraseTable
    asides: PhraseTable


class _Listing(NamedTuple):
    """The runs so far."""

    rows: list[_Row]
    spans: list[tuple[int, int]]  # of their parts
    room: int
    news: MainNews
    costs: Costs


def tables() -> Tables:
    return Tables(connective_table(), aside_table())


@kernel
def list_runs(
    held: Held[Reading], model: Held[NewsWeights], words: Tables, cues: Ints, pool: Ints, room: int
) -> Runs:
    """Of the sentences in the pool, leaving out the runs that cannot be shown in `room` characters.

    The end of a quotation that an earlier sentence began is never cut.
    """
    reading = held.value
    weights = model.value
    prose = reading.prose
    text, clauses, x = prose
    starts, ends, _, document_bounds = reading.body.sentences
    insets = reading.body.insets
    tokens = reading.body.tokens
    costs = weights.costs
    chances = predict(weights.cuts, describe_cuts(prose, reading.main, weights.table, words.connectives))
    evidence = Evidence(text.folded, chances, x[Row.HAS_SUBJECT], costs)
    passage = Passage(text.folded, text.kinds, tokens, weights.table, words.connectives)
    news = main_news_of(prose, reading.main, costs.part_worth)
    # Numba learns the type of an empty list from a slice.
    listing = _Listing([_Row(0, 0, 0.0, 0.0, True, True, True, 0)][:0], [(0, 0)][:0], room, news, costs)
    d = sound_rows = 0
    for s in pool:
        while s >= document_bounds[d + 1]:
            d += 1
            sound_rows = 0
        runs = [Run(starts[s], ends[s], 0, 0, 0.0)]
        asides = [Aside(0, 0, 0)][:0]
        chinese = is_chinese(text.kinds, tokens.starts, tokens.bounds[s], tokens.bounds[s + 1])
        is_last_hope = not sound_rows and clauses.bounds[s] < clauses.bounds[s + 1]
        if (reading.news[s] > _WORTH_CUTTING * chinese or is_last_hope) and not cues[s] & IN_QUOTATION:
            segments, phrases = find_segments(prose, words.connectives, s, starts[s], ends[s])
            span = (starts[s], ends[s])
            is_short = ends[s] - starts[s] <= _LONGEST_WITH_ASIDES
            if is_short and chinese:
                phrases = find_phrases(text.folded, text.kinds, tokens, words.asides, s, span)
                add_chinese_asides(phrases, asides)
            elif is_short:
                add_english_asides(text, segments, phrases, asides)
            _add_cuts(evidence, passage, segments, s, chinese, cues[s] & NAMES_SPEAKER != 0, runs)
            if text.folded[ends[s] - 1] == FULL_STOP:
                _add_without_full_stop(runs, ends[s], costs.cut)
        for n in range(insets.bounds[s], insets.bounds[s + 1]):
            insert(asides, Aside(insets.starts[n], insets.ends[n], INSET))
        listed = len(listing.rows)
        _add_rows(listing, reading, s, sentence_of(text.kinds, starts[s], ends[s], asides), runs, chinese)
        for row in listing.rows[listed:]:
            sound_rows += int(row.cost < costs.last_resort)
    return _as_arrays(listing.rows, listing.spans)


@helper
def _add_without_full_stop(cuts: list[Run], end: int, cost: float) -> None:
    """It may be the one character too many."""
    for n in range(len(cuts)):
        if cuts[n].stop == end:
            cuts.append(Run(cuts[n].start, end - 1, 0, 0, cuts[n].cost + cost))


@helper
def _add_rows(
    listing: _Listing, reading: Reading, s: int, sentence: Sentence, runs: list[Run], chinese: bool
) -> None:
    """Each run as fully as it fits, and then without its trifles. Under a limit of another kind, without any aside."""
    rows, spans, room, news, costs = listing
    starts, ends, _, _ = reading.body.sentences
    text = reading.prose.text
    clause_bounds = reading.prose.clauses.bounds
    parts = np.empty((len(sentence.asides) + 3, 2), np.int64)
    leanness = (up_to(sentence, INSET), up_to(sentence, FACT if room == UNLIMITED else TRIFLE))
    for run in runs:
        has_opening = run.start == starts[s]
        stray, seam = chances_of_flaws(reading.flaws, s, run.start, run.stop)
        doubt = costs.stray * _beyond_noise(max(stray, reading.doubts.stray[s]))
        doubt += costs.seam * _beyond_noise(seam)
        doubt += costs.doubtful_start * reading.doubts.start[s] * has_opening
        fullest = 0
        for least in leanness:
            left_out = fewest_to_fit(sentence, run, least, room, parts)
            if left_out < 0:
                break
            count, length, loss = write_parts(sentence, run, left_out, parts)
            if length == fullest:
                break
            fullest = length
            for p in range(count):
                spans.append((parts[p, 0], parts[p, 1]))
            told = expected_news(news, clause_bounds[s], clause_bounds[s + 1], parts[:count], chinese)
            cost = run.cost + costs.aside * loss + doubt
            is_whole = has_opening and run.stop == ends[s] and not loss
            has_end = run.stop >= ends[s] - 1
            day = day_of_run(text.folded, text.kinds, (starts[s], ends[s]), parts[:count]) if chinese else 0
            rows.append(_Row(s, len(spans), told, cost, has_opening, has_end, is_whole, day))


@inline
def _beyond_noise(chance: float) -> float:
    """Most sound sentences are doubted a little, which should not leave room empty."""
    return max(0.0, chance - _NOISE) / (1 - _NOISE)


@helper
def _add_cuts(
    evidence: Evidence,
    passage: Passage,
    segments: Segments,
    s: int,
    chinese: bool,
    names_speaker: bool,
    cuts: list[Run],
) -> None:
    """Each run from a segment k to a segment j that can stand for sentence s, other than all of it.

    Where it `names_speaker` of an earlier quotation, its own clauses need no attribution.
    """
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
                cut = Run(segments.starts[k], segments.stops[j], 0, 0, cost)
                if j < attribution.first <= last and not names_speaker:
                    _add_attributed(cuts, cut, segments, attribution, evidence.costs, chinese)
                else:
                    cuts.append(cut)


@helper
def _add_attributed(
    cuts: list[Run], cut: Run, segments: Segments, attribution: Attribution, costs: Costs, chinese: bool
) -> None:
    """A cut that stops before the attribution: joined to that in English, and alone if it is a plain fact."""
    start, stop, _, _, cost = cut
    comma = segments.stops[attribution.first - 1]
    is_after_comma = segments.marks[attribution.first] & (COMMA_MARK | QUOTE_MARK) == COMMA_MARK
    if not chinese and stop < comma and is_after_comma:
        cuts.append(Run(start, stop, comma, segments.stops[attribution.end - 1], cost))
        if attribution.end == len(segments.ends) - 1 and not segments.marks[-1]:  # with its "on Monday."
            cuts.append(Run(start, stop, comma, segments.stops[-1], cost))
    if is_plain_fact(segments, attribution, chinese):
        cuts.append(Run(start, stop, 0, 0, cost + costs.lost_source))


@helper
def _as_arrays(rows: list[_Row], spans: list[tuple[int, int]]) -> Runs:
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
        excerpts,
        np.empty(count),
        np.empty(count),
        np.empty(count, np.bool_),
        np.empty(count, np.bool_),
        np.empty(count, np.int64),
    )
    for r, row in enumerate(rows):
        excerpts.sentences[r] = row.sentence
        excerpts.bounds[r + 1] = row.parts_end
        excerpts.fragments[r] = not row.is_whole
        runs.news[r] = row.news
        runs.costs[r] = row.cost
        runs.has_opening[r] = row.has_opening
        runs.has_end[r] = row.has_end
        runs.days[r] = row.day
    return runs
