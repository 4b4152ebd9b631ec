"""Summaries, answers, keyphrases and outlines."""

import pytest
from browsing import copied, open_files, paste, shown_parts
from pdfs import lines, pdf_of, text
from playwright.sync_api import expect
from support import EN, ZH

import zhaiyao
from zhaiyao.methods import METHODS
from zhaiyao.methods.auto import reasons as article_reasons
from zhaiyao.methods.auto.long import plan

pytestmark = pytest.mark.slow

CHAPTERS = {
    "1 Harbour": ["The harbour handled nine million tonnes of cargo last year,", "which is a record for it."],
    "2 Ferry": ["The ferry to the island will stop running next spring, when", "the new bridge is opened."],
    "3 Airport": ["The airport will get a second runway at a cost of forty", "million pounds by 2031."],
}
REPORT = pdf_of(
    [text(title, 72, 760, 16, "bold") + lines(body, 72, 720) for title, body in CHAPTERS.items()],
    [(title, page) for page, title in enumerate(CHAPTERS, 1)],
)


@pytest.mark.parametrize("width", [1280, 390])
def test_the_length_in_sentences_and_in_characters(page):
    paste(page, ZH)
    page.press("#length", "ArrowUp")
    expect(page.locator("mark")).to_have_text(shown_parts(ZH, sentences=4))
    for limit in (50, 100):
        page.click(f"#presets [value='{limit}']")
        expect(page.locator("#length")).to_have_value(str(limit))
        expect(page.locator("mark")).to_have_text(shown_parts(ZH, max_chars=limit))
        assert copied(page, "#copy-0") == zhaiyao.summarize(ZH, max_chars=limit).text
    page.click("#units label:first-child")
    expect(page.locator("mark")).to_have_text(shown_parts(ZH, sentences=4))


def test_a_question_gets_its_answer_marked_or_is_said_to_have_none(page):
    paste(page, ZH)
    page.fill("#question", "公交票价多少")
    expect(page.locator("mark.likeliest")).to_contain_text("票价3元")
    expect(page.locator("mark.likeliest")).to_be_in_viewport()
    expect(page.locator("li.likeliest")).to_contain_text("最可能的答案")
    assert copied(page, "#copy-0") == zhaiyao.compress(ZH, "公交票价多少").text
    page.fill("#question", "火星上有水吗")
    expect(page.locator(".card")).to_contain_text("没有能回答这个问题的内容")
    expect(page.locator("mark, .copy")).to_have_count(0)
    page.click("#back")
    expect(page.locator("mark")).to_have_text(shown_parts(ZH))


def test_a_gap_in_an_answer_is_shown(page):
    page.fill(
        "#text",
        "The ferry ticket costs four pounds. It rained all day. A ferry ticket for a car costs nine pounds.",
    )
    page.fill("#question", "How much does a ferry ticket cost?")
    expect(page.locator(".after-gap")).to_contain_text(["for a car"])


def test_a_weak_match_is_not_called_the_answer(page):
    def weaken(route):
        view = route.fetch().json()
        for line in view["cards"][0]["lines"]:
            line["sentence"]["score"] /= 4
        route.fulfill(json=view)

    page.route("**/page/view", weaken)
    page.fill("#question", "公交票价多少")
    page.fill("#text", ZH)
    expect(page.locator("li.likeliest")).to_contain_text("未必是答案")


def test_what_is_trimmed_is_struck_through_and_not_highlighted(page):
    credit = "（记者 王明 通讯员 李华）"
    article = ZH.replace("9月28日上午", f"本报澜州9月28日电{credit}9月28日上午")
    paste(page, article)
    expect(page.locator("mark")).to_have_text(shown_parts(article))
    expect(page.locator("del")).to_contain_text([credit])
    expect(page.locator(".card")).not_to_contain_text("王明")
    assert page.text_content("#mirror") == article


def test_a_question_does_not_outlive_its_article(page):
    for replace in (
        lambda: page.click("#clear"),
        lambda: (page.press("#text", "ControlOrMeta+a"), paste(page, EN)),
        lambda: open_files(page, {"a.txt": EN}),
    ):
        page.fill("#text", ZH)
        page.fill("#question", "公交票价多少")
        replace()
        expect(page.locator("#question")).to_have_value("")
    expect(page.locator("mark")).to_have_text(shown_parts(EN))


