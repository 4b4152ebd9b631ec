import pickle

import numpy as np
from support import ZH

import zhaiyao
from zhaiyao.analysis.excerpts import Excerpts
from zhaiyao.blocks import Block
from zhaiyao.selection.ranking import Ranking
from zhaiyao.selection.rendering import render


def with_cuts(marked):
    """The summary of one sentence without what stands between bars."""
    pieces = marked.split("|")
    edges = 1 + np.cumsum([0, *map(len, pieces)])
    summarizer = zhaiyao.Summarizer()
    batch = summarizer.analyze(["".join(pieces)], summarizer.options)
    parts = np.array([0, len(edges) // 2])
    excerpts = Excerpts(np.array([0]), np.array([False]), parts, edges[::2].copy(), edges[1::2].copy())
    return render(batch, "auto", Ranking(np.ones(1)), excerpts).summaries(batch.documents)[0]


def test_a_sentence_with_something_cut_out():
    summary = with_cuts("大桥|（记者 林小禾）|今天通车。")
    (sentence,) = summary.sentences
    assert summary.text == "大桥今天通车。"
    assert sentence.text == summary.source
    assert [summary.source[part.start : part.end] for part in sentence.parts] == ["大桥", "今天通车。"]
    assert summary.to_dict()["sentences"][0]["parts"][1] == {"text": "今天通车。", "start": 10, "end": 15}
    assert with_cuts("The bridge| (pictured) |opened| (left)|.").text == "The bridge opened."


def test_a_field_that_says_nothing_is_left_out():
    summary = zhaiyao.summarize("The bridge opened.", method="lead")
    assert set(summary.to_dict()["sentences"][0]) == {"text", "start", "end", "index", "paragraph", "score"}
    assert summary.sentences[0].parts == (zhaiyao.Span("The bridge opened.", 0, 18),)


def paged(*blocks):
    text = ""
    made = []
    for kind, content, fields in blocks:
        made.append(Block(kind, len(text), len(text) + len(content), **fields))
        text += content + "\n\n"
    return zhaiyao.Document(text, blocks=made)


REPORT = paged(
    ("heading", "1. Ports", {"level": 1, "page": 1}),
    ("paragraph", "Cargo grew by *8%*. The new quay will", {"page": 1}),
    ("paragraph", "open in May. Tugs are on order.", {"page": 2, "continues": True}),
    ("furniture", "Annual Review. Page 2", {"page": 2}),
    ("heading", "Rail", {"level": 2, "page": 2}),
    ("code", "if late:\n    wait()", {"page": 2}),
    ("heading", "Schools", {"level": 1, "page": 3}),
    ("paragraph", "Fifteen schools were built.", {"page": 3}),
)


def test_sentences_know_their_section_and_page():
    summary = zhaiyao.summarize(REPORT, 9)
    assert (
        summary.text
        == "Cargo grew by *8%*. The new quay will open in May. Tugs are on order.\nFifteen schools were built."
    )
    assert [(s.section, s.page) for s in summary.sentences] == [
        (("1. Ports",), 1),
        (("1. Ports",), 1),
        (("1. Ports",), 2),
        (("Schools",), 3),
    ]


def test_markdown():
    assert zhaiyao.summarize(REPORT, 99, method="lead").to_markdown().split("\n") == [
        "# 1. Ports",
        "",
        "- Cargo grew by \\*8%\\*. (p. 1)",
        "- The new quay will open in May. (p. 1)",
        "- Tugs are on order. (p. 2)",
        "",
        "## Rail",
        "",
        "- (p. 2)",
        "",
        "      if late:",
        "          wait()",
        "",
        "# Schools",
        "",
        "- Fifteen schools were built. (p. 3)",
    ]
    spoken = paged(("paragraph", "We will build on the island.", {"time": 3725.5}))
    assert zhaiyao.summarize(spoken).to_markdown() == "- We will build on the island. (1:02:05)"


def test_a_pickled_summary_holds_nothing_of_the_rest_of_its_batch():
    summarizer = zhaiyao.Summarizer()
    batch = summarizer.analyze(["The secret is in the other document.", ZH], summarizer.options)
    summary = summarizer.summaries(batch, summarizer.options)[1]
    data = pickle.dumps(summary)
    assert b"secret" not in data
    assert pickle.loads(data) == summary == summarizer(ZH)
