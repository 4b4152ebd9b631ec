"""The labels of a user's corpus: fields named furniture, headline and main, each a list of [start, end] offsets."""

from collections.abc import Collection
from random import Random

import msgspec

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.records import Record
from zhaiyao.training.news.articles import Article

FEWEST_LABELLED = 30  # articles, for a kind of label to be learned
_MOST_LABELLED = 10_000  # beyond these, a random sample is used
_Spans = list[tuple[int, int]]


class Labels:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._articles: list[tuple[Article, bool]] = []  # each with whether its furniture is labelled
        self._offered = 0

    def offer(self, record: Record) -> None:
        furniture, headline, main = (_spans(record, name) for name in ("furniture", "headline", "main"))
        if (furniture is None and not main) or not any(map(str.isalnum, record.text)):
            return
        entry = Article(record.text, furniture or (), headline or (), main or ()), furniture is not None
        self._offered += 1
        if len(self._articles) < _MOST_LABELLED:
            self._articles.append(entry)
        elif (place := self._random.randrange(self._offered)) < _MOST_LABELLED:
            self._articles[place] = entry

    def leave_out(self, texts: Collection[str]) -> None:
        self._articles = [entry for entry in self._articles if entry[0].text not in texts]

    def with_furniture(self) -> list[Article]:
        """An empty list of furniture is a label too, but some articles must have some."""
        articles = [article for article, is_labelled in self._articles if is_labelled]
        return articles if sum(bool(article.furniture) for article in articles) >= FEWEST_LABELLED else []

    def with_main(self) -> list[Article]:
        articles = [article for article, _ in self._articles if article.main]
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
