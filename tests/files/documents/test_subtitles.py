import pytest
from reading import prose, read_saved, shown

import zhaiyao


def srt(*cues):
    return "".join(
        f"{n + 1}\n00:01:{3 * n:02},500 --> 00:01:{3 * n + 3:02},500\n{cue}\n\n" for n, cue in enumerate(cues)
    )


@pytest.mark.parametrize("name", ["a.srt", "a.txt"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_each_cue_of_unpunctuated_chinese_stands_alone(tmp_path, name, encoding):
    cues = ["今天讨论新仓库的选址", "我们决定建在青屿", "3000"]
    document = read_saved(tmp_path, name, srt(*cues).replace("\n", "\r\n").encode(encoding))
    assert prose(document) == cues
    assert [block.time for block in document.blocks] == [60.5, 63.5, 66.5]


def test_a_sentence_runs_across_cues_and_around_a_sound(tmp_path):
    cues = srt("{\\an8}<i>The gates\nclosed</i>", "[wind]", "at three.", "- Why?\n- A surge &amp; rain.")
    document = read_saved(tmp_path, "a.srt", cues)
    assert prose(document) == ["The gates closed at three.", "Why?", "A surge & rain."]
    assert ("caption", "[wind]") in shown(document)


def test_a_translation_is_not_mixed_into_the_speech(tmp_path):
    document = read_saved(tmp_path, "a.srt", srt("闸门三点\nThe gates", "关闭了。\nclosed at three."))
    assert prose(document) == ["闸门三点关闭了。"]


def test_webvtt_with_names_notes_voices_and_rolling_lines(tmp_path):
    vtt = """WEBVTT\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:02.000 align:start
<v Ann>the<00:01.500><c> gates</c>
\nNOTE check this\n\nsecond\n00:02.000 --> 00:03.000\n<v Ann>the gates\nclosed
\n01:00:03.000 --> 01:00:04.000\n<v Bo>good\n"""
    document = read_saved(tmp_path, "a.vtt", vtt)
    assert prose(document) == ["the gates closed", "good"]
    assert [block.time for block in document.blocks] == [1, 2, 3603]


def test_a_file_with_no_cues_is_refused(tmp_path):
    with pytest.raises(zhaiyao.ZhaiyaoError, match="no subtitles"):
        read_saved(tmp_path, "a.srt", "Only words.")


def test_a_line_that_is_said_again_after_a_pause_is_kept(tmp_path):
    cues = "".join(f"{n}\n00:0{n}:00,000 --> 00:0{n}:02,000\nThank you.\n\n" for n in (1, 2))
    assert prose(read_saved(tmp_path, "a.srt", cues)) == ["Thank you.", "Thank you."]
