"""Which field of a row is the text, the reference, the title and the id."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.records import BadRecord, Place, Record

# Names that only a system's summary has. `summary` is as often the reference.
_PREDICTIONS = """candidate prediction predictions pred hypothesis generated generated_summary predicted_summary
    model_summary system_summary model_output 预测摘要 生成摘要"""
# The first name of each role is our own, and wins over the others.
_USUAL = {
    "text": """raw_text text content article body document full_text article_text maintext short_text passage
        story src source_text 正文 内容 內容 文本 文章 原文 全文 新闻内容 新闻正文 文章内容""",
    "reference": """reference_summary reference references ref summary summaries summarization abstract highlights
        target tgt gold 摘要 参考摘要 參考摘要 人工摘要 概要""",
    "candidate": f"summary summarization 摘要 output {_PREDICTIONS}",
    "title": "title headline 标题 標題 题目 新闻标题",
    "id": "doc_id id document_id article_id news_id docno _id uid guid 编号 編號 序号",
}


class FieldError(ZhaiyaoError):
    """The user has to say which field is which."""


def _plain(name: object) -> str:
    return re.sub(r"[\s_\-\ufeff\u200b]", "", unicodedata.normalize("NFKC", str(name))).lower()


_NAMES = {role: [_plain(name) for name in names.split()] for role, names in _USUAL.items()}


class Fields(msgspec.Struct, frozen=True):
    """What the user said, and what the command needs."""

    text: str | None = None
    reference: str | None = None
    title: str | None = None
    id: str | None = None
    main: str = "text"  # the role that no record can be without: text, candidate or reference
    references_matter: bool = False  # so a doubt about which field holds them is an error

    def given(self, role: str) -> str | None:
        name: str | None = getattr(self, "text" if role == "candidate" else role)
        return name

    @property
    def main_name(self) -> str:
        return self.given(self.main) or _USUAL[self.main].split()[0]

    def matches(self, role: str, names: Iterable[str]) -> list[str]:
        """The names that could play the role, likeliest first."""
        given, names = self.given(role), list(names)
        if given in names:
            return [name for name in names if name == given]
        usual = [_plain(given)] if given else _NAMES[role]
        plain = [(_plain(name), name) for name in names if len(name) < 200]  # longer is a text, not a name
        found = [name for wanted in usual for own, name in plain if own == wanted]
        if role == "candidate" and not given:
            return _candidates(found, self.matches("reference", names))
        return [name for own, name in plain if own == usual[0]] or found

    def check(self, names: Sequence[str], file: str) -> None:
        """Refuse a file whose fields, taken over its first rows, lack one that is needed."""
        for role in (self.main, "reference", "title", "id"):
            if (role == self.main or self.given(role)) and not self.matches(role, names):
                wanted = (
                    f"field {self.given(role)!r}" if self.given(role) else f"field that looks like the {role}"
                )
                raise FieldError(f"{file} has no {wanted}. {_advice(role, names)}")

    def layout(self, names: Sequence[str], file: str) -> "Layout":
        def pick(role: str, strict: bool) -> str | None:
            found = self.matches(role, names)
            if strict and len(found) > 1:
                raise FieldError(
                    f"In {file}, the {role} could be {' or '.join(found)}. {_advice(role, names)}"
                )
            return found[0] if found else None

        main = pick(self.main, True)
        reference = main if self.main == "reference" else pick("reference", self.references_matter)
        return Layout(
            None if self.main == "reference" else main,
            reference,
            pick("title", False),
            pick("id", False),
            main,
        )


def _candidates(found: list[str], references: list[str]) -> list[str]:
    """Beside a `prediction`, a `summary` is the reference, unless the row has another."""
    predictions = [name for name in found if _plain(name) in map(_plain, _PREDICTIONS.split())]
    if predictions and len(references) == 1:
        return [name for name in found if name not in references]
    return found


def _advice(role: str, names: Sequence[str]) -> str:
    listed = ", ".join(repr(name[:30]) for name in names[:20]) or "none"
    return f"Name it with --{role}-field. The fields are: {listed}."


class Layout(NamedTuple):
    text: str | None
    reference: str | None
    title: str | None
    id: str | None
    main: str | None

    def record(self, row: dict[str, Any], place: Place, default_id: str | int) -> Record | BadRecord:
        if self.main is None:
            return BadRecord(
                place, f"the field with the text is missing; this record has {', '.join(row) or 'none'}"
            )
        text = row[self.text] if self.text else ""
        if not isinstance(text, str):
            if (paragraphs := _strings(text)) is None:
                return BadRecord(place, f"{self.text} is {type(text).__name__}, not text")
            text = "\n".join(paragraphs)
        if (references := _strings(row[self.reference]) if self.reference else ()) is None:
            if self.reference == self.main:
                return BadRecord(place, f"{self.reference} is neither text nor a list of texts")
            references = ()
        title, doc_id = row[self.title] if self.title else None, row[self.id] if self.id else None
        has_id = doc_id is not None and doc_id != ""
        doc_id = default_id if not has_id else doc_id if isinstance(doc_id, str | int) else str(doc_id)
        title = title if isinstance(title, str) and title.strip() else None
        extracted = "<Paragraph>" in text  # NLPCC's paragraph break
        text = text.replace("<Paragraph>", "\n") if extracted else text
        prepared = row if "prepared" in row and "tokens" in row and self.text == "raw_text" else None
        return Record(
            doc_id,
            text,
            place,
            title,
            references,
            extracted or row.get("extracted") is True,
            has_id,
            prepared,
        )


def _strings(value: Any) -> tuple[str, ...] | None:
    """The texts that are not blank, or None if the value is something else."""
    items = value if isinstance(value, list) else [] if value is None else [value]
    if not all(isinstance(item, str) for item in items):
        return None
    return tuple(item for item in items if item and not item.isspace())
