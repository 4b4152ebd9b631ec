"""Different facts are never repeats, and the same fact in other words is one."""

from collections import Counter
from itertools import pairwise

import pytest
from support import ROOT, ZH, invoke

import zhaiyao
from zhaiyao.methods import METHODS

DIFFERENT = [
    ("Acme sued Birch in a federal court.", "Birch sued Acme in a federal court."),
    ("The dog bit the man in the park.", "The man bit the dog in the park."),
    ("The share price moved +5% during the day.", "The share price moved −5% during the day."),
    ("The share price rose sharply during the day.", "The share price fell sharply during the day."),
    ("The drug is safe for children to take.", "The drug is not safe for children to take."),
    ("The drug is safe for children to take.", "The drug is unsafe for children to take."),
    ("The board approved the merger with the bank.", "The board did not approve the merger with the bank."),
    ("The usual adult dose is 15 mg a day.", "The usual adult dose is 50 mg a day."),
    ("The usual adult dose is 15 mg a day.", "The usual adult dose is 15 g a day."),
    ("The usual adult dose is 15 mg a day.", "The usual adult dose is 15 mg twice a day."),
    ("The battery of the X2 lasts all day.", "The battery of the X3 lasts all day."),
    ("The battery lasts nine hours on a charge.", "The battery lasts five hours on a charge."),
    ("Norvane won the contract for the harbour.", "Tidewell won the contract for the harbour."),
    ("Fares went from 10 to 12 euros on the line.", "Fares went from 12 to 10 euros on the line."),
    ("甲公司向法院起诉了乙公司。", "乙公司向法院起诉了甲公司。"),
    ("北京队在决赛中战胜了上海队。", "上海队在决赛中战胜了北京队。"),
    ("北京今天发布了暴雨橙色预警。", "南京今天发布了暴雨橙色预警。"),
    ("张伟获得了本届比赛的冠军。", "李娜获得了本届比赛的冠军。"),
    ("苹果今天发布了新款折叠手机。", "华为今天发布了新款折叠手机。"),
    ("这种药物对儿童是安全的。", "这种药物对儿童是不安全的。"),
    ("事故造成三人受伤，正在医院救治。", "事故造成五人受伤，正在医院救治。"),
    ("公司今年的营业收入同比增长5%。", "公司今年的营业收入同比下降5%。"),
    ("签收后7天内可以申请退货。", "签收后7年内可以申请退货。"),
    (
        "Das Mittel ist für Kinder sicher und wird oft verschrieben.",
        "Das Mittel ist für Kinder nicht sicher und wird oft verschrieben.",
    ),
]
SAME = [
    ("The new bridge opened to traffic on Monday.", "On Monday the new bridge opened to traffic."),
    ("The new bridge opened to traffic on Monday.", "The new bridge was opened to traffic on Monday!"),
    ("全市中小学明天因暴雪停课一天。", "全市的中小学明天因为暴雪停课一天。"),
    ("岛上居民进城只需要十五分钟。", "岛上群众进城只需要十五分钟。"),
]


def language_of(sentence):
    return "other" if sentence.startswith("Das") else None


@pytest.mark.parametrize(("first", "second"), DIFFERENT + [pair[::-1] for pair in DIFFERENT])
def test_different_facts_are_both_kept(first, second):
    options = {"max_chars": 200, "language": language_of(first)}
    text = f"{first}\n{second}"
    assert len(zhaiyao.summarize(text, **options).sentences) == 2
    assert len(zhaiyao.summarize(text, method="textrank", query=first, **options).sentences) == 2
    for method in ("auto", "lead", "lexrank"):
        assert len(zhaiyao.summarize_together([first, second], method=method, **options).sentences) == 2


@pytest.mark.parametrize(("first", "second"), SAME)
def test_the_same_fact_is_said_once(first, second):
    assert len(zhaiyao.summarize(f"{first}\n{second}", max_chars=200).sentences) == 1
    assert len(zhaiyao.summarize_together([first, second], 2).sentences) == 1


def test_the_same_words_about_another_thing_are_no_repeat():
    texts = [
        f"The Marlin {model} is a cordless drill. Its battery lasts nine hours." for model in ("X2", "X3")
    ]
    assert zhaiyao.summarize_together(texts, 9, method="lead").text == " ".join(texts)


@pytest.mark.parametrize("method", sorted(METHODS.keys() - {"oracle"}))
@pytest.mark.parametrize("file", ["word-order.txt", "sign.txt"])
def test_every_method_reaches_its_count(method, file):
    assert len(zhaiyao.summarize(ROOT / "tests/data/files" / file, 2, method=method).sentences) == 2


def test_a_negation_among_several_documents():
    assert (
        invoke("summarize", ROOT / "tests/data/files/negation.csv", "--together", "-n", 2).out.count("safe")
        == 2
    )


@pytest.mark.parametrize("options", [{"redundancy": "mmr", "diversity": 1}, {"diversity": 1}], ids=str)
def test_diversity_makes_auto_repeat_less(options):
    def shared_pairs(summary):
        pairs = Counter(pair for s in summary.sentences for pair in set(pairwise(s.text)))
        return sum(count - 1 for count in pairs.values())

    def total(**settings):
        return sum(shared_pairs(zhaiyao.summarize(ZH, count, **settings)) for count in range(3, 9))

    assert total(**options) < total()


def test_auto_takes_a_threshold_for_repeats():
    assert zhaiyao.summarize(ZH, 5, theta=0.01).text != zhaiyao.summarize(ZH, 5).text


@pytest.mark.parametrize(
    "options", [{"redundancy": "off", "theta": 0.5}, {"redundancy": "cosine", "diversity": 0.5}]
)
def test_an_option_that_could_do_nothing_is_refused(options):
    with pytest.raises(zhaiyao.ZhaiyaoError, match=list(options)[1]):
        zhaiyao.summarize("The bridge opened.", **options)
