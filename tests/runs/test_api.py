import json
import stat
import sys

import pytest
from support import EN, ROOT, ZH, invoke, read_lines, write_corpus

import zhaiyao

FILES = ROOT / "tests/data/files"


@pytest.fixture
def corpus(tmp_path):
    write_corpus(tmp_path / "in.jsonl", 40)
    return tmp_path / "in.jsonl"


@pytest.mark.slow
def test_each_line_is_the_librarys_answer(corpus, tmp_path):
    counts = zhaiyao.summarize_corpus(corpus, tmp_path / "out.jsonl", sentences=2)
    expected = [
        {"doc_id": row["doc_id"]} | zhaiyao.summarize(row["raw_text"], 2).to_dict()
        for row in read_lines(corpus)
    ]
    assert read_lines(tmp_path / "out.jsonl") == expected
    assert (counts.written, counts.empty, counts.bad) == (40, 0, 0)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out.jsonl"]
    assert invoke("summarize", corpus, "-n", 2).out == (tmp_path / "out.jsonl").read_text("utf-8")


def test_read_corpus_gives_documents(tmp_path):
    row = {
        "id": 7,
        "url": "u",
        "title": "大桥",
        "text": "<p>大桥通车。</p><p>轮渡停航。</p>",
        "summary": "通车",
    }
    (tmp_path / "a.jsonl").write_text(json.dumps(row))
    (document,) = zhaiyao.read_corpus(str(tmp_path / "a.jsonl"))
    assert (document.id, document.title, document.references) == (7, "大桥", ("通车",))
    assert (document.text.split(), document.fields) == (["大桥通车。", "轮渡停航。"], {"url": "u"})
    (document,) = zhaiyao.read_corpus([tmp_path / "a.jsonl"], markup="text")
    assert document.text == row["text"]


def test_a_bad_record_stops_read_corpus_unless_the_caller_takes_it():
    with pytest.raises(zhaiyao.ZhaiyaoError, match="line 21"):
        list(zhaiyao.read_corpus(FILES / "one-bad-line.jsonl"))
    bad = []
    assert len(list(zhaiyao.read_corpus(FILES / "one-bad-line.jsonl", on_bad_record=bad.append))) == 49
    assert [record.place.line for record in bad] == [21]


def test_a_file_in_a_folder_is_read_as_it_is_alone(tmp_path):
    names = ["code-span.md", "escaped-tag.html", "pdf-twopage.pdf"]
    (tmp_path / "in").mkdir()
    for name in names:
        (tmp_path / "in" / name).write_bytes((FILES / name).read_bytes())
    alone = [zhaiyao.read(FILES / name) for name in names]
    assert [(d.text, d.blocks) for d in zhaiyao.read_corpus(tmp_path / "in")] == [
        (d.text, d.blocks) for d in alone
    ]
    zhaiyao.summarize_corpus(tmp_path / "in", tmp_path / "out.jsonl")
    assert read_lines(tmp_path / "out.jsonl") == [
        {"doc_id": name, "source": document.text} | zhaiyao.summarize(document).to_dict()
        for name, document in zip(names, alone, strict=True)
    ]


@pytest.mark.parametrize("options", [[], ["--together"]])
def test_markup_is_parsed_once(tmp_path, options):
    (tmp_path / "a.json").write_text(
        '[{"text": "<p>Write &lt;b&gt;bold&lt;/b&gt; to make a word stand out.</p>"}]'
    )
    assert "Write <b>bold</b> to" in invoke("summarize", tmp_path / "a.json", *options).out


def test_bad_and_empty_records(tmp_path):
    lines = [json.dumps({"text": text}) for text in (ZH, "", 5, "半个表情\ud83d也能写出来。")]
    (tmp_path / "in.jsonl").write_text("\n".join([*lines, "{broken"]))
    for suffix in ("jsonl", "csv", "xlsx", "parquet"):
        done = invoke("summarize", tmp_path / "in.jsonl", "-o", tmp_path / f"out.{suffix}")
        assert done.returncode == 3
        for part in ("in.jsonl, line 3", "line 5", "2 bad records", "1 record has an empty", "Wrote 3"):
            assert part in done.err
    summaries = [(row["doc_id"], bool(row["summary"])) for row in read_lines(tmp_path / "out.jsonl")]
    assert summaries == [(1, True), (2, False), (4, True)]


