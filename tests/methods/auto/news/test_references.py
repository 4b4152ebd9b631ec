"""Every text here is made up."""

import pytest

import zhaiyao
from zhaiyao.methods.auto.forecast import rank_articles
from zhaiyao.methods.auto.news.references import NONE

ZH = "云岚公司5日宣布收购星河电池厂。市长林小禾随后出席了签约仪式。"
EN = "Mayor Ann Brandvold opened the barrier on Tuesday. The work took four years. "


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        (ZH + "多名工人对此十分不满。", 1),
        (ZH + "在仪式结束以后，他参观了生产车间。", 1),
        (ZH + "按照计划，该公司明年将扩大产能。", 0),
        (ZH + "林小禾表示，全市将增加三千个岗位。", 1),
        (ZH + "澜州市其他企业的订单也在增加。", NONE),
        (ZH + "厂长周以安表示，他将继续留任。", NONE),
        (EN + "The town is much safer now, she says.", 1),
        (EN + "Voters will judge Brandvold in May.", 0),
        (EN + "Engineer Tom Ward said he expects few repairs.", NONE),
    ],
)
def test_what_the_last_sentence_points_back_to(text, needed):
    summarizer = zhaiyao.Summarizer()
    task = summarizer.task(summarizer.analyze([text], summarizer.options), summarizer.options)
    assert rank_articles(task).trimmed.reading.value.references.antecedents[-1] == needed
    lines = summarizer(text, 2).sentences
    assert lines[-1].index != 2 or needed in (NONE, lines[0].index)
