"""The start of a sentence, for a limit that nothing better fits. Unlike a later clause, it has the subject."""

from bisect import bisect_right
from functools import cache

from zhaiyao.analysis.characters import COLON, COMMA, DIGIT
from zhaiyao.analysis.excerpts import Excerpts, fragment
from zhaiyao.languages import ENGLISH
from zhaiyao.methods.auto.news import connectives as word
from zhaiyao.selection.budget import length_of
from zhaiyao.task import Task

_FUNCTION_WORDS = word.UNFINISHING | word.PREPOSITION | word.NEW_CLAUSE | word.RELATIVE | word.BEFORE_VERB


def opening_of(task: Task, s: int, limit: int) -> Excerpts | None:
    """Its first clauses; or its first words, where those clauses would be under half as long. None if no word fits."""
    batch = task.batch
    start = int(batch.sentences.starts[s])
    kinds = batch.characters.kinds
    ends = batch.tokens.ends[batch.tokens.bounds[s] : batch.tokens.bounds[s + 1]].tolist()
    count = bisect_right(ends, limit, key=lambda end: length_of(task, fragment(s, start, end)))
    if not count:
        return None
    if batch.languages[batch.owners[s]] == ENGLISH:
        count = _without_function_words(task, s, count)
    furthest = ends[count - 1]
    clause_ends = [
        end
        for end in ends[:count]
        if COMMA <= kinds[end] <= COLON and kinds[end + 1] != DIGIT and 2 * (end - start) >= furthest - start
    ]
    return fragment(s, start, clause_ends[-1] if clause_ends else furthest)


def _without_function_words(task: Task, s: int, count: int) -> int:
    """How many of the sentence's first `count` tokens are left, if they are not to end as "appeared in a" does."""
    tokens = task.batch.tokens
    first = int(tokens.bounds[s])
    while count > 1:
        last = first + count - 1
        letters = task.batch.characters.folded[tokens.starts[last] : tokens.ends[last]]
        if "".join(map(chr, letters)) not in _function_words():
            break
        count -= 1
    return count


@cache
def _function_words() -> frozenset[str]:
    lists = (listed for flag, listed in word.LISTS.items() if flag & _FUNCTION_WORDS)
    return frozenset(" ".join(lists).split())
