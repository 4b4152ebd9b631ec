"""From a question and its sources to a row of numbers for each feature, in one call of a kernel."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import Characters, read
from zhaiyao.analysis.keys import empty_table, look_up
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.analysis.words import Words, find_tokens
from zhaiyao.jit import Ints, Singles, kernel
from zhaiyao.methods.query.evidence.bridges import Bridge, bridge_features
from zhaiyao.methods.query.evidence.cover import COVER_FEATURES, View, cover
from zhaiyao.methods.query.evidence.hops import Link, find_names, link_features
from zhaiyao.methods.query.evidence.lexicon import Lexicon, describe, stemmed
from zhaiyao.methods.query.evidence.matching import match
from zhaiyao.methods.query.evidence.passages import Outline, find_passages
from zhaiyao.methods.query.evidence.question import QuestionWords, read_question
from zhaiyao.methods.query.evidence.rivals import Rivalry, gaps_in_passages, rivalry_features
from zhaiyao.methods.query.evidence.wording import (
    Answer,
    Place,
    Strength,
    answer_features,
    place_features,
    strength_features,
)
from zhaiyao.methods.query.sources import Sources
from zhaiyao.models.network import names

# These come once more, as a gap to the best in the sentence's passage.
_COMPARED = (
    "tokens_sentence",
    "pairs_sentence",
    "meanings_sentence",
    "near_sentence",
    "local_sentence",
    "densest_match",
    "best_fit",
    "best_fit_near_match",
    "topic",
)
_GROUPS = (
    COVER_FEATURES,
    *map(names, (Place, Strength, Answer, Bridge, Link)),
    names(Link, "whole_"),
    names(Rivalry),
    tuple(f"{name}_gap_in_passage" for name in _COMPARED),
)
FEATURES = tuple(name for group in _GROUPS for name in group)
_PLACE, _STRENGTH, _ANSWER, _BRIDGE, _LINK, _WHOLE_LINK, _RIVALRY, _GAPS, _ROWS = accumulate(
    map(len, _GROUPS)
)
_COMPARED_ROWS = tuple(map(FEATURES.index, _COMPARED))
_NO_STOP_WORDS = np.empty(0, np.int64)


class Vocabulary(NamedTuple):
    lexicon: Lexicon
    question_words: QuestionWords
    is_blank: bool = False

    def blank(self) -> "Vocabulary":
        """For a language that it does not cover."""
        words = self.question_words
        no_cues = words._replace(cues=empty_table(0), answers=np.zeros_like(words.answers[:1]))
        return Vocabulary(self.lexicon.blank(), no_cues, is_blank=True)


def features(sources: Sources, query: str, vocabulary: Vocabulary) -> tuple[Singles, Singles]:
    """A row for each of FEATURES with a column for each sentence; and how much of the query each token matches."""
    batch = sources.batch
    language = sources.language
    beside, texts = as_sentences([query, *sources.titles])
    if language.cut_words:
        tokens = batch.analyzer.segmenter.cut(beside, texts, language.cut_words).tokens
    else:
        tokens = find_tokens(beside, texts)
    return _features(
        batch.characters,
        stemmed(batch.characters, sources.tokens, language),
        beside,
        stemmed(beside, tokens, language),
        look_up(batch.analyzer.stop_table(language), tokens.keys) if vocabulary.is_blank else _NO_STOP_WORDS,
        sources.outline,
        vocabulary,
    )


def as_sentences(texts: Sequence[str]) -> tuple[Characters, Sentences]:
    """Each text is one sentence."""
    characters = read(texts)
    starts = characters.bounds[:-1]
    return characters, Sentences(starts, characters.bounds[1:] - 1, starts, np.arange(len(texts) + 1))


@kernel
def _features(
    characters: Characters,
    stems: Words,
    beside_characters: Characters,
    beside_stems: Words,
    is_stop_word: Ints,
    outline: Outline,
    vocabulary: Vocabulary,
) -> tuple[Singles, Singles]:
    """What is "beside" the text is the query, and then the title of each document."""
    lexicon = vocabulary.lexicon
    tokens = describe(characters, stems, lexicon.rows)
    beside = describe(beside_characters, beside_stems, lexicon.rows)
    question = read_question(beside, is_stop_word, lexicon, vocabulary.question_words)
    matches = match(tokens, question, lexicon)
    matrix = matches.matrix
    titles = match(beside, question, lexicon).matrix[1:]
    passages = find_passages(outline, tokens.bounds)
    x = np.zeros((_ROWS, len(matrix)), np.float32)
    coverage = cover(question.terms, matrix, titles, outline, passages, x[:_PLACE])
    place_features(tokens, outline, passages, x[_PLACE:_STRENGTH])
    strength_features(question, matches, coverage, passages, x[_STRENGTH:_ANSWER])
    answer_features(tokens, matches, coverage.views[View.TOKENS], x[_ANSWER:_BRIDGE])
    bridge_features(tokens, matches, coverage, passages, lexicon.idf, x[_BRIDGE:_LINK])
    for first, is_whole in ((_LINK, False), (_WHOLE_LINK, True)):
        passage_names = find_names(tokens, beside, outline, passages, coverage, lexicon.idf, is_whole)
        link_features(tokens, beside, matrix, coverage, passages, passage_names, x[first:])
    rivalry_features(matrix, coverage, passages, x[_RIVALRY:_GAPS])
    for k, row in enumerate(_COMPARED_ROWS):
        gaps_in_passages(x[row], passages, x[_GAPS + k])
    return x, matches.token_weights
