import csv
import json
from datetime import UTC, date, datetime
from decimal import Decimal

import msgspec
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from python_calamine import CalamineWorkbook
from support import ZH, invoke, read_lines

import zhaiyao
from zhaiyao import Sentence, Span
from zhaiyao.files.output import json_line
from zhaiyao.files.writers import writer_for
from zhaiyao.files.writers.spool import Spool

FORMULA = '=HYPERLINK("x")大桥今天通车。'


def summarized(folder, rows, name, **options):
    (folder / "in.json").write_text(json.dumps(rows))
    zhaiyao.summarize_corpus(folder / "in.json", folder / name, **options)
    return folder / name


def rows_of(path):
    if path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))
    book = CalamineWorkbook.from_path(path)
    sheets = [book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names]
    return [dict(zip(header, row, strict=True)) for header, *rows in sheets for row in rows]


def test_csv_opens_in_excel_and_holds_no_formula(tmp_path):
    rows = [{"id": "@A1", "text": FORMULA, "=x": "-5"}]
    path = summarized(tmp_path, rows, "out.csv", keep="*", method="lead")
    assert path.read_text("utf-8").startswith("\ufeffdoc_id,summary,sentences,language,method,source,'=x\n")
    assert list(rows_of(path)[0].values()) == ["'@A1", f"'{FORMULA}", "[0:22]", "zh", "lead", "", "-5"]


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.parquet"])
def test_our_tables_are_read_back_as_they_were(tmp_path, name):
    rows = [{"id": "-1", "text": "- The bridge opened.", "summary": "- The bridge opened."}]
    path = summarized(tmp_path, rows, name, method="lead")
    done = invoke("rouge", path, tmp_path / "in.json", "--unit", "verbatim", "--json")
    assert json.loads(done.out)["rouge1"]["f1"]["mean"] == 1


def test_text_stays_text_in_a_workbook(tmp_path):
    notes = [
        FORMULA,
        "{=1+1}",
        "00123",
        "https://example.com",
        "<r><t>a</t></r>",
        "a\x1bb\r\n",
        "_x0041_",
        " a ",
    ]
    path = summarized(
        tmp_path, [{"text": "Fog came.", "note": note} for note in notes], "out.xlsx", keep="note"
    )
    assert [row["note"] for row in rows_of(path)] == notes
    assert {(cell.data_type, cell.hyperlink) for cell in openpyxl.load_workbook(path).active["G"]} == {
        ("s", None)
    }


def test_what_a_cell_or_a_sheet_cannot_hold_goes_on_in_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr("zhaiyao.files.writers.xlsx.MOST_ROWS", 2)
    long = "桥桥" + "😀" * 40_000
    rows = [{"text": "Fog came.", "note": note, "number": 10**17 + 1} for note in ("a", "b", long)]
    found = rows_of(summarized(tmp_path, rows, "out.xlsx", keep="*"))
    pieces = [found[2][name] for name in ("note", "note (continued 1)", "note (continued 2)")]
    assert "".join(pieces) == long
    assert max(len(piece.encode("utf-16-le")) for piece in pieces) <= 2 * 32_767
    assert [(row["doc_id"], row["number"]) for row in found] == [(n, "100000000000000001") for n in (1, 2, 3)]


def test_kept_columns_keep_their_types(tmp_path):
    kept = {
        "views": 12,
        "day": date(2024, 3, 1),
        "at": datetime(2024, 3, 1, 8, tzinfo=UTC),
        "price": Decimal("1.50"),
        "raw": b"\xff",
        "tags": ["a", "b"],
        "author": {"name": "A"},
    }
    pq.write_table(pa.Table.from_pylist([{"text": ZH} | kept, {"text": ZH}]), tmp_path / "in.parquet")
    for suffix in ("parquet", "xlsx", "jsonl"):
        zhaiyao.summarize_corpus(tmp_path / "in.parquet", tmp_path / f"out.{suffix}", keep="*")
    table = pq.read_table(tmp_path / "out.parquet")
    assert table.select(list(kept)).to_pylist() == [kept, dict.fromkeys(kept)]
    assert table["summary"].to_pylist() == [zhaiyao.summarize(ZH).text] * 2
    sheet = rows_of(tmp_path / "out.xlsx")[0]
    assert [sheet[name] for name in ("views", "day", "price", "tags")] == [12, kept["day"], 1.5, '["a", "b"]']
    assert read_lines(tmp_path / "out.jsonl")[0]["at"] == "2024-03-01T08:00:00Z"


