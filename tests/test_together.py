"""Several documents, a query, the user's own measure and embeddings."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import EN, ROOT, ZH, run, scores
from test_properties import methods, texts

import zhaiyao
from zhaiyao.methods import METHODS

every_method = pytest.mark.parametrize("method", METHODS)


@every_method
@pytest.mark.parametrize("count", [5, 40])
def test_near_copies_give_no_sentence_twice(method, count):
    edits = [("", ""), ("大桥", "桥梁"), ("居民", "群众"), ("，", "， "), ("的", "")]
    summary = zhaiyao.summarize_together([ZH.replace(*edit) for edit in edits], count, method=method)
    indices = [sentence.index for sentence in summary.sentences]
    assert len(indices) == len(set(indices)) >= 5


def test_what_the_reports_share_comes_first():
    reports = [
        "市长今天视察了学校。青屿跨海大桥今天正式通车，全长八公里。",
        "青屿跨海大桥今天正式建成通车。一只海鸥停在栏杆上休息。",
        "全长八公里的青屿跨海大桥今天通车。有游客丢了一顶帽子。",
    ]
    assert "跨海大桥" in zhaiyao.summarize_together(reports, 1).text


@pytest.mark.slow
@given(
    st.lists(texts | st.sampled_from([ZH, EN]), max_size=4), methods, st.integers(1, 200), st.none() | texts
)
def test_each_sentence_names_its_document_and_the_budget_holds(documents, method, limit, query):
    summary = zhaiyao.summarize_together(documents, max_chars=limit, method=method, query=query)
    assert all(
        summary.sources[s.document][s.start : s.end] == s.text for s in summary.sentences + summary.ranking
    )
    assert len(summary.text) <= limit
    assert bool(summary.text) == bool(summary.ranking)


@pytest.mark.slow
def test_the_command_names_the_files():
    files = [ROOT / "examples/article.zh.txt", ROOT / "examples/article.en.txt"]
    answer = json.loads(
        run("summarize", "--together", *files, "-q", "通行费 insurers", "-n", 2, "--json").out
    )
    assert answer.pop("documents") == [file.as_posix() for file in files]
    assert answer == zhaiyao.summarize_together([ZH, EN], 2, query="通行费 insurers").to_dict()
    assert {sentence["document"] for sentence in answer["sentences"]} == {0, 1}
    assert "article.en.txt" in run("summarize", "--together", *files, "--explain").out


@every_method
def test_a_query_picks_the_answer(method):
    assert "收费20元" in zhaiyao.summarize(ZH, 1, method=method, query="過橋的通行費是多少？").text
    assert "third" in zhaiyao.summarize(EN, 1, method=method, query="What happens to the premium?").text


def test_a_query_that_matches_nothing_leaves_the_methods_order():
    plain, asked = (zhaiyao.summarize(ZH, method="textrank", query=query) for query in (None, "quasar"))
    assert asked.text == plain.text


@pytest.mark.slow
@given(st.sampled_from([ZH, EN]), methods, st.integers(3, 400))
def test_the_users_measure_is_a_hard_budget_even_if_it_does_not_add_up(text, method, limit):
    def measure(shown):
        return int(len(shown.encode()) ** 1.1 / 3)

    summary = zhaiyao.summarize(text, max_words=limit, length=measure, method=method, query="居民 barrier")
    assert summary.text
    assert measure(summary.text) <= limit


SENTENCES = ["Prices rose sharply.", "Costs went up a lot.", "Inflation is higher.", "The cat slept all day."]
VECTORS = dict(zip(SENTENCES, [[1, 0.1, 0], [1, 0, 0.1], [0.9, 0.3, 0], [0, 0.05, 1]], strict=True)) | {
    "pets": [0, 0, 2]
}


def embed(sentences):
    return [VECTORS[sentence] for sentence in sentences]


def test_embeddings_drive_the_graph_redundancy_and_the_query():
    text = " ".join(SENTENCES)
    summarizer = zhaiyao.Summarizer("textrank", embed=embed)
    unit = np.array(embed(SENTENCES)) / np.linalg.norm(embed(SENTENCES), axis=1, keepdims=True)
    w = unit @ unit.T - np.eye(4)
    w[w < 0.1] = 0
    expected = np.linalg.solve(
        np.eye(4) - 0.85 * (w / np.maximum(w.sum(1, keepdims=True), 1e-9)).T, np.full(4, 0.15)
    )
    assert scores(summarizer(text)) == pytest.approx(expected, abs=1e-3)
    for method in ("auto", "textrank", "lexrank", "pacsum", "wsrank"):
        assert SENTENCES[3] in summarizer(text, 2, method=method).text, method
        assert summarizer(text, 1, method=method, query="pets").text == SENTENCES[3]


@pytest.mark.parametrize(
    "options",
    [
        {"embed": lambda _: [[1.0]]},
        {"embed": "model"},
        {"length": len},
        {"length": str.split, "max_words": 9},
    ],
)
def test_a_function_that_does_not_fit_is_named(options):
    with pytest.raises(zhaiyao.ZhaiyaoError, match=next(iter(options))):
        zhaiyao.summarize(ZH, **options)


def test_what_was_trimmed_names_its_document(tmp_path):
    texts = ["全市中小学明天停课一天。", "新华社北京9月28日电（记者王明）青屿跨海大桥今天正式通车。"]
    joint = zhaiyao.summarize_together(texts, 2)
    assert {omission.document for omission in joint.omissions} == {1}
    assert all(texts[1][omission.start : omission.end] == omission.text for omission in joint.omissions)
    for name, text in zip(["a.txt", "b.txt"], texts, strict=True):
        (tmp_path / name).write_text(text, "utf-8")
    assert "b.txt 0:" in run("summarize", "--together", tmp_path, "--explain").out.partition("trimmed")[2]
