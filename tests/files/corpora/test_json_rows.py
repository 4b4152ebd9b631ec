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


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_columns_with_the_names_of_a_prepared_file_are_the_users_own(tmp_path):
    fields = {"extracted": "2024-05-01", "prepared": "by hand", "sentences": 2}
    (document,) = zhaiyao.read_corpus(write_lines(tmp_path / "a.jsonl", [{"text": "One."} | fields]))
    assert document.fields == fields


def test_the_sentences_of_a_prepared_file_can_be_named_as_its_text(tmp_path):
    row = {"prepared": {}, "raw_text": "One. Two.", "sentences": ["One.", "Two."], "tokens": []}
    path = write_lines(tmp_path / "a.jsonl", [row])
    assert read(path, text_field="sentences") == [{"id": 1, "text": "One.\nTwo."}]


def test_an_ambiguous_record_is_only_a_bad_record_after_any_number_of_others(tmp_path, monkeypatch):
    monkeypatch.setattr("zhaiyao.files.corpora.rows._MOST_SCHEMAS", 1)
    rows = [{"text": "One."}, {"text": "Two.", "body": "Two."}, {"text": "Three."}]
    bad = []
    assert len(read(write_lines(tmp_path / "a.jsonl", rows), on_bad_record=bad.append)) == 2
    assert [record.place.line for record in bad] == [2]
