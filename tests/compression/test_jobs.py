"""Every case with a query in data/jobs.jsonl, through `compress` and through the call that it names."""

import json
import re
from pathlib import Path

import pytest

import zhaiyao

LINES = (Path(__file__).parents[1] / "data/jobs.jsonl").read_text("utf-8").splitlines()
JOBS = {job["kind"]: job for job in map(json.loads, LINES) if "query=" in job["call"]}
CODE = JOBS["Markdown: code block cut and reflowed"]["input"].split("\n\n")[1]
WANTED = {
    "RAG: heading joined to the wrong section, answer inverted": "## 试用期员工\n不得申请预支。",
    "RAG: correct passage dropped as a repeat": "The Marlin X3 is a cordless drill. Its battery lasts five hours.",
    "RAG: exception dropped": "商品签收后七天内可以退货。但是，生鲜和定制商品除外。",
    "RAG: list lost after its lead-in": "报销需提交以下材料：\n- 发票原件\n- 行程单\n- 审批截图",
    "RAG: no relevance floor": "",
    "RAG: pronoun attaches to another passage": "Norvane makes tidal turbines. Its founder is Ilse Brandvold.\n\n"
    "Ilse Brandvold is an engineer. She was born in Tromvik.",
    "Markdown: inline code eaten as HTML": 'Use `<div class="card">` to wrap a card.',
    "Markdown: code block cut and reflowed": f"Set the timeout like this:\n{CODE}",
}


def query_of(job):
    return re.search("query='(.*?)'", job["call"])[1]


def budget_of(job):
    name, number = re.search(r"(\w+)=(\d+)", job["call"]).groups()
    return {name: int(number)}


@pytest.mark.parametrize("kind", JOBS)
def test_compress_gives_what_is_wanted(kind):
    job = JOBS[kind]
    assert zhaiyao.compress(job["input"], query_of(job)).text == WANTED[kind]
    if "sentences" not in budget_of(job):
        assert zhaiyao.compress(job["input"], query_of(job), **budget_of(job)).text == WANTED[kind]


@pytest.mark.parametrize("kind", [kind for kind, job in JOBS.items() if isinstance(job["input"], str)])
def test_summarize_gives_the_same(kind):
    job = JOBS[kind]
    assert zhaiyao.summarize(job["input"], query=query_of(job), **budget_of(job)).text == WANTED[kind]


@pytest.mark.parametrize(
    "kind",
    [
        "RAG: correct passage dropped as a repeat",
        "RAG: exception dropped",
        "RAG: list lost after its lead-in",
    ],
)
def test_one_summary_of_several_passages_holds_the_same(kind):
    job = JOBS[kind]
    assert (
        WANTED[kind] in zhaiyao.summarize_together(job["input"], query=query_of(job), **budget_of(job)).text
    )


def test_one_summary_of_several_passages_has_no_pronoun_without_its_antecedent():
    job = JOBS["RAG: pronoun attaches to another passage"]
    for count in range(2, 7):
        text = zhaiyao.summarize_together(job["input"], count, query=query_of(job)).text
        assert ("He was" in text) <= ("chemist. He was" in text)
        assert ("She was" in text) <= ("engineer. She was" in text)
