"""Each record that is written is read, or reported by its line, or the file is refused."""

import csv
import gzip
import io
import json
import re
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT

import zhaiyao
from zhaiyao.files.corpora.fields import Fields
from zhaiyao.files.corpora.formats import CORPORA
from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.files.corpora.records import BadRecord, Record
from zhaiyao.files.source import Source

FILES = ROOT / "tests/data/files"
AWKWARD = [
    '"',
    '"',
    '""',
    ",",
    "\t",
    ";",
    "|",
    "，",
    " ",
    "\n",
    "'",
    "\\",
    "{",
    "]",
    "<b>",
    "&",
    "text",
    "é",
    "桥",
]
bits = st.lists(st.sampled_from(AWKWARD), max_size=3).map("".join)
corpora = st.lists(st.tuples(bits, bits), min_size=1, max_size=6).map(
    lambda ends: [f"{start}大桥{n}通车{end}" for n, (start, end) in enumerate(ends)]
)


def csv_line(cells, separator):
    csv.writer(out := io.StringIO(), delimiter=separator).writerow(cells)
    return out.getvalue()


def workbook(rows):
    book = openpyxl.Workbook()
    for row in [["id", "text"], *rows]:
        book.active.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def parquet(rows):
    pq.write_table(pa.Table.from_pylist([{"id": n, "text": text} for n, text in rows]), out := io.BytesIO())
    return out.getvalue()


# For a file that is written a record at a time: its header, and how a record is written.
STREAMED = {
    "a.jsonl": ("", lambda n, text: json.dumps({"id": n, "text": text}, ensure_ascii=False) + "\n"),
    "quoted.csv": ("id,text\r\n", lambda n, text: csv_line([n, text], ",")),
    "text-first.csv": ("text;id\r\n", lambda n, text: csv_line([text, n], ";")),
    "one-column.csv": ("text\r\n", lambda n, text: csv_line([text], ",")),
    "quoted.tsv": ("id\ttext\r\n", lambda n, text: csv_line([n, text], "\t")),
    "bare.tsv": ("id\ttext\n", lambda n, text: f"{n}\t{text}\n"),
    "bare-text-first.tsv": ("text\tid\n", lambda n, text: f"{text}\t{n}\n"),
    "bare-one-column.tsv": ("text\n", lambda n, text: f"{text}\n"),
    "lcsts": ("", lambda n, text: f"<doc id={n}>\n<short_text>\n{text}\n</short_text>\n</doc>\n"),
    "sogou": ("", lambda n, text: f"<doc><url>u</url><docno>{n}</docno><content>{text}</content></doc>"),
    "duc": ("", lambda n, text: f"<DOC>\n<DOCNO>{n}</DOCNO>\n<TEXT>\n{text}\n</TEXT>\n</DOC>\n"),
    "duc summaries": ("", lambda n, text: f'<SUM DOCREF="{n}">\n{text}</SUM>\n'),
}
WHOLE = {
    "array.json": lambda rows: json.dumps([{"id": n, "text": text} for n, text in rows]).encode(),
    "columns.json": lambda rows: json.dumps(
        {"id": [n for n, _ in rows], "text": [t for _, t in rows]}
    ).encode(),
    "by-id.json": lambda rows: json.dumps({n: {"text": text} for n, text in rows}).encode(),
    "a.xlsx": workbook,
    "a.parquet": parquet,
}


def read(name, data):
    fields = Fields(main="candidate" if name == "duc summaries" else "text", markup="text")
    return list(Corpus([Source(Path(name), data=data)], fields))


def test_every_reader_is_among_these():
    tested = {CORPORA[Path(name).suffix or name] for name in STREAMED | WHOLE}
    assert tested == set(CORPORA.values())


@pytest.mark.parametrize("name", STREAMED)
@given(texts=corpora, stray_byte=st.none() | st.integers(0, 5), packed=st.booleans())
def test_no_record_of_a_stream_is_lost(name, texts, stray_byte, packed):
    header, write = STREAMED[name]
    is_bare = name.startswith("bare")
    if is_bare:  # such a file cannot hold a tab or a line break, and doubled marks make it a quoted one
        texts = [re.sub('"+', '"', re.sub("[\n\t]", " ", text)) for text in texts]
    if name == "quoted.tsv":  # a line of a cell that has a tab looks just like a row
        texts = [text.replace("\t", " ") if "\n" in text else text for text in texts]
    data = header.encode()
    lines = []
    for n, text in enumerate(texts):
        lines.append(data.count(b"\n") + 1)
        data += write(n, text).encode().replace("通".encode(), b"\xe9" if n == stray_byte else "通".encode())
    try:
        items = read(name, gzip.compress(data) if packed else data)
    except zhaiyao.ZhaiyaoError:
        assert name == "bare-one-column.tsv" or stray_byte is not None  # a sound file is not refused
        return
    assert len(items) == len(texts)
    for n, (item, text) in enumerate(zip(items, texts, strict=True)):
        if n == stray_byte:
            assert (type(item), item.place.line) == (BadRecord, lines[n])
        elif is_bare:  # a cell that is all in quotation marks may be taken for a quoted one
            assert item.text in (text, text[1:-1])
        else:
            assert item.text == text if "." in name else item.text.split() == text.split()


