"""The start of a sentence, for a limit that nothing better fits. Unlike a later clause, it has the subject."""

from bisect import bisect_right
from functools import cache

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import COLON, COMMA, DIGIT, OPEN, QUOTE, SPACE
from zhaiyao.analysis.excerpts import Excerpts, fragment
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.jit import Ints
from zhaiyao.languages import CHINESE, ENGLISH
from zhaiyao.methods.auto.news import connectives as word
from zhaiyao.methods.auto.news.clauses import depth_after_mark
from zhaiyao.selection.budget import length_of
from zhaiyao.task import Task

_FUNCTION_WORDS = word.UNFINISHING | word.PREPOSITION | word.NEW_CLAUSE | word.RELATIVE | word.BEFORE_VERB


def opening_of(task: Task, s: int, limit: int) -> Excerpts | None:
    """Up to the best place to stop that keeps half of what fits. None if no word fits.

    That is the end of a clause, or else of a phrase, and is outside brackets and quotations if it can be.
    """
    batch = task.batch
    start = int(batch.sentences.starts[s])
    tokens = range(batch.tokens.bounds[s], batch.tokens.bounds[s + 1])
    ends = batch.tokens.ends
    count = bisect_right(tokens, limit, key=lambda t: length_of(task, fragment(s, start, int(ends[t]))))
    if not count:
        return None
    fitting = _outside_marks(batch, start, tokens[:count]) or list(tokens[:count])
    is_english = batch.languages[batch.owners[s]] == ENGLISH
    least = (start + ends[fitting[-1]]) / 2
    word_ends = _word_ends(batch, s)

    def worth(t: int) -> tuple[bool, int, int]:
        return ends[t] >= least, _worth_as_last(batch, t, t + 1 in tokens, is_english, word_ends), t

    return fragment(s, start, int(ends[max(fitting, key=worth)]))


def _word_ends(batch: Batch, s: int) -> Ints:
    """Only Chinese has tokens inside its words. The segmenter is slow, so it is given just this sentence."""
    if batch.languages[batch.owners[s]] != CHINESE:
        return batch.tokens.of_sentences(s, s + 1).ends
    starts, ends, paragraphs, _ = batch.sentences
    own = slice(s, s + 1)
    sentence = Sentences(starts[own], ends[own], paragraphs[own], np.arange(2))
    return batch.analyzer.segmenter(batch.characters, sentence).ends


def _outside_marks(batch: Batch, start: int, tokens: range) -> list[int]:
    """Those that are in no bracket or quotation."""
    _, folded, kinds, _ = batch.characters
    outside = []
    depth = 0
    for t in tokens:
        for i in range(start, batch.tokens.starts[t]):
            if OPEN <= kinds[i] <= QUOTE:
                depth = depth_after_mark(folded, kinds, i, depth)
        start = batch.tokens.ends[t]
        if depth == 0:
            outside.append(t)
    return outside


def _worth_as_last(batch: Batch, t: int, has_next: bool, is_english: bool, word_ends: Ints) -> int:
    """Most if the token ends a clause, then if it ends a phrase, and least if it leaves a phrase or a word open."""
    kinds = batch.characters.kinds
    end = batch.tokens.ends[t]
    if COMMA <= kinds[end] <= COLON and kinds[end + 1] != DIGIT:
        return 3
    if not is_english:
        return 2 if kinds[end] == SPACE else int(end in word_ends)
    if _is_function_word(batch, t):
        return 0
    return 2 if has_next and _is_function_word(batch, t + 1) else 1


def _is_function_word(batch: Batch, t: int) -> bool:
    letters = batch.characters.folded[batch.tokens.starts[t] : batch.tokens.ends[t]]
    return "".join(map(chr, letters)) in _function_words()


@cache
def _function_words() -> frozenset[str]:
    lists = (listed for flag, listed in word.LISTS.items() if flag & _FUNCTION_WORDS)
    return frozenset(" ".join(lists).split())
