"""Sentences made of the very words that the rules for cutting look for, in any order."""

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

import zhaiyao
from zhaiyao.methods.auto.news import aside_words, connectives

WORDS = sorted(
    {word for lists in (aside_words.LISTS, connectives.LISTS) for word in " ".join(lists.values()).split()}
)
CHINESE = st.sampled_from([word for word in WORDS if not word.isascii()]) | st.sampled_from(
    [*"，，、（）“”《》。？7 ", "青屿"]
)
ENGLISH = st.sampled_from(
    [f"{word.replace('_', ' ')} " for word in WORDS if word.isascii()]
) | st.sampled_from([", ", ", ", "-- ", '"', "(", ") ", ". ", "Ann ", "45 ", "A ", "opened "])


@given(
    st.one_of(st.lists(own, min_size=1, max_size=40) for own in (CHINESE, ENGLISH)).map("".join),
    st.integers(1, 60),
)
def test_any_sentence_gives_its_own_words_within_the_limit(text, limit):
    summary = zhaiyao.summarize(text, max_chars=limit, markup="text")
    assert len(summary.text) <= limit
    parts = [part for sentence in summary.sentences for part in sentence.parts]
    assert all(part.text and part.text == text[part.start : part.end] for part in parts)
    assert all(before.end <= after.start for before, after in pairwise(parts))
