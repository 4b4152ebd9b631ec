"""What each language gets from its libraries. The texts were written for these tests, and are model-labelled."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import Stemmer
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EN, ROOT, ZH, assert_splits_at_bars, invoke, read_lines, scores

import zhaiyao
from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.languages import every_language, libraries
from zhaiyao.methods import METHODS

# Sentences parted by bars. The last is the only one about a hospital, for which QUERIES has a word.
MARKED = {
    "ar": "افتتح الجسر الجديد في المدينة اليوم. |هل يمر القطار على الجسر؟ |وقال د. سالم إن المستشفى قريب.",
    "de": "Die Brücke wurde am 3. Oktober eröffnet. |Sie ist ca. 300 Meter lang. |Das Krankenhaus liegt nah.",
    "el": "Η νέα γέφυρα άνοιξε σήμερα. |Πόσο κόστισε η γέφυρα; |Το νοσοκομείο είναι κοντά.",
    "es": "El Sr. Ruiz abrió el puente. |¿Cuánto costó el puente? |El hospital está cerca de la plaza.",
    "fr": "M. Le Goff a ouvert le pont. |Le pont est long de 300 mètres. |L'hôpital est près de l'église.",
    "hi": "शहर में नया पुल आज खुला। |यह पुल बहुत लंबा है। |अस्पताल यहाँ से पास है।",
    "ja": "新しい鉄橋が今日開通した。|田中さんは「鉄橋は長い。」と話した。|病院は駅の近くにある。",
    "ko": "새로운 다리가 오늘 개통되었다. |다리는 매우 길다. |병원은 역에서 가깝다.",
    "ru": "Мост на ул. Ленина открыли сегодня. |Мост очень длинный. |Больница находится рядом.",
    "th": "สะพานแห่งใหม่เปิดใช้แล้ววันนี้  |ชาวบ้านเดินข้ามสะพานได้สะดวก  |โรงพยาบาลอยู่ใกล้ตลาด",
    "tr": "Ankara'daki köprü 3. kez açıldı. |Bu köprü çok uzun ve geniş. |Hastane şehrin yakınında bulunuyor.",
    "vi": "Cây cầu ở TP. Cần Thơ đã mở. |Người dân có thể qua cầu. |Bệnh viện ở gần công an tỉnh.",
}
TEXTS = {code: marked.replace("|", "") for code, marked in MARKED.items()}
# Inflected otherwise than in the text, where the language inflects.
QUERIES = {
    "ar": "مستشفى",
    "de": "Krankenhäuser",
    "el": "νοσοκομεία",
    "es": "hospitales",
    "fr": "hôpitaux",
    "hi": "अस्पतालों",
    "ja": "病院はどこ",
    "ko": "병원이",
    "ru": "больницы",
    "th": "โรงพยาบาลอยู่ที่ไหน",
    "tr": "hastaneler",
    "vi": "bệnh viện",
}
each_language = pytest.mark.parametrize("code", TEXTS)


def content_words(text, language, **lists):
    batch = Batch([zhaiyao.Document(text)], Analyzer(**lists), language)
    return list(batch.spellings(batch.terms.nonzero()[0]))


@each_language
def test_it_is_detected_and_split(code):
    assert zhaiyao.summarize(TEXTS[code], method="lead").language == code
    assert_splits_at_bars(MARKED[code])


@each_language
def test_a_query_finds_another_form_of_its_word(code):
    last = MARKED[code].rpartition("|")[2]
    assert zhaiyao.summarize(TEXTS[code], 1, query=QUERIES[code]).text == last
    assert zhaiyao.compress(TEXTS[code], QUERIES[code], max_chars=len(last) + 2).text == last


@pytest.mark.parametrize(
    ("code", "text", "wanted"),
    [
        ("ja", "田中さんは新しい病院のことを話した。", ["田中", "病院"]),
        ("ja", "5G端末の本は12.8%安い。", ["5G", "端末", "本", "12.8"]),
        ("ko", "병원은 학교에서 가깝다.", ["병원", "학교"]),
        ("th", "สะพานและตลาด", ["สะพาน", "ตลาด"]),
        ("vi", "Công an có thể đến bệnh viện.", ["Công an", "bệnh viện"]),
        ("fr", "L'achat d'un but, jusqu’à Crit'air.", ["achat", "but", "Crit'air"]),
        ("tr", "Afrika'daki köprü ve hastane", ["Afrika", "köprü", "hastane"]),
        ("ru", "Мост и больница: Beauty and the Beast", ["Мост", "больница", "Beauty", "Beast"]),
        ("ta", "பாலம் மற்றும் ஒரு மருத்துவமனை", ["பாலம்", "மருத்துவமனை"]),
    ],
)
def test_content_words(code, text, wanted):
    assert content_words(text, code) == wanted


def test_the_users_own_lists_apply():
    assert content_words("新幹線駅前病院", "ja", user_words=frozenset(["駅前病院"])) == ["新幹線", "駅前病院"]
    assert content_words("die Brücke", "de", stopwords=frozenset(["brücke"])) == ["die"]
    text = "Der Hafen hat Boote. Die Stadt hat Brücken."
    idf = {"hafen": 1, "boot": 1, "stadt": 1, "brücke": 9}
    assert zhaiyao.summarize(text, 1, method="tfidf", idf=idf, language="de").text.endswith("Brücken.")


def test_a_thai_sentence_ends_before_an_opener_and_never_after_a_linking_word():
    first = "สะพานแห่งใหม่ที่เปิดใช้ในวันนี้ได้รับการยกย่องให้เป็น  สะพานที่ยาวที่สุดของ ASEAN"
    assert_splits_at_bars(f"{first} |ดังนั้น ชาวบ้านจึงดีใจ")


def test_a_korean_line_can_end_a_sentence_without_a_full_stop():
    line = "연구팀은 새로운 다리가 오늘 아침에 무사히 개통되어 주민들이 편하게 다닐 수 있다고 밝혔다"
    assert len(zhaiyao.split_sentences("\n".join([line] * 5))) == 5


@pytest.mark.parametrize("method", METHODS)
def test_a_mixed_batch_gives_what_each_text_gives_alone(method):
    texts = [TEXTS["ja"], "新桥今天通车。新桥全长三公里。", TEXTS["vi"], "", TEXTS["de"], TEXTS["th"]]
    together = [summary.to_dict() for summary in zhaiyao.summarize_many(texts, 1, method=method)]
    assert together == [zhaiyao.summarize(text, 1, method=method).to_dict() for text in texts]


def test_auto_sees_the_overlap_of_inflected_words():
    """Words with the same stems, or other words of the same length, leave every score as it was."""
    text = "Мост открыли утром. Погода была тёплой. Жители ждали {}. Поезд пришёл поздно."
    same, inflected, unrelated = (
        scores(zhaiyao.summarize(text.format(word), language="ru")) for word in ("мост", "моста", "врача")
    )
    assert same == inflected != unrelated
    assert unrelated == scores(zhaiyao.summarize(text.format("гостя"), language="ru"))


def test_threads_can_share_the_libraries():
    codes = ["ja", "ko", "th", "vi", "ru"] * 4
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(content_words, map(TEXTS.get, codes), codes))
    assert found == [content_words(TEXTS[code], code) for code in codes]


@settings(max_examples=60)
@given(
    st.text("aL'’ .\n\0\xad\u0301\u200d5ﬁ病院がｶﾞ병원น้ำ😀công\ud800", max_size=25),
    st.sampled_from(["ja", "ko", "th", "vi", "fr", "tr"]),
)
def test_words_are_in_order_and_inside_their_sentences(text, code):
    batch = Batch([zhaiyao.Document(text)], Analyzer(), code)
    starts, ends, _, bounds = batch.words
    sizes = bounds[1:] - bounds[:-1]
    assert (starts < ends).all()
    assert (ends[:-1] <= starts[1:]).all()
    assert (starts >= batch.sentences.starts.repeat(sizes)).all()
    assert (ends <= batch.sentences.ends.repeat(sizes)).all()


def test_a_prepared_corpus_gives_the_same_summaries(tmp_path):
    raw = tmp_path / "raw.jsonl"
    prepared = tmp_path / "prepared.jsonl"
    raw.write_text("".join(json.dumps({"id": code, "text": text}) + "\n" for code, text in TEXTS.items()))
    assert invoke("prepare", raw, "-o", prepared).returncode == 0
    for corpus in raw, prepared:
        assert (
            invoke("summarize", corpus, "-n", 1, "-m", "tfidf", "-o", f"{corpus}.out.jsonl").returncode == 0
        )
    assert read_lines(tmp_path / "raw.jsonl.out.jsonl") == read_lines(tmp_path / "prepared.jsonl.out.jsonl")


def test_every_stemmer_has_a_language_with_stop_words():
    stemmed = [language for language in every_language().values() if language.stemmer]
    assert set(Stemmer.algorithms()) - {language.stemmer for language in stemmed} == {
        "porter",
        "dutch_porter",
    }
    assert {language.code for language in stemmed if not language.stopwords} == {"other", "yi"}


def test_the_docs_name_every_language():
    page = (ROOT / "docs/languages.md").read_text("utf-8")
    assert [code for code in every_language() if f"`{code}`" not in page] == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Two die in Paris fire", "en"),
        ("Beyoncé wins again", "en"),
        ("Quarterly revenue: up 12%", "en"),
        ("日本动画《となりのトトロ》将在国内重映，这是该片首次登陆内地院线。", "zh"),
        ("東京都で大雨警報が発表", "ja"),
    ],
)
def test_short_and_mixed_texts(text, code):
    assert zhaiyao.summarize(text, method="lead").language == code


@each_language
def test_without_the_extra_it_is_other(code, monkeypatch):
    monkeypatch.setattr(libraries, "are_installed", lambda: False)
    summary = zhaiyao.summarize(TEXTS[code], method="lead")
    assert summary.language == "other"
    assert summary.text


def test_asking_for_it_without_the_extra_names_the_extra(monkeypatch):
    monkeypatch.setattr(libraries, "are_installed", lambda: False)
    monkeypatch.setitem(sys.modules, "py3langid", None)
    with pytest.raises(zhaiyao.ZhaiyaoError, match="the extra 'languages'"):
        zhaiyao.summarize(TEXTS["de"], language="de")


def test_chinese_and_english_load_none_of_it():
    code = (
        "import sys, zhaiyao; [zhaiyao.split_sentences(text) for text in sys.argv[1:]]; print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", code, ZH, EN], text=True).split())
    assert "zhaiyao.analysis.detection" in loaded
    assert not loaded & {
        "zhaiyao.languages.table",
        "stopwordsiso",
        "py3langid",
        "sentencex",
        "fugashi",
        "pyvi",
    }
