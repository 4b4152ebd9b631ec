"""Two networks: one gives each sentence's chance of being evidence, and one the chance that any answers."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.keys import table_of
from zhaiyao.jit import Flags, Floats, Singles, kernel
from zhaiyao.languages import MODEL_LANGUAGES
from zhaiyao.methods.query.evidence.exclusions import can_be_evidence
from zhaiyao.methods.query.evidence.features import FEATURES, Vocabulary, features
from zhaiyao.methods.query.evidence.lexicon import DIMENSIONS, Shape, read_lexicon
from zhaiyao.methods.query.evidence.question import QuestionWords
from zhaiyao.methods.query.sources import Sources
from zhaiyao.models.file import EVERY_LANGUAGE, Model, find_part
from zhaiyao.models.network import Network, predict_columns

_COVER = FEATURES.index("plain_sentence")
_LINKED_TO = FEATURES.index("linked_to")
_FIRM_LINK = 0.9
# What the second network reads: the features of the best sentence, and then these.
QUESTION_FEATURES = (*FEATURES, "best_chance", "log_best_chance", "log_total_chance")
_BEST_CHANCE, _LOG_BEST_CHANCE, _LOG_TOTAL_CHANCE, _ROWS = range(len(FEATURES), len(QUESTION_FEATURES) + 1)


class Thresholds(NamedTuple):
    """Chances. Under an "answer" one, the sources are taken to hold no answer."""

    # Without a budget. A question that is put to one document is usually about it, so less will do there.
    answer_in_one: float
    answer_in_ten: float
    sure_chance: float  # a sentence with this is kept, whatever the others have
    least_chance: float  # under this, only the best is kept
    rival_share: float  # of the best one's chance, for a sentence between those two to be kept
    # With a budget, which says that doubtful sentences are welcome.
    worth_answer: float
    worth_share: float

    def least_answerable(self, documents: int, has_budget: bool) -> float:
        if has_budget:
            return self.worth_answer
        return self.answer_in_one + (self.answer_in_ten - self.answer_in_one) * (min(documents, 10) - 1) / 9

    def candidates(self, evidence: "Evidence", has_budget: bool) -> Flags:
        """A second hop is no rival of the best sentence, so it is not measured against it."""
        chances = evidence.chances
        if has_budget:
            return np.greater_equal(chances, self.worth_share * chances.max())
        bar = min(self.sure_chance, self.rival_share * chances.max())
        return np.logical_and((chances >= bar) | evidence.is_second_hop, chances >= self.least_chance)


class Reader(NamedTuple):
    """All that scores the sentences of some languages."""

    vocabulary: Vocabulary
    sentence_network: Network
    question_network: Network


class EvidenceModel(NamedTuple):
    known: Reader  # of Chinese and English
    neutral: Reader  # of every other language
    thresholds: Thresholds


class Evidence(NamedTuple):
    chances: Floats  # for each sentence
    answerable: float  # the chance that the sources answer the question at all
    covers: Singles  # the share of the question's weight that each sentence has by itself
    is_second_hop: Flags  # one of the best matches names its passage
    token_weights: Singles  # how much of the question each token matches


def read_model(model: Model | None) -> EvidenceModel:
    lexicon = read_lexicon(find_part(None, "lexicon", EVERY_LANGUAGE))
    part = find_part(model, "evidence", EVERY_LANGUAGE)
    cues = part.array("cues", np.int64)
    recalls = part.weights("recalls", lexicon.idf.shape)
    if recalls.min() < 0 or recalls.max() > 1:
        raise part.model.damaged()
    words = QuestionWords(
        recalls,
        table_of(cues, np.arange(1, len(cues) + 1)),
        part.weights("answers", (len(cues) + 1, DIMENSIONS + len(Shape))),
    )
    vocabulary = Vocabulary(lexicon, words)

    def reader(name: str, own: Vocabulary) -> Reader:
        return Reader(own, part.network(name, FEATURES), part.network(f"{name}_question", QUESTION_FEATURES))

    return EvidenceModel(
        reader("known", vocabulary), reader("neutral", vocabulary.blank()), part.constants(Thresholds)
    )


def find_evidence(sources: Sources, query: str, model: EvidenceModel) -> Evidence:
    """There must be a sentence in the sources."""
    reader = model.known if sources.language.code in MODEL_LANGUAGES else model.neutral
    x, token_weights = features(sources, query, reader.vocabulary)
    possible = can_be_evidence(sources, query, x)
    chances, answerable = _judge(reader.sentence_network, reader.question_network, x, possible)
    return Evidence(chances, float(answerable), x[_COVER], x[_LINKED_TO] > _FIRM_LINK, token_weights)


@kernel
def _judge(
    sentence_network: Network, question_network: Network, x: Singles, possible: Flags
) -> tuple[Floats, float]:
    chances, question = score_sentences(sentence_network, x, possible)
    answerable = np.zeros((1, 1), np.float32)
    if question[_BEST_CHANCE, 0] > 0:
        predict_columns(question_network, question, 0, 1, answerable)
    return chances, answerable[0, 0]


@kernel
def score_sentences(network: Network, x: Singles, possible: Flags) -> tuple[Floats, Singles]:
    """The chance of each, and one column of QUESTION_FEATURES."""
    predicted = np.empty((1, len(possible)), np.float32)
    predict_columns(network, x, 0, len(possible), predicted)
    chances = np.empty(len(possible))
    best = 0
    total = 0.0
    for s in range(len(chances)):
        chances[s] = predicted[0, s] * possible[s]
        total += chances[s]
        if chances[s] > chances[best]:
            best = s
    question = np.empty((_ROWS, 1), np.float32)
    for row in range(_BEST_CHANCE):
        question[row, 0] = x[row, best]
    question[_BEST_CHANCE, 0] = chances[best]
    question[_LOG_BEST_CHANCE, 0] = np.log(chances[best] + 1e-3)
    question[_LOG_TOTAL_CHANCE, 0] = np.log(total + 1e-3)
    return chances, question
