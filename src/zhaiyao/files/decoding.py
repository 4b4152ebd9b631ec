"""Bytes to text."""

import codecs

import chardet

from zhaiyao.errors import ZhaiyaoError

# What Chinese and English are saved in. Among all the world's code pages, a short GBK file can pass for Thai.
_COMMON = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 gb18030 big5hkscs cp1252".split()
_GUESSWORK = 0.01  # chardet's confidence when nothing fits


def encoding_of(sample: bytes, name: str, given: str | None = None, default: str | None = None) -> str:
    """`default` is for files whose records can each be reported if they do not decode."""
    if given:
        try:
            b"a".decode(given, "ignore")
        except LookupError:
            raise ZhaiyaoError(f"Unknown encoding {given!r}. Try utf-8, gb18030 or big5hkscs.") from None
        codec = codecs.lookup(given).name
    else:
        found = chardet.detect(
            sample,
            max_bytes=max(1, len(sample)),
            include_encodings=_COMMON,
            no_match_encoding=None,
            compat_names=False,
        )
        detected = found["encoding"] if found["confidence"] >= _GUESSWORK else None
        if not (codec := detected or default or ""):
            raise ZhaiyaoError(
                f"{name} is binary, damaged, or in a rare encoding. If it is text, give its --encoding."
            )
    return "utf-8-sig" if codec in ("utf-8", "ascii") else codec


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    codec = encoding_of(data, name, encoding)
    try:
        return data.decode(codec).removeprefix("\ufeff")
    except UnicodeError as error:
        raise undecodable(name, codec, f"at byte {getattr(error, 'start', 0):,}") from None


def undecodable(name: str, codec: str, place: str) -> ZhaiyaoError:
    codec = codec.removesuffix("-sig")
    return ZhaiyaoError(f"{name} is not valid {codec} {place}. It is damaged, or needs another --encoding.")
