"""A query as weighted terms, and the kind of answer that it expects."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import BLANK
from zhaiyao.analysis.keys import EMPTY, SEED, Table, extend, slot_of, value_of
from zhaiyao.jit import Codes, Ints, Singles, helper, inline, kernel, signed, unsigned
from zhaiyao.methods.query.evidence.lexicon import Lexicon, Shape, Tokens, chained_key

MOST_PIECES = 64  # of one token

_PIECE = 4  # letters
_LETTER_BITS = 15
_LAST_THREE = (1 << (_PIECE - 1) * _LETTER_BITS) - 1
_MOST_TOKENS = 64  # of a longer query, only the heaviest count
_MOST_TERMS = 320
_TABLE_SIZE = 2048
_HEAVIEST_NUMBER = 4.0
_HEAVIEST_BY_LENGTH = 7
_HAN_WEIGHT = 4.0
_STOP_WORD_WEIGHT = 0.5
_LIGHTEST_MEANING = 0.5
_NEARNESS = 0.8  # for each token between a term and the question word


class TermKind(IntEnum):
    """How a term is matched."""

    TOKEN = 0
    PAIR = 1  # of adjacent tokens
    PIECE = 2  # four letters of a word, or three Han characters
    MEANING = 3  # a word of like meaning matches in part


class QuestionWords(NamedTuple):
    """What training learns of the words that questions use."""

    recalls: Singles  # for each row of the lexicon, the chance that a question's word is in its passage too
    cues: Table  # tokens and pairs such as "when" and 多长, to their rows of `answers`
    answers: Singles  # what each cue expects: a direction among word vectors, then a weight for each Shape


class Terms(NamedTuple):
    """Term 0 stands for no match, and weighs nothing."""

    table: Table  # from a key to its term
    kinds: Ints
    weights: Singles
    nearness: Singles  # to the question word, beside which the answer often stands
    rows: Ints  # of a MEANING, in the lexicon
    spellings: Ints  # of a MEANING, the TOKEN or PAIR that is the same word


class Question(NamedTuple):
    terms: Terms
    first_meaning: int  # they are the last terms
    answer: Singles  # as a row of `QuestionWords.answers`
    size: int  # in tokens


@helper
def _token_weights(query: Tokens, is_stop_word: Ints, lexicon: Lexicon, words: QuestionWords) -> Singles:
    """IDF × recall: "what" and "name" are rare in text, but an answer seldom repeats them.

    In a language that the lexicon does not cover, long words are taken to be the rare ones.
    """
    weights = np.empty(query.bounds[1], np.float32)
    for t in range(len(weights)):
        if not len(is_stop_word):
            weights[t] = lexicon.idf[query.rows[t]] * words.recalls[query.rows[t]]
            if query.shapes[t] == Shape.NUMBER:
                weights[t] = min(weights[t], _HEAVIEST_NUMBER)
        elif is_stop_word[t]:
            weights[t] = _STOP_WORD_WEIGHT
        elif query.shapes[t] == Shape.HAN:
            weights[t] = _HAN_WEIGHT
        else:
            weights[t] = min(query.ends[t] - query.starts[t], _HEAVIEST_BY_LENGTH)
    if len(weights) > _MOST_TOKENS:
        _keep_heaviest(weights)
    return weights


@helper
def _keep_heaviest(weights: Singles) -> None:
    is_kept = np.zeros(len(weights), np.bool_)
    for _ in range(_MOST_TOKENS):
        heaviest = -1
        for t in range(len(weights)):
            if not is_kept[t] and (heaviest < 0 or weights[t] > weights[heaviest]):
                heaviest = t
        is_kept[heaviest] = True
    for t in range(len(weights)):
        weights[t] *= is_kept[t]


@helper
def read_question(query: Tokens, is_stop_word: Ints, lexicon: Lexicon, words: QuestionWords) -> Question:
    """The query is the first sentence of these tokens. `is_stop_word` is empty if the lexicon covers them."""
    weights = _token_weights(query, is_stop_word, lexicon, words)
    size = len(weights)
    table = Table(np.zeros(_TABLE_SIZE, np.int64), np.zeros(_TABLE_SIZE, np.int64))
    numbers = np.zeros((3, _MOST_TERMS), np.int64)
    shares = np.zeros((2, _MOST_TERMS), np.float32)
    terms = Terms(table, numbers[0], shares[0], shares[1], numbers[1], numbers[2])
    recalls = np.ones(size + 1, np.float32)
    question_word = 0
    for t in range(size):
        recalls[t] = words.recalls[query.rows[t]]
        if recalls[t] < recalls[question_word]:
            question_word = t
    count = 1
    keys = query.keys
    for t in range(size):
        distance = abs(t - question_word)
        count = _add(terms, count, keys[t], TermKind.TOKEN, weights[t], _NEARNESS**distance)
        if t + 1 < size:
            weight = np.sqrt(weights[t] * weights[t + 1])
            if weight and _starts_han_word(query, t):
                weight = lexicon.idf[query.words[t]] * min(recalls[t], recalls[t + 1])
            nearness = _NEARNESS ** min(distance, abs(t + 1 - question_word))
            count = _add(terms, count, chained_key(keys[t], keys[t + 1]), TermKind.PAIR, weight, nearness)
    count = _add_pieces(terms, count, query, weights)
    first_meaning = count
    count = _add_meanings(terms, count, query, size)
    used = Terms(
        table,
        terms.kinds[:count],
        terms.weights[:count],
        terms.nearness[:count],
        terms.rows[:count],
        terms.spellings[:count],
    )
    return Question(used, first_meaning, _expected_answer(keys[:size], words), size)


@inline
def _starts_han_word(query: Tokens, t: int) -> bool:
    return query.words[t] != 0 and query.words[t] != query.rows[t]


@inline
def _add(terms: Terms, count: int, key: int, kind: TermKind, weight: float, nearness: float) -> int:
    """Add a term unless it is there already, and return the new count. Room is left for meanings."""
    slot = slot_of(terms.table.keys, key)
    if terms.table.keys[slot] != EMPTY or weight == 0 or count == _MOST_TERMS - _MOST_TOKENS:
        return count
    terms.table.keys[slot] = key
    terms.table.values[slot] = count
    terms.kinds[count] = kind
    terms.weights[count] = weight
    terms.nearness[count] = nearness
    return count + 1


@helper
def _add_pieces(terms: Terms, count: int, query: Tokens, weights: Singles) -> int:
    """They match across misspellings, compounds, and endings that no stemmer has removed."""
    keys = query.keys
    pieces = np.empty(MOST_PIECES, np.int64)
    for t in range(len(weights)):
        if query.shapes[t] == Shape.HAN and t + 2 < len(weights):
            triple = chained_key(chained_key(keys[t], keys[t + 1]), keys[t + 2])
            weight = (weights[t] * weights[t + 1] * weights[t + 2]) ** (1 / 3)
            count = _add(terms, count, triple, TermKind.PIECE, weight, 0.0)
        is_word = query.shapes[t] <= Shape.NAME
        found = find_pieces(query.folded, query.starts[t], query.ends[t], pieces) if is_word else 0
        for k in range(found):
            count = _add(terms, count, pieces[k], TermKind.PIECE, weights[t] / found**0.7, 0.0)
    return count


@inline
def _add_meanings(terms: Terms, count: int, query: Tokens, size: int) -> int:
    first = count
    for t in range(size):
        if _starts_han_word(query, t):
            spelling = value_of(terms.table, chained_key(query.keys[t], query.keys[t + 1]))
        elif t and _starts_han_word(query, t - 1):
            continue
        else:
            spelling = value_of(terms.table, query.keys[t])
        is_new = True
        for earlier in range(first, count):
            is_new = is_new and terms.spellings[earlier] != spelling
        if is_new and terms.weights[spelling] > _LIGHTEST_MEANING and count < _MOST_TERMS:
            terms.kinds[count] = TermKind.MEANING
            terms.weights[count] = terms.weights[spelling]
            terms.rows[count] = query.words[t]
            terms.spellings[count] = spelling
            count += 1
    return count


@inline
def find_pieces(folded: Codes, start: int, end: int, pieces: Ints) -> int:
    """Put the key of each run of a word's letters in `pieces`, and count them. A blank stands at each end."""
    count = 0
    packed = BLANK
    for i in range(start, min(end + 1, start + len(pieces))):
        code = signed(folded[unsigned(i)]) if i < end else BLANK
        packed = (packed & _LAST_THREE) << _LETTER_BITS ^ code
        if i - start >= _PIECE - 2 or (i == end and not count):
            pieces[unsigned(count)] = extend(SEED, packed)
            count += 1
    return count


@kernel
def cue_keys(keys: Ints) -> Ints:
    """What may be a cue in a query: each token, and then each pair."""
    cues = np.empty(max(0, 2 * len(keys) - 1), np.int64)
    for t in range(len(keys)):
        cues[t] = keys[t]
        if t:
            cues[len(keys) + t - 1] = chained_key(keys[t - 1], keys[t])
    return cues


@helper
def _expected_answer(keys: Ints, words: QuestionWords) -> Singles:
    """The sum of what its cues expect. Row 0 holds what every question does."""
    answer = words.answers[0].copy()
    is_counted = np.zeros(len(words.answers), np.bool_)
    is_counted[0] = True
    for key in cue_keys(keys):
        cue = value_of(words.cues, key)
        if not is_counted[cue]:
            is_counted[cue] = True
            for d in range(len(answer)):
                answer[d] += words.answers[cue, d]
    return answer
