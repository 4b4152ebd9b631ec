import pytest

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.analysis.phrases import phrase_table, phrases_at
from zhaiyao.document import Document


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize(
    ("text", "flags"), [("事故", 1), ("故事", 0), ("故意", 2), ("no one", 4), ("one no", 0)]
)
def test_a_phrase_matches_only_in_its_own_order(text, flags):
    table = phrase_table([("事故", 1), ("故意", 2), ("no_one", 4), ("one_day", 8)])
    batch = Batch([Document(text)], Analyzer())
    assert phrases_at(batch.characters.folded, batch.tokens, table, 0, 2, 15).longest == flags