@pytest.mark.parametrize(
    "arguments",
    [
        "summarize in.jsonl -o in.jsonl",
        "summarize . -o in.jsonl",
        "summarize *.jsonl -o in.jsonl",
        "summarize in.jsonl --stopwords words.jsonl -o words.jsonl",
        "summarize in.jsonl --user-words words.jsonl -o words.jsonl",
        "summarize in.jsonl --thesaurus words.jsonl -o words.jsonl",
        "summarize in.jsonl --model words.jsonl -o words.jsonl",
        "prepare . -o in.jsonl",
        "prepare in.jsonl --user-words words.jsonl -o words.jsonl",
        "train in.jsonl -o in.jsonl",
        "train in.jsonl --user-words words.jsonl -o words.jsonl",
    ],
)
def test_no_input_is_overwritten(corpus, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.jsonl").write_text("bridge")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert "also an input" in invoke(*arguments.split()).err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and permission bits")
@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_an_output_keeps_its_permissions_and_its_link(corpus, tmp_path, suffix):
    real = tmp_path / f"real.{suffix}"
    real.touch(0o600)
    (link := tmp_path / f"latest.{suffix}").symlink_to(real)
    zhaiyao.summarize_corpus(corpus, link)
    assert link.is_symlink()
    assert b"d39" in real.read_bytes()
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


@pytest.mark.parametrize("content", ["", "{broken\n"])
def test_a_run_with_nothing_usable_keeps_the_old_output(tmp_path, content):
    (tmp_path / "in.jsonl").write_text(content)
    (tmp_path / "out.jsonl").write_text("old")
    with pytest.raises(zhaiyao.ZhaiyaoError, match="nothing was written"):
        zhaiyao.summarize_corpus(tmp_path / "in.jsonl", tmp_path / "out.jsonl")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "in.jsonl": content,
        "out.jsonl": "old",
    }


def test_a_run_with_a_function_is_never_carried_on_with_another(corpus, tmp_path):
    seen = []

    def first_until_it_fails(sentences):
        seen.append(sentences)
        if len(seen) > 20:
            raise KeyboardInterrupt
        return [-n for n in range(len(sentences))]

    with pytest.raises(KeyboardInterrupt):
        zhaiyao.summarize_corpus(
            corpus, tmp_path / "out.jsonl", method=first_until_it_fails, sentences=1, workers=1
        )
    zhaiyao.summarize_corpus(
        corpus, tmp_path / "out.jsonl", method=lambda s: list(range(len(s))), sentences=1
    )
    assert all(row["sentences"][0]["index"] > 0 for row in read_lines(tmp_path / "out.jsonl"))


def test_keep_carries_the_other_columns(tmp_path):
    (job,) = (job for job in read_lines(ROOT / "tests/data/jobs.jsonl") if job["kind"].startswith("CSV"))
    (tmp_path / "case.csv").write_text(job["input"], "utf-8")
    for keep in ("url,栏目", "url，栏目", "*"):
        row = json.loads(invoke("summarize", tmp_path / "case.csv", "-n", 1, "--keep", keep).out)
        assert (row["summary"], row["url"], row["栏目"]) == ("青屿图书馆新馆今天开放。", "u1", "本地")
        assert "正文" not in row
    assert "'url', '栏目', '正文'" in invoke("summarize", tmp_path / "case.csv", "--keep", "link").err


def test_a_kept_column_never_replaces_one_of_ours(tmp_path):
    row = {"text": EN, "summary": "Theirs.", "source": "Gazette", "input_source": "wire", "title": "Barrier"}
    (tmp_path / "in.jsonl").write_text(json.dumps(row))
    zhaiyao.summarize_corpus(tmp_path / "in.jsonl", tmp_path / "out.jsonl", keep="*")
    kept = {
        "input_summary": "Theirs.",
        "input_input_source": "Gazette",
        "input_source": "wire",
        "title": "Barrier",
    }
    assert read_lines(tmp_path / "out.jsonl") == [
        {"doc_id": 1} | zhaiyao.summarize(EN, title="Barrier").to_dict() | kept
    ]


def test_a_column_to_keep_need_be_in_only_one_of_several_files(tmp_path):
    (tmp_path / "a.csv").write_text("text\nFog came.\n")
    (tmp_path / "b.csv").write_text("url,text\nu,Rain came.\n")
    done = invoke("summarize", tmp_path, "--keep", "url,date")
    assert [json.loads(line).get("url") for line in done.out.splitlines()] == [None, "u"]
    assert ("'date'" in done.err, "'url'" in done.err) == (True, False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"inputs": []}, "at least one"),
        ({"inputs": [{"text": "a"}]}, "not dict"),
        ({"inputs": "x" * 5000}, "too long"),
        ({"output": None}, "not NoneType"),
        ({"output": "out.txt"}, ".jsonl, .csv, .xlsx, .parquet"),
        ({"keep": [1]}, "names of columns"),
        ({"text_field": 1}, "takes a name"),
        ({"markup": "rtf"}, "Unknown markup"),
        ({"sentence": 2}, "Did you mean"),
        ({"ray": True}, "address"),
    ],
)
def test_a_mistake_is_named(corpus, tmp_path, arguments, message):
    with pytest.raises(zhaiyao.ZhaiyaoError, match=message):
        zhaiyao.summarize_corpus(**{"inputs": corpus, "output": tmp_path / "out.jsonl"} | arguments)
