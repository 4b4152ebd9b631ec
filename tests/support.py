"""What several test files use."""

import json
import random
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

import zhaiyao
from zhaiyao import ZhaiyaoError
from zhaiyao.cli import application
from zhaiyao.methods import METHODS

ROOT = Path(__file__).parents[1]
ZH = (ROOT / "examples/article.zh.txt").read_text("utf-8")
EN = (ROOT / "examples/article.en.txt").read_text("utf-8")
SHARED = ROOT.parent / "shared/data"
needs_corpora = pytest.mark.skipif(not SHARED.is_dir(), reason="the benchmark corpora are not here")

NOUNS = """bridge harbour council storm ferry island doctor school market river train farm bank court museum
    airport tunnel garden factory hospital""".split()


def cases(op):
    """Small inputs that each provoke a fault reported against another tool. Model-labelled."""
    lines = (ROOT / "tests/data/cases.jsonl").read_text("utf-8").splitlines()
    return [pytest.param(case, id=case["id"]) for case in map(json.loads, lines) if case["op"] == op]


def random_document(seed, sentences=12):
    """A text and the words of each of its sentences. No word is a stop word or shares a stem."""
    rng = random.Random(seed)
    words = [rng.choices(NOUNS, range(len(NOUNS), 0, -1), k=rng.randint(2, 9)) for _ in range(sentences)]
    return " ".join(" ".join(sentence).capitalize() + "." for sentence in words), words


def assert_splits_at_bars(marked):
    spans = zhaiyao.split_sentences(marked.replace("|", ""))
    assert [span.text for span in spans] == [part.strip() for part in marked.split("|")]


def scores(summary):
    return [sentence.score for sentence in sorted(summary.ranking, key=lambda sentence: sentence.index)]


def summarize_and_score(n):
    """Work for another process, which can import this module by name."""
    import zhaiyao

    text = (ZH, EN)[n % 2][n:]
    method = list(METHODS)[n % len(METHODS)]
    (summary,) = zhaiyao.summarize_many([text], method=method, workers=2)
    return summary, zhaiyao.rouge(summary.text, text, stem=True)["rouge2"]


def command(*arguments):
    return [sys.executable, "-m", "zhaiyao", *map(str, arguments)]


def run(*arguments, stdin=b"", **options):
    done = subprocess.run(command(*arguments), input=stdin, capture_output=True, **options)
    done.out = done.stdout.decode("utf-8", "replace")
    done.err = done.stderr.decode("utf-8", "replace")
    assert "Traceback" not in done.err
    return done


def invoke(*arguments):
    """As `run`, but in this process, which is much quicker."""
    arguments = list(map(str, arguments))
    done = CliRunner().invoke(application(arguments), arguments)
    if isinstance(done.exception, ZhaiyaoError):
        return SimpleNamespace(returncode=1, out=done.stdout, err=f"{done.stderr}zhaiyao: {done.exception}\n")
    if not isinstance(done.exception, SystemExit | None):
        raise done.exception
    return SimpleNamespace(returncode=done.exit_code, out=done.stdout, err=done.stderr)


def write_corpus(path, count, seed=0):
    """Articles shuffled together from our two examples, each with two of its sentences as the reference."""
    rng = random.Random(seed)
    pools = [[s.text for s in zhaiyao.split_sentences(text)][1:-1] for text in (ZH, EN)]
    rows = []
    for n in range(count):
        sentences = rng.sample(pools[n % 4 == 3], 9)
        joint = " " * (n % 4 == 3)
        rows.append(
            {
                "doc_id": f"d{n}",
                "raw_text": joint.join(sentences),
                "reference_summary": joint.join(sentences[:4:3]),
            }
        )
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")
    return rows


def read_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def checkpointed(output):
    """How many records an unfinished run has safely written."""
    try:
        return json.loads((output.parent / f".{output.name}.partial/checkpoint.json").read_bytes())["items"]
    except FileNotFoundError:
        return 0


@contextmanager
def serving():
    """The address of a new server on loopback, and its process."""
    with subprocess.Popen(command("serve", "--port", 0), stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(line.split()[-1] for line in process.stderr if line.startswith("Serving")), process
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()
