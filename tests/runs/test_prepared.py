import json

import numpy as np
import pytest
from support import ROOT, ZH, invoke, read_lines, write_corpus

import zhaiyao
from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.methods import METHODS
from zhaiyao.runs import prepared

READ_TITLES = ("textrank-ext", "edmundson")  # whose words are not stored
RELEASED = ROOT / "tests/data/released/prepared.jsonl"


@pytest.fixture
def corpus(tmp_path):
    write_corpus(tmp_path / "in.jsonl", 40)
    return tmp_path / "in.jsonl"


@pytest.mark.slow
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
    assert "Removed 3 duplicates" in invoke("prepare", corpus, "-o", tmp_path / "p.jsonl", "--dedupe").err
    raw = list(Corpus.open([corpus]))[:-3]
    ready = list(Corpus.open([tmp_path / "p.jsonl"]))
    summarizers = [
        zhaiyao.Summarizer(method, stopwords=["大桥"]) for method in METHODS if method not in READ_TITLES
    ]
    expected = [s.summaries(prepared.analyze(s, raw), s.options) for s in summarizers]
    monkeypatch.setattr("zhaiyao.analysis.words.Segmenter.__call__", None)
    for summarizer, summaries in zip(summarizers, expected, strict=True):
        found = summarizer.summaries(prepared.analyze(summarizer, ready), summarizer.options)
        assert [(s.text, s.ranking) for s in found] == [(s.text, s.ranking) for s in summaries]


def test_a_prepared_corpus_that_does_not_match(corpus, tmp_path):
    (tmp_path / "words.txt").write_text("青屿岛", "utf-8")
    invoke("prepare", corpus, "-o", tmp_path / "p.jsonl")
    done = invoke("summarize", tmp_path / "p.jsonl", "--user-words", tmp_path / "words.txt")
    assert (done.returncode, "user_words" in done.err) == (1, True)
    rows = read_lines(tmp_path / "p.jsonl")[:4]
    rows[0]["raw_text"] = "改过了。"
    rows[1]["tokens"][0][0] = "没有的词"
    rows[2]["spans"] = [[5, 2, 0]]
    (tmp_path / "p.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    done = invoke("summarize", tmp_path / "p.jsonl", "-m", "textrank")
    assert (done.returncode, done.err.count("do not match"), done.out.count("\n")) == (3, 3, 1)


def test_a_corpus_that_the_first_release_prepared_opens_whole(monkeypatch):
    stored = read_lines(RELEASED)
    found = [(d.id, d.text, d.title, *d.references, d.fields) for d in zhaiyao.read_corpus(RELEASED)]
    assert found == [(r["doc_id"], r["raw_text"], r.get("title"), r["reference_summary"], {}) for r in stored]
    monkeypatch.setattr("zhaiyao.analysis.words.Segmenter.__call__", None)
    batch = prepared.analyze(zhaiyao.Summarizer(), list(Corpus.open([RELEASED])))
    words = [word for row in stored for sentence in row["tokens"] for word in sentence]
    assert list(batch.spellings(np.arange(len(batch.words.keys)))) == words
    assert len(batch.sentences.starts) == sum(len(row["sentences"]) for row in stored)


@pytest.mark.parametrize("method", ["auto", "textrank"])
def test_stored_sentences_stand_where_the_splitter_would_differ(tmp_path, method):
    """A row as another splitter would have stored it, between rows that are not prepared at all."""
    rows = read_lines(RELEASED)
    for row in rows:
        first, second, *rest = row["spans"]
        row["spans"] = [[first[0], second[1], first[2]], *rest]
        row["tokens"][:2] = [row["tokens"][0] + row["tokens"][1]]
    lines = [json.dumps(line) for row in rows for line in (row, {"doc_id": "raw", "raw_text": ZH})]
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    zhaiyao.summarize_corpus(tmp_path / "in.jsonl", tmp_path / "out.jsonl", method=method, explain=True)
    for row, summary in zip(rows, read_lines(tmp_path / "out.jsonl")[::2], strict=True):
        assert sorted([s["start"], s["end"], s["paragraph"]] for s in summary["ranking"]) == row["spans"]


def test_blocks_are_kept(tmp_path):
    (tmp_path / "a.md").write_text(f"# 大桥\n\n## 通车\n\n{ZH}\n\n```\nprint(1)\n```\n", "utf-8")
    invoke("prepare", tmp_path / "a.md", "-o", tmp_path / "p.jsonl")
    (document,) = zhaiyao.read_corpus(tmp_path / "p.jsonl")
    assert document.blocks == zhaiyao.read(tmp_path / "a.md").blocks
    assert read_lines(tmp_path / "p.jsonl")[0]["prepared"]["format"] == 2
    assert json.loads(invoke("summarize", tmp_path / "p.jsonl").out) == {
        "doc_id": str(tmp_path / "a.md"),
        **json.loads(invoke("summarize", tmp_path / "a.md", "--json").out),
    }


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "p.jsonl").write_bytes(RELEASED.read_bytes().replace(b'"format":1', b'"format":3'))
    assert "newer zhaiyao" in invoke("summarize", tmp_path / "p.jsonl").err


def test_dedupe_drops_only_what_adds_nothing(tmp_path):
    invoke("prepare", ROOT / "tests/data/files/dedupe.csv", "-o", tmp_path / "p.jsonl", "--dedupe")
    assert [row["doc_id"] for row in read_lines(tmp_path / "p.jsonl")] == ["1", "2", "4", "5"]
    (tmp_path / "in.csv").write_text("id,text,summary\n1,Fog came.,a\n2,Fog  came. ,a\n3,Fog came.,b\n")
    invoke("prepare", tmp_path / "in.csv", "-o", tmp_path / "p.jsonl", "--dedupe")
    assert [row["doc_id"] for row in read_lines(tmp_path / "p.jsonl")] == ["1", "3"]


def test_half_a_character_in_place_of_the_spans_is_a_bad_record(tmp_path):
    first, second, *_ = read_lines(RELEASED)
    (tmp_path / "p.jsonl").write_text(json.dumps(first | {"spans": "\ud800"}) + "\n" + json.dumps(second))
    done = invoke("summarize", tmp_path / "p.jsonl", "-m", "lead")
    assert (done.returncode, "line 1: The prepared spans are damaged" in done.err) == (3, True)


def test_a_block_with_an_impossible_page_is_a_bad_record(tmp_path):
    (tmp_path / "a.md").write_text(ZH, "utf-8")
    invoke("prepare", tmp_path / "a.md", "-o", tmp_path / "p.jsonl")
    (row,) = read_lines(tmp_path / "p.jsonl")
    damaged = row | {"blocks": [block | {"page": 10**30} for block in row["blocks"]]}
    (tmp_path / "p.jsonl").write_text(f"{json.dumps(row)}\n{json.dumps(damaged)}\n")
    counts = zhaiyao.summarize_corpus(tmp_path / "p.jsonl", tmp_path / "out.parquet")
    assert (counts.written, counts.bad) == (1, 1)
