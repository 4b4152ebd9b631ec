import itertools
import math
import pickle
import subprocess
import sys

import numpy as np
import pytest
from support import EN, ZH, cases

import zhaiyao
from zhaiyao.methods import METHODS

CASES = {case.id: case.values[0] for case in cases("summarize")}
every_method = pytest.mark.parametrize("method", METHODS)


def summarize_case(number, **options):
    case = CASES[f"summarize-{number:02}"]
    text = "".join(case["input"].format(i=i + 1) for i in range(case.get("repeat", 1)))
    return zhaiyao.summarize(text, **case["options"], **options)


def indices(summary):
    return [sentence.index for sentence in summary.sentences]


@pytest.mark.slow
@every_method
def test_reported_faults(method):
    assert len(indices(summarize_case(1, method=method))) == 1
    assert summarize_case(2, method=method).text == "机场今晨恢复运行。"
    assert indices(summarize_case(3, method=method)) == [0]
    limited = summarize_case(6, method=method)
    assert 0 < len(limited.text) <= 30
    assert not limited.fragment
    clause = summarize_case(7, method=method)
    assert clause.fragment
    assert 0 < len(clause.text) <= 25
    assert clause.text in clause.source
    assert sorted(s.index for s in summarize_case(8, method=method).ranking) == [0, 1, 2, 3]
    assert len(indices(summarize_case(9, method=method))) == 5
    if method != "lead":
        assert summarize_case(5, method=method).text.count("停课") == 1


def test_ties_go_to_the_earlier_sentence():
    assert indices(summarize_case(4, method="textrank:min_chars=0")) == [0, 1]
    assert indices(summarize_case(4, method="textrank")) == [0, 1]


@every_method
@pytest.mark.parametrize(
    "text", ["。。。！？", "的了是。而且也是。", "the of and", "\ud800坏字符\udfff也是文字。", "😀"]
)
def test_any_content_gives_a_summary(method, text):
    summary = zhaiyao.summarize(text, method=method)
    assert summary.text.encode()
    assert all(math.isfinite(sentence.score) for sentence in summary.ranking)


@every_method
@pytest.mark.parametrize("text", ["", " \n\u3000\u200b", "<p></p>"])
def test_no_content_gives_an_empty_summary(method, text):
    summary = zhaiyao.summarize(text, method=method)
    assert (summary.text, summary.sentences, summary.ranking) == ("", [], [])
    assert zhaiyao.keywords(text) == []


def test_joints():
    text = "新桥今天通车\n桥长\u200b三公里。It opened\xa0 today. It is long."
    assert (
        zhaiyao.summarize(text, 9, method="lead").text
        == "新桥今天通车\n桥长三公里。It opened today. It is long."
    )


def by_position(sentences):
    return range(len(sentences), 0, -1)


def test_short_and_redundant_sentences_come_last():
    text = "Oh my. Storm hits river town. Storm hits river town hard. Schools close early. Storm hits river town."
    picks = [indices(zhaiyao.summarize(text, n, method=by_position)) for n in (2, 3, 4, 5)]
    assert picks == [[1, 3], [0, 1, 3], [0, 1, 2, 3], [0, 1, 2, 3]]
    assert indices(zhaiyao.summarize(text, 2, method=by_position, redundancy="off")) == [1, 2]
    assert indices(zhaiyao.summarize(text, 2, method=by_position, theta=0.95)) == [1, 2]
    assert indices(zhaiyao.summarize(text, 2, method=by_position, redundancy="mmr", diversity=0.5)) == [1, 3]
    assert indices(zhaiyao.summarize(text, 2, method=by_position, redundancy="mmr", diversity=0.1)) == [1, 2]


def test_overshoot_takes_the_sentence_that_crosses_the_limit():
    text = "One two three four. Five six seven eight. Nine ten eleven twelve."
    assert indices(zhaiyao.summarize(text, method="lead", max_words=6)) == [0]
    assert indices(zhaiyao.summarize(text, method="lead", max_words=6, overshoot=True)) == [0, 1]


def test_a_fragment_is_whole_clauses():
    summary = zhaiyao.summarize("受台风影响，全市中小学明天停课一天，后天恢复。", max_chars=12)
    assert summary.text == "全市中小学明天停课一天"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "textrnk"}, "Did you mean 'textrank'"),
        ({"sentences": -1}, "sentences=-1"),
        ({"sentences": [1]}, "sentences"),
        ({"sentences": 2.5}, "sentences"),
        ({"ratio": math.nan}, "ratio"),
        ({"sentence": 2}, "Did you mean 'sentences'"),
        ({"method": "lsa", "alpha": 0.5}, "a setting of wsrank"),
        ({"method": "wsrank:alpha"}, "name=value"),
        ({"max_chars": 5, "max_words": 5}, "not both"),
        ({"language": "french"}, "fi, fr, ga"),
        ({"stopwords": "stop.txt"}, "list of words"),
        ({"idf": "missing.model"}, "Cannot read"),
    ],
)
def test_bad_options_say_what_is_wrong(options, message):
    with pytest.raises(zhaiyao.ZhaiyaoError, match=message):
        zhaiyao.summarize(ZH, **options)


def test_a_calls_count_replaces_a_count_and_not_a_length():
    summarizer = zhaiyao.Summarizer("wsrank", sentences=1, alpha=0.5)
    assert summarizer(ZH, ratio=0.5) == zhaiyao.summarize(ZH, ratio=0.5, method="wsrank:alpha=0.5")
    assert summarizer(ZH, max_chars=200) == zhaiyao.summarize(ZH, 1, max_chars=200, method="wsrank:alpha=0.5")
    assert summarizer(ZH, method="lsa") == zhaiyao.summarize(ZH, np.int64(1), method="lsa")


def test_a_summarizer_and_its_summaries_pickle():
    summarizer = zhaiyao.Summarizer(
        "tfidf", stopwords=["大桥"], user_words=["青屿岛"], idf={"轮渡": 9, "居民": 1}
    )
    summary = summarizer(ZH)
    assert pickle.loads(pickle.dumps(summarizer))(ZH) == summary == pickle.loads(pickle.dumps(summary))


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 3])
def test_summarize_many_is_lazy_and_gives_what_came_before_a_bad_text(workers):
    endless = zhaiyao.summarize_many(itertools.cycle([ZH, EN]), workers=workers)
    assert [s.language for s in itertools.islice(endless, 4)] == ["zh", "en", "zh", "en"]
    done = []
    with pytest.raises(zhaiyao.ZhaiyaoError, match="Text 40 is NoneType"):
        for summary in zhaiyao.summarize_many([ZH] * 40 + [None], workers=workers):
            done.append(summary)
    assert len(done) == 40


def test_a_notebook_shows_markup_as_text():
    html = zhaiyao.summarize("若 x<y 且 <evil onload>，则结论成立。")._repr_html_()
    assert "<mark" in html
    assert "&lt;evil" in html


def test_importing_and_help_load_no_numba():
    code = "import sys, zhaiyao, zhaiyao.cli; sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    "many", [zhaiyao.summarize_many, zhaiyao.summarize_together, lambda x: zhaiyao.rouge_many(x, x)]
)
def test_keys_and_column_names_are_not_taken_for_texts(many):
    import pandas as pd

    for texts in ({"a": ZH}, pd.DataFrame({"text": [ZH]})):
        with pytest.raises(zhaiyao.ZhaiyaoError, match="one column"):
            many(texts)
