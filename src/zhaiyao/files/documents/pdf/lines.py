"""A page's lines. Asking PDFium about a character is slow, so only a few in each line are asked about."""

import re
from itertools import pairwise

from msgspec.structs import replace

from zhaiyao.files.documents.pdf.characters import PageCharacters
from zhaiyao.files.documents.pdf.layout import Line
from zhaiyao.files.documents.pdf.spelling import mended, needs_mending
from zhaiyao.files.documents.pdf.tables import Band, Grid, Word, with_rows
from zhaiyao.plaintext.lines import display_width
from zhaiyao.unicode import FIRST_CJK, HAN_RANGES

Span = tuple[int, int]

# PDFium puts U+FFFE or U+0002 in place of a hyphen at the end of a line and the break after it.
_LINE = re.compile(r"[^\s\0\ufffe\x02](?:[^\r\n\ufffe\x02]*[^\s\ufffe\x02])?[\ufffe\x02]?")
_WORD = re.compile(rf"[^\s{HAN_RANGES}]*[\d%](?=[{HAN_RANGES}])|\S+")  # an amount may touch the next cell
_SPACES = re.compile(r"\s+")
_NOTE_NUMBER = re.compile(r"[.,。，；](\d\d?)(?![\d.,%])")
_NUMBERS = re.compile(r" (?<=[\d%] )[-(]?\d")
_RUN_ON_ENGLISH = re.compile("[Ａ-Ｚａ-ｚ]{14}")
_GAP = 1.3  # a space this many times the font's size parts two cells or columns


def read_lines(characters: PageCharacters) -> list[Line]:
    """In the order in which they are stored, with each row of a ruled table as one line."""
    _blank_note_numbers(characters)
    spans = [line.span() for line in _LINE.finditer(characters.text)]
    lines: list[Line] = []
    for start, end in spans:
        lines.append(_line(characters, start, end, lines[-1].size if lines else 0))
    maybe_gapped = _lines_with_gaps(characters, lines, spans)
    has_cells = _steps_back(lines) or any(_parts(characters, lines[n], spans[n]) for n in maybe_gapped)
    in_cells = _find_cells(characters, lines, spans, maybe_gapped) if has_cells else {}
    if _RUN_ON_ENGLISH.search(characters.text):
        for line, span in zip(lines, spans, strict=True):
            line.text = _spaced(characters, line, span) if _RUN_ON_ENGLISH.search(line.text) else line.text
    lines = _joined(with_rows(lines, in_cells))
    return _mended(lines) if needs_mending(characters.text) else lines


def _find_cells(
    characters: PageCharacters, lines: list[Line], spans: list[Span], maybe_gapped: set[int]
) -> dict[int, tuple[Band, list[Word]]]:
    """The row and the words of each line in a ruled table. Other lines with gaps are given their parts."""
    grid = Grid(characters.rules())
    in_cells = {}
    for n, line in enumerate(lines):
        if line.kind == "paragraph" and (band := grid.band_of(line)):
            words = _WORD.finditer(characters.text, *spans[n])
            in_cells[n] = band, [(word[0], characters.left(word.start())) for word in words]
        elif n in maybe_gapped:
            line.parts = _parts(characters, line, spans[n])
    return in_cells


def _blank_note_numbers(characters: PageCharacters) -> None:
    """A small number after a full stop points to a footnote. NULs keep its place until the text is mended."""

    def blanked(found: re.Match[str]) -> str:
        stop = found.start()
        is_decimal = characters.text[stop - 1 : stop].isdigit()
        is_note = not is_decimal and characters.size(stop + 1) < 0.8 * characters.size(stop)
        return found[0][0] + "\0" * len(found[1]) if is_note else found[0]

    characters.text = _NOTE_NUMBER.sub(blanked, characters.text)


