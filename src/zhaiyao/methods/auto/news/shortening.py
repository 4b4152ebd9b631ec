"""The parts that show a run of clauses, less as many of its asides as it must lose to fit."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import INVISIBLE, skip_blanks, trim_blanks
from zhaiyao.analysis.display import is_shown
from zhaiyao.jit import Bytes, Ints, helper
from zhaiyao.methods.auto.news.asides import FACT, INSET, Aside

_MOST_ASIDES = 62  # in one sentence; a set of them is a bit for each


class Run(NamedTuple):
    """A span of characters, and then that of the attribution which it keeps from the end, if any."""

    start: int
    stop: int
    attribution_start: int
    attribution_stop: int
    cost: float


class Sentence(NamedTuple):
    kinds: Bytes
    start: int
    widths: Ints  # how many characters are shown of its first so many, since blanks are shown as one
    asides: list[Aside]  # in the order of their starts


@helper
def sentence_of(kinds: Bytes, start: int, stop: int, asides: list[Aside]) -> Sentence:
    widths = np.zeros(stop - start + 1, np.int64)
    for i in range(start, stop):
        widths[i - start + 1] = widths[i - start] + is_shown(kinds, i)
    return Sentence(kinds, start, widths, asides)


@helper
def up_to(sentence: Sentence, loss: int) -> int:
    """The set of the asides that lose no more than this."""
    asides = 0
    for n in range(min(len(sentence.asides), _MOST_ASIDES)):
        asides |= int(sentence.asides[n].loss <= loss) << n
    return asides


@helper
def fewest_to_fit(sentence: Sentence, run: Run, least: int, room: int, parts: Ints) -> int:
    """The set of asides to leave out: the `least`, and then the slightest. It is -1 if the run cannot fit."""
    if write_parts(sentence, run, least, parts).length <= room:
        return least
    count = min(len(sentence.asides), _MOST_ASIDES)
    left_out = up_to(sentence, FACT)
    if write_parts(sentence, run, left_out, parts).length > room:
        return -1
    for loss in range(FACT, INSET, -1):
        for n in range(count):
            if sentence.asides[n].loss == loss and not least >> n & 1:
                fewer = left_out & ~(1 << n)
                left_out = fewer if write_parts(sentence, run, fewer, parts).length <= room else left_out
    return left_out


class Written(NamedTuple):
    parts: int
    length: int
    loss: int


@helper
def write_parts(sentence: Sentence, run: Run, left_out: int, parts: Ints) -> Written:
    """`parts` gets a row for each, with its start and its end."""
    kinds, offset, widths, asides = sentence
    count = length = loss = 0
    for start, stop in ((run.start, run.stop), (run.attribution_start, run.attribution_stop)):
        for n, aside in enumerate(asides):
            is_left_out = left_out >> n & 1 if n < _MOST_ASIDES else aside.loss == INSET
            if is_left_out and start <= aside.start and aside.stop <= stop:
                parts[count, 0] = start
                parts[count, 1] = trim_blanks(kinds, start, aside.start)
                count += int(start < aside.start)
                start = skip_blanks(kinds, aside.stop, stop)
                loss += aside.loss
        parts[count, 0] = start
        parts[count, 1] = stop
        count += int(start < stop)
    for p in range(count):
        length += widths[parts[p, 1] - offset] - widths[parts[p, 0] - offset]
        is_spaced = p > 0 and kinds[parts[p, 0] - 1] < INVISIBLE
        length += int(is_spaced)
    return Written(count, length, loss)
