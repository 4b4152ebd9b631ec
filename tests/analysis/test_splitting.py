"""Each kind of rule, on other sentences than the reported cases, and beside a near miss. Model-labelled."""

import runpy
from importlib.metadata import PackageNotFoundError, distribution

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import assert_splits_at_bars

import zhaiyao

KINDS = {
    "footnote": "Rates fell in both groups.4,7 |Nobody knows why.",
    "raised footnote": "Rates fell in both groups.² |Nobody knows why.",
    "version": "We moved to version 2.10 Beta last week.",
    "lost space": "The shop shut at noon.|Customers were sent home.",
    "name in code": "Call System.Console to print it.",
    "no as a word": "The board said no. |Staff were told on Monday.",
    "no before a number": "She lives at no. 12 on the square.",
    "no before a code": "It was funded by grant no. AB-1234 until May.",
    "list with dots": "1. Peel the fruit |2. Boil the water |3. Add the sugar",
    "list with brackets": "a) Peel the fruit |b) Boil the water",
    "list in one sentence": "Bring these: 1) Maps, 2) Boots and 3) Water.",
    "abbreviation before a number": "It cost Ksh. 900 at the gate. |We paid.",
    "year": "It opened in 1998. |Thousands came.",
    "title": "They thanked Dr. Reed and Sen. Lane. |Both left.",
    "initials": "The U.S. army and the U.K. Treasury agreed.",
    "aside": "The engine — who knew? — started at once.",
    "mixed quotes": '她说：“明天再来。"|大家都散了。',
    "emoji": "We won the cup! 🏆 |The town is awake.",
    "emoji that heads a line": "今天的演出取消了。|🚧前方道路正在施工。",
    "question and answer": "Q. Was it dark? |A. It was nearly dark.",
    "space after a stop": "新桥今天通车。 |2024年开始动工！ |大家都很高兴。",
    "tokenised": "' we will win . ' |the match is on sunday .",
}


@pytest.mark.parametrize("kind", KINDS)
def test_kind(kind):
    assert_splits_at_bars(KINDS[kind])


def test_the_golden_rules_in_pysbds_distribution():
    try:
        path = distribution("pysbd").locate_file("benchmarks/english_golden_rules.py")
    except PackageNotFoundError:
        pytest.skip("pySBD is not installed")
    rules = runpy.run_path(str(path))["GOLDEN_EN_RULES"]
    passed = sum([span.text for span in zhaiyao.split_sentences(text)] == wanted for text, wanted in rules)
    assert len(rules) == 48
    assert passed >= 47


PARTS = [
    *'.!?。… \n"“”„«»()1a;',
    "Mr",
    "no",
    "U.S",
    "The",
    "12",
    "1. A",
    " 2. B",
    ":)",
    "🎉",
    "--",
    "大桥",
    "น้ำ",
]


@given(
    st.lists(st.sampled_from(PARTS), max_size=30).map("".join),
    st.sampled_from(["en", "zh", "de", "el", "th"]),
)
def test_sentences_are_in_order_and_lose_nothing(text, language):
    spans = zhaiyao.split_sentences(zhaiyao.Document(text), language=language)
    assert all(text[span.start : span.end] == span.text for span in spans)
    assert "".join("".join(span.text for span in spans).split()) == "".join(text.split())
