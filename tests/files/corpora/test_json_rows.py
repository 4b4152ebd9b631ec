import json

import pandas as pd
import pytest
from support import ROOT

import zhaiyao

FILES = ROOT / "tests/data/files"
ROWS = [{"id": 1, "text": "One."}, {"id": 2, "text": "Two."}]


def read(path, **options):
    return [{"id": document.id, "text": document.text} for document in zhaiyao.read_corpus(path, **options)]


def test_columns():
    assert [row["text"] for row in read(FILES / "columns.json")] == [
        "First article here.",
        "Second article here.",
    ]


def test_records_beside_a_text():
    with pytest.raises(zhaiyao.ZhaiyaoError, match="'content' or 'items'"):
        read(FILES / "wrapped.json")
    assert read(FILES / "wrapped.json", text_field="text") == ROWS
    assert read(FILES / "wrapped.json", text_field="content") == [{"id": 1, "text": "Export of 1 March"}]


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
def test_what_pandas_writes(tmp_path, orient):
    pd.DataFrame(ROWS).to_json(tmp_path / "a.json", orient=orient)
    assert read(tmp_path / "a.json") == ROWS


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({"code": 0, "data": {"total": 2, "list": ROWS}}, ROWS),
        ({"content": ROWS, "page": 1}, ROWS),
        ({"content": ROWS[0]}, ROWS[:1]),
        ({"id": 5, "text": ["One.", "Two."]}, [{"id": 5, "text": "One.\nTwo."}]),
        (ROWS[0] | {"authors": [{"name": "A"}]}, ROWS[:1]),
    ],
)
def test_shapes(tmp_path, value, expected):
    (tmp_path / "a.json").write_text(json.dumps(value))
    assert read(tmp_path / "a.json") == expected


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ({"train": ROWS, "test": ROWS}, "'train' or 'test'"),
        ({"text": ["One.", "Two."]}, "2 records or the paragraphs"),
        ({"id": [1], "text": ["One.", "Two."]}, "same length"),
    ],
)
def test_an_unsafe_guess_is_not_made(tmp_path, value, message):
    (tmp_path / "a.json").write_text(json.dumps(value))
    with pytest.raises(zhaiyao.ZhaiyaoError, match=message):
        read(tmp_path / "a.json")


def test_an_array_under_the_name_of_lines(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps(ROWS, indent=2))
    assert read(tmp_path / "a.jsonl") == ROWS
