"""What a ranker is given: a batch of documents as arrays, each made when it is first needed."""

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import DIGIT
from zhaiyao.analysis.counts import Sparse, count
from zhaiyao.analysis.language import LANGUAGES
from zhaiyao.analysis.similarity import Vectors, vectors
from zhaiyao.jit import Floats, Ints
from zhaiyao.lazy import lazy
from zhaiyao.models.resources import Knowledge


class Documents:
    def __init__(self, text: Batch, knowledge: Knowledge, titles: Batch | None = None) -> None:
        self.text = text
        self.titles = titles  # one for each document, or None if none has any
        self.bounds = text.sentences.bounds  # document d has the sentences bounds[d] : bounds[d + 1]
        self.knowledge = knowledge
        self._vectors: dict[tuple[str, bool], Vectors] = {}

    @lazy
    def sizes(self) -> Ints:
        """The count of sentences in each document."""
        return self.bounds[1:] - self.bounds[:-1]

    @lazy
    def owners(self) -> Ints:
        """The document of each sentence."""
        return np.arange(len(self.sizes)).repeat(self.sizes)

    @lazy
    def positions(self) -> Ints:
        """The place of each sentence in its document."""
        return np.arange(self.bounds[-1]) - self.bounds[self.owners]

    @lazy
    def _counted(self) -> tuple[Sparse, Ints]:
        return count(self.text.terms, self.text.words.bounds, self.bounds)

    @property
    def counts(self) -> Sparse:
        return self._counted[0]

    @property
    def first_words(self) -> Ints:
        """For each column, the first word that has its term."""
        return self._counted[1]

    @lazy
    def keys(self) -> Ints:
        """For each column."""
        return self.text.terms[self.first_words]

    @lazy
    def idf(self) -> Floats:
        """For each column."""
        keys = self.keys
        languages = self.text.languages.repeat(np.diff(self.counts.vocabularies))
        idf = np.empty(len(keys))
        for language in set(self.text.languages.tolist()):
            own = languages == language
            idf[own] = self.knowledge.idf(LANGUAGES[language])(keys[own])
        return idf

    @lazy
    def tfidf(self) -> Sparse:
        return self.counts.with_values(self.counts.values * self.idf[self.counts.columns])

    @lazy
    def meaning(self) -> Vectors:
        assert self.knowledge.embedder
        return vectors(self.knowledge.embedder.matrix(self.text), "cosine")

    def vectors(self, measure: str, weighted: bool = False) -> Vectors:
        """Of counts, or of TF-IDF if `weighted`. The user's embeddings, if there are any, stand in for both."""
        if self.knowledge.embedder:
            return self.meaning
        if (measure, weighted) not in self._vectors:
            self._vectors[measure, weighted] = vectors(self.tfidf if weighted else self.counts, measure)
        return self._vectors[measure, weighted]

    @lazy
    def digit_shares(self) -> Floats:
        """For each sentence, the share of its words' characters that are in numbers."""
        words, kinds = self.text.words, self.text.characters.kinds
        lengths = words.ends - words.starts
        totals = np.cumsum(
            np.pad([lengths * (kinds[words.starts] == DIGIT), lengths], ((0, 0), (1, 0))), axis=1
        )
        digits, characters = np.diff(totals[:, words.bounds])
        return digits / np.maximum(characters, 1)

    def rescaled(self, scores: Floats) -> Floats:
        """Each document's scores, from 0 for its worst to 1 for its best."""
        least, most = np.full(len(self.sizes), np.inf), np.full(len(self.sizes), -np.inf)
        np.minimum.at(least, self.owners, scores)
        np.maximum.at(most, self.owners, scores)
        return (scores - least[self.owners]) / np.maximum(most - least, 1e-9)[self.owners]
