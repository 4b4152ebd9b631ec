import subprocess
import sys
import textwrap
import unicodedata

import pypdfium2
import pytest
from pdfs import lines, pdf_of, ruled, text
from reading import FILES, prose, read_saved, shown
from support import SHARED, needs_corpora

import zhaiyao
from zhaiyao.files.documents import pdf
from zhaiyao.files.documents.pdf.spelling import Joiner, mended

TIDES = (
    "The barrier closed on Tuesday and kept the storm surge out of the streets of the old town for the first "
    "time since it was built, and the engineers who had waited all night on the quay went home to sleep while "
    "the harbour master counted the boats and found that not one of them had been lost or damaged."
)
WRAPPED = textwrap.wrap(TIDES, 48)
PUMPS = "临浦县今年改造了十二座老旧泵站，排涝能力比去年提高了四成，"
PUMPS += "剩余的五座泵站将在明年汛期之前全部完工，届时八个村庄不再内涝。"


@pytest.fixture
def read(tmp_path):
    return lambda *pages, **options: read_saved(tmp_path, "a.pdf", pdf_of(pages, **options))


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("number", "last drained in 1987."),
        ("twopage", "全部完工，届时"),
        ("alternate", "says that the deeper berth"),
        ("hyphen", "a year-long repair of its roof. The council has also approved a permanent home"),
        ("hyphen", "well-known"),
        ("radicals", "山区小学的食堂今天开门。长途车站搬到了城西。"),
        ("toc", "排涝能力比去年提高了四成。县水务局"),
    ],
)
def test_reported_faults(name, kept):
    read = "\n".join(prose(zhaiyao.read(FILES / f"pdf-{name}.pdf")))
    assert kept in read
    assert not any(lost in read for lost in ("Annual Review", "Harbour Trust", "简报", "页", "目录", "..."))


def test_a_paragraph_runs_over_a_footnote_and_a_page_break(read):
    note = text("1 It was built in 2019.", 70, 80, 8)
    first = text("Marlow Gazette", 70, 800) + lines(WRAPPED[:4], 70, 160) + note + text("1", 290, 40)
    second = text("Marlow Gazette", 70, 800) + lines(WRAPPED[4:], 70, 750) + text("2", 290, 40)
    document = read(first, second)
    assert prose(document) == [TIDES]
    assert [(block.page, block.continues) for block in document.blocks if block.kind == "paragraph"] == [
        (1, False),
        (2, True),
    ]
    assert ("footnote", "1 It was built in 2019.") in shown(document)


@pytest.mark.parametrize("order", ["by column", "right first", "straight across"])
def test_columns_are_read_in_order_however_they_are_stored(read, order):
    wrapped = textwrap.wrap(f"{TIDES} {TIDES}", 46)
    left = [text(line, 60, 700 - 14 * n) for n, line in enumerate(wrapped[:7])]
    right = [text(line, 310, 700 - 14 * n) for n, line in enumerate(wrapped[7:])]
    across = [line for pair in zip(left, [*right, ""], strict=False) for line in pair]
    stored = {"by column": left + right, "right first": right + left, "straight across": across}[order]
    document = read(text("What the barrier did for the town this year", 100, 760, 18) + "".join(stored))
    assert document.title == "What the barrier did for the town this year"
    assert " ".join(prose(document)) == f"{TIDES} {TIDES}"


def test_a_paper(read):
    page = text("Tidal Barriers", 200, 790, 18) + text("Ann Lane, Marlow University", 200, 765, 12)
    page += text("Abstract", 70, 730, 12, "bold") + lines(WRAPPED, 70, 710)
    page += (
        text("1 Method", 70, 590, 12, "bold")
        + text("1.1 Gates", 70, 565, 10, "bold")
        + lines(WRAPPED, 70, 545)
    )
    page += lines(["if tide > 3:", "close()"], 70, 420, 9, "mono") + text("Figure 1: The gates.", 70, 370)
    page += text("References", 70, 330, 12, "bold") + text("[1] Lane, A. Tides. 2019.", 70, 310)
    kinds = [kind for kind, _ in shown(read(page))]
    assert kinds == "h1 furniture h1 paragraph h1 h2 paragraph code caption h1 reference".split()


