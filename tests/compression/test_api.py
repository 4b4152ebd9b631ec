import json
import re
from itertools import count, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EN, ROOT, ZH, invoke

import zhaiyao
from zhaiyao import ZhaiyaoError, compress, compress_many
from zhaiyao.compression.reranking import SHORTLIST

PASSAGES = [
    "Pavel Orrin is a chemist. He was born in Lisk.",
    "",
    "Norvane makes tidal turbines. It employs 420 people.",
]
QUERY = "How many people does Norvane employ?"
PIECES = [
    *(
        "# Bridge\n",
        "## 大桥\n",
        "- toll\n",
        "1. 收费\n",
        "| toll | 5 |\n",
        "|---|---|\n",
        "```\ntoll = 5\n```\n",
    ),
    *("The bridge has a toll. ", "It is long, and new. ", "But not at night. ", "Tolls are as follows:\n"),
    *(
        "大桥收费20元。",
        "它很长，也很新。",
        "公交车除外。",
        "\n",
        "\n\n",
        " ",
        "…",
        "?",
        "\u200b",
        "😀",
        "X3 ",
    ),
]


def test_passages_keep_their_place_their_title_and_their_offsets():
    result = compress(PASSAGES, QUERY, titles=["Orrin", None, "Norvane"])
    (passage,) = result.passages
    assert (passage.index, passage.title, passage.text) == (2, "Norvane", PASSAGES[2])
    assert [s.document for s in result.sentences] == [2, 2]
    assert all(PASSAGES[2][s.start : s.end] == s.text for s in result.sentences)
    assert passage.score == max(s.score for s in result.sentences)
    assert json.loads(json.dumps(result.to_dict()))["passages"][0]["index"] == 2


def test_a_title_says_what_a_passage_is_about():
    texts = ["The tower is 96 metres tall.", "The tower is 140 metres tall."]
    assert (
        max(compress(texts, "How tall is Elm Tower?", titles=["Oak", "Elm"]).passages, key=score).index == 1
    )
    assert (
        max(compress(texts, "How tall is Elm Tower?", titles=["Elm", "Oak"]).passages, key=score).index == 0
    )


def score(kept):
    return kept.score


@pytest.mark.parametrize("passages", [[], "", ["", " \n"], "……", PASSAGES])
@pytest.mark.parametrize("budget", [{}, {"max_chars": 500}])
def test_nothing_is_returned_where_nothing_answers(passages, budget):
    result = compress(passages, "capital of Peru", **budget)
    assert not result
    assert (result.text, result.passages, result.sentences) == ("", [], [])


def test_a_sentence_that_is_said_again_is_kept_once():
    assert compress([PASSAGES[2]] * 3, QUERY, max_chars=500).text == PASSAGES[2]


def test_a_file_gives_sections(tmp_path):
    path = tmp_path / "rules.md"
    path.write_text("# Travel\n\n## Hotels\n\nThe limit is $150 a night.\n\n## Meals\n\nLunch is not paid.\n")
    best = max(compress(path, "What is the limit for hotels?").sentences, key=score)
    assert (best.text, best.section, best.reason) == (
        "The limit is $150 a night.",
        ("Travel", "Hotels"),
        "evidence",
    )


@settings(max_examples=40)
@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=3),
    st.sampled_from(["bridge toll", "大桥收费多少？", "X3 toll", "?"]),
    st.integers(1, 120),
)
def test_any_text_keeps_to_its_limit_and_its_source(passages, query, limit):
    result = compress(passages, query, max_chars=limit)
    assert len(result.text) <= limit
    places = [(s.document, s.start) for s in result.sentences]
    assert places == sorted(set(places))
    assert all(
        passages[s.document][s.start : s.end] == s.text and 0 <= s.score <= 1 for s in result.sentences
    )
    in_bytes = compress(passages, query, max_chars=limit, length=lambda text: len(text.encode()))
    assert len(in_bytes.text.encode()) <= limit


def test_ratio_and_max_words_are_ceilings():
    assert 0 < len(compress(ZH, "大桥有多长？", ratio=0.2).text) <= 0.2 * len(ZH)
    assert 0 < len(compress(EN, "What did the barrier cost?", max_words=25).text.split()) <= 25
    assert "8.2公里" in compress(ZH, "大桥有多长？", max_words=30).text


@pytest.mark.parametrize("limit", [12, 30, 60, 150])
def test_length_is_exact_with_few_calls(limit):
    calls = []

    def tokens(text):
        calls.append(text)
        return len(re.findall(r"\w{1,4}|[^\w\s]|\n+", text)) + 2

    text = compress(EN, "What did the barrier cost?", max_words=limit, length=tokens).text
    assert len(calls) <= 6
    assert text in calls
    assert "cost" in text
    assert tokens(text) <= limit


class CrossEncoder:
    """Shaped like that of sentence-transformers."""

    def predict(self, sentences, batch_size=32):
        return [float("Oak" in text) for _, text in sentences]


