import pytest
from support import cases

import zhaiyao


@pytest.mark.parametrize("case", cases("clean"))
def test_reported_cleaning_faults(case):
    cleaned = zhaiyao.clean(case["input"])
    assert all(kept in cleaned for kept in case["keep"])
    assert not any(dropped in cleaned for dropped in case["drop"])


@pytest.mark.parametrize(
    "text", ["若a<b and c>d则成立。", "Use List<String> here.", "R&D; AT&T; a&b=c&copy=1"]
)
def test_what_only_looks_like_html_is_the_callers_own(text):
    assert zhaiyao.summarize(text).source is text
    assert zhaiyao.clean(text) == text


def test_a_lone_bracket_among_real_tags_swallows_nothing():
    html = "<p>当x<y时成立。若a<b and c>d，用List<String>。</p><my-card>第三句<td nowrap>在这里。</my-card>"
    assert zhaiyao.clean(html) == "当x<y时成立。若a<b and c>d，用List<String>。\n\n第三句在这里。"
