import json

from support import ZH, invoke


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
