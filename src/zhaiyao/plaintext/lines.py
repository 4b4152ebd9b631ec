"""Which lines of plain text run on into the next, judged by their widths and their ends."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from zhaiyao.lazy import lazy_pattern

_NARROWEST = 16  # the widths at which text is wrapped, in columns
_WIDEST = 160
_FULL = 0.72  # a line this share of the usual width has run out of room

_CLOSERS = "\"'”’」』）)】]》 \t\r\n\u3000\xa0\u200b"
_FINAL = tuple("。！？!?.．…：:")
_UNFINISHED = lazy_pattern(r"\n(?<![。！？!?.\n]\n)(?<![。！？.][”」\"\r]\n)(?<!\n\r\n)(?!\r?\n)")
_INNER_MARK = lazy_pattern("[，。、；！？,;]")
_QUOTED = lazy_pattern(r">+\s")

# A bullet or a number that opens an item of a list.
ITEM = lazy_pattern(
    r"[-*+–][ \t]|[•·●○■◆▪‣◦▶►➢①-⒛❶-➓\uf06c-\uf0fc]"
    r"|[(（]?(?:\d{1,2}|[一二三四五六七八九十]{1,3})(?:[.．](?!\d)|[)）、])"
)


def with_line_feeds(text: str) -> str:
    """Old Mac files end their lines with CR alone. Offsets into the result are good for the text."""
    return text.replace("\r", "\n") if "\r" in text and "\n" not in text else text


def run_on_breaks(text: str) -> Iterator[tuple[int, int]]:
    """The span of the white space at each line break that falls inside a paragraph."""
    text = with_line_feeds(text)
    if not _UNFINISHED.search(text):
        return
    lines = text.split("\n")
    width = _wrap_width(lines)
    has_capitals = not text[:400].islower()
    end = 0
    for line, following in pairwise(lines):
        start = end
        end += len(line) + 1
        breaks_off = _breaks_off(line.rstrip(), following, has_capitals)
        if not (width or breaks_off) or not _may_run_on(line, following):
            continue
        used = display_width(line)
        # A first line that stops short, with no punctuation in it, is a headline.
        is_headline = start == 0 and used < width - 8 and not _INNER_MARK.search(line)
        if breaks_off or (used >= _FULL * width and not is_headline):
            yield start + len(line.rstrip()), end + _indent(following)


def is_finished(line: str) -> bool:
    """Whether it ends as a sentence or a lead-in does."""
    return line.rstrip(_CLOSERS).endswith(_FINAL)


def display_width(line: str) -> int:
    """In a terminal's columns. Exact for ASCII (one byte, one column) and for Han (three bytes, two columns)."""
    line = line.rstrip()
    return (len(line) + len(line.encode("utf-8", "surrogatepass"))) // 2


def _wrap_width(lines: list[str]) -> int:
    """The width at which the text is wrapped, or 0.

    The candidate is the width of the line that the median character is on. It is believed if lines
    that wide tend to stop in the middle of a sentence.
    """
    by_length = sorted(lines, key=len)
    half = sum(map(len, lines)) / 2
    totals = accumulate(map(len, by_length))
    width = display_width(next(line for line, total in zip(by_length, totals, strict=True) if total >= half))
    if not _NARROWEST <= width <= _WIDEST:
        return 0
    broken = whole = 0
    for line, following in pairwise(lines):
        if following.strip() and display_width(line) >= _FULL * width:
            if is_finished(line):
                whole += 1
            elif _may_run_on(line, following):
                broken += bool(_INNER_MARK.search(line)) or following.lstrip()[0].islower()
    is_prose = any(map(is_finished, lines))
    return width if is_prose and broken > whole and (width >= 40 or broken > 2) else 0


def _may_run_on(line: str, following: str) -> bool:
    """No blank line, list marker or deeper indent stands between the two. An item's indent may hang."""
    opening = following.lstrip()
    if not line.strip() or not opening or ITEM.match(opening) or _QUOTED.match(opening):
        return False
    if _indent(following) <= _indent(line):
        return True
    return bool(ITEM.match(line.lstrip())) and following[0] == " " and not is_finished(line)


def _breaks_off(line: str, following: str, has_capitals: bool) -> bool:
    """Whether a line plainly stops in mid-sentence, however wide it is."""
    if line.endswith(("，", "、")) or following.startswith(("，", "。", "、")):
        return True
    if len(line) <= 20:  # "Dear Ann," is a line of its own
        return False
    return line[-1] == "," or (has_capitals and line[-1].isalnum() and following.lstrip(" ")[:1].islower())


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
