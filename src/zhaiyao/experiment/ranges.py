"""The values of a sweep, as users write them."""

import re
from decimal import Decimal
from typing import Any

from zhaiyao.errors import ZhaiyaoError

MOST_POINTS = 1000
_NUMBER = r"-?\d{1,9}(?:\.\d{1,9})?(?:[eE]-?\d{1,2})?"
_RANGE = re.compile(rf"({_NUMBER})\.\.({_NUMBER})(?:/({_NUMBER}))?")


def parse_range(text: str) -> list[Any]:
    """1..6, 0.4..0.9, 0..1/0.25, 1e-1..1e-5 (by tens), or a,b,c. A range steps by its last decimal place."""
    if not (match := _RANGE.fullmatch(text.strip())):
        return [value.strip() for value in text.split(",")]
    first = Decimal(match[1])
    last = Decimal(match[2])
    sign = 1 if last >= first else -1
    if "e" in match[1].lower() and not match[3]:
        by_tens = (first.scaleb(n) for n in range(0, last.adjusted() - first.adjusted() + sign, sign))
        return [float(value) for value in by_tens if min(first, last) <= value <= max(first, last)]
    last_place = min(int(end.as_tuple().exponent) for end in (first, last))
    step = abs(Decimal(match[3])) if match[3] else Decimal(1).scaleb(last_place)
    if not step or abs(last - first) / step >= MOST_POINTS:
        raise ZhaiyaoError(f"{text} has over {MOST_POINTS} values. Give a longer step, as in 0..1/0.1.")
    kind = int if first == int(first) and step == int(step) else float
    return [kind(first + sign * n * step) for n in range(int(abs(last - first) / step) + 1)]
