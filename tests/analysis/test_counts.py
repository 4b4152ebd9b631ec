from collections import Counter
from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from zhaiyao.analysis.counts import count

# These keys all want one slot of any table, and 0 is EMPTY.
KEYS = st.one_of(st.integers(0, 9), st.integers(0, 9).map(lambda n: n << 40))


@given(st.lists(st.lists(st.lists(KEYS, max_size=30), max_size=4), min_size=1, max_size=4))
def test_counts_are_those_of_a_counter(documents):
    sentences = [sentence for document in documents for sentence in document]
    keys = np.array([key for sentence in sentences for key in sentence], np.int64)
    word_bounds = np.cumsum([0, *map(len, sentences)])
    matrix, column_keys, firsts = count(keys, word_bounds, np.cumsum([0, *map(len, documents)]))
    for sentence, (first, end) in zip(sentences, pairwise(matrix.rows), strict=True):
        found = zip(column_keys[matrix.columns[first:end]], matrix.values[first:end], strict=True)
        assert list(found) == list(Counter(filter(None, sentence)).items())
    for document, (first, end) in zip(documents, pairwise(matrix.column_bounds), strict=True):
        in_order = dict.fromkeys(key for sentence in document for key in sentence if key)
        assert column_keys[first:end].tolist() == keys[firsts[first:end]].tolist() == list(in_order)
