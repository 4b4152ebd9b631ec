"""HTML and Markdown to Documents. Markup is parsed here, once."""

from zhaiyao.document import Document, check_text
from zhaiyao.errors import unknown
from zhaiyao.lazy import deferred

MARKUPS = ("text", "html", "markdown")

_PARSERS = {
    None: deferred("markup.strings:read_unknown"),
    "html": deferred("markup.strings:read_html"),
    "markdown": deferred("markup.markdown:read_markdown"),
}


def parse(text: str, markup: str | None = None, name: str = "The text") -> Document:
    """With no `markup`, the text stays the caller's own string unless it plainly holds tags or entities."""
    check_text(text, name)
    if markup == "text" or (markup is None and "<" not in text and "&" not in text):
        return Document(text)
    if markup is not None and markup not in MARKUPS:
        raise unknown("markup", markup, MARKUPS)
    document: Document = _PARSERS[markup](text)
    return document
