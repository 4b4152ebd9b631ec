import pytest
from support import ROOT

import zhaiyao


@pytest.mark.parametrize("limit", [1000, 3000])
def test_auto_fills_a_large_budget_though_most_sentences_need_the_one_before(limit):
    summary = zhaiyao.summarize(ROOT / "tests/data/files/underfill.txt", max_chars=limit)
    assert 0.9 * limit < len(summary.text) <= limit
    chosen = {sentence.index for sentence in summary.sentences}
    assert all(s.index - 1 in chosen for s in summary.sentences if s.index and s.text.startswith("But"))


@pytest.mark.parametrize("limit", range(20, 48))
def test_the_line_break_between_sections_is_paid_for(limit):
    text = "# 港口\n\n港口的货物吞吐量增长。\n\n# 教育\n\n全市新建中小学十五所。\n\n# 医疗\n\n医院新增床位八百张。"
    assert len(zhaiyao.summarize(text, max_chars=limit).text) <= limit


def test_a_fragment_keeps_an_emoji_whole():
    family = "👨\u200d👩\u200d👧"
    assert zhaiyao.summarize(f"全家{family}一起去了公园。").text.count(family) == 1
    assert zhaiyao.summarize(f"全家{family}一起去了公园", max_chars=5, method="lead").text == "全家"
