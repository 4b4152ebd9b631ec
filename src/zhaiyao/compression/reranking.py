"""A user's cross-encoder, run on the best few sentences."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from zhaiyao.compression.draft import Renderer
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.jit import Floats
from zhaiyao.methods.query.evidence.model import Evidence

Rerank = Callable[[str, list[str]], Sequence[float]]

SHORTLIST = 16
_TRUST = 1.0  # the log-odds that one standard deviation of the reranker's scores is worth


def as_rerank(rerank: Any) -> Rerank:
    """It is a function of a query and texts, or one of (query, text) pairs, or has that as its `predict`."""
    function = getattr(rerank, "predict", rerank)
    if not callable(function):
        raise ZhaiyaoError(
            f"rerank takes a cross-encoder, or a function of a query and texts; not {type(rerank).__name__}."
        )
    try:
        inspect.signature(function).bind([])
    except (TypeError, ValueError):
        return function
    return lambda query, texts: function([(query, text) for text in texts])


def reranked(renderer: Renderer, evidence: Evidence, query: str, rerank: Rerank) -> Floats:
    """The best sentences share out their chances anew, in the order of both opinions together.

    So the scores stay chances, whatever the reranker's scale. A second hop is never lowered: it does not look
    like an answer to a reranker, which sees it alone.
    """
    chances = evidence.chances
    shortlist = (-chances).argsort(kind="stable")[:SHORTLIST]
    shortlist = shortlist[chances[shortlist] > 0]
    scores = _checked(rerank(query, [_with_context(renderer, s) for s in shortlist.tolist()]), len(shortlist))
    own = chances[shortlist]
    merits = np.log(own) + _TRUST * scores / (scores.std() or 1)
    chances = chances.copy()
    chances[shortlist[(-merits).argsort(kind="stable")]] = own
    return np.maximum(chances, evidence.chances * evidence.is_second_hop)


def _with_context(renderer: Renderer, s: int) -> str:
    """The sentence after its title and headings, which say what it is about."""
    texts = [renderer.text(s)]
    parents = renderer.sources.outline.parents
    parent = parents[s]
    while parent >= 0:
        texts.append(renderer.text(parent))
        parent = parents[parent]
    texts.append(renderer.sources.titles[renderer.documents[s]])
    return "\n".join(filter(None, reversed(texts)))


def _checked(scores: Any, count: int) -> Floats:
    try:
        numbers = np.array([float(score) for score in scores])
    except (TypeError, ValueError):
        numbers = np.empty(0)
    if len(numbers) != count or not np.isfinite(numbers).all():
        raise ZhaiyaoError(
            f"rerank must return a finite number for each of its {count} texts; got {scores!r:.60}."
        )
    return numbers
