"""Hostile input, under a cap on memory and time; threads, fork and spawn."""

import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from support import summarize_and_score

import zhaiyao
from zhaiyao.warmup import warm_up

pytestmark = pytest.mark.slow

HOSTILE = {
    "opening quotes": '"“" * 50_000 + "大桥通车。"',
    "brackets": '"（" * 50_000 + "《a" * 50_000',
    "no punctuation": '"青屿跨海大桥今天通车" * 50_000',
    "one word": '"a" * 500_000',
    "identical sentences": '"全市中小学明天因暴雪停课一天。" * 20_000',
    "dots": '"a. " * 100_000 + "." * 200_000 + ". " * 100_000',
    "short lines": '"大桥，\\n" * 100_000',
    "blanks": '" " * 300_000 + "\\u200b" * 300_000 + "\\n" * 300_000 + "完"',
    "invisible inside a word": '"大" + "\\u200b" * 500_000 + "桥a" + "\\xad" * 100_000',
    "addresses": '"http://" * 50_000 + "www." * 50_000',
    "nested tags": '"<div>" * 4900 + "大桥通车。"',
    "nested and closed": '"<div>" * 200_000 + "大桥通车。" + "</div>" * 200_000',
    "closed wrongly": '"<div></b>" * 200_000',
    "unclosed tags": '"<a href=" * 100_000 + "&#" * 100_000',
}
PROGRAM = """
import resource, zhaiyao
text = {}
try:
    for method in ("auto", "wsrank", "lsa"):
        for budget in ({{}}, {{"ratio": 0.5}}, {{"max_chars": 50}}):
            summary = zhaiyao.summarize(text, method=method, **budget)
            assert all(summary.source[s.start : s.end] == s.text for s in summary.sentences)
            assert bool(summary.text) == bool(summary.source.strip())
            assert len(summary.text) <= budget.get("max_chars", len(text))
    zhaiyao.clean(text), zhaiyao.keywords(text), zhaiyao.summarize_together([text, text], query=text[:99])
    zhaiyao.rouge(text[:50_000], text[:50_000] + " a")
except zhaiyao.ZhaiyaoError as error:
    assert "tags" in str(error)
assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < 2_000_000
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_text_gets_a_result_or_a_refusal(name):
    import resource

    def capped():
        resource.setrlimit(resource.RLIMIT_DATA, (4 << 30,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (90, 90))

    warm_up()
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM.format(HOSTILE[name])], preexec_fn=capped, capture_output=True
    )
    assert done.returncode == 0, done.stderr[-600:]


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(zhaiyao.ZhaiyaoError, match="20,000,000"):
        zhaiyao.summarize("a" * 20_000_001)


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
@pytest.mark.parametrize("kind", ["threads", *multiprocessing.get_all_start_methods()])
def test_threads_and_processes_agree(kind):
    expected = list(map(summarize_and_score, range(90)))
    pool = (
        ThreadPoolExecutor(16)
        if kind == "threads"
        else ProcessPoolExecutor(2, multiprocessing.get_context(kind))
    )
    with pool:
        assert list(pool.map(summarize_and_score, range(90))) == expected
