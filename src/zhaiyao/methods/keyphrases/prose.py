"""Which of a document's words its keyphrases are taken from."""

from copy import copy

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Flags, elementwise, kernel
from zhaiyao.jit.held import Held
from zhaiyao.languages import MODEL_LANGUAGES
from zhaiyao.methods.auto.news.reading import Reading
from zhaiyao.methods.auto.news.weights import read_news_weights
from zhaiyao.methods.auto.trimming import trimmed
from zhaiyao.methods.keyphrases.gaps import Gap
from zhaiyao.methods.keyphrases.records import Records
from zhaiyao.methods.keyphrases.words import IS_HEADLINE, IS_OUTSIDE, has, read_words
from zhaiyao.models.resources import Resources


def own_words(batch: Batch, resources: Resources) -> Records:
    """Of one document: its prose and its headline, less the datelines, credits and adverts that `auto` trims."""
    words = prose_words(batch)
    if not len(words) or batch.languages[0].code not in MODEL_LANGUAGES:
        return words
    untitled = copy(batch)
    untitled.titles = None  # so that the headline which is found is the text's own
    found = trimmed(untitled, np.ones(1, np.bool_), resources.held(read_news_weights))
    is_own = _starts_own_token(found.reading, len(batch.characters.codes))
    is_kept = is_own[words["start"]] | has(words, IS_HEADLINE)
    if is_kept.all() or not is_kept.any():
        return words
    # No phrase may run across the place of what is left out.
    words["before"][1:][~is_kept[:-1] & (words["before"][1:] <= Gap.LINK)] = Gap.SENTENCE
    words["after"][:-1][~is_kept[1:] & (words["after"][:-1] <= Gap.LINK)] = Gap.SENTENCE
    return words[is_kept]


@kernel
def _starts_own_token(reading: Held[Reading], length: int) -> Flags:
    """For each character, whether a token of the body or of the headline starts there."""
    flags = np.zeros(length, np.bool_)
    for starts in (reading.value.body.tokens.starts, reading.value.titles.tokens.starts):
        for t in elementwise(len(starts)):
            flags[starts[t]] = True
    return flags


def prose_words(batch: Batch) -> Records:
    """With the heading that opens the text. Without prose, all that the document has."""
    words = read_words(batch)
    if not batch.has_structure or not len(words):
        return words
    roles, blocks, _ = batch.layout
    is_prose = roles <= Role.ITEM
    if not is_prose.any():
        return words
    headings = blocks[: is_prose.argmax()][roles[: is_prose.argmax()] == Role.HEADING]
    is_headline = np.isin(blocks, headings[:1])
    sizes = np.diff(batch.words.bounds)
    words["traits"][is_headline.repeat(sizes)] |= IS_HEADLINE
    return words[(is_prose | is_headline).repeat(sizes)]


def title_words(batch: Batch, words: Records) -> Records:
    """The words of the document's title, unless its text opens with them. There they are marked instead."""
    if batch.titles is None:
        return words[:0]
    title = read_words(batch.titles)
    opening = words[: len(title)]
    if np.array_equal(opening["key"], title["key"]):
        opening["traits"] |= IS_HEADLINE
        return words[:0]
    title["traits"] |= IS_HEADLINE | IS_OUTSIDE
    title["sentence"] = -1
    return title
