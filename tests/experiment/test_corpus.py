import json

import pytest
from support import ROOT, invoke, read_lines

import zhaiyao

ROWS = [
    {
        "article": f"Ferry {n} sailed at dawn. It was late.",
        "summary": f"Ferry {n} sailed.",
        "prediction": f"Ferry {n}",
    }
    for n in range(5)
]


def recall(report):
    return report.result.systems[-1].scores["rouge1 char"].recall.mean


def saved(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_a_prediction_beside_the_summary_is_the_system(tmp_path):
    file = saved(tmp_path / "f.jsonl", [row | {"id": n} for n, row in enumerate(ROWS)])
    assert recall(zhaiyao.compare(file, "lead", systems={"lm": file})) == pytest.approx(2 / 3)


def test_the_reference_is_never_taken_for_a_system(tmp_path):
    file = saved(
        tmp_path / "f.jsonl",
        [{"article": r["article"], "summary": r["summary"], "lm": "Ferry"} for r in ROWS],
    )
    with pytest.raises(zhaiyao.ZhaiyaoError, match="--candidate-field"):
        zhaiyao.compare(file, "lead", systems={"lm": file})
    assert recall(zhaiyao.compare(file, "lead", systems={"lm": file}, candidate_field="lm")) == pytest.approx(
        1 / 3
    )


def test_one_missing_id_is_named():
    files = ROOT / "tests/data/files"
    rows = [
        row | {"text": "Bridge opened. Fog came."} for row in read_lines(files / "one-id-missing.ref.jsonl")
    ]
    with pytest.raises(zhaiyao.ZhaiyaoError, match="line 3 has no id"):
        zhaiyao.compare(rows, "lead", systems={"lm": files / "one-id-missing.cand.jsonl"})


@pytest.mark.parametrize("covered", [[0, 1, 2, 3, 4], [1, 2, 3], [1, 3]])
@pytest.mark.parametrize("as_file", [False, True])
def test_summaries_in_order_stay_with_their_documents(tmp_path, covered, as_file):
    rows = [row | {"summary": ""} if n == 2 else row for n, row in enumerate(ROWS)]
    summaries = [ROWS[n]["prediction"] for n in covered]
    (tmp_path / "lm.txt").write_text("\n".join(summaries) + "\n")
    system = tmp_path / "lm.txt" if as_file else iter(summaries)
    report = zhaiyao.compare(rows, "lead", systems={"lm": system}, skip=1, limit=3)
    assert report.runs["lm"].texts == ["Ferry 1", "Ferry 3"]


def test_a_list_is_checked_measured_and_not_repeated(tmp_path):
    file = saved(tmp_path / "f.jsonl", ROWS)
    with pytest.raises(zhaiyao.ZhaiyaoError, match="lm has 2 summaries, for 5 records"):
        zhaiyao.compare(file, "lead", systems={"lm": ["a", "b"]})
    report = zhaiyao.compare(file, "lead", systems={"lm": ["It was new"] * 5})
    assert report.result.systems[1].extractiveness.coverage == pytest.approx(2 / 3)
    assert report.result.references.density == 3
    assert "66.7%" in report.to_text()
    assert "from memory" in invoke("runs", "repeat", report.number).err


def test_duc_with_an_outside_system():
    system = f"--system=28={ROOT}/examples/duc/summaries/d002bb/perdocs"
    done = invoke(
        "compare", ROOT / "examples/duc", "-m", "wsrank", system, "--max-words", 12, "--overshoot", "--json"
    )
    result = json.loads(done.out)
    assert (result["documents"], [s["name"] for s in result["systems"]]) == (2, ["lead", "wsrank", "28"])
    assert "words:12" in result["signatures"]["char"]
