"""The article in a web page, without its menus.

trafilatura says where the article is. The blocks come from the page itself, so they keep their kinds, and a
paragraph that trafilatura passes over in the middle of the article is not lost.
"""

import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec
from itertools import pairwise
from types import ModuleType
from typing import TYPE_CHECKING

from zhaiyao.blocks import PROSE
from zhaiyao.document import Document
from zhaiyao.markup.drafts import Draft, assemble, one_line
from zhaiyao.markup.html import HtmlBlock, find_blocks, is_bold, parse_html, strip_unseen
from zhaiyao.plaintext.headings import could_be_heading
from zhaiyao.plaintext.lines import is_finished

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

PAGE_START = re.compile(
    r"[\s\ufeff]*+(?:(?:<!--(?:(?!-->).)*+-->|<\?xml[^>]*>)\s*+)*+<(?:!doctype\s+html[^>]*|html\b[^>]*)>\s*<",
    re.IGNORECASE | re.DOTALL,
)
_NOT_WORDS = re.compile(r"[\W_]+")
_ADVERT = re.compile(r"\W*(?:广告|廣告|Advertisement|ADVERTISEMENT)\W*")
_FOOTER = re.compile(
    "推荐新闻|相关(新闻|阅读|推荐)|举报(电话|邮箱)|版权所有|二维码|Copyright|All Rights Reserved",
    re.IGNORECASE,
)
_SIDEBARS = "aside, [class*=comment], [id*=comment], [class*=related], [class*=recommend]"
_COMMENTS = "[id$=comment], [id$=comments], [class*=comment-list], [class*=comment-wrap]"
_FORMER_TITLE = re.compile(r"[(（]?(?:本文)?原标题[:：][^。]{1,60}")
_LINK_HOME = re.compile(r"返回.{0,8}(?:首页\s?>*|，查看更多)$")
_FEW_LINKS = 3  # a page with no more blocks of links than this has no menus to tell the article from


def read_page(html: str) -> Document:
    tree = parse_html(html)
    node = tree.css_first("title")
    tab_title = one_line(node.text()) if node else ""
    strip_unseen(tree)
    whole = list(find_blocks(tree))
    title = _headline(tab_title, whole)
    blocks = [block for block in whole if not _is_furniture(block)]
    if sum(map(_is_link, blocks)) > _FEW_LINKS:
        blocks = _article(tree, blocks, title)
    _mark_subheadings(blocks, title)
    drafts = [block.draft for block in blocks or whole]
    while len(drafts) > 1 and _is_footer(drafts[-1]):
        drafts.pop()
    if drafts:
        drafts[-1].text = _LINK_HOME.sub("", drafts[-1].text)
    for draft in drafts:
        if draft.text == title and draft.kind in PROSE and not is_finished(title):
            draft.kind = "heading"
            draft.level = 1
        elif _FORMER_TITLE.fullmatch(draft.text):
            draft.kind = "furniture"
            draft.level = 0
    return assemble(drafts, title)


def _headline(tab_title: str, blocks: Sequence[HtmlBlock]) -> str:
    """A page's <title> adds the site's name to the headline."""
    lines = [
        block.draft.text
        for block in blocks
        if block.draft.level in (1, 2) or len(block.draft.text) > len(tab_title) / 2
    ]
    return max((line for line in lines if line in tab_title), key=len, default=tab_title)


def _mark_subheadings(blocks: Sequence[HtmlBlock], title: str) -> None:
    """News sites make a subheading by making a short line bold. One alone is more likely a label."""
    lines = Counter(block.element.mem_id for block in blocks)
    level = 1 + next((block.draft.level for block in blocks if block.draft.level), 1)
    subheadings = [
        block.draft
        for block, following in pairwise(blocks)
        if block.draft.kind == "paragraph"
        and block.draft.text != title
        and could_be_heading(block.draft.text)
        and not (is_finished(block.draft.text) or block.draft.text.startswith("—"))
        and _is_sentence(following)
        and lines[block.element.mem_id] == 1
        and is_bold(block)
    ]
    if len(subheadings) == 1:
        return
    for draft in subheadings:
        draft.kind = "heading"
        draft.level = level


def _is_furniture(block: HtmlBlock) -> bool:
    return block.draft.kind == "furniture" or bool(_ADVERT.fullmatch(block.draft.text))


def _is_link(block: HtmlBlock) -> bool:
    return block.linked > 0.7 * len(block.draft.text) and block.draft.kind != "heading"


def _is_sentence(block: HtmlBlock) -> bool:
    return block.draft.kind in PROSE and is_finished(block.draft.text) and not _is_link(block)


def _is_footer(draft: Draft) -> bool:
    """A heading at the very end is that of a list of links."""
    is_notice = (
        len(draft.text) < 60 and not draft.text.endswith(("。", "！", "”")) and _FOOTER.search(draft.text)
    )
    return bool(is_notice) or draft.kind == "heading"


