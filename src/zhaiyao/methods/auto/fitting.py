"""`auto`'s selector under a tight limit. The main news comes first, then whatever adds most.

Each of a few runs of clauses that may tell the main news is completed greedily, and the best result wins.
Every token must earn its place, so room stays empty sooner than hold filler.
"""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.cues import NAMES_SPEAKER, NEEDS_NEXT
from zhaiyao.analysis.excerpts import Excerpts
from zhaiyao.analysis.keys import room_for, slot_of
from zhaiyao.analysis.layout import Role
from zhaiyao.analysis.ngrams import ngram_keys
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Flags, Floats, Ints, helper, inline, kernel
from zhaiyao.jit.held import Held
from zhaiyao.methods.auto.expectation import Expected
from zhaiyao.methods.auto.forecast import ArticleRanking, Forecast
from zhaiyao.methods.auto.needs import ANTECEDENT, NEXT
from zhaiyao.methods.auto.news.days import SAME_DAY, misdates
from zhaiyao.methods.auto.news.ngram_set import NgramSet, add, clear, has, new_set
from zhaiyao.methods.auto.news.references import NONE
from zhaiyao.methods.auto.news.runs import Runs, list_runs, tables
from zhaiyao.methods.auto.news.weights import read_news_weights
from zhaiyao.methods.auto.problem import Policy, Problem, policy_for, problem_of, repeat_penalty
from zhaiyao.methods.auto.weights import Constants
from zhaiyao.selection.budget import UNLIMITED, Budget, budget_for, fits
from zhaiyao.selection.repeats import Memory, compare, new_memory
from zhaiyao.task import Task

_POOL = 12  # sentences of a document whose runs are considered
_EARLY = 60  # tokens into an article, at which a first run has half of `run_early_worth`
_LACK_WITHOUT_OPENING = 0.3  # a run that has lost its 对此 or 其中 may still answer to what went before
_LACK_WITHOUT_DAY = 0.5  # of a 当天 that has no day before it
_LEAST_NOVELTY = 0.6  # the share of its bigrams that a run must add


class _Choice(NamedTuple):
    problem: Problem  # its budget is for the runs
    runs: Runs
    columns: Ints  # for each token, its unigram's column and its bigram's
    part_tokens: Ints  # for each part of a run, its first token and its end
    covered: NgramSet  # by the summary that is being tried
    counted: NgramSet  # in the run that is being weighed
    memory: Memory
    # Work space, with room for each run
    alone: Floats  # the most that it can add to any summary that does not need it
    promise: Floats
    taken: Ints
    shown: Ints  # the sentences of those that are taken


def fit(task: Task, ranking: ArticleRanking, budget: Budget) -> Excerpts:
    """For the documents in which the budget, which is for whole sentences, has room."""
    options = task.options
    assert options.limit
    pool, cues = _pool(ranking.forecast, budget.counts)
    room = options.limit if options.max_chars and not task.length else UNLIMITED
    weights = task.resources.held(read_news_weights)
    runs = list_runs(ranking.trimmed.reading, weights, tables(), cues, pool, room)
    if not len(runs.news):
        return runs.excerpts
    return runs.excerpts.take(
        _choose(ranking.forecast, policy_for(task, ranking), budget_for(task, runs.excerpts), runs)
    )


@kernel
def _pool(forecast: Held[Forecast], counts: Ints) -> tuple[Ints, Ints]:
    """The likeliest prose sentences of the documents that have room, in source order; and every sentence's cues."""
    candidates = forecast.value.candidates
    bounds = forecast.value.sentences.bounds
    is_pooled = np.zeros(len(candidates.order), np.bool_)
    for d in range(len(counts)):
        for s in candidates.order[bounds[d] : min(bounds[d] + _POOL, bounds[d + 1])]:
            has_tokens = candidates.token_bounds[s + 1] > candidates.token_bounds[s]
            is_pooled[s] = counts[d] > 0 and candidates.roles[s] <= Role.ITEM and has_tokens
    return np.nonzero(is_pooled)[0], candidates.cues


@kernel
def _choose(forecast: Held[Forecast], policy: Held[Policy], budget: Budget, runs: Runs) -> Ints:
    problem = problem_of(forecast.value, policy.value, budget)
    candidates, unigrams, bigrams, _, test = problem
    constants = policy.value.constants
    tokens = test.wording.tokens
    part_tokens = np.searchsorted(tokens.starts, np.stack((runs.excerpts.starts, runs.excerpts.ends)))
    bounds = test.sentences.bounds
    columns = np.stack((_columns(unigrams, tokens, 1), _columns(bigrams, tokens, 2)))
    width = max(len(unigrams.keys), len(bigrams.keys))
    covered = new_set(width)
    counted = new_set(width)
    memory = new_memory(test)
    chosen = np.zeros(len(runs.news), np.bool_)
    alone = np.empty(len(chosen))
    promise = np.empty(len(chosen))
    taken = np.empty(len(chosen), np.int64)
    shown = np.empty_like(taken)
    choice = _Choice(
        problem, runs, columns, part_tokens, covered, counted, memory, alone, promise, taken, shown
    )
    end = 0
    for d in range(len(bounds) - 1):
        first = end
        while end < len(chosen) and runs.excerpts.sentences[end] < bounds[d + 1]:
            end += 1
        _choose_from_document(choice, constants[candidates.languages[d]], d, first, end, chosen)
    return np.nonzero(chosen)[0]


