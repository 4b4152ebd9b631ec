"""`auto` on reports, manuals and talks, as a reader would judge it."""

import json
import random

import numpy as np
import pytest
from reading import read_saved
from support import EN, NOUNS, ROOT, ZH

import zhaiyao
from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.methods.auto.long.prose import prose_of
from zhaiyao.methods.auto.long.topics import heading_shares

DATA = ROOT / "tests/data"
REPORT = (DATA / "long/annual-report.zh.txt").read_text("utf-8")
CALL = (DATA / "long/earnings-call.en.txt").read_text("utf-8")
MANUAL = DATA / "long/manual.en.md"
JOBS = {job["kind"]: job for job in map(json.loads, (DATA / "jobs.jsonl").read_text("utf-8").splitlines())}


def chapters(summary):
    return [sentence.section[0] for sentence in summary.sentences]


def meeting(turns):
    rng = random.Random(0)
    said = (f"The {' '.join(rng.sample(NOUNS, rng.randint(3, 9)))} is on the plan." for _ in range(turns))
    return "\n".join(f"{rng.choice(['Ann', 'Bo', 'Cy'])}: {sentence}" for sentence in said)


def test_each_chapter_gives_a_sentence_on_a_line_of_its_own():
    summary = zhaiyao.summarize(JOBS["long: chapters left out"]["input"], 3)
    assert chapters(summary) == ["第一章 港口", "第二章 教育", "第三章 医疗"]
    assert summary.text.split("\n") == [sentence.text for sentence in summary.sentences]


def test_subtitles_give_speech_with_its_time(tmp_path):
    document = read_saved(tmp_path, "case.srt", JOBS["SRT: timestamps are the summary"]["input"])
    times = {"今天讨论新仓库的选址": 3, "我们决定建在青屿": 6, "预算是三千万": 9, "下个月开工": 12}
    first, second = zhaiyao.summarize(document, 2).sentences
    assert (first.time, second.time) == (times[first.text], times[second.text])


def test_a_path_is_a_file_and_a_string_is_text():
    assert zhaiyao.summarize(MANUAL).source.startswith("Brook 40")
    assert zhaiyao.summarize(str(MANUAL)).source == str(MANUAL)


def test_a_manual_is_covered_without_its_notices():
    sections = {sentence.section[1] for sentence in zhaiyao.summarize(MANUAL, 7).sentences}
    assert sections == {
        "1. Overview",
        "2. Installation",
        "3. Operation",
        "4. Maintenance",
        "5. Troubleshooting",
    }


def test_a_report_gives_results_and_no_formalities():
    assert "48.6亿元" in zhaiyao.summarize(REPORT, 1).text
    summary = zhaiyao.summarize(REPORT, 10)
    assert "5.3亿元" in summary.text and "派发现金红利" in summary.text
    assert not {"第一节 重要提示、目录和释义", "第七节 财务报告"} & set(chapters(summary))
    assert "不存在" not in summary.text


@pytest.mark.parametrize(
    "table", ["", "| 项目 | 2024年 | 2023年 |\n|---|---|---|\n| 营业收入 | 4,861,250,000 | 4,147,000,000 |\n"]
)
def test_the_industrys_revenue_is_not_the_companys(table):
    others = "全国泵类企业" if table else "水泵行业"
    report = REPORT.replace("水泵广泛用于", f"{others}实现营业收入2,100亿元。水泵广泛用于")
    report = report.replace("第三节 管理层", f"{table}\n第三节 管理层")
    assert zhaiyao.summarize(report, 1).text == "报告期内，公司实现营业收入48.6亿元，同比增长17.2%。"


def test_rows_stand_in_under_their_header_before_any_notice():
    rows = [
        "项目|本期|增减",
        "-|-|-",
        "营业收入|4,861|17%",
        "净利润|530|25%",
        "总资产|9,120|4%",
        "存货|610|2%",
    ]
    table = "\n".join(f"|{row}|" for row in rows)
    report = "# 重要提示\n\n董事会保证季度报告真实、准确、完整。\n\n"
    report += f"# 数据\n\n{table}\n\n# 其他\n\n公司在三月建成了第二座工厂。"
    summary = zhaiyao.summarize(report, 6, markup="markdown")
    assert [sentence.text.split()[0] for sentence in summary.sentences] == [
        *"项目 营业收入 净利润 总资产 存货".split(),
        "公司在三月建成了第二座工厂。",
    ]


