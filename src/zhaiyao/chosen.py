"""From the excerpts that were chosen to the Sentence objects that users get."""

import msgspec
from msgspec.structs import astuple, replace

from zhaiyao.citations import Citation, Citations
from zhaiyao.document import Document
from zhaiyao.spans import Sentence, Span


class Chosen(msgspec.Struct, gc=False):
    """An excerpt, with offsets into its source."""

    start: int
    end: int
    index: int  # of its sentence in the source
    paragraph: int
    score: float
    reason: str
    is_fragment: bool = False
    parts: tuple[tuple[int, int], ...] = ()  # if there are two or more


def sentences_of(document: Document, excerpts: list[Chosen]) -> list[Sentence]:
    source = document.text
    sentences = [_sentence(source, chosen) for chosen in excerpts]
    if not document.structure:
        return sentences
    citations = Citations(document)
    return [_cited(sentence, citations.at(sentence.start)) for sentence in sentences]


def _sentence(source: str, chosen: Chosen) -> Sentence:
    start, end, index, paragraph, score, reason, is_fragment, parts = astuple(chosen)
    sentence = Sentence(source[start:end], start, end, index, paragraph, score, is_fragment, reason)
    return replace(sentence, _parts=tuple(Span(source[a:b], a, b) for a, b in parts)) if parts else sentence


def _cited(sentence: Sentence, citation: Citation) -> Sentence:
    return replace(sentence, section=citation.section, page=citation.page, time=citation.time)
