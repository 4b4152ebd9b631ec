"""The learned parts, and the steps from a question's text to its features and chances."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import read
from zhaiyao.analysis.keys import empty_table, look_up, table_of
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.analysis.words import Words, find_tokens
from zhaiyao.jit import Floats, Singles
from zhaiyao.languages import MODEL_LANGUAGES, Language
from zhaiyao.methods.query.evidence import hops, wording
from zhaiyao.methods.query.evidence.cover import COVER_FEATURES, View, cover
from zhaiyao.methods.query.evidence.exclusions import TIES, can_be_evidence
from zhaiyao.methods.query.evidence.lexicon import Lexicon, Shape, Tokens, describe, read_lexicon
from zhaiyao.methods.query.evidence.matching import Matches, match
from zhaiyao.methods.query.evidence.passages import find_passages
from zhaiyao.methods.query.evidence.question import (
    QuestionWords,
    guessed_weights,
    known_weights,
    read_question,
)
from zhaiyao.methods.query.sources import Sources
from zhaiyao.models.file import Model, find_part
from zhaiyao.models.network import Network, names, predict

_GROUPS = (wording.Place, wording.Strength, wording.Answer, hops.Bridge, hops.Link)
FEATURES = (*COVER_FEATURES, *(name for group in _GROUPS for name in names(group)))
_COVER = FEATURES.index("plain_sentence")
_TIES = np.array([FEATURES.index(name) for name in TIES])
EVERY_LANGUAGE = "all"  # in a model file, where a part names its language


class Thresholds(NamedTuple):
    """Chances. "Sure" ones apply without a budget, and "worth" ones with one."""

    sure_answer: float  # under this, the best sentence is taken to answer nothing
    sure_share: float  # of the best sentence's chance, for another to be kept
    worth_answer: float
    worth_share: float


class Vocabulary(NamedTuple):
    lexicon: Lexicon
    question_words: QuestionWords

    def blank(self) -> "Vocabulary":
        """For a language that it does not cover."""
        words = self.question_words
        no_cues = words._replace(cues=empty_table(0), answers=np.zeros_like(words.answers[:1]))
        return Vocabulary(self.lexicon.blank(), no_cues)


class Reader(NamedTuple):
    """All that scores the sentences of some languages."""

    vocabulary: Vocabulary
    network: Network


class EvidenceModel(NamedTuple):
    known: Reader  # of Chinese and English
    neutral: Reader  # of every other language
    thresholds: Thresholds


class Evidence(NamedTuple):
    chances: Floats  # for each sentence
    covers: Singles  # the share of the question's weight that each sentence has by itself
    tokens: Tokens
    token_weights: Singles  # how much of the question each token matches


def read_model(model: Model | None) -> EvidenceModel:
    lexicon = read_lexicon(find_part(None, "lexicon", EVERY_LANGUAGE))
    part = find_part(model, "evidence", EVERY_LANGUAGE)
    cues = part.array("cues", np.int64)
    words = QuestionWords(
        part.array("recalls", np.float32, lexicon.idf.shape),
        table_of(cues, np.arange(1, len(cues) + 1)),
        part.array("answers", np.float32, (len(cues) + 1, lexicon.vectors.shape[1] + len(Shape))),
    )
    vocabulary = Vocabulary(lexicon, words)
    return EvidenceModel(
        Reader(vocabulary, part.network("known", FEATURES)),
        Reader(vocabulary.blank(), part.network("neutral", FEATURES)),
        part.constants(Thresholds),
    )


def find_evidence(sources: Sources, query: str, model: EvidenceModel) -> Evidence:
    """There must be a sentence in the sources."""
    reader = model.known if sources.language.code in MODEL_LANGUAGES else model.neutral
    x, tokens, matches = features(sources, query, reader.vocabulary)
    chances = predict(reader.network, x)[0].astype(float) * can_be_evidence(sources, query, x[_TIES])
    return Evidence(chances, x[_COVER], tokens, matches.token_weights)


def features(sources: Sources, query: str, vocabulary: Vocabulary) -> tuple[Singles, Tokens, Matches]:
    """A row for each of FEATURES and a column for each sentence, with the matches that they come from."""
    lexicon, question_words = vocabulary
    language = sources.language
    outline = sources.outline
    beside, spelled = tokens_of([query, *sources.titles], language, lexicon)
    if language.code in MODEL_LANGUAGES:
        weights = known_weights(beside, lexicon, question_words.recalls)
    else:
        weights = guessed_weights(
            beside, look_up(sources.batch.analyzer.stop_table(language), spelled.keys) > 0
        )
    question = read_question(beside, weights, lexicon, question_words)
    tokens = describe(sources.batch.characters, sources.tokens, language, lexicon)
    matches = match(tokens, question, lexicon)
    passages = find_passages(outline, tokens.bounds)
    coverage = cover(
        question.terms, matches.matrix, match(beside, question, lexicon).matrix[1:], outline, passages
    )
    passage_names = hops.find_names(tokens, beside, outline, passages, coverage, lexicon.idf)
    groups = (
        coverage.features.reshape(len(COVER_FEATURES), -1),
        wording.place_features(tokens, outline, passages),
        wording.strength_features(question, matches.matrix, coverage, passages),
        wording.answer_features(tokens, matches, coverage.views[View.TOKENS]),
        hops.bridge_features(tokens, matches, coverage, passages, lexicon.idf),
        hops.link_features(tokens, beside, matches.matrix, coverage, passages, passage_names),
    )
    return np.concatenate(groups), tokens, matches


def tokens_of(texts: Sequence[str], language: Language, lexicon: Lexicon) -> tuple[Tokens, Words]:
    """With each text as one sentence. The Words have the keys of the tokens as they are spelled."""
    characters = read(texts)
    bounds = characters.bounds
    words = find_tokens(characters, Sentences(bounds[:-1], bounds[1:] - 1, bounds[:-1], bounds))
    return describe(characters, words, language, lexicon), words