def test_a_report(read):
    rows = [
        ["项目", "本期金额", "说明"],
        ["归属于股东的\n净利润", "8,171.00", ""],
        ["研发费用", "-45.10%", "人员增加"],
    ]
    page = text("第三节 经营情况", 230, 780, 14) + text("一、主要业务", 70, 750, 12)
    page += text(PUMPS[:34], 90, 725) + text(PUMPS[34:], 70, 705) + text("（一）收入", 70, 680)
    page += text("□适用 √不适用", 70, 660) + ruled(rows, 70, 640) + text("注：未经审计。", 70, 530)
    assert shown(read(page)) == [
        ("h1", "第三节 经营情况"),
        ("h2", "一、主要业务"),
        ("paragraph", PUMPS),
        ("h3", "（一）收入"),
        ("furniture", "□适用 √不适用"),
        ("header", "项目\t本期金额\t说明"),
        ("row", "归属于股东的净利润\t8,171.00"),
        ("row", "研发费用\t-45.10%\t人员增加"),
        ("footnote", "注：未经审计。"),
    ]


def test_a_table_without_rules(read):
    rows = [["Line", "Fare", "Trips"], ["North shore", "12", "6"], ["Old town", "18", "4"]]
    cells = (
        text(cell, 70 + 120 * c, 500 - 14 * r) for r, row in enumerate(rows) for c, cell in enumerate(row)
    )
    assert shown(read(lines(WRAPPED, 70, 700) + "".join(cells)))[1:3] == [
        ("header", "Line\tFare\tTrips"),
        ("row", "North shore\t12\t6"),
    ]


def test_bookmarks_name_headings_that_look_like_text(read):
    document = read(text("The gates", 70, 730) + lines(WRAPPED, 70, 700), bookmarks=[("The Gates", 1)])
    assert shown(document) == [("h1", "The gates"), ("paragraph", TIDES)]


def test_a_page_on_its_side(read):
    assert prose(read("0 1 -1 0 595 0 cm\n" + lines(WRAPPED, 70, 500), rotate=90)) == [TIDES]


def test_a_running_head_may_stand_close_to_the_text(read):
    pages = [lines(["Marlow Gazette", line, f"Page {n}"], 40, 780) for n, line in enumerate(WRAPPED)]
    assert prose(read(*pages)) == [TIDES]


def test_sentences_that_differ_only_in_a_number_are_no_running_heads(read):
    sentences = [f"Gate {n} closed on time." for n in range(5)]
    assert prose(read(*(text(sentence, 70, 780) for sentence in sentences))) == sentences


def test_spaced_out_chinese_is_closed_up(read):
    assert prose(read(text("利用大 规 模 语 料 库统计了 2016 年的 Web 文本。", 70, 700))) == [
        "利用大规模语料库统计了2016年的 Web 文本。"
    ]


