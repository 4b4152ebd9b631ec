"""The day of the month that a Chinese run shows or leaves out.

A run without its day seems to share that of the run before it, which misleads if the two differ. And 当天 means nothing
once the day that it stands for is left out.
"""

from zhaiyao.analysis.characters import DIGIT
from zhaiyao.jit import Bytes, Codes, Ints, inline, signed

SAME_DAY = 100  # stands for 当天, and is negative if the day that it means is in the sentence and is left out
_DAY, _ZERO, _SAME = map(ord, "日0当")
_AFTER_SAME = tuple(map(ord, "日天晚"))
_IN_OTHER_WORDS = tuple(map(ord, "本气然空"))  # as in 当日本 and 当天气


@inline
def day_of_run(folded: Codes, kinds: Bytes, sentence: tuple[int, int], parts: Ints) -> int:
    """The first day that the parts show; or minus that of their sentence, if they show none; or else 0."""
    first = shown = 0
    for i in range(sentence[0] + 1, sentence[1]):
        day = _day_ending_at(folded, kinds, i)
        if day == 0:
            continue
        if first == 0 and day != SAME_DAY:
            first = day
        for p in range(len(parts)):
            if parts[p, 0] <= i < parts[p, 1]:
                shown = shown or (-day if day == SAME_DAY and first else day)
    return shown or -first


@inline
def _day_ending_at(folded: Codes, kinds: Bytes, i: int) -> int:
    if folded[i - 1] == _SAME and folded[i] in _AFTER_SAME and folded[i + 1] not in _IN_OTHER_WORDS:
        return SAME_DAY
    if folded[i] != _DAY or kinds[i - 1] != DIGIT:
        return 0
    tens = signed(folded[i - 2]) - _ZERO if kinds[i - 2] == DIGIT else 0
    return 10 * tens + signed(folded[i - 1]) - _ZERO


@inline
def misdates(earlier: int, later: int) -> bool:
    """Whether runs with these values of `day_of_run` give the later one a wrong day."""
    return SAME_DAY > earlier > 0 > later and earlier != -later
