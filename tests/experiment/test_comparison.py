import itertools
import json
import re

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score
from support import SHARED, invoke, needs_corpora, read_lines, write_corpus

import zhaiyao
from zhaiyao.jit.workload import Workload

pytestmark = pytest.mark.slow


def test_the_figures_are_those_of_the_library(corpus):
    rows = read_lines(corpus)
    result = zhaiyao.compare(corpus, "textrank,oracle", sentences=2).result
    summaries = {
        m: [zhaiyao.summarize(row["raw_text"], 2, method=m) for row in rows] for m in ("lead", "textrank")
    }
    references = [row["reference_summary"] for row in rows]
    lead, textrank, oracle = result.systems
    f1 = {
        m: zhaiyao.rouge_many([s.text for s in own], references, unit="word")["rouge2"].f1
        for m, own in summaries.items()
    }
    assert (lead.name, oracle.scores["rouge1 char"].f1.mean) == ("lead", 1)
    ours = textrank.scores["rouge2 word"]
    assert (ours.f1.mean, ours.f1.std) == pytest.approx((f1["textrank"].mean(), f1["textrank"].std(ddof=1)))
    assert ours.best == (f1["textrank"] >= f1["lead"]).sum()
    pair = result.pairs[0]
    alone = zhaiyao.paired_test(f1["textrank"], f1["lead"])
    assert alone.p_value <= pair.contests["rouge2 word"].difference.p_value <= 3 * alone.p_value
    chosen = [
        [n in {x.index for x in s.sentences} for s in own for n in range(len(s.ranking))]
        for own in summaries.values()
    ]
    assert pair.agreement.kappa == pytest.approx(cohen_kappa_score(*chosen))
    assert pair.agreement.both + pair.agreement.only_second == sum(
        x.text in reference
        for s, reference in zip(summaries["lead"], references, strict=True)
        for x in s.sentences
    )


def test_a_method_against_itself_is_never_significant(corpus, tmp_path):
    invoke("summarize", corpus, "-m", "lsa", "-o", tmp_path / "lsa.jsonl")
    result = zhaiyao.compare(
        read_lines(corpus), "lsa,lsa:k=10", systems={"saved": tmp_path / "lsa.jsonl"}, limit=30
    ).result
    twins = [pair for pair in result.pairs if pair.second != "lead"]
    assert len(twins) == 3
    assert {(c.difference.p_value, c.wins, c.losses) for pair in twins for c in pair.contests.values()} == {
        (1, 0, 0)
    }
    assert {pair.agreement.kappa for pair in twins} == {1}


def test_agreement_on_the_sentences_of_the_reference(corpus):
    report = zhaiyao.compare(corpus, "textrank", sentences=4)
    picked = {"lead": [], "textrank": []}
    for row, document in zip(report.per_document(), np.repeat(read_lines(corpus), 2), strict=True):
        picked[row["system"]] += [s in row["picks"] for s in (0, 3)]  # these two are the reference
        assert row["doc_id"] == document["doc_id"]
    found = report.result.pairs[0].agreement
    assert found.kappa_on_right == pytest.approx(cohen_kappa_score(*picked.values()))
    assert (found.both, found.only_first) == (sum(picked["textrank"]), 0)
    assert found.both + found.only_first + found.only_second + found.neither == 80


def test_only_the_systems_named_compete_for_documents(corpus):
    report = zhaiyao.compare(corpus, "tfidf,lsa", best_among="tfidf,lsa")
    _, tfidf, lsa = (run.scores["rouge1 char"][2] for run in report.runs.values())
    best = [system.scores["rouge1 char"].best for system in report.result.systems[1:]]
    assert best == [(tfidf >= lsa).sum(), (lsa >= tfidf).sum()]


def test_idf_can_be_counted_on_the_corpus_itself(corpus, tmp_path):
    zhaiyao.train(corpus, tmp_path / "own.model")
    methods = ["tfidf", "tfidf:idf=corpus", f"tfidf:idf={tmp_path / 'own.model'}"]
    _, shipped, counted, trained = (run.picks for run in zhaiyao.compare(corpus, methods).runs.values())
    assert shipped != counted == trained


def test_a_model_trained_on_the_documents_wins_nothing_and_the_result_says_so(tmp_path):
    rows = [row for row in write_corpus(tmp_path / "all.jsonl", 80) if not row["raw_text"].isascii()]
    (tmp_path / "train.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows[:40]))
    zhaiyao.train(tmp_path / "train.jsonl", tmp_path / "my.model")
    respaced = [row | {"raw_text": row["raw_text"].replace("。", "。\n")} for row in rows[:40]]
    report = zhaiyao.compare(respaced, "auto,tfidf", model=tmp_path / "my.model")
    assert [system.trained_on for system in report.result.systems] == [0, 36, 0]  # a tenth was held back
    assert sum(row["trained_on"] for row in report.per_document()) == 36
    for text in (
        report.to_text(),
        report.to_markdown(),
        report.to_latex(),
        report.to_html("en"),
        str(report.to_dict()),
    ):
        assert "auto was trained on 36 of these 40 documents" in text
    assert not re.search(r"auto†.*\d\*|Best by [^:]*: auto", report.to_text())
    assert "trained on" in invoke("runs", "show", report.number).out
    assert not zhaiyao.compare(rows[40:], "auto", model=tmp_path / "my.model").result.warnings


@needs_corpora
def test_the_shipped_model_knows_its_documents():
    for split, count in (("train", 20), ("dev", 0)):
        report = zhaiyao.compare(SHARED / f"zh/cail.{split}.jsonl.gz", "auto", limit=20, units="char")
        assert report.result.systems[1].trained_on == count


@pytest.mark.parametrize("ran_plain", [False, True])
def test_plain_python_is_not_timed(corpus, monkeypatch, ran_plain):
    clock = itertools.count(step=int(ran_plain))
    monkeypatch.setattr(Workload, "plain_seconds", property(lambda _: next(clock)))
    (lead,) = zhaiyao.compare(corpus, "lead", units="char").result.systems
    assert (lead.microseconds is None) == ran_plain


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"rouge": {"unit": "word"}}, "units="),
        ({"rouge": {"metrics": ["rouge3"]}}, "metrics="),
        ({"vary": {1: [2]}}, "keyed by names"),
        ({"systems": {28: "theirs.txt"}}, "keyed by names"),
    ],
)
def test_a_misplaced_setting_is_refused(corpus, settings, message):
    with pytest.raises(zhaiyao.ZhaiyaoError, match=message):
        zhaiyao.compare(corpus, "lead", **settings)


def test_rouge_takes_its_stop_words_from_any_iterable(corpus):
    words = {"大桥": 1}.keys()
    report = zhaiyao.compare(corpus, "lead", limit=2, rouge={"stopwords": words})
    assert report.result.plan.rouge == {"stopwords": ["大桥"]}
