"""The chance that each phrase of a document is a keyphrase.

A small network screens every candidate, and a larger one scores the shortlist. A long document is read in
sections of an article's length, as the networks were trained, and a phrase's chances are added up.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.jit import Floats, Ints, Singles
from zhaiyao.languages import MODEL_LANGUAGES, OTHER, Language
from zhaiyao.methods.keyphrases.candidates import CANDIDATE
from zhaiyao.methods.keyphrases.features import FEATURES, Section, describe_section
from zhaiyao.methods.keyphrases.fragments import are_fragments
from zhaiyao.methods.keyphrases.gaps import Gap
from zhaiyao.methods.keyphrases.lexicon import Lexicon, entries_of, read_lexicon
from zhaiyao.methods.keyphrases.prose import title_words
from zhaiyao.methods.keyphrases.records import Records
from zhaiyao.methods.keyphrases.shortlist import SHORTLIST_FEATURES, best_candidates, describe_shortlist
from zhaiyao.methods.keyphrases.words import WORD
from zhaiyao.models.file import Model, Part, find_part
from zhaiyao.models.network import Network, predict
from zhaiyao.models.resources import Resources

PART = "keyphrases"
_SECTION = 800  # words
_LONGEST_TITLE = 40  # words


class Constants(NamedTuple):
    opening_weight: float = 1.0  # the first section counts for 1 + this × ln(sections)
    fragment_weight: float = 0.2  # see `fragments`


class Weights(NamedTuple):
    lexicon: Lexicon
    screen: Network
    score: Network
    constants: Constants


class Ranked(NamedTuple):
    """The shortlisted phrases of a document."""

    candidates: Records  # `first` is an index into the document's words
    scores: Floats


def model_language(language: Language) -> str:
    """The languages that have no lexicon share networks that need none."""
    return language.code if language.code in MODEL_LANGUAGES else OTHER.code


def keyphrase_part(model: Model | None, language: str) -> Part:
    """One language's lexicon is of no use to another, so a model that lacks this one's gives way to the shipped."""
    has_own = model and f"{PART}/{language}" in model.header.get("parts", ())
    return find_part(model if has_own else None, PART, language)


def load_weights(resources: Resources, language: Language) -> Weights:
    return resources.load(_reader(model_language(language)))


@cache
def _reader(language: str) -> "partial[Weights]":
    """Always the same object, which is what `Resources` remembers its results by."""
    return partial(_read_weights, language)


def _read_weights(language: str, model: Model | None) -> Weights:
    part = keyphrase_part(model, language)
    return Weights(
        read_lexicon(part),
        part.network("screen", FEATURES),
        part.network("score", SHORTLIST_FEATURES),
        part.constants(Constants),
    )


def sections(batch: Batch, words: Records, lexicon: Lexicon) -> Iterator[tuple[int, Section]]:
    """Each opens with the title, and comes with what must be added to its words' indices to get the document's."""
    title = title_words(batch, words)[:_LONGEST_TITLE]
    for first, end in pairwise(_section_bounds(words)):
        own = (np.concatenate([title, words[first:end]]) if len(title) else words[first:end]).view(WORD)
        section = describe_section(own, entries_of(lexicon, own), lexicon)
        # A compiled kernel returns records without their attributes, and the next one may run as plain Python.
        yield first - len(title), section._replace(words=own, candidates=section.candidates.view(CANDIDATE))


def _section_bounds(words: Records) -> list[int]:
    """Near equal parts, each of which opens a sentence if one starts nearby."""
    count = -(-len(words) // _SECTION)
    bounds = [0]
    for n in range(1, count):
        first = n * len(words) // count
        gaps = words["before"][first : first + _SECTION // 8]
        bounds.append(first + int(np.argmax(1 * (gaps == Gap.SENTENCE) + (gaps > Gap.LINK))))
    return [*bounds, len(words)]


def screened(section: Section, screen: Network, size: int) -> tuple[Ints, Singles]:
    """The best candidates that the text itself has, and their SHORTLIST_FEATURES."""
    chances = predict(screen, section.x)[0]
    shortlist = best_candidates(section, chances, size)
    return shortlist, describe_shortlist(section, chances, shortlist)


def rank_phrases(batch: Batch, words: Records, weights: Weights, shortlist_size: int) -> Ranked:
    language = batch.languages[0]
    found = []
    for offset, section in sections(batch, words, weights.lexicon):
        shortlist, x = screened(section, weights.screen, shortlist_size)
        candidates = section.candidates[shortlist]
        candidates["first"] += offset
        scores = predict(weights.score, x)[0].astype(float)
        if model_language(language) == OTHER.code:
            scores[are_fragments(section, shortlist, language)] *= weights.constants.fragment_weight
        found.append(Ranked(candidates, scores))
    return found[0] if len(found) == 1 else _added_up(found, weights.constants)


def _added_up(found: list[Ranked], constants: Constants) -> Ranked:
    found[0].scores[:] *= 1 + constants.opening_weight * np.log(len(found))
    candidates, scores = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(candidates["defects"], kind="stable")
    _, shown, places = np.unique(candidates["key"][order], return_index=True, return_inverse=True)
    merged = candidates[order[shown]]
    merged["count"] = np.bincount(places, candidates["count"][order])
    return Ranked(merged, np.bincount(places, scores[order]).astype(float))
