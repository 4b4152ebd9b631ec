"""Text that lost its line breaks. Every text here is made up."""

import random

import numpy as np
import pytest
from support import ZH

import zhaiyao
from zhaiyao.methods.auto.news.seams import Seams, chance_of_seam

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
    seams = Seams(np.array(starts), np.array(chances, np.float32), np.array([0, 4, 12]))
    start, stop = sorted(rng.sample(range(100), 2))
    none = np.prod([1 - chances[n] for n in range(4, 12) if start < starts[n] < stop])
    assert chance_of_seam(seams, 1, start, stop) == pytest.approx(1 - none, abs=1e-6)


def test_news_that_ends_with_a_lead_in_is_kept():
    news = "云岚科技一季度净利润同比增长45%，创下历史新高，各项收入见下表："
    news += "其中云计算业务的收入增长最快，达到了十二亿元。"
    assert zhaiyao.summarize(news + "公司预计全年保持增长。", 1).text == news
