import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, invoke, read_lines

from zhaiyao.experiment import log


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["compare", ROOT / "examples/article.zh.txt"], "no reference summaries"),
        (["sweep", ROOT / "examples/duc", "-m", "lsa", "--vary", "alpha=0.1..0.5"], "not a setting of lsa"),
        (["sweep", ROOT / "examples/duc", "--vary", "sentences=0..2"], "sentences=0"),
        (["compare", ROOT / "examples/duc", "--best-among", "lsa,luhn"], "Unknown system 'luhn'"),
        (["compare", ROOT / "examples/duc", "--vary", "k=1", "--vary", "k=2"], "k is given twice"),
        (["runs", "repeat", 7], "no run 7"),
    ],
)
def test_mistakes(arguments, message):
    done = invoke(*arguments)
    assert (done.returncode, message in done.err) == (1, True)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    shutil.copy(ROOT / "tests/data/files/small.jsonl", "in")
    Path("words.txt").write_text("bridge\n")
    Path("lm.txt").write_text("a\nb\nc\n")


@pytest.mark.parametrize("option", ["--report", "--per-document"])
@pytest.mark.parametrize(
    ("output", "arguments"),
    [
        ("in/small.jsonl", ["compare"]),
        ("lm.txt", ["compare", "--system", "lm=lm.txt"]),
        ("words.txt", ["compare", "--stopwords", "words.txt"]),
        ("words.txt", ["compare", "-m", "tfidf:user_words=words.txt"]),
        ("words.txt", ["sweep", "-m", "tfidf", "--vary", "stopwords=none,words.txt"]),
    ],
)
def test_no_input_is_overwritten(folder, option, output, arguments):
    before = Path(output).read_bytes()
    assert "also an input" in invoke(*arguments, "in", option, output).err
    assert Path(output).read_bytes() == before


def test_the_log_is_neither_an_input_nor_an_output(folder, monkeypatch):
    assert "a file of their own" in invoke("compare", "in", "--report", log.log_path()).err
    assert "a file of their own" in invoke("compare", "in", "--report", "x", "--per-document", "x").err
    invoke("compare", "in", "-m", "lead")
    shutil.copy(log.log_path(), "in/log.jsonl")
    monkeypatch.setenv("ZHAIYAO_LOG", "in/log.jsonl")
    for arguments in (["compare", "in"], ["runs", "repeat", 1]):
        assert "Set ZHAIYAO_LOG" in invoke(*arguments).err


def test_scores_and_picks_for_each_document(folder):
    for name in ("each.jsonl", "each.csv"):
        done = invoke("compare", "in", "-m", "oracle", "-n", 1, "--per-document", name, "--json")
    rows = read_lines(Path("each.jsonl"))
    assert [(row["doc_id"], row["system"], row["picks"]) for row in rows[:2]] == [
        ("00123", "lead", [0]),
        ("00123", "oracle", [0]),
    ]
    mean = json.loads(done.out)["systems"][0]["scores"]["rouge1 char"]["f1"]["mean"]
    table = list(csv.DictReader(Path("each.csv").read_text("utf-8-sig").splitlines()))
    assert np.mean([float(row["rouge1_char_f1"]) for row in table[::2]]) == pytest.approx(mean)


def test_controls_in_a_name_do_not_reach_the_terminal(folder):
    for form in ("text", "csv", "json", "markdown", "latex"):
        assert (
            "\x1b"
            not in invoke("compare", "in", "-m", "lead", "--system", "\x1b[2J=lm.txt", "--format", form).out
        )
