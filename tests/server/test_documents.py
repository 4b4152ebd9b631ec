import json
import random
from typing import get_args

import httpx
import pytest
from pdfs import lines, pdf_of, text
from reading import FILES
from support import EN, ZH, invoke

import zhaiyao
from zhaiyao.blocks import Kind

PDF = pdf_of(
    [
        text("1 Harbour", 72, 760, 16, "bold") + lines(["The harbour handled nine million tonnes."], 72, 720),
        text("2 Ferry", 72, 760, 16, "bold") + lines(["A ticket for the ferry costs four pounds."], 72, 720),
    ],
    [("1 Harbour", 1), ("2 Ferry", 2)],
)


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=f"{server}/v1", timeout=120, trust_env=False) as opened:
        yield opened


def test_compress_answers_as_the_library_and_the_command_do(client, tmp_path):
    asked = {"passages": [EN, ZH], "query": "公交票价多少", "max_chars": 80, "titles": [None, "大桥"]}
    answer = client.post("compress", json=asked).json()
    assert answer == zhaiyao.compress(**asked).to_dict()
    assert "票价3元" in answer["text"]
    (tmp_path / "a.txt").write_text(ZH, "utf-8")
    printed = json.loads(invoke("compress", tmp_path / "a.txt", "-q", "公交票价多少", "--json").out)
    del printed["passages"][0]["id"]  # the file's name
    assert client.post("compress", json={"passages": ZH, "query": "公交票价多少"}).json() == printed
    nothing = client.post("compress", json={"passages": [ZH], "query": "火星上有水吗"})
    assert nothing.json() == {"text": "", "passages": []}
    assert client.post("compress", json={"passages": [ZH], "query": " "}).status_code == 422


def test_a_file_keeps_its_sections_and_pages_through_the_service(client):
    document = client.post("text", params={"name": "report"}, content=PDF).json()
    assert [(h["text"], h["depth"], h["page"]) for h in document["outline"]] == [
        ("1 Harbour", 1, 1),
        ("2 Ferry", 1, 2),
    ]
    summary = client.post("summarize", json={"text": document}).json()
    answer = client.post(
        "compress", json={"passages": [document], "query": "How much is a ferry ticket?"}
    ).json()
    for sentence in (summary["sentences"][-1], answer["passages"][0]["sentences"][-1]):
        assert (sentence["section"], sentence["page"]) == (["2 Ferry"], 2)
        assert document["text"][sentence["start"] : sentence["end"]] == sentence["text"]


def test_a_document_is_not_parsed_for_markup_again(client):
    document = client.post("text?kind=html", content="<p>Write &lt;b&gt;this&lt;/b&gt; for bold.</p>").json()
    assert (
        client.post("summarize", json={"text": document}).json()["summary"] == "Write <b>this</b> for bold."
    )


@pytest.mark.parametrize(
    ("name", "data", "expected"),
    [
        ("稿.doc", b"x", {"code": "unsupported", "format": ".doc"}),
        ("表.csv", b"id,text\n1,a\n", {"code": "corpus"}),
        ("扫描.pdf", pdf_of([""]), {"code": "no_text"}),
        ("坏.pdf", b"broken", {}),
    ],
    ids=range(4),
)
def test_a_refused_file_is_named_and_has_a_code(client, name, data, expected):
    problem = client.post("text", params={"name": name}, content=data).json()
    assert name in problem.pop("detail")
    assert problem == expected


def test_a_name_never_reaches_the_disk(client, tmp_path):
    (tmp_path / "a.txt").write_text("On disk.")
    for body in ("", "Sent."):
        assert (
            client.post("text", params={"name": str(tmp_path / "a.txt")}, content=body).json()["text"] == body
        )


@pytest.mark.parametrize(
    "changes",
    [{"start": -1}, {"end": 99}, {"end": 0}, {"level": 2**62}, {"page": -1}, {"time": 1e300}],
    ids=str,
)
def test_a_block_out_of_range_is_refused(client, changes):
    block = {"kind": "heading", "start": 0, "end": 5} | changes
    answer = client.post("summarize", json={"text": {"text": "Hello there.", "blocks": [block]}})
    assert (answer.status_code, answer.json()["detail"][:7]) == (422, "Block 0")


@pytest.mark.parametrize("seed", range(12))
def test_any_blocks_in_range_give_sentences_of_the_source(client, seed):
    rng = random.Random(seed)
    source = ZH + EN
    cuts = sorted(rng.sample(range(len(source)), 2 * rng.choice([0, 1, 5, 60])))
    blocks = [
        {"kind": rng.choice(get_args(Kind)), "start": start, "end": end, "level": rng.randrange(4)}
        | {flag: rng.random() < 0.3 for flag in ("continues", "header")}
        for start, end in zip(cuts[::2], cuts[1::2], strict=True)
    ]
    document = {"text": source, "blocks": blocks}
    sentences = client.post("summarize", json={"text": document}).raise_for_status().json()["sentences"]
    answer = client.post("compress", json={"passages": document, "query": "大桥全长", "max_chars": 99})
    for passage in answer.raise_for_status().json()["passages"]:
        sentences += passage["sentences"]
    assert all(source[s["start"] : s["end"]] == s["text"] for s in sentences)
    client.post("keywords", json={"text": document}).raise_for_status()


def test_a_format_is_offered_and_read_under_each_of_its_names(client):
    assert {".docm", ".pptm", ".ppsx", ".xhtml"} < set(client.get("info").json()["formats"])
    answer = client.post("text?kind=docm", content=(FILES / "docx-ruby.docx").read_bytes())
    assert answer.json()["text"] == "小船停在芦苇丛里过夜。"
