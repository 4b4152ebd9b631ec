"""What is kept means what it meant."""

import pytest
from support import EN, ZH

from zhaiyao import compress

MANUAL = """# Marlin X2

## Battery

It lasts nine hours.

## Weight

The drill weighs 1.4 kg.

# Marlin X3

## Battery

It lasts five hours.

## Weight

The drill weighs 1.1 kg.
"""
PLANS = """# Plans

All prices include tax.

| Plan | Price | Storage |
|---|---|---|
| Basic | $5 | 10 GB |
| Team | $20 | 200 GB |
| Business | $50 | 2 TB |

You can cancel at any time."""
STEPS = (
    "To reset the router, follow these steps:\n1. Unplug it.\n2. Hold the button down.\n3. Plug it in again."
)
CODE = "```python\nclient = Client(\n    timeout=30,\n)\n\nclient.send(data)\n```"


def every_result(text, query):
    """Without a budget, and under each limit."""
    limits = [None, *range(4, len(text) + 8, 7)]
    return {compress(text, query, max_chars=limit).text for limit in limits}


@pytest.mark.parametrize(
    ("text", "query", "evidence", "needed"),
    [
        (
            "Ada Lind founded Norvane in 2009. Bo Ek joined in 2012. In 2020, he became chief executive.",
            "Who became chief executive?",
            "he became",
            "Bo Ek",
        ),
        (
            "Oslo is wet. Ada Lind is an engineer. She likes boats. She has a dog. She was born in Tromvik.",
            "Who was born in Tromvik?",
            "She was born",
            "Ada Lind",
        ),
        ("公司位于杭州。李明于2012年加入公司。2020年，他出任总经理。", "谁出任总经理？", "他出任", "李明"),
        (
            "Refunds are given within 30 days.\n\nThis does not apply to gift cards.\n\nOur shop is in Leeds.",
            "Can I get a refund?",
            "Refunds are given",
            "not apply to gift cards",
        ),
        (
            "Refunds are given within 30 days. However, gift cards are final. Our shop is in Leeds.",
            "Can I get a refund?",
            "Refunds are given",
            "However",
        ),
        ("商品签收后七天内可以退货。生鲜和定制商品除外。客服全天在线。", "可以退货吗？", "可以退货", "除外"),
        ("网传喝醋可以软化血管。这是谣言。醋是一种调味品。", "喝醋能软化血管吗？", "软化血管", "谣言"),
        (
            "问：可以带宠物吗？\n答：不可以。\n问：有停车场吗？\n答：有，在车站后面。",
            "有停车场吗",
            "停车场吗",
            "车站后面",
        ),
        (
            "以下物品禁止携带：\n- 打火机\n- 充电宝\n\n以下物品可以携带：\n- 雨伞\n",
            "能带充电宝吗？",
            "充电宝",
            "禁止携带",
        ),
        (PLANS, "How much storage has the Team plan?", "200 GB", "| Plan | Price | Storage |"),
        (MANUAL, "How long does the X3 battery last?", "five hours", "## Battery"),
        (
            f"Set the timeout like this:\n\n{CODE}\n\nRetries are off.",
            "How is the timeout set?",
            "timeout=30",
            CODE,
        ),
    ],
)
def test_evidence_never_comes_without_what_it_needs(text, query, evidence, needed):
    assert evidence in compress(text, query).text
    for result in every_result(text, query):
        assert evidence not in result or needed in result


def test_a_second_hop_is_followed():
    passages = [
        "云岚科技生产电池。它的创始人是王若岚。",
        "李明远是化学家。他出生于绍兴。",
        "王若岚是工程师。她出生于宁波。",
    ]
    assert compress(passages, "云岚科技的创始人出生在哪里？").text == f"{passages[0]}\n\n{passages[2]}"


@pytest.mark.parametrize("model", ["X3", "Ｘ３", "ｘ3"])
def test_a_section_about_another_model_is_never_kept(model):
    results = every_result(MANUAL, f"How long does the {model} battery last?")
    assert "# Marlin X3\n## Battery\nIt lasts five hours." in results
    assert not any("nine" in result or "1.4" in result for result in results)


def test_like_sections_are_told_apart_by_their_outer_headings():
    manual = MANUAL.replace("X2", "Mini").replace("X3", "Max")
    text = compress(manual, "How long does the battery last?", max_chars=200).text
    assert text.index("Mini") < text.index("nine") < text.index("Max") < text.index("five")


def test_outer_headings_give_way_to_the_evidence():
    text = compress(MANUAL, "How long does the X3 battery last?", max_chars=35).text
    assert text == "## Battery\nIt lasts five hours."


def test_a_header_does_not_bring_the_rest_of_its_table():
    text = compress(PLANS, "How much storage has the Team plan?").text
    assert "| Plan | Price | Storage |\n…\n| Team | $20 | 200 GB |" in text
    assert "Business" not in text


def test_a_lead_in_brings_its_list_and_a_short_list_is_marked():
    text = f"{STEPS}\n\nThe warranty lasts two years."
    assert compress(text, "How do I reset the router?").text == STEPS
    assert compress(text, "How do I reset the router?", max_chars=70).text.endswith("1. Unplug it.\n…")


def test_a_lesser_sentence_does_not_stand_in_for_evidence_that_cannot_fit():
    assert not compress(f"Retries are off.\n\n{CODE}", "client timeout", max_chars=30)


@pytest.mark.parametrize(
    ("text", "query"), [(ZH, "大桥有多长，要收多少钱？"), (EN, "What did the barrier cost?")]
)
def test_every_gap_is_marked(text, query):
    (passage,) = compress(text, query, ratio=0.5).passages
    indices = [sentence.index for sentence in passage.sentences]
    assert indices == sorted(indices)
    assert passage.text.count("…") == sum(index + 1 not in indices for index in indices[:-1]) > 0


def test_a_sentence_over_the_budget_gives_its_matching_clauses():
    text = "今年的主要目标是，城镇新增就业一千万人，粮食产量保持在1.3万亿斤以上，生态环境质量持续改善。"
    result = compress(text, "粮食产量是多少？", max_chars=25)
    (sentence,) = result.sentences
    assert result.text == "… 粮食产量保持在1.3万亿斤以上 …"
    assert sentence.fragment
    assert text[sentence.start : sentence.end] == sentence.text == "粮食产量保持在1.3万亿斤以上"
