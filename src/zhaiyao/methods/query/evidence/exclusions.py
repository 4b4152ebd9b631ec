"""Sentences that cannot be evidence. A network gives nothing a chance of 0, and these would fill a budget."""

import re

import numpy as np

from zhaiyao.analysis.characters import decode, fold
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Flags, Singles
from zhaiyao.methods.query.sources import Sources

# The features that tie a sentence's passage to the question, each with the value that chance alone can reach.
TIES = {"plain_passage": 0.04, "pieces_passage": 0.15, "meanings_passage": 0.25, "linked_to": 0.25}

_BY_CHANCE = np.array(list(TIES.values()), np.float32)[:, None]
_MODEL_NUMBER = re.compile(r"(?<![a-z])([a-z]+)-?(\d+)", re.IGNORECASE)


def can_be_evidence(sources: Sources, query: str, ties: Singles) -> Flags:
    """`ties` has a row for each of TIES."""
    possible: Flags = np.logical_or.reduce(ties > _BY_CHANCE)
    if sources.batch.has_structure:
        possible &= _is_content(sources)
    if len(sources.documents) > 1 and _MODEL_NUMBER.search(query):
        possible &= ~_is_about_another_model(sources, query)[sources.outline.documents]
    return possible


def _is_content(sources: Sources) -> Flags:
    """A heading answers through the sentences under it, if there are any."""
    roles = sources.outline.roles
    parents = sources.outline.parents
    has_children = np.bincount(parents + 1, minlength=len(roles) + 1)[1:] > 0
    return (roles != Role.FURNITURE) & ~((roles == Role.HEADING) & has_children)


def _is_about_another_model(sources: Sources, query: str) -> Flags:
    """For each document: the question asks about the X3, which another document names, and this has only an X2."""
    asked = set(_MODEL_NUMBER.findall(fold(query)))
    series = re.compile(rf"(?<![a-z])({'|'.join(sorted({letters for letters, _ in asked}))})[- ]?(\d+)")
    folded = sources.batch.characters.folded
    named = [
        set(series.findall(f"{fold(title) if title else ''}\n{decode(folded[start:end])}"))
        for title, start, end in zip(sources.titles, sources.offsets, sources.offsets[1:], strict=False)
    ]
    is_found = any(own & asked for own in named)
    return np.array([is_found and bool(own) and not own & asked for own in named])
