"""Files of words."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from zhaiyao.files.decoding import decode
from zhaiyao.files.paths import as_path, system_errors
from zhaiyao.lazy import lazy_pattern
from zhaiyao.unicode import HAN_RANGES

_LISTS = ("stopwords", "user_words")
_JIEBA_COLUMNS = lazy_pattern(rf"(?<=[{HAN_RANGES}])\s+(?:\d+|[a-z]{{1,4}})$|\s+\d+\s+[a-z]{{1,4}}$")


def read_words(path: Path) -> list[str]:
    """One a line. The frequency and tag that jieba's dictionaries put after a word are dropped."""
    with system_errors():
        data = as_path(path).read_bytes()
    lines = (line.strip() for line in decode(data, str(path)).splitlines())
    return [_JIEBA_COLUMNS.sub("", line) for line in lines if line]


def with_words_read(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings, with the words in place of a `Path` that is given for `stopwords` or `user_words`."""
    return {
        name: read_words(Path(value)) if name in _LISTS and isinstance(value, os.PathLike) else value
        for name, value in settings.items()
    }
