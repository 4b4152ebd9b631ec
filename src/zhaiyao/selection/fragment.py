"""The best clause of a sentence, for a budget that no whole sentence fits."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import islice

from zhaiyao.lazy import lazy_pattern
from zhaiyao.unicode import HAN_RANGES

Fits = Callable[[int, int], bool]  # whether the span between these offsets fits the budget

_CLAUSE = lazy_pattern(
    rf"[^\s，；：,;:](?:\d[,:]\d|[^\s，；：,;:]|(?<![{HAN_RANGES}])\s+(?=[^\s，；：,;:]))*"
)
_MOST_CLAUSES = 12
# A word, or one character with what an emoji adds to it.
_WORD = lazy_pattern(r"[A-Za-z0-9'’.]+|\S(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d\S)*")


def best_clause(sentence: str, fits: Fits) -> tuple[int, int]:
    """The span of the longest run of clauses that fits, or else of as much of the longest clause as does."""
    clauses = [match.span() for match in islice(_CLAUSE.finditer(sentence), _MOST_CLAUSES)]
    clauses = clauses or [(0, len(sentence))]
    ends = [end for _, end in clauses]
    runs = [(start, _furthest(start, ends[n:], fits)) for n, (start, _) in enumerate(clauses)]
    start, end = max(runs, key=_length)
    if end > start:
        return start, end
    start, stop = max(clauses, key=_length)
    word_ends = [word.end() for word in _WORD.finditer(sentence, start, stop)]
    end = _furthest(start, word_ends, fits)
    if end == start:
        end = _furthest(start, list(range(start + 1, word_ends[0])), fits)
    return start, end


def _furthest(start: int, ends: list[int], fits: Fits) -> int:
    count = bisect_right(ends, False, key=lambda end: not fits(start, end))
    return ends[count - 1] if count else start


def _length(span: tuple[int, int]) -> int:
    return span[1] - span[0]
