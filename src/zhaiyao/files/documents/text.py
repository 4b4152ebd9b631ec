"""The formats that are text: plain text, Markdown, a web page and a CNN/Daily Mail story."""

from zhaiyao.document import Document
from zhaiyao.errors import needs
from zhaiyao.files.source import Source, parsing
from zhaiyao.markup import parse


def read_plain(source: Source) -> Document:
    return parse(source.text())


def read_markdown_file(source: Source) -> Document:
    return parse(source.text(), "markdown")


def read_web_page(source: Source) -> Document:
    from zhaiyao.markup.pages import import_trafilatura, read_page

    with needs("files", "Reading a web page"):
        import_trafilatura()
    html = source.text()
    with parsing(source, "a web page"):
        return read_page(html)


def read_story(source: Source) -> Document:
    text, *highlights = (part.strip() for part in source.text().split("@highlight"))
    references = ("\n".join(highlights),) if highlights else ()
    return Document(text, extracted=True, id=source.label.partition(".story")[0], references=references)
