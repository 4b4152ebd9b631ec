"""The kernels' features against their formulas, worked out with sets and NumPy."""

import numpy as np
import pytest
from support import NOUNS, random_document

from zhaiyao import Document, compress
from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.methods.query.evidence.features import FEATURES, features
from zhaiyao.methods.query.evidence.model import read_model
from zhaiyao.methods.query.sources import Sources
from zhaiyao.models.resources import Resources
from zhaiyao.training.question_words import tokens_of

VOCABULARY = Resources().load(read_model).known.vocabulary
LEXICON = VOCABULARY.lexicon
ROWS = dict(zip(NOUNS, tokens_of(NOUNS, LEXICON).rows, strict=True))
ASKED = ["storm", "doctor", "museum"]
WEIGHTS = np.array(
    [LEXICON.idf[ROWS[word]] * VOCABULARY.question_words.recalls[ROWS[word]] for word in ASKED]
)


def features_of(texts, query):
    sources = Sources(Batch([Document(text) for text in texts], Analyzer(), "en"))
    return dict(zip(FEATURES, features(sources, query, VOCABULARY)[0], strict=True))


def unit(word):
    vector = LEXICON.vectors[ROWS[word]].astype(float)
    return vector / np.linalg.norm(vector)


@pytest.fixture(params=range(3))
def sample(request):
    """Two passages of six sentences: the words of each sentence, and the features."""
    texts, words = zip(*(random_document(2 * request.param + n, 6) for n in range(2)), strict=True)
    return words[0] + words[1], features_of(texts, " ".join(ASKED))


def test_cover_is_the_share_of_the_weight_that_is_matched(sample):
    sentences, x = sample
    matches = np.array([[word in sentence for word in ASKED] for sentence in sentences])
    shares = WEIGHTS / WEIGHTS.sum()
    assert x["plain_sentence"] == pytest.approx(matches @ shares, abs=1e-3)
    assert x["plain_passage"] == pytest.approx(
        (matches.reshape(2, 6, -1).any(axis=1) @ shares).repeat(6), abs=1e-3
    )
    assert x["plain_sentence_gap"] == pytest.approx(x["plain_sentence"] - x["plain_sentence"].max())
    by_passage = x["tokens_sentence"].reshape(2, 6)
    gaps = by_passage - by_passage.max(axis=1, keepdims=True)
    assert x["tokens_sentence_gap_in_passage"] == pytest.approx(gaps.ravel())


def test_a_meaning_is_matched_by_the_nearest_word(sample):
    sentences, x = sample
    cosines = np.array([[max(unit(a) @ unit(word) for word in own) for a in ASKED] for own in sentences])
    matches = ((cosines - 0.35) / 0.65).clip(0)
    rarities = np.log1p(12.5 / ((matches**2).sum(axis=0) + 0.5)) / np.log1p(12.5 / 1.5)
    weights = WEIGHTS * rarities.clip(max=1)
    assert x["meanings_sentence"] == pytest.approx(matches @ weights / weights.sum(), abs=0.01)


def test_the_topic_is_the_mean_meaning_of_the_question(sample):
    sentences, x = sample
    mean = WEIGHTS @ np.array([unit(word) for word in ASKED])
    for sentence, topic in zip(sentences, x["topic"], strict=True):
        others = [word for word in sentence if word not in ASKED]
        idf = np.array([LEXICON.idf[ROWS[word]] for word in others])
        cosines = np.array([unit(word) @ mean for word in others]) / np.linalg.norm(mean)
        assert topic == pytest.approx(idf @ cosines / np.sqrt(1 + idf @ idf), abs=0.01)


def test_only_the_passage_that_the_match_names_is_linked_to():
    texts = [
        "Norvane's founder is Ilse Brandvold.",
        "Pavel Orrin is from Lisk.",
        "Ilse Brandvold is from Tromvik.",
    ]
    x = features_of(texts, "Where is the founder of Norvane from?")
    assert (x["links_out"] > 0).tolist() == [True, False, False]
    assert (x["linked_to"] > 0).tolist() == [False, False, True]


def test_of_a_very_long_query_the_rare_words_count():
    query = "Tell me, if it is to be had, " * 40 + "the Norvane turbines' weight."
    x = features_of(["It is to be had.", "Norvane turbines have a weight of 90 tonnes."], query)
    assert x["plain_sentence"][1] > x["plain_sentence"][0]
    assert np.isfinite(list(x.values())).all()


@pytest.mark.parametrize(
    ("language", "passages", "query"),
    [
        (
            "other",
            ["Der Hafen ist alt.", "Die Brücke wurde 1998 eröffnet."],
            "Wann wurde die Brücke eröffnet?",
        ),
        ("ru", ["Порт очень старый.", "Длина моста составляет три километра."], "Какой длины мост?"),
        (
            "ja",
            ["富士山は日本で一番高い山です。", "このタワーは1958年に完成しました。"],
            "タワーはいつ完成しましたか？",
        ),
        ("th", ["วันนี้อากาศร้อนมาก", "สะพานแห่งนี้ยาวสามกิโลเมตร"], "สะพานยาวเท่าไร"),
    ],
)
def test_a_language_without_word_vectors_is_matched_by_its_own_words(language, passages, query):
    assert compress(passages, query, language=language).text == passages[1]
