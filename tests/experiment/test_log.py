import json
import shutil
import subprocess
import sys

import pytest
from support import ROOT, invoke, read_lines, write_corpus

import zhaiyao
from zhaiyao.experiment import log


@pytest.mark.slow
def test_the_log_lists_compares_and_repeats(corpus):
    first = json.loads(invoke("compare", corpus, "-m", "tfidf", "--json").out)
    invoke("sweep", corpus, "-m", "tfidf", "-n", 2, "--vary", "min_chars=0,30")
    assert [line.split()[0] for line in invoke("runs").out.strip().splitlines()] == ["run", "1", "2"]
    assert "options.sentences" in invoke("runs", "diff", 1, 2).out
    again = invoke("runs", "repeat", 1, "--format", "json")
    assert "the same as in run 1" in again.err
    assert json.loads(again.out)["pairs"] == first["pairs"]
    write_corpus(corpus, 40, seed=1)
    assert "corpus_hash" in invoke("runs", "repeat", 2).err


@pytest.mark.slow
def test_runs_at_once_and_a_torn_line_lose_nothing(corpus):
    zhaiyao.compare(corpus, "lead")
    with log.log_path().open("ab") as file:
        file.write(b'{"format": 1, "numb')
    code = "from zhaiyao.experiment import log; r = log.find(1); [log.append(r) for _ in range(30)]"
    for process in [subprocess.Popen([sys.executable, "-c", code]) for _ in range(3)]:
        process.wait()
    assert [getattr(entry, "number", None) for entry in log.entries()] == [1, None, *range(3, 93)]


@pytest.fixture
def released(monkeypatch):
    """The log that 0.1.0 wrote. Its corpus is named relative to the repository."""
    monkeypatch.chdir(ROOT)
    shutil.copy(ROOT / "tests/data/released/runs.jsonl", log.log_path())
    return read_lines(log.log_path())


def test_a_released_log_opens_whole(released):
    assert json.loads(invoke("runs", "--json").out) == released
    assert "wsrank:alpha=0.7" in invoke("runs").out
    assert "vary.sentences" in invoke("runs", "diff", 1, 2).out
    for number, entry in enumerate(released, 1):
        mean = entry["result"]["systems"][1]["scores"]["rouge1 char"]["f1"]["mean"]
        for form in ("text", "markdown", "latex"):
            assert f"{100 * mean:.2f}" in invoke("runs", "show", number, "--format", form).out
        assert str(mean) in invoke("runs", "show", number, "--format", "csv").out


@pytest.mark.slow
@pytest.mark.parametrize("number", [1, 2])
def test_a_released_run_repeats(released, number):
    earlier = released[number - 1]["result"]
    again = json.loads(invoke("runs", "repeat", number, "--format", "json").out)
    assert (again["plan"], again["corpus_hash"]) == (earlier["plan"], earlier["corpus_hash"])
    for then, now in zip(earlier["systems"], again["systems"], strict=True):
        if then["name"] != "auto":  # whose model has changed
            assert [s["f1"] for s in then["scores"].values()] == [s["f1"] for s in now["scores"].values()]
    assert read_lines(log.log_path())[:2] == released
    assert "stemmer" in invoke("runs", "diff", number, 3).out
