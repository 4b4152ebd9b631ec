"""`keywords`, as a user calls it."""

import json
import os
import random
import subprocess
import sys
from itertools import permutations

import pytest
from support import EN, ROOT, ZH, cases, invoke

import zhaiyao
from zhaiyao import Document, ZhaiyaoError
from zhaiyao.analysis.characters import fold
from zhaiyao.blocks import Block

NAMES = (
    "北岚国外交部副部长托马什·维尔科夫斯基表示，将调整住房公积金政策。维尔科夫斯基说，住房公积金贷款额度会提高。"
    "云岚银行将负责发放贷款，云岚银行已做好准备。"
)


def found(text, top=10, **options):
    return [keyword.text for keyword in zhaiyao.keywords(text, top, **options)]


@pytest.mark.parametrize("case", cases("keywords"))
def test_reported_cases(case):
    assert set(case["keep"]) <= set(found(case["input"], **case["options"]))


def test_chinese_names_and_phrases_are_whole():
    assert {"维尔科夫斯基", "住房公积金", "云岚银行"} <= set(found(NAMES, 6))


def test_traditional_script_gives_the_same_phrases_in_its_own_spelling():
    simplified = "岚国长马维尔将调积说贷额会云银负责发准备"
    traditional = NAMES.translate(str.maketrans(simplified, "嵐國長馬維爾將調積說貸額會雲銀負責發準備"))
    assert "雲嵐銀行" in found(traditional)
    assert list(map(fold, found(traditional))) == found(NAMES)


@pytest.mark.parametrize(
    "name",
    "D-Wave|AT&T|Node.js|C++|C#|Ca2+|WHO|U.S. Navy|Bank of Marlow|Hale & Finch|Will Finch".split("|"),
)
def test_a_name_with_symbols_or_small_words_is_whole(name):
    text = (
        f"Three farms now depend on {name} for their feed. Vets wrote to {name} in spring. "
        f"A report on {name} is being read. Farms without {name} may trade again."
    )
    assert name in found(text, 5)


def test_a_number_is_not_cut_and_is_no_keyword_alone():
    keywords = found("The harbour added 216,000 berths. Its 216,000 berths were full by 2019.", 50)
    assert any("216,000" in keyword for keyword in keywords)
    assert all(any(map(str.isalpha, keyword)) for keyword in keywords)
    assert not any("216" in keyword.replace("216,000", "") for keyword in keywords)


def test_the_unit_of_a_number_opens_no_phrase():
    keywords = found("全市新增14例确诊。邻县新增9例确诊。全省累计120例确诊。", 50)
    assert keywords and not any(keyword.startswith("例") for keyword in keywords)


def test_a_possessive_is_dropped_unless_the_name_always_has_it():
    assert "Marlow" in found("The tide was higher than Marlow's.")
    assert "Hale's" in found("The sale at Hale's ended. Buyers left Hale's early.")


def test_addresses_are_no_keywords():
    assert not any(
        "marlow" in k for k in found("Write to harbour.office@marlow.org about the tidal barrier.")
    )


@pytest.mark.parametrize("method", ["auto", "wsrank"])
@pytest.mark.parametrize("text", [ZH, EN], ids=["zh", "en"])
def test_offsets_order_and_count(text, method):
    keywords = zhaiyao.keywords(text, 20, method=method)
    assert len(keywords) == 20
    assert all(text[keyword.start : keyword.end] == keyword.text for keyword in keywords)
    scores = [keyword.score for keyword in keywords]
    assert scores[0] == 1 and scores == sorted(scores, reverse=True)
    assert zhaiyao.keywords(text, 3, method=method) == zhaiyao.keywords(text, 10, method=method)[:3]
    assert len(found(text, 10**30, method=method)) > 20


@pytest.mark.parametrize("seed", range(20))
def test_any_text_gives_its_own_words_and_none_twice(seed):
    rng = random.Random(seed)
    pieces = (
        "青屿 大桥 轮渡 台风 的 和 会 ， 。 、 “ ” 《 》 · - + # & . @ 12 , HX tide of The 's ( )".split()
    )
    text = "".join(rng.choices([*pieces, " ", " "], k=rng.choice([1, 5, 60, 3000])))
    keywords = zhaiyao.keywords(text, 15, markup="text")
    assert all(text[keyword.start : keyword.end] == keyword.text for keyword in keywords)
    assert len({keyword.text for keyword in keywords}) == len(keywords)


