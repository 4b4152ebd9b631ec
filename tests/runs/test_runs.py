import csv
import json
import os
import random
import subprocess
import sys
import time

import pyarrow.parquet as pq
import pytest
from support import ROOT, ZH, command, read_lines, run, write_corpus

import zhaiyao
from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.methods import METHODS
from zhaiyao.runs import prepared

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and resource limits")


@pytest.fixture
def corpus(tmp_path):
    write_corpus(tmp_path / "in.jsonl", 40)
    return tmp_path / "in.jsonl"


def test_each_line_is_the_librarys_answer(corpus, tmp_path):
    done = run("summarize", corpus, "-o", tmp_path / "out.jsonl", "-n", 2)
    expected = [
        {"doc_id": row["doc_id"]} | zhaiyao.summarize(row["raw_text"], 2).to_dict()
        for row in read_lines(corpus)
    ]
    assert (done.returncode, read_lines(tmp_path / "out.jsonl")) == (0, expected)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out.jsonl"]
    assert (
        run("summarize", "-n", 2, stdin=corpus.read_bytes()).stdout == (tmp_path / "out.jsonl").read_bytes()
    )
    run("summarize", corpus, "-o", tmp_path / "out.parquet", "-n", 2)
    assert pq.read_table(tmp_path / "out.parquet")["summary"].to_pylist() == [
        row["summary"] for row in expected
    ]


def test_csv_opens_in_excel_and_holds_no_formula(tmp_path):
    (tmp_path / "in.json").write_text(json.dumps([{"id": "@A1", "text": '=HYPERLINK("x")大桥今天通车。'}]))
    run("summarize", tmp_path / "in.json", "-o", tmp_path / "out.csv")
    text = (tmp_path / "out.csv").read_text("utf-8")
    assert text.startswith("\ufeffdoc_id,summary")
    assert list(csv.reader(text.splitlines()))[1][:3] == ["'@A1", '\'=HYPERLINK("x")大桥今天通车。', "[0:22]"]


def test_bad_and_empty_records(tmp_path):
    lines = [json.dumps({"text": text}) for text in (ZH, "", ["a", 1], "半个表情\ud83d也能写出来。")]
    (tmp_path / "in.jsonl").write_text("\n".join([*lines, "{broken"]))
    for name in ("out.jsonl", "out.parquet"):
        done = run("summarize", tmp_path / "in.jsonl", "-o", tmp_path / name)
        assert done.returncode == 3
        assert all(
            part in done.err
            for part in ("in.jsonl, line 3", "line 5", "2 bad records", "1 record has an empty")
        )
    assert [(row["doc_id"], bool(row["summary"])) for row in read_lines(tmp_path / "out.jsonl")] == [
        (1, True),
        (2, False),
        (4, True),
    ]


def test_the_input_is_never_overwritten(corpus, tmp_path):
    before = corpus.read_bytes()
    os.link(corpus, tmp_path / "twin.jsonl")
    for verb, source, target in [
        ("summarize", corpus, "twin.jsonl"),
        ("prepare", tmp_path, "in.jsonl"),
        ("train", corpus, "in.jsonl"),
    ]:
        assert "also an input" in run(verb, source, "-o", tmp_path / target).err
    assert corpus.read_bytes() == before


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    write_corpus(folder / "in.jsonl", 60_000)
    with (folder / "in.jsonl").open("r+b") as file:
        file.write(b"x")  # the first record is bad, and must still be reported after a resume
    run("summarize", folder / "in.jsonl", "-o", folder / "whole.jsonl")
    return folder / "in.jsonl", (folder / "whole.jsonl").read_bytes()


def checkpointed(output):
    try:
        return json.loads((output.parent / f".{output.name}.partial/checkpoint.json").read_bytes())["items"]
    except FileNotFoundError:
        return 0


def kill_midway(arguments, output, delay=0.0):
    before, process = checkpointed(output), subprocess.Popen(command(*arguments), stderr=subprocess.DEVNULL)
    while checkpointed(output) == before and process.poll() is None:
        time.sleep(0.005)
    time.sleep(delay)
    process.kill()
    process.wait()


@posix
def test_a_run_killed_at_random_moments_finishes_the_same(large, tmp_path):
    rng, output = random.Random(0), tmp_path / "out.jsonl"
    arguments = "summarize", large[0], "-o", output, "--workers", 1
    for _ in range(20 if os.environ.get("CI") else 4):
        kill_midway(arguments, output, rng.uniform(0, 0.3))
        assert not output.exists()
        if checkpointed(output) > 40_000:  # on a fast machine, stop before the run can finish
            break
    done = run(*arguments)
    assert "Carrying on" in done.err
    assert (done.returncode, done.err.count("line 1:")) == (3, 1)
    assert output.read_bytes() == large[1]


@posix
def test_a_run_that_fills_the_disk_finishes_the_same(large, tmp_path):
    import resource

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(large[1]) * 2 // 3,) * 2)

    arguments = "summarize", large[0], "-o", tmp_path / "out.jsonl"
    assert "the same command carries on" in run(*arguments, preexec_fn=little_room).err
    assert not (tmp_path / "out.jsonl").exists()
    assert "Carrying on" in run(*arguments).err
    assert (tmp_path / "out.jsonl").read_bytes() == large[1]


