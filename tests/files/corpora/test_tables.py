"""CSV, TSV and workbooks."""

import zipfile

import openpyxl
import pytest
import xlwt
from support import ROOT, invoke

import zhaiyao
from zhaiyao.files.source import Source, parsing

FILES = ROOT / "tests/data/files"


def texts(path, **options):
    return [document.text for document in zhaiyao.read_corpus(path, **options)]


def test_stray_quotes_in_a_tsv_are_text():
    lines = (FILES / "stray-quotes.tsv").read_text().splitlines()[1:]
    assert texts(FILES / "stray-quotes.tsv") == [line.split("\t")[1] for line in lines]


def test_one_column_has_no_separator():
    assert texts(FILES / "one-column.csv") == (FILES / "one-column.csv").read_text().splitlines()[1:]


def test_a_row_of_data_is_no_header():
    with pytest.raises(zhaiyao.ZhaiyaoError, match="'id', 'type', 'description'"):
        texts(FILES / "data-row-as-header.csv")
    assert len(texts(FILES / "data-row-as-header.csv", text_field="description")) == 4


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Exported:,1 March\nid,text\n1,a\n", ["a"]),
        ("Exported:,1 March\nurl,text,section\nu,a,s\n", ["a"]),
        ("id,text\n1,a\n\ufeffid,text\n2,b\n", ["a", "b"]),
        ('id, text\n1, "a, b"\n', ["a, b"]),
        ("id,text\n1,  a\n", ["  a"]),
        ("id,text,views\n1,a,5\n合计,,5\n", ["a"]),
        ("```csv\ntext\na\n```\n", ["a"]),
        ("\n" * 50 + "id;text\n1;a\n", ["a"]),
    ],
)
def test_what_surrounds_a_table(tmp_path, content, expected):
    (tmp_path / "a.csv").write_text(content, "utf-8")
    assert texts(tmp_path / "a.csv") == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", ",type,description\n0,article,A bridge.\n", "'type', 'description'"),
        ("a.csv", "a\nb\nc\nd\ne\nstory\nf\n", "no field"),
        ("a.csv", "正文,文章的全文\n标题,文章的题目\n", "no header"),
        ("a.tsv", 'text\n"We are ready.\nThe screen is 27"\n', "line 2.*one text or several"),
    ],
)
def test_an_unsafe_guess_is_not_made(tmp_path, name, content, message):
    (tmp_path / name).write_text(content, "utf-8")
    with pytest.raises(zhaiyao.ZhaiyaoError, match=message):
        texts(tmp_path / name)


def test_two_columns_of_one_name_are_both_kept(tmp_path):
    (tmp_path / "a.csv").write_text("tag,text,tag\nx,a,y\n")
    assert next(zhaiyao.read_corpus(tmp_path / "a.csv")).fields == {"tag": "x", "tag (2)": "y"}


def test_sheets_that_are_left_out_are_named():
    done = invoke("summarize", FILES / "sheets.xlsx")
    assert (done.returncode, done.out.count("\n"), "一月的新闻" in done.out) == (3, 1, True)
    assert all(f"sheet '{name}'" in done.err for name in ("Feb", "more", "old"))


def test_a_legend_is_no_table():
    assert texts(FILES / "legend.xlsx") == ["二月的新闻。"]


def test_an_id_is_what_its_cell_shows():
    ids = [document.id for document in zhaiyao.read_corpus(FILES / "ids.xlsx")]
    assert ids == ["00123", "1", "2024-03-01", "2024-03-01 08:00:00", "110101199003071200", "TRUE", "1.5"]


def test_a_table_need_not_start_at_the_corner(tmp_path):
    book = openpyxl.Workbook()
    for address, value in {"C3": "id", "D3": "text", "E3": "views", "C4": 7, "D4": 1987, "E4": 12}.items():
        book.active[address] = value
    book.active["C4"].number_format = "000"
    book.active["XFD1048576"].number_format = "0.0"  # formatted, but empty
    book.save(tmp_path / "a.xlsx")
    (document,) = zhaiyao.read_corpus(tmp_path / "a.xlsx")
    assert (document.id, document.text, document.fields) == ("007", "1987", {"views": 12})


def test_a_far_cell_is_refused_before_the_sheet_is_loaded():
    with pytest.raises(zhaiyao.ZhaiyaoError, match="row 1,048,576 and column 26"):
        texts(FILES / "far-cell.xlsx")


def ods(path, last_row):
    """A table, a million empty rows, and then one more."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    gap = '<table:table-cell table:number-columns-repeated="25"/>'
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f'<office:document-content {names}><office:body><office:spreadsheet><table:table table:name="news">'
        f"<table:table-row>{cell('text')}</table:table-row><table:table-row>{cell('Fog came.')}</table:table-row>"
        f'<table:table-row table:number-rows-repeated="1000000">{gap}</table:table-row>'
        f"<table:table-row>{gap}{cell(last_row) if last_row else ''}</table:table-row>"
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", content)
    return path


def test_a_far_cell_in_ods(tmp_path):
    assert texts(ods(tmp_path / "a.ods", None)) == ["Fog came."]
    with pytest.raises(zhaiyao.ZhaiyaoError, match="row 1,000,003 and column 26"):
        texts(ods(tmp_path / "a.ods", "x"))


def test_a_far_cell_in_xls(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("news")
    for row, cells in enumerate([["text", "year", "day"], ["Fog came.", 2024, 7]]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(tmp_path / "a.xls")
    assert texts(tmp_path / "a.xls") == ["Fog came."]
    sheet.write(65_535, 254, 1)
    sheet.write(65_535, 255, 2)
    book.save(tmp_path / "a.xls")
    with pytest.raises(zhaiyao.ZhaiyaoError, match="row 65,536 and column 256"):
        texts(tmp_path / "a.xls")


def test_a_panic_in_a_rust_library_is_damage_but_an_interrupt_is_not():
    class PanicException(BaseException):
        """As PyO3 defines it."""

    source = Source(FILES / "ids.xlsx")
    with pytest.raises(zhaiyao.ZhaiyaoError, match="damaged"), parsing(source, "a spreadsheet"):
        raise PanicException("index out of range")
    with pytest.raises(KeyboardInterrupt), parsing(source, "a spreadsheet"):
        raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("top", "row", "listed"),
    [
        ("链接,稿件", "u,{}", "'链接', '稿件'"),
        ("八月稿件\n链接\t稿件", "u\t{}", "'链接', '稿件'"),
        ("稿件", "{}", "'稿件'"),
    ],
)
def test_commas_in_chinese_prose_do_not_hide_the_columns_from_the_error(tmp_path, top, row, listed):
    prose = "今天上午，大桥通车，全长八公里，双向四车道，限速八十公里。"
    (tmp_path / "a.csv").write_text(f"{top}\n{row.format(prose)}\n", "utf-8")
    with pytest.raises(zhaiyao.ZhaiyaoError, match=f"The fields are: {listed}[.]"):
        texts(tmp_path / "a.csv")


def test_a_numbered_column_does_not_hide_one_that_has_that_name(tmp_path):
    (tmp_path / "a.csv").write_text("text,a,a,a (2)\nFog came.,1,2,3\n")
    (document,) = zhaiyao.read_corpus(tmp_path / "a.csv")
    assert document.fields == {"a": "1", "a (3)": "2", "a (2)": "3"}
