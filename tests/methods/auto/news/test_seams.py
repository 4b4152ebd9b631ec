"""Text that lost its line breaks. Every text here is made up."""

import random

import numpy as np
import pytest
from support import ZH

import zhaiyao
from zhaiyao.methods.auto.news.doubts import Flaws, chances_of_flaws
from zhaiyao.methods.auto.news.furniture import is_enclosed
from zhaiyao.methods.auto.news.references import NONE
from zhaiyao.training.news.articles import Article, Group

LEAD = "澜州市政府5日宣布，青屿图书馆新馆正式开放，藏书80万册。"
DETAIL = "近年来，澜州市累计投入12亿元，新建了三十多座社区图书馆。"
HOURS = "新馆每天开放十二小时，设有阅览座位两千个。"


@pytest.mark.parametrize("heading", ["让公共文化服务更有温度", "各区图书馆名单见下表："])
def test_a_heading_that_ran_into_a_sentence_is_trimmed(heading):
    before, after = ZH.replace("\n", "").split("。", 1)[1].split("。", 1)
    summary = zhaiyao.summarize(f"{LEAD}{before}。{heading}{DETAIL}{after}", 99)
    assert DETAIL in summary.lines
    assert heading in [omission.text for omission in summary.omissions]


def test_a_sentence_keeps_its_subject_before_a_date():
    sentence = "澜州市青屿区一座存放旧书的仓库29日下午发生火灾，没有造成人员伤亡。"
    assert zhaiyao.summarize(LEAD + sentence, 2).text == LEAD + sentence


def test_lines_that_ran_together_give_way_to_a_sound_sentence():
    lines = "近日青屿图书馆新馆开门迎客不少市民一早赶来排队馆内座无虚席孩子们席地而坐"
    lines += "随后工作人员带领大家参观新馆感受阅读的乐趣。"
    assert zhaiyao.summarize(LEAD + lines + HOURS, 2).text == LEAD + HOURS


@pytest.mark.parametrize("seed", range(5))
def test_the_chance_of_a_seam_is_that_of_any_of_them(seed):
    rng = random.Random(seed)
    starts = sorted(rng.sample(range(100), 12))
    chances = [rng.random() / 4 for _ in starts]
    strays = [rng.random() for _ in starts]
    flaws = Flaws(np.array([0, 4, 12]), np.array(starts), *np.float32([chances, strays]), np.full(2, NONE))
    start, stop = sorted(rng.sample(range(100), 2))
    none = np.prod([1 - chances[n] for n in range(4, 12) if start < starts[n] < stop])
    stray = max((strays[n] for n in range(4, 12) if start <= starts[n] < stop), default=0)
    assert chances_of_flaws(flaws, 1, start, stop) == pytest.approx((stray, 1 - none), abs=1e-6)


def test_no_trim_can_end_inside_a_title_or_a_quotation():
    sentence = "据《澜州晚报》报道，“青屿（新馆）书房”已开放，“盛况空前。"
    text = Group([Article(sentence)]).text
    inside = "".join(mark for i, mark in enumerate(sentence, 1) if is_enclosed(text, 0, i))
    assert inside == "澜州晚报》青屿（新馆）书房”"


def test_news_that_ends_with_a_lead_in_is_kept():
    news = "云岚科技一季度净利润同比增长45%，创下历史新高，各项收入见下表："
    news += "其中云计算业务的收入增长最快，达到了十二亿元。"
    assert zhaiyao.summarize(news + "公司预计全年保持增长。", 1).text == news
