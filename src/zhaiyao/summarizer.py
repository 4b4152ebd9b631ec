"""The one path from texts to summaries."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, starmap
from pathlib import Path
from typing import Any, TypeVar

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.analysis.stored import Stored
from zhaiyao.document import LONGEST_TEXT, Document
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.paths import PathLike
from zhaiyao.identity import digest
from zhaiyao.inputs import Item, PerText, Text, as_document, as_items, checked_query
from zhaiyao.languages import ENGLISH
from zhaiyao.methods import CUSTOM, configure, method_for
from zhaiyao.methods.custom import Custom, Scorer
from zhaiyao.methods.keyphrases import find_keywords
from zhaiyao.methods.method import Method
from zhaiyao.methods.pipeline import summarize_as_one, summarize_each
from zhaiyao.models.embedding import Embed
from zhaiyao.models.file import Model
from zhaiyao.models.resources import Resources
from zhaiyao.models.thesaurus import read_thesaurus
from zhaiyao.options import Options
from zhaiyao.parallel import batches, with_spare_thread, worker_count
from zhaiyao.selection.rendering import Rendered
from zhaiyao.spans import Keyword
from zhaiyao.summary import JointSummary, Summary
from zhaiyao.task import Length, Task

F = TypeVar("F")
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
    query       for the documents that are given none of their own

    Other keywords are options, which each call can override.
    """

    def __init__(
        self,
        method: str | Scorer | None = None,
        *,
        stopwords: Iterable[str] | None = None,
        user_words: Iterable[str] | None = None,
        idf: Mapping[str, float] | Model | PathLike | None = None,
        model: Model | PathLike | None = None,
        thesaurus: PathLike | None = None,
        embed: Embed | None = None,
        length: Length | None = None,
        query: str | None = None,
        **options: Any,
    ) -> None:
        self._scorer = method if callable(method) else None
        self._embed = _function("embed", embed)
        self._length = _function("length", length)
        self._query = checked_query(query)
        self.options = Options()  # the defaults, which `options_with` starts from
        self.options = self.options_with({"method": CUSTOM if self._scorer else method, **options})
        self._stopwords = None if stopwords is None else _word_set("stopwords", stopwords)
        self.user_words = _word_set("user_words", () if user_words is None else user_words)
        self._idf = dict(idf) if isinstance(idf, Mapping) else _model(idf)
        self.model = _model(model)
        if not isinstance(thesaurus, str | os.PathLike | None):
            raise ZhaiyaoError("thesaurus takes the path of a WordNet folder or of a file of synonym groups.")
        self._thesaurus = None if thesaurus is None else read_thesaurus(Path(thesaurus))
        self._prepare()

    def _prepare(self) -> None:
        self._analyzer = Analyzer(self._stopwords, self.user_words)
        self._resources = Resources(self.model, self._idf, self._thesaurus, self._embed)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_analyzer", "_resources")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._prepare()

    def summarize(
        self,
        text: Text,
        sentences: int | None = None,
        *,
        title: str | None = None,
        query: str | None = None,
        length: Length | None = None,
        **options: Any,
    ) -> Summary:
        settings = self.options
        if options or sentences is not None:
            settings = self.options_with({"sentences": sentences, **options})
        document = as_document(text, settings.markup, title)
        return self._render([document], [self._query_or(query)], settings, length).summary(0, document)

    __call__ = summarize

    def summarize_many(
        self,
        texts: Iterable[Text],
        sentences: int | None = None,
        *,
        titles: PerText = None,
        query: str | None = None,
        queries: PerText = None,
        length: Length | None = None,
        workers: int | None = None,
        **options: Any,
    ) -> Iterator[Summary]:
        """Lazily and in order. `workers` is how many cores to use; None uses them all.

        `queries` has one for each text, and `query` serves the texts that have none.
        """
        from zhaiyao.parallel.processes import map_on_processes

        settings = self.options_with({"sentences": sentences, **options})
        items = as_items(texts, settings.markup, titles, queries)
        if shared := self._query_or(query):
            items = (Item(document, own or shared) for document, own in items)
        render = partial(self._render_items, options=settings, length=length)
        groups = batches(items, lambda item: len(item.document.text))
        workers = worker_count(workers)
        # Without the segmenter, two threads lose less by waiting for each other than a process does by copying.
        needs_processes = workers > 2 or self._method(settings).uses_segmenter
        runs_user_code = self.has_user_function or length is not None
        if not (needs_processes or runs_user_code):
            workers = with_spare_thread(workers)
        may_fork = needs_processes and not runs_user_code
        done = map_on_processes(render, groups, workers, may_fork)
        return chain.from_iterable(starmap(_summaries, done))

    def summarize_together(
        self,
        texts: Iterable[Text],
        sentences: int | None = None,
        *,
        titles: PerText = None,
        query: str | None = None,
        length: Length | None = None,
        **options: Any,
    ) -> JointSummary:
        """One summary of several documents about the same thing, with nothing said twice."""
        settings = self.options_with({"sentences": sentences, **options})
        documents = []
        size = 0
        for document, _ in as_items(texts, settings.markup, titles, None):
            documents.append(document)
            size += len(document.text) + 1
            if size > LONGEST_TEXT:
                raise ZhaiyaoError(
                    f"Together the texts have over {LONGEST_TEXT:,} characters, which is the limit."
                )
        if not documents:
            return JointSummary("", [], settings.language or ENGLISH.code, settings.method, [])
        queries = [self._query_or(query)] * len(documents)
        task = self.task(self.analyze(documents, settings), settings, queries, length)
        return summarize_as_one(self._method(settings), task)

    def keywords(
        self,
        text: Text,
        top: int = 10,
        *,
        method: str = "auto",
        title: str | None = None,
        language: str | None = None,
        markup: str | None = None,
    ) -> list[Keyword]:
        """The names and phrases that the text is most about, best first. `method="wsrank"` gives single words."""
        options = self.options_with({"language": language, "markup": markup})
        batch = self.analyze([as_document(text, options.markup, title)], options)
        return self.keywords_of(batch, top, method)

    # The steps, for the parts of the package that keep a batch between them.

    def options_with(self, given: Mapping[str, Any]) -> Options:
        if callable(given.get("method")) or not given.keys().isdisjoint(RESOURCES):
            raise ZhaiyaoError(
                f"Give a method of your own, and {', '.join(RESOURCES[:-1])}, to a new Summarizer."
            )
        options = configure(self.options, given)
        if options.method == CUSTOM and not self._scorer:
            raise ZhaiyaoError("For a method of your own, pass the function itself as method=.")
        return options

    def analyze(
        self, texts: Sequence[Text], options: Options, stored: Sequence[Stored] | None = None
    ) -> Batch:
        documents = [as_document(text, options.markup) for text in texts]
        return Batch(documents, self._analyzer, options.language, options.split_quotes, stored)

    def adopt(self, batch: Batch) -> Batch:
        """What another summarizer has split and segmented, under this one's stop words."""
        return batch.with_analyzer(self._analyzer)

    def task(
        self,
        batch: Batch,
        options: Options,
        queries: Sequence[str | None] | None = None,
        length: Length | None = None,
    ) -> Task:
        queries = [self._query] * len(batch.sizes) if queries is None else queries
        length = self._length if length is None else _function("length", length)
        return Task(batch, options, self._resources, queries, length)

    def summaries(self, batch: Batch, options: Options) -> list[Summary]:
        return summarize_each(self._method(options), self.task(batch, options)).summaries(batch.documents)

    def summarize_items(
        self, items: Sequence[Item], options: Options, length: Length | None = None
    ) -> list[Summary]:
        return _summaries(items, self._render_items(items, options, length))

    def _render_items(self, items: Sequence[Item], options: Options, length: Length | None) -> Rendered:
        documents, queries = zip(*items, strict=True)
        return self._render(documents, queries, options, length)

    def _render(
        self,
        documents: Sequence[Document],
        queries: Sequence[str | None],
        options: Options,
        length: Length | None,
    ) -> Rendered:
        batch = Batch(documents, self._analyzer, options.language, options.split_quotes)
        return summarize_each(self._method(options), self.task(batch, options, queries, length))

    def keywords_of(self, batch: Batch, top: int, method: str = "auto") -> list[Keyword]:
        return find_keywords(self.task(batch, self.options), top, method)

    def check(self) -> None:
        """Fail now, not at each document, if the model or the settings cannot work."""
        documents = [Document(text, references=[text]) for text in ("先检查一下。", "Just a check.")]
        self.summaries(self.analyze(documents, self.options), self.options)

    @property
    def has_user_function(self) -> bool:
        return any(function is not None for function in (self._scorer, self._embed, self._length))

    def identity(self) -> str:
        """A digest of the settings, the word lists, the models and the user's functions."""
        synonyms = self._thesaurus and sum(map(sum, self._thesaurus.synonyms.values()))
        stopwords = None if self._stopwords is None else sorted(self._stopwords)
        settings = ascii([self.options, self._query, stopwords, sorted(self.user_words), synonyms])
        tables = [
            table.data if isinstance(table, Model) else ascii(table) for table in (self.model, self._idf)
        ]
        return digest(settings, *tables, self._scorer, self._embed, self._length)

    def _query_or(self, query: str | None) -> str | None:
        return self._query if query is None else checked_query(query)

    def _method(self, options: Options) -> Method:
        return Custom(self._scorer) if self._scorer and options.method == CUSTOM else method_for(options)


def _summaries(items: Sequence[Item], rendered: Rendered) -> list[Summary]:
    return rendered.summaries([item.document for item in items])


def _model(model: Model | PathLike | None) -> Model | None:
    return model if model is None or isinstance(model, Model) else Model.load(model)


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
