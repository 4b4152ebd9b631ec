import textwrap

import pytest
from support import EN, ZH, assert_splits_at_bars, cases

import zhaiyao


def split(text, **options):
    return [span.text for span in zhaiyao.split_sentences(text, **options)]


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
    assert split(text, split_quotes=False) == [text[:-7], text[-7:]]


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
    plain, summary = zhaiyao.summarize(text), zhaiyao.summarize(wrapped)
    assert summary.text == plain.text
    assert {(s.index, s.paragraph) for s in summary.ranking} == {
        (s.index, s.paragraph) for s in plain.ranking
    }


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


def test_offsets_into_html_point_into_the_cleaned_source():
    summary = zhaiyao.summarize("<h1>夜市重新开放</h1><p>摊主&amp;游客<b>都很</b>高兴。</p>")
    assert summary.to_dict()["source"] == summary.source == "夜市重新开放\n\n摊主&游客都很高兴。"
    assert sorted(s.paragraph for s in summary.ranking) == [0, 1]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (ZH, "zh"),
        (EN, "en"),
        ("这款 iPhone Pro Max 手机的 App Store 更新了。", "zh"),
        ("The word 摘要 means a summary of the text.", "en"),
        ("Мост открыли сегодня утром. Мост длинный.", "ru"),
        ("Le pont a ouvert ce matin dans la ville. " * 5, "fr"),
    ],
)
def test_language(text, language):
    summary = zhaiyao.summarize(text)
    assert summary.language == language
    assert summary.text
    assert zhaiyao.summarize(text, language="en").language == "en"


def test_width_case_and_script_are_folded_for_matching_only():
    forms = ["５Ｇ用戶增長１２．８％，創新高！", "5g用户增长12.8%，创新\u200b高！"]
    summary = zhaiyao.summarize("".join(forms) + "运营商将继续建设基站。", 3, method="textrank")
    assert summary.text == forms[0] + "运营商将继续建设基站。"


def test_user_words_and_stop_words():
    text = "青屿跨海大桥用上了5G网络。青屿跨海大桥的5G网络由C++程序管理。轮渡停了，轮渡不再开。"
    found = [k.text for k in zhaiyao.keywords(text, user_words=["青屿跨海大桥", "5g网络", "C++"])]
    assert {"青屿跨海大桥", "5G网络", "C++", "轮渡"} <= set(found)
    default = [
        k.text for k in zhaiyao.keywords(text, method="wsrank", stopwords=zhaiyao.STOPWORDS | {"輪渡"})
    ]
    assert "青屿跨海大桥" not in default
    assert "轮渡" not in default


def test_keywords_merge_inflections_and_show_the_sources_spelling():
    found = zhaiyao.keywords("Barriers rise. The barrier closed. A barrier protects the town in 2019.")
    assert (found[0].text, found[0].score) == ("Barriers", 1.0)
    assert not {"barrier", "The", "2019"} & {keyword.text for keyword in found}


def test_a_lone_bracket_among_real_tags_swallows_nothing():
    html = "<p>当x<y时成立。若a<b and c>d，用List<String>。</p><my-card>第三句<td nowrap>在这里。</my-card>"
    assert zhaiyao.clean(html) == "当x<y时成立。若a<b and c>d，用List<String>。\n\n第三句在这里。"
