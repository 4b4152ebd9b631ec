"""What PDFium knows of a page's characters and drawings.

A page takes a thousand calls, so they go straight to the C functions, without ctypes' checks of their arguments.
"""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from ctypes import byref, c_double, c_float, c_int, c_void_p
from functools import lru_cache
from math import hypot
from typing import Any

import pypdfium2.raw as pdfium

from zhaiyao.files.documents.pdf.tables import Rule
from zhaiyao.unicode import FIRST_CJK

_BOLD = re.compile(
    rb"(?i)bold|black|heavy|demi|-medi(?!um)|(?:cm|sf)(?:ss)?bx|simhei|-(?:bd|b)$|" + "黑体".encode()
)
_FIXED_WIDTH = re.compile(rb"(?i)mono(?!type)|monl|courier|consol|menlo|(?:cm|sf|tx)tt|typewriter|code")
_LONGEST_NAME = 128  # bytes of a font's name
_MOST_OBJECTS = 20_000  # a page with more is a drawing
_THICKEST_RULE = 3.0
_SAMPLES = 8  # characters that vote on the direction of a page's text


class _Handle(c_void_p):
    """ctypes leaves a subclass as it is, where it would turn a c_void_p into an int."""


def _unchecked(function: Any, result: Any = c_int) -> Any:
    plain = type(function)(ctypes.cast(function, c_void_p).value)
    plain.restype = result
    return plain


_origin = _unchecked(pdfium.FPDFText_GetCharOrigin)
_matrix = _unchecked(pdfium.FPDFText_GetMatrix)
_font_size = _unchecked(pdfium.FPDFText_GetFontSize, c_double)
_font_name = _unchecked(pdfium.FPDFText_GetFontInfo)
_text_object = _unchecked(pdfium.FPDFText_GetTextObject, _Handle)
_render_mode = _unchecked(pdfium.FPDFTextObj_GetTextRenderMode)
_page_object = _unchecked(pdfium.FPDFPage_GetObject, _Handle)
_draw_mode = _unchecked(pdfium.FPDFPath_GetDrawMode)
_bounds = _unchecked(pdfium.FPDFPageObj_GetBounds)


class PageCharacters:
    """Positions are measured along and across the direction in which most of the page's text runs."""

    def __init__(self, page: Any) -> None:
        self._page = page
        self._text_page = page.get_textpage()
        self._handle = ctypes.cast(self._text_page.raw, c_void_p)
        self._x = c_double()
        self._y = c_double()
        self._matrix = (c_float * 6)()
        self._name = ctypes.create_string_buffer(_LONGEST_NAME)
        self._name_length = ctypes.c_ulong(_LONGEST_NAME)
        self._x_address = byref(self._x)
        self._y_address = byref(self._y)
        self.text = self._read_text()
        samples = range(0, len(self.text), len(self.text) // _SAMPLES + 1)
        votes = Counter(self._direction(index) for index in samples if not self.text[index].isspace())
        self._cos, self._sin = max(votes, key=votes.__getitem__, default=(1, 0))

    def _read_text(self) -> str:
        """With one character for each of PDFium's, so that the two are numbered alike."""
        count = self._text_page.count_chars()
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        length = pdfium.FPDFText_GetText(self._text_page, 0, count, buffer) - 1
        text = bytes(buffer)[: 2 * length].decode("utf-16-le", "replace")
        if length == count == len(text):
            return text
        unicode_of = _unchecked(pdfium.FPDFText_GetUnicode)
        codes = [unicode_of(self._handle, index) for index in range(count)]
        return "".join([chr(code) if 0 <= code <= 0x10FFFF else "\ufffd" for code in codes])

    def _direction(self, index: int) -> tuple[int, int]:
        _matrix(self._handle, index, self._matrix)
        a, b = self._matrix[:2]
        return (1 if a >= 0 else -1, 0) if abs(a) >= abs(b) else (0, 1 if b > 0 else -1)

    def left(self, index: int) -> float:
        _origin(self._handle, index, self._x_address, self._y_address)
        return self._x.value * self._cos if self._cos else self._y.value * self._sin

    def right(self, index: int, size: float) -> float:
        """Near enough: Han is square, and a letter is half as wide."""
        return self.left(index) + (size if self.text[index] >= FIRST_CJK else size / 2)

    def baseline(self, index: int) -> float:
        _origin(self._handle, index, self._x_address, self._y_address)
        return self._y.value * self._cos if self._cos else -self._x.value * self._sin

    def ink(self, index: int) -> tuple[float, float]:
        """The left and right edges of what is drawn, on an upright page."""
        left, _, right, _ = self._text_page.get_charbox(index)
        return left, right

    def size(self, index: int) -> float:
        _matrix(self._handle, index, self._matrix)
        return abs(_font_size(self._handle, index)) * hypot(self._matrix[2], self._matrix[3])

    def is_askew(self) -> bool:
        """Whether the character whose size was last asked for runs in another direction than the page."""
        a = self._matrix[0]
        b = self._matrix[1]
        return abs(b * self._cos - a * self._sin) > 0.2 * hypot(a, b)

    def font(self, index: int) -> tuple[bool, bool]:
        """Whether it is bold, and whether its letters have one width."""
        is_named = _font_name(self._handle, index, self._name, self._name_length, None)
        return _traits(self._name.value if is_named else b"")

    def is_stroked(self, index: int) -> bool:
        """Word makes a Chinese font bold by drawing its outline too."""
        return _render_mode(_text_object(self._handle, index)) == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE

    def rules(self) -> Iterator[Rule]:
        """The thin lines that are drawn on the page, and its boxes."""
        page = ctypes.cast(self._page.raw, c_void_p)
        count = pdfium.FPDFPage_CountObjects(self._page)
        if count > _MOST_OBJECTS:
            return
        stroke = c_int()
        modes = byref(c_int()), byref(stroke)
        box = (c_float * 4)()
        edges = [byref(box, 4 * n) for n in range(4)]
        for index in range(count):
            drawn = _page_object(page, index)
            if not _draw_mode(drawn, *modes):  # it is not a path
                continue
            _bounds(drawn, *edges)
            left, bottom, right, top = box[:]
            is_low = top - bottom < _THICKEST_RULE
            is_narrow = right - left < _THICKEST_RULE
            if is_low == is_narrow and (is_low or not stroke.value):  # a corner, or a cell's shading
                continue
            yield (left, bottom, right, top) if self._cos == 1 else self._turned(left, bottom, right, top)

    def _turned(self, left: float, bottom: float, right: float, top: float) -> Rule:
        if self._sin == 1:
            return bottom, -right, top, -left
        return (-top, left, -bottom, right) if self._sin else (-right, -top, -left, -bottom)


@lru_cache(maxsize=1024)
def _traits(name: bytes) -> tuple[bool, bool]:
    is_fixed = _FIXED_WIDTH.search(name.rpartition(b"+")[2]) and b"CJK" not in name
    return bool(_BOLD.search(name)), bool(is_fixed)
