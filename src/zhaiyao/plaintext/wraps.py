"""Line breaks that do not end a paragraph."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

_NARROWEST, _WIDEST = 16, 160  # the widths at which text is wrapped, in columns
_FULL = 0.72  # a line this share of the usual width has run out of room

_CLOSERS = "\"'”’」』）)】]》 \t\r\n\u3000\xa0\u200b"
_FINAL = tuple("。！？!?.．…：:")
_UNFINISHED = re.compile(r"\n(?<![。！？!?.\n]\n)(?<![。！？.][”」\"\r]\n)(?<!\n\r\n)(?!\r?\n)")
_LIST_ITEM = re.compile(r"[-*+#>|]+\s|[•·①-➿]|[(（]?(?:\d{1,2}|[一二三四五六七八九十]{1,2})[.．)）、](?!\d)")
_INNER_MARK = re.compile("[，。、；！？,;]")


def hard_wraps(text: str) -> Iterator[tuple[int, int]]:
    """The span of the white space at each hard wrap."""
    if not _UNFINISHED.search(text):
        return
    lines = text.split("\n")
    width = _wrap_width(lines)
    end, cased = 0, not text[:400].islower()
    for line, following in pairwise(lines):
        end += len(line) + 1
        if not (width or _breaks_off(line.rstrip(), following, cased)) or not _may_run_on(line, following):
            continue
        columns = _columns(line)
        # A first line that stops short, with no punctuation in it, is a headline.
        is_headline = end == len(line) + 1 and columns < width - 8 and not _INNER_MARK.search(line)
        if (0 < _FULL * width <= columns and not is_headline) or _breaks_off(line.rstrip(), following, cased):
            yield end - 1 - len(line) + len(line.rstrip()), end + _indent(following)


def _wrap_width(lines: list[str]) -> int:
    """The width at which the text is wrapped, or 0.

    The candidate is the width of the line that the median character is on. It is believed if lines
    that wide tend to stop in the middle of a sentence.
    """
    by_length = sorted(lines, key=len)
    half = sum(map(len, lines)) / 2
    masses = accumulate(map(len, by_length))
    width = _columns(next(line for line, mass in zip(by_length, masses, strict=True) if mass >= half))
    if not _NARROWEST <= width <= _WIDEST:
        return 0
    broken = whole = 0
    for line, following in pairwise(lines):
        if following.strip() and _columns(line) >= _FULL * width:
            if _is_finished(line):
                whole += 1
            elif _may_run_on(line, following):
                broken += bool(_INNER_MARK.search(line)) or following.lstrip()[0].islower()
    is_prose = any(map(_is_finished, lines))
    return width if is_prose and broken > whole and (width >= 40 or broken > 2) else 0


def _may_run_on(line: str, following: str) -> bool:
    """No blank line, deeper indent or list marker stands between the two."""
    if not line.strip() or not following.strip():
        return False
    return _indent(following) <= _indent(line) and not _LIST_ITEM.match(following.lstrip())


def _breaks_off(line: str, following: str, cased: bool) -> bool:
    """Whether a line plainly stops in mid-sentence, however wide it is."""
    if line.endswith(("，", "、")) or following.startswith(("，", "。", "、")):
        return True
    if len(line) <= 20:  # "Dear Ann," is a line of its own
        return False
    return line[-1] == "," or (following[:1].islower() and line[-1].isalnum() and cased)


def _is_finished(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith(_FINAL)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _columns(line: str) -> int:
    """Exact for ASCII, which takes one byte and one column, and for Han, which takes three and two."""
    line = line.rstrip()
    return (len(line) + len(line.encode("utf-8", "surrogatepass"))) // 2
