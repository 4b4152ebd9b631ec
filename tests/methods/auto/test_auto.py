import json
import random

import numpy as np
import pytest
from support import EN, NOUNS, ZH, run

import zhaiyao

BODY = ZH.partition("\n\n")[2]


def texts(summary):
    return [sentence.text for sentence in summary.sentences]


@pytest.mark.parametrize("text", [ZH, EN])
@pytest.mark.parametrize(
    "budget", [{"sentences": n} for n in range(1, 9)] + [{"max_chars": 260}, {"ratio": 0.3}], ids=str
)
def test_it_reads_well(text, budget):
    summary = zhaiyao.summarize(text, **budget)
    chosen = {sentence.index: sentence.text for sentence in summary.sentences}
    assert summary.method == "auto"
    assert 0 not in chosen
    assert 1 in chosen
    assert not any(word in summary.text for word in ("示例", "sample"))
    for index, sentence in chosen.items():
        assert index - 1 in chosen or not sentence.startswith(
            ("这", "她", "此外", "不过", "Its", "They", "She", "But")
        )
    assert all(sentence.reason for sentence in summary.sentences)


@pytest.mark.parametrize(
    "junk",
    [
        "9月28日，车辆驶过青屿跨海大桥，岛上居民庆祝大桥正式通车。本报记者 摄\n",
        "图为9月28日正式通车的青屿跨海大桥，连接澜州市区与青屿岛。\n",
        "原标题：青屿跨海大桥正式通车",
        "（原标题：青屿跨海大桥正式通车）",
        "来源：澜州日报",
    ],
)
def test_captions_and_credits_are_left_out(junk):
    assert zhaiyao.summarize(junk + BODY, 1).text.startswith("9月28日上午，连接")


def test_half_a_quotation_is_not_taken():
    text = "大桥今天通车了，居民都很高兴。局长说：“青屿大桥全长八公里。"
    text += "青屿大桥今天通车，青屿居民进城只要十五分钟。”轮渡将保留两班。"
    for count in (1, 2, 3):
        summary = zhaiyao.summarize(text, count).text
        assert summary.count("“") == summary.count("”")


def test_the_title_guides_and_is_not_chosen():
    title = "青屿跨海大桥正式通车！"
    assert title not in zhaiyao.summarize(title + BODY, title=title).text

    def score(summary):
        return next(s.score for s in summary.ranking if "白海豚" in s.text)

    guided = zhaiyao.summarize(BODY, title="为保护中华白海豚 施工单位减少桥墩")
    assert score(guided) > score(zhaiyao.summarize(BODY))
    assert (
        list(zhaiyao.summarize_many([EN, BODY], titles=[None, "为保护中华白海豚 施工单位减少桥墩"]))[1]
        == guided
    )


def odd_corpus(path, count, references=True):
    """Documents whose summary is their last sentence, which the shipped model would never guess."""
    rng = random.Random(count)
    rows = []
    for _ in range(count):
        words = (" ".join(f"{rng.choice(NOUNS)}{rng.randrange(9)}" for _ in range(8)) for _ in range(8))
        sentences = [f"The {sentence}x." for sentence in words]
        rows.append({"raw_text": " ".join(sentences)} | ({"summary": sentences[-1]} if references else {}))
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return rows


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--from-scratch"]])
def test_training_learns_the_users_habit(tmp_path, flags):
    odd_corpus(tmp_path / "train.jsonl", 400)
    done = run("train", tmp_path / "train.jsonl", "-o", tmp_path / "a.model", *flags)
    assert all(name in done.out for name in ("new model", "shipped model", "lead", "40 documents"))
    summarizer = zhaiyao.Summarizer(model=tmp_path / "a.model", sentences=1)
    unseen = odd_corpus(tmp_path / "test.jsonl", 20)
    assert sum(summarizer(row["raw_text"]).text == row["summary"] for row in unseen) >= 18
    assert (summarizer(ZH) == zhaiyao.summarize(ZH, 1)) == (not flags)
    run("train", tmp_path / "train.jsonl", "-o", tmp_path / "b.model", *flags)
    assert (tmp_path / "a.model").read_bytes() == (tmp_path / "b.model").read_bytes()


def test_idf_alone_from_a_corpus_without_references(tmp_path):
    rows = [{"text": "The harbour is calm."}] * 7 + [{"text": "The storm is near."}]
    (tmp_path / "c.json").write_text(json.dumps(rows))
    assert "stays as shipped" in run("train", tmp_path / "c.json", "-o", tmp_path / "m").err
    summary = zhaiyao.summarize("Harbours. Storms. Unheard.", method="tfidf", model=tmp_path / "m")
    assert [s.score for s in summary.ranking] == pytest.approx([np.log(8 / (df + 1)) + 1 for df in (0, 1, 7)])
