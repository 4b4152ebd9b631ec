"""A page's lines, from PDFium. Asking about a character is slow, so only a few in each line are asked about."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import hypot
from typing import Any

import pypdfium2.raw as pdfium
from msgspec.structs import replace

from zhaiyao.files.documents.pdf.layout import Line
from zhaiyao.files.documents.pdf.tables import Grid, Rule, Word, with_rows
from zhaiyao.plaintext.lines import columns

# PDFium puts U+FFFE or U+0002 in place of a hyphen at the end of a line and the break after it.
_LINE = re.compile(r"[^\s\0\ufffe\x02](?:[^\r\n\ufffe\x02]*[^\s\ufffe\x02])?[\ufffe\x02]?")
_WORD = re.compile(r"\S+?(?:(?<=[\d%])(?=[\u4e00-\u9fff])|(?!\S))")  # cells may touch
_NOTE_NUMBER = re.compile(r"[.,。，；](?<![\d\s].)(\d\d?)(?![\d.,%])")
_SPACES = re.compile(r"\s+")
_NUMBERS = re.compile(r"\d%? +[-(]?\d")
_UNSPACED_ENGLISH = re.compile("[Ａ-Ｚａ-ｚ]{14}")
_BOLD = re.compile(
    rb"(?i)bold|black|heavy|demi|-medi(?!um)|(?:cm|sf)(?:ss)?bx|simhei|-(?:bd|b)$|" + "黑体".encode()
)
_FIXED_WIDTH = re.compile(rb"(?i)mono(?!type)|monl|courier|consol|menlo|(?:cm|sf|tx)tt|typewriter|code")
_GAP = 1.3  # a space this many times the font's size parts two cells or columns
_MOST_OBJECTS = 20_000  # a page with more is a drawing
_THICKEST_RULE = 3.0


class _Characters:
    """The text of a page. Places are along and across the direction in which most of it runs."""

    def __init__(self, page: Any) -> None:
        self._text_page = page.get_textpage()
        self._handle = self._text_page.raw
        self._x = ctypes.c_double()
        self._y = ctypes.c_double()
        self._matrix = pdfium.FS_MATRIX()
        self._font_name = ctypes.create_string_buffer(128)
        self.text = self._read_text()
        self.text = _NOTE_NUMBER.sub(self._without_note_number, self.text)
        self.spans = [line.span() for line in _LINE.finditer(self.text)]
        directions = Counter[tuple[int, int]]()
        for start, end in self.spans[:: len(self.spans) // 8 + 1]:
            directions[self._direction(start)] += end - start
        self._cos, self._sin = max(directions, key=directions.__getitem__, default=(1, 0))

    def _read_text(self) -> str:
        """With one character for each of PDFium's, so that the two are numbered alike."""
        count = self._text_page.count_chars()
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        length = pdfium.FPDFText_GetText(self._handle, 0, count, buffer) - 1
        text = bytes(buffer)[: 2 * length].decode("utf-16-le", "replace")
        if length == count == len(text):
            return text
        codes = (pdfium.FPDFText_GetUnicode(self._handle, index) for index in range(count))
        return "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)

    def _without_note_number(self, found: re.Match[str]) -> str:
        """A small number after a full stop points to a footnote. NULs keep its place until the text is mended."""
        is_small = self._size(found.start(1)) < 0.8 * self._size(found.start())
        return found[0][0] + "\0" * len(found[1]) if is_small else found[0]

    def _direction(self, index: int) -> tuple[int, int]:
        pdfium.FPDFText_GetMatrix(self._handle, index, self._matrix)
        a = self._matrix.a
        b = self._matrix.b
        return (1 if a >= 0 else -1, 0) if abs(a) >= abs(b) else (0, 1 if b > 0 else -1)

    def turned(self, x: float, y: float) -> tuple[float, float]:
        return x * self._cos + y * self._sin, y * self._cos - x * self._sin

    def left(self, index: int) -> float:
        pdfium.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        return self._x.value * self._cos + self._y.value * self._sin

    def right(self, index: int, size: float) -> float:
        return self.left(index) + (size if self.text[index] >= "\u2e80" else size / 2)

    def _size(self, index: int) -> float:
        pdfium.FPDFText_GetMatrix(self._handle, index, self._matrix)
        return abs(pdfium.FPDFText_GetFontSize(self._handle, index)) * hypot(self._matrix.c, self._matrix.d)

    def _font(self, index: int) -> tuple[bool, bool]:
        pdfium.FPDFText_GetFontInfo(self._handle, index, self._font_name, 128, None)
        return _font_traits(self._font_name.value)

    def _is_stroked(self, index: int) -> bool:
        """Word makes a Chinese font bold by drawing its outline too."""
        drawn = pdfium.FPDFText_GetTextObject(self._handle, index)
        return pdfium.FPDFTextObj_GetTextRenderMode(drawn) == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE

    def _visible(self, index: int) -> int:
        """The spaces that PDFium adds have no font."""
        while self.text[index].isspace():
            index += 1
        return index

    def line(self, start: int, end: int) -> Line:
        # Of two characters, the larger is the less likely to be a subscript or a note's mark.
        middle = self._visible((start + end) // 2)
        other = self._visible(start + (end - start) // 4)
        size = self._size(middle)
        if (other_size := self._size(other)) > size:
            size = other_size
            middle = other
        size = max(round(size, 1), 1.0)
        is_askew = abs(self._matrix.b * self._cos - self._matrix.a * self._sin) > 0.2 * hypot(
            self._matrix.a, self._matrix.b
        )
        pdfium.FPDFText_GetCharOrigin(self._handle, middle, self._x, self._y)
        y = self._y.value * self._cos - self._x.value * self._sin
        line = Line(self.text[start:end], self.left(start), self.right(end - 1, size), y, size)
        bold, fixed_width = self._font(middle)
        if bold or fixed_width:
            last_bold, last_fixed_width = self._font(end - 1)
            line.bold = bold and last_bold
            line.fixed_width = fixed_width and last_fixed_width and self._font(start)[1]
        elif end - start < 40 and not line.text.isascii():
            line.bold = self._is_stroked(middle) and self._is_stroked(end - 1)
        if is_askew:
            line.kind = "furniture"  # a stamp in the margin, a watermark or the label of an axis
        return line

    def words(self, start: int, end: int) -> list[Word]:
        return [Word(word[0], self.left(word.start())) for word in _WORD.finditer(self.text, start, end)]

    def parts(self, line: Line, start: int, end: int) -> list[Line]:
        """The stretches between the line's wide gaps. None, if it has no such gap."""
        parts = []
        left = line.left
        for space in _SPACES.finditer(self.text, start, end):
            right = self.right(space.start() - 1, line.size)
            following = self.left(space.end())
            if following - right > _GAP * line.size:
                parts.append(replace(line, text=self.text[start : space.start()], left=left, right=right))
                start = space.end()
                left = following
        return parts and [*parts, replace(line, text=self.text[start:end], left=left)]

    def spaced(self, line: Line, start: int, end: int) -> str:
        """Chinese journals store English as full-width letters. Only gaps show where its words end."""
        edges = [ctypes.c_double() for _ in range(4)]
        text = []
        right = line.right
        for index in range(start, end):
            pdfium.FPDFText_GetCharBox(self._handle, index, *edges)
            text.append(" " * (edges[0].value - right > 0.3 * line.size) + self.text[index])
            right = edges[1].value
        return "".join(text)


def read_lines(page: Any) -> list[Line]:
    """In the order in which they are stored, with each row of a ruled table as one line."""
    characters = _Characters(page)
    spans = characters.spans
    lines = [characters.line(*span) for span in spans]
    suspects = _lines_with_gaps(characters, lines)
    gapped = (n for n in suspects if characters.parts(lines[n], *spans[n]))
    grid = Grid(_rules(page, characters) if next(gapped, None) is not None else ())
    in_cells = {}
    for n, line in enumerate(lines):
        if line.kind == "paragraph" and (band := grid.band_of(line)):
            in_cells[n] = band, characters.words(*spans[n])
        elif _UNSPACED_ENGLISH.search(line.text):
            line.text = characters.spaced(line, *spans[n])
        elif n in suspects:
            line.parts = characters.parts(line, *spans[n])
    return _joined(with_rows(lines, in_cells))


def _lines_with_gaps(characters: _Characters, lines: list[Line]) -> set[int]:
    """The lines that may have a wide gap. All may, if the page is stored straight across its columns."""
    longest = sorted(range(len(lines)), key=lambda n: len(lines[n].text))[-3:-1]
    if longest and all(len(characters.parts(lines[n], *characters.spans[n])) in (2, 3) for n in longest):
        return set(range(len(lines)))
    return {
        n
        for n, line in enumerate(lines)
        if " " in line.text
        and (line.right - line.left > 0.52 * line.size * columns(line.text) or _NUMBERS.search(line.text))
    }


def _joined(lines: list[Line]) -> list[Line]:
    """PDFium starts a new line at a superscript or a bullet that is off the baseline."""
    joined: list[Line] = []
    for line in lines:
        last = joined[-1] if joined else None
        if last is None or not _carries_on(last, line):
            joined.append(line)
            continue
        text = last.text + " " * (line.left - last.right > 0.2 * line.size) + line.text
        if line.size < 0.8 * last.size and line.text.isdecimal() and last.text.endswith(tuple(".,。，；")):
            text = last.text  # a footnote's number
        main = max(last, line, key=lambda part: len(part.text))
        joined[-1] = replace(main, text=text, left=last.left, right=line.right, parts=())
    return joined


def _carries_on(last: Line, line: Line) -> bool:
    size = max(last.size, line.size)
    is_beside = abs(last.y - line.y) < 0.7 * size and -size < line.left - last.right < _GAP * size
    return is_beside and last.kind == line.kind == "paragraph" and line.left > last.left


def _rules(page: Any, characters: _Characters) -> Iterator[Rule]:
    """The thin lines that are drawn on the page, and the sides of its boxes."""
    handle = page.raw
    count = pdfium.FPDFPage_CountObjects(handle)
    x0, y0, x1, y1 = (ctypes.c_float() for _ in range(4))
    fill = ctypes.c_int()
    stroke = ctypes.c_int()
    for index in range(count if count <= _MOST_OBJECTS else 0):
        drawn = pdfium.FPDFPage_GetObject(handle, index)
        if not pdfium.FPDFPath_GetDrawMode(drawn, fill, stroke):  # it is not a path
            continue
        pdfium.FPDFPageObj_GetBounds(drawn, x0, y0, x1, y1)
        is_narrow = x1.value - x0.value < _THICKEST_RULE
        is_low = y1.value - y0.value < _THICKEST_RULE
        if is_narrow == is_low and (is_low or not stroke.value):  # a corner, or a cell's shading
            continue
        left, bottom = characters.turned(x0.value, y0.value)
        right, top = characters.turned(x1.value, y1.value)
        yield min(left, right), min(bottom, top), max(left, right), max(bottom, top)


@lru_cache(maxsize=1024)
def _font_traits(name: bytes) -> tuple[bool, bool]:
    """Whether the font is bold, and whether its letters have one width."""
    return bool(_BOLD.search(name)), bool(
        _FIXED_WIDTH.search(name.rpartition(b"+")[2])
    ) and b"CJK" not in name
