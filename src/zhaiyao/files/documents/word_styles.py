"""What a Word document's styles and automatic numbers say of a paragraph."""

import re
from itertools import islice
from typing import NamedTuple

from zhaiyao.blocks import Kind
from zhaiyao.files.documents.archive import Element, attribute

# Word stores the names of its own styles in English, whatever its language.
_KINDS: dict[str, Kind] = {
    r"toc|table of (figures|contents)|index \d|contents \d|目录": "contents",
    r"caption|题注": "caption",
    r"bibliography|参考文献$": "reference",
    r"html preformatted|preformatted|(source )?code|代码": "code",
    r"author|header|footer": "furniture",
}
_HEADING = re.compile(r"(?:heading|标题|標題) ?([1-9])")
_OFF = ("0", "false", "off")
_DEEPEST_LIST = 9
_LONGEST_LABEL = 40  # characters
_HAN_DIGITS = "零一二三四五六七八九"


class Format(NamedTuple):
    """What is set by a style, or on a paragraph or a run itself. None is left to the style below."""

    kind: Kind | None = None
    outline: int | None = None  # a heading's level less one; 9 is body text
    list_id: str | None = None
    list_level: int | None = None
    hidden: bool | None = None
    bold: bool | None = None
    size: float | None = None

    def over(self, base: "Format") -> "Format":
        return Format._make([below if own is None else own for own, below in zip(self, base, strict=True)])


def value_of(element: "Element | None", path: str) -> str | None:
    """The w:val of the element at a path of names, such as pPr/pStyle."""
    return None if element is None else attribute(element.find("{*}" + path.replace("/", "/{*}")), "val")


def _number(element: Element, path: str) -> int | None:
    value = value_of(element, path)
    return int(value) if value and value.isdecimal() and len(value) < 10 else None


def _switch(element: Element, name: str) -> bool | None:
    found = element.find("{*}" + name)
    return None if found is None else attribute(found, "val") not in _OFF


def run_format(properties: "Element | None") -> Format:
    if properties is None:
        return Format()
    half_points = _number(properties, "sz")
    return Format(
        hidden=_switch(properties, "vanish"),
        bold=_switch(properties, "b"),
        size=half_points and half_points / 2,
    )


def paragraph_format(properties: "Element | None") -> Format:
    if properties is None:
        return Format()
    return Format(
        outline=_number(properties, "outlineLvl"),
        list_id=value_of(properties, "numPr/numId"),
        list_level=_number(properties, "numPr/ilvl"),
    )


class Styles:
    def __init__(self, root: "Element | None") -> None:
        styles = () if root is None else root.iterfind("{*}style")
        self._elements = {attribute(style, "styleId"): style for style in styles}
        self._formats: dict[str | None, Format] = {None: Format()}
        defaults = None if root is None else root.find("{*}docDefaults/{*}rPrDefault/{*}rPr")
        normal = (
            name
            for name, style in self._elements.items()
            if (value_of(style, "name") or "").lower() == "normal"
        )
        self.default = self[next(normal, None)].over(run_format(defaults)).over(Format(size=10))

    def __getitem__(self, style_id: str | None) -> Format:
        if style_id not in self._formats:
            self._formats[style_id] = Format()  # a style may be based on itself
            if (style := self._elements.get(style_id)) is not None:
                self._formats[style_id] = _own_format(style).over(self[value_of(style, "basedOn")])
        return self._formats[style_id]


def _own_format(style: Element) -> Format:
    name = (value_of(style, "name") or "").lower()
    own = paragraph_format(style.find("{*}pPr")).over(run_format(style.find("{*}rPr")))
    if heading := _HEADING.fullmatch(name):
        return own._replace(outline=int(heading[1]) - 1)
    if name == "title":
        return own._replace(kind="heading")
    return own._replace(kind=next((kind for start, kind in _KINDS.items() if re.match(start, name)), None))


class _List(NamedTuple):
    """What a paragraph's numId points to."""

    levels: list[Element]
    counts: dict[int, int]  # the last number at each level; lists with one definition share these
    restarts: dict[int, int]  # for each level that this list restarts, its first number, until that is used

    def start(self, depth: int) -> int:
        start = _number(self.levels[depth], "start")
        return 1 if start is None else start


class Numbering:
    """Counts numbered paragraphs as Word does. The numbers are not in the text, yet readers cite them."""

    def __init__(self, root: "Element | None") -> None:
        self._lists: dict[str | None, _List] = {}
        if root is None:
            return
        definitions = {}
        for element in root.iterfind("{*}abstractNum"):
            levels = list(islice(element.iterfind("{*}lvl"), _DEEPEST_LIST))
            definitions[attribute(element, "abstractNumId")] = _List(levels, {}, {})
        for element in root.iterfind("{*}num"):
            if definition := definitions.get(value_of(element, "abstractNumId")):
                self._lists[attribute(element, "numId")] = definition._replace(restarts=_restarts(element))

    def next_label(self, list_id: str, depth: int) -> str:
        """Such as 第二章 or 2.1. It is empty for a bullet."""
        numbered = self._lists.get(list_id)
        if numbered is None or depth >= len(numbered.levels):
            return ""
        levels, counts, restarts = numbered
        if value_of(levels[depth], "numFmt") in ("bullet", "none"):
            return ""
        for deeper in [level for level in counts if level > depth]:
            del counts[deeper]
        following = counts[depth] + 1 if depth in counts else numbered.start(depth)
        counts[depth] = restarts.pop(depth, following)

        def spelled(placeholder: re.Match[str]) -> str:
            level = min(int(placeholder[1]) - 1, depth)
            style = "decimal" if _switch(levels[depth], "isLgl") else value_of(levels[level], "numFmt")
            return _spelled(counts.get(level, numbered.start(level)), style or "")

        return re.sub(r"%([1-9])", spelled, (value_of(levels[depth], "lvlText") or "")[:_LONGEST_LABEL])


def _restarts(numbered: Element) -> dict[int, int]:
    """Word stores "Restart at 1" as a new list with the old definition and a first number of its own."""
    restarts = {}
    for override in numbered.iterfind("{*}lvlOverride"):
        depth = attribute(override, "ilvl") or ""
        start = _number(override, "startOverride")
        if depth.isdecimal() and start is not None:
            restarts[int(depth)] = start
    return restarts


def _spelled(number: int, style: str) -> str:
    if number == 0:
        return "0"
    if style.startswith(("chinese", "japaneseCounting", "taiwanese", "ideographDigital")) and number < 100:
        tens, ones = divmod(number, 10)
        return _HAN_DIGITS[tens] * (tens > 1) + "十" * (tens > 0) + _HAN_DIGITS[ones] * (ones > 0)
    if style.endswith("Letter") and number <= 26:
        letters = chr(ord("a") + number - 1)
    elif style.endswith("Roman") and number < 40:
        letters = "x" * (number // 10) + ["", *"i ii iii iv v vi vii viii ix".split()][number % 10]
    else:
        return str(number)
    return letters.upper() if style.startswith("upper") else letters
