"""In how many documents each key occurs."""

import numpy as np

from zhaiyao.jit import Ints


class Frequencies:
    """Counts keys as they stream by, in memory that grows with the distinct ones."""

    def __init__(self) -> None:
        self.documents = 0
        self._keys = np.empty(0, np.int64)
        self._counts = np.empty(0, np.int64)
        self._waiting: list[Ints] = []
        self._waiting_size = 0

    def add(self, keys: Ints, documents: int) -> None:
        """`keys` has each key once for each of the documents that it is in."""
        self.documents += documents
        self._waiting.append(keys)
        self._waiting_size += len(keys)
        if self._waiting_size > max(2_000_000, len(self._keys)):
            self._count_waiting()

    def counts(self) -> tuple[Ints, Ints]:
        """The keys in order, and the count of each."""
        self._count_waiting()
        return self._keys, self._counts

    def _count_waiting(self) -> None:
        weights = np.concatenate([self._counts, np.ones(self._waiting_size)])
        self._keys, places = np.unique(np.concatenate([self._keys, *self._waiting]), return_inverse=True)
        self._counts = np.bincount(places, weights).astype(np.int64)
        self._waiting = []
        self._waiting_size = 0

    def commonest(self, most: int) -> tuple[Ints, Ints]:
        keys, counts = self.counts()
        kept = np.sort(np.argsort(-counts, kind="stable")[:most])
        return keys[kept], counts[kept]
