"""A file that has come as bytes, such as an upload, as one Document."""

from pathlib import Path

from zhaiyao.document import Document
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.formats import format_of
from zhaiyao.files.documents import READERS, SUPPORTED
from zhaiyao.files.documents.formats import refusal
from zhaiyao.files.source import Source


class IsCorpus(ZhaiyaoError):
    """The file holds many documents."""


class UnsupportedFormat(ZhaiyaoError):
    def __init__(self, message: str, suffix: str) -> None:
        super().__init__(message)
        self.suffix = suffix  # of its true format, whatever it is called


def read_bytes(name: str, data: bytes) -> Document:
    """The name hints at the format and is quoted in errors. Nothing is read from disk."""
    source = Source(Path(name), data=data)
    suffix = format_of(source)
    if suffix not in READERS:
        raise IsCorpus(f"{source.name} is a corpus, not one document. Use the command line for it.")
    if suffix not in SUPPORTED:
        raise UnsupportedFormat(str(refusal(source)), suffix)
    return READERS[suffix](source)
