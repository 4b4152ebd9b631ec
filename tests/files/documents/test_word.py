import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt
from reading import FILES, prose, read_saved, shown

import zhaiyao

BODY = "今年全市各项工作进展顺利，港口吞吐量再创新高。"


def read(folder, document):
    document.save(saved := io.BytesIO())
    return read_saved(folder, "a.docx", saved.getvalue())


@pytest.mark.parametrize(
    ("name", "paragraphs"),
    [
        ("hidden", ["The grant will be paid in two parts."]),
        ("ruby", ["小船停在芦苇丛里过夜。"]),
        (
            "textbox",
            ["各位住户请留意以下通知。", "本周六上午八点至十二点全楼停水检修。", "给您带来不便，敬请谅解。"],
        ),
    ],
)
def test_the_text_is_what_word_shows(name, paragraphs):
    assert prose(zhaiyao.read(FILES / f"docx-{name}.docx")) == paragraphs


def test_a_row_is_a_unit():
    rows = shown(zhaiyao.read(FILES / "docx-table.docx"))[1:3]
    assert rows == [("header", "线路\t票价\t班次"), ("row", "松岭线\t12元\t6班")]


def test_styles_give_kinds_levels_and_numbers(tmp_path):
    document = docx.Document()
    styles = ["Title", "Heading 1", "Heading 2", "List Bullet", "List Number", "List Number", "Caption"]
    for style in styles:
        document.add_paragraph("Tides", style)
    read_back = read(tmp_path, document)
    assert read_back.title == "Tides"
    assert [kind for kind, _ in shown(read_back)] == "h1 h1 h2 item item item caption".split()
    assert prose(read_back) == ["Tides", "1. Tides", "2. Tides"]


def test_headings_without_styles(tmp_path):
    document = docx.Document()
    for words, size in [
        ("年度总结", 22),
        ("一、港口", 0),
        (BODY, 0),
        ("（一）码头", 0),
        (BODY, 0),
        ("二、教育", 0),
        (BODY, 0),
    ]:
        document.add_paragraph().add_run(words).font.size = Pt(size) if size else None
    assert [kind for kind, _ in shown(read(tmp_path, document)) if kind[0] == "h"] == ["h1", "h2", "h3", "h2"]


def test_tracked_changes_are_accepted_and_field_codes_are_not_text(tmp_path):
    document = docx.Document()
    runs = """<w:r><w:t>Fares </w:t></w:r><w:del><w:r><w:delText>fall</w:delText></w:r></w:del>
    <w:ins><w:r><w:t>rise</w:t></w:r></w:ins><w:r><w:instrText>PAGE</w:instrText><w:t>.</w:t></w:r>"""
    document.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w')}>{runs}</w:p>"))
    assert read(tmp_path, document).text == "Fares rise."


def test_a_form_whose_cells_hold_paragraphs_is_prose(tmp_path):
    document = docx.Document()
    label, answer = document.add_table(1, 2).rows[0].cells
    label.text = "主要成绩"
    answer.text = BODY * 8
    assert BODY * 8 in prose(read(tmp_path, document))


def test_a_cover_gives_the_title_and_json_is_code(tmp_path):
    document = docx.Document()
    document.add_paragraph().add_run("港口年报").font.size = Pt(26)
    document.add_heading("概况")
    for line in BODY, "{", '"berths": 12, //泊位', "}":
        document.add_paragraph(line)
    found = read(tmp_path, document)
    assert found.title == "港口年报"
    assert [kind for kind, _ in shown(found)][-4:] == ["paragraph", "code", "code", "code"]


def test_a_list_that_restarts_counts_from_its_own_first_number(tmp_path):
    document = docx.Document()
    numbering = document.part.numbering_part.element
    style_list = document.styles["List Number"].element.pPr.numPr.numId.val
    definition = numbering.num_having_numId(style_list).abstractNumId.val
    for start in None, 1, 0, 7:
        own_list = numbering.add_num(definition)
        if start is not None:
            own_list.add_lvlOverride(0).add_startOverride(start)
        for _ in range(2):
            properties = document.add_paragraph("Moor the boat.", "List Number")._p.pPr
            properties.get_or_add_numPr().get_or_add_numId().val = own_list.numId
    assert [item.split()[0] for item in prose(read(tmp_path, document))] == "1. 2. 1. 2. 0. 1. 7. 8.".split()
