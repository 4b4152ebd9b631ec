"""Files of words."""

import re
from pathlib import Path

from zhaiyao.files.decoding import decode

_JIEBA_COLUMNS = re.compile(r"(?<=[㐀-鿿])\s+(?:\d+|[a-z]{1,4})$|\s+\d+\s+[a-z]{1,4}$")


def read_words(path: Path) -> list[str]:
    """One a line. The frequency and tag that jieba's dictionaries put after a word are dropped."""
    lines = (line.strip() for line in decode(path.read_bytes(), str(path)).splitlines())
    return [_JIEBA_COLUMNS.sub("", line) for line in lines if line]
