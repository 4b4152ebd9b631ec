import json
import random

import pytest

import zhaiyao

THINGS = "图书馆 体育场 医院 码头 公园 学校 剧场 市场".split()
MOTTO = "山高水长，城市与你同行。"  # furniture of one site, which reads like prose


def labelled(seed):
    """An article whose main news is its last sentence."""
    rng = random.Random(seed)
    background = [
        f"澜州{thing}去年接待了{rng.randrange(10, 99)}万名市民。" for thing in rng.sample(THINGS, 3)
    ]
    news = f"新建的青屿{rng.choice(THINGS)}定于{rng.randrange(1, 28)}日启用"
    background.insert(rng.randrange(3), MOTTO)
    text = "".join(background) + news + "。"
    start = text.index(MOTTO)
    return {
        "text": text,
        "furniture": [[start, start + len(MOTTO)]],
        "main": [[text.index(news), len(text) - 1]],
    }


def corpus(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.mark.slow
def test_a_sites_own_furniture_and_main_news_are_learned(tmp_path):
    done = zhaiyao.train(corpus(tmp_path / "c.jsonl", map(labelled, range(200))), tmp_path / "m")
    assert (done.with_furniture, done.with_main) == (200, 200)
    unseen = [labelled(seed)["text"] for seed in range(200, 210)]
    trained = zhaiyao.Summarizer(model=tmp_path / "m")
    assert any(MOTTO in zhaiyao.summarize(text, 9).text for text in unseen)
    assert not any(MOTTO in trained(text, 9).text for text in unseen)
    assert sum("启用" in trained(text, max_chars=22).text for text in unseen) >= 9


@pytest.mark.slow
def test_from_scratch_it_needs_no_shipped_weights(tmp_path):
    rows = [row | {"summary": row["text"][slice(*row["main"][0])]} for row in map(labelled, range(200))]
    zhaiyao.train(corpus(tmp_path / "c.jsonl", rows), tmp_path / "m", from_scratch=True)
    summary = zhaiyao.summarize(labelled(999)["text"], 9, model=tmp_path / "m")
    assert [omission.text for omission in summary.omissions] == [MOTTO]


@pytest.mark.parametrize(
    ("furniture", "message"), [([[5, 900]], "no span of"), ([[3, 3]], "no span of"), ([1, 2], "pairs")]
)
def test_bad_offsets_are_refused(tmp_path, furniture, message):
    with pytest.raises(zhaiyao.ZhaiyaoError, match=message):
        zhaiyao.train(corpus(tmp_path / "c.jsonl", [labelled(0) | {"furniture": furniture}]), tmp_path / "m")
    assert not (tmp_path / "m").exists()
