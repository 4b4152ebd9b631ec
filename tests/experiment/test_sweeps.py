import itertools

import numpy as np
import pytest

import zhaiyao
from zhaiyao.experiment.ranges import parse_range


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1..3", [1, 2, 3]),
        ("0.4..0.6", [0.4, 0.5, 0.6]),
        ("0..1/0.5", [0, 0.5, 1]),
        ("1e-1..1e-3", [0.1, 0.01, 0.001]),
        ("5e-3..1e-1", [0.005, 0.05]),
        ("1e-1..5e-3", [0.1, 0.01]),
        ("1e30..2e30/1e30", [10**30, 2 * 10**30]),
        ("on, ../off", ["on", "../off"]),
    ],
)
def test_ranges(text, values):
    assert parse_range(text) == values


@pytest.mark.slow
def test_a_sweep_segments_once_and_checks_its_winner_on_other_documents(corpus, tmp_path, monkeypatch):
    from zhaiyao.analysis.words import Segmenter

    (tmp_path / "stop.txt").write_text("大桥\n居民\n", "utf-8")
    segmented = []
    segment = Segmenter.__call__
    monkeypatch.setattr(
        Segmenter, "__call__", lambda *a: segmented.append(len(a[2].bounds) - 1) or segment(*a)
    )
    monkeypatch.setattr("zhaiyao.experiment.bench.Bench.microseconds", lambda *_: None)
    vary = {"sentences": "1..3", "stopwords": ["default", "none", tmp_path / "stop.txt"]}
    result = zhaiyao.sweep(corpus, "wsrank", vary).result
    assert sum(segmented) == 40
    (sweep,) = result.sweeps
    assert [tuple(p.settings.values()) for p in sweep.points] == list(
        itertools.product([1, 2, 3], map(str, vary["stopwords"]))
    )
    means = [point.scores["rouge1 char"].mean for point in sweep.points]
    assert len(set(means)) > 3
    assert sweep.winner == np.argmax(means)
    whole = zhaiyao.compare(corpus, "wsrank", **sweep.points[sweep.winner].settings).result.systems[1]
    assert (28 * max(means) + 12 * sweep.held_out.mean) / 40 == pytest.approx(
        whole.scores["rouge1 char"].f1.mean
    )


@pytest.mark.slow
def test_a_sweep_table_says_which_documents_it_is_on(corpus):
    assert "on the 28 tuning documents of 40" in zhaiyao.sweep(corpus, "lsa", {"k": "1..2"}).to_text()
