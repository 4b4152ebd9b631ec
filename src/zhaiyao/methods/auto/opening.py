"""The start of a sentence, for a limit that nothing better fits. Unlike a later clause, it has the subject."""

from bisect import bisect_right

from zhaiyao.analysis.characters import COLON, COMMA, DIGIT
from zhaiyao.analysis.excerpts import Excerpts, fragment
from zhaiyao.selection.budget import length_of
from zhaiyao.task import Task


def opening_of(task: Task, s: int, limit: int) -> Excerpts | None:
    """Its first clauses; or its first words, where those clauses would be under half as long. None if no word fits."""
    batch = task.batch
    start = int(batch.sentences.starts[s])
    kinds = batch.characters.kinds
    ends = batch.tokens.ends[batch.tokens.bounds[s] : batch.tokens.bounds[s + 1]].tolist()
    count = bisect_right(ends, limit, key=lambda end: length_of(task, fragment(s, start, end)))
    if not count:
        return None
    furthest = ends[count - 1]
    clause_ends = [
        end
        for end in ends[:count]
        if COMMA <= kinds[end] <= COLON and kinds[end + 1] != DIGIT and 2 * (end - start) >= furthest - start
    ]
    return fragment(s, start, clause_ends[-1] if clause_ends else furthest)
