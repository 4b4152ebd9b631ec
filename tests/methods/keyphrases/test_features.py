"""Candidates and their features, against the same things counted plainly."""

import math
from collections import Counter

import pytest
from support import random_document

from zhaiyao import Document
from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.languages import ENGLISH
from zhaiyao.methods.keyphrases.features import FEATURES
from zhaiyao.methods.keyphrases.ranking import load_weights, sections
from zhaiyao.methods.keyphrases.words import read_words
from zhaiyao.models.resources import Resources


def plain_occurrences(sentences):
    """For each run of words: its place, the word before and the word after."""
    runs = {}
    place = 0
    for words in sentences:
        padded = [None, *words, None]
        for first in range(len(words)):
            for end in range(first + 1, min(first + 8, len(words)) + 1):
                occurrence = (place + first, padded[first], padded[end + 1])
                runs.setdefault(tuple(words[first:end]), []).append(occurrence)
        place += len(words)
    return {run: found for run, found in runs.items() if len(found) > 1 or len(run) <= 5}


@pytest.mark.parametrize("seed", range(5))
def test_counts_places_and_neighbours(seed):
    text, sentences = random_document(seed, 30)
    flat = [word for words in sentences for word in words]
    batch = Batch([Document(text)], Analyzer(), "en")
    ((_, section),) = sections(batch, read_words(batch), load_weights(Resources(), ENGLISH).lexicon)
    expected = plain_occurrences(sentences)
    runs = [
        tuple(flat[first : first + width]) for first, width in section.candidates[["first", "width"]].tolist()
    ]
    assert sorted(runs) == sorted(expected)
    for run, column in zip(runs, section.x.T, strict=True):
        places, before, after = zip(*expected[run], strict=True)
        count = len(places)
        wanted = {
            "log_count": math.log(count),
            "first_place": places[0] / len(flat),
            "last_place": (places[-1] + len(run) - 1) / len(flat),
            "left_mark": before.count(None) / count,
            "left_edge_share": count / flat.count(run[0]),
            "right_variety": (len(set(after) - {None}) + after.count(None)) / count,
            "right_fixity": (max(Counter(filter(None, after)).values(), default=1) - 1) / count,
            "mean_log_count": sum(math.log(flat.count(word)) for word in run) / len(run),
        }
        assert {name: column[FEATURES.index(name)] for name in wanted} == pytest.approx(wanted, abs=1e-5)