def _article(tree: "LexborHTMLParser", blocks: Sequence[HtmlBlock], title: str) -> list[HtmlBlock]:
    comments = _comments(tree)
    blocks = [block for block in blocks if block.element.mem_id not in comments] or blocks
    chosen = _kept_by_trafilatura(tree, blocks)
    if not chosen:
        return [block for block in blocks if not _is_link(block)]
    # The elements that hold the article's paragraphs. Their other paragraphs belong to it too.
    sentences = [blocks[n] for n in sorted(chosen) if _is_sentence(blocks[n])]
    parents = {_parent_id(block) for block in sentences}
    inside = _inside_article(sentences)
    first = _furthest(blocks, range(min(chosen), -1, -1), inside)
    last = _furthest(blocks, range(max(chosen), len(blocks)), inside)
    while first and blocks[first - 1].draft.kind == "heading" and blocks[first - 1].element.mem_id in inside:
        first -= 1
    article = []
    for n, block in enumerate(blocks[first : last + 1], first):
        belongs = _is_sentence(block) or _parent_id(block) in parents or block.draft.kind not in PROSE
        if n in chosen or (belongs and not _is_link(block)):
            article.append(block)
    has_headline = any(block.draft.text == title for block in article)
    headlines = [block for block in blocks[:first] if block.draft.text == title and not has_headline]
    return headlines[-1:] + article


def _comments(tree: "LexborHTMLParser") -> set[int]:
    """The elements of readers' comments. A wrapper that only says "has-comments" holds the headline or more."""
    found: set[int] = set()
    whole = len(tree.body.text(strip=True)) if tree.body else 0
    for element in tree.css(_COMMENTS):
        if element.mem_id in found or element.css_first("h1, article"):
            continue
        if len(element.text(strip=True)) < whole / 2:
            found.update(inner.mem_id for inner in element.css("*"))
    return found


def _inside_article(sentences: Sequence[HtmlBlock]) -> set[int]:
    """The elements within the smallest one that holds all these sentences. If that is the body, only its children."""
    if not sentences:
        return set()
    around_last = {element.mem_id for element in _ancestors(sentences[-1].element)}
    root = next(
        (element for element in _ancestors(sentences[0].element) if element.mem_id in around_last), None
    )
    if root is None or root.tag in ("body", "html"):
        return {element.mem_id for element in root.iter()} if root else set()
    inside = {element.mem_id for element in root.css("*")}
    for sidebar in root.css(_SIDEBARS):
        if sidebar.mem_id in inside and sidebar.mem_id != root.mem_id:
            inside.difference_update(element.mem_id for element in sidebar.css("*"))
    return inside


def _ancestors(element: "LexborNode") -> Iterator["LexborNode"]:
    while (parent := element.parent) is not None:
        yield parent
        element = parent


def _furthest(blocks: Sequence[HtmlBlock], outward: range, inside: set[int]) -> int:
    """The last sentence that is met on the way out from the article, before a list of links or its element's end."""
    furthest = outward[0]
    links = 0
    for n in outward[1:]:
        links = links + 1 if _is_link(blocks[n]) else 0
        if blocks[n].element.mem_id not in inside or links > _FEW_LINKS:
            break
        if _is_sentence(blocks[n]):
            furthest = n
    return furthest


def _matching_key(text: str) -> str:
    """Enough to know a paragraph by, though trafilatura may space it or end it differently."""
    return _NOT_WORDS.sub("", text[:200])[:30]


def _parent_id(block: HtmlBlock) -> int:
    return (block.element.parent or block.element).mem_id


def import_trafilatura() -> ModuleType:
    with warnings.catch_warnings(action="ignore"):  # about its downloader, which is not used
        return import_module("trafilatura")


def _kept_by_trafilatura(tree: "LexborHTMLParser", blocks: Sequence[HtmlBlock]) -> set[int]:
    """The indexes of the blocks that trafilatura keeps. Without the `files` extra there are none."""
    if not find_spec("trafilatura"):
        return set()
    trafilatura = import_trafilatura()
    page = tree.clone()
    page.strip_tags(["img", "nav", "footer"])
    extracted = trafilatura.extract(page.html or "", include_comments=False, favor_precision=True) or ""
    lines = {_matching_key(line) for line in extracted.splitlines()}
    keys = [_matching_key(block.draft.text) for block in blocks]
    counts = Counter(keys)
    # A short text that the page has twice, such as a name in a menu, does not show where the article is.
    kept = {n for n, key in enumerate(keys) if key and key in lines and not _is_link(blocks[n])}
    anchors = [n for n in kept if counts[keys[n]] == 1 or len(blocks[n].draft.text) > 40]
    return kept.intersection(range(min(anchors), max(anchors) + 1)) if anchors else set()
