"""The labels of a user's corpus: fields named furniture, headline and main, each a list of [start, end] offsets."""

from collections.abc import Collection
from random import Random

import msgspec

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.records import Record
from zhaiyao.training.news.articles import Article
from zhaiyao.training.reservoir import Reservoir

FEWEST_LABELLED = 30  # articles, for a kind of label to be learned
_MOST_LABELLED = 10_000  # beyond these, a random sample is used
_Spans = list[tuple[int, int]]
_Entry = tuple[Article, bool]  # with whether its furniture is labelled


class Labels:
    def __init__(self, seed: int) -> None:
        self._sample = Reservoir[_Entry](_MOST_LABELLED, Random(seed))

    def offer(self, record: Record) -> None:
        furniture, headline, main = (_spans(record, name) for name in ("furniture", "headline", "main"))
        if (furniture is None and not main) or not any(map(str.isalnum, record.text)):
            return
        article = Article(record.text, furniture or (), headline or (), main or (), heading_ends=None)
        self._sample.offer((article, furniture is not None))

    def leave_out(self, texts: Collection[str]) -> None:
        self._sample.items = [entry for entry in self._sample.items if entry[0].text not in texts]

    def with_furniture(self) -> list[Article]:
        """An empty list of furniture is a label too, but some articles must have some."""
        articles = [article for article, is_labelled in self._sample.items if is_labelled]
        return articles if sum(bool(article.furniture) for article in articles) >= FEWEST_LABELLED else []

    def with_main(self) -> list[Article]:
        articles = [article for article, _ in self._sample.items if article.main]
        return articles if len(articles) >= FEWEST_LABELLED else []


def _spans(record: Record, name: str) -> _Spans | None:
    """None if the field is missing or holds something else, as a headline in words does. A table has them as JSON."""
    value = record.document.fields.get(name)
    try:
        spans = (
            msgspec.json.decode(value, type=_Spans)
            if isinstance(value, str)
            else msgspec.convert(value, _Spans)
        )
    except msgspec.MsgspecError:
        if isinstance(value, list):
            raise ZhaiyaoError(f"{record.place}: {name} must be a list of [start, end] pairs.") from None
        return None
    if spans and record.had_markup:
        raise ZhaiyaoError(
            f"{record.place}: the text has markup, so {name}'s offsets do not fit it. Use --markup text."
        )
    for start, end in spans:
        if not 0 <= start < end <= len(record.text):
            raise ZhaiyaoError(
                f"{record.place}: {name} has [{start}, {end}], which is no span of its {len(record.text):,} characters."
            )
    return spans
