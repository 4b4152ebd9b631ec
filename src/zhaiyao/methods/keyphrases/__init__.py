"""The words and phrases that a document is most about."""

from collections.abc import Iterator
from numbers import Integral

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.words import spellings
from zhaiyao.errors import ZhaiyaoError, unknown
from zhaiyao.jit import SAFE_DECIMALS, Ints
from zhaiyao.lazy import deferred
from zhaiyao.spans import Keyword
from zhaiyao.task import Task

KEYWORD_METHODS = {
    "auto": deferred("methods.keyphrases.phrases:best_phrases"),
    "wsrank": deferred("methods.keyphrases.wsrank:best_words"),
}


def find_keywords(task: Task, top: int, method: str = "auto") -> list[Keyword]:
    """Of a batch of one document, best first. The best scores 1."""
    if not isinstance(top, Integral) or top < 1:
        raise ZhaiyaoError(f"top must be a whole number, 1 or more; got {top!r}.")
    if not isinstance(method, str) or method not in KEYWORD_METHODS:
        raise unknown("keyword method", str(method), KEYWORD_METHODS)
    most = min(int(top), len(task.batch.documents[0].text))
    starts, ends, scores = KEYWORD_METHODS[method](task, most)
    if not len(scores):
        return []
    offset = task.batch.characters.bounds[0]
    shares = (scores / (scores[0] or 1)).round(SAFE_DECIMALS)
    texts = _texts(task.batch, starts, ends)
    return list(map(Keyword, texts, shares.tolist(), (starts - offset).tolist(), (ends - offset).tolist()))


def _texts(batch: Batch, starts: Ints, ends: Ints) -> Iterator[str]:
    """As the source writes them, but on one line."""
    codes, _, kinds, _ = batch.characters
    phrases = batch.words._replace(starts=starts, ends=ends)
    return (" ".join(text.split()) for text in spellings(codes, kinds, phrases, np.arange(len(starts))))
