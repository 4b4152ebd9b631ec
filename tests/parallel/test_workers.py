import pytest

from zhaiyao import parallel


@pytest.mark.parametrize("cores, workers, threads", [(2, 2, 3), (8, 2, 2), (2, 1, 1), (1, 1, 1)])
def test_a_spare_thread_takes_no_further_core(monkeypatch, cores, workers, threads):
    monkeypatch.setattr(parallel, "worker_count", lambda _: cores)
    assert parallel.with_spare_thread(workers) == threads
