"""Each function against lists of lists."""

from itertools import chain, pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from zhaiyao.analysis.bounds import group_sums, joined_bounds, take_groups

nested = st.lists(st.lists(st.integers(-9, 9), max_size=4), min_size=1, max_size=5)


def flat(groups):
    return np.array([*chain(*groups)], np.int64), np.cumsum([0, *map(len, groups)])


@given(nested)
def test_group_sums(groups):
    assert group_sums(*flat(groups)).tolist() == list(map(sum, groups))


@given(nested, st.data())
def test_take_groups(groups, data):
    chosen = data.draw(st.lists(st.integers(0, len(groups) - 1), max_size=6))
    values, bounds = flat(groups)
    items, new_bounds = take_groups(bounds, np.array(chosen, np.int64))
    assert [values[items[a:b]].tolist() for a, b in pairwise(new_bounds)] == [groups[n] for n in chosen]


@given(nested, nested)
def test_joined_bounds(first, second):
    assert joined_bounds([flat(first)[1], flat(second)[1]]).tolist() == flat(first + second)[1].tolist()
