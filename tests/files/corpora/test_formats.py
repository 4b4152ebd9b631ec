"""A file as people save it gives the clean file's records, or a message that names the cause."""

import csv
import gzip
import io
import json
import shutil
import zipfile
from pathlib import Path

import docx
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import EN, ROOT, SHARED, ZH, needs_corpora

import zhaiyao
from zhaiyao.files.corpora.fields import Fields
from zhaiyao.files.corpora.formats import CORPORA
from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.files.corpora.records import BadRecord
from zhaiyao.files.documents import READERS
from zhaiyao.files.source import Source

PARAGRAPHS = ZH.strip().split("\n\n")
ROWS = [["1", PARAGRAPHS[1], "大桥通车"], ["2", f'"{PARAGRAPHS[2]}", 他说;\n完', "轮渡停航"], ["3", "", "空"]]
HEADER = ["doc_id", "raw_text", "reference_summary"]
DICTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
JSONL = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in DICTS)


def table(header=HEADER, above=(), **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(
        [*above, header, ROWS[0], [], ["", "", ""], *ROWS[1:]]
    )
    return out.getvalue()


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["说明"])
    sheet = book.create_sheet()
    for row in [["九月新闻"], [], ["编号", " 正文 ", "摘要"], *([int(row[0]), *row[1:]] for row in ROWS)]:
        sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def parquet():
    pq.write_table(pa.Table.from_pylist(DICTS), out := io.BytesIO())
    return out.getvalue()


def read(folder, name, content, **fields):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(Corpus.open([folder / name], Fields(**fields)))


SAVED = {
    "clean.jsonl": JSONL,
    "windows.JSONL": ("\ufeff" + JSONL.replace("\n", "\r\n\r\n")).encode(),
    "gbk.jsonl": JSONL.encode("gbk"),
    "utf16.jsonl": JSONL.encode("utf-16"),
    "packed.jsonl.gz": gzip.compress(JSONL.encode()),
    "lines.json": JSONL,
    "lines.txt": JSONL,
    "array.json": json.dumps(DICTS, indent=2),
    "wrapped.json": json.dumps({"version": 1, "data": DICTS}),
    "pandas.json": json.dumps({name: {n: row[name] for n, row in enumerate(DICTS)} for name in HEADER}),
    "clean.csv": table(),
    "excel.csv": table(["编号", "正文", "摘要"], [["sep=;"]], delimiter=";").encode("gbk"),
    "titled.csv": table(["ID", "Content", "SUMMARY"], [["Content"], []]).encode("utf-8-sig"),
    "unicode.tsv": table(delimiter="\t").encode("utf-16"),
    "packed.csv.gz": gzip.compress(table().encode()),
    "book.xlsx": workbook(),
    "table.parquet": parquet(),
    "table.parquet.gz": gzip.compress(parquet()),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_a_table(tmp_path, name):
    assert [[r.doc_id, r.text, *r.references] for r in read(tmp_path, name, SAVED[name])] == ROWS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"text": "a", "content": "b"}', "could be text or content.*--text-field"),
        ("a.jsonl", '{"x": "a", "y": "b"}', "The fields are: 'x', 'y'"),
        ("a.csv", "text,text\na,b", "could be text or text"),
        ("a.csv", "x;y\na;b", "The fields are: 'x', 'y'"),
        ("a.json", '[{"text": "a"},', "not valid JSON"),
        ("a.xlsx", workbook()[:900], "damaged"),
        ("a.parquet", parquet()[:-9], "damaged"),
        ("a.pdf", "%PDF-1.4 nothing", "damaged"),
        ("a.docx", "plain", "damaged"),
        ("a.txt.gz", gzip.compress(ZH.encode())[:-30], "cut short"),
        ("bomb.txt.gz", gzip.compress(b"a" * (1 << 20)) * 2000, "over 100 MB"),
        ("deep.html", "<div>" * 100_000, "tags open"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, name, content, message):
    with pytest.raises(zhaiyao.ZhaiyaoError, match=message):
        read(tmp_path, name, content)