def test_none_is_inside_another():
    assert not any(a in b for a, b in permutations(found(ZH, 30), 2))
    assert not any(f" {a} " in f" {b} " for a, b in permutations(found(EN, 30), 2))


def test_an_invisible_character_inside_a_phrase_is_not_shown():
    text = "潮汐闸\u200b门今天关闭。"
    (keyword,) = (k for k in zhaiyao.keywords(text, user_words=["潮汐闸门"]) if k.start == 0)
    assert (keyword.text, keyword.end) == ("潮汐闸门", 5)


def test_stop_words_remove_a_word_or_a_whole_phrase():
    assert not any("公积金" in k for k in found(NAMES, stopwords=zhaiyao.STOPWORDS | {"公积金"}))
    assert not any("云岚" in k for k in found(NAMES, stopwords=zhaiyao.STOPWORDS | {"云岚银行"}))


def test_the_users_idf_moves_a_keyword():
    assert "轮渡" in found(ZH, 3)
    assert "轮渡" not in found(ZH, 3, idf={"轮渡": 0.01, "其他": 8.0})


def test_a_title_raises_its_phrases_and_adds_none():
    def score(**options):
        return {k.text: k.score for k in zhaiyao.keywords(body, 40, **options)}.get("台风", 0)

    body = ZH.partition("\n")[2]
    assert score(title="台风不再阻断交通") > score()
    assert "极地科考" not in found(Document(body, "极地科考"), 100)


def test_only_prose_and_the_opening_heading_count():
    lines = [
        ("heading", "Tidal barrier"),
        ("paragraph", "The harbour closed its steel gates before the storm."),
        *[(kind, "Zorblat Quux, Zorblat Quux") for kind in ("code", "row", "furniture", "reference")],
    ]
    blocks = []
    text = ""
    for kind, line in lines:
        blocks.append(Block(kind, len(text), len(text) + len(line)))
        text += line + "\n\n"
    keywords = " ".join(found(Document(text, blocks=blocks), 50))
    assert "Tidal barrier" in keywords and "Zorblat" not in keywords


def test_a_dateline_and_a_credit_give_no_keywords():
    text = f"新华社海州3月2日电（记者林知远）{NAMES}（责任编辑：周晚晴）"
    keywords = " ".join(found(text, 50))
    assert "云岚银行" in keywords
    assert not any(name in keywords for name in ("新华社", "海州", "林知远", "周晚晴"))


@pytest.mark.slow
def test_a_long_text_is_about_what_its_sections_share():
    rng = random.Random(0)
    sentences = [sentence.text for sentence in zhaiyao.split_sentences(ZH)]
    text = "".join(rng.choices(sentences, k=600)) + "云岚银行发放了贷款。"
    keywords = zhaiyao.keywords(text, 10)
    assert {keyword.text for keyword in keywords[:2]} == {"青屿岛", "青屿跨海大桥"}
    assert "轮渡" in [keyword.text for keyword in keywords]
    assert all(text[k.start : k.end] == k.text and "云岚" not in k.text for k in keywords)


def test_a_path_a_document_and_the_command_agree():
    path = ROOT / "examples/article.zh.txt"
    assert zhaiyao.keywords(path) == zhaiyao.keywords(zhaiyao.read(path))
    for method in ("auto", "wsrank"):
        printed = json.loads(invoke("keywords", path, "--json", "-m", method).out)
        assert [zhaiyao.Keyword(**keyword) for keyword in printed] == zhaiyao.keywords(path, method=method)


@pytest.mark.parametrize("options", [{"top": 0}, {"top": "3"}, {"method": "tfidf"}, {"method": 3}])
def test_bad_arguments_are_named(options):
    with pytest.raises(ZhaiyaoError, match=next(iter(options))):
        zhaiyao.keywords(ZH, **options)


def test_plain_python_gives_the_same_keywords():
    code = (
        "import sys, zhaiyao; print(ascii([[k.text for k in zhaiyao.keywords(t, 5)] for t in sys.argv[1:]]))"
    )
    texts = [NAMES, EN[:400]]
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code, *texts], env=environment, text=True)
    assert printed.strip() == ascii([found(text, 5) for text in texts])
