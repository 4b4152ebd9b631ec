"""Whether a job is compiled is settled before its slow part runs as plain Python."""

import pytest
from support import EN

import zhaiyao
from zhaiyao.jit import workload
from zhaiyao.scoring import numbering, scorer


class Compiles(Exception):
    pass


class FirstRun(workload.Workload):
    """With nothing in the cache. It stops the job at the point where compiling would start."""

    def expect(self, characters):
        super().expect(characters)
        if self.repays_compiling(scorer.common_subsequence):
            raise Compiles


@pytest.fixture(autouse=True)
def first_run(monkeypatch):
    monkeypatch.setattr(workload, "_is_cached", lambda kernel: False)
    monkeypatch.setattr(workload, "_chosen_mode", lambda: "")
    shared = FirstRun()
    for module in (numbering, scorer):
        monkeypatch.setattr(module, "WORKLOAD", shared)


def test_a_few_hundred_pairs_do_not_wait_for_the_compiler():
    scores = zhaiyao.rouge_many([EN[:300]] * 200, [EN[:300]] * 200, workers=1)
    assert scores["rougeL"].f1.min() == 1


def test_a_corpus_is_compiled_for_before_its_first_batch(monkeypatch):
    monkeypatch.setattr(scorer, "_score_batch", None)
    with pytest.raises(Compiles):
        zhaiyao.rouge_many([EN[:300]] * 10_000, [EN[:300]] * 10_000)


@pytest.mark.parametrize(("metric", "words"), [("rougeL", 30_000), ("rougeLsum", 4000)])
def test_one_long_pair_is_compiled_for(metric, words):
    with pytest.raises(Compiles):
        zhaiyao.rouge("a " * words, "a " * words, [metric])
