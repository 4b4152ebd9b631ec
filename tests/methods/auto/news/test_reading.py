"""Furniture and headlines. Every text here is made up."""

import pytest
from support import EN, ZH, invoke

import zhaiyao

LEAD = "澜州市政府5日宣布，青屿图书馆新馆正式开放，藏书80万册。"
REST = "新馆每天开放十二小时，设有阅览座位两千个。市民凭身份证即可免费借阅图书。"
TRADITIONAL = "澄港市政府今天宣布，全市高中以下學校明天停課一天。山區三條道路同時封閉，預計後天恢復通行。"
ENGLISH = "Harbor Air opened a new route to the northern islands on Monday. Flights will leave twice a day."


@pytest.mark.parametrize(
    ("before", "body", "after"),
    [
        ("海风社澜州6月5日电（记者林小禾）", LEAD + REST, "（完）"),
        ("本报讯 （记者 周以安）", LEAD + REST, "责任编辑：许文川"),
        ("来源：澜州日报\n", LEAD + REST, "\n免责声明：本文不构成投资建议，据此操作风险自担。"),
        ("", LEAD + REST, "\n欢迎关注澜州发布微信公众号。"),
        ("（海風社記者林小禾澄港5日電）", TRADITIONAL, "（編輯：許文川）1130105"),
        ("LONDON (Reuters) - ", ENGLISH, "\n(Reporting by Ann Lee; Editing by Tom Ward)"),
        ("By Ann Lee\n", ENGLISH, "\nCopyright 2024 Harbor News. All rights reserved."),
    ],
)
def test_only_the_articles_own_text_is_shown(before, body, after):
    summary = zhaiyao.summarize(before + body + after, 9)
    assert summary.text == body
    assert summary.sentences[0].start == len(before)
    assert not summary.fragment
    assert [
        omission.start for omission in summary.omissions if len(before) <= omission.start < len(before + body)
    ] == []


def test_a_price_inset_leaves_two_parts():
    text = "澜州港务(12.35, 0.41, 3.43%)5日发布公告，上半年净利润同比增长18%。公司集装箱吞吐量突破900万标箱。"
    summary = zhaiyao.summarize(text, 1)
    (sentence,) = summary.sentences
    assert summary.text == "澜州港务5日发布公告，上半年净利润同比增长18%。"
    assert [text[part.start : part.end] for part in sentence.parts] == ["澜州港务", summary.text[4:]]
    assert sentence.text == text[sentence.start : sentence.end]


@pytest.mark.parametrize(
    "lead",
    [
        "澜州市法院5日判决，云岚公司未经授权使用他人商标，须赔偿300万元。",
        "证监会5日通报，云岚科技年报存在虚假记载，被罚款500万元。",
        "澜州大学5日发布研究，发现白海豚夜间摄食的时间比十年前缩短了三成。",
    ],
)
def test_a_listed_word_does_not_cost_the_lead(lead):
    assert zhaiyao.summarize(lead + "有关负责人没有回应采访请求。后续情况仍有待观察。", 1).text == lead


def test_nor_does_copyright():
    lead = "Copyright holders won a landmark case against the largest file-sharing site on Monday."
    assert zhaiyao.summarize(f"{lead} The site plans an appeal. A hearing is due in May.", 1).text == lead


def test_a_headline_that_was_run_in_is_left_out_and_serves_as_the_title():
    headline = "青屿图书馆新馆开放 藏书八十万册"
    summary = zhaiyao.summarize(f"{headline}本报讯（记者 林小禾）{LEAD}{REST}", 1)
    assert summary.text == LEAD
    assert (summary.omissions[0].text, summary.omissions[0].reason) == (headline, "a headline")
    assert "matches the title" in summary.sentences[0].reason


def test_trim_false_gives_whole_sentences():
    text = f"本报讯（记者 林小禾）{LEAD}{REST}"
    whole = [sentence.text for sentence in zhaiyao.split_sentences(text)]
    for budget in ({"sentences": 1}, {"max_chars": 45}):
        summary = zhaiyao.summarize(text, trim=False, **budget)
        assert summary.lines == whole[:1]
        assert summary.omissions == []


@pytest.mark.parametrize("text", ["责任编辑：许文川", "（完）", "All rights reserved."])
def test_a_text_that_is_all_furniture_is_still_summarized(text):
    assert zhaiyao.summarize(text).text == text
    assert zhaiyao.summarize(text, max_chars=30).text == text


def test_explain_says_what_was_trimmed_and_why(tmp_path):
    (tmp_path / "a.txt").write_text(f"本报讯（记者 林小禾）{LEAD}{REST}", "utf-8")
    lines = invoke("summarize", tmp_path / "a.txt", "--max-chars", 22, "--explain").out.splitlines()
    assert any("0:11" in line and "furniture" in line and "林小禾" in line for line in lines)
    assert any("cut to fit" in line for line in lines)


@pytest.mark.parametrize("budget", [{}, {"max_chars": 40}, {"max_words": 14}], ids=str)
def test_a_summary_does_not_depend_on_its_batch(budget):
    texts = [
        f"本报讯（记者 林小禾）{LEAD}{REST}图为新馆。林小禾 摄",
        "",
        f"LONDON (Reuters) - {ENGLISH}",
        "。",
        TRADITIONAL,
        ZH[:200],
        EN[:400],
    ]
    summarizer = zhaiyao.Summarizer(**budget)
    together = summarizer.summaries(summarizer.analyze(texts, summarizer.options), summarizer.options)
    alone = list(map(summarizer, texts))
    assert together == alone
    assert [summary.omissions for summary in together] == [summary.omissions for summary in alone]


def test_nor_does_one_in_a_language_that_is_not_read():
    text = (
        "Le pont ouvre demain. Les habitants sont contents du pont. Demain les habitants traversent la baie."
    )
    document = zhaiyao.Document(text, "Le pont ouvre demain. Les habitants sont contents.")
    summarizer = zhaiyao.Summarizer()
    batch = summarizer.analyze([document, LEAD], summarizer.options)
    assert summarizer.summaries(batch, summarizer.options)[0] == summarizer(document)


def test_an_advert_takes_its_close_box_along():
    lead = "青屿跨海大桥28日正式通车，岛上居民结束了靠渡轮出行的历史。"
    detail = "大桥全长8公里，总投资约40亿元，工期历时四年。"
    assert (
        zhaiyao.summarize(f"{lead}广告 种植牙多少钱一颗？点击查看价格！ ×{detail}", 2).text == lead + detail
    )


@pytest.mark.parametrize(
    "second",
    ["(6.31, -0.55, -8.02%)今日股价大跌，公司发布公告称业绩下滑。", "×同志今天主持召开了全市教育工作会议。"],
)
def test_nor_on_the_edge_of_its_neighbour(second):
    texts = ["市政府今天宣布，地铁五号线将于下月正式开通运营（记者 林小禾）", second]
    summarizer = zhaiyao.Summarizer()
    together = summarizer.summaries(summarizer.analyze(texts, summarizer.options), summarizer.options)
    assert together == list(map(summarizer, texts))