def prefers_oak(query, texts):
    assert len(texts) == SHORTLIST
    return [1000.0 * ("Oak" in text) for text in texts]


@pytest.mark.parametrize("rerank", [prefers_oak, CrossEncoder(), CrossEncoder().predict])
def test_rerank_reorders_the_best_few(rerank):
    passages = [f"The tower is {100 + n} metres tall." for n in range(30)]
    titles = ["Oak" if n == 5 else "Elm" for n in range(30)]
    options = {"query": "How tall is the tower?", "titles": titles, "max_chars": 30}
    assert compress(passages, **options).passages[0].index != 5
    (passage,) = compress(passages, rerank=rerank, **options).passages
    assert passage.index == 5
    assert 0 < passage.score < 1


def test_rerank_does_not_lower_a_second_hop():
    passages = [
        "Norvane's founder is Ilse Brandvold.",
        "Ilse Brandvold is from Tromvik.",
        "Pavel is from Lisk.",
    ]
    query = "Where is the founder of Norvane from?"

    def rerank(query, texts):
        return [-float("Tromvik" in text) for text in texts]

    assert compress(passages, query, rerank=rerank).passages[1] == compress(passages, query).passages[1]


def test_rerank_is_not_called_where_nothing_answers():
    assert not compress(PASSAGES, "capital of Peru", rerank=lambda query, texts: 1 / 0)


@pytest.mark.slow
def test_many_are_lazy_in_order_and_the_same_as_one_by_one():
    lists = [PASSAGES, ZH, [EN, ZH], []]
    queries = [QUERY, "大桥有多长？", "What did the barrier cost?", "anything"]
    expected = [compress(*job, max_chars=90) for job in zip(lists, queries, strict=True)]
    assert list(compress_many(lists, queries, max_chars=90, workers=2)) == expected
    endless = compress_many((" " * 50_000 for _ in count()), (QUERY for _ in count()), workers=1)
    assert [result.text for result in islice(endless, 2)] == ["", ""]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: compress(PASSAGES, " "), "needs a query"),
        (lambda: compress(PASSAGES, 5), "query is int"),
        (lambda: compress([None], QUERY), "Text 0 is NoneType"),
        (lambda: compress(None, QUERY), "Text 0 is NoneType"),
        (lambda: compress(PASSAGES, QUERY, titles=["one"]), "one item for each"),
        (lambda: compress(PASSAGES, QUERY, sentences=2), "sentences"),
        (lambda: compress(PASSAGES, QUERY, max_chars=0), "max_chars"),
        (lambda: compress(PASSAGES, QUERY, max_chars=[5]), "max_chars"),
        (lambda: compress(PASSAGES, QUERY, max_chars=5, max_words=5), "not both"),
        (lambda: compress(PASSAGES, QUERY, language="klingon"), "language"),
        (lambda: compress([], QUERY, language="klingon"), "language"),
        (lambda: compress(PASSAGES, QUERY, length=len), "measures a limit"),
        (lambda: compress(PASSAGES, QUERY, max_words=9, length=str.split), "must return a count"),
        (lambda: compress(PASSAGES, QUERY, rerank="a model's name"), "rerank takes"),
        (lambda: compress(PASSAGES, QUERY, rerank=lambda query, texts: [0.5] * 99), "finite number"),
        (lambda: compress_many([PASSAGES], QUERY), "queries"),
        (lambda: list(compress_many([PASSAGES], [QUERY, QUERY])), "one item for each"),
    ],
)
def test_mistakes_are_explained(call, message):
    with pytest.raises(ZhaiyaoError, match=message):
        call()


def test_the_command_names_the_file_and_prints_json():
    files = [ROOT / "examples/article.en.txt", ROOT / "examples/article.zh.txt"]
    heading, *lines = invoke("compress", *files, "-q", "大桥有多长？").out.splitlines()
    assert "article.zh" in heading
    assert "8.2公里" in "".join(lines)
    fields = json.loads(invoke("compress", *files, "-q", "大桥有多长？", "--max-chars", 60, "--json").out)
    assert fields["text"] == zhaiyao.compress(files, "大桥有多长？", max_chars=60).text
    refused = invoke("compress", *files, "-q", "capital of Peru")
    assert (refused.returncode, refused.out) == (0, "")


def test_each_fact_is_cited_under_its_own_page():
    query = "What was the revenue, and how long do the gates take to close?"
    (passage,) = compress(ROOT / "examples/report.pdf", query, max_chars=600).passages
    stretches = re.findall(r"\[report \(p\. (\d)\) > [^]]+\]\n([^[]+)", passage.cited("report"))
    pages = {
        fact: page for page, text in stretches for fact in ("£18.4 million", "25 minutes") if fact in text
    }
    assert pages == {"£18.4 million": "1", "25 minutes": "3"}
    assert "".join(text for _, text in stretches).split() == passage.text.split()
