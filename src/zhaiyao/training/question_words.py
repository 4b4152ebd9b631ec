"""Learn which words of a question its answer repeats, and what kind of answer the others ask for."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.keys import look_up, table_of
from zhaiyao.analysis.words import find_tokens
from zhaiyao.jit import Flags, Ints, Singles
from zhaiyao.languages import ENGLISH
from zhaiyao.methods.query.evidence.features import as_sentences
from zhaiyao.methods.query.evidence.lexicon import Lexicon, Shape, Tokens, describe, stemmed
from zhaiyao.methods.query.evidence.question import QuestionWords, cue_keys
from zhaiyao.training.questions import Case

_USUAL_RECALL = 0.78
_PRIOR_COUNT = 10  # questions' worth of belief in the usual recall
_ASKING_RECALL = 0.3  # a word that passages repeat less often than this is a question word
_CUE_RECALL = 0.75
_FEWEST_FOR_TOKEN = 40  # questions
_FEWEST_FOR_PAIR = 12
_LONGEST_ANSWER = 20  # tokens
_EPOCHS = 2
_RATE = 0.6
_VECTOR_LENGTH = 2.0  # while fitting, which gives meanings a faster rate than shapes


class Sample(NamedTuple):
    """A question and its passage."""

    cues: Ints  # the keys of the query's tokens, and then of its pairs
    rows: Ints  # of the query's tokens
    is_repeated: Flags  # whether the passage has each of them
    # For each token of the passage that is not in the query:
    words: Ints
    shapes: Ints
    is_answer: Flags


class Fitted(NamedTuple):
    cues: Ints  # the keys in `words.cues`, by row
    words: QuestionWords


def tokens_of(texts: Sequence[str], lexicon: Lexicon) -> Tokens:
    """Of Chinese or English texts, with each as one sentence."""
    characters, sentences = as_sentences(texts)
    return describe(
        characters, stemmed(characters, find_tokens(characters, sentences), ENGLISH), lexicon.rows
    )


def sample_of(case: Case, lexicon: Lexicon) -> Sample:
    right = case.right_passages()
    tokens = tokens_of([case.query, *(passage.text for passage in right)], lexicon)
    size, end = tokens.bounds[1:3]
    query = tokens.keys[:size]
    offset = len(case.query) + 2  # each text has a line feed before it
    is_answer = np.zeros(len(tokens.keys), np.bool_)
    for start, stop in () if case.needs_all else right[0].evidence:
        inside = (tokens.starts >= offset + start) & (tokens.ends <= offset + stop + 1)
        is_answer |= inside & (inside.sum() <= _LONGEST_ANSWER)
    others = size + np.flatnonzero(~np.isin(tokens.keys[size:end], query))
    is_repeated = np.isin(query, tokens.keys[size:])
    return Sample(
        cue_keys(query),
        tokens.rows[:size],
        is_repeated,
        tokens.words[others],
        tokens.shapes[others],
        is_answer[others],
    )


def fit_question_words(samples: Sequence[Sample], lexicon: Lexicon, rng: np.random.Generator) -> Fitted:
    rows = np.concatenate([sample.rows for sample in samples])
    counts = np.bincount(rows, minlength=len(lexicon.idf))
    repeats = np.bincount(rows, np.concatenate([sample.is_repeated for sample in samples]), len(counts))
    recalls = ((repeats + _PRIOR_COUNT * _USUAL_RECALL) / (counts + _PRIOR_COUNT)).astype(np.float32)
    recalls[(counts < _PRIOR_COUNT) | (np.arange(len(counts)) == 0)] = _USUAL_RECALL
    cues = _common_cues(samples, recalls)
    table = table_of(cues, np.arange(1, len(cues) + 1))
    answered = [
        (sample, np.union1d([0], look_up(table, sample.cues))) for sample in samples if sample.is_answer.any()
    ]
    return Fitted(cues, QuestionWords(recalls, table, _fit_answers(answered, len(cues) + 1, lexicon, rng)))


def _common_cues(samples: Sequence[Sample], recalls: Singles) -> Ints:
    """Tokens that passages often do not repeat, and pairs that hold a question word."""
    tokens = Counter[int]()
    pairs = Counter[int]()
    for sample in samples:
        own = recalls[sample.rows]
        tokens.update(sample.cues[: len(own)][own < _CUE_RECALL].tolist())
        pairs.update(sample.cues[len(own) :][np.minimum(own[1:], own[:-1]) < _ASKING_RECALL].tolist())
    cues = [key for key, count in tokens.items() if count >= _FEWEST_FOR_TOKEN]
    cues += [key for key, count in pairs.items() if count >= _FEWEST_FOR_PAIR]
    return np.array(cues, np.int64)


def _fit_answers(
    answered: Sequence[tuple[Sample, Ints]], count: int, lexicon: Lexicon, rng: np.random.Generator
) -> Singles:
    """AdaGrad on P(token t is the answer) ∝ exp(Σ answers[cue] · [vector of t, shape of t])."""
    vectors = lexicon.vectors * (_VECTOR_LENGTH * lexicon.scales[:, None])
    shapes = np.eye(len(Shape), dtype=np.float32)
    answers = np.zeros((count, vectors.shape[1] + len(Shape)), np.float32)
    squares = np.full((count, 1), 8, np.float32)  # from 0, a rare cue's first step would be too long
    for _ in range(_EPOCHS):
        for k in rng.permutation(len(answered)):
            sample, cues = answered[k]
            x = np.concatenate([vectors[sample.words], shapes[sample.shapes]], axis=1)
            scores = x @ answers[cues].sum(axis=0)
            chances = np.exp(scores - scores.max())
            # One telling token is enough, so the likelier tokens of an answer count for more.
            target = sample.is_answer * np.sqrt(chances + 1e-9)
            gradient = (target / target.sum() - chances / chances.sum()) @ x
            squares[cues] += gradient @ gradient
            answers[cues] += _RATE / np.sqrt(squares[cues]) * gradient
    answers[:, : -len(Shape)] *= _VECTOR_LENGTH
    return answers
