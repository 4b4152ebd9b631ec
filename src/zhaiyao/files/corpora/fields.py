"""Which field of a row is the text, the reference, the title and the id."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

import msgspec

from zhaiyao.errors import ZhaiyaoError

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

_LONGEST_NAME = 200  # characters; a longer cell is a text

ALL_COLUMNS = "*"  # to keep: every column but the text and the id
OTHER_COLUMNS = "*other"  # every column that has no role


class FieldError(ZhaiyaoError):
    """The user has to say which field is which."""


@lru_cache(maxsize=4096)
def _normalized(name: str) -> str:
    return re.sub(r"[\s_\-\ufeff\u200b]", "", unicodedata.normalize("NFKC", name)).lower()


_NAMES = {role: [_normalized(name) for name in names.split()] for role, names in _USUAL.items()}


class Fields(msgspec.Struct, frozen=True, omit_defaults=True):
    """What the user said about the records, and what the command needs."""

    text: str | None = None
    reference: str | None = None
    title: str | None = None
    id: str | None = None
    main: str = "text"  # the role that no record can be without: text, candidate or reference
    references_matter: bool = False  # so it is an error if several fields could hold them
    keep: tuple[str, ...] = ()  # the columns that go into `Document.fields`
    markup: str | None = None  # of the text, as for `markup.parse`

    def given(self, role: str) -> str | None:
        name: str | None = getattr(self, "text" if role == "candidate" else role)
        return name

    @property
    def main_name(self) -> str:
        return self.given(self.main) or _USUAL[self.main].split()[0]

    def matches(self, role: str, names: Iterable[str]) -> list[str]:
        """The names that could play the role, likeliest first."""
        given = self.given(role)
        names = list(names)
        if given in names:
            return [name for name in names if name == given]
        usual = [_normalized(given)] if given else _NAMES[role]
        normalized = [(_normalized(name), name) for name in names if len(name) < _LONGEST_NAME]
        found = [name for wanted in usual for own, name in normalized if own == wanted]
        if role == "candidate" and not given:
            return _candidates(found, self.matches("reference", names))
        return [name for own, name in normalized if own == usual[0]] or found

    def check(self, names: Sequence[str], file: str) -> None:
        """Refuse a file whose fields, taken over its first rows, lack one that is needed."""
        for role in (self.main, "reference", "title", "id"):
            if (role == self.main or self.given(role)) and not self.matches(role, names):
                wanted = (
                    f"field {self.given(role)!r}" if self.given(role) else f"field that looks like the {role}"
                )
                raise FieldError(f"{file} has no {wanted}. {_advice(role, names)}")

    def pick(self, role: str, names: Sequence[str], file: str) -> str | None:
        """The field that has the role. If several could, that is an error where it would change the result."""
        found = self.matches(role, names)
        if len(found) > 1 and (role == self.main or (role == "reference" and self.references_matter)):
            raise FieldError(f"In {file}, the {role} could be {' or '.join(found)}. {_advice(role, names)}")
        return found[0] if found else None

    def roles_in(self, names: Sequence[str]) -> set[str]:
        return {role for role in (self.main, "reference", "title", "id") if self.matches(role, names)}

    def missing_to_keep(self, names: Sequence[str]) -> list[str]:
        wanted = [name for name in self.keep if name not in (ALL_COLUMNS, OTHER_COLUMNS)]
        return [name for name in wanted if column_called(name, names) is None]


def column_called(wanted: str, names: Sequence[str]) -> str | None:
    """Case, width and spacing need not match."""
    if wanted in names:
        return wanted
    return next((name for name in names if _normalized(name) == _normalized(wanted)), None)


def listed(names: Sequence[str]) -> str:
    return f"The fields are: {', '.join(repr(name[:30]) for name in names[:20]) or 'none'}."


def _candidates(found: list[str], references: list[str]) -> list[str]:
    """Beside a `prediction`, a `summary` is the reference, unless the row has another."""
    predictions = [name for name in found if _normalized(name) in map(_normalized, _PREDICTIONS.split())]
    if predictions and len(references) == 1:
        return [name for name in found if name not in references]
    return found


def _advice(role: str, names: Sequence[str]) -> str:
    return f"Name it with --{role}-field. {listed(names)}"