@posix
def test_changed_settings_or_input_start_afresh(tmp_path):
    source, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    write_corpus(source, 8000)
    kill_midway(["summarize", source, "-o", output], output)
    assert "afresh" in run("summarize", source, "-o", output, "-n", 1).err
    assert {len(row["sentences"]) for row in read_lines(output)} == {1}
    kill_midway(["summarize", source, "-o", output], output)
    source.write_bytes(source.read_bytes().replace(b'"d0"', b'"e0"'))
    assert "afresh" in run("summarize", source, "-o", output).err
    assert read_lines(output)[0]["doc_id"] == "e0"


def test_a_prepared_corpus_gives_the_same_summaries_without_the_segmenter(corpus, tmp_path, monkeypatch):
    odd = [
        "<p>夜市&amp;lt;重新开放。</p><p>摊主都很高兴。</p>",
        "",
        ZH.replace("大桥", "大\u200b桥") + "见 https://a.b/c 页 c",
    ]
    with corpus.open("a", encoding="utf-8") as file:
        file.writelines(
            json.dumps({"doc_id": n, "raw_text": text, "title": "夜市"}) + "\n"
            for n, text in enumerate(odd * 2)
        )
    assert "Removed 3 duplicates" in run("prepare", corpus, "-o", tmp_path / "p.jsonl", "--dedupe").err
    raw, ready = list(Corpus.open([corpus]))[:-3], list(Corpus.open([tmp_path / "p.jsonl"]))
    summarizers = [
        zhaiyao.Summarizer(method, stopwords=["大桥"]) for method in METHODS if method != "textrank-ext"
    ]
    expected = [s.summaries(prepared.analyze(s, raw), s.options) for s in summarizers]
    monkeypatch.setattr("zhaiyao.analysis.words.Segmenter.__call__", None)
    for summarizer, summaries in zip(summarizers, expected, strict=True):
        found = summarizer.summaries(prepared.analyze(summarizer, ready), summarizer.options)
        assert [(s.text, s.ranking) for s in found] == [(s.text, s.ranking) for s in summaries]


def test_a_prepared_corpus_that_does_not_match(corpus, tmp_path):
    (tmp_path / "words.txt").write_text("青屿岛", "utf-8")
    run("prepare", corpus, "-o", tmp_path / "p.jsonl")
    done = run("summarize", tmp_path / "p.jsonl", "--user-words", tmp_path / "words.txt")
    assert (done.returncode, "user_words" in done.err) == (1, True)
    rows = read_lines(tmp_path / "p.jsonl")[:4]
    rows[0]["raw_text"], rows[1]["tokens"][0][0], rows[2]["spans"] = "改过了。", "没有的词", [[5, 2, 0]]
    (tmp_path / "p.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    done = run("summarize", tmp_path / "p.jsonl", "-m", "textrank")
    assert (done.returncode, done.err.count("do not match"), done.out.count("\n")) == (3, 3, 1)


def test_inspect(tmp_path):
    texts = [
        ZH,
        ZH,
        "",
        "<p>臺灣經濟發展與國際關係。</p>",
        ZH.encode().decode("gbk", "ignore"),
        "The gates rose.",
    ]
    lines = [
        json.dumps({"id": n % 5, "text": text, "summary": "x" * n}, ensure_ascii=False)
        for n, text in enumerate(texts)
    ]
    (tmp_path / "in.jsonl").write_text("\n".join([*lines, "oops"]), "gb18030")
    found = json.loads(run("inspect", tmp_path / "in.jsonl", "--json").out)
    assert {
        name: finding["count"] for name, finding in found["problems"].items() if finding["count"] != 1
    } == {"invisible characters": 0}
    assert (found["records"], found["encodings"]) == (7, {"gb18030": 1})
    assert {"zh, simplified", "zh, traditional", "en"} == set(found["languages"])
    assert "line 2" in run("inspect", tmp_path / "in.jsonl").out


def test_ray_on_two_nodes_with_a_worker_killed(large, tmp_path):
    if not os.environ.get("CI"):
        pytest.importorskip("ray")
    arguments = [sys.executable, ROOT / "tests/ray_cluster.py", large[0], tmp_path / "out.jsonl"]
    done = subprocess.run(arguments, capture_output=True, text=True, timeout=400)
    assert "killed a worker" in done.stdout, done.stderr
    assert (tmp_path / "out.jsonl").read_bytes() == large[1]


@pytest.mark.parametrize("content", ["", "{broken\n"])
def test_a_run_with_nothing_usable_keeps_the_old_output(tmp_path, content):
    (tmp_path / "in.jsonl").write_text(content)
    (tmp_path / "out.jsonl").write_text("old")
    assert run("summarize", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl").returncode == 1
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "in.jsonl": content,
        "out.jsonl": "old",
    }


def test_our_csv_is_read_back_without_its_guards(tmp_path):
    (tmp_path / "in.csv").write_text("id,text,summary\n-1,- The bridge opened.,- The bridge opened.\n")
    run("summarize", tmp_path / "in.csv", "-o", tmp_path / "out.csv")
    done = run("rouge", tmp_path / "out.csv", tmp_path / "in.csv", "--unit", "verbatim", "--json")
    assert json.loads(done.out)["rouge1"]["f1"]["mean"] == 1
