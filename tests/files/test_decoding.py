import json

import pytest
from support import EN, ROOT, ZH

import zhaiyao
from zhaiyao.files.decoding import decode

FILES = ROOT / "tests/data/files"
ENGLISH = EN.encode("ascii", "ignore").decode()
KOREAN = """새 다리가 오늘 아침 개통되어 섬 주민들이 시내로 가는 시간이 크게 줄었다. 시장은 공사에 사 년이 걸렸다고
말했으며 여객선은 다음 달부터 운항을 멈춘다."""


@pytest.mark.parametrize(
    "text",
    ["Bo22A01= 轮渡 渡船\n" * 30, "然而 本赛季 平局\n巴西", "医院 顺利 记者\n促醒 进而 大桥\n学校 台风"],
)
def test_a_short_chinese_file_is_not_korean(text):
    assert decode(text.encode("gbk"), "a.txt") == text


def test_mostly_english_gbk():
    assert "水泵正常" in zhaiyao.read(FILES / "txt-gbk.txt").text


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("北京", "gbk"),
        ("He said “it’s fine”.", "gbk"),
        ("臺灣經濟", "big5"),
        ("The café is open.", "cp1252"),
        ("He said “it’s fine” – for £5.", "cp1252"),
        ("Mr Müller of Zürich", "cp1252"),
        (KOREAN, "cp949"),
        (KOREAN[:36], "cp949"),
        ("新しい橋が今朝開通し、島の住民は町へ行きやすくなった。", "euc_jp"),
        (ZH, "utf-16-le"),
    ],
    ids=range(10),
)
def test_a_few_words_in_english(words, encoding):
    text = f"{ENGLISH} {words} {ENGLISH}"
    assert decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize("stray", ["café is", "cafés", "20°C"])
def test_a_stray_byte_in_one_document_stops_it(stray):
    with pytest.raises(zhaiyao.ZhaiyaoError, match="--encoding"):
        decode(f"{ENGLISH} The café. {ENGLISH} ".encode() + stray.encode("cp1252"), "a.txt")


def lines(text, count, encoding):
    return (json.dumps({"text": text}, ensure_ascii=False) + "\n").encode(encoding) * count


@pytest.mark.parametrize("gap", [0, 200])
def test_a_stray_byte_does_not_decide_a_corpus(tmp_path, gap):
    data = lines("Two cafés.", 1, "cp1252") + lines(ENGLISH, gap, "ascii") + lines("The café.", 9, "utf-8")
    (tmp_path / "a.jsonl").write_bytes(data)
    bad = []
    assert list(zhaiyao.read_corpus(tmp_path / "a.jsonl", on_bad_record=bad.append))[-1].text == "The café."
    assert [(record.place.line, "--encoding" in record.problem) for record in bad] == [(1, True)]


def test_gbk_that_starts_late_in_a_corpus(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(lines(ENGLISH, 200, "ascii") + lines(ZH, 1, "gbk"))
    assert list(zhaiyao.read_corpus(tmp_path / "a.jsonl"))[-1].text == ZH


@pytest.mark.parametrize("encoding", ["idna", "undefined", "a\0"])
def test_a_codec_that_cannot_read_a_file_is_unknown(encoding):
    with pytest.raises(zhaiyao.ZhaiyaoError, match="Unknown encoding"):
        decode(b"Fog.", "a.txt", encoding)
