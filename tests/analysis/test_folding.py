"""Text that only looks the same is matched as the same, and shown as it was written."""

import unicodedata

import pytest
from support import cases

import zhaiyao
from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.analysis.characters import fold

LOOK_ALIKES = {
    "Kangxi radicals": ("⼭区⼩学的⾷堂今天开饭。", "山区小学的食堂今天开饭。"),
    "supplement radicals": ("⻋站的⻔⼝今天很拥挤。", "车站的门口今天很拥挤。"),
    "spaces in Han": ("山 区 小 学 的 食 堂 今 天 开 饭 。", "山区小学的食堂今天开饭。"),
    "ligatures": ("The ofﬁce ﬂoor is ﬁxed.", "The office floor is fixed."),
    "soft hyphens": ("The flood\xadgate is main\xadtained.", "The floodgate is maintained."),
    "decomposed accents": ("The cafe\u0301 serves cre\u0300me.", "The café serves crème."),
}
each_kind = pytest.mark.parametrize(("odd", "plain"), LOOK_ALIKES.values(), ids=list(LOOK_ALIKES))


def terms(text, language=None):
    return Batch([zhaiyao.Document(text)], Analyzer(), language).terms_in(0)


@each_kind
def test_the_terms_are_those_of_the_plain_text(odd, plain):
    assert terms(odd) == terms(plain) != []


@each_kind
def test_a_query_finds_the_sentence_as_it_was_written(odd, plain):
    others = "The market moves to Saturday. " if plain[0] == "T" else "镇上的集市改到周六举行。"
    (found,) = zhaiyao.summarize(others + odd, 1, query=plain).sentences
    assert found.text == odd


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("vi", "Công an tìm kiếm nạn nhân."),
        ("ja", "学生がガイドブックを読んだ。"),
        ("fr", "L'école a été fermée."),
    ],
)
def test_a_languages_own_words_are_found_in_decomposed_text(language, text):
    assert terms(unicodedata.normalize("NFD", text), language) == terms(text, language) != []


@pytest.mark.parametrize(
    "case", [case for case in cases("summarize") if case.id in ("summarize-10", "summarize-12")]
)
def test_reported_faults_of_look_alike_text(case):
    summary = zhaiyao.summarize(case["input"], **case["options"])
    assert all(kept in summary.text for kept in case["keep"])


def test_every_kangxi_radical_folds_as_unicode_says():
    radicals = "".join(map(chr, range(0x2F00, 0x2FD6)))
    assert fold(radicals) == fold(unicodedata.normalize("NFKC", radicals))


def test_characters_past_the_table_are_kept():
    assert fold("\U000e0041\U0010ffff") == "\U000e0041\U0010ffff"


def test_width_case_and_script_are_folded_for_matching_only():
    forms = ["５Ｇ用戶增長１２．８％，創新高！", "5g用户增长12.8%，创新\u200b高！"]
    summary = zhaiyao.summarize("".join(forms) + "运营商将继续建设基站。", 3, method="textrank")
    assert summary.text == forms[0] + "运营商将继续建设基站。"
