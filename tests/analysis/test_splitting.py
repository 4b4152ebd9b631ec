"""The reported cases; and each kind of rule, on other sentences and beside a near miss. Model-labelled."""

import runpy
import textwrap
from importlib.metadata import PackageNotFoundError, distribution

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import EN, ZH, assert_splits_at_bars, cases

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


@pytest.mark.parametrize("case", cases("split"))
def test_reported_splitting_faults(case):
    spans = zhaiyao.split_sentences(case["input"])
    assert [span.text for span in spans] == case["expect"]
    if "spans" in case:
        assert [[span.start, span.end] for span in spans] == case["spans"]


@pytest.mark.parametrize(
    "marked",
    [
        "“水位已经回落。”值班员介绍，大坝没有受损。|明天恢复通航。",
        "甲方称，“合同已经到期。”|乙方表示，仍想续约。",
        "队长喊着“加油！”冲过了终点。|观众全体起立。",
        '他转身离开了会场。|"明天再来。"门卫说。',
        "导演约翰.史密斯出席了首映式。|影片下周上映。",
        "市政府召开发布会介绍今年的防汛工作情况\n|今年雨水偏多。|防汛形势严峻。",
        "会议今天闭幕。（完）",
        "好。大家都同意了。|会议到此结束。",
        "J. K. Lane moved to the U.S. in May. |She joined Acme Inc. |The firm grew.",
        '"Is it safe?" he asked. |"It is," she said. |Nobody moved.',
        "It closed at 5 p.m. |The guard left.|The lights went out.",
        "The town flooded twice.[12] |Repairs took a year.[3][4] |Nobody left.",
        "He left early. |(Nobody knows why.) |The vote went ahead.",
        "the coach spoke on friday . |' we will win . ' |the match is on sunday .",
        "See www.example.com/a.b?c=d for more. |Tickets cost $3.50 each.",
        "Things to bring\n|- a warm coat\n|- a torch",
    ],
)
def test_splits_at_the_bars(marked):
    assert_splits_at_bars(marked)


def test_quotations_can_be_kept_whole():
    text = "局长说：“第一批学校已经完成改造。第二批将在暑假动工。”家长表示欢迎。"
    spans = zhaiyao.split_sentences(text, split_quotes=False)
    assert [span.text for span in spans] == [text[:-7], text[-7:]]


@pytest.mark.parametrize(("text", "width"), [(ZH, 22), (ZH, 36), (EN, 72), (EN, 90)])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_hard_wraps_change_nothing(text, width, newline):
    def wrap(line):
        cuts = range(0, len(line), width)
        return (
            textwrap.fill(line, width, break_on_hyphens=False)
            if text is EN
            else "\n".join(line[i : i + width] for i in cuts)
        )

    wrapped = "\n".join(map(wrap, text.split("\n"))).replace("\n", newline)
    plain = zhaiyao.summarize(text)
    summary = zhaiyao.summarize(wrapped)
    assert summary.text == plain.text
    assert {(s.index, s.paragraph) for s in summary.ranking} == {
        (s.index, s.paragraph) for s in plain.ranking
    }
