"""Lists that run on in one line, as in "1. Check the oil 2. Fill the tank"."""

from zhaiyao.analysis.dots import Mark, label_before

LABEL_MARKS = (".", ")", ".)")
_RUNS_ON = (",", " and", " or")  # items that are joined so make one sentence
_LONGEST_ITEM = 300  # characters


def later_items(text: str, mark: Mark, end: int) -> list[int]:
    """Where each further item starts, if the mark, which stops at `end`, closes a label. It is in LABEL_MARKS."""
    marks = mark.marks
    first = label_before(mark)
    if not first or first["label"].isupper():  # A. Lane and B. Reed are people
        return []
    bullet = first["bullet"] or ""
    label = first["label"]
    items: list[int] = []
    while _opens_item(text, end):
        label = str(int(label) + 1) if label.isdigit() else chr(ord(label) + 1)
        wanted = f" {bullet}{label}{marks}"
        at = text.find(wanted + " ", end, end + _LONGEST_ITEM)
        if at < 0 or "\n" in text[end:at] or not _opens_item(text, at + len(wanted)):
            break
        if text.endswith(_RUNS_ON, end, at):
            return []
        items.append(at + 1)
        end = at + len(wanted)
    # "1. Turn to page 2. Then read on." has one item: a second would not be the only one with a full stop.
    if len(items) == 1 and marks == "." and text[end : end + _LONGEST_ITEM].partition("\n")[0].count("."):
        return []
    return items


def _opens_item(text: str, at: int) -> bool:
    return text[at : at + 1] == " " and text[at + 1 : at + 2].isupper()