def test_a_named_field_settles_a_doubt(tmp_path):
    assert read(tmp_path, "a.jsonl", '{"text": "a", "content": "b"}', text="Content")[0].text == "b"


def outcomes(items):
    return [item.place.line if isinstance(item, BadRecord) else item.text for item in items]


def test_bad_records_name_their_line_and_spare_the_rest(tmp_path):
    lines = [
        b'{"x": 1}',
        b'{"text": "a"}',
        b'{"text": "b',
        b"[1]",
        b'{"text": 5}',
        b'{"text": "\xff\xfe"}',
        b"[" * 99999,
    ]
    lines += [b'{"text": NaN}', b'{"text": "\\ud83d"}', '{"text": "大桥今天通车"}'.encode()]
    assert outcomes(read(tmp_path, "a.jsonl", b"\n".join(lines))) == [
        1,
        "a",
        3,
        4,
        5,
        6,
        7,
        "",
        "\ud83d",
        "大桥今天通车",
    ]
    assert outcomes(read(tmp_path, "a.csv", 'id,text\n1,"open\n2,b\n3,c,d\n4,"e"\n')) == [2, 3, 4, 5]
    assert outcomes(read(tmp_path, "a.tsv", 'id\ttext\n1\t"Hi," he said\n2\t"open\n3\tc')) == [
        '"Hi," he said',
        '"open',
        "c",
    ]


def test_a_truncated_corpus_keeps_what_came_before(tmp_path):
    lines = "".join(json.dumps({"text": f"{n} {EN}"}) + "\n" for n in range(3000))
    *good, last = read(tmp_path, "a.jsonl.gz", gzip.compress(lines.encode())[:-2000])
    assert len(good) > 2000
    assert "cut short" in last.problem


def test_folders_and_patterns(tmp_path):
    for name, content in {"b/2.txt": "乙", "a.txt": "甲", ".hidden": "丙", "c.pdf": "broken"}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content, "utf-8")
    first, second, third = Corpus.open([tmp_path])
    assert [(first.doc_id, first.text), (second.doc_id, second.text)] == [("a.txt", "甲"), ("b/2.txt", "乙")]
    assert "c.pdf" in str(third.place)
    assert outcomes(Corpus.open([tmp_path / "**/*.txt"])) == ["甲", "乙"]


def word_file():
    document = docx.Document()
    for paragraph in PARAGRAPHS[:-1]:
        document.add_paragraph(paragraph)
    document.add_table(1, 1).cell(0, 0).text = PARAGRAPHS[-1]
    document.save(out := io.BytesIO())
    return out.getvalue()


PAGE = (
    f"<!DOCTYPE html><html><head><title>{PARAGRAPHS[0]}_澜州网</title></head><body><nav><a href=/>首页</a></nav>"
    f"<article><h1>{PARAGRAPHS[0]}</h1><p>{'</p><p>'.join(PARAGRAPHS[1:])}</p></article><footer>联系我们</footer>"
)
MARKDOWN = "---\ndraft: no\n---\n# " + ZH.replace("轮渡是", "**轮渡**[是](https://example.com)")


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.docx", word_file()), ("a.html", PAGE.encode("gbk")), ("page", PAGE), ("a.md", MARKDOWN)],
    ids=range(4),
)
def test_documents(tmp_path, name, content):
    (record,) = read(tmp_path, name, content)
    assert record.text.split() == ZH.split()
    assert record.extracted


