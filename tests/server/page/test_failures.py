"""Bad files, and a server that is slow, down or broken."""

import pytest
from browsing import blank_docx, hold, open_files, paste, shown_parts, wait_for_request
from pdfs import pdf_of
from playwright.sync_api import expect
from support import EN, ZH

pytestmark = pytest.mark.slow


def test_a_file_that_cannot_be_used_is_named_and_the_text_is_kept(page):
    paste(page, ZH)
    for name, data, chinese, english in [
        ("空.txt", b"", "没有文字", "no text"),
        ("空.html", "<html><body> </body></html>", "没有文字", "no text"),
        ("空.docx", blank_docx(), "没有文字", "no text"),
        ("旧稿.doc", b"\xd0\xcf\x11\xe0" + bytes(99), "另存为 .docx", "Save it as .docx"),
        ("<b>坏.pdf", b"%PDF-1.4 broken", "损坏", "damaged"),
        ("扫描.pdf", pdf_of([""]), "扫描件", "OCR"),
        ("照片.txt", b"\x89PNG\r\n", "图片", "a picture"),
        ("表.csv", "id,text\n1,a\n", "表格", "a table"),
    ]:
        open_files(page, {name: data})
        for message in (chinese, english):
            expect(page.locator("#problem")).to_contain_text(name)
            expect(page.locator("#problem")).to_contain_text(message)
            page.click("#language")
        expect(page.locator("#retry")).to_be_hidden()
    expect(page.locator("#text")).to_have_value(ZH)
    expect(page.locator("mark")).to_have_text(shown_parts(ZH))


def test_a_file_past_the_limit_is_refused_without_being_sent(page, tmp_path):
    held = hold(page, "**/v1/text*")
    (tmp_path / "大.txt").write_bytes(b"a" * (20 << 20))
    page.set_input_files("#file", tmp_path / "大.txt")
    expect(page.locator("#problem")).to_contain_text("“大.txt”超过了 16 MB")
    assert held == []


def test_the_good_files_among_several_are_opened(page):
    open_files(page, {"a.txt": ZH, "b.png": b"\x89PNG"})
    expect(page.locator("mark")).to_have_text(shown_parts(ZH))
    expect(page.locator("#problem")).to_contain_text("b.png")


@pytest.mark.parametrize("button", ["#clear", "#text"])
def test_a_slow_file_shows_that_it_loads_and_never_replaces_a_later_paste(page, button):
    held = hold(page, "**/v1/text*")
    open_files(page, {"慢.txt": EN})
    expect(page.locator("#opening")).to_contain_text("正在读取 慢.txt")
    wait_for_request(page, held)
    with page.expect_event("requestfailed"):  # which tells the service to stop
        page.click(button)
        paste(page, ZH)
    held[0].continue_()
    expect(page.locator("mark")).to_have_text(shown_parts(ZH))
    expect(page.locator("#opening")).to_be_hidden()
    expect(page.locator("#text")).to_have_value(ZH)


def test_a_stalled_server_leaves_a_busy_sign_and_no_stale_result(page):
    paste(page, ZH)
    expect(page.locator(".card")).to_be_visible()
    held = hold(page, "**/page/view")
    page.fill("#text", EN)
    assert page.evaluate("results.inert")  # at once, so that Copy cannot be pressed
    assert page.locator("mark").count() == 0
    expect(page.locator("#status")).to_have_text("正在生成摘要…")
    expect(page.locator(".card, #phrases button")).to_have_count(0)
    held[0].continue_()
    expect(page.locator("mark")).to_have_text(shown_parts(EN))
    expect(page.locator("#status")).to_be_empty()


@pytest.mark.parametrize("width", [390])
@pytest.mark.parametrize(
    ("fail", "message"),
    [
        (lambda route: route.abort(), "连不上服务"),
        (lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"), "服务出了故障"),
        (lambda route: route.fulfill(status=429, json={"detail": "Busy."}), "服务正忙"),
    ],
    ids=["down", "502", "429"],
)
def test_trouble_with_the_server_is_in_view_on_a_phone_and_can_be_retried(page, fail, message):
    for pattern, act, expected in [
        ("**/page/view", lambda: paste(page, ZH), ZH),
        ("**/v1/text*", lambda: open_files(page, {"a.txt": EN}), EN),
    ]:
        page.route(pattern, fail, times=1)
        act()
        expect(page.locator("#problem")).to_contain_text(message)
        expect(page.locator("#notice")).to_be_in_viewport(ratio=1)
        page.click("#retry")
        expect(page.locator("mark")).to_have_text(shown_parts(expected))
        expect(page.locator("#notice")).to_be_hidden()


@pytest.mark.parametrize("width", [390])
def test_on_a_phone_the_summary_is_in_view_and_so_is_a_message_after_scrolling(page):
    paste(page, ZH)
    expect(page.locator("#line-0-0")).to_be_in_viewport(ratio=1)
    page.fill("#length", "12")
    page.locator("#line-0-11").scroll_into_view_if_needed()
    open_files(page, {"a.png": b"\x89PNG"})
    expect(page.locator("#notice")).to_be_in_viewport(ratio=1)
