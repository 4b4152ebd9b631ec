"""Questions in other words than their passages'.

Those of the corpora were mostly written with the passage in sight, and copy its words. Users' are not.
"""

import random
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import rjieba

from zhaiyao.analysis.characters import fold
from zhaiyao.methods.query.evidence.features import Vocabulary
from zhaiyao.training.question_words import tokens_of
from zhaiyao.training.questions import Case

_CONTENT_WORD = re.compile("[a-z]{3,}|[一-鿿]{2}")
_MOST_WORDS = 6000
_PASSAGES = 1500
_LEAST_IDF = 2.0
_LEAST_RECALL = 0.55  # under this, a word says what kind of answer is wanted
_NEIGHBOURS = 6
# What becomes of each content word. A stranger stands for a synonym that the word vectors do not know.
_FATES = {"kept": 0.5, "neighbour": 0.27, "stranger": 0.05, "dropped": 0.18}


class Rewording:
    """It knows the commonest words of one source."""

    def __init__(self, cases: Sequence[Case], vocabulary: Vocabulary) -> None:
        lexicon = vocabulary.lexicon
        texts = dict.fromkeys(case.passages[0].text for case in cases[:_PASSAGES])
        counts = Counter(word for text in texts for word in _words(text) if _CONTENT_WORD.fullmatch(word))
        words = [word for word, _ in counts.most_common(_MOST_WORDS)]
        tokens = tokens_of(words, lexicon)
        rows = tokens.words[tokens.bounds[:-1]]
        recalls = np.minimum.reduceat(vocabulary.question_words.recalls[tokens.rows], tokens.bounds[:-1])
        is_content = (rows > 0) & (lexicon.idf[rows] > _LEAST_IDF) & (recalls > _LEAST_RECALL)
        self._words = [words[w] for w in np.flatnonzero(is_content)]
        rows = rows[is_content]
        vectors = lexicon.vectors[rows] * lexicon.scales[rows, None]
        cosines = np.where(rows[:, None] == rows, -1, vectors @ vectors.T)
        nearest = (-cosines).argpartition(_NEIGHBOURS, axis=1)[:, :_NEIGHBOURS]
        self._neighbours = dict(zip(self._words, np.sort(nearest).tolist(), strict=True))

    def __call__(self, query: str, rng: random.Random) -> str:
        return "".join(self._replaced(word, rng) for word in _words(query))

    def _replaced(self, word: str, rng: random.Random) -> str:
        (fate,) = rng.choices(list(_FATES), list(_FATES.values()))
        if word not in self._neighbours:
            is_rare = len(word) > (5 if word.isascii() else 2)  # such as a name, which goes without saying
            return "" if is_rare and fate == "dropped" else word
        if fate == "neighbour":
            return self._words[rng.choice(self._neighbours[word])]
        if fate == "stranger":
            return rng.choice(self._words)
        return word if fate == "kept" else ""


def _words(text: str) -> list[str]:
    """They join up to the folded text."""
    words: list[str] = rjieba.cut(fold(text))
    return words
