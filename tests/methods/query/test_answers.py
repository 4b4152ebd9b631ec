"""`summarize(query=)` under `auto`."""

import pytest
from support import EN, ZH

from zhaiyao import compress, summarize, summarize_many, summarize_together

KINDS = (
    "Work on the Elm tunnel began after the floods. The Elm tunnel opened in March 1998. The Elm tunnel cost $40 "
    "million. The Elm tunnel was designed by Ada Lind. The Elm tunnel took three years. It rains often."
)


@pytest.mark.parametrize(
    ("text", "query", "answer"),
    [
        (ZH, "大桥什么时候通车？", "9月28日"),
        (ZH, "大桥有多长？", "8.2公里"),
        (ZH, "大橋有多長？", "8.2公里"),
        (ZH, "为什么减少桥墩？", "白海豚"),
        (KINDS, "When was the Elm tunnel finished?", "1998"),
        (KINDS, "How much was the Elm tunnel?", "$40"),
        (KINDS, "Who built the Elm tunnel?", "Ada Lind"),
        (KINDS, "How long was the work on the Elm tunnel?", "three years"),
    ],
)
def test_the_kind_of_question_picks_the_answer(text, query, answer):
    assert answer in summarize(text, 1, query=query).text
    assert answer in compress(text, query).text


def test_the_scores_are_those_of_compress():
    scores = {s.index: s.score for s in summarize(ZH, query="大桥有多长？").ranking}
    kept = compress(ZH, "大桥有多长？", ratio=0.5).sentences
    assert [s.score for s in kept] == pytest.approx([scores[s.index] for s in kept])


@pytest.mark.parametrize("count", [1, 2, 3, 5, 8])
def test_the_count_is_kept(count):
    assert len(summarize(ZH, count, query="大桥有多长？").sentences) == count
    assert len(summarize(EN, count, query="Why do fishing crews worry?").sentences) == count


@pytest.mark.parametrize("text", [ZH, EN], ids=["zh", "en"])
@pytest.mark.parametrize("query", ["zzzz qqqq", "capital of Peru", "量子纠缠", "what is the", "的", "???"])
@pytest.mark.parametrize("budget", [{"sentences": 3}, {"max_chars": 120}])
def test_a_query_that_matches_nothing_changes_nothing(text, query, budget):
    assert summarize(text, query=query, **budget).to_dict() == summarize(text, **budget).to_dict()


def test_nor_does_it_change_a_summary_of_several():
    texts = [EN, KINDS]
    assert summarize_together(texts, query="zzzz qqqq").text == summarize_together(texts).text


def test_each_document_of_a_batch_has_its_own_query():
    jobs = [(ZH, "大桥有多长？"), (EN, None), ("", "bridge"), (KINDS, "Who built it?"), (EN, "zzzz")]
    texts, queries = zip(*jobs, strict=True)
    together = [summary.to_dict() for summary in summarize_many(texts, queries=queries)]
    assert together == [summarize(text, query=query).to_dict() for text, query in jobs]
