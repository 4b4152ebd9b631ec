"""Typing and pasting, and keeping what the user has entered."""

import pytest
from browsing import hold, open_files, paste, shown_parts, wait_for_request
from playwright.sync_api import expect
from support import EN, ZH

pytestmark = pytest.mark.slow

TRICKY = ZH.replace("建成通车 ", "建成通车 🎉𠮷 ").replace("但多年来", "但 <evil onload=alert(1)> 多年来")


def test_after_a_paste_the_user_can_go_on_typing_and_pasting(page):
    paste(page, TRICKY)
    expect(page.locator("mark")).to_have_text(shown_parts(TRICKY))
    assert page.locator("evil").count() == 0
    assert page.evaluate("scroller.scrollTop") == 0
    page.keyboard.type("OK.")
    paste(page, "再贴一句。")
    expect(page.locator("#text")).to_have_value(TRICKY + "OK.再贴一句。")
    page.keyboard.press("ControlOrMeta+a")
    paste(page, EN)
    expect(page.locator("mark")).to_have_text(shown_parts(EN))
    page.keyboard.press("ControlOrMeta+z")
    expect(page.locator("#text")).to_have_value(TRICKY + "OK.再贴一句。")


@pytest.mark.parametrize("width", [1280, 390])
def test_highlights_lie_under_the_text_and_the_caret_stays_in_view(page):
    paste(page, (ZH + EN) * 3)
    expect(page.locator("mark").first).to_be_attached()
    page.keyboard.type("\n\n\nend\n")
    assert page.evaluate("text.scrollTop") == 0
    assert page.evaluate("text.scrollHeight") == pytest.approx(page.evaluate("mirror.offsetHeight"), abs=1)
    assert page.evaluate("scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight") < 30


@pytest.mark.parametrize("field", ["text", "question"])
def test_nothing_is_asked_until_an_input_method_has_finished_its_word(page, field):
    paste(page, ZH)
    expect(page.locator(".card")).to_be_visible()
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    page.focus(f"#{field}")
    before = page.input_value(f"#{field}")
    keyboard = page.context.new_cdp_session(page)
    for spelled in ("piao", "piao jia"):
        keyboard.send("Input.imeSetComposition", {"text": spelled, "selectionStart": 4, "selectionEnd": 4})
        page.wait_for_timeout(250)
    assert (page.input_value(f"#{field}"), sent) == (before + "piao jia", [])
    with page.expect_response("**/page/view"):
        keyboard.send("Input.insertText", {"text": "票价"})
    expect(page.locator("#results")).to_have_attribute("aria-busy", "false")
    assert (page.input_value(f"#{field}"), len(sent)) == (before + "票价", 1)


def test_an_answer_that_arrives_in_mid_composition_does_not_end_it(page):
    held = hold(page, "**/page/view")
    paste(page, ZH)
    wait_for_request(page, held)
    page.focus("#question")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "piao", "selectionStart": 4, "selectionEnd": 4})
    held[0].continue_()
    expect(page.locator(".card")).to_be_visible()
    keyboard.send("Input.insertText", {"text": "票"})
    expect(page.locator("#question")).to_have_value("票")


def test_the_work_outlasts_a_reload_and_going_back(page, server):
    paste(page, ZH)
    page.fill("#length", "7")
    page.click("#language")
    for leave in (page.reload, lambda: (page.goto(f"{server}/healthz"), page.go_back())):
        leave()
        expect(page.locator("mark")).to_have_text(shown_parts(ZH, sentences=7))
        expect(page.locator("#open")).to_have_text("Open files")
        assert [page.input_value(field) for field in ("#text", "#length", "#slider")] == [ZH, "7", "7"]
    open_files(page, {"a.md": EN})
    expect(page.locator("#tabs")).to_have_text("a.md")
    page.reload()
    expect(page.locator("#reader mark")).to_have_count(len(shown_parts(EN, sentences=7, markup="markdown")))


def test_leaving_is_confirmed_where_the_text_cannot_be_kept(page):
    paste(page, ZH)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()


def test_what_was_cleared_or_replaced_can_be_brought_back(page):
    paste(page, ZH)
    page.click("#clear")
    expect(page.locator(".card")).to_have_count(0)
    page.click("#undo")
    expect(page.locator("#text")).to_have_value(ZH)
    open_files(page, {"a.txt": EN})
    expect(page.locator("#reader")).to_be_visible()
    page.click("#undo")
    expect(page.locator("#mirror mark")).to_have_text(shown_parts(ZH))
    page.click("#undo")
    expect(page.locator("#reader mark")).to_have_text(shown_parts(EN))


def test_an_open_file_can_be_edited_or_pasted_over(page):
    open_files(page, {"a.txt": EN.replace("\n", "\r\n")})
    page.click("#edit")
    page.keyboard.type("New: ")
    expect(page.locator("#text")).to_have_value("New: " + EN)
    open_files(page, {"a.txt": EN})
    page.click("#reader")
    paste(page, ZH)
    expect(page.locator("#mirror mark")).to_have_text(shown_parts(ZH))


def test_pasted_html_is_highlighted_in_place_and_can_lose_its_tags(page):
    html = "".join(f"<p>{paragraph}</p>" for paragraph in ZH.split("\n\n"))
    paste(page, html)
    expect(page.locator("mark")).to_have_text(shown_parts(html))
    page.click("#remove-tags")
    expect(page.locator("#text")).to_have_value(ZH.strip())
    expect(page.locator("#has-tags")).to_be_hidden()
