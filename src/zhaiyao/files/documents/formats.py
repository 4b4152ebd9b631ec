"""Which format a document is in, by how it starts and by its name."""

import re
import zipfile

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.source import LARGEST_DOCUMENT, Source, parsing

_AS_DOCX = "Save it as DOCX or PDF."
_AS_TEXT = "Save its text as a .txt file."
# What each unsupported format is, and what to do about it.
UNSUPPORTED = {
    **dict.fromkeys([".doc", ".dot", ".wps"], ("an old Word or WPS file", _AS_DOCX)),
    **dict.fromkeys([".ppt", ".pps", ".dps"], ("an old PowerPoint or WPS file", "Save it as PPTX or PDF.")),
    **dict.fromkeys([".odt", ".odp"], ("an OpenDocument file", "Save it as DOCX, PPTX or PDF.")),
    **dict.fromkeys([".pages", ".key"], ("an iWork file", "Export it as DOCX, PPTX or PDF.")),
    **dict.fromkeys([".eml", ".msg", ".mbox"], ("an email", _AS_TEXT)),
    **dict.fromkeys([".mht", ".mhtml", ".webarchive", ".chm"], ("a web archive", "Save the page as HTML.")),
    **dict.fromkeys([".mobi", ".azw", ".azw3", ".fb2"], ("an e-book", "Convert it to EPUB.")),
    **dict.fromkeys([".caj", ".ofd", ".xps", ".djvu", ".ps"], ("a print format", "Convert it to PDF.")),
    **dict.fromkeys([".ass", ".ssa"], ("a SubStation subtitle file", "Convert it to SRT or VTT.")),
    **dict.fromkeys(
        ".png .jpg .jpeg .gif .bmp .tif .tiff .webp .heic".split(), ("an image", "Run OCR on it first.")
    ),
    **dict.fromkeys(
        ".mp3 .wav .m4a .mp4 .mov .mkv".split(), ("a recording", "Transcribe it to SRT or text.")
    ),
    **dict.fromkeys(".zip .rar .7z .tar .tgz .bz2 .xz".split(), ("an archive", "Unpack it first.")),
    ".rtf": ("a rich text file", _AS_DOCX),
    ".tex": ("LaTeX source", "Compile it to PDF."),
    ".ipynb": ("a notebook", "Export it as Markdown."),
}
# The suffixes that are read as another one.
OTHER_NAMES = {
    **dict.fromkeys([".htm", ".shtml", ".xhtml"], ".html"),
    ".markdown": ".md",
    ".docm": ".docx",
    ".pptm": ".pptx",
    ".ppsx": ".pptx",
}
_NAMED = (".md", ".html", ".pdf", ".docx", ".pptx", ".epub", ".srt", ".vtt", ".story")
# These starts settle the format, whatever the file is called.
_SIGNATURES = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf", b"\x89PNG": ".png", b"\xff\xd8\xff": ".jpg"}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PARTS = {"word/": ".docx", "ppt/": ".pptx", "META-INF/container.xml": ".epub", "content.xml": ".odt"}
# These settle it where the name does not.
_OPENINGS = {
    ".html": r"(<!--.*\s*|<\?xml.*\s*)?<(!doctype\s+html|html)\b[^>]*>\s*<",
    ".vtt": r"WEBVTT\b[\s\S]*-->",
    ".srt": r"\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->",
    ".eml": r"(Received|Return-Path|Delivered-To|MIME-Version): .*\n([\w-]+:|[ \t])",
}


def document_format(source: Source) -> str:
    """The format's usual suffix. It may be one of the UNSUPPORTED."""
    suffix = OTHER_NAMES.get(source.suffix, source.suffix)
    for signature, signed in _SIGNATURES.items():
        if source.head.startswith(signature):
            return signed
    if suffix in _NAMED or suffix in UNSUPPORTED:
        return suffix
    if source.head.startswith(_OLD_OFFICE):
        return ".doc"
    if source.head.startswith(b"PK\x03\x04"):
        return _zipped_format(source)
    opening = opening_of(source)
    return next(
        (kind for kind, start in _OPENINGS.items() if re.match(start, opening, re.IGNORECASE)), ".txt"
    )


def opening_of(source: Source) -> str:
    """The start of a file, for matching ASCII. Dropping zero bytes makes that work for UTF-16 too."""
    return source.head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").decode("latin-1")


def open_archive(source: Source) -> zipfile.ZipFile:
    """DOCX, PPTX and EPUB are zip files. One that would unpack past the limit is refused unopened."""
    if source.head.startswith(_OLD_OFFICE):
        raise ZhaiyaoError(
            f"{source.name} has a password, or is an old Office file under a new name. "
            "Save a copy as DOCX or PPTX, without a password."
        )
    return zipfile.ZipFile(source.archive(LARGEST_DOCUMENT))


def refusal(source: Source) -> ZhaiyaoError:
    suffix = document_format(source)
    what, advice = UNSUPPORTED.get(suffix, ("in a format", _AS_TEXT))
    return ZhaiyaoError(f"{source.name} is {what} ({suffix}), which is not supported. {advice}")


def _zipped_format(source: Source) -> str:
    with parsing(source, "an archive"):
        names = open_archive(source).namelist()
    found = (suffix for part, suffix in _PARTS.items() if any(name.startswith(part) for name in names))
    return next(found, ".zip")
