"""Each ranker against its formula, written plainly with dense matrices."""

import math
import re
from collections import Counter

import numpy as np
import pytest
from scipy.stats import entropy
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


def iterate(step, m, epsilon, cap, scaled=lambda x: x):
    x = np.ones(m)
    rounds = 0
    change = np.inf
    while change >= epsilon and rounds < cap:
        x, previous, rounds = step(x), x, rounds + 1
        change = np.sum((scaled(x) - scaled(previous)) ** 2)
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


def test_lsa_can_keep_the_terms_that_occur_once():
    text, p = document(1, 5)
    assert (p.sum(0) == 1).any()
    _, sigma, vt = np.linalg.svd((p * WEIGHTS).T, full_matrices=False)
    agrees(text, np.linalg.norm(vt[:2].T * sigma[:2], axis=1), "lsa", 1e-6, min_count=1)


@pytest.mark.parametrize(("min_count", "max_gap"), [(2, 4), (4, 1), (7, 0)])
def test_luhn(min_count, max_gap):
    text, sentences = random_document(5, 20)
    counts = Counter(word for sentence in sentences for word in sentence)
    expected = []
    for sentence in sentences:
        marks = "".join("x" if counts[word] >= min_count else "." for word in sentence)
        clusters = re.findall(rf"x(?:\.{{0,{max_gap}}}x)*", marks)
        expected.append(max((cluster.count("x") ** 2 / len(cluster) for cluster in clusters), default=0))
    agrees(text, expected, "luhn", min_count=min_count, max_gap=max_gap)


def test_luhn_counts_stop_words_in_a_gap():
    agrees("Ferries of the harbour. A ferry harbour.", [1, 2], "luhn")


def test_edmundson():
    texts, paragraphs = zip(
        *(random_document(seed, size) for seed, size in enumerate([3, 1, 4, 2])), strict=True
    )
    counts = Counter(word for paragraph in paragraphs for sentence in paragraph for word in sentence)
    expected = []
    for n, paragraph in enumerate(paragraphs):
        for place, words in enumerate(paragraph):
            cue = words.count("ferry") + words.count("bank") - words.count("storm")
            key = sum(counts[word] / max(counts.values()) for word in words if counts[word] >= 2)
            title = words.count("harbour") + words.count("island")
            location = (n == 0) + (n == 3) + (place == 0) + (place == len(paragraph) - 1)
            expected.append(2 * cue + 3 * key + 5 * title + 7 * location)
    method = "edmundson:cue_weight=2:key_weight=3:title_weight=5:location_weight=7:bonus_words=Ferries+bank"
    agrees("\n\n".join(texts), expected, method, stigma_words=["storm"], title="The harbours of an island")


def test_edmundson_reads_headings_and_stop_words_among_the_cues():
    text = "# Ferry news\n\nThe storm came. However, the ferry sailed. The bank shut."
    agrees(text, [0, 3, 2 + 1 + 1, 3], "edmundson", markup="markdown", bonus_words="however")


def by_turns(count, best_of):
    """The scores of a method that picks `best_of(those left, those picked)` again and again."""
    picked = []
    while left := [s for s in range(count) if s not in picked]:
        picked.append(best_of(left, picked))
    return [1 - picked.index(s) / count for s in range(count)]


def test_sumbasic(sample):
    text, p = sample

    def best_of(left, picked):
        shares = (p.sum(0) / p.sum()) ** 2.0 ** (p[picked] > 0).sum(0)
        likeliest = np.isclose(shares, shares[p[left].any(0)].max(), rtol=1e-9, atol=0)
        return max(left, key=lambda s: (p[s, likeliest].any(), float(f"{p[s] @ shares / p[s].sum():.9e}")))

    agrees(text, by_turns(len(p), best_of), "sumbasic")


@pytest.mark.parametrize("smoothing", [0.001, 1])
def test_kl(sample, smoothing):
    text, p = sample
    p = p[:, p.any(0)]

    def best_of(left, picked):
        return min(left, key=lambda s: round(entropy(p.sum(0), p[[*picked, s]].sum(0) + smoothing), 11))

    agrees(text, by_turns(len(p), best_of), "kl", smoothing=smoothing)


@pytest.mark.parametrize("form", ["equations", "matrix"])
def test_wsrank(sample, form):
    text, p = sample
    a = pairs(p, jaccard)
    q = p / p.sum(1, keepdims=True)

    def equations(x):
        g = vote(a, x)
        return 0.75 * g + 0.25 * q @ divide(p.T @ g, p.sum(0))

    def matrix(x):
        damped = 0.85 * divide(a, a.sum(1, keepdims=True)).T + 0.15 / len(x)
        x = (0.75 * damped + 0.25 * q @ q.T) @ x
        return x * len(x) / x.sum()

    expected, rounds = iterate(matrix if form == "matrix" else equations, len(p), 1e-5, 100)
    agrees(text, expected, "wsrank", form=form)
    assert SUMMARIZER(text, method="wsrank", form=form).rounds == rounds
    expected, rounds = iterate(
        matrix if form == "matrix" else equations, len(p), 1e-5, 100, lambda x: x / x.sum()
    )
    agrees(text, expected, "wsrank", form=form, scale="sum")
    assert SUMMARIZER(text, method="wsrank", form=form, scale="sum").rounds == rounds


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
