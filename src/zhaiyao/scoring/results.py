"""What `rouge` and `rouge_many` return."""

from collections.abc import Iterator, Mapping
from typing import Generic, NamedTuple, TypeVar

import msgspec
import numpy as np

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.jit import Floats
from zhaiyao.scoring.statistics import Estimate, estimates

V = TypeVar("V")


class Score(NamedTuple, Generic[V]):
    precision: V
    recall: V
    f1: V


class _NotScored(ZhaiyaoError, KeyError):
    __str__ = Exception.__str__


class RougeScores(Mapping[str, Score[V]]):
    """A Score for each metric: of numbers from `rouge`, of arrays from `rouge_many`."""

    def __init__(self, scores: dict[str, Score[V]], signature: str) -> None:
        self._scores = scores
        self.signature = signature

    def __getitem__(self, metric: str) -> Score[V]:
        if metric not in self._scores:
            raise _NotScored(
                f"{metric!r} was not scored. Add it to metrics=, or use one of: {', '.join(self)}."
            )
        return self._scores[metric]

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    def __repr__(self) -> str:
        return f"RougeScores({self._scores}, signature={self.signature!r})"

    def aggregate(self, seed: int = 0) -> "RougeScores[Estimate]":
        """The corpus figures: each mean, with its standard deviation and 95% bootstrap interval."""
        if any(isinstance(score.f1, Estimate) for score in self.values()):
            raise ZhaiyaoError('These scores are aggregated already. Read one as scores["rouge1"].f1.mean.')
        values: Floats = np.array(list(self.values()))
        found = estimates(values.reshape(3 * len(self), -1), seed)
        return RougeScores(
            {metric: Score(*found[3 * m : 3 * m + 3]) for m, metric in enumerate(self)}, self.signature
        )

    def to_dict(self) -> dict[str, object]:
        """As numbers, lists and dicts, ready for `json.dumps`."""
        scores = {metric: score._asdict() for metric, score in self.items()}
        return msgspec.to_builtins(scores | {"signature": self.signature}, enc_hook=np.ndarray.tolist)
