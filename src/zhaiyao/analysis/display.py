"""Sentences tidied for showing: no invisible characters, hard wraps or runs of spaces."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import BLANK, HAN, INVISIBLE, LINE_FEED, Characters, decode
from zhaiyao.analysis.language import ZH
from zhaiyao.analysis.splitting import Sentences, is_finished
from zhaiyao.jit import Codes, Ints, kernel


class Display(NamedTuple):
    """Every sentence of a batch, each followed by what joins it to the next one in a summary."""

    text: str
    starts: Ints  # sentence s and its joint are text[starts[s] : starts[s + 1]]
    lengths: Ints  # without the joint

    def joined(self, sentences: Iterable[int]) -> str:
        start = self.starts.item
        return "".join([self.text[start(s) : start(s + 1)] for s in sentences]).rstrip(" \n")


def display(batch: Characters, sentences: Sentences, languages: Ints) -> Display:
    count = len(sentences.starts)
    shown = np.empty(len(batch.codes) + count, np.uint32)
    starts, lengths = np.zeros(count + 1, np.int64), np.empty(count, np.int64)
    _tidy(batch, sentences, languages, shown, starts, lengths)
    return Display(decode(shown[: starts[-1]]), starts, lengths)


@kernel
def _tidy(
    batch: Characters, sentences: Sentences, languages: Ints, shown: Codes, starts: Ints, lengths: Ints
) -> None:
    codes, kinds = batch.codes, batch.kinds
    at = 0
    for d in range(len(languages)):
        for s in range(sentences.bounds[d], sentences.bounds[d + 1]):
            start, end = sentences.starts[s], sentences.ends[s]
            has_han = False
            for i in range(start, end):
                if kinds[i] > INVISIBLE:
                    shown[at] = 0xFFFD if 0xD800 <= codes[i] <= 0xDFFF else codes[i]  # a lone surrogate
                    has_han |= kinds[i] == HAN
                    at += 1
                elif kinds[i] != INVISIBLE and shown[at - 1] != BLANK:
                    shown[at] = BLANK
                    at += 1
            lengths[s] = at - starts[s]
            if not is_finished(kinds, start, end):
                shown[at] = LINE_FEED
                at += 1
            elif codes[end - 1] < 0x3000 and not (has_han and languages[d] == ZH):
                shown[at] = BLANK
                at += 1
            starts[s + 1] = at
