"""The best clause of a sentence, for a budget that no whole sentence fits."""

import re
from bisect import bisect_right
from collections.abc import Callable

_CLAUSE = re.compile(r"[^\s，；：,;:](?:\d[,:]\d|[^\s，；：,;:]|(?<![㐀-鿿])\s+(?=[^\s，；：,;:]))*")
_MOST_CLAUSES = 12
_WORD = re.compile(r"[A-Za-z0-9'’.]+|\S")


def best_clause(sentence: str, fits: Callable[[str], bool]) -> tuple[int, int]:
    """The span of the longest run of clauses that fits, or else of as much of the longest clause as does."""
    clauses = [
        match.span() for match, _ in zip(_CLAUSE.finditer(sentence), range(_MOST_CLAUSES), strict=False)
    ]
    clauses = clauses or [(0, len(sentence))]
    ends = [end for _, end in clauses]
    runs = [(start, _longest(sentence, start, ends[n:], fits)) for n, (start, _) in enumerate(clauses)]
    start, end = max(runs, key=_length)
    if end > start:
        return start, end
    start, stop = max(clauses, key=_length)
    word_ends = [word.end() for word in _WORD.finditer(sentence, start, stop)]
    end = _longest(sentence, start, word_ends, fits)
    if end == start:
        end = _longest(sentence, start, list(range(start + 1, word_ends[0])), fits)
    return start, end


def _longest(sentence: str, start: int, ends: list[int], fits: Callable[[str], bool]) -> int:
    count = bisect_right(ends, False, key=lambda end: not fits(sentence[start:end]))
    return ends[count - 1] if count else start


def _length(span: tuple[int, int]) -> int:
    return span[1] - span[0]
