import json

from support import ZH, invoke

from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.runs.inspection import Inspection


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
    found = json.loads(invoke("inspect", tmp_path / "in.jsonl", "--json").out)
    assert {
        name: finding["count"] for name, finding in found["problems"].items() if finding["count"] != 1
    } == {"invisible characters": 0}
    assert (found["records"], found["encodings"]) == (7, {"gb18030": 1})
    assert {"zh, simplified", "zh, traditional", "en"} == set(found["languages"])
    assert "line 2" in invoke("inspect", tmp_path / "in.jsonl").out


def test_it_says_how_much_of_the_references_is_copied(tmp_path):
    rows = [{"text": "大桥今天通车。居民高兴。", "summary": "大桥通航"}, {"text": "没有摘要。"}]
    (tmp_path / "c.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    found = json.loads(invoke("inspect", tmp_path / "c.jsonl", "--json").out)["extractiveness"]
    assert (found["coverage"], found["density"], found["compression"]) == (3 / 4, 5 / 4, 10 / 4)
    assert "75.0%" in invoke("inspect", tmp_path / "c.jsonl").out


def test_it_keeps_no_bytes_of_the_files_in_a_folder(tmp_path):
    (tmp_path / "a.txt").write_text("The gates rose.")
    corpus = Corpus.open([tmp_path])
    Inspection(corpus, sample=10)
    assert not any(isinstance(value, bytes) for value in vars(corpus.sources[0]).values())
