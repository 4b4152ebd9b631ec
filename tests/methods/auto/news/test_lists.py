"""Lists that run on in a paragraph. Every text here is made up."""

import pytest

import zhaiyao
from zhaiyao.methods.auto.news.lists import find_partial_lists
from zhaiyao.methods.auto.news.references import NONE
from zhaiyao.methods.auto.news.weights import read_news_weights
from zhaiyao.training.news.articles import Article, Group

LEAD = "澜州市政府5日印发方案，提出从三个方面扩建公共图书馆。"


def partial_list_in(sentence):
    group = Group([Article(text := LEAD + sentence)])
    weights = read_news_weights(None)
    start = find_partial_lists(group.labelled(weights.table, weights.pieces), group.batch.layout.roles)[-1]
    return "" if start == NONE else text[start - 1 :]


@pytest.mark.parametrize("label", ["一是", "二、", "（三）", "4.", "1）", "（2）"])
def test_an_item_by_itself_is_a_part_of_a_list(label):
    item = label + "各区要在两年内新建一座社区图书馆。"
    assert partial_list_in(item) == item


def test_so_is_the_first_item_after_its_lead_in():
    item = "一是各区要在两年内新建一座社区图书馆。"
    assert partial_list_in("方案提出了三项措施：" + item) == item


@pytest.mark.parametrize(
    "sentence",
    [
        "方案提出了两项措施：一是新建社区图书馆；二是延长开放时间。",
        "一、二季度全市共新建社区图书馆十二座。",
        "1.5万名市民在开馆当天办理了借书证。",
        "（5日）上午，全市的社区图书馆同时开放。",
    ],
)
def test_a_whole_list_or_a_number_is_none(sentence):
    assert not partial_list_in(sentence)


@pytest.mark.parametrize("budget", [{"sentences": 2}, {"max_chars": 70}], ids=str)
def test_a_summary_prefers_a_sentence_to_an_item(budget):
    items = (
        "一是澜州市各区要在两年内扩建公共图书馆。二是公共图书馆要延长开放时间。三是市政府每年增加购书经费。"
    )
    text = zhaiyao.summarize(LEAD + items + "澜州市现有公共图书馆十二座，藏书共三百万册。", **budget).text
    assert text.startswith(LEAD)
    assert not any(label in text for label in ("一是", "二是", "三是"))
