"""What holds for every text. HYPOTHESIS_PROFILE=fuzz runs these as a fuzzer."""

import math
import os
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import EN, ZH, random_document, run

import zhaiyao
from zhaiyao.methods import METHODS

PIECES = [
    *"。！？!?.…，,；：:、“”‘’「」《》（）()[]\"' \n\r\t\u3000\u200b\xad\0\ud800-1a",
    *"大桥今天通车 居民表示欢迎 他说 的 但是 臺灣 𠮷 😀 Mr. U.S. 3.5 The bridge opened it's https://a.b/c ５Ｇ".split(),
    *["\n\n", "\r\n", "……", " the ", "1. ", ". ", "全市中小学明天因暴雪停课一天。", "Storm hits the town. "],
]
texts = st.lists(st.sampled_from(PIECES), max_size=70).map("".join) | st.text(max_size=50)
markup = st.lists(
    st.sampled_from([*PIECES, "<p>", "</p>", "<br>", "<script>", "<!--", "&amp;", "&#x", "<"])
).map("".join)
methods = st.sampled_from(list(METHODS))


def visible(text):
    return [char for char in text if not char.isspace() and unicodedata.category(char) not in ("Cc", "Cf")]


@given(texts)
def test_splitting_loses_no_text(text):
    spans = zhaiyao.split_sentences(text)
    assert all(span.text and text[span.start : span.end] == span.text for span in spans)
    assert visible("".join(span.text for span in spans)) == visible(text)
    assert len(spans) < 2 or all(len(span.text) >= 5 for span in spans)


@given(texts | markup, methods, st.integers(1, 5))
def test_offsets_round_trip(text, method, count):
    summary = zhaiyao.summarize(text, count, method=method)
    assert all(summary.source[s.start : s.end] == s.text and math.isfinite(s.score) for s in summary.ranking)
    assert [s.score for s in summary.ranking] == sorted((s.score for s in summary.ranking), reverse=True)
    assert [s.index for s in summary.sentences] == sorted({s.index for s in summary.sentences})
    assert len(summary.sentences) <= count
    assert bool(summary.text) == bool(visible(summary.source))


@given(texts, methods, st.integers(1, 60))
def test_length_budgets_hold(text, method, limit):
    summary = zhaiyao.summarize(text, max_chars=limit, method=method)
    assert len(summary.text) <= limit
    assert bool(summary.text) == bool(visible(summary.source))
    assert all(summary.source[s.start : s.end] == s.text for s in summary.sentences)
    assert len(zhaiyao.summarize(text, max_words=limit, method=method, language="en").text.split()) <= limit


@given(st.integers(0, 999), methods, st.integers(1, 14))
def test_the_count_is_exact(seed, method, count):
    text, words = random_document(seed)
    distinct = len(words) if method == "lead" else len(set(map(tuple, words)))
    assert len(zhaiyao.summarize(text, count, method=method).sentences) == min(count, distinct)


FRENCH = "Le pont a ouvert ce matin dans la ville. Les habitants de la ville sont contents du pont. " * 3
items = st.tuples(
    texts | st.sampled_from([ZH, EN, FRENCH, "。。。！？\n大桥今天通车了。"]),
    st.sampled_from([None, "", "大桥通车", "The barrier", "！"]),
    st.sampled_from([None, " ", "通行费是多少？", "Who pays for the barrier?", "pont", "quasar"]),
)


@pytest.mark.slow
@given(st.lists(items, max_size=9), methods, st.sampled_from([{}, {"max_chars": 70}]), st.integers(1, 3))
def test_a_batch_changes_nothing(batch, method, budget, workers):
    alone = [
        zhaiyao.summarize(text, title=title, query=query, method=method, **budget)
        for text, title, query in batch
    ]
    # A long first text fills the first, small batch, so that the others share one.
    documents, titles, queries = zip((" " * 9000, None, None), *batch, strict=True)
    together = zhaiyao.summarize_many(
        documents, titles=titles, queries=queries, method=method, workers=workers, **budget
    )
    assert list(together)[1:] == alone


@given(markup)
def test_cleaning_leaves_nothing_invisible(text):
    assert not {"Cc", "Cf"} & {unicodedata.category(char) for char in zhaiyao.clean(text).replace("\n", "")}


@pytest.mark.parametrize("method", ["wsrank", "tfidf"])
def test_the_hash_seed_changes_nothing(method):
    arguments = "summarize", "-m", method, "--json", "--explain"
    runs = [
        run(*arguments, stdin=(ZH + EN).encode(), env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    ]
    assert runs[0].out == runs[1].out != ""
