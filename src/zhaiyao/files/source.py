"""One input file, perhaps gzipped, or standard input."""

import gzip
import hashlib
import io
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, AnyStr

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.decoding import decode, encoding_of, undecodable
from zhaiyao.lazy import lazy

LARGEST_DOCUMENT = 100 << 20  # bytes in a single document, or in one line of a corpus
LARGEST_UNSTREAMED = 1 << 30  # bytes in a format that has to be read whole
_BUFFER = 1 << 20  # each read hands the GIL to another thread, and getting it back is slow
_HEAD = 1 << 17


class Source:
    def __init__(
        self, path: Path, encoding: str | None = None, label: str | None = None, data: bytes | None = None
    ) -> None:
        """`label` is the id of a document that is this whole file. `data` stands in for the file's content."""
        self.path, self.label, self._encoding, self._data = path, label or path.name, encoding, data
        self.name = str(path)
        self.suffix = Path(path.name.lower().removesuffix(".gz")).suffix
        if data is None and self.name == "-":
            self.name, self._data = "Standard input", self._whole(sys.stdin.buffer, LARGEST_UNSTREAMED)
        elif data is None and not path.is_file():  # a pipe can be read only once
            with path.open("rb") as pipe:
                self._data = self._whole(pipe, LARGEST_UNSTREAMED)
        self.size = path.stat().st_size if self._data is None else len(self._data)
        self._file: IO[bytes] | None = None

    @property
    def position(self) -> int:
        """How many bytes have been read, for a progress bar."""
        return 0 if self._file is None else self.size if self._file.closed else self._file.tell()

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
            packed = self._file.read(2) == b"\x1f\x8b"
            self._file.seek(0)
            try:
                yield io.BufferedReader(gzip.GzipFile(fileobj=self._file), _BUFFER) if packed else self._file
            except (EOFError, zlib.error, gzip.BadGzipFile):
                raise ZhaiyaoError(
                    f"{self.name} is cut short or damaged: its gzip stream breaks off."
                ) from None

    @lazy
    def head(self) -> bytes:
        with self.open() as stream:
            head = stream.read(_HEAD)
        self._file = None
        return head

    @lazy
    def codec(self) -> str:
        """For a file that is read a line at a time."""
        return encoding_of(self.head, self.name, self._encoding, default="utf-8")

    def read(self, limit: int = LARGEST_DOCUMENT) -> bytes:
        with self.open() as stream:
            return self._whole(stream, limit)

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
        """With their line ends. A byte that does not decode becomes a surrogate: see `damage`."""
        codec = self.codec
        with self.open() as stream, io.TextIOWrapper(stream, codec, "surrogateescape", newline="") as text:
            try:
                yield from self._bounded(text)
            except UnicodeError:
                raise undecodable(self.name, codec, "throughout") from None

    def utf8_lines(self) -> Iterator[bytes]:
        if self.codec != "utf-8-sig":
            yield from (line.encode("utf-8", "surrogatepass") for line in self.lines())
            return
        with self.open() as stream:
            yield from self._bounded(stream)

    def damage(self, text: str) -> str | None:
        """What is wrong with text from `lines`, if it did not decode."""
        try:
            text.encode()
        except UnicodeError:
            return self.undecodable()
        return None

    def undecodable(self) -> str:
        return f"not valid {self.codec.removesuffix('-sig')}; it is damaged, or the file needs another --encoding"

    def _bounded(self, stream: IO[AnyStr]) -> Iterator[AnyStr]:
        while line := stream.readline(LARGEST_DOCUMENT):
            if len(line) == LARGEST_DOCUMENT:
                raise ZhaiyaoError(
                    f"{self.name} has a line of over {LARGEST_DOCUMENT >> 20} MB, which is the limit."
                )
            yield line

    def _whole(self, stream: IO[bytes], limit: int) -> bytes:
        whole = io.BytesIO()
        while block := stream.read(1 << 20):
            if whole.write(block) and whole.tell() > limit:
                raise self._too_large(limit)
        return whole.getvalue()

    def _too_large(self, limit: int) -> ZhaiyaoError:
        return ZhaiyaoError(
            f"{self.name} holds over {limit >> 20} MB, the limit for its kind. Use a JSON Lines file."
        )


@contextmanager
def parsing(source: Source, kind: str) -> Iterator[None]:
    """Libraries that parse binary formats raise all kinds of exception on a damaged file."""
    try:
        yield
    except (ZhaiyaoError, MemoryError):
        raise
    except Exception as error:
        reason = " ".join(str(error).split())[:160]
        raise ZhaiyaoError(
            f"{source.name} cannot be read as {kind}: it is damaged or locked ({reason})."
        ) from None
