"""A uniform random sample of a stream whose length is not known."""

from random import Random
from typing import Generic, TypeVar

T = TypeVar("T")


class Reservoir(Generic[T]):
    """Reservoir sampling (Algorithm R). Until it is full, it keeps every item, in order."""

    def __init__(self, size: int, random: Random) -> None:
        self.items: list[T] = []
        self._size = size
        self._random = random
        self._offered = 0

    def offer(self, item: T) -> None:
        self._offered += 1
        if len(self.items) < self._size:
            self.items.append(item)
        elif (place := self._random.randrange(self._offered)) < self._size:
            self.items[place] = item
