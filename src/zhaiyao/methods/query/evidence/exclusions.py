"""Sentences that cannot be evidence. A network gives nothing a chance of 0, and these would fill a budget."""

import re
from itertools import pairwise

import numpy as np

from zhaiyao.analysis.characters import decode, fold
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Flags, Singles
from zhaiyao.methods.query.evidence.features import FEATURES
from zhaiyao.methods.query.sources import Sources

# The features that tie a sentence's passage to the question, each with the value that chance alone can reach.
_TIES = {"plain_passage": 0.04, "pieces_passage": 0.15, "meanings_passage": 0.25, "linked_to": 0.25}
_TIE_ROWS = np.array(list(map(FEATURES.index, _TIES)))
_BY_CHANCE = np.array(list(_TIES.values()), np.float32)[:, None]
_QUESTION_WEIGHT = FEATURES.index("question_weight")
_LIGHTEST_QUESTION = 0.9  # "what is the" has no word to go by
_MODEL_NUMBER = re.compile(r"(?<![a-z])([a-z]+)-?(\d+)")  # in folded text
_DIGIT = re.compile(r"\d")  # of any width; it is quicker to find than a query is to fold


def can_be_evidence(sources: Sources, query: str, x: Singles) -> Flags:
    """For each sentence. `x` is the feature matrix, with a row for each of FEATURES."""
    if x.item(_QUESTION_WEIGHT, 0) < _LIGHTEST_QUESTION:
        return np.zeros(sources.size, np.bool_)
    possible: Flags = np.logical_or.reduce(x.take(_TIE_ROWS, axis=0) > _BY_CHANCE)
    if sources.batch.has_structure:
        possible &= _is_content(sources)
    if _DIGIT.search(query) and (asked := set(_MODEL_NUMBER.findall(fold(query)))):
        possible &= ~_is_about_another_model(sources, asked)
    return possible


def _is_content(sources: Sources) -> Flags:
    """A heading answers through the sentences under it, if there are any."""
    roles = sources.outline.roles
    parents = sources.outline.parents
    has_children = np.bincount(parents + 1, minlength=len(roles) + 1)[1:] > 0
    return (roles != Role.FURNITURE) & ~((roles == Role.HEADING) & has_children)


def _is_about_another_model(sources: Sources, asked: set[tuple[str, str]]) -> Flags:
    """The question asks about the X3, which is named somewhere, and this document or section has only an X2."""
    # The look-behind comes after the letters, so that the search can skip to them.
    letters = "|".join(f"{name}(?<![a-z]{name})" for name in sorted({name for name, _ in asked}))
    series = re.compile(rf"({letters})[- ]?(\d+)")
    text = decode(sources.batch.characters.folded[sources.offsets[0] : sources.offsets[-1]])

    def named_in(start: int, end: int) -> set[tuple[str, str]]:
        return set(series.findall(text, start - sources.offsets.item(0), end - sources.offsets.item(0)))

    named = [
        named_in(start, end).union(series.findall(fold(title)) if title else ())
        for title, (start, end) in zip(sources.titles, pairwise(sources.offsets.tolist()), strict=True)
    ]
    if not any(own & asked for own in named):
        return np.zeros(sources.size, np.bool_)
    documents, _, roles, _, parents = sources.outline
    is_another: Flags = np.array([bool(own) and not own & asked for own in named])[documents]
    for s in np.flatnonzero((parents >= 0) | (roles == Role.HEADING.value)).tolist():
        own = named_in(sources.starts.item(s), sources.ends.item(s))
        if not own & asked:
            is_another[s] |= bool(own) and roles[s] == Role.HEADING
            is_another[s] |= parents[s] >= 0 and is_another[parents[s]]
    return is_another
