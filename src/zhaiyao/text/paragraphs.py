"""Where paragraphs really end: not at a hard wrap, and sometimes where a scraper lost the line break."""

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

_CREDIT = re.compile(r"原标题|本文转自|来源[：:]|资料图|供图|[ ]摄(?!影)|[ ]图(?![片表书像据])|本文图片")
_BRACKET_CLOSES = re.compile(r"[^（）()]{0,20}[）)]")
_ARTICLE_START = re.compile(
    r"(?<![，于])(?<![\dA-Z][）)])(?:"
    r"(?:新华[社网]|中新[社网]|人民网(?![－-])|央广网|海外网|参考消息网|本报)(?=[^，。\s：]{0,12}[电讯息道])"
    r"|(?:当地时间|北京时间|今年)?(?:\d{4}年)?(?<![\d年])\d{1,2}月\d{1,2}[日号](?![电讯]|报道)"
    r"|(?<=\d\d:\d\d )(?!作者|来源)|近[日期]|日前|连日来|近年来|[昨今][日天][，上下晚]"
    r"|记者(?=[从自近日\d])|(?<=】[；;])."
    r"|为(?:让|了(?=[让更进提加])|进一步|深入|全面|切实|加强|持续|贯彻|落实|做好|更好|推[动进]|提[高升]|确保)"
    r"|根?据(?=[^，。]{2,24}(?:消息|报道)))"
)


def lost_break(text: str) -> int:
    """Where the article starts, if a credit, caption or former headline runs straight into it; else 0."""
    if not (credit := _CREDIT.search(text, 0, 60)):
        return 0
    rest = text[credit.end() : 200].partition("。")[0].partition("\n")[0]
    if credit[0] != "原标题" and re.search("[（(][^）)]*$", text[: credit.start()]):
        cut = closing.end() if (closing := _BRACKET_CLOSES.match(rest)) else len(rest)
    elif credit[0].endswith(("图", "摄")):  # these end a caption; the others begin a note
        cut = 0 if text[credit.end() : credit.end() + 1] not in "片，：" else len(rest)
    else:
        cut = (
            start.start()
            if (start := _ARTICLE_START.search(rest, 9 if credit[0] == "原标题" else 2))
            else len(rest)
        )
    return credit.end() + cut if len(rest) - cut > 5 and rest[cut] not in "，、；：" else 0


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
