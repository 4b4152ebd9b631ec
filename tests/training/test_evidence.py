import random

import numpy as np
from support import NOUNS

from zhaiyao import Sentence
from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.methods.query.evidence.features import FEATURES, features
from zhaiyao.methods.query.evidence.model import read_model
from zhaiyao.methods.query.sources import Sources
from zhaiyao.models.network import predict
from zhaiyao.models.resources import Resources
from zhaiyao.training import evidence
from zhaiyao.training.network import Recipe
from zhaiyao.training.question_words import fit_question_words, sample_of, tokens_of
from zhaiyao.training.questions import Case, Passage, two_hops, varied
from zhaiyao.training.rewording import Rewording

VOCABULARY = Resources().load(read_model).known.vocabulary


def passage_about(noun, is_evidence=False):
    text = f"Many visit. The {noun} opened in 1998. Rain is rare."
    start = text.index("1998")
    return Passage(text, noun, ((start, start + 4),) * is_evidence)


CASES = [
    Case(f"When did the {noun} open?", [passage_about(noun, True), passage_about(NOUNS[n - 1])], False)
    for n, noun in enumerate(NOUNS)
]


def evidence_of(case):
    return [passage.text[start:end] for passage in case.passages for start, end in passage.evidence]


def test_four_fifths_of_the_evidence_must_be_shown():
    case = Case("", [Passage("x" * 30, None, ((0, 10), (20, 30)))], needs_all=False)
    assert case.is_answered_by([Sentence("", 2, 15, 0, 0, 0.0, document=0)])
    assert not case.is_answered_by([Sentence("", 3, 15, 0, 0, 0.0, document=0)])
    assert not case._replace(needs_all=True).is_answered_by([Sentence("", 0, 15, 0, 0, 0.0, document=0)])


def test_a_varied_case_keeps_its_evidence_in_place_or_has_none():
    rng = random.Random(0)
    found = {tuple(evidence_of(varied(case, CASES, rng))) for case in CASES * 10}
    assert found == {(), ("1998",)}


def test_a_question_of_two_hops_needs_two_passages():
    composed = two_hops(CASES, 9, random.Random(0))
    assert [(case.needs_all, len(evidence_of(case))) for case in composed] == [(True, 2)] * 9


def test_rewording_changes_the_subject_and_keeps_the_question_word():
    reword = Rewording(CASES, VOCABULARY)
    rng = random.Random(0)
    queries = {reword("When did the harbour open?", rng) for _ in range(30)}
    assert all(query.startswith("when did the ") for query in queries)
    assert {"harbour" in query for query in queries} == {True, False}


def test_a_question_word_is_learned_to_be_missing_from_its_answer():
    lexicon = VOCABULARY.lexicon
    samples = [sample_of(case, lexicon) for case in CASES] * 3
    recalls = fit_question_words(samples, lexicon, np.random.default_rng(0)).words.recalls
    when, opened = recalls[tokens_of(["when opened"], lexicon).rows]
    assert when < 0.2 < 0.9 < opened


def test_a_fitted_network_finds_the_evidence(monkeypatch):
    monkeypatch.setattr(evidence, "_FEWEST_CASES", 1)
    monkeypatch.setattr(evidence, "SENTENCE_RECIPE", Recipe(hidden=8, steps=200, decay=0.1))
    monkeypatch.setattr(evidence, "QUESTION_RECIPE", Recipe(hidden=4, steps=10, decay=0.1))
    layers, _ = evidence.fit_evidence([evidence.readings_of(CASES[1:], VOCABULARY, "en", 0)], 0)
    sources = Sources(Batch(CASES[0].documents(), Analyzer()))
    x, _ = features(sources, CASES[0].query, VOCABULARY)
    assert predict(layers.reading(FEATURES), x).argmax() == 1
