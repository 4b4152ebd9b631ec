"""What must be read before a sentence, though no word in it points back. Every text here is made up."""

import random
from itertools import pairwise

import pytest

import zhaiyao
from zhaiyao.methods.auto.forecast import rank_articles
from zhaiyao.methods.auto.needs import NEXT, PREVIOUS
from zhaiyao.methods.auto.news.context import Row, describe_context
from zhaiyao.methods.auto.news.furniture import BODY
from zhaiyao.methods.auto.news.references import NONE
from zhaiyao.methods.auto.news.weights import read_news_weights
from zhaiyao.training.news.articles import Article, Group

LEAD = "澜州市检察院5日召开新闻发布会，通报了三年来的公益诉讼工作。"
OTHER = "青屿区市场监管局去年对全区保健食品商店开展了专项检查。"
NAMED = "澜州市检察院三年来共办理公益诉讼案件5500件。"


def forecast_of(text):
    summarizer = zhaiyao.Summarizer()
    task = summarizer.task(summarizer.analyze([text], summarizer.options), summarizer.options)
    return rank_articles(task)


def doubts_about(text):
    return forecast_of(text).trimmed.reading.value.doubts


@pytest.mark.parametrize(
    "sentence",
    [
        "共查处违法商店55家，罚款120万元。",
        "二是加强对保健食品商店的日常巡查。",
        "检查中，执法人员发现部分商店存在虚假宣传。",
    ],
)
def test_a_sentence_that_goes_on_from_the_one_before_needs_it(sentence):
    assert doubts_about(LEAD + OTHER + sentence).needs_previous[2] > 0.4
    assert doubts_about(LEAD + OTHER + NAMED).needs_previous[2] < 0.3


def test_the_lead_and_english_need_nothing():
    doubts = doubts_about(LEAD + "\nThe city opened a new library on Monday.\n" + OTHER)
    assert doubts.needs_lead[:2].tolist() == doubts.needs_previous[:2].tolist() == [0, 0]


def test_half_a_quotation_is_not_shown_without_the_other_half():
    remarks = "阅览室采光很好。座位比旧馆宽敞。儿童区有绘本。借书不用排队。门口就是车站。晚上九点才关门。楼顶还有花园。"
    close = "青屿图书馆新馆5日正式开放，我们都很高兴。”读者林小禾告诉记者。"
    text = zhaiyao.summarize(f"{LEAD}“{remarks}{close}{OTHER}", 2).text
    assert text.count("“") == text.count("”")


def test_a_quotation_that_opens_an_article_needs_its_speaker_after_it():
    text = "“青屿图书馆新馆5日正式开放，藏书80万册。”\n谈起这件事，澜州市文化局局长十分高兴。" + OTHER
    assert forecast_of(text).candidates.needs[0, NEXT] == 1


@pytest.mark.parametrize("seed", range(3))
def test_the_shares_of_pairs_are_by_where_each_first_came(seed):
    rng = random.Random(seed)
    words = "图书馆 体育场 医院 码头 公园 学校 开放 扩建 接待 市民".split()
    text = "".join("".join(rng.choices(words, k=rng.randrange(6, 10))) + "。" for _ in range(7))
    weights = read_news_weights(None)
    group = Group([Article(text)])
    labelled = group.labelled(weights.table, weights.pieces)
    labelled.labels[:] = BODY
    x = describe_context(group.text, labelled.pieces, labelled.labels, labelled.wording)
    sentences = [group.text.pairs[first:end].tolist() for first, end in pairwise(group.text.tokens.bounds)]
    for s, pairs in enumerate(sentences[1:], 1):
        origins = [next(n for n, other in enumerate(sentences) if pair in other) for pair in pairs]
        expected = {
            Row.FROM_LEAD: origins.count(0),
            Row.FROM_BETWEEN: sum(0 < origin < s - 1 for origin in origins),
            Row.FROM_PREVIOUS: sum(0 < origin == s - 1 for origin in origins),
        }
        for row, count in expected.items():
            assert x[row, s] == pytest.approx(count / (len(pairs) + 3), abs=0.06)  # slots can be shared


@pytest.mark.parametrize("budget", [{"sentences": 2}, {"max_chars": 60}], ids=str)
def test_a_rumour_comes_with_its_denial(budget):
    rumour = "近日，网传澜州市青屿大桥出现多处裂缝，将封闭三个月。"
    details = "青屿大桥全长八公里，是进出青屿岛的唯一通道。大桥每天的车流量约为三万辆，节假日还会增加一倍。"
    denial = "5日，澜州市交通局回应称，该消息不属实。"
    assert zhaiyao.summarize(rumour + details + denial, **budget).text == rumour + denial


def test_a_word_that_only_looks_like_a_denial_is_none():
    lead = "A viral infection has closed twelve schools in Lanport, health officials said on Monday."
    rest = " More than 300 pupils have fallen ill. Classes will move online. A parent was denied entry to one building."
    assert zhaiyao.summarize(lead + rest, 2).text.startswith(lead)


@pytest.mark.parametrize("limit", [40, 58])
def test_not_even_the_main_news_is_shown_as_half_a_quotation(limit):
    text = "“我在岛上住了六十年，从没想过能开车进城，以前遇上大风天轮渡一停就是好几天，什么事都办不成。"
    text += "青屿跨海大桥正式通车，岛上居民进城的时间缩短到15分钟。”5日，居民林小禾说。大桥全长8.2公里，历时四年建成。"
    card = zhaiyao.summarize(text, max_chars=limit).text
    assert card.count("“") == card.count("”")


@pytest.mark.parametrize("budget", [{"sentences": 2}, {"max_chars": 50}, {"max_chars": 70}], ids=str)
def test_a_speaker_is_not_named_without_the_words(budget):
    quotation = "“我们等这一天已经等了整整十年，今后孩子们看书再也不用坐轮渡过海了。”"
    speaker = "5日上午，澜州市青屿图书馆新馆正式开放，馆长林小禾在仪式上说。"
    text = zhaiyao.summarize(quotation + speaker + "新馆藏书80万册，设有阅览座位两千个。", **budget).text
    assert quotation in text or "仪式上说" not in text


@pytest.mark.parametrize(
    ("before", "sentence"),
    [
        ("检察长林小禾表示，公益诉讼大有可为。", "公益诉讼是守护绿水青山的最好办法。"),
        ("3月2日，青屿区遭遇了一场罕见的暴雨。", "青屿区检察院的办公楼一楼全部被淹。"),
    ],
)
def test_words_or_a_time_go_on_only_within_a_paragraph(before, sentence):
    together, apart = (forecast_of(LEAD + before + gap + sentence).candidates for gap in ("", "\n\n"))
    assert together.needs[2, PREVIOUS] == 1
    assert together.reliances[2] > apart.reliances[2] or apart.needs[2, PREVIOUS] == NONE


def test_a_headline_that_was_pasted_into_a_later_sentence_is_doubted():
    clause = "老人乘轮渡遗失背包"
    text = f"原标题：{clause}，船员全程帮忙！{LEAD}{OTHER}{NAMED}{clause}，随后，船员在座位下找到了背包。"
    assert (
        doubts_about(text).overall[-1] > 0.5 > doubts_about(text.replace(f"。{clause}，", "。")).overall[-1]
    )
