import csv
import json
import re

import pytest

import zhaiyao

pytestmark = pytest.mark.slow


def test_every_format(corpus):
    report = zhaiyao.compare(corpus, "wsrank:max_rounds=9", vary={"alpha": [0.5, 1]})
    mean = report.result.systems[1].scores["rouge1 char"].f1.mean
    assert all(
        f"{100 * mean:.2f}" in text
        for text in (report.to_text(), report.to_markdown(), report.to_latex(), report.to_html())
    )
    assert r"max\_rounds" in report.to_latex()
    assert mean in [float(row["mean"]) for row in csv.DictReader(report.to_csv().splitlines())]
    assert str(corpus.parent) not in report.to_html()


def test_it_says_which_is_best_and_tests_every_metric(corpus):
    report = zhaiyao.compare(corpus, "lsa,oracle", sentences=4, units="char")
    for text in (report.to_text(), report.to_html("en")):
        assert "Best by ROUGE-1 (char) F1: lead, with" in text
        assert "It is significantly ahead of lsa." in text
        for contest in report.result.pairs[0].contests.values():
            assert f"{100 * contest.difference.mean:+.2f}*" in text
    assert "ROUGE-1 (字) F1 最高的是 lead" in report.to_html()
    assert json.loads(json.dumps(report.to_dict()))["stemmer"].startswith("PyStemmer-")


def test_the_page_names_no_folder(corpus, tmp_path):
    (tmp_path / "stop.txt").write_text("大桥\n", "utf-8")
    stopwords = tmp_path / "stop.txt"
    report = zhaiyao.compare(corpus, f"tfidf:stopwords={stopwords}", vary={"stopwords": ["none", stopwords]})
    assert tmp_path.name not in report.to_html()
    assert "stopwords=stop.txt" in report.to_html()


def test_the_page_keeps_chinese_file_names_and_quotation_marks(corpus):
    renamed = corpus.rename(corpus.with_name("新闻.jsonl"))
    page = zhaiyao.compare(renamed, "lead", limit=2, query='/a "b"').to_html()
    assert "新闻.jsonl" in page
    assert corpus.parent.name not in page


def test_every_phrase_of_the_page_has_its_chinese(corpus):
    from zhaiyao.experiment.translations import CHINESE

    report = zhaiyao.compare(corpus, "lsa", systems={"lm": ["大桥通车"] * 40}, vary={"k": "1..2"})
    shown = re.sub(r"(?s)<style>.*</style>|<pre>.*</pre>|<h2>样例.*|<[^>]*>", " ", report.to_html("zh"))
    names = {"zhaiyao", "rjieba", "PyStemmer", "ROUGE", "lead", "Holm", "oracle", report.result.corpus_hash}
    assert {word for word in re.findall(r"[A-Za-z0-9]{4,}", shown) if not word.isdigit()} <= names
    assert CHINESE["Overview"] in shown
