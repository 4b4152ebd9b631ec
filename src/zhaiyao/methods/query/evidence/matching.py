"""Which of a question's terms each sentence has, and which of its tokens look like the answer."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhaiyao.analysis.keys import value_of
from zhaiyao.jit import Ints, Singles, elementwise, helper, inline, unsigned
from zhaiyao.methods.query.evidence.lexicon import DIMENSIONS, Lexicon, Shape, Tokens, chained_key
from zhaiyao.methods.query.evidence.question import MOST_PIECES, Question, Terms, find_pieces

_UNRELATED = 0.35  # the cosine up to which two words do not match at all
_LEVELS = 1024  # to a unit, where a vector is rounded to whole numbers
_LARGEST_EXPONENT = 30  # so that the product of two exponentials fits single precision
# The last two columns of a word's products.
_TOPIC = -2
_ANSWER = -1


class Matches(NamedTuple):
    matrix: Singles  # sentences × terms, from 0 to 1
    token_terms: Ints  # for each token, the TOKEN term that it is, or 0
    token_weights: Singles  # the weight of the terms that start in it
    fits: Singles  # how well it suits the expected answer; 1 on average
    topics: Singles  # for each sentence, how near its unmatched words are to the question's mean vector


@helper
def match(tokens: Tokens, question: Question, lexicon: Lexicon) -> Matches:
    size = len(tokens.keys)
    matrix = np.zeros((len(tokens.bounds) - 1, len(question.terms.kinds)), np.float32)
    per_token = np.zeros((2, size), np.float32)
    matches = Matches(
        matrix, np.zeros(size, np.int64), per_token[0], per_token[1], np.zeros(len(matrix), np.float32)
    )
    _match_spellings(tokens, question.terms, np.empty(MOST_PIECES, np.int64), matches)
    places, products = _compare_words(tokens.words, question, lexicon)
    _match_meanings(tokens, question, places, products, matches)
    _match_topic(tokens, lexicon.idf, places, products, matches)
    return matches


@inline
def _match_spellings(tokens: Tokens, terms: Terms, pieces: Ints, out: Matches) -> None:
    table = terms.table
    keys = tokens.keys
    for s in range(len(out.matrix)):
        matched = out.matrix[s]
        end = unsigned(tokens.bounds[s + 1])
        for t in range(unsigned(tokens.bounds[s]), end):
            key = keys[t]
            term = value_of(table, key)
            out.token_terms[t] = term
            last = t
            while term:  # the token, then the pair that it starts, then the triple
                matched[unsigned(term)] = 1
                out.token_weights[t] += terms.weights[unsigned(term)]
                last += unsigned(1)
                if last == end:
                    break
                key = chained_key(key, keys[last])
                term = value_of(table, key)
            if tokens.shapes[t] <= Shape.NAME:
                count = find_pieces(tokens.folded, tokens.starts[t], tokens.ends[t], pieces)
                for k in range(unsigned(count)):
                    term = value_of(table, pieces[k])
                    if term:
                        matched[term] = 1
                        out.token_weights[t] += terms.weights[term]


@helper
def _compare_words(words: Ints, question: Question, lexicon: Lexicon) -> tuple[Ints, Singles]:
    """Each distinct word is compared once.

    Returns each token's row in the products. That row has its cosine with each MEANING and with their mean,
    and last the exponential of its product with the expected answer.
    """
    places = np.empty(len(words), np.int64)
    distinct = np.empty(len(words) + 1, np.int64)
    seen = np.zeros(len(lexicon.idf), np.int32)  # a word's place, plus 1
    count = 0
    for t in range(unsigned(len(words))):  # without a branch, which could not be predicted
        row = unsigned(words[t])
        is_new = int(seen[row] == 0)
        distinct[unsigned(count)] = words[t]
        count += is_new
        seen[row] += count * is_new
        places[t] = seen[row] - 1
    asked = _asked_vectors(question, lexicon)
    products = np.empty((count, len(asked)), np.float32)
    _multiply(lexicon, distinct[:count], asked, products)
    for k in elementwise(count):
        products[k, _ANSWER] = np.exp(np.minimum(products[k, _ANSWER], np.float32(_LARGEST_EXPONENT)))
    return places, products


@helper
def _asked_vectors(question: Question, lexicon: Lexicon) -> NDArray[np.int16]:
    """Those of the meanings and of their weighted mean, at length 1; and that of the expected answer."""
    rows = question.terms.rows[question.first_meaning :]
    weights = question.terms.weights[question.first_meaning :]
    asked = np.empty((len(rows) + 2, DIMENSIONS), np.int16)
    mean = np.zeros(DIMENSIONS, np.float32)
    for m in range(len(rows)):
        for d in elementwise(DIMENSIONS):
            unit = lexicon.vectors[rows[m], d] * lexicon.scales[rows[m]]
            asked[m, d] = unit * _LEVELS
            mean[d] += weights[m] * unit
    square = 1e-6
    for d in range(DIMENSIONS):
        square += mean[d] * mean[d]
    for d in elementwise(DIMENSIONS):
        asked[_TOPIC, d] = mean[d] * _LEVELS / np.sqrt(square)
        asked[_ANSWER, d] = question.answer[d] * _LEVELS
    return asked


@inline
def _multiply(lexicon: Lexicon, rows: Ints, asked: NDArray[np.int16], out: Singles) -> None:
    """out = these words' unit vectors × askedᵀ. Whole numbers multiply fastest, and BLAS would start threads."""
    vectors = lexicon.vectors
    for j in range(unsigned(len(asked))):
        for k in elementwise(unsigned(len(rows))):
            row = unsigned(rows[k])
            product = np.int32(0)
            for d in range(DIMENSIONS):
                product = np.int32(product + np.int32(vectors[row, d]) * np.int32(asked[j, d]))
            out[k, j] = np.float32(product) * lexicon.scales[row] * np.float32(1 / _LEVELS)


