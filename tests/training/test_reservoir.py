from collections import Counter
from random import Random

from zhaiyao.training.reservoir import Reservoir


def sample(count, size, random):
    reservoir = Reservoir(size, random)
    for item in range(count):
        reservoir.offer(item)
    return reservoir.items


def test_a_short_stream_is_kept_whole():
    assert sample(3, 5, Random(0)) == [0, 1, 2]


def test_early_and_late_items_are_equally_likely():
    random = Random(0)
    counts = Counter(item for _ in range(2000) for item in sample(10, 3, random))
    assert counts.total() == 6000
    assert all(520 < counts[item] < 680 for item in range(10))