def _line(characters: PageCharacters, start: int, end: int, size_before: float) -> Line:
    text = characters.text
    probe = (start + end) // 2
    while text[probe].isspace():  # the spaces that PDFium adds have no font
        probe += 1
    size = characters.size(probe)
    if size < size_before - 0.1:  # it may be a subscript or a note's mark
        other = start + (end - start) // 4
        other = start if text[other].isspace() else other
        if (other_size := characters.size(other)) > size:
            size = other_size
            probe = other
    size = size_before if -0.05 < size - size_before < 0.05 and size_before else max(round(size, 1), 1.0)
    right = characters.right(end - 1, size)
    line = Line(text[start:end], characters.left(start), right, characters.baseline(probe), size)
    if characters.is_askew():
        line.kind = "furniture"  # a stamp in the margin, a watermark or the label of an axis
    bold, fixed_width = characters.font(probe)
    if bold or fixed_width:
        last_bold, last_fixed_width = characters.font(end - 1)
        line.bold = bold and last_bold
        line.fixed_width = fixed_width and last_fixed_width and characters.font(start)[1]
    elif end - start < 40 and text[probe] > FIRST_CJK:
        line.bold = characters.is_stroked(probe) and characters.is_stroked(end - 1)
    return line


def _lines_with_gaps(characters: PageCharacters, lines: list[Line], spans: list[Span]) -> set[int]:
    """The lines that may have a wide gap. All may, if the page is stored straight across its columns."""
    lengths = [end - start for start, end in spans]
    longest = sorted(range(len(lines)), key=lengths.__getitem__)[-3:-1]
    if longest and all(len(_parts(characters, lines[n], spans[n])) in (2, 3) for n in longest):
        return set(range(len(lines)))
    return {n for n, line in enumerate(lines) if " " in line.text and _is_loose(line)}


def _steps_back(lines: list[Line]) -> bool:
    """Whether the text goes on a little higher up and to the right, as from one tall cell to the next."""
    return any(
        line.left > last.right and -line.size < line.y - last.y < 4 * line.size and line.size == last.size
        for last, line in pairwise(lines)
    )


def _is_loose(line: Line) -> bool:
    """Whether it is wider than its characters need, or has numbers side by side."""
    used = len(line.text) if line.text.isascii() else display_width(line.text)
    return line.right - line.left > 0.52 * line.size * used or bool(_NUMBERS.search(line.text))


def _parts(characters: PageCharacters, line: Line, span: Span) -> list[Line]:
    """The stretches between the line's wide gaps. There are none if it has no such gap."""
    start, end = span
    parts = []
    left = line.left
    for space in _SPACES.finditer(characters.text, start, end):
        before, after = space.span()
        right = characters.right(before - 1, line.size)
        following = characters.left(after)
        if following - right > _GAP * line.size:
            parts.append(replace(line, text=characters.text[start:before], left=left, right=right))
            start = after
            left = following
    return parts and [*parts, replace(line, text=characters.text[start:end], left=left)]


def _spaced(characters: PageCharacters, line: Line, span: Span) -> str:
    """Chinese journals store English as full-width letters. Only gaps show where its words end."""
    text = []
    last_right = line.right
    for index in range(*span):
        left, right = characters.ink(index)
        text.append(" " * (left - last_right > 0.3 * line.size) + characters.text[index])
        last_right = right
    return "".join(text)


def _joined(lines: list[Line]) -> list[Line]:
    """PDFium starts a new line at a superscript or a bullet that is off the baseline."""
    joined = lines[:1]
    for line in lines[1:]:
        last = joined[-1]
        if line.left <= last.left or not _is_beside(last, line):
            joined.append(line)
            continue
        text = last.text + " " * (line.left - last.right > 0.2 * line.size) + line.text
        if line.size < 0.8 * last.size and line.text.isdecimal() and last.text.endswith(tuple(".,。，；")):
            text = last.text  # a footnote's number
        main = last if len(last.text) >= len(line.text) else line
        joined[-1] = replace(main, text=text, left=last.left, right=line.right, parts=())
    return joined


def _is_beside(last: Line, line: Line) -> bool:
    size = max(last.size, line.size)
    is_near = abs(last.y - line.y) < 0.7 * size and -size < line.left - last.right < _GAP * size
    return is_near and last.kind == line.kind == "paragraph"


def _mended(lines: list[Line]) -> list[Line]:
    texts = mended("\n".join([line.text for line in lines])).split("\n")
    for line, text in zip(lines, texts, strict=False):
        line.text = text.strip(" ")
        for part in line.parts:
            part.text = mended(part.text) or " "
    return [line for line in lines if line.text.strip()]
