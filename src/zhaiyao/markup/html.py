"""HTML to text."""

import re
from collections import Counter
from html import unescape
from html.entities import html5
from typing import TYPE_CHECKING

from zhaiyao.errors import ZhaiyaoError

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

DEEPEST_NESTING = 5000  # the parser's time grows with the square of the depth

_HIDDEN = ["script", "style", "template", "noscript", "head", "iframe", "svg", "rt", "rp"]
_BLOCKS = """address article aside blockquote body br caption center dd details div dl dt figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hr html li main nav ol p paragraph pre section summary table tr
    ul""".split()
_INLINE = """a abbr audio b big button cite code del em font i img input ins label link mark meta o:p option
    ruby s select small source span strike strong sub sup tbody td th thead time title u video
    wbr""".split()

# These only tell whether there is markup; the parser reads it. Attributes must have a value,
# or "a<b and c>d" would be a tag.
_TAG = re.compile(
    rf"</?(?:{'|'.join(_HIDDEN + _BLOCKS + _INLINE)})(?:\s*/?>|\s+[\w:-]{{1,40}}\s?=)|<!--|<!doctype\s",
    re.IGNORECASE,
)
_NESTING_TAG = re.compile(
    r"<(/?)(?!(?:br|p|img|li|td|th|tr|hr|input|meta|link|option|path)\b)([a-z][a-z0-9]*)"
)
_KNOWN = frozenset(_HIDDEN + _BLOCKS + _INLINE)
_OPENING = re.compile(r"<(?=([A-Za-z][\w:-]{0,40})(\s*/?>|\s+[\w:-]{1,40}\s?=)?)", re.ASCII)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|(\w{2,32}));")
_SURROGATE = re.compile("[\ud800-\udfff]")
_WRAP_IN_HAN = re.compile(r"(?<=[\u3001-\uffef])\r?\n\s*(?=[\u3001-\uffef])")
_BREAK = "\u2029"


def without_markup(text: str) -> str:
    """The caller's own string, unless it holds real tags or entities."""
    if "<" in text and _TAG.search(text):
        return text_of_html(parse_html(_escape_lone_brackets(text)))
    if "&" in text:
        decoded = _ENTITY.sub(_decode_entity, text)
        return text if decoded == text else decoded
    return text


def _escape_lone_brackets(html: str) -> str:
    """To the parser, the < of x<y opens a tag, which swallows all up to the next >."""
    closed = set(re.findall(r"</([a-z][\w:-]{0,40})\s*>", html.lower()))

    def escaped(bracket: re.Match[str]) -> str:
        name, after = bracket[1].lower(), bracket[2] or ""
        is_known = name in closed or name in _KNOWN
        is_tag = "=" in after or (is_known and (after.endswith(">") or len(name) > 1))
        return "<" if is_tag else "&lt;"

    return _OPENING.sub(escaped, html)


def _decode_entity(entity: re.Match[str]) -> str:
    return unescape(entity[0]) if entity[1] is None or f"{entity[1]};" in html5 else entity[0]


def parse_html(html: str) -> "LexborHTMLParser":
    from selectolax.lexbor import LexborHTMLParser

    if html.count("<") > DEEPEST_NESTING:
        _check_nesting(html)
    return LexborHTMLParser(_SURROGATE.sub("\ufffd", html))


def _check_nesting(html: str) -> None:
    depth, open_tags = 0, Counter[str]()
    for closes, name in _NESTING_TAG.findall(html.lower()):
        step = -min(1, open_tags[name]) if closes else 1
        open_tags[name] += step
        if (depth := depth + step) > DEEPEST_NESTING:
            raise ZhaiyaoError(
                f"The HTML has over {DEEPEST_NESTING:,} tags open at once. Pass its text instead."
            )


def text_of_html(tree: "LexborHTMLParser") -> str:
    tree.strip_tags(_HIDDEN)
    blocks = tree.css(",".join(tag for tag in _BLOCKS if tag not in ("html", "body")))
    for block in blocks:
        block.insert_before(_BREAK)
        block.insert_after(_BREAK)
    for cell in tree.css("td,th"):
        cell.insert_after(" ")
    text = tree.body.text() if tree.body else ""
    # Where tags make the paragraphs, a line break is only white space; elsewhere it is the author's.
    laid_out = any(block.tag != "br" for block in blocks)
    paragraphs = (
        " ".join(_WRAP_IN_HAN.sub("", part).split()) if laid_out else part.strip()
        for part in text.split(_BREAK)
    )
    return ("\n\n" if laid_out else "\n").join(filter(None, paragraphs))
