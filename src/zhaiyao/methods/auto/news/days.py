"""The day of the month that a Chinese run shows or leaves out.

A run without its day seems to share that of the run before it, which misleads if the two differ.
"""

from zhaiyao.analysis.characters import DIGIT
from zhaiyao.jit import Bytes, Codes, Ints, inline, signed

_DAY, _ZERO = map(ord, "日0")


@inline
def day_of_run(folded: Codes, kinds: Bytes, sentence: tuple[int, int], parts: Ints) -> int:
    """The first day that the parts show; or minus that of their sentence, if they show none; or else 0."""
    first = shown = 0
    for i in range(sentence[0] + 1, sentence[1]):
        if folded[i] != _DAY or kinds[i - 1] != DIGIT:
            continue
        day = signed(folded[i - 1]) - _ZERO
        if kinds[i - 2] == DIGIT:
            day += 10 * (signed(folded[i - 2]) - _ZERO)
        first = first or day
        for p in range(len(parts)):
            if parts[p, 0] <= i < parts[p, 1]:
                shown = shown or day
    return shown or -first


@inline
def misdates(earlier: int, later: int) -> bool:
    """Whether runs with these values of `day_of_run` give the later one a wrong day."""
    return earlier > 0 > later and earlier != -later
