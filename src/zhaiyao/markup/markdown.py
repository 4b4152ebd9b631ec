"""Markdown to a Document, by way of HTML."""

import re
from functools import cache
from typing import TYPE_CHECKING

from zhaiyao.document import Document, check_text
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.markup.drafts import assemble
from zhaiyao.markup.html import MOST_ELEMENTS, drafts_of, parse_html
from zhaiyao.markup.tags import as_html
from zhaiyao.plaintext.lines import with_line_feeds

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

DEEPEST_NESTING = 40  # a quotation counts once, and a list twice
LONGEST_RENDERED = 2_000_000  # characters; the parser takes a hundred bytes and more for each
_MOST_TOKENS = 2 * MOST_ELEMENTS

# Only lines of YAML or TOML make front matter. Prose may also stand between two rules.
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\r?\n(?=[\w-]+ ?[:=])"
    r"(?:(?:(?![A-Z].*[.。]\r?\n)[\w-]+ ?[:=].*|[ \t#\[].*|- .*|\r?)\n){1,200}?\1[ \t]*(?:\r?\n|$)"
)
_ODD_SPACE = re.compile(r"^(#{1,6}|[-*+]|\d\d?\.)[\xa0\u3000]", re.MULTILINE)  # pasted, or typed in Chinese
_TITLE = re.compile(r"^title ?[:=] *[\"']?(.*?)[\"']?\s*$", re.MULTILINE)
_SENTENCES = re.compile(
    r"(?!.*[{}=]|\s*(?:#|//|\$ ))(?=.*[。！？]|\s*[A-Z\"“](?:\S* ){3}.*[.!?][\"”]?$)", re.DOTALL
)


def read_markdown(text: str) -> Document:
    """A text that is too long to render has its headings, fences and tables found in place."""
    if len(check_text(text)) > LONGEST_RENDERED:
        return Document(text)
    text = with_line_feeds(text).removeprefix("\ufeff")
    front_matter = _FRONT_MATTER.match(text)
    body = text[front_matter.end() :] if front_matter else text
    markdown = _parser()
    tokens = markdown.parse(_ODD_SPACE.sub(r"\1 ", body))
    if any(token.level > DEEPEST_NESTING for token in tokens):  # the parser would drop what is deeper
        raise ZhaiyaoError(f'The Markdown nests over {DEEPEST_NESTING} deep. Read it with markup "text".')
    _keep_prose(tokens)
    html = markdown.renderer.render(tokens, markdown.options, {})
    # A backtick that is still there is text, and must not hide the tags after it.
    escaped, _ = as_html(html.replace("`", "&#96;"))
    drafts = drafts_of(parse_html(escaped))
    title = next((draft.text for draft in drafts if draft.level == 1), None)
    if front_matter and (named := _TITLE.search(front_matter[0])):
        title = named[1]
    return assemble(drafts, title)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST_NESTING + 2}).enable(["table", "strikethrough"])
    parser.block.ruler.before("table", "size", _check_size)
    # Addresses are not text, and one long definition would be written out for every link that uses it.
    parser.add_render_rule("link_open", lambda *_: "<a>")
    parser.add_render_rule("image", lambda *_: "<img>")
    return parser


def _check_size(state: "StateBlock", *_: object) -> bool:
    """A rule that matches nothing. A few lines can make many elements, since a table's short rows are padded."""
    if len(state.tokens) > _MOST_TOKENS:
        raise ZhaiyaoError(f'The Markdown has over {MOST_ELEMENTS:,} elements. Read it with markup "text".')
    return False


def _keep_prose(tokens: list["Token"]) -> None:
    """By the standard, an indented paragraph is code, and one with a rule under it is a heading."""
    for n, token in enumerate(tokens):
        if token.type == "code_block" and _SENTENCES.match(token.content.strip()):
            paragraphs = re.split(r"\n\s*\n|(?<=[。！？”])\n", token.content)
            token.type = "html_block"
            token.content = "".join(f"<p>{_parser().renderInline(part)}</p>" for part in paragraphs)
        elif (
            token.type == "heading_open"
            and token.markup == "-"
            and tokens[n + 1].content.endswith(tuple(".。!！"))
        ):
            token.tag = tokens[n + 2].tag = "p"
