"""No request makes the service compile."""

import json
import os
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]


@pytest.mark.slow
def test_no_request_needs_a_kernel_that_warming_up_left_out():
    """In a new process, because other tests leave kernels compiled in this one."""
    search_path = os.pathsep.join([str(TESTS), *sys.path])
    environment = os.environ | {"ZHAIYAO_KERNELS": "", "PYTHONPATH": search_path}
    done = subprocess.run([sys.executable, __file__], env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr[-2000:]


def requests():
    from support import EN, ZH

    from zhaiyao.methods import METHODS
    from zhaiyao.scoring.settings import METRICS

    long = [path.read_text("utf-8") for path in sorted(TESTS.glob("data/long/*"))]
    others = [
        "Le pont est ouvert. Il est très long, et les habitants sont contents.",
        "橋が開通した。とても長いです。",
    ]
    odd = [
        "",
        "。",
        "一句",
        "半个表情\ud83d，𠮷也行。",
        f"本报讯（记者 王明）<p>{ZH}</p>",
        ZH * 30,
        "word " * 500,
    ]
    texts = [ZH, EN, *long, *others, *odd]
    questions = ["大桥什么时候通车？为什么", "How much did the barrier cost, and who paid?"]
    settings = [
        *[{}, {"max_chars": 30}, {"max_chars": 300}, {"max_words": 20}, {"ratio": 0.5}, {"trim": False}],
        *[{"max_words": 20, "overshoot": True}, {"split_quotes": False}, {"markup": "markdown"}],
        *({"redundancy": rule} for rule in ("cosine", "jaccard", "mmr", "off")),
        *({"query": query, **limit} for query in questions for limit in ({}, {"max_chars": 25})),
    ]
    for options in settings:
        for text in texts:
            yield "v1/summarize", {"text": text, "explain": True, **options}
        for method in METHODS:
            several = {"texts": [ZH, EN, long[0], ""], "titles": ["大桥", None, None, None], "method": method}
            yield "v1/summarize/many", several | options
            yield "v1/summarize/together", several | options
    for text, method in product(texts, METHODS):
        yield "v1/summarize", {"text": text, "method": method}
    for text, method, title in product(texts, ["auto", "wsrank"], [None, "大桥 barrier"]):
        yield "v1/keywords", {"text": text, "method": method, "title": title}
    for passages, query, limit in product(
        [*texts, texts], questions, [{}, {"max_chars": 15}, {"max_words": 40}]
    ):
        yield "v1/compress", {"passages": passages, "query": query, **limit}
    for unit, stem, flag in product(["char", "word", "space", "ascii"], [False, True, "nltk"], [False, True]):
        scoring = {"unit": unit, "stem": stem, "stopwords": flag, "distinct": flag, "metrics": list(METRICS)}
        for limit in ({}, {"max_words": 9}, {"max_chars": 40}):
            yield "v1/rouge", {"candidate": EN[:200] + "大桥", "reference": [EN, EN[99:]], **scoring, **limit}


def main():
    """Prints each kernel that a request compiled, with the request."""
    from fastapi.testclient import TestClient

    from zhaiyao import Summarizer
    from zhaiyao.jit.compiler import DISPATCHERS
    from zhaiyao.server.app import create_app
    from zhaiyao.warmup import warm_up

    def compiled():
        kernels = [own for own in DISPATCHERS.values() if own.targetoptions.get("nogil")]
        return {
            (own.py_func.__module__, own.__name__, n) for own in kernels for n in range(len(own.overloads))
        }

    warm_up()
    known = compiled()
    with TestClient(create_app(Summarizer())) as client:
        for path, body in requests():
            answer = client.post(path, content=json.dumps(body))
            assert answer.status_code == 200, (path, answer.text)
            if new := compiled() - known:
                print(sorted(new), path, ascii({name: str(value)[:20] for name, value in body.items()}))
                known |= new


if __name__ == "__main__":
    main()
