import json
import os
import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import reduce

import numpy as np
import pytest
import rjieba
from hypothesis import given
from hypothesis import strategies as st
from rouge_chinese import Rouge
from rouge_score.rouge_scorer import RougeScorer
from support import EN, ROOT, ZH, cases

import zhaiyao
from zhaiyao.scoring.settings import METRICS


@pytest.mark.parametrize("case", cases("rouge"))
def test_reported_faults(case):
    scores = zhaiyao.rouge(**case["input"], metrics=case["expect"], **case.get("options", {}))
    for metric, expected in case["expect"].items():
        assert scores[metric] == pytest.approx([float(Fraction(expected[part])) for part in "prf"])
    assert f"unit:{case['input']['unit']}" in scores.signature


any_text = st.text(st.characters(max_codepoint=0xDFF) | st.sampled_from("\u00ad\ufb01 "), max_size=30)


def lcs(a, b):
    row = [0] * (len(b) + 1)
    for x in a:
        above = row.copy()
        for j, y in enumerate(b):
            row[j + 1] = above[j] + 1 if x == y else max(row[j], above[j + 1])
    return row[-1]


words = st.lists(
    st.sampled_from(
        ["山", "水", "𠮷", "a", "ab", "A", "é", "１２", "12", *("z" * n for n in (11, 12, 13, 70))]
    ),
    min_size=1,
    max_size=150,
)


@given(words, words, st.booleans())
def test_against_the_formulas(a, b, distinct):
    scores = zhaiyao.rouge("，".join(a), " ".join(b), METRICS[:5], distinct=distinct)
    a, b = ([word.lower().replace("１２", "12") for word in text] for text in (a, b))
    for n in range(1, 5):
        ours, theirs = ([tuple(text[i : i + n]) for i in range(len(text) - n + 1)] for text in (a, b))
        ours, theirs = (Counter(set(grams) if distinct else grams) for grams in (ours, theirs))
        hits = (ours & theirs).total()
        assert scores[f"rouge{n}"][:2] == pytest.approx(
            [hits / (ours.total() or 1), hits / (theirs.total() or 1)]
        )
    assert scores["rougeL"][:2] == pytest.approx([lcs(a, b) / len(a), lcs(a, b) / len(b)])


@given(st.lists(st.tuples(any_text, st.lists(words.map(" ".join), min_size=1, max_size=3)), max_size=5),
       st.sampled_from(["char", "word", "space", "verbatim"]), st.booleans())  # fmt: skip
def test_a_batch_changes_nothing(pairs, unit, stem):
    many = zhaiyao.rouge_many(
        [pair[0] for pair in pairs], [pair[1] for pair in pairs], METRICS, unit=unit, stem=stem
    )
    for n, pair in enumerate(pairs):
        for metric, score in zhaiyao.rouge(*pair, METRICS, unit=unit, stem=stem).items():
            assert [part[n] for part in many[metric]] == list(score)


def test_tokens_with_equal_keys_stay_different():
    rng = random.Random(0)
    seen = {}
    while True:  # two words of one length whose hashes agree
        word = "".join(rng.choices("abcdefghij", k=14))
        digest = reduce(lambda total, letter: (total * 1_000_003 + ord(letter)) % 2**31, word, 0)
        if seen.setdefault(digest, word) != word:
            break
    assert zhaiyao.rouge(word, seen[digest])["rouge1"].f1 == 0
    assert zhaiyao.rouge("sbc", chr(19 << 10 | 2 << 5 | 3))["rouge1"].f1 == 0
    packs_alike = f"{chr(ord('a') << 7 | ord('b'))} `â xabcdefghij"
    assert zhaiyao.rouge("ab aâ yabcdefghij", packs_alike, unit="verbatim")["rouge1"].f1 == 0


def sampled_pairs(text, joint):
    rng = random.Random(0)
    sentences = [span.text for span in zhaiyao.split_sentences(text)]
    return [[joint.join(rng.sample(sentences, 4)) for _ in range(3)] for _ in range(25)]


@pytest.mark.parametrize("stem", [False, "nltk"])
def test_equals_rouge_score(stem):
    metrics = ["rouge1", "rouge2", "rouge3", "rougeL", "rougeLsum"]
    for candidate, *references in sampled_pairs(EN + "The café was dying. Skies are generously grey.", "\n"):
        theirs = RougeScorer(metrics, use_stemmer=bool(stem)).score_multi(references, candidate)
        ours = zhaiyao.rouge(candidate, references, metrics, unit="ascii", stem=stem, multi_reference="best")
        assert [ours[metric].f1 for metric in metrics] == pytest.approx(
            [theirs[metric].fmeasure for metric in metrics]
        )


