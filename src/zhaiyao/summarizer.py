"""The one path from texts to summaries."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, count, islice, repeat, zip_longest
from numbers import Integral
from pathlib import Path
from typing import Any, TypeVar

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.analysis.stored import Stored
from zhaiyao.analysis.terms import default_stopwords
from zhaiyao.document import LONGEST_TEXT, Document, check_text
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.markup import parse
from zhaiyao.methods import Ranker, Ranking, rank, rank_together
from zhaiyao.methods.custom import Scorer, rank_with
from zhaiyao.methods.keyphrases.wsrank import rank_words
from zhaiyao.methods.query.bm25 import steer
from zhaiyao.models.embedding import Embed
from zhaiyao.models.file import Model, shipped
from zhaiyao.models.resources import Knowledge
from zhaiyao.models.thesaurus import read_thesaurus
from zhaiyao.options import CUSTOM, ORACLE, Options
from zhaiyao.parallel import batches, check_many, ordered_map, worker_count
from zhaiyao.selection import choose
from zhaiyao.selection.assembly import assemble, assemble_together
from zhaiyao.selection.budget import Measure
from zhaiyao.summary import JointSummary, Keyword, Summary
from zhaiyao.task import Documents

F = TypeVar("F")
PathLike = str | os.PathLike[str]
Titles = Iterable[str | None] | None
RESOURCES = ("stopwords", "user_words", "idf", "model", "thesaurus", "embed", "length")


class Summarizer:
    """A method and its settings, made ready once. It can be shared among threads and pickled.

    method      a name, a string such as "wsrank:alpha=0.7", or a function from sentences to scores
    stopwords   replace the default list; start from `zhaiyao.STOPWORDS` to add or remove some
    user_words  are never cut apart
    idf         maps words to their IDF, or is the path of a trained model
    model       the path of one from `zhaiyao train`, for `auto` and for IDF
    thesaurus   a WordNet folder or a file of synonym groups, for `textrank-ext`
    embed       a function from sentences to vectors, for the graph methods, redundancy and the query
    length      a function that measures a text for `max_words` or `max_chars`, such as a tokenizer's count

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
        thesaurus: PathLike | None = None,
        embed: Embed | None = None,
        length: Measure | None = None,
        **options: Any,
    ) -> None:
        self._scorer = method if callable(method) else None
        self._embed, self._length = _function("embed", embed), _function("length", length)
        self.options = Options()
        self.options = self.options_with({"method": CUSTOM if self._scorer else method, **options})
        self.stopwords = default_stopwords() if stopwords is None else _word_set("stopwords", stopwords)
        self.user_words = _word_set("user_words", () if user_words is None else user_words)
        self._idf = dict(idf) if isinstance(idf, Mapping) else None if idf is None else Model.load(idf)
        self._model = model if model is None or isinstance(model, Model) else Model.load(model)
        if not isinstance(thesaurus, str | os.PathLike | None):
            raise ZhaiyaoError("thesaurus takes the path of a WordNet folder or of a file of synonym groups.")
        self._thesaurus = None if thesaurus is None else read_thesaurus(Path(thesaurus))
        self._prepare()

    def _prepare(self) -> None:
        self._analyzer = Analyzer(self.stopwords, self.user_words)
        self._knowledge = Knowledge(self._model, self._idf, self._thesaurus, self._embed)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_analyzer", "_knowledge")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._prepare()

    def summarize(
        self,
        text: str | Document,
        sentences: int | None = None,
        *,
        title: str | None = None,
        length: Measure | None = None,
        **options: Any,
    ) -> Summary:
        return self._summarize(
            self.options_with({"sentences": sentences, **options}), length, [(text, title)]
        )[0]

    __call__ = summarize

    def summarize_many(
        self,
        texts: Iterable[str],
        sentences: int | None = None,
        *,
        titles: Titles = None,
        length: Measure | None = None,
        workers: int | None = None,
        **options: Any,
    ) -> Iterator[Summary]:
        """Lazily and in order. `workers` threads do the work; None uses every core."""
        work = partial(self._summarize, self.options_with({"sentences": sentences, **options}), length)
        items = batches(_titled(texts, titles), lambda item: len(item[0]))
        return chain.from_iterable(ordered_map(work, items, worker_count(workers)))

    def summarize_together(
        self,
        texts: Iterable[str],
        sentences: int | None = None,
        *,
        titles: Titles = None,
        length: Measure | None = None,
        **options: Any,
    ) -> JointSummary:
        """One summary of several documents about the same thing, with nothing said twice."""
        settings, items, size = self.options_with({"sentences": sentences, **options}), [], 0
        for item in _titled(texts, titles):
            items.append(item)
            if (size := size + len(item[0]) + 1) > LONGEST_TEXT:
                raise ZhaiyaoError(
                    f"Together the texts have over {LONGEST_TEXT:,} characters, which is the limit."
                )
        if not items:
            return JointSummary("", [], settings.language or "en", settings.method, [])
        documents = self.analyze([text for text, _ in items], settings, [title for _, title in items])
        merged, measure = (
            Documents(documents.text.as_one(), self._knowledge),
            _function("length", length) or self._length,
        )
        ranking = self._rank(merged, settings, partial(rank_together, documents))
        chosen = choose(merged, ranking, settings, measure, distinct=True)
        return assemble_together(documents.text, ranking, chosen, settings, measure)

    def keywords(self, text: str, top: int = 10, *, language: str | None = None) -> list[Keyword]:
        """The words that the text is most about, best first. The best scores 1."""
        return self.keywords_of(self.analyze([text], self.options.changed({"language": language})), top)

    # The steps, for the parts of the package that keep documents between them.

    def analyze(
        self,
        texts: Sequence[str | Document],
        options: Options,
        titles: Sequence[str | None] = (),
        stored: Sequence[Stored] | None = None,
    ) -> Documents:
        read = Document if stored else parse
        documents = [text if isinstance(text, Document) else read(text) for text in texts]
        text = Batch(documents, self._analyzer, options.language, options.split_quotes, stored=stored)
        headings = [
            check_text(title or document.title or "", "A title")
            for document, title in zip_longest(documents, titles)
        ]
        return Documents(text, self._knowledge, Batch(headings, self._analyzer) if any(headings) else None)

    def adopt(self, documents: Documents) -> Documents:
        """What another summarizer has split and segmented, under this one's stop words and models."""
        titles = documents.titles and documents.titles.with_stopwords_of(self._analyzer)
        return Documents(documents.text.with_stopwords_of(self._analyzer), self._knowledge, titles)

    def summaries(
        self, documents: Documents, options: Options, length: Measure | None = None
    ) -> list[Summary]:
        ranking, measure = self._rank(documents, options, rank), _function("length", length) or self._length
        return assemble(
            documents.text, ranking, choose(documents, ranking, options, measure), options, measure
        )

    def keywords_of(self, documents: Documents, top: int) -> list[Keyword]:
        if not isinstance(top, Integral) or top < 1:
            raise ZhaiyaoError(f"top must be a whole number, 1 or more; got {top!r}.")
        words, scores = rank_words(documents)
        found = zip(documents.text.spellings(words), scores.tolist(), strict=True)
        best = list(
            islice(
                (pair for pair in found if len(pair[0]) > 1 and any(map(str.isalpha, pair[0]))),
                min(top, len(words)),
            )
        )
        return [Keyword(word, score / best[0][1] if best[0][1] else 0.0) for word, score in best]

    def check(self) -> None:
        """Fail now, not at each document, if the model or the settings cannot work."""
        self._summarize(self.options, None, [("先检查一下。", None), ("Just a check.", None)])

    def identity(self) -> str:
        """A digest of the settings, the word lists and the models."""
        digest = hashlib.sha256(
            ascii([self.options, sorted(self.stopwords), sorted(self.user_words)]).encode()
        )
        synonyms = self._thesaurus and sum(map(sum, self._thesaurus.synonyms.values()))
        for table in (self._model or shipped(), self._idf, synonyms):
            digest.update(table.data if isinstance(table, Model) else ascii(table).encode())
        return digest.hexdigest()[:16]

    def _summarize(
        self, options: Options, length: Measure | None, items: Sequence[tuple[str | Document, str | None]]
    ) -> list[Summary]:
        texts, titles = zip(*items, strict=True)
        return self.summaries(self.analyze(texts, options, titles), options, length)

    def _rank(self, documents: Documents, options: Options, built_in: Ranker) -> Ranking:
        scorer = self._scorer if options.method == CUSTOM else None
        ranking = rank_with(scorer, documents) if scorer else built_in(documents, options)
        return (
            steer(documents, ranking, options.query) if options.query and options.query.strip() else ranking
        )

    def options_with(self, settings: Mapping[str, Any]) -> Options:
        if callable(settings.get("method")) or not settings.keys().isdisjoint(RESOURCES):
            raise ZhaiyaoError(
                f"Give a method of your own, and {', '.join(RESOURCES[:-1])}, to a new Summarizer."
            )
        options = self.options.changed(settings)
        if options.method == CUSTOM and not self._scorer:
            raise ZhaiyaoError("For a method of your own, pass the function itself as method=.")
        if options.method == ORACLE:
            raise ZhaiyaoError("oracle reads the reference summaries, so only compare can run it.")
        return options


def _titled(texts: Iterable[str], titles: Titles) -> Iterator[tuple[str, str | None]]:
    check_many(texts, "texts", "summarize")
    check_many(() if titles is None else titles, "titles", "summarize")

    def checked(number: int, pair: tuple[Any, Any]) -> tuple[str, str | None]:
        if pair[0] is ... or pair[1] is ...:
            raise ZhaiyaoError("titles must have one item for each text. Use None where there is no title.")
        return check_text(pair[0], f"Text {number}"), pair[1]

    return map(
        checked,
        count(),
        zip(texts, repeat(None)) if titles is None else zip_longest(texts, titles, fillvalue=...),
    )


def _word_set(name: str, words: Iterable[str]) -> frozenset[str]:
    if isinstance(words, Iterable) and not isinstance(words, str):
        listed = list(words)
        if all(isinstance(word, str) for word in listed):
            return frozenset(listed)
    raise ZhaiyaoError(f"{name} takes a list of words. To use a file, read its lines first.")


def _function(name: str, function: F | None) -> F | None:
    if function is not None and not callable(function):
        raise ZhaiyaoError(f"{name} takes a function, not {type(function).__name__}.")
    return function
