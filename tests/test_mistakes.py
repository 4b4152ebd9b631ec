"""What new users get wrong, and whether the error tells them what to do instead."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from support import ROOT, invoke

import zhaiyao

TEXT = "The bridge opened on Monday. It is eight kilometres long."
QUERY = "How long is the bridge?"
NEWS = ROOT / "examples/news.jsonl"


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: zhaiyao.summarize([TEXT, TEXT]), "summarize_many"),
        (lambda: zhaiyao.summarize(float("nan")), "fillna"),
        (lambda: zhaiyao.keywords(TEXT, top_k=3), "Did you mean 'top'"),
        (lambda: zhaiyao.keywords(TEXT, sentences=3), "no effect on keywords. top="),
        (lambda: zhaiyao.keywords(TEXT, query=QUERY), "no effect on keywords"),
        (lambda: zhaiyao.rouge([TEXT], [TEXT]), "rouge_many"),
        (lambda: zhaiyao.rouge(zhaiyao.summarize(TEXT), TEXT), r"its \.text"),
        (lambda: zhaiyao.compress([{"text": TEXT}], QUERY), "the field that holds"),
        (lambda: zhaiyao.compress([SimpleNamespace(page_content=TEXT)], QUERY), "page_content"),
        (lambda: zhaiyao.compress(QUERY, [TEXT]), "passages first"),
        (lambda: zhaiyao.compress([TEXT], QUERY, max_tokens=20), "length="),
        (lambda: zhaiyao.split_sentences(TEXT, language=["en"]), "Unknown language"),
        (lambda: zhaiyao.rouge_many([TEXT], [TEXT]).aggregate().aggregate(), "aggregated already"),
        (lambda: zhaiyao.rouge(TEXT, TEXT, max_words=10**30), "Cannot use max_words"),
        (lambda: zhaiyao.compare(NEWS, "lead", limit=10**30), "give no limit"),
        (lambda: zhaiyao.compare(NEWS, "lead", skip=10**30), "at most"),
        (lambda: zhaiyao.compare(NEWS, "lead", stopwords="absent.txt"), "absent.txt: No such file"),
    ],
)
def test_a_mistaken_call_gets_advice_that_fits_it(mistake, advice):
    with pytest.raises(zhaiyao.ZhaiyaoError, match=advice):
        mistake()


@pytest.mark.parametrize("method", ["auto", "lead"])
def test_an_embedding_that_is_fitted_anew_for_the_query_is_refused(method):
    with pytest.raises(zhaiyao.ZhaiyaoError, match="same length"):
        zhaiyao.summarize(TEXT, method=method, query=QUERY, embed=lambda texts: np.eye(len(texts)))


@pytest.mark.parametrize("off", [False, 0, np.False_])
def test_any_false_value_turns_redundancy_off(off):
    assert zhaiyao.Summarizer("tfidf", redundancy=off).options.redundancy == "off"


@pytest.mark.parametrize("text", [TEXT, "大桥今天通车。", "大桥今天通车。" * 99])
def test_a_text_in_place_of_a_file_is_pointed_to_standard_input(text):
    done = invoke("summarize", text)
    assert done.returncode == 1
    assert "standard input" in done.err


def test_a_file_may_be_named_like_a_sentence(tmp_path):
    (tmp_path / "It opened. Now what.txt").write_text(TEXT)
    assert invoke("summarize", tmp_path / "It opened. Now what.txt").out.strip() == TEXT
    assert "no such file" in invoke("summarize", tmp_path / "It shut. Now what.txt").err


def test_a_repeat_says_that_an_outside_system_s_summaries_changed(tmp_path):
    summaries = tmp_path / "theirs.txt"
    summaries.write_text("大桥通车\n" * 6, "utf-8")
    invoke("compare", ROOT / "examples/news.jsonl", "-m", "lead", "--system", f"theirs={summaries}")
    summaries.write_text("全市停课\n" * 6, "utf-8")
    assert "theirs: its summaries" in invoke("runs", "repeat", "1").err


def test_keywords_take_what_splits_the_text_and_a_summarizer_with_a_budget():
    expected = zhaiyao.keywords(TEXT)
    assert zhaiyao.keywords(TEXT, split_quotes=False, language="en") == expected
    assert zhaiyao.Summarizer(sentences=1).keywords(TEXT) == expected


@pytest.mark.parametrize(
    "call",
    [
        lambda path, _: zhaiyao.summarize(TEXT, model=path),
        lambda path, _: zhaiyao.summarize(TEXT, idf=path),
        lambda path, _: zhaiyao.summarize(TEXT, thesaurus=path),
        lambda path, output: zhaiyao.summarize_corpus(NEWS, output, stopwords=path),
        lambda path, output: zhaiyao.train(NEWS, output, user_words=path),
        lambda path, _: zhaiyao.compare(path, "lead"),
        lambda path, _: zhaiyao.compare(NEWS, "lead", systems={"theirs": path}),
        lambda path, _: zhaiyao.compare(NEWS, f"lead:stopwords={path}"),
    ],
)
def test_a_path_with_a_nul_is_no_file_s_name(call, tmp_path):
    with pytest.raises(zhaiyao.ZhaiyaoError, match="not the name of a file"):
        call(Path("a\0b"), tmp_path / "out.jsonl")


def test_a_sample_past_any_count_is_refused():
    assert invoke("inspect", NEWS, "--sample", 10**30).returncode == 2