@pytest.mark.parametrize("name", WHOLE)
@settings(max_examples=30)
@given(texts=corpora)
def test_no_record_of_a_whole_file_is_lost(name, texts):
    items = read(name, WHOLE[name](list(enumerate(texts))))
    assert [(str(item.doc_id), item.text) for item in items] == [
        (str(n), text) for n, text in enumerate(texts)
    ]


@given(st.lists(st.sampled_from(["a", '"a', '"a" b', "a, b", 'a "b"']), min_size=1, max_size=8))
def test_every_line_of_a_csv_with_no_quoting_is_accounted_for(texts):
    items = read("a.csv", "".join(["id,text\n", *(f"{n},{text}\n" for n, text in enumerate(texts))]).encode())
    assert [item.place.line for item in items] == list(range(2, len(texts) + 2))


@pytest.mark.parametrize("name", ["a.jsonl", "quoted.csv", "bare.tsv", "lcsts"])
def test_a_line_past_the_limit_costs_one_record(monkeypatch, name):
    monkeypatch.setattr("zhaiyao.files.source.LARGEST_DOCUMENT", 1000)
    header, write = STREAMED[name]
    data = header + write(1, "Before.") + write(2, "x" * 3_000_000) + write(3, "After.")
    before, long, after = read(name, data.encode())
    assert (before.text, after.text) == ("Before.", "After.")
    assert "limit" in long.problem


def test_damage_midway_says_that_the_rest_is_not_read():
    lines = "".join(json.dumps({"text": f"{n} " + "fog " * 500}) + "\n" for n in range(3000))
    *good, last = read("a.jsonl.gz", gzip.compress(lines.encode())[:-2000])
    assert last.place.line == len(good) + 1
    assert "Nothing from here on" in last.problem


def ids(*paths):
    return [document.id for document in zhaiyao.read_corpus(paths)]


def test_made_up_ids_are_distinct():
    assert ids(FILES / "blank-id.csv") == ["2", f"{(FILES / 'blank-id.csv').as_posix()}:2"]
    assert ids(FILES / "jan", FILES / "feb") == [
        (FILES / name / "1.txt").as_posix() for name in ("jan", "feb")
    ]
    assert ids(FILES / "jan") == ["1.txt"]


@pytest.mark.parametrize("without", [1, 300])
def test_a_number_is_never_both_made_up_and_given(without):
    data = b'{"text": "a"}\n' * without + b'{"id": 1, "text": "b"}\n{"id": 999, "text": "c"}\n{"text": "d"}\n'
    items = read("a.jsonl", data)
    found = [str(item.doc_id) for item in items if isinstance(item, Record)]
    assert len(items) == without + 3
    assert len(set(found)) == len(found) >= without + 2


def test_parquets_ids_and_references():
    rows = [{"id": 1.0, "text": "a", "references": ["x", None, "y"]}, {"id": float("nan"), "text": "b"}]
    pq.write_table(pa.Table.from_pylist(rows), out := io.BytesIO())
    first, second = read("a.parquet", out.getvalue())
    assert (repr(first.doc_id), first.references, second.has_id) == ("1", ("x", "y"), False)


def test_only_nlpcc_has_a_paragraph_tag():
    text = "Use <Paragraph> to start one."
    lines = [{"article": text, "summarization": ""}, {"article": text}, {"text": text, "summarization": ""}]
    nlpcc, *others = Corpus([Source(Path("a.jsonl"), data="\n".join(map(json.dumps, lines)).encode())])
    assert (nlpcc.text, nlpcc.extracted) == ("Use \n to start one.", True)
    assert [record.text for record in others] == [text, text]


def test_skipped_records_are_not_parsed(tmp_path, monkeypatch):
    for name in "abc":
        (tmp_path / f"{name}.txt").write_text(name)
    parsed = []
    monkeypatch.setattr(Source, "text", lambda source: parsed.append(source.label) or "text")
    assert [record.doc_id for record in Corpus.open([tmp_path]).after(2)] == parsed == ["c.txt"]


def test_one_record_with_two_texts_does_not_stop_the_rest():
    items = read("a.jsonl", b'{"text": "a"}\n{"text": "b", "content": "c"}\n{"text": "d"}\n')
    assert [type(item) for item in items] == [Record, BadRecord, Record]
