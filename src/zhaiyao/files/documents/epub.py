"""EPUB to a Document: its files in their reading order, with the book's own contents for missing headings."""

import re
from collections.abc import Iterator

from zhaiyao.blocks import PROSE, Kind
from zhaiyao.document import Document
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.decoding import decode
from zhaiyao.files.documents.archive import Archive, Element, resolve
from zhaiyao.files.source import Source, parsing
from zhaiyao.markup.drafts import Draft, assemble, one_line
from zhaiyao.markup.html import HtmlBlock, find_blocks, parse_html, role_of, strip_unseen
from zhaiyao.plaintext.lines import is_finished
from zhaiyao.plaintext.numbering import name_of

# To an HTML parser, <title/> opens an element that takes in all that follows.
_SELF_CLOSED = re.compile(r"<(?!(?:br|hr|img)\b)([A-Za-z]\w*)(\s[^<>]*)?/>")
_FRONT_MATTER = frozenset("copyright copyrightpage colophon imprint 版权信息 版权页 版權頁 版权声明".split())


def read_epub(source: Source) -> Document:
    with parsing(source, "EPUB"):
        archive = Archive(source, "EPUB")
        name = archive.xml("META-INF/container.xml").find(".//{*}rootfile").get("full-path")
        package = archive.xml(name)
        items = package.iterfind("{*}manifest/{*}item")
        parts = {item.get("id"): resolve(name, item.get("href")) for item in items}
        spine = dict.fromkeys(parts[entry.get("idref")] for entry in package.iterfind("{*}spine/{*}itemref"))
        if _encrypted(archive) & spine.keys():
            raise ZhaiyaoError(f"{source.name} is locked by DRM, so its text cannot be read.")
        chapters = _chapters(archive, package, name)
        drafts = []
        for part in spine:
            xhtml = decode(archive.read(part), f"{source.name}: {part}")
            own = _drafts(xhtml, *chapters.get(part, ("", 0)))
            archive.spend("characters", sum(len(draft.text) for draft in own))
            drafts += own
        title = one_line(package.findtext("{*}metadata/{*}title") or "")
    return assemble(drafts, title)


def _encrypted(archive: Archive) -> set[str]:
    listing = "META-INF/encryption.xml"
    found = archive.xml(listing).iter("{*}CipherReference") if listing in archive else ()
    return {resolve("", reference.get("URI")) for reference in found}


def _chapters(archive: Archive, package: Element, package_part: str) -> dict[str, tuple[str, int]]:
    """For each file that the book's contents name, the title and the level of its first entry."""
    chapters: dict[str, tuple[str, int]] = {}
    for item in package.iterfind("{*}manifest/{*}item[@media-type='application/x-dtbncx+xml']"):
        contents = resolve(package_part, item.get("href"))
        if contents in archive:
            for part, title, level in _entries(archive.xml(contents), contents):
                chapters.setdefault(part, (title, level))
    return chapters


def _entries(contents: Element, part: str) -> Iterator[tuple[str, str, int]]:
    """The file, the title and the level of each entry of the book's contents."""
    for entry in contents.iter("{*}navPoint"):
        target = entry.find("{*}content")
        if target is not None:
            title = one_line(entry.findtext("{*}navLabel/{*}text") or "")
            level = 1 + sum(1 for _ in entry.iterancestors("{*}navPoint"))
            yield resolve(part, target.get("src", "").partition("#")[0]), title, level


def _drafts(xhtml: str, title: str, level: int) -> list[Draft]:
    tree = parse_html(_SELF_CLOSED.sub(r"<\1\2></\1>", xhtml))
    strip_unseen(tree)
    found = list(find_blocks(tree))
    drafts = [block.draft for block in found]
    kind: Kind | None = role_of(tree.body) if tree.body else None
    if name_of(title) in _FRONT_MATTER:
        kind = "furniture"
    elif _is_mostly_links(found):
        return [draft if is_finished(draft.text) else Draft("contents", draft.text) for draft in drafts]
    if kind:
        return [Draft(kind, draft.text) for draft in drafts]
    if title and not any(draft.kind == "heading" for draft in drafts):
        for draft in drafts[:2]:
            is_in_title = "".join(draft.text.split()) in "".join(title.split())
            if draft.kind in PROSE and len(draft.text) > 1 and is_in_title:
                draft.kind = "heading"
                draft.level = level
    return drafts


def _is_mostly_links(blocks: list[HtmlBlock]) -> bool:
    """Such a file is a table of contents or an index."""
    linked = sum(block.linked for block in blocks)
    return len(blocks) > 2 and linked > 0.6 * sum(len(block.draft.text) for block in blocks)
