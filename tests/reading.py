"""A document's blocks in a form that a test can state."""

import io
import zipfile

from support import ROOT

import zhaiyao

FILES = ROOT / "tests/data/files"


def shown(document):
    """Each block as its kind and its text. A heading is h and its level, and a header row is `header`."""
    ends = [0, *(block.end for block in document.blocks)]
    assert all(end <= block.start < block.end for end, block in zip(ends, document.blocks, strict=False))
    return [(name_of(block), document.text[block.start : block.end]) for block in document.blocks]


def name_of(block):
    return f"h{block.level}" if block.kind == "heading" else "header" if block.header else block.kind


def prose(document):
    """The paragraphs and items, each whole even if it runs over a page break."""
    spans = []
    for block in document.blocks:
        if block.kind in ("paragraph", "item"):
            spans.append((spans.pop()[0] if block.continues else block.start, block.end))
    return [document.text[start:end] for start, end in spans]


def read_saved(folder, name, content, **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return zhaiyao.read(folder / name, **options)


def zipped(parts):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()
