"""Features for a second hop: evidence that the question reaches only through another passage.

"Where was the founder of Norvane born?" matches the sentence that names the founder. The passage that goes
by that name, or that shares rare words with that sentence, has the rest.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.keys import EMPTY, Table, extend, room_for, slot_of, value_of
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Ints, Singles, helper, inline, kernel
from zhaiyao.methods.query.evidence.cover import Coverage, Scope, View, dot
from zhaiyao.methods.query.evidence.lexicon import Shape, Tokens
from zhaiyao.methods.query.evidence.matching import Matches
from zhaiyao.methods.query.evidence.passages import Outline

_LONGEST_NAME = 3  # Han characters; two tokens of any other kind
_COMMON = 1.0  # an IDF under which a word does not start a name
_LIGHTEST_NAME = 4.0


class Bridge(IntEnum):
    """The anchor is the sentence that matches best."""

    IN_ANCHOR_PASSAGE = 0
    SHARED_WITH_ANCHOR = 1  # rare words that are not the question's
    ADDS_TO_ANCHOR = 2
    ADDS_TO_ANCHOR_PASSAGE = 3


class Link(IntEnum):
    """A passage's name is the start of its heading, title or text. A sentence that has the name links to it."""

    LINKS_OUT = 0
    GAINS_BY_LINK = 1
    LINKED_TO = 2
    JOINT_COVER = 3
    ADDS_TO_LINK = 4
    NAME_IS_ASKED = 5
    SEVERAL_NAMES_ASKED = 6
    OPENS_NAMED_PASSAGE = 7
    TITLE_IS_ASKED = 8  # the share of its tokens that the question has


_BRIDGES = len(Bridge)
_LINKS = len(Link)


class Names(NamedTuple):
    table: Table  # from a name to the best of the passages that go by it, plus 1
    keys: Ints  # of each passage's name, or EMPTY
    asked_shares: Singles  # of each passage's title


@kernel
def bridge_features(
    tokens: Tokens, matches: Matches, coverage: Coverage, passages: Ints, idf: Singles
) -> Singles:
    matrix = matches.matrix
    anchor = _anchor(coverage.features)
    home = 0
    while passages[home + 1] <= anchor:
        home += 1
    first = tokens.bounds[max(passages[home], anchor - 1)]
    end = tokens.bounds[min(passages[home + 1], anchor + 2)]
    shared = np.zeros(room_for(4 * (end - first)), np.int64)
    for t in range(first, end):
        if not matches.token_terms[t]:
            shared[slot_of(shared, tokens.keys[t])] = tokens.keys[t]
    slots = np.empty(len(tokens.keys), np.int64)
    spread = np.zeros(len(shared), np.int64)  # over how many passages
    last_seen = np.full(len(shared), -1)
    for p in range(len(passages) - 1):
        for t in range(tokens.bounds[passages[p]], tokens.bounds[passages[p + 1]]):
            slots[t] = slot_of(shared, tokens.keys[t])
            spread[slots[t]] += last_seen[slots[t]] != p
            last_seen[slots[t]] = p
    last_seen[:] = -1
    weights = coverage.views[View.TOKENS]
    x = np.zeros((_BRIDGES, len(matrix)), np.float32)
    for s in range(len(matrix)):
        x[Bridge.ADDS_TO_ANCHOR, s] = _added(weights, matrix[s], matrix[anchor])
        if passages[home] <= s < passages[home + 1]:
            x[Bridge.IN_ANCHOR_PASSAGE, s] = 1
            continue
        total = 0.0
        for t in range(tokens.bounds[s], tokens.bounds[s + 1]):
            slot = slots[t]
            if shared[slot] != EMPTY and last_seen[slot] != s:
                last_seen[slot] = s
                total += idf[tokens.rows[t]] / max(1, spread[slot] - 1) ** 2
        x[Bridge.SHARED_WITH_ANCHOR, s] = np.log1p(total)
        x[Bridge.ADDS_TO_ANCHOR_PASSAGE, s] = _added(weights, matrix[s], coverage.passages[home])
    return x


@inline
def _anchor(covers: Singles) -> int:
    anchor = 0
    best = 0.0
    for s in range(covers.shape[2]):
        merit = covers[View.TOKENS, Scope.SENTENCE, s] + covers[View.PAIRS, Scope.SENTENCE, s]
        merit += covers[View.TOKENS, Scope.CONTEXT, s] + covers[View.TOKENS, Scope.PASSAGE, s]
        if merit > best + 1e-5:
            anchor = s
            best = merit
    return anchor


