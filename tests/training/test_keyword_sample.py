"""`train` on a corpus that has keywords."""

import json
import random

import pytest
from support import NOUNS, ZH, invoke

import zhaiyao
from zhaiyao import Document
from zhaiyao.training.keyword_sample import keywords_in


def article(rng):
    """Its keyword is the last thing that it mentions, which the shipped model would not guess."""
    *nouns, keyword = rng.sample(NOUNS, 7)
    sentences = [f"The {a} is beside the {b}." for a, b in zip(nouns, nouns[1:] + nouns[:1], strict=True)]
    return " ".join(sentences) + f" We saw a {keyword}.", keyword


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--from-scratch"]])
def test_it_learns_the_users_kind_of_keyword(tmp_path, options):
    rng = random.Random(0)
    rows = [{"text": text, "Keywords": f"{word}; absent"} for text, word in (article(rng) for _ in range(60))]
    (tmp_path / "corpus.jsonl").write_text("\n".join(map(json.dumps, rows)))
    done = invoke("train", tmp_path / "corpus.jsonl", "-o", tmp_path / "my.model", *options)
    assert "keywords was fitted on the 60 documents" in done.err
    trained = zhaiyao.Summarizer(model=tmp_path / "my.model")
    unseen = [article(rng) for _ in range(20)]
    assert sum(zhaiyao.keywords(text, 1)[0].text == word for text, word in unseen) <= 5
    assert sum(trained.keywords(text, 1)[0].text == word for text, word in unseen) >= 18
    assert "青屿跨海大桥" in [keyword.text for keyword in trained.keywords(ZH, 3)]


def test_too_few_keywords_leave_the_part_as_shipped(tmp_path):
    (tmp_path / "corpus.jsonl").write_text(json.dumps({"text": ZH, "keywords": ["轮渡"]}))
    assert zhaiyao.train(tmp_path / "corpus.jsonl", tmp_path / "my.model").keyword_examples == 0


@pytest.mark.parametrize(
    "cell", [["轮渡", "台风"], "轮渡；台风", "轮渡, 台风,", "轮渡、台风", "轮渡 台风", "['轮渡', '台风']"]
)
def test_a_cell_may_part_its_keywords_in_any_usual_way(cell):
    assert keywords_in(Document("", fields={"关键词": cell})) == ["轮渡", "台风"]


@pytest.mark.parametrize("cell", [None, 3.5, "", [None, " "], {"a": 1}])
def test_a_cell_with_no_keywords(cell):
    assert keywords_in(Document("", fields={"keywords": cell})) == []
