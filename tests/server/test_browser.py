"""The report in real Chromium."""

import os

import pytest
from browsing import CHROMIUM, chromium
from support import ZH

import zhaiyao

if not os.environ.get("CI"):
    pytest.importorskip("playwright")
    pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(params=[1280, 375], ids=["wide", "phone"])
def page(browser, request):
    size = {"width": request.param, "height": 800}
    faults = []
    with browser.new_context(viewport=size, locale="zh-CN", permissions=["clipboard-read"]) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.on("request", lambda r: r.url.startswith(("http://127.0.0.1:", "file:")) or faults.append(r))
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= request.param
    assert faults == []


def test_the_report(page, tmp_path):
    script = "&lt;script&gt;alert(1)&lt;/script&gt;"
    rows = [
        {"id": "<script>", "text": script + ZH[n:], "summary": "<script>alert(2)</script>大桥通车"}
        for n in range(12)
    ]
    report = zhaiyao.compare(
        rows, "auto,lsa:scaled=false:redundancy=off", vary={"sentences": "1..3", "k": "1..3"}, grid=True
    )
    (tmp_path / "report.html").write_text(report.to_html(), "utf-8")
    page.goto((tmp_path / "report.html").as_uri())
    assert page.locator("script").count() == 0
    expect(page.locator(".source").first).to_contain_text("<script>alert(1)</script>")
    expect(page.locator(".sweep figure").first).to_contain_text("字")
    expect(page.locator(".verdict")).to_contain_text("最高的是")
    expect(page.locator("label").first).to_contain_text("ROUGE-1 (字) F1")
    assert page.evaluate(
        "[...document.querySelectorAll('.scroll')].every(e => e.scrollWidth <= e.clientWidth)"
    )
    for table in page.locator("table:visible").all():  # each figure stands under its heading
        heading, cell = (table.locator(kind).last.bounding_box() for kind in ("th", "td"))
        assert heading["x"] == pytest.approx(cell["x"], abs=1)
    page.locator(".summaries").first.scroll_into_view_if_needed()
    source, summaries = (page.locator(name).first.bounding_box() for name in (".source", ".summaries"))
    assert source["x"] + source["width"] <= summaries["x"] or source["y"] + source["height"] <= summaries["y"]
    page.locator("[type=radio][value='2']").first.check()
    expect(page.locator(".by-2").first).to_have_css("background-color", "rgb(255, 230, 128)")
