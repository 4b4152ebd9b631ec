import pytest
from reading import FILES, prose, read_saved, shown

import zhaiyao
from zhaiyao.markup import markdown, parse


def test_code_and_tables_stay_as_blocks():
    text = (
        "---\ntitle: 'Client'\ntags:\n- a\n---\n## Use\n\nSet **it** [so](u):\n\n```py\nf(\n  a=1)\n```\n\n"
    )
    text += "    g(b=2)\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n1. One\n"
    document = parse(text, "markdown")
    assert document.title == "Client"
    assert shown(document) == [
        ("h2", "Use"),
        ("paragraph", "Set it so:"),
        ("code", "f(\n  a=1)"),
        ("code", "g(b=2)"),
        ("header", "a\tb"),
        ("row", "1\t2"),
        ("item", "One"),
    ]


@pytest.mark.parametrize(
    ("name", "paragraph"),
    [
        ("code-span.md", "The loader now adds one <script> tag to each page. Pages load twice as fast."),
        ("indented.md", "青屿大桥今天上午正式通车。全长八公里。"),
        ("indented.md", "受台风影响，全市学校明天停课一天。"),
        ("leading-rule.md", "The bridge opened on Monday, and this is the main news."),
    ],
)
def test_prose_is_not_taken_for_markup(name, paragraph):
    assert paragraph in prose(zhaiyao.read(FILES / name))


def test_prose_between_rules_is_no_front_matter_or_heading():
    assert prose(parse("---\nNote: it opened.\n---\nMore.", "markdown")) == ["Note: it opened.", "More."]


def test_markdown_with_real_tags_keeps_its_structure():
    document = parse('# Tool\n\n<p align="center"><img src="a.png"></p>\n\nIt runs.\n\n```\n<b>\n```\n')
    assert shown(document) == [("h1", "Tool"), ("paragraph", "It runs."), ("code", "<b>")]


def test_markdown_past_the_limit_is_refused_unparsed(tmp_path, monkeypatch):
    monkeypatch.setattr(markdown, "_parser", None)
    (tmp_path / "a.md").write_text("a" * 20_000_001)
    with pytest.raises(zhaiyao.ZhaiyaoError, match="20,000,000"):
        zhaiyao.read(tmp_path / "a.md", encoding="ascii")


def test_nesting_that_the_parser_would_drop_is_refused():
    assert parse(">" * 38 + " Deep.", "markdown").text == "Deep."
    with pytest.raises(zhaiyao.ZhaiyaoError, match="nests over"):
        parse(">" * 99 + " Deep.", "markdown")


def test_any_space_may_follow_a_mark(tmp_path):
    document = read_saved(tmp_path, "a.md", "#\xa0Tides\n\n-\u3000潮水上涨。")
    assert shown(document) == [("h1", "Tides"), ("item", "潮水上涨。")]
