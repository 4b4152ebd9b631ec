import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from zhaiyao.scoring.extractiveness import mean_of, measure_pairs


def fragments(summary, article):
    """The greedy procedure of Grusky et al., written plainly. Gives their lengths."""
    i = 0
    while i < len(summary):
        longest = j = 0
        while j < len(article):
            length = 0
            while i + length < len(summary) and article[j + length :][:1] == [summary[i + length]]:
                length += 1
            longest = max(longest, length)
            j += max(length, 1)
        yield longest
        i += max(longest, 1)


def novel(summary, article, n):
    ours, theirs = ({tuple(text[i : i + n]) for i in range(len(text) - n + 1)} for text in (summary, article))
    return len(ours - theirs) / len(ours) if ours else np.nan


tokens = st.sampled_from(["山", "水", "a", "bay"])


@given(
    st.lists(st.tuples(st.lists(tokens, min_size=1, max_size=12), st.lists(tokens, max_size=30)), max_size=4)
)
def test_against_the_definitions(pairs):
    rows = measure_pairs(
        [" ".join(summary) for summary, _ in pairs], [" ".join(article) for _, article in pairs]
    )
    for row, (summary, article) in zip(rows, pairs, strict=True):
        lengths = np.array(list(fragments(summary, article)))
        expected = [total / len(summary) for total in (lengths.sum(), lengths @ lengths, len(article))]
        np.testing.assert_allclose(row, [*expected, *(novel(summary, article, n) for n in (1, 2, 3))])


def test_a_summary_too_short_for_a_figure_is_left_out_of_its_mean():
    found = mean_of(measure_pairs(["大桥通航", "", "桥"], ["大桥今天通车"] * 3))
    assert (found.coverage, found.novel_bigrams) == pytest.approx((7 / 8, 2 / 3))
