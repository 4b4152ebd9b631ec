"""Which of a question's terms each sentence has, and which of its tokens look like the answer."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.keys import value_of
from zhaiyao.jit import Ints, Singles, helper, inline, kernel
from zhaiyao.methods.query.evidence.lexicon import Lexicon, Tokens, pair_key, word_at
from zhaiyao.methods.query.evidence.question import MOST_PIECES, Question, find_pieces

_UNRELATED = 0.35  # the cosine up to which two words do not match at all


class Matches(NamedTuple):
    matrix: Singles  # sentences × terms, from 0 to 1
    token_terms: Ints  # for each token, the TOKEN term that it is, or 0
    token_weights: Singles  # the weight of the terms that start in it
    answer_scores: Singles  # the log of how well it suits the expected answer, but for a constant


@kernel
def match(tokens: Tokens, question: Question, lexicon: Lexicon) -> Matches:
    size = len(tokens.keys)
    matrix = np.zeros((len(tokens.bounds) - 1, len(question.terms.kinds)), np.float32)
    matches = Matches(
        matrix, np.zeros(size, np.int64), np.zeros(size, np.float32), np.zeros(size, np.float32)
    )
    _match_spellings(tokens, question, matches)
    _match_meanings(tokens, question, lexicon, matches)
    return matches


@helper
def _match_spellings(tokens: Tokens, question: Question, out: Matches) -> None:
    table = question.terms.table
    weights = question.terms.weights
    pieces = np.empty(MOST_PIECES, np.int64)
    for s in range(len(out.matrix)):
        end = tokens.bounds[s + 1]
        for t in range(tokens.bounds[s], end):
            key = tokens.keys[t]
            term = value_of(table, key)
            out.token_terms[t] = term
            following = t + 1
            while term:  # the token, then the pair that it starts, then the triple
                out.matrix[s, term] = 1
                out.token_weights[t] += weights[term]
                if following == end:
                    break
                key = pair_key(key, tokens.keys[following])
                term = value_of(table, key)
                following += 1
            for k in range(find_pieces(tokens, t, pieces)):
                term = value_of(table, pieces[k])
                if term:
                    out.matrix[s, term] = 1
                    out.token_weights[t] += weights[term]


@helper
def _match_meanings(tokens: Tokens, question: Question, lexicon: Lexicon, out: Matches) -> None:
    """Each distinct word is compared once, with every MEANING and with the expected answer."""
    first = question.first_meaning
    count = len(question.terms.kinds) - first
    dimensions = lexicon.vectors.shape[1]
    asked = np.empty((count + 1, dimensions), np.float32)
    for d in range(dimensions):
        for k in range(count):
            row = question.terms.rows[first + k]
            asked[k, d] = lexicon.vectors[row, d] * lexicon.scales[row]
        asked[count, d] = question.answer[d]
    places = np.zeros(len(lexicon.idf), np.int32)  # of each word that has been compared, in `products`
    products = np.empty((min(len(tokens.keys), len(places)) + 1, count + 1), np.float32)
    products[0] = 0
    vector = np.empty(dimensions, np.float32)
    compared = 0
    for s in range(len(out.matrix)):
        cosines = out.matrix[s, first:]
        for t in range(tokens.bounds[s], tokens.bounds[s + 1]):
            row = word_at(tokens, t)
            if row and not places[row]:
                compared += 1
                places[row] = compared
                _compare(lexicon, row, asked, vector, products[compared])
            place = places[row]
            for k in range(count):
                cosines[k] = max(cosines[k], products[place, k])
            out.answer_scores[t] = products[place, count] + question.answer[dimensions + tokens.shapes[t]]
        for k in range(count):
            is_spelled_alike = out.matrix[s, question.terms.spellings[first + k]]
            cosines[k] = max(is_spelled_alike, (cosines[k] - _UNRELATED) / (1 - _UNRELATED))


@inline
def _compare(lexicon: Lexicon, row: int, asked: Singles, vector: Singles, products: Singles) -> None:
    scale = lexicon.scales[row]
    for d in range(len(vector)):
        vector[d] = np.float32(lexicon.vectors[row, d]) * scale
    for k in range(len(asked)):
        product = np.float32(0)
        for d in range(len(vector)):
            product += asked[k, d] * vector[d]
        products[k] = product