@helper
def _columns(ngrams: Expected, tokens: Words, order: int) -> Ints:
    """Of the n-gram that starts at each token, or NONE."""
    keys = ngram_keys(tokens, order)
    _, _, _, sentence_bounds, column_bounds = ngrams.matrix
    columns = np.empty(len(keys), np.int64)
    for d in range(len(sentence_bounds) - 1):
        table = np.zeros(room_for(column_bounds[d + 1] - column_bounds[d]), np.int64)
        values = np.full(len(table), NONE)
        for c in range(column_bounds[d], column_bounds[d + 1]):
            slot = slot_of(table, ngrams.keys[c])
            table[slot] = ngrams.keys[c]
            values[slot] = c
        for t in range(tokens.bounds[sentence_bounds[d]], tokens.bounds[sentence_bounds[d + 1]]):
            columns[t] = values[slot_of(table, keys[t])]
    return columns


@inline
def _choose_from_document(choice: _Choice, k: Constants, d: int, first: int, end: int, chosen: Flags) -> None:
    """Among the runs first : end, which are those of document d."""
    budget = choice.problem.budget
    promise = choice.promise
    none = choice.taken[:0]
    clear(choice.covered)
    for r in range(first, end):
        promise[r] = choice.alone[r] = -np.inf
        if fits(budget, 0, r, r):
            gain = _gain(choice, k, d, r, none)
            dangling = _dangling_cost(choice, k, r, none, NONE)
            promise[r] = gain - k.run_room_worth * budget.costs[r] / budget.limit
            promise[r] += max(0.0, dangling - k.run_dangling_cost)  # the rest of a quotation may yet fit
            choice.alone[r] = gain + dangling - k.run_addition_cost - choice.runs.costs[r]
    best_merit = -np.inf
    for _ in range(min(int(k.run_anchors), end - first)):
        anchor = first
        for r in range(first, end):
            anchor = r if promise[r] > promise[anchor] else anchor
        if promise[anchor] == -np.inf:
            break
        promise[anchor] = -np.inf
        count, merit = _complete(choice, k, d, first, end, anchor)
        if merit > best_merit:
            best_merit = merit
            for r in range(first, end):
                chosen[r] = _is_among(choice.taken[:count], r)


@inline
def _complete(choice: _Choice, k: Constants, d: int, first: int, end: int, anchor: int) -> tuple[int, float]:
    """Take the anchor, and then more runs while any is worth it. Returns their count, and their merit."""
    budget = choice.problem.budget
    sentences = choice.runs.excerpts.sentences
    taken = choice.taken
    clear(choice.covered)
    spent = count = 0
    merit = 0.0
    last = best = anchor
    best_gain = _gain(choice, k, d, best, taken[:0])
    while best != NONE:
        taken[count] = best
        choice.shown[count] = sentences[best]
        count += 1
        merit += best_gain
        spent += budget.costs[best]
        last = max(last, best)
        _mark_covered(choice, best)
        needed = 0.0  # the most that a run can gain by being the neighbour that others lack
        for other in taken[:count]:
            needed += _dangling_cost(choice, k, other, taken[:count], NONE)
        best = NONE
        best_gain = 0.0
        for r in range(first, end if count < budget.counts[d] else first):
            if choice.alone[r] + needed <= best_gain or not fits(budget, spent, last, r):
                continue
            if _is_among(choice.shown[:count], sentences[r]):
                continue
            gain = _gain(choice, k, d, r, taken[:count])
            if gain > best_gain:
                gain -= _repeat_cost(choice, k, r, count)
            if gain > best_gain:
                best = r
                best_gain = gain
    return count, merit


@inline
def _is_among(numbers: Ints, wanted: int) -> bool:
    found = False
    for number in numbers:
        found |= number == wanted
    return found


