"""All that the page shows, in one answer. It is the page's own, and no part of the public API."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from zhaiyao.citations import Citation, Citations, as_markdown
from zhaiyao.compression.api import compress
from zhaiyao.document import Document
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.inputs import as_document, checked_query
from zhaiyao.markup.drafts import one_line
from zhaiyao.methods import METHODS
from zhaiyao.options import Count
from zhaiyao.outline import Heading, outline_of
from zhaiyao.server.documents import JsonText, as_text
from zhaiyao.server.messages import MOST_TEXTS
from zhaiyao.spans import Keyword, Sentence, Span
from zhaiyao.summarizer import Summarizer
from zhaiyao.summary import JointSummary, Summary

_KEYPHRASES = 8


class ViewRequest(Struct, forbid_unknown_fields=True):
    texts: Annotated[list[JsonText], Meta(min_length=1, max_length=MOST_TEXTS)]
    names: list[str]  # one for each text
    methods: Annotated[list[str], Meta(max_length=len(METHODS))]
    sentences: Count | None = None
    max_chars: Count | None = None
    question: str | None = None  # its answer takes the place of the summaries
    with_overviews: bool = False  # they change only with the texts


class Line(Struct):
    """One sentence of a card."""

    text: str  # tidied for display
    sentence: Sentence
    whole: Span  # the sentence before it was trimmed
    kind: str  # of its block


class Card(Struct):
    method: str | None  # None for the answer to a question
    text: str
    markdown: str
    lines: list[Line]


class Overview(Struct):
    keyphrases: list[Keyword]
    outline: list[Heading]
    length: int
    source: str | None  # what offsets point into, if that is not the text that was sent


class View(Struct):
    cards: list[Card]
    overviews: list[Overview] | None


def view(summarizer: Summarizer, asked: ViewRequest) -> View:
    if len(asked.names) != len(asked.texts):
        raise ZhaiyaoError("names must have one item for each text.")
    documents = [as_document(as_text(text)) for text in asked.texts]
    maker = _CardMaker(documents, asked.names)
    if question := checked_query(asked.question):
        cards = [maker.answer(question)]
    else:
        cards = [maker.summary(_summarize(summarizer, documents, asked, method)) for method in asked.methods]
    overviews = [_overview(summarizer, document) for document in documents] if asked.with_overviews else None
    return View(cards, overviews)


def _summarize(
    summarizer: Summarizer, documents: list[Document], asked: ViewRequest, method: str
) -> Summary | JointSummary:
    if len(documents) == 1:
        return summarizer.summarize(documents[0], asked.sentences, max_chars=asked.max_chars, method=method)
    return summarizer.summarize_together(documents, asked.sentences, max_chars=asked.max_chars, method=method)


def _overview(summarizer: Summarizer, document: Document) -> Overview:
    keyphrases = summarizer.keywords(document, _KEYPHRASES)
    source = document.text if document.extracted else None
    return Overview(keyphrases, outline_of(document), len(document.text), source)


class _CardMaker:
    def __init__(self, documents: Sequence[Document], names: Sequence[str]) -> None:
        self._documents = documents
        self._names = names
        self._citations = [Citations(document) for document in documents]

    def summary(self, summary: Summary | JointSummary) -> Card:
        wholes = {(sentence.document, sentence.index): sentence for sentence in summary.ranking}
        lines = []
        for text, sentence in zip(summary.lines, summary.sentences, strict=True):
            whole = wholes[sentence.document, sentence.index]
            lines.append(Line(text, sentence, whole, self._citation(sentence).kind))
        return Card(summary.method, summary.text, self._markdown(lines), lines)

    def answer(self, question: str) -> Card:
        compression = compress(self._documents, question)
        lines = []
        for sentence in compression.sentences:
            kind = self._citation(sentence).kind
            text = sentence.text if kind in ("code", "row") else one_line(sentence.text)
            lines.append(Line(text, sentence, sentence, kind))
        return Card(None, compression.text, self._markdown(lines), lines)

    def _citation(self, sentence: Sentence) -> Citation:
        return self._citations[sentence.document].at(sentence.start)

    def _markdown(self, lines: list[Line]) -> str:
        """With several files, each one's name is the heading over its sentences."""
        cited = []
        for line in sorted(lines, key=lambda line: line.sentence.document):
            citation = self._citation(line.sentence)
            if len(self._names) > 1:
                name = one_line(self._names[line.sentence.document])
                citation = citation._replace(section=(name, *citation.section))
            cited.append((line.text, citation))
        return as_markdown(cited)
