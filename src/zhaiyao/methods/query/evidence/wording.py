"""Features of a sentence's place and wording, and of how firmly the question is matched at all."""

from enum import IntEnum

import numpy as np

from zhaiyao.analysis.cues import NEEDS_PREVIOUS, QUESTION, UNFINISHED
from zhaiyao.jit import Ints, Singles, helper
from zhaiyao.methods.query.evidence.cover import Coverage, Scope, View, dot
from zhaiyao.methods.query.evidence.lexicon import Shape, Tokens
from zhaiyao.methods.query.evidence.matching import Matches
from zhaiyao.methods.query.evidence.passages import Outline
from zhaiyao.methods.query.evidence.question import Question, TermKind
from zhaiyao.methods.query.links import PRONOUN

_FADING = 0.85  # what is left of a match one token away


class Place(IntEnum):
    LENGTH = 0
    OPENS_PASSAGE = 1
    EARLINESS = 2
    ENDS_PASSAGE = 3
    PASSAGE_SIZE = 4
    PASSAGE_COUNT = 5
    NEEDS_PREVIOUS = 6
    NEXT_NEEDS_IT = 7
    UNFINISHED = 8
    ASKS = 9
    FOLLOWS_QUESTION = 10
    OPENS_WITH_PRONOUN = 11


class Strength(IntEnum):
    """A cover is a share. These go by the weights themselves, and so tell a firm match from a chance one."""

    QUESTION_SIZE = 0
    QUESTION_WEIGHT = 1
    MATCHED_WEIGHT = 2
    PASSAGE_WEIGHT = 3
    MATCHED_PAIR_WEIGHT = 4
    HEAVIEST_MATCH = 5
    HEAVIEST_MISSING_TOKEN = 6  # from the passage
    HEAVIEST_MISSING_MEANING = 7
    COVER_ANYWHERE = 8
    TITLE_COVER = 9
    TOPIC = 10  # how near its other words are to the question's meaning as a whole
    PASSAGE_TOPIC = 11


class Answer(IntEnum):
    """Of the tokens that are not the question's. Their fit to the expected answer is 1 on average."""

    BEST_FIT = 0
    MEAN_FIT = 1
    TOTAL_FIT = 2
    BEST_FIT_NEAR_MATCH = 3
    TOTAL_FIT_NEAR_MATCH = 4
    NAMES = 5
    HAS_NUMBER = 6
    HAS_YEAR = 7
    DENSEST_MATCH = 8
    MATCHED_SHARE = 9


@helper
def place_features(tokens: Tokens, outline: Outline, passages: Ints, x: Singles) -> None:
    cues = outline.cues
    for p in range(len(passages) - 1):
        first = passages[p]
        end = passages[p + 1]
        for s in range(first, end):
            x[Place.LENGTH, s] = np.log1p(tokens.bounds[s + 1] - tokens.bounds[s])
            x[Place.OPENS_PASSAGE, s] = s == first
            x[Place.EARLINESS, s] = 1 / (1 + s - first)
            x[Place.ENDS_PASSAGE, s] = s + 1 == end
            x[Place.PASSAGE_SIZE, s] = np.log(end - first)
            x[Place.PASSAGE_COUNT, s] = np.log(min(len(passages) - 1, 50))
            x[Place.NEEDS_PREVIOUS, s] = cues[s] & NEEDS_PREVIOUS != 0
            x[Place.NEXT_NEEDS_IT, s] = s + 1 < end and cues[s + 1] & NEEDS_PREVIOUS != 0
            x[Place.OPENS_WITH_PRONOUN, s] = cues[s] & PRONOUN != 0
            x[Place.UNFINISHED, s] = cues[s] & UNFINISHED != 0
            x[Place.ASKS, s] = cues[s] & QUESTION != 0
            x[Place.FOLLOWS_QUESTION, s] = s > first and cues[s - 1] & QUESTION != 0


