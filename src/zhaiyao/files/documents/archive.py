"""DOCX, PPTX and EPUB: zip files of XML parts that point to one another."""

import posixpath
import zipfile
from typing import TYPE_CHECKING, NamedTuple, TypeAlias
from urllib.parse import unquote

from zhaiyao.cancellation import checkpoint
from zhaiyao.document import LONGEST_TEXT
from zhaiyao.errors import ZhaiyaoError, needs
from zhaiyao.files.documents.formats import open_archive
from zhaiyao.files.source import LARGEST_DOCUMENT, Source

if TYPE_CHECKING:
    from lxml.etree import _Element

Element: TypeAlias = "_Element"

MOST_ELEMENTS = 3_000_000


class Link(NamedTuple):
    kind: str  # such as slide or footnotes
    part: str


class Archive:
    """A part counts toward the limits each time that it is read, since many others may point to it."""

    def __init__(self, source: Source, kind: str) -> None:
        with needs("files", f"Reading {kind}"):
            from lxml import etree

        self._name = source.name
        self._left = {"bytes": LARGEST_DOCUMENT, "elements": MOST_ELEMENTS, "characters": LONGEST_TEXT}
        self._limits = self._left.copy()
        self._zip = open_archive(source)
        self._names = {name.lower(): name for name in self._zip.namelist()}
        self._parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._names

    def read(self, part: str) -> bytes:
        checkpoint()
        entry = self._zip.getinfo(self._names.get(part.lower(), part))
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("its compression is not one that the format allows")
        self.spend("bytes", entry.file_size)
        with self._zip.open(entry) as stream:
            content = stream.read(entry.file_size)  # without a size, one that lies is unpacked whole
        self.spend("elements", content.count(b"<") - content.count(b"</"))
        return content

    def xml(self, part: str) -> Element:
        from lxml import etree

        root = etree.fromstring(self.read(part), self._parser)
        self.spend("characters", int(root.xpath("string-length()")))
        return root

    def spend(self, unit: str, count: int) -> None:
        self._left[unit] -= count
        if self._left[unit] < 0:
            raise ZhaiyaoError(
                f"{self._name} has over {self._limits[unit]:,} {unit}, which is the limit. Split it."
            )

    def links(self, part: str = "") -> dict[str, Link]:
        """What a part of an Office file points to, by id. With no part, what the file itself points to."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.get("Id"): Link(link.get("Type").rpartition("/")[2], resolve(part, link.get("Target")))
            for link in (self.xml(listing) if listing in self else ())
        }

    def linked(self, kind: str, part: str = "") -> str | None:
        """The first part of this kind that a part points to."""
        return next(
            (link.part for link in self.links(part).values() if link.kind == kind and link.part in self), None
        )


def resolve(part: str, target: str) -> str:
    """The name of the part that a relative address in another part means."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(part), unquote(target))).lstrip("/")


def tag_of(element: Element) -> str:
    """Without its namespace, which differs between the strict and the usual form of Office's XML."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: "Element | None", name: str) -> str | None:
    """The attribute of this name in any namespace."""
    if element is not None:
        for key, value in element.items():
            if key.rpartition("}")[2] == name:
                return str(value)
    return None
