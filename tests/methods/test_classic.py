"""Each ranker against its formula, written plainly with dense matrices."""

import math

import numpy as np
import pytest
from support import NOUNS, random_document, scores

import zhaiyao
from zhaiyao.methods.classic.wsrank import WsRank

IDF = {noun: 1 + n / 7 for n, noun in enumerate(NOUNS)}
WEIGHTS = np.array(list(IDF.values()))
SUMMARIZER = zhaiyao.Summarizer(idf=IDF)


def document(seed, sentences):
    text, words = random_document(seed, sentences)
    return text, np.array([[sentence.count(noun) for noun in NOUNS] for sentence in words], float)


@pytest.fixture(params=[(0, 2), (1, 5), (2, 12), (3, 12), (4, 45)])
def sample(request):
    return document(*request.param)


def agrees(text, expected, method, tolerance=1e-8, **options):
    assert scores(SUMMARIZER(text, method=method, **options)) == pytest.approx(expected, abs=tolerance)


def divide(a, b):
    return np.divide(a, b, out=np.zeros(np.broadcast(a, b).shape), where=b != 0)


def pairs(p, measure):
    return np.array([[measure(a, b) if i != j else 0 for j, b in enumerate(p)] for i, a in enumerate(p)])


def cosine(a, b):
    return a @ b / math.sqrt((a @ a) * (b @ b))


def jaccard(a, b):
    return np.sum(a * b > 0) / np.sum(a + b > 0)


def overlap(a, b):
    return np.sum(a * b > 0) / (math.log(a.sum()) + math.log(b.sum()))


def vote(w, x):
    return 0.15 + 0.85 * divide(w, w.sum(1, keepdims=True)).T @ x


def iterate(step, m, epsilon, cap):
    x, rounds, change = np.ones(m), 0, np.inf
    while change >= epsilon and rounds < cap:
        x, previous, rounds = step(x), x, rounds + 1
        change = np.sum((x - previous) ** 2)
    return x, rounds


def test_tfidf(sample):
    text, p = sample
    agrees(text, p @ (p.sum(0) * WEIGHTS) / p.sum(1), "tfidf")


def test_tfidf_weighs_down_digits():
    text = "Bridge 2019 2020 2021. Bridge harbour storm."
    penalised, plain = (scores(SUMMARIZER(text, method="tfidf", digit_penalty=p)) for p in (0.5, 1))
    assert penalised == pytest.approx([plain[0] / 2, plain[1]])


@pytest.mark.parametrize(("measure", "threshold"), [(cosine, 0.1), (jaccard, 0), (overlap, 0)])
def test_textrank(sample, measure, threshold):
    text, p = sample
    w = pairs(p, measure)
    w[w < threshold] = 0
    agrees(text, iterate(lambda x: vote(w, x), len(p), 1e-8, 30)[0], "textrank", similarity=measure.__name__)


def test_lexrank(sample):
    text, p = sample
    w = (pairs(p * WEIGHTS, cosine) >= 0.1) + np.eye(len(p))
    agrees(text, iterate(lambda x: vote(w, x), len(p), 1e-8, 30)[0], "lexrank")


def test_pacsum(sample):
    text, p = sample
    w = pairs(p * WEIGHTS, np.dot)
    edges = w[np.triu_indices(len(p), 1)]
    e = np.triu(np.maximum(w - edges.min() - 0.3 * np.ptp(edges), 0), 1)
    agrees(text, e.sum(1) - 2 * e.sum(0), "pacsum", beta=0.3, backward=-2)


@pytest.mark.parametrize("scaled", [True, False])
@pytest.mark.parametrize("size", [2, 7, 45, 600])
def test_lsa(size, scaled):
    text, p = document(size, size)
    _, sigma, vt = np.linalg.svd((p * WEIGHTS)[:, p.sum(0) >= 2].T, full_matrices=False)
    k = max(1, min(10, size // 2))
    agrees(text, np.linalg.norm(vt[:k].T * (sigma[:k] if scaled else 1), axis=1), "lsa", 1e-6, scaled=scaled)


@pytest.mark.parametrize("form", ["equations", "matrix"])
def test_wsrank(sample, form):
    text, p = sample
    a, q = pairs(p, jaccard), p / p.sum(1, keepdims=True)

    def equations(x):
        g = vote(a, x)
        return 0.75 * g + 0.25 * q @ divide(p.T @ g, p.sum(0))

    def matrix(x):
        x = (0.75 * a + 0.25 * q @ q.T) @ x
        return x * len(x) / x.sum()

    expected, rounds = iterate(matrix if form == "matrix" else equations, len(p), 1e-5, 100)
    agrees(text, expected, "wsrank", form=form)
    assert SUMMARIZER(text, method="wsrank", form=form).rounds == rounds


def test_wsrank_without_words_is_textrank_on_jaccard_edges(sample):
    expected = scores(SUMMARIZER(sample[0], method="textrank:similarity=jaccard"))
    agrees(sample[0], expected, "wsrank", alpha=1, epsilon=1e-8, max_rounds=30)


def test_wsrank_reaches_the_same_scores_from_any_start(sample):
    task = SUMMARIZER.task(SUMMARIZER.analyze([sample[0]], SUMMARIZER.options), SUMMARIZER.options)
    method = WsRank(epsilon=1e-16, max_rounds=500)
    start = np.random.default_rng(0).uniform(0, 9, len(sample[1]))
    assert method.co_rank(task, start)[0].scores == pytest.approx(method.rank(task).scores)


def test_a_function_of_the_users():
    summary = zhaiyao.summarize(
        "Short one here. The longest sentence of all. A middle one here.", 1, method=lambda s: map(len, s)
    )
    assert (summary.text, summary.method) == ("The longest sentence of all.", "custom")


@pytest.mark.parametrize("answer", [[1], [1, math.nan], None, ["a", "b"]])
def test_a_function_that_answers_badly(answer):
    with pytest.raises(zhaiyao.ZhaiyaoError, match="The method"):
        zhaiyao.summarize("The first sentence. The second sentence.", method=lambda _: answer)