@helper
def strength_features(
    question: Question, matches: Matches, coverage: Coverage, passages: Ints, x: Singles
) -> None:
    matrix = matches.matrix
    kinds = question.terms.kinds
    weights = question.terms.weights
    plain = coverage.views[View.PLAIN]
    covers = coverage.features
    totals = np.zeros(TermKind.MEANING.value + 1)
    cover_anywhere = 0.0
    for term in range(len(weights)):
        totals[kinds[term]] += weights[term]
        cover_anywhere += plain[term] * coverage.passages[:, term].max()
    for p in range(len(passages) - 1):
        passage_topic = matches.topics[passages[p] : passages[p + 1]].mean()
        missing = np.zeros(len(totals))
        for term in range(len(weights)):
            missing[kinds[term]] = max(missing[kinds[term]], weights[term] * (1 - coverage.passages[p, term]))
        for s in range(passages[p], passages[p + 1]):
            heaviest = np.float32(0)
            for term in range(len(weights)):
                heaviest = max(heaviest, coverage.views[View.TOKENS, term] * matrix[s, term])
            total = totals[TermKind.TOKEN]
            x[Strength.QUESTION_SIZE, s] = np.log1p(min(question.size, 64))
            x[Strength.QUESTION_WEIGHT, s] = np.log1p(total)
            x[Strength.MATCHED_WEIGHT, s] = np.log1p(total * covers[View.PLAIN, Scope.SENTENCE, s])
            x[Strength.PASSAGE_WEIGHT, s] = np.log1p(total * covers[View.PLAIN, Scope.PASSAGE, s])
            x[Strength.MATCHED_PAIR_WEIGHT, s] = np.log1p(
                totals[TermKind.PAIR] * covers[View.PAIRS, Scope.SENTENCE, s]
            )
            x[Strength.HEAVIEST_MATCH, s] = np.log1p(total * heaviest)
            x[Strength.HEAVIEST_MISSING_TOKEN, s] = missing[TermKind.TOKEN]
            x[Strength.HEAVIEST_MISSING_MEANING, s] = missing[TermKind.MEANING]
            x[Strength.TOPIC, s] = matches.topics[s]
            x[Strength.PASSAGE_TOPIC, s] = passage_topic
            x[Strength.COVER_ANYWHERE, s] = cover_anywhere
            x[Strength.TITLE_COVER, s] = dot(plain, coverage.inherited[s])


@helper
def answer_features(tokens: Tokens, matches: Matches, weights: Singles, x: Singles) -> None:
    """`weights` are those of the TOKENS view."""
    fits = matches.fits
    nearness = np.empty(len(fits), np.float32)
    last_seen = np.full(len(weights), -1)
    for s in range(x.shape[1]):
        first = tokens.bounds[s]
        end = tokens.bounds[s + 1]
        level = 0.0
        for t in range(first, end):
            level *= _FADING
            term = matches.token_terms[t]
            if term:  # a term that comes again only makes up what has faded
                left = _FADING ** (t - last_seen[term]) if last_seen[term] >= first else 0.0
                level += weights[term] * (1 - left)
                last_seen[term] = t
                x[Answer.DENSEST_MATCH, s] = max(x[Answer.DENSEST_MATCH, s], level)
            nearness[t] = level
        level = best = total = best_near = total_near = 0.0
        others = names = 0
        for t in range(end - 1, first - 1, -1):
            level = level * _FADING + weights[matches.token_terms[t]]
            if not matches.token_terms[t]:
                others += 1
                best = max(best, fits[t])
                total += fits[t]
                best_near = max(best_near, fits[t] * (level + nearness[t]))
                total_near += fits[t] * (level + nearness[t])
                if tokens.shapes[t] == Shape.NAME:
                    names += 1
                elif tokens.shapes[t] == Shape.NUMBER:
                    x[Answer.HAS_NUMBER, s] = 1
                elif tokens.shapes[t] == Shape.YEAR:
                    x[Answer.HAS_YEAR, s] = 1
        x[Answer.BEST_FIT, s] = np.log(0.1 + best)
        x[Answer.MEAN_FIT, s] = np.log(0.1 + total / max(1, others))
        x[Answer.TOTAL_FIT, s] = np.log1p(total)
        x[Answer.BEST_FIT_NEAR_MATCH, s] = np.log(0.05 + best_near)
        x[Answer.TOTAL_FIT_NEAR_MATCH, s] = np.log(0.05 + total_near)
        x[Answer.NAMES, s] = np.log1p(names)
        x[Answer.MATCHED_SHARE, s] = 1 - others / (end - first) if end > first else 0.0
