"""PDFium unpacks a stream whole, however large it turns out, so those that could be too large are tried first."""

import re
import zlib
from contextlib import suppress

_STREAM = re.compile(rb"stream(?<!endstream)\r?\n")
_IMAGE = re.compile(rb"/Subtype\s*/Image")  # these are never unpacked, since nothing is drawn
_LONGEST_DICTIONARY = 2000  # bytes
_BEST_RATIO = 1032  # of one round of deflate


def unpacks_past(data: bytes, limit: int) -> bool:
    """Whether the streams that could each pass the limit do so together. Encrypted ones cannot be seen into."""
    room = limit
    end = 0
    while room >= 0 and (start := _STREAM.search(data, end)):
        before = data[max(end, start.start() - _LONGEST_DICTIONARY) : start.start()]
        dictionary = before.rpartition(b" obj")[2]
        end = data.find(b"endstream", start.end())
        end = len(data) if end < 0 else end
        rounds = dictionary.count(b"/Fl")
        if rounds and (end - start.end()) * _BEST_RATIO**rounds > limit and not _IMAGE.search(dictionary):
            room -= _unpacked_size(data[start.end() : end], rounds, room + 1)
    return room < 0


def _unpacked_size(stream: bytes, rounds: int, most: int) -> int:
    with suppress(zlib.error):  # damage is PDFium's to judge
        for _ in range(rounds):
            stream = zlib.decompressobj().decompress(stream, most)
            if len(stream) == most:
                break
    return len(stream)
