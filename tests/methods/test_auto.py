import io
import json
import random
import zipfile

import numpy as np
import pytest
from support import EN, NOUNS, ZH, run

import zhaiyao
from zhaiyao.methods.auto import coverage
from zhaiyao.methods.auto.forecast import Expected
from zhaiyao.models.file import FORMAT, shipped
from zhaiyao.models.network import predict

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


def test_the_network_is_its_formula():
    rng = np.random.default_rng(0)
    first, second, x = (rng.standard_normal(shape, np.float32) for shape in [(5, 8), (2, 6), (7, 700)])
    hidden = np.maximum(first[:, :-1] @ x + first[:, -1:], 0)
    logits = second[:, :-1] @ hidden + second[:, -1:]
    np.testing.assert_allclose(predict([first, second], x), 1 / (1 + np.exp(-logits)), atol=1e-5)


def test_every_sets_expected_hits():
    import numba

    rng = random.Random(0)
    members = [rng.sample(range(20), 6) for _ in range(5)]
    chances = np.array([rng.random() for _ in range(20)], np.float32)
    grams = Expected(np.arange(0, 31, 6), np.ravel(members), np.ones(30), chances)
    hits = np.empty(32, np.float32)
    numba.njit(lambda *a: coverage._expect(*a))(grams, np.arange(5), 5, 0.0, np.zeros(20, np.int64), hits)
    for bits in range(32):
        covered = {gram for n in range(5) if bits >> n & 1 for gram in members[n]}
        assert hits[31] - hits[31 ^ bits] == pytest.approx(chances[list(covered)].sum(), abs=1e-5)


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


def rewritten(change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(shipped().data)) as source, zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            target.writestr(name, change(name, source.read(name)))
    return out.getvalue()


def npy(array):
    np.save(out := io.BytesIO(), array, allow_pickle=True)
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: shipped().data[:-500], "damaged"),
        (lambda: b"\x80\x04not a model", "damaged"),
        (lambda: rewritten(lambda n, data: npy(np.zeros(9)) if "lexicon" in n else data), "damaged"),
        (lambda: rewritten(lambda n, data: npy(np.array([print])) if "sentences" in n else data), "damaged"),
        (
            lambda: rewritten(lambda n, data: json.dumps({"format": FORMAT + 1}) if "json" in n else data),
            "newer",
        ),
    ],
)
def test_a_bad_model_is_refused(tmp_path, make, message):
    (tmp_path / "m").write_bytes(make())
    with pytest.raises(zhaiyao.ZhaiyaoError, match=message):
        zhaiyao.summarize(ZH, model=tmp_path / "m")


def test_the_shipped_model_is_small():
    assert len(shipped().data) < 5_000_000
