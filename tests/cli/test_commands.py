import json
import os
import re

import pytest
from support import ROOT, ZH, cases, invoke, read_lines, run

import zhaiyao

ARTICLE = ROOT / "examples/article.zh.txt"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_standard_input_in_any_encoding(encoding):
    assert (
        json.loads(run("summarize", "--json", stdin=ZH.encode(encoding)).out)
        == zhaiyao.summarize(ZH).to_dict()
    )


def test_gbk_beyond_gb2312():
    (case,) = (case.values[0] for case in cases("clean") if "input_hex" in case.values[0])
    assert run("summarize", stdin=bytes.fromhex(case["input_hex"])).out.strip() == case["input"]


def test_explain_marks_the_choice_and_keeps_escapes_out():
    out = run("summarize", "--explain", stdin="[bold]大桥今天\x1b[31m通车了，居民都很高兴。".encode()).out
    assert "[0>>[bold]大桥今天[31m通车了，居民都很高兴。<<]" in out
    assert "\x1b" not in out


def test_keywords_with_a_jieba_dictionary(tmp_path):
    (tmp_path / "words.txt").write_bytes("青屿岛 100 ns\r\n海水淡化厂 5\r\n交通运输局\r\n".encode("gbk"))
    assert "青屿岛\t" in run("keywords", ARTICLE, "--user-words", tmp_path / "words.txt").out


def test_with_no_locale_the_output_is_utf8():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert (
        run("summarize", "-m", "lead", stdin="大桥通车了。".encode(), env=environment).out == "大桥通车了。\n"
    )


def test_a_gbk_console():
    done = run("summarize", stdin="大桥今天通车了😀。".encode(), env=os.environ | {"PYTHONIOENCODING": "gbk"})
    assert done.stdout.decode("gbk").startswith("大桥今天通车了")


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["missing.txt"], b"", "missing.txt"),
        ([], bytes(range(256)), "binary"),
        ([], ZH.encode()[:100] + b"\xff" + ZH.encode()[100:], "damaged"),
        ([ARTICLE, "-m", "best"], b"", "Unknown method"),
        ([ARTICLE, "-n", "-2"], b"", "sentences=-2"),
        ([ARTICLE, "--encoding", "ascii7"], b"", "Unknown encoding"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_gets_one_line(arguments, stdin, message):
    done = run("summarize", *arguments, stdin=stdin)
    assert (done.returncode, done.out, done.err.count("\n")) == (1, "", 1)
    assert message in done.err


def test_version():
    assert run("--version").out.split() == ["zhaiyao", zhaiyao.__version__]


@pytest.mark.parametrize("arguments", [["summarize"], ["summarize", "--together"], ["keywords"], ["inspect"]])
def test_no_control_character_reaches_the_terminal(arguments):
    done = invoke(*arguments, ROOT / "tests/data/files/controls.jsonl")
    assert done.out
    assert not re.search("[\x1b\x07\x9b\u202e]", done.out + done.err)


def test_escaped_controls_are_the_same_json(tmp_path):
    corpus = ROOT / "tests/data/files/controls.jsonl"
    invoke("summarize", corpus, "--explain", "-o", tmp_path / "out.jsonl")
    printed = invoke("summarize", corpus, "--explain").out
    assert "\\u009b" in printed
    assert list(map(json.loads, printed.splitlines())) == read_lines(tmp_path / "out.jsonl")


def test_markup_can_be_stated(tmp_path):
    (tmp_path / "a.txt").write_text("Write <b>bold</b> or **bold** here.")
    printed = [
        invoke("summarize", tmp_path / "a.txt", "--markup", kind).out for kind in ("text", "html", "markdown")
    ]
    assert printed == [
        "Write <b>bold</b> or **bold** here.\n",
        "Write bold or **bold** here.\n",
        "Write bold or bold here.\n",
    ]


def test_markdown(tmp_path):
    (tmp_path / "a_1.md").write_text("# Harbour\n\n## Fog\n\nFog closed the harbour on Monday.\n")
    (tmp_path / "b.txt").write_text("The ferry \x9bsailed again on Tuesday.")
    alone = invoke("summarize", tmp_path / "a_1.md", "--markdown").out
    assert alone == "# Harbour\n\n## Fog\n\n- Fog closed the harbour on Monday.\n"
    assert invoke("summarize", tmp_path, "--markdown").out.split("\n\n") == [
        "# a\\_1.md",
        "## Harbour",
        "### Fog",
        "- Fog closed the harbour on Monday.",
        "# b.txt",
        "- The ferry sailed again on Tuesday.",
        "",
    ]
    assert invoke("summarize", tmp_path, "--markdown", "--together").out.startswith(alone)
    assert "takes no" in invoke("summarize", tmp_path, "--markdown", "--json").err


def test_a_web_page_brings_no_warning_from_its_reader():
    assert run("summarize", ROOT / "tests/data/files/html-ad.html").err == ""
