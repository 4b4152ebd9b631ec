"""`compress` and `compress_many`."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, repeat
from typing import Any, NamedTuple

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.compression.choice import Choice
from zhaiyao.compression.draft import Draft, Renderer
from zhaiyao.compression.reranking import Rerank, as_rerank, reranked
from zhaiyao.compression.result import Compression
from zhaiyao.document import LONGEST_TEXT, Document
from zhaiyao.errors import ZhaiyaoError, unknown
from zhaiyao.inputs import PerText, Text, as_items, checked_query, paired
from zhaiyao.jit import SAFE_DECIMALS
from zhaiyao.languages import language_named
from zhaiyao.methods.query.context import Context
from zhaiyao.methods.query.evidence.model import EvidenceModel, find_evidence, read_model
from zhaiyao.methods.query.sources import Sources
from zhaiyao.models.resources import Resources
from zhaiyao.options import Options
from zhaiyao.parallel import batches, check_many, ordered_map, worker_count
from zhaiyao.selection.budget import measured
from zhaiyao.task import Length

Passages = Text | Iterable[Text]

_OPTIONS = ("max_chars", "max_words", "ratio", "markup", "language")
_UNPAIRED = "{} must have one item for each list of passages."
_ANALYZER = Analyzer()


def compress(passages: Passages, query: str, *, titles: PerText = None, **options: Any) -> Compression:
    """The sentences of the passages that answer the query, each with what it needs. There may be none.

    max_chars, max_words, ratio   a ceiling on the text; without one, what is likely to be evidence is kept
    length    a function that measures a text for the ceiling, such as a tokenizer's count
    titles    one for each passage
    rerank    a cross-encoder, or a function from a query and texts to scores, to run on the best few sentences
    markup and language are as in `summarize`
    """
    compressor = Compressor.of(options)
    return compressor(compressor.request(passages, query, titles))


def compress_many(
    passage_lists: Iterable[Passages],
    queries: Iterable[str],
    *,
    titles: Iterable[PerText] | None = None,
    workers: int | None = None,
    **options: Any,
) -> Iterator[Compression]:
    """`compress` for each list of passages and its query, lazily and in order. `workers=None` uses every core."""
    compressor = Compressor.of(options)
    check_many(passage_lists, "lists of passages", "compress")
    check_many(queries, "queries", "compress")
    check_many(() if titles is None else titles, "lists of titles", "compress")
    jobs = paired(passage_lists, queries, _UNPAIRED.format("queries"))
    titled = zip(jobs, repeat(None)) if titles is None else paired(jobs, titles, _UNPAIRED.format("titles"))
    requests = (compressor.request(passages, query, own) for (passages, query), own in titled)
    groups = batches(requests, lambda request: request.size)
    return chain.from_iterable(
        ordered_map(lambda group: list(map(compressor, group)), groups, worker_count(workers))
    )


class Request(NamedTuple):
    documents: list[Document]
    query: str
    size: int  # in characters


@dataclass(frozen=True)
class Compressor:
    """Checked options, and the steps that they govern."""

    options: Options
    length: Length | None
    rerank: Rerank | None
    model: EvidenceModel

    @classmethod
    def of(cls, given: dict[str, Any]) -> "Compressor":
        given = {name: value for name, value in given.items() if value is not None}
        length = given.pop("length", None)
        rerank = given.pop("rerank", None)
        if "max_tokens" in given:  # the nearest name, max_words, would alone overrun a model's window
            raise ZhaiyaoError(
                "For a budget in tokens, give max_words= and, as length=, a function that counts them."
            )
        for name in given.keys() - set(_OPTIONS):
            raise unknown("option", name, (*_OPTIONS, "length", "rerank", "titles"))
        options = Options().changed(given)
        if options.language:
            language_named(options.language)
        if length is not None and not callable(length):
            raise ZhaiyaoError(f"length takes a function, not {type(length).__name__}.")
        if length is not None and not (options.limit or options.ratio):
            raise ZhaiyaoError("length= measures a limit, so give max_words, max_chars or ratio too.")
        return cls(
            options, length, None if rerank is None else as_rerank(rerank), Resources().load(read_model)
        )

    def request(self, passages: Passages, query: str, titles: PerText) -> Request:
        if isinstance(passages, str) and isinstance(query, list | tuple):
            raise ZhaiyaoError("compress takes the passages first, and then the query.")
        if not checked_query(query):
            raise ZhaiyaoError("compress needs a query. For the key sentences of a text, use summarize.")
        if isinstance(passages, str | bytes) or not isinstance(passages, Iterable):
            passages = [passages]
        documents = []
        size = 0
        for document, _ in as_items(passages, self.options.markup, titles, None):
            documents.append(document)
            size += len(document.text)
            if size + len(documents) > LONGEST_TEXT + 1:
                raise ZhaiyaoError(f"The passages have over {LONGEST_TEXT:,} characters, which is the limit.")
        return Request(documents, query, size)

    def __call__(self, request: Request) -> Compression:
        if not request.size:
            return Compression([])
        sources = Sources(Batch(request.documents, _ANALYZER, self.options.language))
        if not sources.size:
            return Compression([])
        evidence = find_evidence(sources, request.query, self.model)
        thresholds = self.model.thresholds
        has_budget = bool(self.options.limit or self.options.ratio)
        if evidence.answerable < thresholds.least_answerable(len(request.documents), has_budget):
            return Compression([])
        renderer = Renderer(sources, Context(sources, evidence.covers))
        if self.rerank:
            evidence = evidence._replace(chances=reranked(renderer, evidence, request.query, self.rerank))
        choice = Choice(renderer, evidence, thresholds.candidates(evidence, has_budget))
        return self._within_budget(choice, sources).result(evidence.chances.round(SAFE_DECIMALS))

    def _within_budget(self, choice: Choice, sources: Sources) -> Draft:
        options = self.options
        measure: Callable[[str], int] = len
        if self.length:
            measure = partial(measured, self.length)
        elif options.max_words:
            measure = _count_words
        limit = options.limit or math.inf
        if options.ratio:
            whole = measure("".join(document.text for document in sources.documents))
            limit = min(limit, math.floor(options.ratio * whole + 1e-9))
        return choice.within(limit) if measure is len else choice.within_measure(int(limit), measure)


def _count_words(text: str) -> int:
    """What stands between spaces, or the segmenter's words in a language that has none."""
    batch = Batch([Document(passage) for passage in text.split("\n\n")], _ANALYZER)
    if all(language.is_spaced for language in batch.languages):
        return len(text.split())
    segmented = batch.words.bounds[batch.bounds].tolist()
    return sum(
        len(document.text.split()) if language.is_spaced else segmented[d + 1] - segmented[d]
        for d, (document, language) in enumerate(zip(batch.documents, batch.languages, strict=True))
    )
