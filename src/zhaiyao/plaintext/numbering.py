"""The numbers and names by which headings are known, and the levels that they imply."""

from typing import NamedTuple

from zhaiyao.lazy import lazy_pattern

_HAN = "[一二三四五六七八九十百零〇两]{1,5}"
_COUNT = rf"\s?(?:{_HAN}|\d{{1,3}})\s?"
_SPELLED = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen|twenty"
_ORDINAL = rf"\s(?:\d{{1,3}}|[IVXLC]{{1,7}}|[A-H]|(?i:{_SPELLED}))\b(?![.,]\d)"

# From the outermost to the innermost. A style's rank is its index here.
_STYLES = {
    "part": rf"第{_COUNT}(?:部分|[编編篇卷部](?!\w))|(?:Part|PART|Book|BOOK){_ORDINAL}",
    "chapter": rf"第{_COUNT}(?:章|[回讲講](?!\w))|附[录錄]\s?(?:[A-Z]|\d\d?|{_HAN})(?!\w)"
    rf"|(?:Chapter|CHAPTER|Appendix|APPENDIX){_ORDINAL}",
    "section": rf"第{_COUNT}[节節]",
    "一、": rf"{_HAN}\s?[、．.]|[壹贰貳叁參肆伍陆陸柒捌玖拾]、|[IVX]{{1,5}}\.\s",
    "（一）": rf"[（(]{_HAN}[)）]|[A-H]\.\s",
    "1": r"\d{1,2}(?:\s?、|[.．](?!\d)|\s)",
    "1.1": r"(?:\d{1,2}|[A-H])[.．]\d{1,2}(?![.．]?\d|%)",
    "1.1.1": r"(?:\d{1,2}|[A-H])(?:[.．]\d{1,2}){2}(?![.．]?\d)",
    "1.1.1.1": r"\d{1,2}(?:[.．]\d{1,2}){3,5}(?![.．]?\d)",
    "（1）": r"[（(]\d{1,2}[)）]",
}
_IN_ORDER = list(_STYLES)
_LABEL = lazy_pattern("|".join(f"({pattern})" for pattern in _STYLES.values()))
WORDED_STYLES = ("part", "chapter", "section")  # these have a word beside the number
_BARE_LABEL = lazy_pattern("|".join(_STYLES[style] for style in WORDED_STYLES))
DECIMAL_STYLES = ("1", "1.1", "1.1.1", "1.1.1.1")

# Sections that are known by name alone, in the form that `name_of` gives.
CONTENTS = frozenset(
    """contents tableofcontents listoffigures listoftables listofillustrations illustrations index
    目录 目錄 目次 索引 插图目录 表格目录""".split()
)
BIBLIOGRAPHY = frozenset(
    """references bibliography workscited literaturecited referencesandnotes
    参考文献 參考文獻 参考资料 參考資料 主要参考文献 参考书目""".split()
)
ACKNOWLEDGEMENTS = frozenset(
    """acknowledgments acknowledgements acknowledgment acknowledgement authorcontributions
    competinginterests conflictofinterest conflictsofinterest abouttheauthor abouttheauthors
    致谢 致謝 作者简介""".split()
)
_NAMES = frozenset(
    """abstract introduction preface foreword prologue epilogue executivesummary methods results discussion
    conclusion conclusions appendix 摘要 引言 前言 序言 绪论 结论 結論 结语 结束语 后记 附录 重要提示""".split()
).union(CONTENTS, BIBLIOGRAPHY, ACKNOWLEDGEMENTS)
# The word alone, or with the abstract itself after it.
ABSTRACT = lazy_pattern(r"[\[【〔]?(?:Abstract|ABSTRACT|(?:内容)?[摘提]\s*要)\s?(?:$|[:：.\]】〕—][:：]?)")
_NOT_LETTERS = lazy_pattern(r"[\W\d_]+")


class Label(NamedTuple):
    style: str
    end: int  # where the heading's own words start


def label_of(line: str) -> Label | None:
    """The number that opens a line, such as 第一章, （一） or 1.2."""
    found = _LABEL.match(line)
    return Label(_IN_ORDER[(found.lastindex or 1) - 1], found.end()) if found else None


def is_bare_label(line: str) -> bool:
    """Whether it is a chapter's number alone, whose title may be on the next line."""
    return bool(_BARE_LABEL.fullmatch(line.rstrip(".:： ")) or _BARE_LABEL.fullmatch(f"Chapter {line}"))


def name_of(heading: str) -> str:
    """Its letters in lower case, without its number."""
    label = label_of(heading)
    return _NOT_LETTERS.sub("", heading[label.end if label else 0 :]).lower()


def is_section_name(line: str) -> bool:
    """Whether the whole line is a name such as Abstract or 参考文献."""
    return len(line) < 30 and "".join(line.split()).rstrip(":：").lower() in _NAMES and not line[0].islower()


def rank_of(style: str) -> int:
    """The lower the rank, the larger the sections that the style numbers."""
    return _IN_ORDER.index(style)


class Nesting:
    """The numbered sections that are open, as a document is read from its start."""

    def __init__(self) -> None:
        self._ranks: list[int] = []

    def enter(self, style: str) -> int:
        """Opens a section, and gives its depth from 1."""
        rank = rank_of(style)
        while self._ranks and self._ranks[-1] >= rank:
            self._ranks.pop()
        self._ranks.append(rank)
        return len(self._ranks)
