"""Bytes to text. chardet names the encoding, and this module chooses what chardet is shown."""

import codecs
import re
from collections.abc import Iterable

from zhaiyao.errors import ZhaiyaoError

UTF8 = "utf-8-sig"  # with or without a byte-order mark

# Among all the world's code pages, a short GBK file can pass for Thai.
_COMMON = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 gb18030 big5hkscs".split()
_LEAST_CONFIDENCE = 0.002  # chardet gives less when nothing fits
_SAMPLE = 1 << 15  # bytes
# Korean and EUC-JP are valid GBK, and a few words of Chinese can pass for them.
_ENOUGH_TO_TELL = 14  # different characters of two bytes
_END_OF_HANGUL = b"\xc9"  # nearly half of a Chinese text's characters lie beyond it
_TWO_BYTES = re.compile(rb"[\xa1-\xfe]{2}")
_CONTEXT = 4  # ASCII bytes on each side of the others
_NOT_ASCII = re.compile(rb"[\x80-\xff]+(?:[\0-\x7f]{1,%d}[\x80-\xff]+){0,%d}" % (_CONTEXT, _SAMPLE))
_HIGH_BYTES = re.compile(rb"[\x80-\xff]+")
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_UTF8_AS_WESTERN = re.compile(rb"\xc2[\xa0-\xbf]|\xc3[\x80-\xbf]|\xe2[\x80\x82]")  # Â£, Ã©, â€
_GBK_PUNCTUATION = re.compile(rb"\xa1[\xaa-\xb1]")  # dashes, ellipses and quotation marks


def encoding_of(chunks: Iterable[bytes], given: str | None = None) -> str | None:
    """The codec of a file that comes as these chunks, or None where that is not sure."""
    codec = _known(given) if given else _detected(_sample(chunks))
    return UTF8 if codec in ("utf-8", "ascii") else codec


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    codec = encoding_of([data], encoding)
    if codec is None:
        raise ZhaiyaoError(
            f"{name} is binary, damaged, or in a rare encoding. If it is text, give its --encoding."
        )
    try:
        return data.decode(codec).removeprefix("\ufeff")
    except UnicodeError as error:
        raise undecodable(name, codec, f"at byte {getattr(error, 'start', 0):,}") from None


def undecodable(name: str, codec: str, place: str) -> ZhaiyaoError:
    advice = "It is damaged, or needs another --encoding."
    return ZhaiyaoError(f"{name} is not valid {encoding_name(codec)} {place}. {advice}")


def encoding_name(codec: str) -> str:
    """The name that users know. Python's own says whether a byte-order mark is allowed."""
    return codec.removesuffix("-sig")


def _known(encoding: str) -> str:
    try:
        b"a".decode(encoding, "ignore")
    except (LookupError, ValueError):  # some codecs, such as idna, are not for files
        raise ZhaiyaoError(f"Unknown encoding {encoding!r}. Try utf-8, gb18030 or big5hkscs.") from None
    return codecs.lookup(encoding).name


def _detected(sample: bytes) -> str | None:
    if b"\0" not in sample and _is_utf8(sample):
        return "utf-8"  # as chardet would say, after a twentieth of a second spent on naming the language
    import chardet

    found = chardet.detect(
        sample, include_encodings=_candidates(sample), no_match_encoding=None, compat_names=False
    )
    return found["encoding"] if found["confidence"] >= _LEAST_CONFIDENCE else None


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def _candidates(sample: bytes) -> list[str]:
    if _GBK_PUNCTUATION.sub(b"", sample).isascii() and not sample.isascii():
        return ["gb18030"]  # English that was typed on a Chinese computer
    candidates = _COMMON.copy()
    if not _UTF8_AS_WESTERN.search(sample):  # Windows-1252 decodes almost anything
        candidates.append("cp1252")
    characters = set(_TWO_BYTES.findall(sample))
    if len(characters) >= _ENOUGH_TO_TELL:
        candidates.append("euc_jis_2004")
        if sum(character < _END_OF_HANGUL for character in characters) > 0.85 * len(characters):
            candidates.append("cp949")
    return candidates


def _sample(chunks: Iterable[bytes]) -> bytes:
    """The stretches that are not ASCII. Shown all of it, chardet takes any mostly English file for Western."""
    stretches: list[bytes] = []
    size = 0
    for number, chunk in enumerate(chunks):
        if number == 0 and (chunk.startswith(_BYTE_ORDER_MARKS) or b"\0" in chunk[:_SAMPLE]):
            return chunk[:_SAMPLE]  # a mark, UTF-16 and binary data all show at the start
        if chunk.isascii():
            continue
        for match in _NOT_ASCII.finditer(chunk):
            stretches.append(chunk[max(0, match.start() - _CONTEXT) : match.end() + _CONTEXT])
            size += len(stretches[-1])
            if size > _SAMPLE:
                return _without_strays(stretches)
    return _without_strays(stretches)


def _without_strays(stretches: list[bytes]) -> bytes:
    """One stray byte rules UTF-8 out for chardet. It should be reported as damage, and not decide the file."""
    joined = b" ".join(stretches)[:_SAMPLE]
    runs = _HIGH_BYTES.findall(joined)
    utf8 = [run for run in runs if _is_utf8(run)]
    is_mostly_utf8 = 2 * sum(map(len, utf8)) > sum(map(len, runs))
    # Repeats add no evidence, and make chardet doubt Chinese for having so few different characters.
    words = utf8 if is_mostly_utf8 else [word for word in joined.split() if not word.isascii()]
    return b" ".join(dict.fromkeys(words))
