"""Features for a second hop: evidence that the question reaches only through another passage.

"Where was the founder of Norvane born?" matches the sentence that names the founder. The passage that goes
by that name has the rest.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.keys import EMPTY, Table, extend, room_for, slot_of, value_of
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Ints, Singles, helper, inline
from zhaiyao.methods.query.evidence.cover import Coverage, Scope, View, added_cover, dot
from zhaiyao.methods.query.evidence.lexicon import Shape, Tokens
from zhaiyao.methods.query.evidence.passages import Outline

_SHORT_NAME = 3  # Han characters; two tokens of any other kind
_WHOLE_NAME = 12  # tokens
_PREFIX = -1  # in the table, the start of a longer name
_NAME_ENDS = tuple(map(ord, "(,:|_"))  # as in "Tosca (opera)"
_COMMON = 1.0  # an IDF under which a word does not start a name
_LIGHTEST_NAME = 4.0


class Link(IntEnum):
    """A sentence that has a passage's name links to it.

    The name is the start of its heading, title or text: either just two words, or as far as a mark.
    """

    LINKS_OUT = 0
    GAINS_BY_LINK = 1
    LINKED_TO = 2
    JOINT_COVER = 3
    ADDS_TO_LINK = 4
    NAME_IS_ASKED = 5
    SEVERAL_NAMES_ASKED = 6
    OPENS_NAMED_PASSAGE = 7
    TITLE_IS_ASKED = 8  # the share of its tokens that the question has
    LINKS_TO_ASKED = 9
    NAME_IS_SHARED = 10  # with a passage that matches better


class Names(NamedTuple):
    table: Table  # from a name to the best of the passages that go by it, plus 1
    keys: Ints  # of each passage's name, or EMPTY
    asked_shares: Singles  # of each passage's title


@helper
def find_names(
    tokens: Tokens,
    beside: Tokens,
    outline: Outline,
    passages: Ints,
    coverage: Coverage,
    idf: Singles,
    is_whole: bool,
) -> Names:
    """`beside` has the query, and then the title of each document."""
    count = len(passages) - 1
    size = room_for(2 * _WHOLE_NAME * count)
    table = Table(np.zeros(size, np.int64), np.zeros(size, np.int64))
    names = Names(table, np.zeros(count, np.int64), np.zeros(count, np.float32))
    covers = coverage.features[View.TOKENS, Scope.PASSAGE]
    query = beside.keys[: beside.bounds[1]]
    for p in range(count):
        first = passages[p]
        if outline.roles[first] == Role.HEADING:
            continue
        parent = outline.parents[first]
        title = outline.documents[first] + 1
        if parent >= 0:
            key = _add_name(table, tokens, parent, idf, is_whole)
            names.asked_shares[p] = _share_among(tokens, parent, query)
        elif beside.bounds[title + 1] > beside.bounds[title]:
            key = _add_name(table, beside, title, idf, is_whole)
            names.asked_shares[p] = _share_among(beside, title, query)
        else:
            key = _add_name(table, tokens, first, idf, is_whole)
        names.keys[p] = key
        rival = value_of(table, key) - 1
        if key != EMPTY and (rival < 0 or covers[first] > covers[passages[rival]] + 1e-5):
            table.values[slot_of(table.keys, key)] = p + 1
    return names


@inline
def _add_name(table: Table, tokens: Tokens, s: int, idf: Singles, is_whole: bool) -> int:
    """Enter each prefix of the name that starts this sentence. Returns its key, or EMPTY if it is too common."""
    first = tokens.bounds[s]
    end = tokens.bounds[s + 1]
    while first + 1 < end and idf[tokens.rows[first]] < _COMMON and tokens.shapes[first] != Shape.HAN:
        first += 1
    key = EMPTY
    weight = 0.0
    for t in range(first, min(end, first + (_WHOLE_NAME if is_whole else _SHORT_NAME))):
        if t > first and _ends_name(tokens, t, t - first, is_whole):
            break
        key = extend(key, tokens.keys[t])
        weight += idf[tokens.rows[t]]
        slot = slot_of(table.keys, key)
        if table.keys[slot] == EMPTY:
            table.keys[slot] = key
            table.values[slot] = _PREFIX
    return key if weight > _LIGHTEST_NAME else EMPTY


@inline
def _ends_name(tokens: Tokens, t: int, length: int, is_whole: bool) -> bool:
    """Whether a name of this length stops before token t."""
    if is_whole:
        return (
            tokens.folded[tokens.ends[t - 1]] in _NAME_ENDS
            or tokens.folded[tokens.starts[t] - 1] in _NAME_ENDS
        )
    is_too_long = length == _SHORT_NAME - 1 and tokens.shapes[t] != Shape.HAN
    return bool(is_too_long or tokens.starts[t] - tokens.ends[t - 1] > 1)


@inline
def _share_among(tokens: Tokens, s: int, keys: Ints) -> float:
    first = tokens.bounds[s]
    end = min(tokens.bounds[s + 1], first + 32)
    found = 0
    for t in range(first, end):
        for key in keys:
            if key == tokens.keys[t]:
                found += 1
                break
    return found / max(1, end - first)


@inline
def _named_at(tokens: Tokens, t: int, end: int, names: Names) -> int:
    """The passage with the longest name that starts at token t, or -1."""
    key = EMPTY
    passage = 0
    for last in range(t, end):
        key = extend(key, tokens.keys[last])
        value = value_of(names.table, key)
        if not value:
            break
        passage = passage if value == _PREFIX else value
    return passage - 1


@helper
def link_features(
    tokens: Tokens,
    beside: Tokens,
    matrix: Singles,
    coverage: Coverage,
    passages: Ints,
    names: Names,
    x: Singles,
) -> None:
    count = len(passages) - 1
    is_asked = np.zeros(count + 1, np.int64)  # the last stands for no passage
    for t in range(beside.bounds[1]):
        is_asked[_named_at(beside, t, beside.bounds[1], names)] = 1
    is_asked[count] = 0
    several_are_asked = is_asked.sum() > 1
    sources = _follow_links(tokens, coverage, passages, names, is_asked, x)
    weights = coverage.views[View.TOKENS]
    best_passage = coverage.features[View.TOKENS, Scope.PASSAGE].max() + 1e-6
    for p in range(count):
        owner = value_of(names.table, names.keys[p]) - 1  # the passage that stands for all of this name
        asked = is_asked[owner]
        source = sources[owner] if owner >= 0 else -1
        for s in range(passages[p], passages[p + 1]):
            if source >= 0:
                strength = x[Link.LINKS_OUT, source]
                linking = matrix[source]
                joint = dot(weights, linking) + added_cover(weights, coverage.passages[p], linking)
                x[Link.LINKED_TO, s] = strength
                x[Link.JOINT_COVER, s] = strength * joint / best_passage
                x[Link.ADDS_TO_LINK, s] = strength * added_cover(weights, matrix[s], linking)
            x[Link.NAME_IS_ASKED, s] = asked
            x[Link.NAME_IS_SHARED, s] = owner >= 0 and owner != p
            x[Link.SEVERAL_NAMES_ASKED, s] = several_are_asked
            x[Link.TITLE_IS_ASKED, s] = names.asked_shares[p]
        x[Link.OPENS_NAMED_PASSAGE, passages[p]] = max(asked, x[Link.LINKED_TO, passages[p]])


@helper
def _follow_links(
    tokens: Tokens, coverage: Coverage, passages: Ints, names: Names, is_asked: Ints, x: Singles
) -> Ints:
    """Fill in the features of links out. Returns, for each passage, the best sentence that links to it, or -1."""
    covers = coverage.features[View.TOKENS, Scope.CONTEXT]
    best = covers.max() + 1e-6
    weights = coverage.views[View.TOKENS]
    sources = np.full(len(passages) - 1, -1)
    for p in range(len(sources)):
        for s in range(passages[p], passages[p + 1]):
            strength = (covers[s] / best) ** 2
            if strength < 0.1:
                continue
            for t in range(tokens.bounds[s], tokens.bounds[s + 1]):
                target = _named_at(tokens, t, tokens.bounds[s + 1], names)
                if target < 0 or names.keys[target] == names.keys[p]:
                    continue
                if is_asked[target]:
                    x[Link.LINKS_TO_ASKED, s] = 1
                    continue
                gain = strength * added_cover(weights, coverage.passages[target], coverage.passages[p])
                x[Link.LINKS_OUT, s] = strength
                x[Link.GAINS_BY_LINK, s] = max(x[Link.GAINS_BY_LINK, s], gain)
                if sources[target] < 0 or covers[s] > covers[sources[target]] + 1e-5:
                    sources[target] = s
    return sources
