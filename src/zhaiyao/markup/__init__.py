"""HTML and Markdown to Documents. Markup is parsed here, once."""

from zhaiyao.document import Document, check_text
from zhaiyao.markup.html import without_markup


def parse(text: str, markup: str | None = None) -> Document:
    """With no `markup`, the string itself says whether it is HTML."""
    plain = text if markup == "text" else without_markup(check_text(text))
    return Document(plain, extracted=plain is not text)