@inline
def _added(weights: Singles, matches: Singles, known: Singles) -> float:
    total = np.float32(0)
    for term in range(len(weights)):
        total += weights[term] * matches[term] * (np.float32(1) - known[term])
    return float(total)


@kernel
def find_names(
    tokens: Tokens, beside: Tokens, outline: Outline, passages: Ints, coverage: Coverage, idf: Singles
) -> Names:
    """`beside` has the query, and then the title of each document."""
    count = len(passages) - 1
    table = Table(np.zeros(room_for(8 * count), np.int64), np.zeros(room_for(8 * count), np.int64))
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
            key = _name(tokens, parent, idf)
            names.asked_shares[p] = _share_among(tokens, parent, query)
        elif beside.bounds[title + 1] > beside.bounds[title]:
            key = _name(beside, title, idf)
            names.asked_shares[p] = _share_among(beside, title, query)
        else:
            key = _name(tokens, first, idf)
        names.keys[p] = key
        rival = value_of(table, key) - 1
        if key != EMPTY and (rival < 0 or covers[first] > covers[passages[rival]] + 1e-5):
            slot = slot_of(table.keys, key)
            table.keys[slot] = key
            table.values[slot] = p + 1
    return names


@inline
def _name(tokens: Tokens, s: int, idf: Singles) -> int:
    first = tokens.bounds[s]
    end = tokens.bounds[s + 1]
    while first + 1 < end and idf[tokens.rows[first]] < _COMMON and tokens.shapes[first] != Shape.HAN:
        first += 1
    key = EMPTY
    weight = 0.0
    for t in range(first, min(end, first + _LONGEST_NAME)):
        is_too_long = t - first == _LONGEST_NAME - 1 and tokens.shapes[t] != Shape.HAN
        if is_too_long or (t > first and tokens.starts[t] - tokens.ends[t - 1] > 1):
            break
        key = extend(key, tokens.keys[t])
        weight += idf[tokens.rows[t]]
    return key if weight > _LIGHTEST_NAME else EMPTY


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
    for last in range(t, min(end, t + _LONGEST_NAME)):
        key = extend(key, tokens.keys[last])
        passage = value_of(names.table, key) or passage
    return passage - 1


@kernel
def link_features(
    tokens: Tokens, beside: Tokens, matrix: Singles, coverage: Coverage, passages: Ints, names: Names
) -> Singles:
    count = len(passages) - 1
    is_asked = np.zeros(count + 1, np.int64)  # the last stands for no passage
    for t in range(beside.bounds[1]):
        is_asked[_named_at(beside, t, beside.bounds[1], names)] = 1
    is_asked[count] = 0
    several_are_asked = is_asked.sum() > 1
    x = np.zeros((_LINKS, len(matrix)), np.float32)
    sources = _follow_links(tokens, coverage, passages, names, is_asked, x)
    weights = coverage.views[View.TOKENS]
    best_passage = coverage.features[View.TOKENS, Scope.PASSAGE].max() + 1e-6
    for p in range(count):
        asked = is_asked[value_of(names.table, names.keys[p]) - 1]
        source = sources[p]
        for s in range(passages[p], passages[p + 1]):
            if source >= 0:
                x[Link.LINKED_TO, s] = x[Link.LINKS_OUT, source]
                joint = dot(weights, matrix[source]) + _added(weights, coverage.passages[p], matrix[source])
                x[Link.JOINT_COVER, s] = x[Link.LINKS_OUT, source] * joint / best_passage
                x[Link.ADDS_TO_LINK, s] = x[Link.LINKS_OUT, source] * _added(
                    weights, matrix[s], matrix[source]
                )
            x[Link.NAME_IS_ASKED, s] = asked
            x[Link.SEVERAL_NAMES_ASKED, s] = several_are_asked
            x[Link.TITLE_IS_ASKED, s] = names.asked_shares[p]
        x[Link.OPENS_NAMED_PASSAGE, passages[p]] = max(asked, x[Link.LINKED_TO, passages[p]])
    return x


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
                if target < 0 or is_asked[target] or names.keys[target] == names.keys[p]:
                    continue
                gain = strength * _added(weights, coverage.passages[target], coverage.passages[p])
                x[Link.LINKS_OUT, s] = strength
                x[Link.GAINS_BY_LINK, s] = max(x[Link.GAINS_BY_LINK, s], gain)
                if sources[target] < 0 or covers[s] > covers[sources[target]] + 1e-5:
                    sources[target] = s
    return sources