@pytest.mark.parametrize(
    ("broken", "elsewhere", "joined"),
    [
        ("how-|ever", "", "however"),
        ("data-|set", "a data-set.", "data-set"),
        ("long-|est", "the longest,", "longest"),
        ("state-of-|the-art", "", "state-of-the-art"),
        ("anti-|French", "", "anti-French"),
        ("COVID-|19", "", "COVID-19"),
        ("1914-|1918", "", "1914-1918"),
        ("pre-|and post-war", "", "pre- and post-war"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(broken, elsewhere, joined):
    assert Joiner([elsewhere]).join(broken.split("|")) == joined


def test_characters_are_mended():
    assert mended("ﬁ⻓⼭，增长１２．８％（ＧＤＰ）\ud842\udfb7") == "fi长山，增长12.8%（GDP）𠮷"


def test_a_scan_and_too_many_pages_are_refused(read, monkeypatch):
    with pytest.raises(zhaiyao.ZhaiyaoError, match="OCR"):
        read("")
    monkeypatch.setattr(pdf, "MOST_PAGES", 1)
    with pytest.raises(zhaiyao.ZhaiyaoError, match="over 1 pages"):
        read("", "")


WITHOUT_FONTS = """
import sys, pypdfium2, zhaiyao
pypdfium2.PdfSysfontBase.MapFont = pypdfium2.PdfSysfontBase.GetFont = lambda *wanted: None
sys.stdout.buffer.write(zhaiyao.read(sys.argv[1]).text.encode())
"""


def test_chinese_reads_on_a_machine_with_no_fonts(tmp_path):
    page = "".join(text(character, 70 + 10 * n, 700) for n, character in enumerate(PUMPS[:40]))
    (tmp_path / "a.pdf").write_text(pdf_of([page + text(PUMPS[40:], 70, 686)]))
    done = subprocess.run([sys.executable, "-c", WITHOUT_FONTS, tmp_path / "a.pdf"], capture_output=True)
    assert done.stdout.decode() == PUMPS


@needs_corpora
@pytest.mark.parametrize(("name", "sections"), [("en-paper-two-column-2", 7), ("zh-paper-two-column-1", 4)])
def test_real_papers(name, sections):
    document = zhaiyao.read(SHARED / f"files/{name}.pdf")
    numbers = [words.split()[0] for kind, words in shown(document) if kind == "h1" and words[0].isdigit()]
    assert numbers == [str(n + 1) for n in range(sections)]
    assert "@" not in "".join(prose(document))


def test_a_line_stretched_by_justifying_is_no_row(read):
    stretched = "".join(text(word, 70 + 100 * n, 700) for n, word in enumerate(["Late", "last", "night"]))
    assert prose(read(stretched + lines([WRAPPED[0].lower(), *WRAPPED[1:]], 70, 686))) == [
        f"Late last night t{TIDES[1:].replace('Tuesday', 'tuesday')}"
    ]


def test_a_reports_prose_may_be_larger_than_its_notes_and_a_cover_inside_it_is_no_chapter(read):
    prose = "报告期内，公司的节能水泵销往四十多个国家和地区，海外市场的销量"
    notes = lines(["公司的存货按照成本与可变现净值孰低计量，发出时采用加权平均法计价。"] * 20, 50, 700, 9)
    document = read(
        text("第一节 经营情况", 50, 780, 16) + lines([prose], 50, 700, 11),
        lines(["增长了四成。"], 50, 740, 11) + text("第二节 财务报告", 50, 600, 16),
        text("青屿泵业的审计报告", 50, 760, 22) + notes,
    )
    assert shown(document)[:5] == [
        ("h1", "第一节 经营情况"),
        ("paragraph", prose),
        ("paragraph", "增长了四成。"),
        ("h1", "第二节 财务报告"),
        ("h2", "青屿泵业的审计报告"),
    ]


@pytest.mark.slow
@needs_corpora
@pytest.mark.parametrize("name", ["zh-paper-two-column-1", "en-paper-two-column-2", "zh-quarterly-report"])
def test_each_sentence_of_a_real_summary_starts_on_its_page(name):
    def letters(words):
        return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", words)))

    path = SHARED / f"files/{name}.pdf"
    pages = [letters(page.get_textpage().get_text_bounded()) for page in pypdfium2.PdfDocument(path)]
    sentences = zhaiyao.summarize(path, 10).sentences
    assert len(sentences) == 10
    assert all(letters(sentence.text)[:8] in pages[sentence.page - 1] for sentence in sentences)


def test_a_framed_listing_is_code_and_a_tip_opens_no_section(read):
    frame = "60 560 400 40 re S 65 560 0.5 40 re f\n" + lines(["ls -l /tmp", "cd /tmp"], 70, 585, font="mono")
    page = lines(WRAPPED, 70, 760) + text("Tip", 70, 630, font="bold") + frame + lines(WRAPPED, 70, 500)
    assert shown(read(page))[1:3] == [("caption", "Tip"), ("code", "ls -l /tmp\ncd /tmp")]
