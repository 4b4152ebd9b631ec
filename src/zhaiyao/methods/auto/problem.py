"""What `auto`'s two selectors share: the forecast, the budget and the test for repeats."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.counts import Sparse
from zhaiyao.analysis.similarity import MEASURE_NUMBERS, Measure, Vectors, sizes_of
from zhaiyao.jit import helper, inline
from zhaiyao.jit.held import Held
from zhaiyao.methods.auto.expectation import Expected
from zhaiyao.methods.auto.forecast import ArticleRanking, Candidates, Forecast
from zhaiyao.methods.auto.weights import Constants, read_constants
from zhaiyao.models.resources import Resources
from zhaiyao.options import Options
from zhaiyao.selection.budget import Budget, most_sentences
from zhaiyao.selection.repeats import Facts, RepeatTest, Rule, redundancy_asked, rule_from
from zhaiyao.task import Task

MEASURES: dict[str | None, Measure] = {"cosine": "cosine", "mmr": "cosine", "jaccard": "jaccard"}
_USUAL_BIGRAM_WEIGHT = 2.5  # where hits weigh more, so must diversity, or it would do nothing


class Policy(NamedTuple):
    """How a selector weighs sentences and compares them."""

    constants: tuple[Constants, ...]
    rule: Rule
    measure: int  # for bigrams
    embeddings: Vectors  # if there are any, they are compared instead
    # The count of sentences that is asked for, as `counted_budget` takes it
    most: int
    ratio: float


class Problem(NamedTuple):
    candidates: Candidates
    unigrams: Expected  # a chance becomes zero once the summary has that n-gram
    bigrams: Expected
    budget: Budget
    test: RepeatTest


def policy_for(task: Task, ranking: ArticleRanking) -> Held[Policy]:
    embedder = task.resources.embedder
    policy = task.resources.made(_policy, task.options, embedder is not None)
    if embedder and (embeddings := task.on(ranking.trimmed.batch).embeddings):
        return Held(policy.value._replace(embeddings=embeddings))
    return policy


def _policy(resources: Resources, options: Options, has_embedder: bool) -> Held[Policy]:
    redundancy = redundancy_asked(options)
    constants = resources.load(read_constants)
    rule = rule_from(options, has_embedder, constants[0].theta, redundancy)  # every language has the same θ
    zero = np.zeros(1, np.int64)
    no_embeddings = Vectors(Sparse(zero, zero[:0], np.empty(0), zero, zero), np.empty(0), 0)
    measure = MEASURE_NUMBERS[MEASURES.get(redundancy, "containment")]
    return Held(
        Policy(constants, rule, measure, no_embeddings, most_sentences(options), options.ratio or 0.0)
    )


@helper
def problem_of(forecast: Forecast, policy: Policy, budget: Budget) -> Problem:
    candidates, unigrams, bigrams, characters, sentences, wording = forecast
    compared = policy.embeddings
    if not len(compared.sizes):
        compared = Vectors(bigrams.matrix, sizes_of(bigrams.matrix, policy.measure), policy.measure)
    test = RepeatTest(policy.rule, compared, characters, sentences, Facts.CONFLICTING.value, wording)
    return Problem(candidates, _copied(unigrams), _copied(bigrams), budget, test)


@helper
def _copied(ngrams: Expected) -> Expected:
    return Expected(ngrams.matrix, ngrams.keys, ngrams.chances.copy())


@inline
def repeat_penalty(test: RepeatTest, k: Constants, likeness: float) -> float:
    if likeness > test.rule.theta:
        return k.repeat_penalty
    return test.rule.diversity * likeness * max(1.0, k.bigram_weight / _USUAL_BIGRAM_WEIGHT)
