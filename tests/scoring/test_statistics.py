import numpy as np
import pytest
from scipy import stats

import zhaiyao
from zhaiyao.scoring import statistics


@pytest.mark.parametrize("n", [150, statistics.LARGE])
def test_statistics_agree_with_scipy(n):
    a, b = np.random.default_rng(1).beta(2, 5, (2, n))
    b += a.mean() - b.mean() + 0.4 / np.sqrt(n)
    ours = zhaiyao.paired_test(a, b)
    interval = stats.bootstrap(
        [a - b], np.mean, n_resamples=999, method="percentile", rng=0
    ).confidence_interval
    assert (ours.mean, ours.std) == pytest.approx((np.mean(a - b), stats.tstd(a - b)))
    assert (ours.low, ours.high) == pytest.approx(interval, abs=0.1 * (ours.high - ours.low))
    assert ours.p_value == pytest.approx(stats.ttest_rel(a, b).pvalue, abs=0.01)
    assert zhaiyao.paired_test(a, b) == ours
    assert zhaiyao.paired_test(a, a).p_value == 1


def test_holm():
    assert statistics.holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


@pytest.mark.parametrize("seed", [-1, 0.5, "one"])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(zhaiyao.ZhaiyaoError, match="seed must be"):
        zhaiyao.paired_test([1, 2], [2, 4], seed)
    with pytest.raises(zhaiyao.ZhaiyaoError, match="seed must be"):
        zhaiyao.rouge("a", "a").aggregate(seed)
