import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import shown
from support import EN, ZH

from zhaiyao import Document
from zhaiyao.plaintext.wraps import hard_wraps

BODY = ("paragraph", "今年全市各项工作进展顺利。")
TEXT = ("paragraph", "The work went well this year.")

OUTLINES = {
    "markdown": [
        ("h1", "# 差旅制度"),
        ("paragraph", "报销需提交以下材料："),
        ("item", "- 发票原件"),
        ("item", "2. 行程单"),
        ("code", "```python\n# a comment\n- 1\nf(a,\n  b)\n```"),
        ("header", "| a | b |"),
        ("furniture", "|---|:-:|"),
        ("row", "| 1 | 2 |"),
        ("h2", "## Is it free?"),
        BODY,
    ],
    "underlined": [("h1", "Harbour"), ("furniture", "======="), TEXT, ("furniture", "---"), TEXT],
    "chinese numbers": [
        ("h1", "第一章 港口"),
        ("h2", "一、吞吐量"),
        ("h3", "（一）集装箱"),
        BODY,
        ("h3", "（二）散货"),
        BODY,
        ("h1", "第二章 教育"),
        ("h2", "第一节 学校"),
        BODY,
    ],
    "decimal numbers": [
        ("h1", "Abstract"),
        TEXT,
        ("h1", "1 Introduction"),
        ("h2", "1.1 Aims"),
        TEXT,
        ("h1", "2. Method"),
        TEXT,
        ("h1", "References"),
        ("reference", "[1] Lane, J. Tides. 2019."),
    ],
    "a list is no outline": [BODY, ("item", "一、带证件"), ("item", "二、早到场"), BODY],
    "amounts are no numbers": [("paragraph", "1.5 million came"), TEXT, ("paragraph", "1.6 亿元到账"), BODY],
    "a sentence is no heading": [
        ("paragraph", "第一章介绍了背景。"),
        ("paragraph", "Chapter 2 gives more"),
        TEXT,
    ],
    "flattened markdown is prose": [("paragraph", "# Tides The sea rose fast. It fell again.")],
    "an open fence is prose": [("paragraph", "```"), TEXT],
    "contents": [
        ("contents", "目录"),
        ("contents", "第一章 港口"),
        ("contents", "第二章 教育"),
        ("h1", "第一章 港口"),
        BODY,
    ],
    "prose about references": [("h1", "# References"), ("paragraph", "A reference names another value.")],
    "a licence": [
        ("furniture", "This book is free."),
        ("furniture", "*** START OF THE PROJECT GUTENBERG EBOOK TIDES ***"),
        ("h1", "CHAPTER I."),
        TEXT,
        ("furniture", "*** END OF THE PROJECT GUTENBERG EBOOK TIDES ***"),
        ("furniture", "You may copy it."),
    ],
}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", OUTLINES)
def test_outlines(name, newline):
    expected = [(kind, text.replace("\n", newline)) for kind, text in OUTLINES[name]]
    assert shown(Document(newline.join(text for _, text in expected))) == expected


def test_a_first_sentence_is_a_heading_only_where_paragraphs_stand_under_it():
    openings = [f"（{number}）稳住经济。继续做好工作。" for number in "一二三"]
    report = Document("".join(f"{opening}\n{BODY[1]}\n{BODY[1]}\n" for opening in openings))
    assert shown(report)[:2] == [("h1", "（一）稳住经济。"), ("paragraph", "继续做好工作。")]
    assert shown(Document("\n".join(openings))) == [("item", opening) for opening in openings]


def test_an_abstract_may_run_in_after_its_name():
    paper = "摘要：本文研究潮汐。\n" + "".join(f"{n} 方法\n{BODY[1]}\n" for n in (1, 2, 3))
    assert shown(Document(paper))[:3] == [("h1", "摘要："), ("paragraph", "本文研究潮汐。"), ("h1", "1 方法")]


def test_underlines_of_tildes_are_no_fence_and_an_indented_hash_is_no_heading():
    text = f"Tides\n~~~~~\n{TEXT[1]}\n\n    # a comment\n\nGates\n~~~~~\n{TEXT[1]}"
    kinds = [kind for kind, _ in shown(Document(text))]
    assert kinds == "h1 furniture paragraph paragraph h1 furniture paragraph".split()


def test_news_has_no_structure():
    assert Document(ZH).structure == Document(EN).structure == []


def test_hard_wraps_join_an_item_but_not_its_neighbours():
    paragraph = textwrap.fill(max(EN.split("\n"), key=len), 60)
    heading = "## A heading that is about as wide as the lines below it are"
    item = "- an item that is long enough to be wrapped by its writer at\n  the same width"
    code = "```\nresult = some_function(first_argument, second_argument,\nthird)\n```"
    row = "| a row that is about as wide as the lines | around it are |"
    text = "\n".join([heading, paragraph, item, code, row, paragraph])
    assert [text for _, text in shown(Document(text))] == [heading, paragraph, item, code, row, paragraph]
    assert len(list(hard_wraps(text))) == 2 * paragraph.count("\n") + 1


PIECES = [
    *"\n\n\n\r |#-`。",
    "```",
    "---",
    "一、",
    "（一）",
    "第一章 ",
    "1.1 ",
    "1. ",
    "目录",
    "参考文献",
    "大桥通车",
    "It is",
]


@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
def test_blocks_hold_all_the_text_once(text):
    document = Document(text)
    assert "".join("".join(part for _, part in shown(document)).split()) == "".join(text.split())
    assert set(document.structure) <= set(document.blocks)


def test_in_a_numbered_manual_a_hash_is_a_prompt():
    manual = "1.1 Files\n\nGive them an owner.\n\n# chown ann notes\n\n1.2 Disks\n\nTip\n\nMount them first."
    kinds = [block.kind for block in Document(manual).blocks]
    assert kinds == ["heading", "paragraph", "code", "heading", "caption", "paragraph"]


def test_a_long_entry_does_not_end_the_contents():
    entries = [
        "1. Tides",
        "1.1. Gates",
        "1.2. Why do they close? When; and for how long",
        "2. Ferries",
        "2.1. Fares",
    ]
    text = "\n".join(["Contents", *entries, "", "1. Tides", "", "The gates close at three metres."])
    assert [block.kind for block in Document(text).blocks][:6] == ["contents"] * 6


@pytest.mark.parametrize("block", [("row", "| a | b | c |"), ("code", "```\ngo()\n\n```")])
def test_a_rule_under_a_row_or_code_makes_no_heading(block):
    document = Document(f"Fares\n\n{block[1]}\n---\n\n{TEXT[1]}")
    assert shown(document) == [("paragraph", "Fares"), block, ("furniture", "---"), TEXT]
