"""The two recipes of CONTRIBUTING.md, followed as they stand."""

import re
import sys

import pytest
from support import ROOT, invoke

import zhaiyao
from zhaiyao import languages, methods
from zhaiyao.methods import classic

RANKER, ENTRY, LANGUAGE = re.findall(
    r"```py\n(.*?)```", (ROOT / "CONTRIBUTING.md").read_text("utf-8"), re.DOTALL
)


@pytest.fixture
def add_file(tmp_path, monkeypatch):
    added = []

    def add(package, name, code):
        (tmp_path / f"{name}.py").write_text(code, "utf-8")
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(tmp_path)])
        added.append(f"{package.__name__}.{name}")
        languages.every_language.cache_clear()

    yield add
    for module in added:
        sys.modules.pop(module, None)
    languages.every_language.cache_clear()


def test_a_ranker_is_one_file_and_one_line(add_file, monkeypatch, tmp_path):
    add_file(classic, "longest", RANKER)
    monkeypatch.setitem(methods.METHODS, *re.findall(r'"(.*?)"', ENTRY))
    text = (
        "Storms close ports. Winter storms close northern fishing ports. Ferries wait outside closed ports."
    )
    assert zhaiyao.summarize(text, 1, method="longest").text.startswith("Winter")
    (tmp_path / "a.txt").write_text(text)
    assert (
        invoke("summarize", tmp_path / "a.txt", "-n", 1, "-m", "longest:cap=3").out == "Storms close ports.\n"
    )
    with pytest.raises(zhaiyao.ZhaiyaoError, match="cap is a setting of longest"):
        zhaiyao.summarize(text, cap=3)


def test_a_language_is_one_file(add_file):
    add_file(languages, "io", LANGUAGE)
    text = (
        "Sro. Petro konstruktis la ponto di la urbo ed ol esas longa. " * 2
        + "La ponto esas nova ed la homi amas ol."
    )
    summary = zhaiyao.summarize(text, method="textrank")
    assert (summary.language, len(summary.ranking)) == ("io", 3)
    keywords = [keyword.text.lower() for keyword in zhaiyao.keywords(text)]
    assert any("ponto" in keyword for keyword in keywords)
    assert "esas" not in keywords
