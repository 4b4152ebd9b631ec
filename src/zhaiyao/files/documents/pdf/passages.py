"""Lines that belong together: a paragraph, a heading or a listing, as far as one column holds it."""

import re
from itertools import pairwise

import msgspec

from zhaiyao.blocks import Kind
from zhaiyao.files.documents.pdf.layout import Line, Page, Style
from zhaiyao.files.documents.pdf.margins import NOTE_MARK
from zhaiyao.files.documents.pdf.spelling import HYPHENS
from zhaiyao.plaintext.lines import ITEM, display_width, is_finished
from zhaiyao.plaintext.numbering import ABSTRACT, label_of
from zhaiyao.plaintext.roles import LEADER, is_note
from zhaiyao.unicode import FIRST_CJK, HAN_RANGES

_ENTRY = re.compile(r"[\[［]\w{1,8}[\]］]|[□☐☑√]|注\s?\d?[:：]")
_FORMULA = re.compile(r"[=＝∑∫≤≥∈(（](?:(?<![(（])|\d{1,2}(?:\.\d+)?[)）]$)")
_WORDS = re.compile(rf"[a-z]{{2}} [a-z]{{2,}} [a-z]{{2}}|[a-z]{{3}} [a-z]{{3}}|[{HAN_RANGES}]{{2}}|。")
_LABELLED = re.compile(r"(?:Figure|Table) \d+: [A-Z]")  # a caption, even right under its figure
_RUNS_ON = re.compile(r"[a-z]{3}\. .*[A-Za-z]{2}[-\ufffe\x02]$")  # a sentence starts, and a word is broken
_CARRIES_ON = tuple("，。、；）”")


class Passage(msgspec.Struct, gc=False):
    kind: Kind
    page: int
    lines: list[Line]


def passages_of(page: Page, body: Style) -> list[Passage]:
    passages: list[Passage] = []
    for line in page.lines:
        last = passages[-1] if passages else None
        # A lone row that runs on into a sentence is the first line of a paragraph, stretched by justifying.
        may_be_prose = last and (last.kind == "paragraph" or (not line.parts and _is_lone_row(passages)))
        if last and may_be_prose and _is_plainly_next(last.lines[-1], line, body):
            last.kind = "paragraph"
            last.lines.append(line)
            continue
        kind = line.kind if line.kind != "paragraph" else _kind_of(line, body)
        if last and _belongs(last, line, kind, body):
            last.lines.append(line)
        else:
            passages.append(Passage(kind, page.number, [line]))
    return passages


def _is_lone_row(passages: list[Passage]) -> bool:
    is_unruled = passages[-1].kind == "row" and passages[-1].lines[0].kind == "paragraph"
    return is_unruled and (len(passages) == 1 or passages[-2].kind != "row")


def _is_plainly_next(last: Line, line: Line, body: Style) -> bool:
    """The usual case: the line stands flush under a full line of the same size, which stops in mid-sentence."""
    size = line.size
    return (
        size == last.size
        and 0.9 * size < last.y - line.y < 1.1 * body.leading * size
        and -3 * size < line.left - last.left < 0.6 * size
        and last.right > last.column_right - 2 * size > last.left + 6 * size
        and line.kind == "paragraph"
        and "a" <= line.text[0] <= "z"
        and last.text[-1] not in ".!?"
    )


def _kind_of(line: Line, body: Style) -> Kind:
    text = line.text
    if not text[-1:].isalpha() and LEADER.search(text[-30:]):
        return "contents"
    if line.fixed_width and not body.fixed_width:
        return "code"
    if _FORMULA.search(text) and not _WORDS.search(text):
        return "code"
    return "row" if line.parts and _is_row(line) else "paragraph"


def _is_row(line: Line) -> bool:
    """A gap may also follow a bullet or a heading's number, or space out a title such as 目 录."""
    cells = [part.text for part in line.parts]
    if len(cells[0]) < 12 and (
        ITEM.match(cells[0] + " ") or _ENTRY.match(cells[0]) or label_of(cells[0] + " ")
    ):
        cells.pop(0)
    if len(cells) < 2 or all(len(cell) == 1 and cell > FIRST_CJK for cell in cells):
        return False
    if _is_justified(line) or (len(cells) == 2 and _RUNS_ON.search(line.text)):
        return False
    return "。" not in line.text and (len(cells) > 2 or max(map(display_width, cells)) < 50)


def _is_justified(line: Line) -> bool:
    """Justifying a narrow column can stretch the spaces between words as far as the gaps between cells."""
    widest = max(right.left - left.right for left, right in pairwise(line.parts))
    reaches_edge = abs(line.right - line.column_right) < line.size
    has_words = _WORDS.search(line.text) and not any(part.text[0].isdigit() for part in line.parts[1:])
    if reaches_edge:
        return bool(has_words) and widest < 3.5 * line.size
    return bool(has_words) and len(line.parts) == 2 and widest < 2.2 * line.size


