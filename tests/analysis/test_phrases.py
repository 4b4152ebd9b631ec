import pytest
from hypothesis import given
from hypothesis import strategies as st

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.analysis.phrases import may_start, phrase_table, phrases_at
from zhaiyao.document import Document


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize(
    ("text", "flags"), [("事故", 1), ("故事", 0), ("故意", 2), ("no one", 4), ("one no", 0)]
)
def test_a_phrase_matches_only_in_its_own_order(text, flags):
    table = phrase_table([("事故", 1), ("故意", 2), ("no_one", 4), ("one_day", 8)])
    batch = Batch([Document(text)], Analyzer())
    assert phrases_at(batch.characters.folded, batch.tokens, table, 0, 2, 15).longest == flags


@pytest.mark.filterwarnings("ignore:overflow")
@given(st.lists(st.text("甲乙丙", min_size=1, max_size=3), min_size=1), st.text("甲乙丙丁，", min_size=1))
def test_the_quick_test_misses_no_phrase(phrases, text):
    table = phrase_table((phrase, 1) for phrase in phrases)
    tokens = Batch([Document(text)], Analyzer()).tokens
    for t, start in enumerate(tokens.starts):
        assert may_start(table, tokens.keys, t) or not text.startswith(tuple(phrases), start - 1)