def test_the_methods_come_from_the_service_and_stay_behind_compare(page):
    paste(page, ZH)
    expect(page.locator("#methods input")).to_have_count(len(METHODS))
    expect(page.locator("#methods")).to_be_hidden()
    page.press("#compare summary", "Enter")
    page.press("#method-auto", "Space")
    expect(page.locator("#status")).to_have_text("请至少勾选一种方法。")
    for method in METHODS:
        page.check(f"#method-{method}")
    expect(page.locator(".card")).to_have_count(len(METHODS))
    page.press("#pick-lsa", "Enter")
    expect(page.locator("mark")).to_have_text(shown_parts(ZH, method="lsa"))
    page.click("#compare summary")
    expect(page.locator(".card h2")).to_have_text(["摘要"])


def test_a_keyphrase_lights_up_wherever_the_text_has_it(page):
    paste(page, "🎉" + ZH)
    expect(page.locator("#phrases button")).to_have_text([k.text for k in zhaiyao.keywords("🎉" + ZH, 8)])
    phrase = page.text_content("#phrase-0")
    page.click("#phrase-0")
    expect(page.locator(".phrase")).to_have_text([phrase] * ZH.count(phrase))
    assert page.text_content("#mirror") == "🎉" + ZH
    page.click("#phrase-0")
    expect(page.locator(".phrase")).to_have_count(0)


def test_a_pdf_has_whole_paragraphs_an_outline_pages_and_markdown(page, tmp_path):
    open_files(page, {"report.pdf": REPORT})
    expect(page.locator("#headings span")).to_have_text(list(CHAPTERS))
    expect(page.locator(".place")).to_have_text([f"{name} · 第 {n} 页" for n, name in enumerate(CHAPTERS, 1)])
    assert page.locator("#reader p").all_text_contents() == [" ".join(body) for body in CHAPTERS.values()]
    (tmp_path / "report.pdf").write_text(REPORT)
    assert copied(page, "#markdown-0") == zhaiyao.summarize(tmp_path / "report.pdf").to_markdown()


def test_a_long_file_opens_at_its_top_and_its_outline_leads_into_it(page):
    book = "".join(f"# 第{n}章 🎉\n\n{ZH}\n" for n in range(1, 41))
    open_files(page, {"a.md": book})
    page.click("#heading-30")
    expect(page.get_by_role("heading", name="第31章")).to_be_in_viewport()
    expect(page.locator(".size")).to_contain_text("<1%")
    open_files(page, {"b.md": book})
    expect(page.locator("#tabs")).to_have_text("b.md")
    assert page.evaluate("scroller.scrollTop") == 0


def test_several_files_are_summarized_and_questioned_together(page):
    open_files(page, {"桥.txt": ZH.encode("gbk"), "report.pdf": REPORT})
    expect(page.locator("#tabs button")).to_have_text(["桥.txt", "report.pdf"])
    page.fill("#length", "30")
    page.locator("li button", has_text="second runway").click()
    expect(page.locator("#tab-1")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("mark", has_text="second runway")).to_be_in_viewport()
    assert "# report.pdf\n\n## 1 Harbour\n\n- The harbour" in copied(page, "#markdown-0")
    page.fill("#question", "公交票价多少")
    expect(page.locator("li.likeliest .place")).to_have_text("桥.txt")
    expect(page.locator("mark.likeliest")).to_contain_text("票价3元")


def test_a_file_can_be_dropped(page):
    drop = "text => { const d = new DataTransfer(); d.items.add(new File([text], 'a.txt')); return d }"
    page.dispatch_event("#text", "drop", {"dataTransfer": page.evaluate_handle(drop, EN)})
    expect(page.locator("#reader mark")).to_have_text(shown_parts(EN))


def test_both_languages_say_everything(page):
    names = "async ([file, name]) => Object.keys((await import(`/page/words.${file}.js`))[name]).sort()"
    assert page.evaluate(names, ["en", "ENGLISH"]) == page.evaluate(names, ["zh", "CHINESE"])
    assert all(page.locator("[data-say]").all_text_contents())
    reasons = {module.in_words(code) for module in (plan, article_reasons) for code in range(1 << 10)}
    untranslated = """async reasons => {
        const { CHINESE } = await import("/page/words.zh.js");
        return reasons.filter(reason => CHINESE.reason(reason) === reason);
    }"""
    assert page.evaluate(untranslated, sorted(set("; ".join(reasons).split("; ")))) == []
