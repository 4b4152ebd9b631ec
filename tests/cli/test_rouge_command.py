import json
import re
import shutil

import pytest
from support import ROOT, invoke

FILES = ROOT / "tests/data/files"


def write(folder, **files):
    for name, content in files.items():
        text = content if isinstance(content, str) else "".join(json.dumps(row) + "\n" for row in content)
        (folder / name.replace("_", ".")).write_text(text, "utf-8")
    return [folder / name.replace("_", ".") for name in files]


def test_the_command_on_aligned_lines(tmp_path):
    files = write(tmp_path, c_txt="城南大桥今日通车\n\n", r_txt="城南大桥明日正式通车\n航班取消\n\n")
    report = json.loads(invoke("rouge", *files, "--json", "--per-document", tmp_path / "each.jsonl").out)
    assert report["rouge1"]["recall"]["mean"] == pytest.approx(0.35)
    assert [
        json.loads(line)["rouge1_recall"] for line in (tmp_path / "each.jsonl").read_text().splitlines()
    ] == [0.7, 0]
    assert re.search(r"rouge1 .* 35\.00", invoke("rouge", *files).out)


def test_the_command_joins_by_id(tmp_path):
    ours = [{"doc_id": 2, "summary": "乙"}, {"doc_id": 1, "summary": "甲"}]
    theirs = [{"doc_id": "1", "reference_summary": ["甲", "丙"]}, {"doc_id": "2", "reference_summary": "乙"}]
    files = write(tmp_path, c_jsonl=ours, r_jsonl=theirs)
    assert json.loads(invoke("rouge", *files, "--json").out)["rouge1"]["f1"]["mean"] == 0.75


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"c_txt": "a\nb\nc\n", "r_txt": "a\nb\n"}, "c.txt, line 3"),
        ({"c_txt": "a\nb\nc\n", "r_txt": "a\n\nc\n"}, "r.txt, line 2"),
        (
            {
                "c_jsonl": [{"doc_id": 1, "summary": "a"}],
                "r_jsonl": [{"doc_id": n, "summary": "a"} for n in (1, 2)],
            },
            "r.jsonl, line 2",
        ),
        (
            {"c_jsonl": [{"doc_id": 1, "summary": "a"}] * 2, "r_jsonl": [{"doc_id": 1, "summary": "a"}]},
            "c.jsonl, line 2",
        ),
    ],
)
def test_the_command_names_the_line(tmp_path, files, message):
    done = invoke("rouge", *write(tmp_path, **files))
    assert done.returncode == 1
    assert message in done.err


def f1(*arguments):
    done = invoke("rouge", *arguments, "--json")
    assert done.returncode == 0, done.err
    return json.loads(done.out)["rouge1"]["f1"]["mean"]


def test_a_prediction_is_scored_against_the_summary_beside_it():
    assert f1(FILES / "prediction.jsonl", FILES / "prediction.jsonl") == 0


@pytest.mark.parametrize(
    "row",
    [
        {"id": 1, "summary": "a bridge", "gpt": "a ferry"},
        {"id": 1, "summary": "a bridge", "output": "a ferry"},
        {"id": 1, "gold": "a bridge", "summary": "a road", "prediction": "a ferry"},
    ],
)
def test_a_doubt_about_the_candidate_is_an_error(tmp_path, row):
    (file,) = write(tmp_path, f_jsonl=[row])
    assert "--candidate-field" in invoke("rouge", file, file).err
    fields = ["--candidate-field", list(row)[-1], "--reference-field", list(row)[1]]
    assert f1(file, file, *fields) == 0.5


def test_a_copy_of_the_corpus_is_no_system(tmp_path):
    copy = shutil.copy(FILES / "small.jsonl", tmp_path)
    assert "the references themselves" in invoke("rouge", copy, FILES / "small.jsonl").err
    assert f1(FILES / "scripts.ref.txt", FILES / "scripts.ref.txt") == 1


def test_one_missing_id_is_named():
    files = [FILES / "one-id-missing.cand.jsonl", FILES / "one-id-missing.ref.jsonl"]
    for order in (files, files[::-1]):
        done = invoke("rouge", *order)
        assert done.returncode == 1
        assert "cand.jsonl, line 3 has no id" in done.err


def test_our_own_summaries_of_a_corpus_with_a_blank_id_still_pair(tmp_path):
    rows = [
        {"id": n, "text": f"Ferry {n} sailed.", "gold": f"Ferry {n} sailed late."} for n in ("b", None, "a")
    ]
    (corpus,) = write(tmp_path, c_jsonl=rows)
    invoke("summarize", corpus, "-m", "lead", "-o", tmp_path / "out.jsonl")
    assert f1(tmp_path / "out.jsonl", corpus) == pytest.approx(6 / 7)


def test_kana_thai_and_accents(tmp_path):
    invoke(
        "rouge", FILES / "scripts.cand.txt", FILES / "scripts.ref.txt", "--per-document", tmp_path / "s.jsonl"
    )
    kana, thai, cafe = map(json.loads, (tmp_path / "s.jsonl").read_text().splitlines())
    assert (kana["rouge1_precision"], kana["rouge1_recall"]) == (9 / 10, 9 / 11)
    assert thai["rouge1_precision"] < thai["rouge1_recall"] == 1
    assert cafe["rouge1_f1"] == 1


@pytest.mark.parametrize("output", ["in/r.jsonl", "c.txt", "stop.csv"])
def test_no_input_is_overwritten(tmp_path, output):
    (tmp_path / "in").mkdir()
    write(tmp_path / "in", r_jsonl=[{"summary": "a bridge"}])
    candidates, stopwords = write(tmp_path, c_txt="a road\n", stop_csv="the\n")
    before = (tmp_path / output).read_bytes()
    done = invoke(
        "rouge", candidates, tmp_path / "in", "--stopwords", stopwords, "--per-document", tmp_path / output
    )
    assert "also an input" in done.err
    assert (tmp_path / output).read_bytes() == before


def test_a_last_line_is_not_dropped_while_any_file_has_a_reference_on_it(tmp_path):
    files = write(tmp_path, c_txt="甲\n\n", blank_txt="甲\n\n", full_txt="甲\n乙\n", short_txt="甲\n")
    candidates, blank, full, short = files
    assert "line 2: The reference is empty" in invoke("rouge", candidates, blank, full).err
    assert "full.txt, line 2 has no partner" in invoke("rouge", candidates, full, short).err
