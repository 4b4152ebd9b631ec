"""The one path from texts to summaries."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.matrix import idf as idf_tables
from zhaiyao.matrix.documents import Documents
from zhaiyao.model import Model
from zhaiyao.options import CUSTOM, Options
from zhaiyao.parallel import batches, ordered_map, worker_count
from zhaiyao.rankers import rank
from zhaiyao.rankers.custom import Scorer, rank_with
from zhaiyao.selection.assembly import assemble
from zhaiyao.selection.budget import budget_for
from zhaiyao.selection.greedy import select
from zhaiyao.summary import Keyword, Summary
from zhaiyao.text.batch import Analyzer, Batch
from zhaiyao.text.cleaning import check_text
from zhaiyao.text.terms import default_stopwords

PathLike = str | os.PathLike[str]


class Summarizer:
    """A method and its settings, made ready once. It can be shared among threads and pickled.

    `stopwords` replaces the default list; start from `zhaiyao.STOPWORDS` to add or remove some.
    `user_words` are never cut apart. `idf` maps words to their IDF, or is the path of a trained model.
    Other keywords are options, which each call can override.
    """

    def __init__(
        self,
        method: str | Scorer | None = None,
        *,
        stopwords: Iterable[str] | None = None,
        user_words: Iterable[str] | None = None,
        idf: Mapping[str, float] | PathLike | None = None,
        **options: Any,
    ) -> None:
        self._scorer = method if callable(method) else None
        self.options = self._changed(Options(), {"method": CUSTOM if self._scorer else method, **options})
        self._stopwords = default_stopwords() if stopwords is None else _word_set("stopwords", stopwords)
        self._user_words = _word_set("user_words", () if user_words is None else user_words)
        self._idf = dict(idf) if isinstance(idf, Mapping) else None if idf is None else Model.load(idf)
        self._prepare()

    def _prepare(self) -> None:
        self._analyzer = Analyzer(self._stopwords, self._user_words)
        self._idf_tables: dict[str, idf_tables.Idf] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_analyzer", "_idf_tables")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._prepare()

    def summarize(self, text: str, **options: Any) -> Summary:
        return self._summarize(self._changed(self.options, options), [text])[0]

    __call__ = summarize

    def summarize_many(
        self, texts: Iterable[str], *, workers: int | None = None, **options: Any
    ) -> Iterator[Summary]:
        """Lazily and in order. `workers` threads do the work; None uses every core."""
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise ZhaiyaoError(
                "summarize_many takes a list or iterator of texts. For one text, use summarize."
            )
        work = partial(self._summarize, self._changed(self.options, options))
        checked = (check_text(text, f"Text {number}") for number, text in enumerate(texts))
        return chain.from_iterable(ordered_map(work, batches(checked, len), worker_count(workers)))

    def keywords(self, text: str, top: int = 10, *, language: str | None = None) -> list[Keyword]:
        """The words that the text is most about, best first. The best scores 1."""
        from zhaiyao.rankers.keywords import rank_words

        if not isinstance(top, int) or top < 1:
            raise ZhaiyaoError(f"top must be a whole number, 1 or more; got {top!r}.")
        documents = self.analyze([text], self.options.changed({"language": language}))
        words, scores = rank_words(documents)
        found = zip(documents.text.spellings(words), scores.tolist(), strict=True)
        best = list(
            islice((pair for pair in found if len(pair[0]) > 1 and any(map(str.isalpha, pair[0]))), top)
        )
        return [Keyword(word, score / best[0][1] if best[0][1] else 0.0) for word, score in best]

    def analyze(self, texts: Sequence[str], options: Options) -> Documents:
        return Documents(Batch(texts, self._analyzer, options.language, options.split_quotes), self._idf_for)

    def summaries(self, documents: Documents, options: Options) -> list[Summary]:
        scorer = self._scorer if options.method == CUSTOM else None
        ranking = rank_with(scorer, documents) if scorer else rank(documents, options)
        chosen = select(documents, ranking.scores, budget_for(documents, options), options)
        return assemble(documents.text, ranking, chosen, options)

    def _summarize(self, options: Options, texts: Sequence[str]) -> list[Summary]:
        return self.summaries(self.analyze(texts, options), options)

    def _changed(self, options: Options, settings: Mapping[str, Any]) -> Options:
        options = options.changed(settings)
        if options.method == CUSTOM and not self._scorer:
            raise ZhaiyaoError("For a method of your own, pass the function itself as method=.")
        return options

    def _idf_for(self, language: str) -> idf_tables.Idf:
        if self._idf is None:
            return idf_tables.shipped_idf(language)
        if language not in self._idf_tables:
            own = self._idf
            table = (
                idf_tables.from_model(own, language)
                if isinstance(own, Model)
                else idf_tables.from_mapping(own)
            )
            self._idf_tables[language] = table
        return self._idf_tables[language]


def _word_set(name: str, words: Iterable[str]) -> frozenset[str]:
    if isinstance(words, Iterable) and not isinstance(words, str):
        listed = list(words)
        if all(isinstance(word, str) for word in listed):
            return frozenset(listed)
    raise ZhaiyaoError(f"{name} takes a list of words. To use a file, read its lines first.")
