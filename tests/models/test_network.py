import numpy as np

from zhaiyao.models.network import Layers, predict, predict_where


def test_the_network_is_its_formula_on_the_features_that_it_names():
    rng = np.random.default_rng(0)
    first, second, x = (rng.standard_normal(shape, np.float32) for shape in [(5, 8), (2, 6), (9, 700)])
    hidden = np.maximum(first[:, :-1] @ x[[8, 0, 1, 2, 3, 5, 6]] + first[:, -1:], 0)
    logits = second[:, :-1] @ hidden + second[:, -1:]
    network = Layers(list("iabcdfg"), first, second).reading(list("abcdefghi"))
    np.testing.assert_allclose(predict(network, x), 1 / (1 + np.exp(-logits)), atol=1e-5)


def test_examples_that_are_not_wanted_get_zeros():
    rng = np.random.default_rng(1)
    first, second, x = (rng.standard_normal(shape, np.float32) for shape in [(5, 3), (2, 6), (3, 70)])
    network = Layers("ca", first, second).reading("abc")
    for share in (0, 0.2, 1):
        is_wanted = rng.random(70) < share
        assert np.array_equal(predict_where(network, x, is_wanted), predict(network, x) * is_wanted)
