import pytest
from reading import FILES, prose, shown
from support import SHARED, needs_corpora

import zhaiyao
from zhaiyao.markup import pages, parse

MENU = "<div>" + "".join(f'<div><a href="/{n}">第{n}个栏目</a></div>' for n in range(9)) + "</div>"


@pytest.fixture(params=["alone", "among menus"])
def page(request):
    """Reads a page from the test data as a string."""

    def read(name):
        html = (FILES / name).read_text("utf-8")
        if request.param == "among menus":
            html = html.replace("<body>", f"<body>{MENU}").replace("</body>", f"{MENU}</body>")
        document = parse(html)
        assert "栏目" not in document.text
        return document

    return read


def test_div_paragraphs_among_p_paragraphs_are_kept(page):
    openings = [paragraph[:3] for paragraph in prose(page("div-paragraphs.html"))]
    assert openings == "青屿图 新馆建 馆长介 三楼设 为方便 老馆将 开馆首 据统计".split()


def test_a_last_paragraph_may_mention_a_qr_code(page):
    assert prose(page("last-paragraph.html"))[-1] == "市民今后可以扫二维码过桥。"


def test_an_escaped_tag_is_text(page):
    assert "one <script> tag to each page. Pages load" in page("escaped-tag.html").text


def test_adverts_go_and_captions_are_known(page):
    kinds = [kind for kind, _ in shown(page("html-ad.html"))]
    assert kinds == ["h1", "paragraph", "caption", "paragraph", "paragraph"]


def test_a_table_is_rows(page):
    assert shown(page("html-table.html"))[1:] == [
        ("header", "线路\t票价"),
        ("row", "松岭线\t12元"),
        ("row", "白沙线\t18元"),
    ]


def test_edit_links_and_note_marks_go(page):
    document = page("html-wiki.html")
    assert "[" not in document.text
    assert ("h2", "Repairs") in shown(document)


def test_without_trafilatura_a_page_loses_only_its_links(page, monkeypatch):
    monkeypatch.setattr(pages, "find_spec", lambda name: None)
    assert len(prose(page("div-paragraphs.html"))) == 8


def test_clean_keeps_the_whole_page():
    assert zhaiyao.clean("<html><body><nav>Home</nav><p>News.</p></body></html>") == "Home\n\nNews."


@needs_corpora
def test_a_real_page_reads_the_same_as_a_string():
    path = SHARED / "files/page-sina.html"
    assert parse(path.read_text("utf-8")).text == zhaiyao.read(path).text


def test_a_class_on_the_articles_wrapper_costs_no_prose():
    article = "大桥今天上午正式通车，全长八公里。" * 20
    assert prose(parse(f'<html><body><div class="page ads"><p>{article}</p></div><p>完。</p>'))[0] == article


def test_sections_that_trafilatura_passes_over_are_kept(monkeypatch):
    sentences = [f"第{n}段讲的是大桥通车以后的事。" for n in range(5)]
    sections = "".join(f"<div><div><p>{sentence}</p></div></div>" for sentence in sentences)
    comments = "<div id=comments><p>写得真好。</p></div>"
    monkeypatch.setattr("trafilatura.extract", lambda *page, **options: f"{sentences[1]}\n{sentences[3]}")
    html = f"<html><body>{MENU}<div>{sections}{comments}</div><div><p>欢迎订阅本报。</p></div></body></html>"
    assert prose(parse(html)) == sentences


def test_readers_comments_are_not_the_article():
    menu = '<p><a href="a">Home</a></p>' * 5
    article = "".join(
        f"<p>The ferry made {n} crossings on the day that the harbour opened.</p>" for n in range(9)
    )
    comments = '<div id="comments"><p>What a fine ferry, I shall take it every single day!</p></div>'
    page = f'<html><body>{menu}<div id="has-comments"><h1>Ferry</h1>{article}{comments}</div></body></html>'
    source = zhaiyao.summarize(page).source
    assert source.count("crossings") == 9 and "fine ferry" not in source


def test_short_bold_lines_are_subheadings():
    body = "<h1>轮渡</h1><p>原标题：轮渡</p><p><b>票价不变</b></p><p>票价仍是两元。</p><p><strong>班次</strong>增加</p>"
    body += "<p>每天十班。</p>"
    body += "<p><strong>新船下水</strong></p><p><b>新船五月启用。</b></p>"
    blocks = zhaiyao.markup.parse(f"<html><body>{body}</body></html>").blocks
    assert [block.level for block in blocks] == [1, 0, 2, 0, 0, 0, 2, 0]
    assert blocks[1].kind == "furniture"
