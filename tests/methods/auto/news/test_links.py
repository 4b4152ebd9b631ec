"""A connective at the start of a sentence. Every text here is made up."""

import random

import pytest

import zhaiyao

LEAD = "澜州市政府5日宣布，青屿图书馆新馆正式开放，藏书80万册。"
ASIDE = "门前的花坛里都开了些什么花呢？"  # no summary wants it
REST = "澜州市文化局决定，全市十二座公共图书馆从明年起免费开放，不再收取押金。"


@pytest.mark.parametrize("budget", [{"sentences": 2}, {"max_chars": 70}], ids=str)
@pytest.mark.parametrize("link", ["此外，", "与此同时，", "但是", "不过， "])
def test_a_connective_goes_with_the_sentence_before_it(link, budget):
    summary = zhaiyao.summarize(LEAD + ASIDE + link + REST, **budget)
    assert summary.text == LEAD + REST
    assert not summary.fragment
    assert [(gap.text, gap.reason) for gap in summary.omissions] == [
        (link, "a link to a sentence that is not shown")
    ]


def test_it_stays_where_the_sentence_before_is_shown():
    text = LEAD + "此外，" + REST
    assert zhaiyao.summarize(text + ASIDE, 2).text == text


def test_whole_sentences_keep_it_and_so_need_the_sentence_before():
    lines = zhaiyao.summarize(LEAD + ASIDE + "此外，" + REST, 2, trim=False).lines
    assert REST not in lines
    assert "此外，" + REST not in lines or ASIDE in lines


@pytest.mark.parametrize(
    "opening",
    [
        "但愿",
        "而是",
        "但是否",
        "因此案",
        "其实力",
        "实际上市",
        "那么，",
        "另外一家",
        "其中，",
        "此外，随后",
        "“但是",
    ],
)
def test_other_openings_are_never_cut(opening):
    text = LEAD + ASIDE + opening + REST + "”" * opening.count("“")
    assert not zhaiyao.summarize(text, 2).omissions


@pytest.mark.parametrize("seed", range(3))
def test_a_batch_gives_what_single_calls_do(seed):
    rng = random.Random(seed)
    sentences = [LEAD, ASIDE, REST, "青屿区去年新建了三十多座社区图书馆，累计投入12亿元。"]
    texts = [
        "".join(rng.choice(["", "然而，", "同时，"]) + sentence for sentence in rng.sample(sentences, 4))
        for _ in range(4)
    ]
    summaries = list(zhaiyao.summarize_many(texts, 2, workers=1))
    assert summaries == [zhaiyao.summarize(text, 2) for text in texts]
    for summary in summaries:
        assert all(summary.source[own.start : own.end] == own.text for own in summary.sentences)


@pytest.mark.parametrize("limit", range(62, 68))
def test_it_goes_even_where_what_follows_it_was_cut(limit):
    summary = zhaiyao.summarize(LEAD + ASIDE + "此外，近日，" + REST, max_chars=limit)
    assert "此外" not in summary.text
    assert all(part.text for sentence in summary.sentences for part in sentence.parts)
