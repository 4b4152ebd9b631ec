import numpy as np

from zhaiyao.analysis.keys import look_up, table_of


def test_a_table_holds_what_a_dict_would():
    random = np.random.default_rng(0)
    keys = random.integers(1, 40, 300) << 8 | random.integers(253, 256, 300)  # crowded, and near the end
    values = 1 << random.integers(0, 8, 300)
    expected = {7: 0}
    for key, value in zip(keys.tolist(), values.tolist(), strict=True):
        expected[key] = expected.get(key, 0) | value
    assert look_up(table_of(keys, values), np.array(list(expected))).tolist() == list(expected.values())
