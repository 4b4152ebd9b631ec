"""What `auto`'s two selectors share: the forecast, the budget and the test for repeats."""

from functools import cache
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.counts import Sparse
from zhaiyao.analysis.similarity import MEASURE_NUMBERS, Measure, Vectors, sizes_of, vectors
from zhaiyao.jit import helper, inline
from zhaiyao.jit.held import Held
from zhaiyao.methods.auto.forecast import Candidates, Expected, Forecast, Prediction
from zhaiyao.methods.auto.weights import Constants, Weights, read_weights
from zhaiyao.selection.budget import Budget
from zhaiyao.selection.repeats import Facts, RepeatTest, Rule, redundancy_asked, rule_for
from zhaiyao.task import Task

MEASURES: dict[str | None, Measure] = {"cosine": "cosine", "mmr": "cosine", "jaccard": "jaccard"}


class Request(NamedTuple):
    """What Python hands to a selector's kernel."""

    prediction: Held[Prediction]
    weights: Held[Weights]
    embeddings: Held[Vectors]  # empty, if sentences are compared by their bigrams
    measure: int  # for those
    rule: Rule
    has_own_theta: bool  # else each language has the model's, if that is higher


class Problem(NamedTuple):
    candidates: Candidates
    unigrams: Expected  # a chance becomes zero once the summary has that n-gram
    bigrams: Expected
    budget: Budget
    test: RepeatTest


def request_for(task: Task, forecast: Forecast) -> Request:
    redundancy = redundancy_asked(task.options)
    embeddings = task.resources.embedder and task.on(forecast.trimmed.batch).embeddings
    return Request(
        forecast.prediction,
        task.resources.held(read_weights),
        Held(embeddings) if embeddings else _no_embeddings(),
        MEASURE_NUMBERS[MEASURES.get(redundancy, "containment")],
        rule_for(task, redundancy=redundancy),
        redundancy is not None or task.options.theta is not None,
    )


@cache
def _no_embeddings() -> Held[Vectors]:
    zero = np.zeros(1, np.int64)
    return Held(vectors(Sparse(zero, zero[:0], np.empty(0), zero, zero), "cosine"))


@helper
def problem_of(request: Request, budget: Budget) -> Problem:
    candidates, unigrams, bigrams, characters, sentences, wording = request.prediction.value
    compared = request.embeddings.value
    if not len(compared.sizes):
        compared = Vectors(bigrams.matrix, sizes_of(bigrams.matrix, request.measure), request.measure)
    test = RepeatTest(request.rule, compared, characters, sentences, Facts.CONFLICTING.value, wording)
    return Problem(candidates, _copied(unigrams), _copied(bigrams), budget, test)


@helper
def _copied(ngrams: Expected) -> Expected:
    return Expected(ngrams.matrix, ngrams.keys, ngrams.chances.copy())


@helper
def under(problem: Problem, k: Constants, has_own_theta: bool) -> Problem:
    """The problem, for a document whose language has these constants."""
    candidates, unigrams, bigrams, budget, (rule, compared, characters, sentences, facts, wording) = problem
    own = Rule(rule.theta if has_own_theta else max(rule.theta, k.theta), rule.diversity)
    test = RepeatTest(own, compared, characters, sentences, facts, wording)
    return Problem(candidates, unigrams, bigrams, budget, test)


@inline
def repeat_penalty(test: RepeatTest, k: Constants, likeness: float) -> float:
    return k.repeat_penalty if likeness > test.rule.theta else test.rule.diversity * likeness
