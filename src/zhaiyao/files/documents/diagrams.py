"""SmartArt, and the text of drawings. DOCX and PPTX keep a diagram's text in a part of its own."""

from collections import defaultdict
from collections.abc import Iterator

from zhaiyao.files.documents.archive import Archive, Element, Link, attribute, tag_of
from zhaiyao.lazy import lazy
from zhaiyao.markup.drafts import Draft, one_line
from zhaiyao.plaintext.lines import display_width, is_finished

_LONGEST_LABEL = 20  # columns


class Diagrams:
    """Those that one part, such as a slide, points to."""

    def __init__(self, archive: Archive, part: str) -> None:
        self._archive = archive
        self._part = part

    @lazy
    def _links(self) -> dict[str, Link]:
        return self._archive.links(self._part)

    def drafts(self, reference: Element) -> Iterator[Draft]:
        """`reference` is the `relIds` element that stands where the diagram is shown."""
        link = self._links.get(attribute(reference, "dm") or "")
        if link is None or link.part not in self._archive:
            return
        for point in _in_outline_order(self._archive.xml(link.part)):
            for text in map(text_of, point.iterfind("{*}t/{*}p")):
                if text:
                    yield Draft("caption" if is_label(text) else "item", text)


def text_of(paragraph: Element) -> str:
    """Of a paragraph in a shape, a slide's table or a diagram."""
    pieces = paragraph.iter("{*}t", "{*}br")
    return one_line("".join("\n" if tag_of(piece) == "br" else piece.text or "" for piece in pieces))


def is_label(text: str) -> bool:
    return display_width(text) <= _LONGEST_LABEL and not is_finished(text)


def _in_outline_order(model: Element) -> Iterator[Element]:
    """Each point, then those under it. The file lists them in any order, and its connections give the outline."""
    points = {point.get("modelId"): point for point in model.iterfind("{*}ptLst/{*}pt")}
    connections = (
        link for link in model.iterfind("{*}cxnLst/{*}cxn") if link.get("type", "parOf") == "parOf"
    )
    children = defaultdict[str, list[str]](list)
    for link in sorted(connections, key=lambda link: int(link.get("srcOrd", 0))):
        # The line that leads to a point and the arrow that follows it can have text too.
        children[link.get("srcId")] += map(link.get, ("parTransId", "destId", "sibTransId"))
    roots = [name for name, point in points.items() if point.get("type") == "doc"]
    waiting = [*roots, *points][::-1]  # a point that nothing leads to comes last
    while waiting:
        name = waiting.pop()
        if name in points:
            yield points.pop(name)
            waiting += reversed(children[name])
