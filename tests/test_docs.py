"""The examples in the docs are run: ```python blocks, and the zhaiyao commands in ```sh blocks."""

import os
import re
import shlex
import shutil
import textwrap

import pytest
from support import ROOT, run

SLOW = ("experiments.md", "README.zh-CN.md")
PAGES = [
    pytest.param(page, id=page.name, marks=[pytest.mark.slow] * (page.name in SLOW))
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
]


@pytest.mark.parametrize("page", PAGES)
def test_examples_run_and_links_lead_somewhere(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8")
    names = {}
    printed = ""
    for link in re.findall(r"\]\(([^)#:]+)[)#]", text):
        assert (page.parent / link).exists(), link
    for kind, code in re.findall(r"```(\w*)\n(.*?)```", text, re.DOTALL):
        if kind == "python":
            for library in re.findall(r"from (datasets|langchain_core|llama_index)\b", code):
                if not os.environ.get("CI"):
                    pytest.importorskip(library)
            exec(textwrap.dedent(code), names)
        elif kind == "sh":
            for command in re.findall(r"(?m)(?:^|bin/)zhaiyao (.*)", code.replace("\\\n", " ")):
                done = run(*shlex.split(command, comments=True))
                assert done.returncode == 0, done.err
                printed = done.out
        elif kind == "text":  # the output of the command before it
            assert code.split() == printed.split()
