"""A last resort for a Chinese, Japanese or Korean font that is neither in the PDF nor on the machine.

PDFium leaves out a character that stands alone if it has no glyph to measure, so a server with no fonts would
silently lose text. Any glyph will do, since nothing is drawn.
"""

import ctypes
from importlib.resources import files
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

_FALLBACK_FONT = files("zhaiyao").joinpath("data/boxes.ttf").read_bytes()
_HANDLE = 1  # PDFium's own handles are addresses, so none is 1
_CHARSETS = (
    pdfium.FXFONT_GB2312_CHARSET,
    pdfium.FXFONT_CHINESEBIG5_CHARSET,
    pdfium.FXFONT_SHIFTJIS_CHARSET,
    pdfium.FXFONT_HANGEUL_CHARSET,
)


class _WithFallbackFont(pypdfium2.PdfSysfontBase):  # type: ignore[misc]
    """The methods are the callbacks of PDFium's FPDF_SYSFONTINFO."""

    def MapFont(self, this: Any, weight: int, italic: int, charset: int, *wanted: Any) -> int | None:
        installed = super().MapFont(this, weight, italic, charset, *wanted)
        return installed or (_HANDLE if charset in _CHARSETS else None)

    def GetFontData(self, this: Any, font: int, table: int, buffer: Any, size: int) -> int:
        if font != _HANDLE:
            return super().GetFontData(this, font, table, buffer, size)
        if table:  # PDFium asks whether it is a collection of fonts
            return 0
        if size >= len(_FALLBACK_FONT):
            ctypes.memmove(buffer, _FALLBACK_FONT, len(_FALLBACK_FONT))
        return len(_FALLBACK_FONT)

    def GetFaceName(self, this: Any, font: int, buffer: Any, size: int) -> int:
        return 0 if font == _HANDLE else super().GetFaceName(this, font, buffer, size)

    def GetFontCharset(self, this: Any, font: int) -> int:
        return _CHARSETS[0] if font == _HANDLE else super().GetFontCharset(this, font)

    def DeleteFont(self, this: Any, font: int) -> None:
        if font != _HANDLE:
            super().DeleteFont(this, font)


def provide_missing_fonts() -> None:
    """A program that has chosen PDFium's fonts for itself keeps its choice."""
    if pypdfium2.PdfSysfontBase.SINGLETON is None:
        _WithFallbackFont().setup()
