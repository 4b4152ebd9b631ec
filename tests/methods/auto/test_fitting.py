"""A news product's jobs under a limit on length. The expected results are model-labelled."""

import json
import random

import pytest
from support import EN, ROOT, ZH

import zhaiyao

JOBS = {
    job["kind"]: job["input"]
    for job in map(json.loads, (ROOT / "tests/data/jobs.jsonl").read_text("utf-8").splitlines())
}


@pytest.mark.parametrize(
    ("kind", "budget", "shown", "left_out"),
    [
        (
            "push: credit is the whole summary",
            50,
            "澄港市政府今天宣布，全市高中以下學校明天停課一天",
            "林小禾 編輯 1130105",
        ),
        (
            "push: misses the main event",
            50,
            "澜州市青屿区一家家具厂的成品仓库突然发生火灾，造成5人死亡、12人受伤",
            "花",
        ),
        (
            "card: misses the main event",
            100,
            "Four climbers were killed and two others were injured",
            "Officials",
        ),
        ("card: advert as padding", 100, "严重违纪违法问题进行了立案审查调查。", "商务 经查"),
        ("unclosed quotation", 50, "Harbor Air has flown more than forty patients", '" lifeboat'),
    ],
)
def test_the_main_news_comes_first(kind, budget, shown, left_out):
    summary = zhaiyao.summarize(JOBS[kind], max_chars=budget)
    assert shown in summary.text
    assert len(summary.text) <= budget
    assert [word for word in left_out.split() if word in summary.text] == []


def test_a_reference_is_never_left_dangling():
    for limit in range(20, 90, 10):
        summary = zhaiyao.summarize(JOBS["dangling 对此 changes the meaning"], max_chars=limit).text
        assert "对此" not in summary or "进口禁令延长" in summary


def test_the_dateline_and_byline_go_and_offsets_stay_exact():
    text = JOBS["dateline and byline kept"]
    (sentence,) = zhaiyao.summarize(text, 1).sentences
    assert sentence.text == text[sentence.start : sentence.end] == "青屿图书馆新馆5日开放，藏书80万册。"


@pytest.mark.parametrize("seed", range(12))
def test_any_limit_is_kept_with_the_sources_own_words(seed):
    rng = random.Random(seed)
    source = rng.choice([ZH, EN])
    start = rng.randrange(len(source) // 2)
    text = source[start : start + 300]
    limit = rng.randrange(1, 120)
    summary = zhaiyao.summarize(text, max_chars=limit)
    parts = [part for sentence in summary.sentences for part in sentence.parts]
    assert 0 < len(summary.text) <= limit
    assert "".join(summary.text.split()) == "".join("".join(text[p.start : p.end] for p in parts).split())
    assert [part.start for part in parts] == sorted({part.start for part in parts})


def test_another_language_gets_the_start_of_its_likeliest_sentence():
    text = (
        "Le conseil municipal de Belleport a voté mardi la construction du nouveau pont, qui reliera le port à la "
        "vieille ville et coûtera douze millions. Il pleuvait. Le pont sera ouvert aux habitants de la vieille "
        "ville dans deux ans, selon le conseil municipal de Belleport."
    )
    assert zhaiyao.summarize(text, max_chars=90).text == text.partition(",")[0]


@pytest.mark.slow
def test_a_large_limit_is_filled_with_a_long_text():
    rng = random.Random(0)
    places = [first + second for first in "澜澄青云星海东西南北" for second in "州港屿岚河山湖川"]
    things = "图书馆 体育场 医院 码头 公园 学校 剧场 市场".split()
    text = "".join(
        f"{rng.choice(places)}市的{rng.choice(things)}在第{n}周接待了{rng.randrange(1000, 9999)}名访客。"
        for n in range(500)
    )
    assert 7600 < len(zhaiyao.summarize(text, max_chars=8000).text) <= 8000