@inline
def _gain(choice: _Choice, k: Constants, d: int, r: int, taken: Ints) -> float:
    """What run r adds to the merit of those that are taken."""
    candidates, unigrams, bigrams, _, test = choice.problem
    runs = choice.runs
    s = runs.excerpts.sentences[r]
    unigram_hits, length, _ = _new_hits(choice, unigrams, 0, r)
    bigram_hits, pairs, new_pairs = _new_hits(choice, bigrams, 1, r)
    novelty = new_pairs / max(pairs, 1) if len(taken) else 1.0
    hits = k.unigram_weight * unigram_hits + k.bigram_weight * bigram_hits
    gain = k.run_hit_weight * hits / candidates.reference_lengths[d]
    gain += k.run_news_weight * runs.news[r] * novelty
    gain -= k.run_filler_cost * length + runs.costs[r] + candidates.faults[s]
    if len(taken):
        gain -= k.run_addition_cost + runs.costs[r]  # a doubtful cut is worth less for a detail
        gain -= k.repeat_penalty * (novelty < _LEAST_NOVELTY and test.rule.theta < 1)
    else:
        tokens_before = candidates.token_bounds[s] - candidates.token_bounds[test.sentences.bounds[d]]
        gain += k.run_early_worth * _EARLY / (_EARLY + tokens_before)
    gain -= _dangling_cost(choice, k, r, taken, NONE)
    for other in taken:
        gain += _dangling_cost(choice, k, other, taken, NONE) - _dangling_cost(choice, k, other, taken, r)
        gain -= k.run_dangling_cost * misdates(runs.days[min(r, other)], runs.days[max(r, other)])
    return gain


@inline
def _new_hits(choice: _Choice, ngrams: Expected, order: int, r: int) -> tuple[float, int, int]:
    """The summed chance of the run's n-grams that the summary lacks, their count, and the count that it lacks."""
    bounds = choice.runs.excerpts.bounds
    clear(choice.counted)
    hits = 0.0
    count = new = 0
    for p in range(bounds[r], bounds[r + 1]):
        for t in range(choice.part_tokens[0, p], choice.part_tokens[1, p] - order):
            c = choice.columns[order, t]
            count += 1
            if c != NONE and not has(choice.covered, order, c):
                new += 1
                hits += ngrams.chances[c] * (not has(choice.counted, order, c))
                add(choice.counted, order, c)
    return hits, count, new


@inline
def _mark_covered(choice: _Choice, r: int) -> None:
    bounds = choice.runs.excerpts.bounds
    for order in range(2):
        for p in range(bounds[r], bounds[r + 1]):
            for t in range(choice.part_tokens[0, p], choice.part_tokens[1, p] - order):
                if choice.columns[order, t] != NONE:
                    add(choice.covered, order, choice.columns[order, t])


@inline
def _dangling_cost(choice: _Choice, k: Constants, r: int, taken: Ints, added: int) -> float:
    """Of run r, beside the runs that are taken and the added one."""
    candidates = choice.problem.candidates
    s = choice.runs.excerpts.sentences[r]
    days = choice.runs.days
    is_first = added == NONE or added > r
    is_dated = not is_first and days[added] > 0
    for other in taken:
        is_first &= other >= r
        is_dated |= other < r and days[other] > 0
    lack = candidates.reliances[s] * _lack(choice, r, taken, added)
    lack += _LACK_WITHOUT_DAY * (abs(days[r]) == SAME_DAY and not is_dated)
    return k.run_lead_cost * candidates.needs_lead[s] * is_first + k.run_dangling_cost * lack


@inline
def _lack(choice: _Choice, r: int, taken: Ints, added: int) -> float:
    """How much run r needs a sentence that neither the runs that are taken nor the added one show."""
    runs = choice.runs
    sentences = runs.excerpts.sentences
    needs = choice.problem.candidates.needs[sentences[r]]
    cues = choice.problem.candidates.cues[sentences[r]]
    lack = 0.0
    for n in range(len(needs)):
        is_for_its_end = cues & (NEEDS_NEXT if n == NEXT else NAMES_SPEAKER * (n == ANTECEDENT)) != 0
        if needs[n] == NONE or (is_for_its_end and not runs.has_end[r]):
            continue
        is_shown = added != NONE and _stands_for(runs, added, needs[n], sentences[r])
        for other in taken:
            is_shown |= _stands_for(runs, other, needs[n], sentences[r])
        if not is_shown:
            lack = max(
                lack, 1.0 if n == NEXT or is_for_its_end or runs.has_opening[r] else _LACK_WITHOUT_OPENING
            )
    return lack


@inline
def _stands_for(runs: Runs, r: int, needed: int, needing: int) -> bool:
    """A neighbour may point to anything in a sentence. From further off, it is the subject that is meant."""
    is_enough = bool(runs.has_end[r]) or needed < needing - 1
    return runs.excerpts.sentences[r] == needed and bool(runs.has_opening[r]) and is_enough


@inline
def _repeat_cost(choice: _Choice, k: Constants, r: int, count: int) -> float:
    test = choice.problem.test
    compare(test, choice.memory, choice.runs.excerpts.sentences[r], choice.shown[:count])
    highest = 0.0
    for n in range(count):
        highest = max(highest, choice.memory.likenesses[n])
    return repeat_penalty(test, k, highest)