@pytest.mark.parametrize("group", [1, 1 << 20])
def test_a_column_of_mixed_types_is_text_in_parquet(tmp_path, monkeypatch, group):
    monkeypatch.setattr("zhaiyao.files.writers.spool._GROUP", group)
    columns = [{"a": 1, "b": 1, "c": {}, "e": 2**60 + 1}, {"a": "x", "b": 1.5, "d": 10**30, "e": 0.5}]
    path = summarized(tmp_path, [{"text": "Fog."} | row for row in columns], "out.parquet", keep="*")
    assert pq.read_table(path, columns=list("abcde")).to_pydict() == {
        "a": ["1", "x"],
        "b": [1, 1.5],
        "c": ["{}", None],
        "d": [None, str(10**30)],
        "e": [str(2**60 + 1), "0.5"],
    }


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.parquet"])
def test_parts_sections_pages_and_times_reach_a_table(tmp_path, name):
    first = Sentence("A, b, c.", 0, 8, 0, 0, 1.0, section=("One", "Two"), page=3, time=1.5)
    first = msgspec.structs.replace(first, _parts=(Span("A,", 0, 2), Span("c.", 6, 8)))
    sentences = [Sentence("D.", 9, 11, 1, 0, 0.5), first]
    row = {"doc_id": 1, "summary": "D. A, c.", "sentences": sentences, "language": "en", "method": "auto"}
    (tmp_path / "spool").write_bytes(json_line(row))
    writer_for((tmp_path / name).suffix)(Spool(tmp_path / "spool"), tmp_path / name)
    if name == "out.parquet":
        found = pq.read_table(tmp_path / name)["sentences"].to_pylist()[0]
        filled = [{key: value for key, value in sentence.items() if value is not None} for sentence in found]
        assert filled == json.loads(json_line(sentences))
    else:
        (found,) = rows_of(tmp_path / name)
        cells = [found[column] for column in ("sentences", "parts", "sections", "pages", "times")]
        assert cells == ["[9:11] [0:8]", "[9:11]\n[0:2] [6:8]", "\nOne > Two", "\n3", "\n1.5"]


def test_a_time_from_pandas_stays_a_time(tmp_path):
    table = pa.table({"text": [ZH], "at": pa.array([datetime(2024, 3, 1, 8)], pa.timestamp("ns"))})
    pq.write_table(table, tmp_path / "in.parquet")
    zhaiyao.summarize_corpus(tmp_path / "in.parquet", tmp_path / "out.parquet", keep="at")
    assert pq.read_table(tmp_path / "out.parquet")["at"].to_pylist() == [datetime(2024, 3, 1, 8)]


def test_parquet_has_a_column_for_every_field_of_a_sentence(tmp_path):
    schema = pq.read_schema(summarized(tmp_path, [{"text": ZH}], "out.parquet"))
    names = {field.name for field in schema.field("sentences").type.value_type}
    assert names == set(Sentence.__struct_encode_fields__) - {"document"}


@pytest.mark.parametrize("group", [1, 1 << 20])
@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (
            [date(2024, 3, 1), datetime(2024, 3, 2, 13, 30), date(2024, 3, 3)],
            [datetime(2024, 3, 1), datetime(2024, 3, 2, 13, 30), datetime(2024, 3, 3)],
        ),
        ([date(2024, 3, 1), 5], ["2024-03-01", "5"]),
        ([1.5, True], ["1.5", "true"]),
    ],
)
def test_no_value_is_forced_into_the_type_of_an_earlier_one(tmp_path, monkeypatch, group, cells, expected):
    monkeypatch.setattr("zhaiyao.files.writers.spool._GROUP", group)
    book = openpyxl.Workbook()
    book.active.append(["text", "note"])
    for cell in cells:
        book.active.append(["Fog came.", cell])
    book.save(tmp_path / "in.xlsx")
    zhaiyao.summarize_corpus(tmp_path / "in.xlsx", tmp_path / "out.parquet", keep="note")
    assert pq.read_table(tmp_path / "out.parquet")["note"].to_pylist() == expected


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.parquet"])
def test_explain_adds_the_ranking_to_a_table(tmp_path, name):
    def table(**options):
        path = summarized(
            tmp_path, [{"text": ""}, {"text": ZH, "reasons": "mine"}], name, keep="*", **options
        )
        return pq.read_table(path).to_pylist() if name == "out.parquet" else rows_of(path)

    assert "ranking" not in table()[1]
    summary = zhaiyao.summarize(ZH)
    empty, row = table(explain=True)
    assert not empty["ranking"]
    assert row["input_reasons"] == "mine"
    if name == "out.parquet":
        assert [(s["text"], s["score"]) for s in row["ranking"]] == [
            (s.text, s.score) for s in summary.ranking
        ]
    else:
        assert row["reasons"].split("\n") == [s.reason for s in summary.sentences]
        assert row["ranking"].split("\n") == [f"[{s.start}:{s.end}] {s.score}" for s in summary.ranking]
