"""What a token is: folding, scripts without spaces, the user's own tokens, and units that cannot see a text."""

import unicodedata
from dataclasses import dataclass

import pytest
from rouge_score.rouge_scorer import RougeScorer
from support import EN

import zhaiyao


def unigrams(candidate, reference, **options):
    return zhaiyao.rouge(candidate, reference, **options)["rouge1"]


LOOK_ALIKES = [
    ("⼭区 ⼩学 ⾷堂 开⻔", "山区 小学 食堂 开门"),
    ("the ofﬁce ﬂoor", "the office floor"),
    ("the flood\u00adgate", "the floodgate"),
    (unicodedata.normalize("NFD", "the Café Việt 한국"), "the café việt 한국"),
    ("a ｶﾞｽ bill", "a ガス bill"),
]


@pytest.mark.parametrize("unit", ["char", "word", "space"])
@pytest.mark.parametrize("pair", LOOK_ALIKES)
def test_text_that_looks_the_same_matches(pair, unit):
    for scores in (zhaiyao.rouge(*texts, ["rouge2", "rougeLsum"], unit=unit) for texts in (pair, pair[::-1])):
        assert [score.f1 for score in scores.values()] == [1, 1]
        assert scores.signature.startswith(f"unit:{unit}-v2|")


@pytest.mark.parametrize("unit", ["ascii", "verbatim"])
def test_the_units_that_match_other_scorers_fold_nothing_more(unit):
    for pair in LOOK_ALIKES[1:3]:
        assert unigrams(*pair, unit=unit).f1 <= 0.5
    assert zhaiyao.rouge("a", "a", unit=unit).signature.startswith(f"unit:{unit}|")


def test_spaces_between_han_characters_part_no_word():
    assert unigrams("山 区 小 学　今天 开 门", "山区小学今天开门", unit="word").f1 == 1


@pytest.mark.parametrize("unit", ["char", "word"])
def test_each_kana_and_each_cluster_is_a_token(unit):
    assert unigrams("コーヒーとtea", "tea", unit=unit).precision == 1 / 6
    assert unigrams("เปิดแล้วok", "แล้", unit=unit) == (1 / 5, 1, pytest.approx(1 / 3))  # เปิ ด แล้ ว ok
    assert unigrams("ខ្មែរ", "ខ្មែ", unit=unit).precision == 1 / 2


def test_a_tokenizer_gives_what_rouge_score_gives_with_it():
    class Pairs:
        def tokenize(self, text):
            return [text[i : i + 2] + "." for i in range(0, len(text), 2)]

    metrics = ["rouge1", "rouge2", "rougeL"]
    candidate, reference = (text.replace("\n", " ") for text in (EN[:300], EN[200:600]))
    theirs = RougeScorer(metrics, tokenizer=Pairs()).score(reference, candidate)
    ours = zhaiyao.rouge(candidate, reference, metrics, tokenizer=Pairs())
    for metric in metrics:
        assert ours[metric] == pytest.approx(theirs[metric])


def test_a_tokenizer_keeps_the_lines_and_may_return_numbers():
    scores = zhaiyao.rouge("ab\ncd", "cd\nab", ["rougeL", "rougeLsum"], tokenizer=lambda text: map(ord, text))
    assert (scores["rougeL"].f1, scores["rougeLsum"].f1) == (0.5, 1)


def test_a_tokenizer_need_not_be_hashable():
    @dataclass
    class Splitter:
        separator: str

        def __call__(self, text):
            return text.split(self.separator)

    scores = zhaiyao.rouge("a-b", "a-c", iter(["rouge1"]), tokenizer=Splitter("-"))
    assert scores["rouge1"].f1 == 0.5
    assert "Splitter" in scores.signature


def test_the_signature_tells_tokenizers_and_word_lists_apart():
    settings = [{"tokenizer": tokenizer} for tokenizer in (lambda t: t.split(), lambda t: list(t), str.split)]
    settings += [{"unit": "word", "user_words": words} for words in ([], ["青屿岛"], ["C++"])]
    assert len({zhaiyao.rouge("a", "a", **options).signature for options in settings}) == len(settings)


def test_user_words_stay_whole():
    options = {"unit": "word", "user_words": ["海水淡化厂", "5G网络", "C++"]}
    assert unigrams("海水淡化厂开通5g网络", "海水和网络", unit="word").recall > 0
    assert unigrams("海水淡化厂开通5g网络", "海水和网络", **options).recall == 0
    assert unigrams("海水淡化厂开通5g网络", "5G网络", **options).precision == 1 / 3
    assert unigrams("用c++写", "C和C++", **options).recall == 1 / 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"user_words": ["大桥"]}, "unit 'word'"),
        ({"tokenizer": str.split, "unit": "word"}, "not both"),
        ({"tokenizer": "jieba"}, "is a function"),
        ({"tokenizer": str.lower}, "list of tokens"),
    ],
)
def test_mistakes(options, message):
    with pytest.raises(zhaiyao.ZhaiyaoError, match=message):
        zhaiyao.rouge("a", "a", **options)


@pytest.mark.parametrize(
    ("candidate", "reference", "unit"),
    [
        ("2024年大桥通车", "2024年股市大跌", "ascii"),
        ("Мост открыт в 2024", "Рынок упал в 2024", "ascii"),
        ("2024年大桥通车", "2024年股市大跌", "space"),
        ("城南大桥今日通车", "城南 大桥 明日 通车", "space"),
        ("城南 大桥 今日 通车", "城南大桥明日通车， 居民都很高兴。", "verbatim"),
        ("สะพานใหม่เปิดแล้ววันนี้", "สะพานใหม่เปิดแล้ว", "space"),
    ],
)
def test_a_unit_that_cannot_see_the_text_is_refused(candidate, reference, unit):
    with pytest.raises(zhaiyao.ZhaiyaoError, match="Use the unit 'char'"):
        zhaiyao.rouge(candidate, reference, unit=unit)


def test_one_unseen_reference_is_named_but_one_stray_candidate_scores_nothing():
    english = ["The café in 北京 opened.", "It rained.", "It snowed."]
    mixed = [*english[:2], "大桥在2024年通车"]
    assert zhaiyao.rouge_many(mixed, english, unit="ascii")["rouge1"].f1.tolist() == [1, 1, 0]
    with pytest.raises(zhaiyao.ZhaiyaoError, match="Pair 2: Most of the reference"):
        zhaiyao.rouge_many(english, mixed, unit="ascii")


def test_long_words_of_segmented_text_are_seen():
    assert unigrams("中华人民共和国 成立", "中华人民共和国 最高人民法院", unit="space").f1 == 0.5


def test_the_stemmer_of_rouge_score_needs_no_download():
    assert zhaiyao.rouge("bridges opening", "bridge opened", unit="ascii", stem="nltk")["rouge2"].f1 == 1
