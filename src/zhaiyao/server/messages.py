"""The bodies of requests and answers. None has a field that names a file or a URL."""

from typing import Annotated, Any, Optional

import msgspec
from msgspec import Meta, Struct

from zhaiyao.inputs import LONGEST_QUERY
from zhaiyao.methods import METHODS, method_type
from zhaiyao.options import Count, Markup, Options
from zhaiyao.scoring.settings import MultiReference, Stem, Unit
from zhaiyao.server.documents import JsonText
from zhaiyao.spans import Keyword, Sentence

MOST_TEXTS = 10_000
Texts = Annotated[list[JsonText], Meta(max_length=MOST_TEXTS)]
Query = Annotated[str, Meta(max_length=LONGEST_QUERY)]


def _option_fields() -> list[Any]:
    """The options and every method's own settings, each None unless it is given."""
    kinds: list[Any] = [Options, *map(method_type, METHODS)]
    types = {field.name: field.type for kind in kinds for field in msgspec.structs.fields(kind)}
    return [(name, Optional[kind], None) for name, kind in types.items() if name != "settings"]  # noqa: UP045


_Options: Any = msgspec.defstruct("Options", _option_fields(), kw_only=True)


class _Summarizing(_Options, kw_only=True, forbid_unknown_fields=True):  # type: ignore[misc, call-arg]
    query: Query | None = None
    explain: bool = False  # add `ranking`: every sentence, best first

    def options(self) -> dict[str, Any]:
        return {
            name: value for name in _Options.__struct_fields__ if (value := getattr(self, name)) is not None
        }


class OneText(_Summarizing, kw_only=True):  # type: ignore[call-arg]
    text: JsonText
    title: str | None = None


class SeveralTexts(_Summarizing, kw_only=True):  # type: ignore[call-arg]
    texts: Texts
    titles: list[str | None] | None = None


class CompressRequest(Struct, forbid_unknown_fields=True):
    passages: Texts | JsonText
    query: Query
    titles: list[str | None] | None = None
    max_chars: Count | None = None
    max_words: Count | None = None
    ratio: Annotated[float, Meta(gt=0, le=1)] | None = None
    markup: Markup | None = None
    language: str | None = None


class KeywordsRequest(Struct, forbid_unknown_fields=True):
    text: JsonText
    top: Count = 10
    method: str = "auto"
    title: str | None = None
    language: str | None = None


class RougeRequest(Struct, forbid_unknown_fields=True):
    candidate: str
    reference: str | Annotated[list[str], Meta(max_length=16)]
    metrics: list[str] | None = None
    unit: Unit = "char"
    stem: Stem = False
    stopwords: bool = False
    distinct: bool = False
    multi_reference: MultiReference = "pool"
    max_words: Count | None = None
    max_chars: Count | None = None


class SummaryAnswer(Struct):
    """Offsets count code points, in `source` (or `sources[document]`) if that is present, else in the text sent."""

    summary: str
    sentences: list[Sentence]
    language: str
    method: str
    rounds: int = 0
    source: str | None = None
    sources: list[str] | None = None
    ranking: list[Sentence] | None = None


class SummariesAnswer(Struct):
    summaries: list[SummaryAnswer]


class KeywordsAnswer(Struct):
    keywords: list[Keyword]


class PassageAnswer(Struct):
    """Offsets count code points, in `source` if that is present, else in the passage sent."""

    index: int
    text: str
    score: float
    sentences: list[Sentence]
    title: str | None = None
    source: str | None = None


class CompressAnswer(Struct):
    text: str
    passages: list[PassageAnswer]


class Problem(Struct, omit_defaults=True):
    """For a file, `code` may be corpus, no_text, missing_extra or unsupported. The last comes with its `format`."""

    detail: str
    code: str | None = None
    format: str | None = None
