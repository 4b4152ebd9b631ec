"""What a method is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.counts import Sparse
from zhaiyao.analysis.similarity import Measure, Vectors, vectors
from zhaiyao.jit import Floats
from zhaiyao.lazy import lazy
from zhaiyao.models.resources import Resources
from zhaiyao.options import Options

Length = Callable[[str], float]


@dataclass
class Task:
    """A batch, with what the caller asked of it. Whatever needs the resources is made when it is first used."""

    batch: Batch
    options: Options
    resources: Resources
    queries: Sequence[str | None] = ()  # one for each document, or none at all
    length: Length | None = None  # the user's own measure of a text

    def on(self, batch: Batch) -> "Task":
        """The same task, on another view of the documents."""
        return Task(batch, self.options, self.resources, self.queries, self.length)

    @lazy
    def idf(self) -> Floats:
        """The IDF of each column of the batch's counts."""
        matrix, keys, _ = self.batch.counts
        idf = np.empty(len(keys))
        for language, first, end in self.batch.runs:
            own = slice(matrix.column_bounds[first], matrix.column_bounds[end])
            idf[own] = self.resources.idf(language.model).under(language.stemmer)(keys[own])
        return idf

    @lazy
    def tfidf(self) -> Sparse:
        counts = self.batch.counts.matrix
        return counts.with_values(counts.values * self.idf[counts.columns])

    @lazy
    def embeddings(self) -> Vectors | None:
        embedder = self.resources.embedder
        return vectors(embedder.matrix(self.batch), "cosine") if embedder else None

    def vectors(self, measure: Measure, weighted: bool = False) -> Vectors:
        """Sentence vectors: the user's embeddings if there are any; else TF-IDF if `weighted`, or counts."""
        return self.embeddings or vectors(self.tfidf if weighted else self.batch.counts.matrix, measure)