@inline
def _match_topic(tokens: Tokens, idf: Singles, places: Ints, products: Singles, out: Matches) -> None:
    """Σ idf × cosine / √Σ idf², which is the cosine of the sum if the words are unrelated to each other."""
    topic = unsigned(products.shape[1] + _TOPIC)
    for s in range(len(out.topics)):
        total = np.float32(0)
        square = np.float32(1)
        for t in range(unsigned(tokens.bounds[s]), unsigned(tokens.bounds[s + 1])):
            is_other_word = (tokens.words[t] != 0) & (out.token_terms[t] == 0)
            weight = idf[unsigned(tokens.words[t])] * np.float32(is_other_word)
            total += weight * products[unsigned(places[t]), topic]
            square += weight * weight
        out.topics[s] = total / np.sqrt(square)


@helper
def _match_meanings(
    tokens: Tokens, question: Question, places: Ints, products: Singles, out: Matches
) -> None:
    first = question.first_meaning
    count = unsigned(products.shape[1] + _TOPIC)
    answer = unsigned(products.shape[1] + _ANSWER)
    by_shape = np.exp(np.minimum(question.answer[DIMENSIONS:], np.float32(_LARGEST_EXPONENT)))
    total = 1e-30
    for s in range(len(out.matrix)):
        cosines = out.matrix[s, first:]
        for t in range(unsigned(tokens.bounds[s]), unsigned(tokens.bounds[s + 1])):
            own = products[unsigned(places[t])]
            for k in elementwise(count):
                cosines[k] = np.fmax(cosines[k], own[k])
            out.fits[t] = own[answer] * by_shape[unsigned(tokens.shapes[t])]
            total += out.fits[t]
        for m in range(len(cosines)):
            is_spelled_alike = out.matrix[s, question.terms.spellings[first + m]]
            cosines[m] = max(is_spelled_alike, (cosines[m] - _UNRELATED) / (1 - _UNRELATED))
    scale = np.float32(len(places) / total)
    for t in elementwise(len(places)):
        out.fits[t] *= scale
