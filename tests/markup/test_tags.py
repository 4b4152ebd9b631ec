import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import FILES

import zhaiyao
from zhaiyao.markup import parse

MENTIONS = [
    (FILES / "mentions-tag.txt").read_text("utf-8"),
    "Open it with <script> and close it with </script>. Then reload the page.",
    "Attackers put <script>alert(1)</script> into a form. Escape it.",
    'Add <script src="a.js"> to the head. The page then loads it.',
    "A comment starts with <!-- and is not shown. Keep it short.",
    "A comment starts with <!-- and ends with --> on any line. Keep it short.",
    "Wrap the word in <b> and </b> to make it bold.",
    "A <br> breaks a line, and a <p> starts a paragraph.",
    "<style> tags belong in the head. Put them first.",
    "The <title> element names the page. A <textarea> holds text.",
    'Use `<div class="card">` to wrap a card. A `<br>` breaks a line.',
    "Like this:\n\n```html\n<p>Hello</p>\n```\n\nThat is all.",
    "不要在评论里写<script>标签。它会在浏览器里运行。",
    "用<p>和</p>包住段落。用<br>换行。",
    "注释以<!--开头。后面的内容不会显示。",
    "甲<Paragraph>乙",
    "若a<b and c>d则成立。",
]


@pytest.mark.parametrize("text", MENTIONS)
def test_prose_about_tags_is_the_callers_own_string(text):
    document = parse(text)
    assert document.text is text
    assert not document.extracted


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("大桥通车。<br>市民欢迎。", "大桥通车。\n市民欢迎。"),
        ("It opened.<BR/>People came.", "It opened.\nPeople came."),
        ("第一段。<p>第二段。", "第一段。\n\n第二段。"),
        ("A <b>bold</b> word.", "A bold word."),
        ('See <a href="/x">the plan</a> now.', "See the plan now."),
        ('大桥通车。<img src="a.jpg">市民欢迎。', "大桥通车。市民欢迎。"),
        ("大桥通车。<!-- 广告位 -->市民欢迎。", "大桥通车。市民欢迎。"),
        ("<p>元素周期表更新了。</p>", "元素周期表更新了。"),
        ("<p>It opened.</p><script>var cut = ", "It opened."),
        (
            "<p>Never put a <script> tag here.</p><p>Upgrade.</p>",
            "Never put a <script> tag here.\n\nUpgrade.",
        ),
        ("<p>It starts with <!-- always.</p><p>Upgrade.</p>", "It starts with <!-- always.\n\nUpgrade."),
        ("Write &lt;script&gt; &amp;amp; go.", "Write <script> &amp; go."),
    ],
)
def test_what_plainly_is_html_is_parsed_once(html, text):
    assert parse(html).text == text
    assert parse(html).extracted
    assert parse(html, "text").text is html


TAGS = "<script> <style> <!-- <title> <textarea> <select> <svg> <iframe> <plaintext> <b> <p> <br> <x <table>"


@given(
    st.lists(st.sampled_from([*TAGS.split(), "word", "词语。", "Stop.", "<i>word</i>"])),
    st.sampled_from([None, "html", "markdown"]),
)
def test_no_unclosed_tag_costs_a_word(pieces, markup):
    text = "So " + " ".join(pieces)
    read = parse(text, markup).text
    assert [read.count(word) for word in ("word", "词语")] == [text.count(word) for word in ("word", "词语")]


def test_an_unknown_markup_names_the_choices():
    with pytest.raises(zhaiyao.ZhaiyaoError, match="text, html, markdown"):
        parse("a", "md")


def test_offsets_into_html_point_into_the_cleaned_source():
    summary = zhaiyao.summarize("<h1>夜市重新开放</h1><p>摊主&amp;游客<b>都很</b>高兴。</p>")
    assert summary.to_dict()["source"] == summary.source == "夜市重新开放\n\n摊主&游客都很高兴。"
    assert sorted(s.paragraph for s in summary.ranking) == [0, 1]