def test_equals_rouge_chinese():
    for texts in sampled_pairs(ZH, ""):
        candidate, reference, _ = (" ".join(rjieba.cut(text)) for text in texts)
        ours = zhaiyao.rouge(candidate, reference, unit="verbatim", distinct=True)
        for score, theirs in zip(
            ours.values(), Rouge().get_scores(candidate, reference)[0].values(), strict=True
        ):
            assert score == pytest.approx([theirs[part] for part in "prf"], abs=1e-7)


def test_units_and_limits():
    def precision(candidate, reference, **options):
        return zhaiyao.rouge(candidate, reference, **options)["rouge1"].precision

    assert precision("研究生报名", "研究生命") == 3 / 5
    assert precision("大桥今天通车。", "大桥明天通车", unit="word") == 2 / 3
    assert precision("C++ 12.8 -5 “Ｏk”， ！", "c 128 5 ok", unit="space") == 1 / 4
    assert precision("the bridge of stone", "a bridge", stopwords=True) == 1 / 2
    assert precision("the bridge of stone", "a bridge", stopwords=["Stone"]) == 1 / 3
    assert precision("大桥，今天通车了", "大桥明天今天", max_words=2) == 3 / 4
    assert precision("大桥今天通车", "大桥明天今", max_chars=3) == 2 / 3


def test_raw_chinese_without_line_breaks_is_cut_into_sentences():
    scores = zhaiyao.rouge("工厂停产。河水上涨。", "河水上涨。工厂停产。\n", ["rougeL", "rougeLsum"])
    assert (scores["rougeL"].f1, scores["rougeLsum"].f1) == (0.5, 1)


def test_every_setting_is_in_the_signature():
    settings = [{}, {"unit": "word"}, {"stem": True}, {"stem": "nltk"}, {"stopwords": True}, {"stopwords": ["x"]},
                {"distinct": True}, {"multi_reference": "best"}, {"max_words": 9}, {"max_chars": 9}]  # fmt: skip
    assert len({zhaiyao.rouge("a", "a", **options).signature for options in settings}) == len(settings)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["a", "b"], ["a"]), "2 candidates and 1 references"),
        ((["a", "b"], ["a", "。"]), "Pair 1: The reference is empty"),
        ((["a", None], ["a", "b"]), "Pair 1: The candidate is NoneType"),
        ((["a"], [[]]), "list of references is empty"),
        (("a", "a"), "use rouge"),
        ((["a"], ["a"], ["rouge9"]), "Unknown metric"),
        ((["山" * 20_000], ["山"], ["rougeW"]), "add line breaks"),
    ],
)
def test_mistakes(arguments, message):
    with pytest.raises(zhaiyao.ZhaiyaoError, match=message):
        zhaiyao.rouge_many(*arguments)


def test_results_go_through_json():
    many = zhaiyao.rouge_many(["a b", "c"], ["a", "c"])
    assert json.loads(json.dumps(many.to_dict()))["rouge1"]["precision"] == [0.5, 1]
    assert json.loads(json.dumps(many.aggregate().to_dict()))["rouge1"]["precision"]["mean"] == 0.75
    assert json.loads(json.dumps(zhaiyao.rouge("a b", "a").to_dict()))["rouge1"]["precision"] == 0.5


def test_the_replacements_in_the_docs_give_what_they_replace():
    section = (ROOT / "docs/rouge.md").read_text("utf-8").partition("## Replacing")[2]
    found = {"zhaiyao": zhaiyao}
    exec(section.split("```")[1].removeprefix("python"), found)
    pair = (found["reference"], found["candidate"])
    assert found["f1"] == RougeScorer(["rouge1"], use_stemmer=True).score(*pair)["rouge1"].fmeasure
    wrapped_by_evaluate = RougeScorer(found["metrics"]).score(*pair)
    assert found["means"] == pytest.approx(
        {name: score.fmeasure for name, score in wrapped_by_evaluate.items()}
    )
    assert found["words"] == pytest.approx(
        Rouge().get_scores("大桥 今天 通车", "大桥 明天 通车")[0]["rouge-1"]["f"]
    )


def test_plain_python_gives_the_same_scores_and_no_warning():
    pairs = [
        (EN[:700], [EN[300:900], "Children's ﬁnest cafés"]),
        (ZH[:200], ZH[90:300]),
        ("", "ありがとう สะพาน 9"),
    ]
    settings = [
        {},
        {"stem": True, "stopwords": True, "multi_reference": "best"},
        {"unit": "word", "distinct": True},
    ]
    code = f"[zhaiyao.rouge_many(*zip(*{pairs!a}), {METRICS}, **options).to_dict() for options in {settings}]"
    command = [sys.executable, "-W", "error", "-c", f"import json, zhaiyao; print(json.dumps({code}))"]
    plain = json.loads(subprocess.check_output(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}))
    for ours, theirs in zip(eval(code), plain, strict=True):
        for metric in METRICS:
            np.testing.assert_allclose(list(ours[metric].values()), list(theirs[metric].values()), rtol=1e-14)
