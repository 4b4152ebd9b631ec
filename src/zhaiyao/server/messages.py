"""The bodies of requests and answers. None has a field that names a file or a URL."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from zhaiyao.options import Count, Language, Options
from zhaiyao.scoring.settings import MultiReference, Stem, Unit
from zhaiyao.summary import Keyword, Sentence

MOST_TEXTS = 10_000
Texts = Annotated[list[str], Meta(max_length=MOST_TEXTS)]


class _Summarizing(Options, frozen=True, kw_only=True, forbid_unknown_fields=True):
    explain: bool = False  # add `ranking`: every sentence, best first

    def settings(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        return {
            name: value for name, default in _DEFAULTS.items() if (value := getattr(self, name)) != default
        }


_DEFAULTS = msgspec.structs.asdict(Options())


class OneText(_Summarizing, frozen=True, kw_only=True):
    text: str
    title: str | None = None


class SeveralTexts(_Summarizing, frozen=True, kw_only=True):
    texts: Texts
    titles: list[str | None] | None = None


class KeywordsRequest(Struct, forbid_unknown_fields=True):
    text: str
    top: Count = 10
    language: Language | None = None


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
    language: Language
    method: str
    rounds: int = 0
    source: str | None = None
    sources: list[str] | None = None
    ranking: list[Sentence] | None = None


class SummariesAnswer(Struct):
    summaries: list[SummaryAnswer]


class KeywordsAnswer(Struct):
    keywords: list[Keyword]


class TextAnswer(Struct):
    text: str
    title: str | None


class Problem(Struct):
    detail: str


def schemas() -> dict[str, Any]:
    kinds = [
        OneText,
        SeveralTexts,
        KeywordsRequest,
        RougeRequest,
        SummariesAnswer,
        KeywordsAnswer,
        TextAnswer,
        Problem,
    ]
    return msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")[1]
