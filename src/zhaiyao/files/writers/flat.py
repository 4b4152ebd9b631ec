"""A summary as one row of plain cells, for CSV and xlsx."""

from collections.abc import Iterable
from typing import Any

_ALWAYS = ("doc_id", "summary", "sentences", "language", "method", "source")
_WHERE_KNOWN = ("parts", "sections", "pages", "times", "reasons", "ranking")  # a line for each sentence


def cells_of(row: dict[str, Any]) -> dict[str, Any]:
    sentences = row["sentences"]
    cells = {name: row.get(name) for name in _ALWAYS}
    cells["sentences"] = _offsets(sentences)
    known = set().union(*sentences)
    if "parts" in known:
        cells["parts"] = "\n".join(_offsets(sentence.get("parts", [sentence])) for sentence in sentences)
    if "section" in known:
        paths = (" > ".join(sentence.get("section", ())) for sentence in sentences)
        cells["sections"] = "\n".join(" ".join(path.split()) for path in paths)
    for field, column in (("page", "pages"), ("time", "times")):
        if field in known:
            cells[column] = "\n".join(str(sentence.get(field, "")) for sentence in sentences)
    if "ranking" in row:  # --explain
        cells["reasons"] = "\n".join(sentence.get("reason", "") for sentence in sentences)
        cells["ranking"] = "\n".join(f"{_offsets([ranked])} {ranked['score']}" for ranked in row["ranking"])
    return cells | row["kept"]


def in_order(names: Iterable[str]) -> list[str]:
    """Our columns, then the input's as they came."""
    found = dict.fromkeys(names)
    ours = [name for name in (*_ALWAYS, *_WHERE_KNOWN) if name in found]
    return ours + [name for name in found if name not in ours]


def _offsets(spans: list[dict[str, Any]]) -> str:
    return " ".join(f"[{span['start']}:{span['end']}]" for span in spans)
