"""What may go from the middle of a Chinese sentence. Every text here is made up, with its aside in [brackets]."""

import re

import pytest

import zhaiyao

from .test_cuts import runs_of


@pytest.mark.parametrize(
    "marked",
    [
        "澜州市政府[于7月21日]发布人才新政。",
        "澜州市政府[当地时间5日上午]宣布全市停课。",
        "暴雨袭击了澜州、澄港[、青屿、云岚]等四个城市。",
        "澜州市教育局[、卫生局、民政局]等部门发布了新规。",
        "云岚科技[（以下简称“云岚”）]完成新一轮融资。",
        "云岚科技[股份有限公司]完成新一轮融资。",
        "市委副书记[、市长、市政府党组书记]林小禾会见了代表团。",
        "[由澜州市文化局主办，青屿书店承办的]第三届海岛书展昨天开幕。",
        "[以“书香海岛”为主题的]第三届青屿书展吸引了十万名读者。",
        "澜州消防支队开展[“知危险 会避险”]暑期安全宣传活动。",
        "澜州消防支队[联合青屿区教育局、卫生局]开展了安全宣传。",
        "澜州消防支队[前往青屿第一小学，]开展了安全宣传。",
        "澜州消防支队[以暑期到来为契机，]检查了全市的游泳馆。",
        "全市防汛工作推进会[暨先进集体表彰大会]召开。",
        "交通局局长林小禾[在新闻发布会上]表示，大桥已经通车。",
    ],
)
def test_an_aside_goes_to_make_a_sentence_fit(marked):
    sentence = re.sub(r"[][]", "", marked)
    lean = re.sub(r"\[.*\]", "", marked)
    assert lean in runs_of(sentence, len(lean))


@pytest.mark.parametrize(
    "marked",
    [
        "澜州书展将于[7月21日]举行。",
        "澜州公布了住房管理办法[（征求意见稿）]。",
        "这是首款[由澜州船厂研制的]电动渡轮。",
        "大桥7月1日封闭，交通局[7月21日]宣布恢复通行。",
        "[今年1月20日]才通车的青屿大桥出现了裂缝。",
        "8月5日，记者从[澜州海洋研究所]获悉，该所发现了一个新物种。",
        "警方加强了街面巡逻[、打击盗窃]等违法行为。",
        "市委书记林小禾[、市长陈青]出席了开工仪式。",
        "他注册了一家[有限公司]。",
        "全国少年帆船赛[（第二站）]在澜州市青屿港开赛。",
        "交通局决定对环岛路[（码头至灯塔段）]实行封闭施工。",
        "读者对藏书数量[以及开放时间提出了更高的要求，]新馆的建成解决了这些难题。",
    ],
)
def test_what_only_looks_like_an_aside_stays(marked):
    before, needed, after = re.split(r"[][]", marked)
    assert [run for run in runs_of(before + needed + after) if after[-6:] in run and needed not in run] == []


def test_a_run_loses_no_more_than_it_must():
    sentence = "云岚科技股份有限公司（简称“云岚”）联合澜州市教育局、卫生局开展了助学活动。"
    assert zhaiyao.summarize(sentence, max_chars=len(sentence) - 4).text == sentence.replace(
        "（简称“云岚”）", ""
    )
    assert zhaiyao.summarize(sentence, max_chars=16).text == "云岚科技开展了助学活动。"


def test_a_date_goes_whole_or_not_at_all():
    runs = runs_of("8月3日早，澜州市青屿区的居民收到了一条来自气象台的暴雨预警短信。")
    assert {run[:2] for run in runs} == {"8月", "澜州"}


@pytest.mark.parametrize("limit", [39, 45])
def test_a_sentence_keeps_its_day_after_one_with_another(limit):
    text = (
        "7月30日是澜州市的海洋节。7月29日，青屿区海滨社区开展海滩清洁活动，两百多名居民参加。大桥全长八公里。"
    )
    card = zhaiyao.summarize(text, max_chars=limit).text
    assert "海滩清洁" in card
    assert "29日" in card or "30日" not in card


@pytest.mark.parametrize("limit", range(44, 54, 3))
def test_the_same_day_is_not_shown_without_the_day(limit):
    text = "7月29日，台风“海燕”在澜州市青屿区沿海登陆。澜州市防汛指挥部当天决定，全市学校停课，渡轮全部停航。"
    card = zhaiyao.summarize(text, max_chars=limit).text
    assert "29日" in card or "当天" not in card


def test_the_day_on_which_a_reporter_heard_is_not_given_to_the_event():
    runs = runs_of("7月24日，记者从澜州市交通局获悉，青屿跨海大桥已经恢复通行。")
    assert "青屿跨海大桥已经恢复通行。" in runs
    assert all("获悉" in run for run in runs if "24日" in run)


@pytest.mark.parametrize("limit", range(70, 80, 3))
def test_the_same_day_does_not_take_another_sentence_s_day(limit):
    text = "云岚科技公司5月3日发布公告，宣布将以30亿元收购星河电子公司全部股权。"
    text += "5月8日，星河电子公司在澜州总部召开了临时股东大会，云岚科技公司股价当天下跌了百分之十。"
    card = zhaiyao.summarize(text, max_chars=limit).text
    assert "8日" in card or "当天" not in card
