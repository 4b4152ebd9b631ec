"""HTML to blocks. Web pages, Markdown and EPUB all come this way."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from zhaiyao.blocks import PROSE, Kind
from zhaiyao.document import check_text
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.markup.drafts import Draft, holds_prose, one_line, row_of
from zhaiyao.unicode import without_surrogates

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

DEEPEST_NESTING = 5000  # the parser's time grows with the square of the depth
MOST_ATTRIBUTES = 1000  # and with the square of one tag's attributes
MOST_ELEMENTS = 500_000
_LONGEST_LINK = 500  # characters of its opening tag

HIDDEN = frozenset("script style template noscript head title iframe svg rt rp select video audio".split())
BLOCKS = frozenset(
    """address article aside blockquote body br caption center dd details div dl dt figcaption figure footer
    form h1 h2 h3 h4 h5 h6 header hr html li main nav ol p pre section summary table td th tr ul""".split()
)
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6"], "heading"),
    **dict.fromkeys(["caption", "figcaption"], "caption"),
    **dict.fromkeys(["nav", "footer"], "furniture"),
    "li": "item",
}
# Words in an element's class, role or epub:type that say what it is.
_ROLES: dict[str, Kind] = {
    **dict.fromkeys("toc doc-toc".split(), "contents"),
    **dict.fromkeys("footnote footnotes endnote endnotes doc-footnote doc-endnotes".split(), "footnote"),
    **dict.fromkeys("references bibliography doc-bibliography".split(), "reference"),
    **dict.fromkeys("caption wp-caption-text thumbcaption".split(), "caption"),
    **dict.fromkeys(
        """ad ads advert advertisement navigation navbox breadcrumb footer pg-boilerplate copyright-page colophon
        imprint titlepage-legal legalnotice""".split(),
        "furniture",
    ),
}
# Marks that a reader does not take for words: links to edit or to a note, and a printed page's number.
_NOT_TEXT = """[hidden]:not([hidden=until-found]), .mw-editsection, sup.reference, .headerlink, .pagenum,
    .x-ebookmaker-pageno, .fnanchor, .footnote-ref, [role=doc-noteref], [role=doc-pagebreak],
    [epub\\:type=noteref], span[epub\\:type=pagebreak], annotation"""
_NESTING_TAG = re.compile(
    r"<(/?)(?!(?:br|p|img|li|td|th|tr|hr|input|meta|link|option|path)\b)([a-z][a-z0-9]*)"
)
_ATTRIBUTE = r"""[\s/]*+[^\s<>="'/]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s<>]*+))?+"""
_CROWDED_TAG = re.compile(rf"<[a-zA-Z][^\s<>/]*+(?:{_ATTRIBUTE}){{{MOST_ATTRIBUTES + 1}}}+")
_FORMATTING = re.compile(
    r"<(/?)(?=(?:b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)[\s/>])", re.IGNORECASE
)
_RENAMED = "mark data-was-"  # goes before a tag's name, so that <b> becomes <mark data-was-b>
_LINK = re.compile(r"""<[aA][\s/](?:[^<>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?+)*+""")


class HtmlBlock(NamedTuple):
    """A block, with what tells an article from the page around it."""

    draft: Draft
    element: "LexborNode"  # the innermost block element that holds it
    linked: int  # how many of its characters are in links


class _Context(NamedTuple):
    element: "LexborNode"
    kind: Kind
    level: int
    page_length: int  # characters


def parse_html(html: str) -> "LexborHTMLParser":
    from selectolax.lexbor import LexborHTMLParser

    tags = html.count("<")
    if tags - html.count("</") > MOST_ELEMENTS:
        raise ZhaiyaoError(f"The HTML has over {MOST_ELEMENTS:,} elements, which is the limit. Split it.")
    if tags > DEEPEST_NESTING:
        _check_nesting(html)
    if _CROWDED_TAG.search(html):
        raise ZhaiyaoError(
            f"The HTML has a tag with over {MOST_ATTRIBUTES:,} attributes, which is the limit."
        )
    tree = LexborHTMLParser(without_surrogates(_with_formatting_renamed(html)))
    _restore_literal_tags(tree)
    return tree


def _with_formatting_renamed(html: str) -> str:
    """The parser copies an unclosed <b> or <a> into every later paragraph, so 13 kB could take a gigabyte.

    It does not copy a <mark>, so formatting tags become that. It keeps only one link open at a time, so a link
    only has to be short.
    """
    html = _FORMATTING.sub(rf"<\1{_RENAMED}", html)
    return _LINK.sub(lambda tag: tag[0] if len(tag[0]) <= _LONGEST_LINK else "<a href", html)


def _restore_literal_tags(tree: "LexborHTMLParser") -> None:
    """Inside these elements a tag is text, so it must read as it did before it was renamed."""
    for element in tree.css("title, textarea, xmp"):
        content = element.first_child
        if content is not None and _RENAMED in (text := content.text_content or ""):
            content.replace_with(text.replace(_RENAMED, ""))


def strip_unseen(tree: "LexborHTMLParser") -> None:
    tree.strip_tags(list(HIDDEN))
    for mark in reversed(tree.css(_NOT_TEXT)):
        mark.decompose(recursive=False)


def drafts_of(tree: "LexborHTMLParser") -> list[Draft]:
    strip_unseen(tree)
    return [found.draft for found in find_blocks(tree)]


def find_blocks(tree: "LexborHTMLParser") -> Iterator[HtmlBlock]:
    """Walks the tree with a stack of its own, because pages nest deeper than Python may recurse."""
    if tree.body is None:
        return
    context = _Context(tree.body, "paragraph", 0, len(check_text(tree.body.text(strip=True))))
    # A context on the stack is the one to go back to, at the end of a block element.
    stack: list[LexborNode | _Context] = [tree.body]
    texts: list[str] = []
    linked = 0
    while stack:
        node = stack.pop()
        if not isinstance(node, _Context) and (node.tag not in BLOCKS or _is_space(node, context)):
            if node.tag == "a" and "href" in node.attributes:
                linked += len(node.text(strip=True))
            texts.append("\n" if node.tag == "br" else node.text_content or "")
            stack += _children_backwards(node)
            continue
        if text := one_line("".join(texts)):
            yield HtmlBlock(Draft(context.kind, text, context.level), context.element, linked)
            linked = 0
        texts.clear()
        if isinstance(node, _Context):
            context = node
        elif draft := _as_code_or_row(node, context):
            yield HtmlBlock(draft, node, sum(len(link.text(strip=True)) for link in node.css("a[href]")))
        else:
            stack.append(context)
            stack += _children_backwards(node)
            context = _enter(node, context)


def _children_backwards(node: "LexborNode") -> Iterator["LexborNode"]:
    child = node.last_child
    while child is not None:
        yield child
        child = child.prev


def _is_space(node: "LexborNode", context: _Context) -> bool:
    """A heading may take two lines. Elsewhere <br> ends a paragraph."""
    return context.kind == "heading" and node.tag == "br"


def _enter(element: "LexborNode", outer: _Context) -> _Context:
    if outer.kind not in PROSE:
        return outer._replace(element=element)
    tag = element.tag or ""
    role = role_of(element)
    if role and "epub:type" not in element.attributes and _holds_article(element, outer.page_length):
        role = None  # a class such as "ads" on a wrapper says only what else the page has
    kind = role or _KINDS.get(tag, outer.kind)
    return _Context(element, kind, int(tag[1]) if kind == "heading" else 0, outer.page_length)


def _holds_article(element: "LexborNode", page_length: int) -> bool:
    return element.tag == "body" or len(element.text(strip=True)) > max(200, page_length / 2)


def is_bold(block: HtmlBlock) -> bool:
    """Whether all its text is in bold."""
    bold_parts = block.element.css("[data-was-b], [data-was-strong]")
    return one_line("".join(part.text() for part in bold_parts)) == block.draft.text


def role_of(element: "LexborNode") -> Kind | None:
    """What the element's attributes say that it is, if that is not prose."""
    attributes = element.attributes
    if not attributes:
        return None
    words = " ".join(attributes.get(name) or "" for name in ("class", "role", "epub:type")).lower().split()
    return next((_ROLES[word] for word in words if word in _ROLES), None)


def _as_code_or_row(element: "LexborNode", context: _Context) -> Draft | None:
    """The element as one block, if it is code or a row of data."""
    if element.tag == "pre":
        for line_break in element.css("br"):
            line_break.replace_with("\n")
        text = element.text().strip("\r\n").rstrip()
        return Draft("code" if context.kind in PROSE else context.kind, text) if text else None
    if element.tag != "tr" or element.css_first("table, pre, h1, h2, h3"):
        return None
    cells = [cell for cell in element.iter() if cell.tag in ("td", "th")]
    for inner in element.css("br, p, li, div"):
        inner.insert_after(" ")
    texts = [one_line(cell.text()) for cell in cells]
    if not any(texts) or holds_prose(texts):
        return None
    in_head = element.parent is not None and element.parent.tag == "thead"
    row = row_of(texts, header=in_head or all(cell.tag == "th" for cell in cells))
    return row if context.kind in PROSE else Draft(context.kind, row.text)


def _check_nesting(html: str) -> None:
    depth = 0
    open_tags = Counter[str]()
    for closes, name in _NESTING_TAG.findall(html.lower()):
        step = -min(1, open_tags[name]) if closes else 1
        open_tags[name] += step
        depth += step
        if depth > DEEPEST_NESTING:
            raise ZhaiyaoError(
                f"The HTML has over {DEEPEST_NESTING:,} tags open at once. Pass its text instead."
            )
