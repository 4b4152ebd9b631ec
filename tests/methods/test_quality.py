"""A floor under each method's ROUGE, about half a point below where it stands."""

import pytest
from support import SHARED, needs_corpora

import zhaiyao
from zhaiyao.methods import METHODS

pytestmark = pytest.mark.slow

ORDER = "auto lead tfidf textrank lsa wsrank textrank-ext lexrank pacsum luhn edmundson sumbasic kl".split()
FLOORS = {
    "zh/rfi": [36.6, 35.7, 32.5, 34.6, 32.3, 34.8, 36.4, 35.1, 36.3, 33.9, 34.7, 33.5, 35.3],
    "zh/peoples-daily": [38.8, 32.5, 29.9, 34.7, 29.0, 34.5, 35.7, 34.3, 35.8, 32.2, 31.7, 31.4, 35.5],
    "en/dailymail": [42.1, 38.6, 33.5, 35.2, 33.9, 34.9, 37.8, 34.8, 38.4, 35.7, 34.6, 34.2, 37.5],
}


@needs_corpora
@pytest.mark.parametrize("name", FLOORS)
def test_no_method_has_got_worse(name):
    floors = dict(zip(ORDER, FLOORS[name], strict=True))
    result = zhaiyao.compare(
        SHARED / f"{name}.dev.jsonl.gz", METHODS, metrics="rouge1", units="char", titles=False
    ).result
    means = {system.name: 100 * system.scores["rouge1 char"].f1.mean for system in result.systems}
    assert {method: mean for method, mean in means.items() if mean < floors[method]} == {}