def test_a_call_gives_revenue_profit_and_guidance():
    text = zhaiyao.summarize(CALL, 3).text
    assert "$412 million" in text and "$47 million" in text and "$4.40" in text
    assert "Operator" not in zhaiyao.summarize(CALL, 10).text


def test_the_opening_of_a_short_meeting_is_no_lead():
    turns = [
        "张：大家好，都能听到我说话吗？",
        "李：能听到，我这边刚才网络有点卡。",
        "张：那我们再等两分钟，小王还在路上。",
        "李：新仓库的选址有青屿和松岭两个方案，青屿离港口更近。",
        "张：松岭的租金便宜一些。",
        "李：可是从松岭到港口要多走一个小时。",
        "张：我们决定把新仓库建在青屿，预算三千万，下个月开工。",
        "李：好的，我没有别的事了。",
    ]
    assert [s.text for s in zhaiyao.summarize("\n".join(turns), 2).sentences] == [turns[3], turns[6]]


@pytest.mark.parametrize("limit", [3000, 8000])
def test_a_large_budget_is_filled(limit):
    assert 0.95 * limit < len(zhaiyao.summarize(meeting(300), max_chars=limit).text) <= limit


@pytest.mark.parametrize("limit", [10, 50, 100, 400])
@pytest.mark.parametrize("text", [REPORT, CALL], ids=["report", "call"])
def test_a_small_budget_is_kept_and_never_empty(text, limit):
    assert 0 < len(zhaiyao.summarize(text, max_chars=limit).text) <= limit


def test_the_count_is_met_even_from_notices():
    count = sum(map(REPORT.count, "。"))
    assert len(zhaiyao.summarize(REPORT, count).sentences) == count


def test_a_summary_does_not_depend_on_its_batch():
    texts = [ZH, REPORT, "", EN, CALL, meeting(20)]
    assert list(zhaiyao.summarize_many(texts, 4)) == [zhaiyao.summarize(text, 4) for text in texts]


def test_a_sign_that_ends_one_document_makes_no_formula_of_the_next():
    summarizer = zhaiyao.Summarizer()
    batch = summarizer.analyze(["x =", meeting(20)], summarizer.options)
    assert summarizer.summaries(batch, summarizer.options)[1] == summarizer.summarize(meeting(20))


@pytest.mark.slow
def test_one_sentence_of_a_long_chapter_comes_from_near_its_opening():
    lines = [line.partition(" ")[2] for line in meeting(1200).split("\n")]
    book = "".join(f"# Chapter {n + 1}\n\n{' '.join(lines[400 * n : 400 * n + 400])}\n\n" for n in range(3))
    places = [divmod(sentence.index, 401) for sentence in zhaiyao.summarize(book, 3).sentences]
    assert [chapter for chapter, place in places if place < 40] == [0, 1, 2]


ODD_TALKS = {
    "code": "```\n" + "A: go on now\n" * 9 + "```",
    "no words": "-: ...\n" * 9,
    "one sentence": "Hello, " + "and on " * 200,
    "notices": "A: Thank you for that.\n" * 9,
    "rows": "|a: 1|2|\n" * 9,
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("budget", [{}, {"max_chars": 30}, {"ratio": 0.5}, {"query": "go"}], ids=str)
@pytest.mark.parametrize("name", ODD_TALKS)
def test_a_talk_with_little_to_say_still_has_a_summary(name, budget):
    summary = zhaiyao.summarize(ODD_TALKS[name], **budget)
    assert summary.text and all(0 <= sentence.score < 1e9 for sentence in summary.ranking)


def test_a_sentence_has_a_share_of_its_own_headings_words():
    text = "# The tidal barrier\n\nThe barrier is a barrier. The tidal barrier shut.\n\n# 港口\n\n港区很忙。A barrier."
    batch = Batch([zhaiyao.Document(text)], Analyzer())
    shares = heading_shares(batch, prose_of(batch, np.arange(batch.sizes[0])))
    assert shares[batch.layout.roles == 0].tolist() == [0.5, 1, 0.5, 0]