def _belongs(passage: Passage, line: Line, kind: Kind, body: Style) -> bool:
    last = passage.lines[-1]
    drop = last.y - line.y
    is_below = 0.5 * line.size < drop and line.left < last.right and last.left < line.right + 3 * line.size
    if not is_below or passage.kind not in ("paragraph", "code", "footnote") or line.kind != last.kind:
        return False
    if passage.kind == "footnote":
        return not NOTE_MARK.match(line.text)
    if passage.kind == "code":
        return kind == "code" and drop < 2.6 * line.size
    usual_drop = body.leading * line.size
    if len(passage.lines) > 1:
        usual_drop = passage.lines[-2].y - last.y
    if drop > 1.25 * usual_drop and is_full(passage, line) and not is_finished(last.text):
        # Its lines may be further apart than the body's, or pushed apart by a formula.
        usual_drop = max(body.leading, 2.1 if len(passage.lines) == 1 else 1.6) * line.size
    if drop > 1.25 * usual_drop or kind == "contents":
        return False
    if kind != "paragraph":  # a line of a paragraph can look like code or a row
        return (
            _breaks_off(passage, line)
            and line.left < last.left + line.size
            and drop < 1.1 * body.leading * last.size
        )
    return carries_on(passage, line, body)


def carries_on(passage: Passage, line: Line, body: Style) -> bool:
    """Whether the line goes on with the paragraph, by their words, their fonts and their edges."""
    last = passage.lines[-1]
    if line.text.startswith(_CARRIES_ON):
        return True
    if is_note(line.text) or ABSTRACT.match(line.text) or _LABELLED.match(line.text):
        return False
    if abs(line.size - last.size) > 0.07 * last.size and not _breaks_off(passage, line):
        return False
    if is_finished(last.text) and not last.text.endswith((":", "：")):
        is_indented = line.left - line.column_left > last.left - last.column_left + 0.6 * line.size
        is_outdented = len(passage.lines) > 1 and line.left < last.left - 0.6 * line.size
        is_hanging = len(passage.lines) == 1 and opens_item(last.text)
        is_new = (is_indented and not is_hanging) or is_outdented or opens_item(line.text) or line.bold
        return is_full(passage, line) and not is_new
    if opens_item(line.text) and not (
        is_full(passage, line) and _is_number_in_sentence(last.text, line.text)
    ):
        return False
    is_running_text = line.text[0].islower() or (
        len(passage.lines) > 1 and "，" in passage.lines[-2].text + last.text
    )
    if is_running_text and last.width > 0.6 * (last.column_right - last.column_left):
        return True
    if last.bold != line.bold and not body.bold and not _breaks_off(passage, line):
        return False
    is_display = (
        line.size > 1.15 * body.size and last.y - line.y < 1.5 * line.size and last.width > 9 * last.size
    )
    return is_display or is_full(passage, line) or last.text.endswith(("，", "、", ",", *HYPHENS))


def _breaks_off(passage: Passage, line: Line) -> bool:
    last = passage.lines[-1]
    is_similar = abs(line.size - last.size) < 0.3 * last.size
    is_prose = last.width > 15 * last.size and not last.bold
    return is_similar and is_prose and is_full(passage, line) and not is_finished(last.text)


def opens_item(text: str) -> bool:
    if ITEM.match(text) or _ENTRY.match(text):
        return True
    label = label_of(text)
    return bool(
        label
        and label.style != "1"
        and text[label.end : label.end + 1] == " "
        and not text[label.end + 1 :][:1].islower()
    )


def _is_number_in_sentence(before: str, text: str) -> bool:
    """As when a line ends with "we propose", and the next starts with "(1) a model"."""
    is_bullet = not (text[0].isalnum() or text[0] in "(（[［-–")
    return not is_bullet and not before.endswith((";", "；", ":", "："))


def is_full(passage: Passage, following: Line | None = None) -> bool:
    """Whether its last line ran out of room: the first word of the following line would not have fitted."""
    last = passage.lines[-1]
    word = 1.5
    if following and following.text[0] < FIRST_CJK:
        word = 1 + 0.55 * len(following.text[:25].partition(" ")[0])
    reach = last.right + (word + 1) * last.size
    if reach >= last.column_right:
        return last.width > 6 * last.size
    # An abstract or a quotation is narrower than its column.
    if len(passage.lines) > 1:
        return reach >= max(line.right for line in passage.lines[-4:-1]) and last.width > 12 * last.size
    margin = last.left - last.column_left
    is_inset = (
        following is not None and margin > last.size and abs(following.left - last.left) < 2.5 * last.size
    )
    return is_inset and reach + margin >= last.column_right and last.width > 14 * last.size
