import csv
import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score
from support import ROOT, read_lines, run, scores, write_corpus

import zhaiyao
from zhaiyao.experiment import log
from zhaiyao.experiment.sweeps import parse_range

WORDNET = Path("/usr/share/wordnet")


@pytest.fixture
def corpus(tmp_path):
    write_corpus(tmp_path / "c.jsonl", 40)
    return tmp_path / "c.jsonl"


def test_the_figures_are_those_of_the_library(corpus):
    rows, result = read_lines(corpus), zhaiyao.compare(corpus, "textrank,oracle", sentences=2).result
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
    pair, alone = result.pairs[0], zhaiyao.paired_test(f1["textrank"], f1["lead"])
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
    run("summarize", corpus, "-m", "lsa", "-o", tmp_path / "lsa.jsonl")
    result = zhaiyao.compare(
        read_lines(corpus), "lsa,lsa:k=10", systems={"saved": tmp_path / "lsa.jsonl"}, limit=30
    ).result
    twins = [pair for pair in result.pairs if pair.second != "lead"]
    assert len(twins) == 3
    assert {(c.difference.p_value, c.wins, c.losses) for pair in twins for c in pair.contests.values()} == {
        (1, 0, 0)
    }
    assert {pair.agreement.kappa for pair in twins} == {1}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1..3", [1, 2, 3]),
        ("0.4..0.6", [0.4, 0.5, 0.6]),
        ("0..1/0.5", [0, 0.5, 1]),
        ("1e-1..1e-3", [0.1, 0.01, 0.001]),
        ("on, ../off", ["on", "../off"]),
    ],
)
def test_ranges(text, values):
    assert parse_range(text) == values


def test_a_sweep_segments_once_and_checks_its_winner_on_other_documents(corpus, tmp_path, monkeypatch):
    from zhaiyao.analysis.words import Segmenter

    (tmp_path / "stop.txt").write_text("大桥\n居民\n", "utf-8")
    segmented, segment = [], Segmenter.__call__
    monkeypatch.setattr(
        Segmenter, "__call__", lambda *a: segmented.append(len(a[2].bounds) - 1) or segment(*a)
    )
    monkeypatch.setattr("zhaiyao.experiment.bench.Bench.microseconds", lambda *_: None)
    vary = {"sentences": "1..3", "stopwords": ["default", "none", tmp_path / "stop.txt"]}
    result = zhaiyao.sweep(corpus, "wsrank", vary).result
    assert sum(segmented) == 40
    (sweep,) = result.sweeps
    assert [tuple(p.settings.values()) for p in sweep.points] == list(
        itertools.product([1, 2, 3], map(str, vary["stopwords"]))
    )
    means = [point.scores["rouge1 char"].mean for point in sweep.points]
    assert len(set(means)) > 3
    assert sweep.winner == np.argmax(means)
    whole = zhaiyao.compare(corpus, "wsrank", **sweep.points[sweep.winner].settings).result.systems[1]
    assert (28 * max(means) + 12 * sweep.held_out.mean) / 40 == pytest.approx(
        whole.scores["rouge1 char"].f1.mean
    )


def test_a_thesaurus_brings_synonyms_of_the_title_nearer(tmp_path):
    (tmp_path / "cilin.txt").write_text("Bo22A01= 轮渡 渡船\nBo22A02= 渡船 摆渡\nBo22A03# 轮渡 海鲜\n", "gbk")
    text = "海鲜运不出去。轮渡今天停航。渡船明天恢复。摆渡仍然暂停。"
    options = {"method": "textrank-ext:position_weight=0:title_weight=1", "title": "轮渡"}
    plain, helped = (
        scores(zhaiyao.summarize(text, thesaurus=path, **options)) for path in (None, tmp_path / "cilin.txt")
    )
    assert plain == [0, 1, 0, 0]
    assert helped[0] == 0
    assert helped[1] > helped[2] > helped[3] > 0


@pytest.mark.skipif(not (WORDNET.is_dir() or os.environ.get("CI")), reason="wordnet-base is not installed")
def test_wordnet():
    options = {
        "method": "textrank-ext:position_weight=0:title_weight=1",
        "title": "Cars",
        "thesaurus": WORDNET,
    }
    assert (
        "automobile" in zhaiyao.summarize("The onions ripened. The automobiles stalled.", 1, **options).text
    )


def test_the_log_lists_compares_and_repeats(corpus):
    first = json.loads(run("compare", corpus, "-m", "tfidf", "--json").out)
    run("sweep", corpus, "-m", "tfidf", "-n", 2, "--vary", "min_chars=0,30")
    assert [line.split()[0] for line in run("runs").out.strip().splitlines()] == ["run", "1", "2"]
    assert "options.sentences" in run("runs", "diff", 1, 2).out
    again = run("runs", "repeat", 1, "--format", "json")
    assert "the same as in run 1" in again.err
    assert json.loads(again.out)["pairs"] == first["pairs"]
    write_corpus(corpus, 40, seed=1)
    assert "corpus_hash" in run("runs", "repeat", 2).err


def test_runs_at_once_and_a_torn_line_lose_nothing(corpus):
    zhaiyao.compare(corpus, "lead")
    with log.log_path().open("ab") as file:
        file.write(b'{"format": 1, "numb')
    code = "from zhaiyao.experiment import log; r = log.find(1); [log.append(r) for _ in range(30)]"
    for process in [subprocess.Popen([sys.executable, "-c", code]) for _ in range(3)]:
        process.wait()
    assert [getattr(entry, "number", None) for entry in log.entries()] == [1, None, *range(3, 93)]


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


def test_duc_with_an_outside_system():
    system = f"--system=28={ROOT}/examples/duc/summaries/d002bb/perdocs"
    done = run(
        "compare", ROOT / "examples/duc", "-m", "wsrank", system, "--max-words", 12, "--overshoot", "--json"
    )
    result = json.loads(done.out)
    assert (result["documents"], [s["name"] for s in result["systems"]]) == (2, ["lead", "wsrank", "28"])
    assert "words:12" in result["signatures"]["char"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["compare", ROOT / "examples/article.zh.txt"], "no reference summaries"),
        (["sweep", ROOT / "examples/duc", "-m", "lsa", "--vary", "alpha=0.1..0.5"], "not a setting of lsa"),
        (["sweep", ROOT / "examples/duc", "--vary", "sentences=0..2"], "sentences=0"),
        (["runs", "repeat", 7], "no run 7"),
    ],
)
def test_mistakes(arguments, message):
    done = run(*arguments)
    assert (done.returncode, message in done.err) == (1, True)
