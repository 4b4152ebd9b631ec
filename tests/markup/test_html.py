from reading import shown

from zhaiyao.markup import parse


def test_each_element_gives_its_kind():
    html = """<h2>Fares<br>and times</h2><p>Fares
    rise.<sup class="reference">[1]</sup></p><ul><li>Adults<ul><li><p>Weekly</p></li></ul></li></ul>
    <table><caption>Prices</caption><tr><th>Line<th>Fare<tr><td>North<br>shore<td>12</table>
    <pre>if a:\n    go()</pre><p hidden>Unseen.</p><div class="footnote"><p>In euros.</p></div>Loose text."""
    assert shown(parse(html)) == [
        ("h2", "Fares and times"),
        ("paragraph", "Fares rise."),
        ("item", "Adults"),
        ("item", "Weekly"),
        ("caption", "Prices"),
        ("header", "Line\tFare"),
        ("row", "North shore\t12"),
        ("code", "if a:\n    go()"),
        ("footnote", "In euros."),
        ("paragraph", "Loose text."),
    ]


def test_a_table_that_lays_out_an_article_is_prose():
    article = "大桥今天上午正式通车，全长八公里。" * 10
    html = f"<table><tr><td>栏目</td><td><p>{article}</p><p>市民表示欢迎。</p></td></tr></table>"
    assert shown(parse(html))[1:] == [("paragraph", article), ("paragraph", "市民表示欢迎。")]


def test_a_paragraph_in_a_headings_tag_is_prose():
    lead = "The bridge opened on Monday, and the ferry will stop in June."
    assert shown(parse(f"<h3>{lead}</h3>")) == [("paragraph", lead)]


def test_chinese_is_unwrapped_without_spaces():
    assert (
        parse("<p>大桥今天\r\n  通车，<ruby>屿<rt>yǔ</rt></ruby>民欢迎。</p>").text
        == "大桥今天通车，屿民欢迎。"
    )


def test_deep_nesting_needs_no_recursion():
    assert parse("<div>" * 4000 + "通车。" + "</div>" * 4000).text == "通车。"


def test_tags_that_a_title_or_a_text_area_shows_stay_as_written():
    advice = 'Use <B>, <i class="a"> and </i> with care.'
    page = parse(f"<html><title>{advice}</title><body><textarea>{advice}</textarea></body></html>")
    assert (page.title, page.text) == (advice, advice)
