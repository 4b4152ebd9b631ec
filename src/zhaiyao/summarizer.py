"""The one path from texts to summaries."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice, repeat, zip_longest
from typing import Any

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.matrix.documents import Documents
from zhaiyao.matrix.knowledge import Knowledge, shipped_knowledge
from zhaiyao.model import Model, shipped
from zhaiyao.options import CUSTOM, Options
from zhaiyao.parallel import batches, ordered_map, worker_count
from zhaiyao.rankers import rank
from zhaiyao.rankers.custom import Scorer, rank_with
from zhaiyao.rankers.keywords import rank_words
from zhaiyao.selection.assembly import assemble
from zhaiyao.selection.budget import budget_for
from zhaiyao.selection.coverage import cover
from zhaiyao.selection.greedy import select
from zhaiyao.summary import Keyword, Summary
from zhaiyao.text.batch import Analyzer, Batch
from zhaiyao.text.cleaning import check_text
from zhaiyao.text.stored import Stored
from zhaiyao.text.terms import default_stopwords

PathLike = str | os.PathLike[str]


class Summarizer:
    """A method and its settings, made ready once. It can be shared among threads and pickled.

    `stopwords` replaces the default list; start from `zhaiyao.STOPWORDS` to add or remove some.
    `user_words` are never cut apart. `idf` maps words to their IDF, or is the path of a trained model.
    `model` is the path of one from `zhaiyao train`, for `auto` and for IDF.
    Other keywords are options, which each call can override.
    """

    def __init__(
        self,
        method: str | Scorer | None = None,
        *,
        stopwords: Iterable[str] | None = None,
        user_words: Iterable[str] | None = None,
        idf: Mapping[str, float] | PathLike | None = None,
        model: Model | PathLike | None = None,
        **options: Any,
    ) -> None:
        self._scorer = method if callable(method) else None
        self.options = self._changed(Options(), {"method": CUSTOM if self._scorer else method, **options})
        self._stopwords = default_stopwords() if stopwords is None else _word_set("stopwords", stopwords)
        self.user_words = _word_set("user_words", () if user_words is None else user_words)
        self._idf = dict(idf) if isinstance(idf, Mapping) else None if idf is None else Model.load(idf)
        self._model = model if model is None or isinstance(model, Model) else Model.load(model)
        self._prepare()

    def _prepare(self) -> None:
        self._analyzer = Analyzer(self._stopwords, self.user_words)
        self._knowledge = (
            Knowledge(self._model, self._idf) if self._model or self._idf is not None else shipped_knowledge()
        )

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_analyzer", "_knowledge")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._prepare()

    def summarize(self, text: str, *, title: str | None = None, **options: Any) -> Summary:
        return self._summarize(self._changed(self.options, options), [(text, title)])[0]

    __call__ = summarize

    def summarize_many(
        self,
        texts: Iterable[str],
        *,
        titles: Iterable[str | None] | None = None,
        workers: int | None = None,
        **options: Any,
    ) -> Iterator[Summary]:
        """Lazily and in order. `workers` threads do the work; None uses every core."""
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise ZhaiyaoError(
                "summarize_many takes a list or iterator of texts. For one text, use summarize."
            )
        work = partial(self._summarize, self._changed(self.options, options))
        items = batches(_titled(texts, titles), lambda item: len(item[0]))
        return chain.from_iterable(ordered_map(work, items, worker_count(workers)))

    def keywords(self, text: str, top: int = 10, *, language: str | None = None) -> list[Keyword]:
        """The words that the text is most about, best first. The best scores 1."""
        return self.keywords_of(self.analyze([text], self.options.changed({"language": language})), top)

    def keywords_of(self, documents: Documents, top: int) -> list[Keyword]:
        if not isinstance(top, int) or top < 1:
            raise ZhaiyaoError(f"top must be a whole number, 1 or more; got {top!r}.")
        words, scores = rank_words(documents)
        found = zip(documents.text.spellings(words), scores.tolist(), strict=True)
        best = list(
            islice((pair for pair in found if len(pair[0]) > 1 and any(map(str.isalpha, pair[0]))), top)
        )
        return [Keyword(word, score / best[0][1] if best[0][1] else 0.0) for word, score in best]

    def analyze(
        self,
        texts: Sequence[str],
        options: Options,
        titles: Sequence[str | None] = (),
        stored: Sequence[Stored] | None = None,
    ) -> Documents:
        text = Batch(texts, self._analyzer, options.language, options.split_quotes, stored=stored)
        return Documents(
            text,
            self._knowledge,
            Batch([check_text(title or "", "The title") for title in titles], self._analyzer)
            if any(titles)
            else None,
        )

    def summaries(self, documents: Documents, options: Options) -> list[Summary]:
        scorer = self._scorer if options.method == CUSTOM else None
        ranking = rank_with(scorer, documents) if scorer else rank(documents, options)
        budget = budget_for(documents, options)
        if ranking.forecast:
            chosen = cover(ranking.forecast, documents.bounds, budget, options)
        else:
            chosen = select(documents, ranking.scores, budget, options)
        return assemble(documents.text, ranking, chosen, options)

    def check(self) -> None:
        """Fail now, not at each document, if the model or the settings cannot work."""
        self._summarize(self.options, [("先检查一下。", None), ("Just a check.", None)])

    def identity(self) -> str:
        """A digest of the settings and of the word lists and models."""
        tables = [
            item.data if isinstance(item, Model) else item for item in (self._model or shipped(), self._idf)
        ]
        digest = hashlib.sha256(
            ascii([self.options, sorted(self._stopwords), sorted(self.user_words)]).encode()
        )
        for table in tables:
            digest.update(table if isinstance(table, bytes) else ascii(table).encode())
        return digest.hexdigest()[:16]

    def _summarize(self, options: Options, items: Sequence[tuple[str, str | None]]) -> list[Summary]:
        texts, titles = zip(*items, strict=True)
        return self.summaries(self.analyze(texts, options, titles), options)

    def _changed(self, options: Options, settings: Mapping[str, Any]) -> Options:
        options = options.changed(settings)
        if options.method == CUSTOM and not self._scorer:
            raise ZhaiyaoError("For a method of your own, pass the function itself as method=.")
        return options


def _titled(texts: Iterable[str], titles: Iterable[str | None] | None) -> Iterator[tuple[str, str | None]]:
    pairs = zip(texts, repeat(None)) if titles is None else zip_longest(texts, titles, fillvalue=...)
    for number, (text, title) in enumerate(pairs):
        if text is ... or title is ... or isinstance(titles, str):
            raise ZhaiyaoError("titles must have one item for each text. Use None where there is no title.")
        yield check_text(text, f"Text {number}"), title


def _word_set(name: str, words: Iterable[str]) -> frozenset[str]:
    if isinstance(words, Iterable) and not isinstance(words, str):
        listed = list(words)
        if all(isinstance(word, str) for word in listed):
            return frozenset(listed)
    raise ZhaiyaoError(f"{name} takes a list of words. To use a file, read its lines first.")