def test_the_fields_own_formats(tmp_path):
    lcsts = "<doc id=7>\n <summary>\n 通车\n </summary>\n <short_text>\n 大桥<今天>通车。\n </short_text>\n"
    lcsts += "</doc>\n<doc id=8>\n<short_text>断"
    record, cut = read(tmp_path, "PART_III.txt", lcsts)
    assert (record.doc_id, record.text, record.references, cut.place.line) == (
        "7",
        "大桥<今天>通车。",
        ("通车",),
        9,
    )
    sogou = "<doc>\n<url>u</url>\n<docno>d1</docno>\n<contenttitle>通车</contenttitle>\n"
    sogou += f"<content>{ZH[21:78]}\ue40c完</content>\n</doc>\n"
    (record,) = read(tmp_path, "news.dat", sogou.encode("gb18030"))
    assert (record.doc_id, record.title, record.text) == ("d1", "通车", f"{ZH[21:78]}\n完")
    (record,) = read(tmp_path, "nlpcc.txt", json.dumps({"article": "甲<Paragraph>乙", "summarization": "丙"}))
    assert (record.text, record.references) == ("甲\n乙", ("丙",))
    (record,) = read(
        tmp_path, "ab.story", "The gates rose.\n\n@highlight\n\nGates rise\n\n@highlight\n\nTown is dry"
    )
    assert (record.text, record.references) == ("The gates rose.", ("Gates rise\nTown is dry",))


def test_duc(tmp_path):
    first, second = Corpus.open([ROOT / "examples/duc"])
    assert (first.doc_id, first.title) == ("MB020101-0001", "Tidal Barrier Holds")
    assert first.text.startswith(
        "Marlow Bay closed its new tidal barrier for the first time on Tuesday.\n\nThe"
    )
    assert [len(first.references), len(second.references)] == [3, 1]
    assert second.text.count("\n\n") == 2
    assert "<" not in second.text + "".join(first.references)


def test_files_beside_duc_are_read_with_their_own_references(tmp_path):
    shutil.copytree(ROOT / "examples/duc", tmp_path / "duc")
    (tmp_path / "duc/summaries/200").write_text("A summary of a whole cluster.")
    (tmp_path / "news.jsonl").write_text('{"text": "The gates rose.", "summary": "Gates rise"}')
    for paths in ([tmp_path], [tmp_path / "duc", tmp_path / "news.jsonl"]):
        first, _, news = Corpus.open(paths)
        assert len(first.references) == 3
        assert news.references == ("Gates rise",)


def test_a_zip_bomb_is_refused_unopened(tmp_path):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(101 << 20))
    with pytest.raises(zhaiyao.ZhaiyaoError, match="over 100 MB"):
        read(tmp_path, "a.docx", out.getvalue())


BITS = [
    b"<doc id=1>",
    b"<DOC>\n<DOCNO>",
    b"<doc>\n<url>u</url>\n<docno>",
    b"<TEXT>",
    b"</TEXT>",
    b"<short_text>",
    b"</short_text>",
]
BITS += [
    b"text",
    b'{"text":',
    b'"prepared":',
    b'"a"',
    "大桥".encode("gbk"),
    "大桥".encode(),
    b"\xff\xfe",
    b"\x1f\x8b",
    b"<html>",
]
BITS += [bytes([byte]) for byte in b'\n\r\t\0,;"{}[]1 ']


@given(
    st.lists(st.sampled_from(BITS)).map(b"".join),
    st.sampled_from([kind for kind in CORPORA | READERS if kind[0] == "."]),
)
def test_no_bytes_crash_a_reader(data, suffix):
    try:
        items = list(Corpus([Source(Path(f"fuzz{suffix}"), data=data)]))
    except zhaiyao.ZhaiyaoError:
        return
    assert all(isinstance(item, BadRecord) or isinstance(item.text, str) for item in items)


@needs_corpora
def test_real_files():
    def records(name):
        return list(Corpus.open([SHARED / "files" / name]).strictly())

    assert records("pku.gbk.txt")[0].text == records("pku.utf8.txt")[0].text
    assert records("cityu.big5hkscs.txt")[0].text == records("cityu.utf8.txt")[0].text
    assert [len(records(name)) for name in ("lcsts.txt", "sogou.gb18030.dat", "stories")] == [20, 200, 3]
    for page in records("page-*.html"):
        assert len(page.text) > 500
        assert not any(word in page.text for word in ("<", "Copyright", "举报电话", "【详细】", "热帖"))
