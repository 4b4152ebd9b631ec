"""One input file, perhaps gzipped, or standard input."""

import gzip
import hashlib
import io
import logging
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, AnyStr

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.decoding import UTF8, decode, encoding_name, encoding_of, undecodable
from zhaiyao.files.paths import STANDARD_INPUT
from zhaiyao.lazy import lazy

LARGEST_DOCUMENT = 100 << 20  # bytes in a single document, or in one line of a corpus
LARGEST_UNSTREAMED = 1 << 30  # bytes in a format that has to be read whole
_BUFFER = 1 << 20  # each read hands the GIL to another thread, and getting it back is slow
_HEAD = 1 << 17
_ASCII_ENOUGH = 16 << 20  # bytes of plain ASCII, after which a file is taken for UTF-8
_TOO_LONG = "\ud800"  # stands in for a line past the limit; no decoder gives this character


class Source:
    def __init__(
        self, path: Path, encoding: str | None = None, label: str | None = None, data: bytes | None = None
    ) -> None:
        """`label` is the id of a document that is this whole file. `data` stands in for the file's content."""
        self.path = path
        self.label = label or path.name
        self.name = str(path)
        self.suffix = Path(path.name.lower().removesuffix(".gz")).suffix
        self._encoding = encoding
        self._data = data
        self._warnings: set[str] = set()
        if data is None and path == STANDARD_INPUT:
            self.name = "Standard input"
            self._data = self._read_all(sys.stdin.buffer, LARGEST_UNSTREAMED)
        elif data is None and not path.is_file():  # a pipe can be read only once
            with path.open("rb") as pipe:
                self._data = self._read_all(pipe, LARGEST_UNSTREAMED)
        self.size = path.stat().st_size if self._data is None else len(self._data)
        self._file: IO[bytes] | None = None

    @property
    def position(self) -> int:
        """How many bytes have been read, for a progress bar."""
        return 0 if self._file is None or self._file.closed else self._file.tell()

    def identity(self) -> object:
        """Changes whenever the content does: no program can set a file's ctime back."""
        if self._data is not None:
            return self._encoding, hashlib.sha256(self._data).hexdigest()
        status = self.path.stat()
        return (
            self._encoding,
            self.label,
            str(self.path.resolve()),
            status.st_size,
            status.st_mtime_ns,
            status.st_ctime_ns,
        )

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with self.path.open("rb", _BUFFER) if self._data is None else io.BytesIO(self._data) as self._file:
            is_gzipped = self._file.read(2) == b"\x1f\x8b"
            self._file.seek(0)
            try:
                yield (
                    io.BufferedReader(gzip.GzipFile(fileobj=self._file), _BUFFER)
                    if is_gzipped
                    else self._file
                )
            except (EOFError, zlib.error, gzip.BadGzipFile):
                raise ZhaiyaoError(
                    f"{self.name} is cut short or damaged: its gzip stream breaks off."
                ) from None

    @lazy
    def head(self) -> bytes:
        with self.open() as stream:
            return stream.read(_HEAD)

    def forget_head(self) -> None:
        """Call it when the file is done with, or a folder of many files would fill memory."""
        vars(self).pop("head", None)

    @lazy
    def codec(self) -> str:
        """The codec for reading a line at a time. If unsure it is UTF-8, and lines that fail are reported."""
        return encoding_of(self._chunks(), self._encoding) or UTF8

    def _chunks(self) -> Iterator[bytes]:
        """For detecting the encoding. A long file is cut short only while it is all ASCII."""
        is_ascii = True
        with suppress(ZhaiyaoError), self.open() as stream:  # damage is reported when its line is reached
            while chunk := stream.read(_HEAD) + stream.readline(_HEAD):
                yield chunk
                is_ascii = is_ascii and chunk.isascii()
                if is_ascii and stream.tell() > _ASCII_ENOUGH:
                    return

    def read(self, limit: int = LARGEST_DOCUMENT) -> bytes:
        with self.open() as stream:
            return self._read_all(stream, limit)

    def text(self, limit: int = LARGEST_DOCUMENT) -> str:
        return decode(self.read(limit), self.name, self._encoding)

    def archive(self, limit: int) -> IO[bytes]:
        """A zip-based format, once it is known to unpack to no more than the limit."""
        data = io.BytesIO(self.read(limit))
        if (
            zipfile.is_zipfile(data)
            and sum(part.file_size for part in zipfile.ZipFile(data).infolist()) > limit
        ):
            raise self._too_large(limit)
        data.seek(0)
        return data

    def lines(self) -> Iterator[str]:
        """With their line ends. A line that is too long or does not decode holds a surrogate: see `damage`."""
        codec = self.codec
        with self.open() as stream, io.TextIOWrapper(stream, codec, "surrogateescape", newline="") as text:
            try:
                yield from _bounded(text, _TOO_LONG + "\n")
            except UnicodeError:
                raise undecodable(self.name, codec, "throughout") from None

    def utf8_lines(self) -> Iterator[bytes]:
        """As `lines`, and faster for a parser that takes bytes."""
        if self.codec != UTF8 or b"\n" not in self.head:  # lines may end with a carriage return alone
            yield from (line.encode("utf-8", "surrogatepass") for line in self.lines())
            return
        with self.open() as stream:
            yield from _bounded(stream, (_TOO_LONG + "\n").encode("utf-8", "surrogatepass"))

    def damage(self, text: str | bytes) -> str | None:
        """What is wrong with text from `lines` or `utf8_lines`, if it could not be read."""
        try:
            text = text if isinstance(text, str) else text.decode("utf-8", "surrogatepass")
            if _TOO_LONG in text:
                return f"the line is over {LARGEST_DOCUMENT >> 20} MB, which is the limit"
            text.encode()
        except UnicodeError:
            codec = encoding_name(self.codec)
            return f"not valid {codec}; it is damaged, or the file needs another --encoding"
        return None

    def warn(self, message: str) -> None:
        """Log a warning only once, however often the file is read."""
        if message not in self._warnings:
            self._warnings.add(message)
            logging.getLogger("zhaiyao").warning("%s: %s.", self.name, message)

    def _read_all(self, stream: IO[bytes], limit: int) -> bytes:
        whole = io.BytesIO()
        while chunk := stream.read(_BUFFER):
            whole.write(chunk)
            if whole.tell() > limit:
                raise self._too_large(limit)
        return whole.getvalue()

    def _too_large(self, limit: int) -> ZhaiyaoError:
        return ZhaiyaoError(
            f"{self.name} holds over {limit >> 20} MB, the limit for its kind. Use a JSON Lines file."
        )


def _bounded(stream: IO[AnyStr], stand_in: AnyStr) -> Iterator[AnyStr]:
    """The lines, with `stand_in` for each one that is past the limit."""
    line_feed = stand_in[-1:]
    while line := stream.readline(LARGEST_DOCUMENT):
        if len(line) < LARGEST_DOCUMENT or line.endswith(line_feed):
            yield line
            continue
        while len(line := stream.readline(_BUFFER)) == _BUFFER and not line.endswith(line_feed):
            pass
        yield stand_in


@contextmanager
def parsing(source: Source, kind: str) -> Iterator[None]:
    """Libraries that parse binary formats raise all kinds of exception on a damaged file."""
    try:
        yield
    except (ZhaiyaoError, MemoryError):
        raise
    except BaseException as error:
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":  # from Rust
            raise
        reason = " ".join(str(error).split())[:160]
        raise ZhaiyaoError(
            f"{source.name} cannot be read as {kind}: it is damaged or locked ({reason})."
        ) from None
