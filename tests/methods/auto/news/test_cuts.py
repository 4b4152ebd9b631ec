"""What any limit on length may do to a sentence. Every text here is made up."""

from itertools import accumulate

import pytest
import rjieba

import zhaiyao
from zhaiyao.methods.auto.forecast import rank_articles
from zhaiyao.methods.auto.news.runs import list_runs, tables
from zhaiyao.methods.auto.news.weights import read_news_weights
from zhaiyao.selection.budget import UNLIMITED


def runs_of(sentence, room=UNLIMITED):
    """Every way in which the selector is allowed to show it."""
    summarizer = zhaiyao.Summarizer()
    task = summarizer.task(summarizer.analyze([sentence], summarizer.options), summarizer.options)
    found = rank_articles(task)
    pool = found.candidates.order[:1]
    weights = task.resources.held(read_news_weights)
    runs = list_runs(found.trimmed.reading, weights, tables(), found.candidates.cues, pool, room)
    return task.batch.display(runs.excerpts).texts()


@pytest.mark.parametrize(
    ("sentence", "claim", "qualifier"),
    [
        ("近日网传，澜州市青屿大桥出现多处裂缝，大桥将封闭三个月。", "大桥", "网传"),
        ("如果台风明天在澜州登陆，全市中小学将停课一天，轮渡也将全部停航。", "停", "如果"),
        ("全市中小学下周一起恢复正常上课，除非台风再次转向澜州沿海。", "恢复", "除非"),
        ("虽然澜州港上半年吞吐量增长了两成，但是公司净利润下降了三成。", "虽然", "但是"),
        ("有人说青屿大桥已经出现多处裂缝，警方核实后确认这是谣言。", "裂缝", "谣言"),
        ("分析师林小禾认为，澜州房价明年将下跌两成，成交量也会明显萎缩。", "下跌", "认为"),
        ("气象台预计，澜州市明天将出现特大暴雨，山区可能发生泥石流。", "暴雨", "预计"),
        ("The port will close on Friday, unless the storm turns north.", "close", "unless"),
        ("If the storm hits the coast, the port will close for three days.", "close", "If"),
        ("The mayor took bribes from two builders, prosecutors alleged.", "bribes", "alleged"),
        ("The bridge is not safe for trucks in high winds.", "not safe", "high winds"),
    ],
)
def test_a_claim_keeps_what_qualifies_it(sentence, claim, qualifier):
    runs = runs_of(sentence)
    assert sentence in runs
    assert [run for run in runs if claim in run and qualifier not in run] == []


@pytest.mark.parametrize(
    "sentence",
    [
        "澜州市5日启动“修好路，架好桥，通好车”专项行动，投入20亿元（含补助，不含地价），改造公路。",
        'The mayor opened the "Safe Roads, Safe Bridges" drive on Monday, promising money ($2m, over two years).',
    ],
)
def test_no_quotation_or_bracket_is_halved(sentence):
    runs = runs_of(sentence)
    assert len(runs) > 1
    for run in runs:
        assert [run.count(mark) for mark in "“（("] == [run.count(mark) for mark in "”）)"]
        assert run.count('"') % 2 == 0


@pytest.mark.parametrize(
    ("sentence", "verb"),
    [
        ("澜州市消防支队联合青屿区教育局和街道办事处，开展了暑期安全宣传活动。", "开展"),
        ("一个诈骗团伙通过伪造印章和公文等方式，骗取了三十名老人的存款。", "骗取"),
        ("澜州选手林小禾凭借最后一轮的出色成绩，夺得女子跳远冠军。", "夺得"),
    ],
)
def test_no_run_stops_before_its_verb(sentence, verb):
    assert all(verb in run for run in runs_of(sentence))


def test_a_speaker_is_never_shown_without_the_words():
    assert all(
        "通车" in run for run in runs_of("“大桥明天就能通车，”澜州市交通局局长林小禾5日在发布会上表示。")
    )


def test_english_keeps_its_subject_and_its_verb():
    runs = runs_of("Ann Lee, 45, of Marlow Bay, was elected mayor on Tuesday after a recount.")
    assert "Ann Lee was elected mayor" in runs
    assert all(run.startswith("Ann Lee") and "was elected mayor" in run for run in runs)


def test_a_purpose_qualifies_nothing():
    main = "澜州市教育局成立了联合调查组。"
    assert main in runs_of(f"针对家长反映的收费问题，按照市政府的要求，{main}")


@pytest.mark.parametrize(
    ("sentence", "broken"),
    [
        ("Are the coming elections in the northern counties important?", "Are the coming elections"),
        (
            "By 2040, Lanford will have twice as many homes near the river.",
            "Lanford will have twice as many homes",
        ),
        (
            "Vets at the zoo are treating a rare, 200-pound turtle from the bay.",
            "Vets at the zoo are treating a rare",
        ),
        (
            "Today, ten years after it opened, the bridge is closed for repairs.",
            "Today, ten years after it opened",
        ),
        ("In a small, rented room in Lanford, two brothers build violins.", "In a small, rented room"),
    ],
)
def test_an_english_run_is_a_whole_sentence_that_says_the_same(sentence, broken):
    assert broken not in runs_of(sentence)


def test_no_run_ends_at_an_inset_in_mid_clause():
    runs = runs_of("云岚科技5日正式收购了青屿电子(12.30, 0.20, 1.65%)在澜州新建成的两座芯片工厂。")
    assert runs
    assert all("工厂" in run for run in runs)


def test_no_run_ends_with_a_verb_that_awaits_its_clause():
    runs = runs_of("澜州市政府发言人5日表示，青屿港务局局长已经答应，会在年底前恢复轮渡。")
    assert runs
    assert all("恢复轮渡" in run for run in runs)


def test_a_run_starts_after_organisers_only_where_they_are_brought_in():
    assert not [
        run
        for run in runs_of("志愿者是大型赛事举办的重要支撑和坚强保障，本届赛会招募了两万名志愿者。")
        if run[0] == "重"
    ]


@pytest.mark.parametrize("limit", range(9, 20))
def test_the_start_of_a_sentence_with_no_marks_ends_at_a_word(limit):
    text = "澜州市图书馆管理委员会主任昨天下午参加全国公共图书馆工作经验交流会议"
    card = zhaiyao.summarize(text, max_chars=limit).text
    assert len(card) in accumulate(map(len, rjieba.cut(text)))
