"""Strings that hold HTML, or may: a whole page, a fragment, or prose with a few tags."""

import re

from zhaiyao.document import Document, check_text
from zhaiyao.markup.drafts import assemble
from zhaiyao.markup.html import BLOCKS, drafts_of, parse_html, strip_unseen
from zhaiyao.markup.markdown import read_markdown
from zhaiyao.markup.pages import PAGE_START, read_page
from zhaiyao.markup.tags import as_html, decode_entities

_MARKDOWN = re.compile(r"^(?:#{1,6} |```|\| ?:?---)", re.MULTILINE)
_LAYOUT = ", ".join(sorted(BLOCKS - {"html", "body", "br"}))


def read_html(html: str) -> Document:
    """A whole page gives its article, and a fragment all its text."""
    return read_page(html) if PAGE_START.match(html) else _read_fragment(as_html(html)[0])


def without_markup(text: str) -> str:
    """All the text, even of a whole page."""
    if PAGE_START.match(check_text(text)):
        return assemble(drafts_of(parse_html(text))).text
    return read_unknown(text).text


def read_unknown(text: str) -> Document:
    if "<" in text:
        if PAGE_START.match(text):
            return read_page(text)
        html, is_html = as_html(text)
        if is_html:
            is_markdown = _MARKDOWN.search(text) and "</pre>" not in text
            return read_markdown(text) if is_markdown else _read_fragment(html)
    decoded = decode_entities(text)
    return Document(decoded, extracted=decoded is not text)


def _read_fragment(html: str) -> Document:
    tree = parse_html(html)
    if tree.body is None or tree.css_first(_LAYOUT):
        return assemble(drafts_of(tree))
    # Where no tag makes paragraphs, the line breaks are the author's, and the text is plain text.
    strip_unseen(tree)
    for line_break in tree.css("br"):
        line_break.replace_with("\u2029")
    lines = (line.strip() for line in tree.body.text().split("\u2029"))
    return Document("\n".join(filter(None, lines)), extracted=True)
